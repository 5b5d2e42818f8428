"""Keeping only those of a model's facts that stand on the user's own words."""

import re
from collections.abc import Sequence
from datetime import date

from openviking.domain.markdown import RULE_SECTIONS
from openviking.domain.messages import Message
from openviking.domain.names import safe_name
from openviking.domain.own_words import own_words
from openviking.domain.retractions import standing
from openviking.domain.sentences import Sentence, is_for_a_while, sentences, with_condition
from openviking.domain.steps import Step
from openviking.domain.text import dated, shorten, terms, words
from openviking.domain.trajectories import Fact
from openviking.learning.llm.replies import FactItem

_FACT_CHARS = 300
_EXCEPTION = re.compile(r"\b(?:unless|except|only (?:in|on|for|when|if)) [^,.;!?]+", re.IGNORECASE)


def stated(items: Sequence[FactItem], messages: Sequence[Message], step: Step) -> list[Fact]:
    """Recalled text is in no stored message, so it cannot pass for the user's words."""
    said = [(number, text, _spaced(text)) for number, text in own_words(messages)]
    facts = []
    for item in items:
        quote = _spaced(item.quote)
        holding = [(n, text) for n, text, spaced in said if quote.strip() and quote in spaced]
        try:
            until = date.fromisoformat(item.until[:10]) if item.until else None
        except ValueError:
            step.remarks.append("dropped a fact whose last day is not a date")
            continue
        if not holding:
            step.remarks.append("dropped a fact that quotes no words of the user")
            continue
        place, message = holding[-1]
        text = item.text
        if text and item.section in RULE_SECTIONS:
            sentence = _sentence_of(item.quote, message)
            if is_for_a_while(sentence.whole) and not until:
                step.remarks.append("dropped a rule that was given for one task")
                continue
            text = _as_narrow_as(sentence, text)
        fact = Fact(section=item.section, subject=safe_name(item.subject), text="", message=place)
        if text:
            about = shorten(item.matters_for, _FACT_CHARS)
            fact = fact.but(text=dated(shorten(text, _FACT_CHARS), until), about=about)
        facts.append(fact)
    return standing(sorted(facts, key=lambda fact: fact.message), messages)


def _sentence_of(quote: str, message: str) -> Sentence:
    quoted = set(words(quote))
    found = sentences(message)
    return max(found, key=lambda e: len(quoted & {*words(e.whole)}), default=Sentence(quote))


def _as_narrow_as(sentence: Sentence, rule: str) -> str:
    """Put back a condition or an exception of which the model's wording has no trace."""
    kept = set(terms(rule))
    exception = _EXCEPTION.search(sentence.text)
    if exception and kept.isdisjoint(terms(exception[0])):
        rule = f"{rule.rstrip('.')}, {exception[0]}."
    if sentence.condition and kept.isdisjoint(terms(sentence.condition)):
        rule = with_condition(rule, sentence.condition[0].upper() + sentence.condition[1:])
    return rule


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
