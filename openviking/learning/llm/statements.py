"""Keeping only those of a model's facts that stand on the user's own words."""

from collections.abc import Sequence
from datetime import date

from openviking.domain.facts import words_of_user
from openviking.domain.messages import Message
from openviking.domain.names import safe_name
from openviking.domain.steps import Step
from openviking.domain.text import dated, shorten, words
from openviking.domain.trajectories import Fact
from openviking.learning.llm.replies import FactItem

_FACT_CHARS = 300


def stated(items: Sequence[FactItem], messages: Sequence[Message], step: Step) -> list[Fact]:
    """Recalled text is in no stored message, so it cannot pass for the user's words."""
    said = [(number, _spaced(text)) for number, text in words_of_user(messages)]
    facts = []
    for item in items:
        quote = _spaced(item.quote)
        place = next((n for n, text in said if quote.strip() and quote in text), None)
        try:
            until = date.fromisoformat(item.until[:10]) if item.until else None
        except ValueError:
            step.remarks.append("dropped a fact whose last day is not a date")
            continue
        if place:
            text, about = (shorten(each, _FACT_CHARS) for each in (item.text, item.matters_for))
            text = text and dated(text, until)
            subject = safe_name(item.subject)
            fact = Fact(section=item.section, subject=subject, text=text, about=about)
            facts.append(fact.but(message=place))
        else:
            step.remarks.append("dropped a fact that quotes no words of the user")
    return facts


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
