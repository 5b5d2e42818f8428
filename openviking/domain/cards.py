"""A card, and the changes that a revision makes to it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field

from openviking.domain.base import Value
from openviking.domain.guards import Guard
from openviking.domain.lessons import Lesson, fingerprint
from openviking.domain.markdown import PROFILE_SECTIONS, SECTIONS, Section
from openviking.domain.uris import PROFILE

_MOST_STRUCK = 500

# For each trajectory's id, the numbers of the messages in its archive that taught a lesson.
Citations = dict[int, tuple[int, ...]]


class Audience(Value):
    """Who stands behind a shared lesson, and who may read it. Users are their scopes' ids."""

    # A digest of the wording that was checked.
    wording: str
    # Those whose sessions support it, up to a limit.
    users: tuple[int, ...] = ()
    # The keys of its words that are private to some user. If it has any, only `readers` may see it.
    private: tuple[int, ...] = ()
    readers: tuple[int, ...] = ()
    # Those from whose sessions a learner has proposed to retire it.
    doubters: tuple[int, ...] = ()


class Card(Value):
    name: str
    lessons: tuple[Lesson, ...] = ()
    next_id: int = 1
    learners: tuple[str, ...] = ()
    # What a person deleted or reworded. No learner adds it back.
    struck: tuple[Lesson, ...] = ()
    # The fingerprints of struck lessons whose words are gone: after a forget, or for lack of room.
    banned: frozenset[str] = frozenset()
    # By fingerprint, the ids of erased lessons that other sessions support. If such a lesson is
    # learned again, it gets that support back.
    awaited: dict[str, int] = Field(default_factory=dict)
    # A person's text that is not a lesson, by the section that it stands in, "start" or "end".
    prose: dict[str, str] = Field(default_factory=dict)
    own_yaml: str = ""
    # Sources that are known only by their number, since the card was read from its file.
    unlisted: int = 0
    pinned: bool = False
    # The lessons that go when a relearning ends, unless it has learned them again by then.
    outgoing: frozenset[int] = frozenset()
    # In a shared scope: by the lessons' ids, and under 0 for the card's name.
    audiences: dict[int, Audience] = Field(default_factory=dict)

    @property
    def sections(self) -> tuple[Section, ...]:
        return PROFILE_SECTIONS if self.name == PROFILE else SECTIONS

    @property
    def is_empty(self) -> bool:
        return not (self.lessons or self.prose)

    def without(self, lesson_ids: Collection[int]) -> "Card":
        kept = tuple(lesson for lesson in self.lessons if lesson.id not in lesson_ids)
        return self.but(lessons=kept, outgoing=self.outgoing.difference(lesson_ids))

    def emptied(self) -> "Card":
        """What stays of a removed card. Ids are never reused, so old lineage stays true."""
        return Card(
            name=self.name,
            next_id=self.next_id,
            struck=self.struck,
            banned=self.banned,
            awaited=self.awaited,
        )

    def striking(self, lessons: Iterable[Lesson]) -> "Card":
        struck = (*self.struck, *lessons)
        oldest = struck[:-_MOST_STRUCK]
        marks = (mark for each in oldest for mark in (each.fingerprint, fingerprint(each.text)))
        return self.but(struck=struck[-_MOST_STRUCK:], banned=self.banned.union(marks))

    def section(self, section: Section) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.section == section]

    def guard_of(self, lesson: Lesson) -> Guard | None:
        """The guard as it acts. To pin a lesson is to vouch for its guard."""
        if not (lesson.guard and lesson.guard.stops_anything):
            return None
        return replace(lesson.guard, once=False) if lesson.pinned or self.pinned else lesson.guard

    def lesson(self, lesson_id: int) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.id == lesson_id), None)


class Change(Value):
    """What happened to one lesson in a revision. `lesson` is its state afterwards, or its last."""

    # "evict" makes room in a full card; "carry" brings a lesson from a superseded one.
    # "pin" changes only its protection: a pin, or a person's taking it as their own.
    op: Literal["add", "revise", "confirm", "retire", "evict", "carry", "pin"]
    lesson: Lesson
    was: str | None = None
    cited: Citations = {}  # noqa: RUF012 - pydantic copies defaults
    # Whether a person gave the lesson another meaning, so that its sources no longer support it.
    reverses: bool = False


def in_section_order(lessons: Iterable[Lesson]) -> tuple[Lesson, ...]:
    return tuple(
        sorted(lessons, key=lambda lesson: (*SECTIONS, *PROFILE_SECTIONS).index(lesson.section))
    )


def arranged(lessons: dict[int, Lesson], was: Card, order: Sequence[int]) -> tuple[Lesson, ...]:
    """Those of `was` keep their order. Each other goes ahead of the next that `order` has."""
    ids = [lesson.id for lesson in was.lessons if lesson.id in lessons]
    for new in [each for each in lessons if each not in ids]:
        following = order[order.index(new) + 1 :] if new in order else ()
        ids.insert(next((ids.index(each) for each in following if each in ids), len(ids)), new)
    return in_section_order(lessons[each] for each in ids)
