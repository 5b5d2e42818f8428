"""Divides a learner's edit into what may be applied, and what waits for a person."""

from collections.abc import Callable
from dataclasses import replace

from openviking.domain.cards import Card
from openviking.domain.edits import MAX_LESSON_CHARS, Addition, Edit, Label
from openviking.domain.lessons import Lesson
from openviking.domain.text import shorten

# Gives the reason for which a lesson is held, or nothing.
Judge = Callable[[Lesson], str]


def divide(edit: Edit, card: Card, judge: Judge) -> tuple[Edit, list[Edit]]:
    """Each held edit has one lesson, whose label gives the reason."""
    held = []
    standing = {each.text for each in card.lessons if not each.risk}
    add = []
    for addition in edit.add:
        lesson = _as_lesson(addition)
        if lesson.text not in standing and (reason := judge(lesson)):
            # With no key, to reject it bars no other fix for the same error.
            alone = replace(addition, key=None, adopts=None, outvotes=None)
            held.append(Edit(edit.card, (replace(alone, label=replace(alone.label, risk=reason)),)))
        else:
            add.append(addition)
    revise = []
    for number, text in edit.revise:
        label = edit.labels.get(number, Label())
        old = card.lesson(number)
        is_reworded = old and old.text != text and not old.protected
        reason = judge(label.on(old.but(text=text, approved=False))) if old and is_reworded else ""
        if reason:
            own = {number: replace(label, risk=reason)}
            held.append(Edit(edit.card, revise=((number, text),), cited=edit.cited, labels=own))
        else:
            revise.append((number, text))
    return replace(edit, add=tuple(add), revise=tuple(revise)), held


def _as_lesson(addition: Addition) -> Lesson:
    text = shorten(addition.text, MAX_LESSON_CHARS)
    lesson = Lesson(id=0, section=addition.section, text=text, trigger=addition.trigger)
    return addition.label.on(lesson)
