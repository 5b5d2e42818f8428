"""A card's past: replaying its revisions, showing them, and taking some of them back."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from typing import NamedTuple

from openviking.domain.base import Value
from openviking.domain.card_files import render_body
from openviking.domain.cards import Card, Change, arranged, in_section_order
from openviking.domain.edits import Applied
from openviking.domain.lessons import Lesson, as_own, is_own
from openviking.domain.rules import says_the_same
from openviking.domain.text import shorten
from openviking.domain.uris import PROFILE
from openviking.errors import ConflictError

# The lesson id of a link to the card as a whole.
WHOLE = 0


class Link(NamedTuple):
    # Negative if the trajectory wrote the lesson and no longer supports it, as after an undo
    # or a person's reversal. A forget must still find its words.
    lesson_id: int
    trajectory_id: int
    # Whether it wrote the lesson, or for the whole card, whether it is only a fallback.
    mark: bool


class Frame(Value):
    """What a card has besides its lessons."""

    prose: dict[str, str] = {}  # noqa: RUF012 - pydantic copies defaults
    own_yaml: str = ""
    pinned: bool = False

    @classmethod
    def of(cls, card: Card) -> "Frame":
        return cls(prose=card.prose, own_yaml=card.own_yaml, pinned=card.pinned)


class Details(Value):
    """What a revision did besides its changes to lessons."""

    # The lessons' ids afterwards, if they differ from before.
    order: tuple[int, ...] = ()
    # Before and after, if they differ.
    frames: tuple[Frame, Frame] | None = None
    linked: tuple[Link, ...] = ()
    unlinked: tuple[Link, ...] = ()
    # Lessons that came with a file which did not say who wrote them. Any source may have.
    untraced: tuple[int, ...] = ()
    # For a line of the handbook: the card's id and the lesson's, of each lesson that it replaces.
    replaces: tuple[tuple[int, int], ...] = ()
    # A digest of the path of the file that it was moved in from.
    origin: str = ""
    # It never holds a lesson's or a session's words.
    remark: str = ""


@dataclass(frozen=True)
class Record:
    """A stored revision, or a proposed one if it has a `review`."""

    id: int
    card_id: int
    step_id: int | None
    author: str
    changes: Sequence[Change]
    details: Details
    supersedes_id: int | None
    created_at: float
    review: str | None
    import_id: str | None
    # Each trajectory that its request held: "source", "fallback" or "shown".
    roles: Mapping[int, str]

    @property
    def sources(self) -> set[int]:
        return {each for each, role in self.roles.items() if role != "shown"}

    @property
    def authors(self) -> set[int]:
        """The trajectories that may have written it."""
        return self.sources or set(self.roles)

    @property
    def edited(self) -> set[int]:
        """The lessons that it does more to than confirm."""
        return {each.lesson.id for each in self.changes if each.op != "confirm"}

    @property
    def risk(self) -> str:
        """Why the trust check holds it, if it does."""
        written = (each.lesson for each in self.changes if each.op in ("add", "revise"))
        return next((lesson.risk for lesson in written if lesson.risk), "")

    @property
    def written(self) -> set[int]:
        return {each.lesson.id for each in self.changes if each.op in ("add", "revise")}


def replay(name: str, records: Sequence[Record]) -> Iterator[tuple[Record, Card, Card]]:
    """Each revision with the card before and after it."""
    card = Card(name=name)
    for record in records:
        lessons = {lesson.id: lesson for lesson in card.lessons}
        before = card
        for change in record.changes:
            lessons[change.lesson.id] = change.lesson
            if change.op in ("retire", "evict"):
                del lessons[change.lesson.id]
        ordered = {each: lessons[each] for each in record.details.order if each in lessons}
        card = card.but(lessons=in_section_order((ordered | lessons).values()))
        if frames := record.details.frames:
            before = before.but(**vars(frames[0]))
            card = card.but(**vars(frames[1]))
        yield record, before, card


def diff(before: Card, after: Card) -> str:
    """The lines that went and came, under their headings."""
    old, new = (f"{c.own_yaml}{render_body(c)}".split("\n") for c in (before, after))
    shown, heading = [], None
    for line in list(unified_diff(old, new, n=len(old) + len(new)))[3:]:
        if line.startswith(" ## "):
            heading = line[1:]
        elif line[0] != " " and line[1:].strip():
            shown += [*filter(None, [heading]), f"{line[0]} {line[1:].removeprefix('- ')}"]
            heading = None
    return "\n".join(shown)


def revert(card: Card, records: Sequence[Record], targets: Collection[int]) -> Applied:
    """Take back these revisions of a card. What came later stays, or else this raises."""
    now = card
    for record, before, after in reversed(list(replay(card.name, records))):
        if record.id not in targets:
            continue
        lessons = {lesson.id: lesson for lesson in now.lessons}
        for n in dict.fromkeys(each.lesson.id for each in record.changes if each.op != "confirm"):
            was = before.lesson(n)
            became = after.lesson(n)
            current = lessons.get(n)
            if was and current and became and was.face == became.face:
                lessons[n] = _protected_as_before(current, was, became)
            elif _face(current) == _face(was) or _is_overtaken(current, became):
                continue
            elif current and (_has_changed(current, became) or _pinned_since(current, became)):
                raise _conflict(current, card, record, records, targets)
            elif was:
                lessons[n] = was
            else:
                del lessons[n]
        order = [lesson.id for lesson in before.lessons]
        is_as_left = [e.id for e in now.lessons] == [e.id for e in after.lessons]
        now = now.but(lessons=arranged(lessons, before if is_as_left else now, order))
        now = _with_frame_back(now, record)
    back = {(lesson.id, lesson.text) for lesson in now.lessons}
    struck = tuple(lesson for lesson in card.struck if (lesson.id, lesson.text) not in back)
    return Applied(now.but(struck=struck), changes_between(card, now))


def without_doubles(before: Card, after: Card) -> Card:
    """A lesson does not come back beside its twin. It gives the twin its protection instead."""
    lessons = {lesson.id: lesson for lesson in after.lessons}
    for back in (each for each in after.lessons if _face(before.lesson(each.id)) != each.face):
        back = lessons[back.id]
        twins = (e for e in lessons.values() if e.id != back.id and _are_twins(back, e, after))
        if twin := next(twins, None):
            del lessons[back.id]
            if is_own(back):
                twin = as_own(twin)
            lessons[twin.id] = twin.but(
                by_hand=twin.by_hand or back.by_hand, pinned=twin.pinned or back.pinned
            )
    return after.but(lessons=tuple(lessons.values()))


def changes_between(before: Card, after: Card) -> list[Change]:
    changes = [Change(op="retire", lesson=e) for e in before.lessons if not after.lesson(e.id)]
    for lesson in after.lessons:
        if not (was := before.lesson(lesson.id)):
            changes.append(Change(op="add", lesson=lesson))
        elif _face(was) != _face(lesson):
            changes.append(Change(op="revise", lesson=lesson, was=was.text))
        elif (was.pinned, is_own(was)) != (lesson.pinned, is_own(lesson)):
            changes.append(Change(op="pin", lesson=lesson))
    return changes


def rebase(card: Card, changes: Sequence[Change], order: Sequence[int] = ()) -> Applied:
    """A proposed revision, on the card as it is now."""
    lessons = {lesson.id: lesson for lesson in card.lessons}
    applied = Applied(card)
    for change in changes:
        new = change.lesson
        current = lessons.get(change.lesson.id)
        if change.op != "add" and not current:
            applied.remarks.append(f"L{new.id} is not on the card")
        elif change.op != "confirm" and (card.pinned or (current and current.protected)):
            applied.remarks.append(f"L{new.id} is left alone, as pinned or written by hand")
        elif current and change.op == "retire":
            applied.changes.append(Change(op="retire", lesson=lessons.pop(new.id)))
        elif current:
            as_of = max(filter(None, (current.as_of, new.as_of)), default=None)
            renewed = current.but(as_of=as_of, key=current.key or new.key, cost=new.cost)
            if change.op == "revise":
                renewed = renewed.with_face_of(new)
            lessons[new.id] = renewed
            if renewed.face == current.face:
                applied.changes.append(change.but(op="confirm", lesson=renewed, was=None))
            else:
                applied.changes.append(change.but(lesson=renewed, was=current.text))
        else:
            lessons[new.id] = new
            applied.changes.append(change)
    applied.card = card.but(
        lessons=arranged(lessons, card, order),
        outgoing=card.outgoing - {change.lesson.id for change in applied.changes},
    )
    return applied


def _face(lesson: Lesson | None) -> tuple[object, ...] | None:
    return lesson.face if lesson else None


def _has_changed(current: Lesson, then: Lesson | None) -> bool:
    """A learned guard follows from the lesson's words, and so is taken back with them."""
    if not then:
        return True
    ours, theirs = (e.but(guard=None) if e.guard and e.guard.once else e for e in (current, then))
    return ours.face != theirs.face


