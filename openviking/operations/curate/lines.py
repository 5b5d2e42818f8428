"""Adds, rewords and removes one line of the handbook, as a person's edit of its card."""

from dataclasses import dataclass, field, replace
from functools import partial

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
from openviking.results.control import Remembered


@dataclass(frozen=True)
class Line:
    """What a person can change of a lesson."""

    text: str = ""
    trigger: Trigger = field(default_factory=Trigger)
    before_call: str = ""
    guard: Guard = field(default_factory=Guard)

    @classmethod
    def of(cls, lesson: Lesson) -> "Line":
        trigger, guard = lesson.trigger or Trigger(), lesson.guard or Guard()
        return cls(lesson.text, trigger, lesson.before_call, guard)

    @property
    def basis(self) -> str:
        return digest(repr(self))


def read(engine: Engine, card: str, lesson: int) -> Line:
    return Line.of(_open(engine, card, lesson)[1])


def add(engine: Engine, line: Line, *, share: bool, everywhere: bool) -> Remembered:
    line = _checked(engine, line)
    return rules.remember(
        engine, line.text, line.trigger, line.guard, share=share, everywhere=everywhere
    )


def correct(engine: Engine, card: str, lesson: int, line: Line, basis: str) -> bool:
    """Returns whether it changed. `basis` is that of the line which the person began from."""
    draft, old = _open(engine, card, lesson, basis)
    is_same_text = one_line(line.text) == one_line(old.text)
    # A learned lesson may have several lines, and be longer than a person's rule.
    line = _checked(engine, replace(line, text="-") if is_same_text else line)
    is_same_guard = old.guard and old.guard.literals == line.guard.literals
    new = old.but(
        text=old.text if is_same_text else line.text,
        trigger=line.trigger if line.trigger != Trigger() else None,
        before_call=line.before_call,
        guard=old.guard if is_same_guard else line.guard if line.guard.literals else None,
    )
    if engine.scope.is_shared:
        rules.check_shareable(engine, " ".join([new.text, *literals_of(new)]))
    lessons = tuple(new if each is old else each for each in draft.current.lessons)
    return save(engine, draft, render_body(draft.current.but(lessons=lessons)), draft.basis)


def remove(engine: Engine, card: str, lesson: int, basis: str) -> None:
    """No learner adds it back."""
    draft, _ = _open(engine, card, lesson, basis)
    save(engine, draft, render_body(draft.current.without({lesson})), draft.basis)


def _open(engine: Engine, card: str, lesson: int, basis: str | None = None) -> tuple[Draft, Lesson]:
    draft = open_draft(engine, card)
    if not (found := draft.current.lesson(lesson)):
        raise NotFoundError("That line is gone. Its card's History says why.")
    if basis not in (None, Line.of(found).basis):
        raise ConflictError(f"The line has changed meanwhile. It now says: {found.text}")
    return draft, found


def _checked(engine: Engine, line: Line) -> Line:
    clean = partial(rules.clean_text, engine)
    if not (text := clean("The line", line.text, MAX_LESSON_CHARS)):
        raise InputError("The line is empty.")
    when = {k: clean("A trigger", v, MAX_TRIGGER_CHARS) for k, v in vars(line.trigger).items()}
    if when["editing"]:
        when["editing"] = endings_in(when["editing"])
        if not when["editing"]:
            raise InputError("Give the files as endings of their names, such as .py .go")
    stops = {name: clean("A guard", getattr(line.guard, name), MAX_GUARD_CHARS) for name in LABELS}
    guard = Guard(once=False, **stops)
    if guard.literals and not guard.stops_anything:
        raise InputError("The guard would stop nothing. Name a call, a path or a text.")
    before_call = clean("A trigger", line.before_call, MAX_TRIGGER_CHARS)
    return Line(text, Trigger(**when), before_call, guard)
