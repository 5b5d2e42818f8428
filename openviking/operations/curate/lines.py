"""Adds, rewords and removes one line of the handbook, as a person's edit of its card."""

from dataclasses import dataclass, field

from openviking.domain.card_files import render_body
from openviking.domain.digests import digest
from openviking.domain.edits import MAX_LESSON_CHARS
from openviking.domain.guards import LABELS, MAX_GUARD_CHARS, Guard
from openviking.domain.lessons import Lesson
from openviking.domain.published import literals_of
from openviking.domain.text import one_line
from openviking.domain.triggers import MAX_TRIGGER_CHARS, Trigger, endings_in
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError, NotFoundError
from openviking.operations.curate import rules
from openviking.operations.curate.edit import Draft, open_draft, save
from openviking.operations.curate.rules import RememberArguments
from openviking.results.control import Remembered


@dataclass(frozen=True)
class EditableLine:
    """What a person can change of a lesson."""

    text: str = ""
    trigger: Trigger = field(default_factory=Trigger)
    before_call: str = ""
    guard: Guard = field(default_factory=Guard)

    @classmethod
    def of(cls, lesson: Lesson) -> "EditableLine":
        trigger, guard = lesson.trigger or Trigger(), lesson.guard or Guard()
        return cls(lesson.text, trigger, lesson.before_call, guard)

    @property
    def basis(self) -> str:
        return digest(repr(self))


def read(engine: Engine, card: str, lesson: int) -> EditableLine:
    return EditableLine.of(_open(engine, card, lesson)[1])


def add(engine: Engine, line: EditableLine, *, share: bool, everywhere: bool) -> Remembered:
    new = _changed(engine, Lesson(id=0, section="Preferences", text=""), line)
    rule = RememberArguments(new.text, new.trigger, new.guard)
    return rules.keep(engine, rule, share=share, everywhere=everywhere)


def correct(engine: Engine, card: str, lesson: int, line: EditableLine, basis: str) -> bool:
    """Returns whether it changed. `basis` is that of the line which the person began from."""
    draft, old = _open(engine, card, lesson, basis)
    if (new := _changed(engine, old, line)) == old:
        return False
    if engine.scope.is_shared:
        rules.check_shareable(engine, " ".join([new.text, *literals_of(new)]))
    lessons = tuple(new if each is old else each for each in draft.current.lessons)
    body = render_body(draft.current.but(lessons=lessons))
    return save(engine, draft, body, draft.basis, in_place=True)


def remove(engine: Engine, card: str, lesson: int, basis: str) -> None:
    """No learner adds it back."""
    draft, _ = _open(engine, card, lesson, basis)
    save(engine, draft, render_body(draft.current.without({lesson})), draft.basis)


def _open(engine: Engine, card: str, lesson: int, basis: str | None = None) -> tuple[Draft, Lesson]:
    draft = open_draft(engine, card)
    if not (found := draft.current.lesson(lesson)):
        raise NotFoundError("That line is gone. Its card's History says why.")
    if basis not in (None, EditableLine.of(found).basis):
        raise ConflictError(f"The line has changed meanwhile. It now says: {found.text}")
    return draft, found


def _changed(engine: Engine, old: Lesson, line: EditableLine) -> Lesson:
    """What the person left alone stays as it is, even if they could not have typed it."""
    was = EditableLine.of(old)

    def cleaned(what: str, typed: str, before: str, most: int) -> str:
        is_same = one_line(typed) == one_line(before)
        return before if is_same else rules.clean_text(engine, what, typed, most)

    if not (text := cleaned("The line", line.text, was.text, MAX_LESSON_CHARS)):
        raise InputError("The line is empty.")
    when = {
        name: cleaned("A trigger", typed, getattr(was.trigger, name), MAX_TRIGGER_CHARS)
        for name, typed in vars(line.trigger).items()
    }
    if when["editing"] not in ("", was.trigger.editing):
        when["editing"] = endings_in(when["editing"])
        if not when["editing"]:
            raise InputError("Give the files as endings of their names, such as .py or .go.")
    stops = {
        name: cleaned(
            "A guard", getattr(line.guard, name), getattr(was.guard, name), MAX_GUARD_CHARS
        )
        for name in LABELS
    }
    guard = Guard(once=False, **stops)
    if guard.literals == was.guard.literals:
        guard = was.guard
    elif guard.literals and not guard.stops_anything:
        raise InputError("The guard would stop nothing. Name a call, a path or a text.")
    return old.but(
        text=text,
        trigger=Trigger(**when) if any(when.values()) else None,
        before_call=cleaned("A trigger", line.before_call, was.before_call, MAX_TRIGGER_CHARS),
        guard=guard if guard.literals else None,
    )
