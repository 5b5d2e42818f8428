"""A card as a Markdown file, and a person's changes to that file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, ConfigDict

from openviking.domain.base import Value
from openviking.domain.bullets import parse_lessons, render_bullet
from openviking.domain.cards import Card, Change, in_section_order
from openviking.domain.front_matter import (
    comments_in,
    front_matter,
    read_fields,
    to_yaml,
    with_front_matter,
)
from openviking.domain.lessons import POLICY_KEY, Lesson, fingerprint, is_comment
from openviking.domain.rewording import has_words_of, keeps_meaning, rewordings, share_kept
from openviking.domain.uris import PROFILE

LISTED_SOURCES = 20
# A lesson with more writers than this is listed as untraced, so that the file stays short.
LISTED_WRITERS = 10
UNTRACED = "untraced"


def render_body(card: Card) -> str:
    blocks = [card.prose.get("start", "")]
    for section in card.sections:
        bullets = map(render_bullet, card.section(section))
        blocks += [f"## {section}", card.prose.get(section, ""), "\n".join(bullets)]
    blocks.append(card.prose.get("end", ""))
    return "\n\n".join(filter(None, blocks))


class Listing(Value):
    """What a card's front matter says of where it came from."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: Annotated[str, BeforeValidator(str)] = ""
    learner: str = ""
    source_count: int = 0
    source_trajectories: Sequence[str] = ()
    fallback_sources: Sequence[str] = ()
    deleted_sources: Sequence[str] = ()
    # For each trajectory's name, or UNTRACED, the fingerprints of the wordings that it wrote.
    # With these, a forget is exact even if the ledger does not know this version of the file.
    lesson_writers: dict[str, str] = {}  # noqa: RUF012 - pydantic copies defaults

    @property
    def has_sources(self) -> bool:
        return bool(self.source_count or self.source_trajectories or self.lesson_writers)

    def writers_of(self, lesson: Lesson) -> list[str]:
        mark = fingerprint(lesson.text)
        return [name for name, marks in self.lesson_writers.items() if mark in marks.split()]

    def untraced(self, lessons: Sequence[Lesson]) -> set[int]:
        """Those of the file's lessons that may have been learned, and have no listed writer.

        The others with no writer were typed by a person. That is sure only if no listed wording is
        missing, since a missing one may have been reworded.
        """
        listed = {mark for marks in self.lesson_writers.values() for mark in marks.split()}
        is_complete = bool(listed) and listed <= {fingerprint(each.text) for each in lessons}
        unsure: list[list[str]] = [[UNTRACED]] if is_complete else [[UNTRACED], []]
        return {lesson.id for lesson in lessons if self.writers_of(lesson) in unsure}


def list_writers(card: Card, writers: Mapping[int, Sequence[str]]) -> dict[str, str]:
    """`Listing.lesson_writers`, from the names of each lesson's writers."""
    marks: dict[str, list[str]] = {}
    for lesson in card.lessons:
        names = writers.get(lesson.id, ())
        if len(names) > LISTED_WRITERS or not (names or lesson.by_hand):
            names = [UNTRACED]
        for name in names:
            marks.setdefault(name, []).append(fingerprint(lesson.text))
    return {name: " ".join(own) for name, own in marks.items()}


_OUR_FIELDS = ("kind", *Listing.model_fields)


def render_card(card: Card, listing: Listing) -> str:
    fields = (
        {"kind": "profile"} if card.name == PROFILE else {"name": card.name, "kind": "experience"}
    )
    fields |= {"learner": ", ".join(card.learners) or "hand"}
    listed = listing.model_dump(mode="json", exclude={"name", "learner"})
    fields |= {key: value for key, value in listed.items() if value or key.startswith("source")}
    return with_front_matter(fields, render_body(card), card.own_yaml)


def parse_listing(text: str) -> Listing:
    return read_fields(Listing, front_matter(text))


def parse_card(name: str, text: str) -> Card:
    """Read a card's file, keeping whatever else a person wrote in it."""
    own_fields = {k: v for k, v in front_matter(text).items() if k not in _OUR_FIELDS}
    lessons, prose = parse_lessons(text, Card(name=name).sections)
    return Card(
        name=name,
        lessons=lessons,
        prose=prose,
        own_yaml=comments_in(text) + to_yaml(own_fields),
    )


class HandEdit(NamedTuple):
    merged: Card
    changes: list[Change]
    # The person's file with its bullets identified: the base of their next edit.
    shown: Card


