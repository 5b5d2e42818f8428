"""Edits, and the pure function that applies one to a card."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from openviking.domain.cards import Card, Change, Citations, in_section_order
from openviking.domain.front_matter import merged_yaml
from openviking.domain.lessons import Kind, Lesson, fingerprint, is_comment
from openviking.domain.markdown import Section
from openviking.domain.patterns import regex
from openviking.domain.text import one_line, shorten, terms, words
from openviking.domain.triggers import Trigger
from openviking.domain.uris import PROFILE

MAX_LESSON_CHARS = 600
MOST_FACTS = 300

# Sessions this close in time are peers: which was committed first says nothing about the truth.
_SAME_TIME = timedelta(hours=1)
# A pitfall that wasted this many calls is worth as much more as one more session behind a step.
_CALLS_LIKE_A_SESSION = 5
_FILLER = regex(r"\b(?:always|simply|(?:(?:make|be) sure|remember)(?: to)?)\b", re.IGNORECASE)
# Search ignores these, but "to staging" is not "from staging".
_RELATIONS = frozenset(words("and or on in into to from by for with than then any some"))
_DECISIVE = frozenset(
    terms("not no never t cannot without only unless if except avoid off before after")
)
REFUSING = frozenset(terms("refuse decline deny stop skip instead"))


@dataclass(frozen=True)
class Label:
    """What a learner says of a lesson besides its words. What it leaves empty stays as it is."""

    kind: Kind | None = None
    before_call: str = ""
    # Why a person should see it before any agent does.
    risk: str = ""

    def on(self, lesson: Lesson) -> Lesson:
        return lesson.but(
            given_kind=self.kind or lesson.given_kind,
            before_call=self.before_call or lesson.before_call,
            risk=self.risk or lesson.risk,
        )


@dataclass(frozen=True)
class Addition:
    section: Section
    text: str
    # With the key of an existing lesson, this confirms or rewords that lesson.
    key: str | None = None
    # The id or key of the lesson that this one goes ahead of.
    before: int | str | None = None
    # The id of a lesson that has no key yet, and is to take this one.
    adopts: int | None = None
    label: Label = Label()
    trigger: Trigger | None = None
    cost: int = 0
    cited: Citations = field(default_factory=dict)
    # The id of a lesson that this one replaces because more sessions, of any date, bear it out.
    outvotes: int | None = None


@dataclass(frozen=True)
class Edit:
    card: str
    add: tuple[Addition, ...] = ()
    revise: tuple[tuple[int, str], ...] = ()
    retire: tuple[int, ...] = ()
    confirm: tuple[int, ...] = ()
    supersedes: str | None = None
    # For the lessons that it revises or confirms, by their ids.
    cited: Mapping[int, Citations] = field(default_factory=dict)
    labels: Mapping[int, Label] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.add or self.revise or self.retire or self.confirm or self.supersedes)


@dataclass
class Applied:
    card: Card
    changes: list[Change] = field(default_factory=list)
    # Each part of the edit that was not applied as proposed, and why.
    remarks: list[str] = field(default_factory=list)


def restates(new: str, old: str) -> bool:
    """Whether `new` says nothing that `old` does not.

    Its words must all stand in `old`, in order. A looser measure would merge "refund economy
    fares" with "refund business fares", or "A before B" with "B before A".
    """
    (ours, our_exact) = _substance(new)
    (theirs, their_exact) = _substance(old)
    if not ours or our_exact != their_exact:
        return new == old
    if len(ours) < 0.75 * len(theirs) or _DECISIVE & set(ours) != _DECISIVE & set(theirs):
        return False
    rest = iter(theirs)
    return all(term in rest for term in ours)


@lru_cache(maxsize=4096)
def _substance(text: str) -> tuple[tuple[str, ...], list[str]]:
    """Each new lesson is compared with every lesson of its card."""
    return tuple(terms(_FILLER.sub("", text), keep=_RELATIONS)), _exact_parts(text)


def _exact_parts(text: str) -> list[str]:
    """Numbers, flags, operators and capital letters used as names: stemming would blur them."""
    return re.findall(
        r"\d+|(?<!\w)--?\w+|(?<=\w)[+#]+|[<>=!]=|[<>]|[不没无未别勿]|(?<= )[A-HJ-Z]\b", text
    )


def decisive(text: str) -> set[str]:
    """The words that turn or bound its meaning."""
    found, exact = _substance(text)
    return {*_DECISIVE.intersection(found), *exact}


def is_newer(lesson: Lesson, than: datetime | None, by: timedelta = _SAME_TIME) -> bool:
    """A date in the future came from a wrong clock, and protects nothing."""
    if not (lesson.as_of and than) or lesson.as_of > datetime.now(UTC) + _SAME_TIME:
        return False
    return lesson.as_of - than > by


def apply_edit(card: Card, edit: Edit, *, as_of: datetime | None, max_lessons: int) -> Applied:
    """Apply a learner's edit, whose evidence dates from `as_of`."""
    draft = _Draft(card, as_of)
    for lesson_id, text in edit.revise:
        if lesson := draft.changeable(lesson_id, "revise"):
            wanted = edit.labels.get(lesson_id, Label()).on(lesson.but(text=draft.bounded(text)))
            draft.revise(lesson, wanted, edit.cited.get(lesson_id))
    for lesson_id in edit.retire:
        if lesson := draft.changeable(lesson_id, "retire"):
            draft.lessons.remove(lesson)
            draft.changes.append(Change(op="retire", lesson=lesson))
    for lesson_id in edit.confirm:
        if lesson := draft.find(lesson_id, "confirm"):
            draft.revise(lesson, lesson, edit.cited.get(lesson_id))
    for addition in edit.add:
        draft.add(addition)
    draft.trim(MOST_FACTS if card.name == PROFILE else max_lessons)
    outgoing = card.outgoing - {change.lesson.id for change in draft.changes}
    lessons = in_section_order(draft.lessons)
    edited = card.but(lessons=lessons, next_id=draft.next_id, outgoing=outgoing)
    return Applied(edited, draft.changes, [f"{card.name}: {remark}" for remark in draft.remarks])