def _are_twins(back: Lesson, other: Lesson, card: Card) -> bool:
    """A learner may have reworded its own lesson. In the profile, a key is only a subject."""
    if back.key and back.key == other.key and not (back.by_hand or card.name == PROFILE):
        return True
    return back.trigger == other.trigger and says_the_same(back.text, other.text)


def _protected_as_before(current: Lesson, was: Lesson, became: Lesson) -> Lesson:
    if is_own(was) == is_own(became):
        return current.but(pinned=was.pinned)
    return current.but(by_hand=was.by_hand, key=was.key) if current.face == was.face else current


def _is_overtaken(current: Lesson | None, then: Lesson | None) -> bool:
    """Whether the lesson has since been removed, or a person has given it as their own rule."""
    if not (current and then):
        return bool(then)
    return is_own(current) and not is_own(then) and says_the_same(current.text, then.text)


def _pinned_since(current: Lesson, then: Lesson | None) -> bool:
    return current.pinned and not (then and then.pinned)


def _with_frame_back(card: Card, record: Record) -> Card:
    if not record.details.frames:
        return card
    was, became = map(vars, record.details.frames)
    changed = {field: value for field, value in was.items() if value != became[field]}
    if any(getattr(card, field) not in (was[field], became[field]) for field in changed):
        raise ConflictError(
            f"The text around the lessons of {card.name} was edited after revision {record.id}. "
            "Undo that edit first, or edit the file. Nothing was changed."
        )
    return card.but(**changed)


def _conflict(
    lesson: Lesson, card: Card, record: Record, records: Sequence[Record], targets: Collection[int]
) -> ConflictError:
    if lesson.pinned:
        return ConflictError(
            f"L{lesson.id} of {card.name} is pinned. `ov unpin` it first. Nothing was changed."
        )
    later = [
        each.id
        for each in records
        if each.id > record.id and each.id not in targets
        if any(c.lesson.id == lesson.id and c.op != "confirm" for c in each.changes)
    ]
    return ConflictError(
        f"Revision {record.id} cannot be undone: L{lesson.id} of {card.name} "
        f"(“{shorten(lesson.text, 60)}”) was changed again in revision {max(later, default='?')}. "
        "Undo that first, or edit the file. Nothing was changed."
    )