def take_hand_edit(
    current: Card, written: Card, edited: Card, *, in_place: bool = False
) -> HandEdit:
    """Merge a person's version of a card into the current one.

    `written` is the card that they started from. It lags `current` if a revision has not reached
    the file yet, and what they left alone then follows `current`. With `in_place`, a bullet rewords
    the lesson whose place it has, even if they have no word in common.
    """
    origins, undone = _match(written.lessons, edited.lessons, current, in_place)
    # A pin stays with its place, even if no word of the lesson does.
    pairs = _in_place(written.lessons, edited.lessons, origins)
    pinned = {bullet.id for bullet, old in pairs if (current.lesson(old.id) or old).pinned}
    lessons, shown, changes = [], [], []
    struck = [lesson for lesson in current.struck if lesson not in undone.values()]
    next_id = current.next_id
    for theirs in edited.lessons:
        origin = origins.get(theirs.id)
        ours = origin and current.lesson(origin.id)
        if origin and origin.face == theirs.face:
            lessons += [ours] if ours else []
            shown.append(origin)
            continue
        if before := undone.get(theirs.id):
            lesson = (
                (ours or before).with_face_of(theirs).but(by_hand=before.by_hand, key=before.key)
            )
            was = ours.text if ours else None
            changes.append(Change(op="revise" if ours else "add", lesson=lesson, was=was))
            struck += [ours] if ours else []
        elif ours:
            lesson = ours.with_face_of(theirs).but(by_hand=True)
            reverses = not keeps_meaning(lesson.text, ours.text)
            # A learner confirms by key without reading the text. A fact's key is only its subject.
            is_subject = current.name == PROFILE and not is_comment(ours)
            is_reworded = reverses or share_kept(lesson.text, ours.text) < 1
            # A policy's next version must not take a person's own wording with it.
            if (is_reworded and not is_subject) or (ours.key or "").startswith(POLICY_KEY):
                lesson = lesson.but(key=None)
            changes.append(Change(op="revise", lesson=lesson, was=ours.text, reverses=reverses))
            struck.append(ours)
        else:
            lesson = theirs.but(id=next_id, by_hand=True, pinned=theirs.id in pinned)
            changes.append(Change(op="add", lesson=lesson))
            next_id += 1
        lessons.append(lesson)
        shown.append(lesson)
    kept = {origin.id for origin in origins.values()}
    for lesson in current.lessons:
        if not written.lesson(lesson.id):
            lessons.append(lesson)
        elif lesson.id not in kept:
            changes.append(Change(op="retire", lesson=lesson))
            struck.append(lesson)
    merged = current.but(
        lessons=in_section_order(lessons),
        next_id=next_id,
        struck=(),
        prose=edited.prose,
        own_yaml=edited.own_yaml,
    ).striking(struck)
    return HandEdit(merged, changes, edited.but(lessons=tuple(shown)))


def as_copied(edit: HandEdit, listing: Listing) -> HandEdit:
    """For a shared card's file that was written elsewhere. To copy it vouches for no lesson."""
    brought = {change.lesson.id for change in edit.changes if change.op != "retire"}
    untraced = listing.untraced(edit.shown.lessons)

    def marked(lesson: Lesson) -> Lesson:
        if lesson.id not in brought:
            return lesson
        is_typed = not (lesson.id in untraced or listing.writers_of(lesson))
        return lesson.but(copied=True, by_hand=is_typed, pinned=False, approved=False)

    def marked_card(card: Card) -> Card:
        return card.but(lessons=tuple(map(marked, card.lessons)))

    changes = [change.but(lesson=marked(change.lesson)) for change in edit.changes]
    return HandEdit(marked_card(edit.merged), changes, marked_card(edit.shown))


def edited_as(current: Card, written: Card, body: str, *, in_place: bool = False) -> HandEdit:
    """The same for a new body alone. Paragraphs that both have changed are both kept."""
    # Behind front matter of its own, no part of the body can be taken for that.
    edited = parse_card(current.name, f"---\n---\n{body}")
    prose: dict[str, str] = {}
    for place in current.prose | edited.prose:
        was, ours, theirs = (card.prose.get(place, "") for card in (written, edited, current))
        both = [ours] if theirs in (was, ours) else [theirs] if ours == was else [theirs, ours]
        prose |= {place: text} if (text := "\n\n".join(filter(None, both))) else {}
    edited = edited.but(prose=prose, own_yaml=current.own_yaml)
    return take_hand_edit(current, written, edited, in_place=in_place)


def _match(
    old: Sequence[Lesson], new: Sequence[Lesson], current: Card, in_place: bool
) -> tuple[dict[int, Lesson], dict[int, Lesson]]:
    """By each new bullet's id: the lesson that it is or rewords, and the struck one that it is."""
    origins = dict[int, Lesson]()
    undone = dict[int, Lesson]()
    free = {lesson.id: lesson for lesson in old}
    by_text = dict[str, list[Lesson]]()
    for lesson in old:
        by_text.setdefault(lesson.text, []).append(lesson)
    for lesson in new:
        if same := [other for other in by_text.get(lesson.text, ()) if other.id in free]:
            best = min(same, key=lambda other: other.section != lesson.section)
            origins[lesson.id] = free.pop(best.id)
    struck = {each.text: each for each in current.struck}
    live = {e.id for e in current.lessons}
    for lesson in new:
        before = None if lesson.id in origins else struck.get(lesson.text)
        if before and (before.id in free or before.id not in live):
            undone[lesson.id] = before
            live.add(before.id)
            origins |= {lesson.id: free.pop(before.id)} if before.id in free else {}
    changed = [lesson for lesson in new if lesson.id not in origins and lesson.id not in undone]
    for lesson_id, other_id in rewordings([*free.values()], changed):
        if lesson_id not in origins and other_id in free:
            origins[lesson_id] = free.pop(other_id)
    for lesson, other in list(_in_place(old, new, origins)):
        if lesson.id not in undone and (in_place or has_words_of(lesson, other)):
            origins[lesson.id] = other
    return origins, undone


def _in_place(
    old: Sequence[Lesson], new: Sequence[Lesson], origins: Mapping[int, Lesson]
) -> Iterator[tuple[Lesson, Lesson]]:
    """Each unknown bullet that stands where a lesson is missing, with that lesson."""
    kept = {origin.id for origin in origins.values()}
    # By the section and the id of the lesson before them, which is 0 at the start.
    gaps: dict[tuple[str, int], list[Lesson]] = {}
    after = 0
    for lesson in old:
        if lesson.id in kept:
            after = lesson.id
        else:
            gaps.setdefault((lesson.section, after), []).append(lesson)
    after = 0
    for bullet in new:
        if bullet.id in origins:
            after = origins[bullet.id].id
        elif missing := gaps.get((bullet.section, after)):
            yield bullet, missing.pop(0)