def why_not_supersede(old: Card, successor: Card, as_of: datetime | None) -> str | None:
    if old.pinned or successor.pinned:
        return "the card is pinned"
    if any(is_newer(lesson, as_of) for lesson in old.without(old.outgoing).lessons):
        return "it rests on a newer session"
    return None


def carry_over(old: Card, applied: Applied) -> None:
    """What is a person's outlives a supersession, and one with no lessons is only a renaming."""
    card = applied.card
    there = {(e.face, e.by_hand, e.pinned) for e in card.lessons}
    kept = [e for e in old.lessons if e.protected or not card.lessons]
    kept = [e for e in kept if (e.face, e.by_hand, e.pinned) not in there]
    moved = {each.id: each.but(id=n, support=0) for n, each in enumerate(kept, card.next_id)}
    prose = {
        place: "\n\n".join(filter(None, [card.prose.get(place), old.prose.get(place)]))
        for place in card.prose | old.prose
    }
    # A struck lesson that is typed in again takes its id back, so it needs one of this card's.
    numbered = enumerate(old.struck, card.next_id + len(moved))
    struck = [each.but(id=n, support=0, by_hand=True) for n, each in numbered]
    applied.changes += [Change(op="carry", lesson=lesson) for lesson in moved.values()]
    applied.card = card.striking(struck).but(
        lessons=in_section_order([*card.lessons, *moved.values()]),
        next_id=card.next_id + len(moved) + len(struck),
        banned=card.banned | old.banned,
        prose=prose,
        own_yaml=merged_yaml(card.own_yaml, old.own_yaml),
        outgoing=card.outgoing | {moved[each].id for each in old.outgoing & moved.keys()},
    )


