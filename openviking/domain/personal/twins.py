"""Recognises one rule, or one error with its fix, in the wordings of several projects."""

from dataclasses import astuple, replace

from openviking.domain.digests import digest
from openviking.domain.lessons import UNSOLVED, Lesson
from openviking.domain.rules import gist
from openviking.domain.text import terms, words
from openviking.domain.triggers import Trigger

# The key of a personal line that came from projects begins with this.
MOVED_KEY = "moved:"


def may_move(lesson: Lesson) -> bool:
    """Whether it is a rule, or a call's error with its fix. A failing check is about the code."""
    trigger = lesson.trigger or Trigger()
    if lesson.kind == "pitfall" and trigger.call and trigger.error:
        return not (trigger.editing or (lesson.key or "").endswith(UNSOLVED))
    return lesson.kind == "rule"


def key_of(kind: str, text: str, trigger: Trigger) -> str:
    """Twins have the same. It holds none of their words."""
    text, trigger = _for_any_arguments(text, trigger)
    if kind == "pitfall":
        fix = [each for each in text.split("`")[1::2] if each != trigger.call]
        meaning = repr(fix or terms(text))
    else:
        meaning = repr(gist(text) or text)
    return MOVED_KEY + digest(kind, meaning, *astuple(trigger))[:16]


def as_personal(lesson: Lesson) -> Lesson:
    """It leaves its guard behind, since that was tried against one repository's calls only."""
    text, trigger = _for_any_arguments(lesson.text, lesson.trigger or Trigger())
    is_pitfall = lesson.kind == "pitfall"
    return Lesson(
        id=0,
        section="Project" if is_pitfall else "Preferences",
        given_kind="pitfall" if is_pitfall else None,
        text=text,
        key=key_of(lesson.kind, text, trigger),
        trigger=trigger if lesson.trigger else None,
    )


def _for_any_arguments(text: str, trigger: Trigger) -> tuple[str, Trigger]:
    """If the error is about the program, and the fix keeps its arguments, those play no part."""
    program, _, arguments = trigger.call.partition(" ")
    spans = [each for each in text.split("`")[1::2] if each != trigger.call]
    keeps_them = bool(arguments and spans) and all(e.endswith(f" {arguments}") for e in spans)
    if keeps_them and program in words(trigger.error):
        return text.replace(f" {arguments}`", "`"), replace(trigger, call=program)
    return text, trigger
