"""Labels the lessons of older formats, once, with the kind and the call that their wording shows.

Since format 5 the learner says both. These English patterns serve only cards from before that.
"""

import re
from collections.abc import Sequence

from sqlalchemy import Connection, select

from openviking.domain import sharing
from openviking.domain.cards import Card
from openviking.domain.lessons import Lesson, is_comment
from openviking.domain.text import words
from openviking.domain.tool_calls import is_tool_name
from openviking.domain.triggers import quoted_trigger
from openviking.store import documents
from openviking.store.cards import cards, revisions
from openviking.store.db import schema

_CONDITION = re.compile(
    r"\b(?:declin\w+|refus\w+|reject\w*|deny|denied|must|cannot|can't|not allowed|forbidden"
    r"|eligib\w+|ineligible|requires?|at most|no more than|unless"
    r"|only\b.{0,60}\b(?:if|when)|only (?:for|after)"
    r"|treat\b.{1,60}\bas|do not|don't|never|avoid)\b|不要|不得|禁止",
    re.IGNORECASE,
)
_FAILURE = re.compile(r"\bfail(?:s|ed)? with\b", re.IGNORECASE)
_LOOKUP = re.compile(
    r"get|list|search|find|read|view|fetch|lookup|look|check|query|describe|show|inspect|browse"
    r"|retrieve|count|calculate|compute|estimate|validate|verify|preview|compare|track"
)


def label_cards(db: Connection) -> None:
    """Their histories get the same labels, so that an undo finds each lesson as it left it."""
    for card_id in db.scalars(select(schema.cards.c.id).order_by(schema.cards.c.id)).all():
        stored = cards.by_id(db, card_id)
        (document,) = documents.by_ids(db, [card_id])
        called = [tool for cue in document.cues for tool in cue.tools]
        action = _main_action(stored.card, called)
        for record in revisions.of_card(db, card_id, proposed_too=True):
            changes = [each.but(lesson=_labelled(each.lesson, action)) for each in record.changes]
            if changes != list(record.changes):
                revisions.rewrite(db, record.id, changes, record.details)
        card = _labelled_card(stored.card, action)
        if card == stored.card:
            continue
        cards.save_state(db, card_id, card)
        if stored.exists and card.lessons != stored.card.lessons:
            cards.render(db, cards.by_id(db, card_id))


def has_labels(db: Connection) -> bool:
    state = schema.cards.c.state
    labelled = state.contains('"given_kind":') | state.contains('"before_call":')
    return db.scalar(select(schema.cards.c.id).where(labelled).limit(1)) is not None


def _labelled_card(card: Card, action: str) -> Card:
    """A shared lesson keeps its audience, since its labels show no word that was private."""
    lessons = []
    audiences = dict(card.audiences)
    for old in card.lessons:
        lessons.append(new := _labelled(old, action))
        if audience := sharing.audience_of(card, old):
            audiences[old.id] = audience.but(wording=sharing.wording_of(new))
    struck = tuple(_labelled(each, action) for each in card.struck)
    return card.but(lessons=tuple(lessons), struck=struck, audiences=audiences)


def _labelled(lesson: Lesson, action: str) -> Lesson:
    """What a person wrote is told whatever its kind, so it gets no more than its error."""
    if lesson.section == "Reflect" and not lesson.trigger:
        lesson = lesson.but(trigger=quoted_trigger(lesson.text))
    if lesson.by_hand and not is_comment(lesson):
        return lesson
    if lesson.section == "Approach":
        if is_comment(lesson):
            return lesson.but(given_kind="condition")
        if _CONDITION.search(lesson.text):
            return lesson.but(given_kind="condition", before_call=action)
        if _FAILURE.search(lesson.text):
            return lesson.but(given_kind="pitfall")
    call = lesson.trigger.call if lesson.trigger else ""
    if lesson.section == "Reflect" and call and (call == action or is_tool_name(call)):
        return lesson.but(before_call=call)
    return lesson


def _main_action(card: Card, called: Sequence[str]) -> str:
    """Of the service's tools that change something and that its sources called, the most named."""
    named = [each for each in card.lessons if not card.audiences or sharing.is_clean(card, each)]
    text = " ".join(each.text for each in named)
    tools = [tool for tool in dict.fromkeys(called) if is_tool_name(tool) and f"{tool}`" in text]
    actions = [tool for tool in tools if not any(map(_LOOKUP.fullmatch, words(tool)))]
    return max(actions, key=lambda tool: text.count(f"{tool}`"), default="")