class _Draft:
    def __init__(self, card: Card, as_of: datetime | None) -> None:
        self.lessons = list(card.lessons)
        self.next_id = card.next_id
        self.changes: list[Change] = []
        self.remarks: list[str] = []
        self._card = card
        self._as_of = as_of

    def find(self, lesson_id: int, verb: str) -> Lesson | None:
        lesson = next((lesson for lesson in self.lessons if lesson.id == lesson_id), None)
        if not lesson:
            self.remarks.append(f"cannot {verb} L{lesson_id}: there is no such lesson")
        return lesson

    def changeable(self, lesson_id: int, verb: str) -> Lesson | None:
        lesson = self.find(lesson_id, verb)
        if lesson and lesson.by_hand:
            self.remarks.append(f"did not {verb} L{lesson_id}: a person wrote it")
        elif lesson and (lesson.pinned or self._card.pinned):
            self.remarks.append(f"did not {verb} L{lesson_id}: it is pinned")
        elif lesson and is_newer(lesson, self._as_of) and lesson_id not in self._card.outgoing:
            self.remarks.append(f"did not {verb} L{lesson_id}: it rests on a newer session")
        else:
            return lesson
        return None

    def bounded(self, text: str) -> str:
        if len(one_line(text)) > MAX_LESSON_CHARS:
            self.remarks.append(f"a lesson was cut to {MAX_LESSON_CHARS} characters")
        return shorten(text, MAX_LESSON_CHARS)

    def revise(self, lesson: Lesson, wanted: Lesson, cited: Citations | None) -> None:
        """It is a confirmation if `wanted` reads the same."""
        if not wanted.text:
            return
        renewed = wanted.but(as_of=max(filter(None, (lesson.as_of, self._as_of)), default=None))
        if wanted.text == lesson.text:
            renewed = renewed.but(risk=lesson.risk)
        else:
            renewed = renewed.but(approved=False)
        self.lessons[self.lessons.index(lesson)] = renewed
        change = Change(op="confirm", lesson=renewed, cited=cited or {})
        if renewed.face != lesson.face:
            change = change.but(op="revise", was=lesson.text)
        self.changes.append(change)

    def add(self, addition: Addition) -> None:
        text, key = self.bounded(addition.text), addition.key
        self.lessons = [e.but(key=key) if e.id == addition.adopts else e for e in self.lessons]

        def matches(lesson: Lesson) -> bool:
            if key and lesson.key:
                return key == lesson.key
            return lesson.section == addition.section and restates(text, lesson.text)

        if twin := next(filter(matches, self.lessons), None):
            wanted = twin.but(cost=addition.cost or twin.cost)
            if not (twin.protected or self._card.pinned):
                wanted = addition.label.on(wanted)
                if key and twin.key:
                    wanted = wanted.but(text=text, trigger=addition.trigger)
            self.revise(twin, wanted, addition.cited)
        elif fingerprint(key or text) in self._card.banned or any(map(matches, self._card.struck)):
            self.remarks.append("did not add back a lesson that a person removed")
        elif self._card.pinned:
            self.remarks.append("did not add a lesson: the card is pinned")
        elif text:
            lesson = Lesson(
                id=self.next_id, section=addition.section, text=text, key=key, as_of=self._as_of
            )
            lesson = addition.label.on(lesson.but(trigger=addition.trigger, cost=addition.cost))
            self.next_id += 1
            for other in [e for e in self.lessons if e.id == addition.outvotes and not e.protected]:
                self.lessons.remove(other)
                self.changes.append(Change(op="retire", lesson=other))
            ahead_of = (
                position
                for position, other in enumerate(self.lessons)
                if addition.before is not None
                and addition.before in (other.id, other.key)
                and other.section == lesson.section
            )
            self.lessons.insert(next(ahead_of, len(self.lessons)), lesson)
            self.changes.append(Change(op="add", lesson=lesson, cited=addition.cited))

    def trim(self, max_lessons: int) -> None:
        """Drop the least valuable lessons until the card fits."""
        outgoing = self._card.outgoing - {change.lesson.id for change in self.changes}
        # Comments have no limit, so they must not take the room of what was learned.
        apart = outgoing | {lesson.id for lesson in self.lessons if is_comment(lesson)}
        while len(counted := [e for e in self.lessons if e.id not in apart]) > max_lessons:
            learned = [lesson for lesson in counted if not lesson.protected]
            if not learned or self._card.pinned:
                return
            weakest = min(learned, key=self._value)
            self.lessons.remove(weakest)
            self.changes.append(Change(op="evict", lesson=weakest))
            self.remarks.append(f"the card is full, so L{weakest.id} is now only in its history")

    def _value(self, lesson: Lesson) -> tuple[bool, float, float, int]:
        """A section's last lesson goes last. Of equals, the one seen longest ago goes first."""
        is_last = sum(other.section == lesson.section for other in self.lessons) == 1
        # The sources of this edit are not in `support` yet.
        own = [change for change in self.changes if change.lesson.id == lesson.id]
        gained = max((len(change.cited) or 1 for change in own), default=0)
        value = worth(lesson.but(support=lesson.support + gained))
        return is_last, value, lesson.as_of.timestamp() if lesson.as_of else 0, lesson.id


def worth(lesson: Lesson) -> float:
    """What a lesson is likely to save: more for a mistake or a condition than for a plain step."""
    weight = 1.0
    if lesson.kind == "situation":
        weight = 0.5
    elif lesson.kind in ("pitfall", "condition"):
        weight = 2.0
    return weight * max(lesson.support, 1) + lesson.cost / _CALLS_LIKE_A_SESSION
