"""Keeping only those of a model's facts that stand on the user's own words."""

from collections.abc import Sequence
from datetime import date

from openviking.domain.messages import Message
from openviking.domain.names import safe_name
from openviking.domain.steps import Step
from openviking.domain.text import dated, shorten, words
from openviking.domain.trajectories import STATEMENT, Fact, Trajectory
from openviking.learning.llm.replies import FactItem

_FACT_CHARS = 300


def statement(
    items: Sequence[FactItem], messages: Sequence[Message], step: Step
) -> list[Trajectory]:
    """One trajectory that holds the facts, or none. Recalled text is in no stored message."""
    said = {n: _spaced(m.text) for n, m in enumerate(messages, 1) if m.role == "user"}
    facts, places = [], []
    for item in items:
        quote = _spaced(item.quote)
        place = next((n for n, text in said.items() if quote.strip() and quote in text), None)
        try:
            until = (
                date.fromisoformat(item.until.strip()[:10])
                if _is_given(item.until) and item.until
                else None
            )
        except ValueError:
            step.remarks.append("dropped a fact whose last day is not a date")
            continue
        if place:
            text, about = (shorten(each, _FACT_CHARS) for each in (item.text, item.matters_for))
            text = text and dated(text, until)
            facts.append(
                Fact(section=item.section, subject=safe_name(item.subject), text=text, about=about)
            )
            places.append(place)
        else:
            step.remarks.append("dropped a fact that quotes no words of the user")
    if not facts:
        return []
    trajectory = Trajectory(
        name=STATEMENT,
        task="The user stated facts about themselves, their preferences or their project.",
        outcome="unknown",
        steps=tuple(fact.text or f"Took back {fact.subject}." for fact in facts),
        first_message=min(places),
        last_message=max(places),
        facts=tuple(facts),
    )
    return [trajectory]


def _is_given(value: str | None) -> bool:
    return (value or "").strip().lower() not in ("", "null", "none")


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
