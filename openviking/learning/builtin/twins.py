"""Telling by rule which cards are one intent: those that call for the very same actions."""

import re
from collections.abc import Sequence

from openviking.domain.cards import Card
from openviking.domain.edits import REFUSING, decisive, restates
from openviking.domain.merges import CardMerge
from openviking.domain.text import terms

_SAME_WORDS = 0.75


def merges(cards: Sequence[Card]) -> list[CardMerge]:
    """The cards are known to look alike. The best supported of each set of twins stays."""
    successors: list[Card] = []
    mends = []
    for card in sorted(cards, key=lambda c: (-sum(e.support for e in c.lessons), c.name)):
        if successor := next((each for each in successors if _are_twins(each, card)), None):
            pairs = (
                (a, b) for a in card.lessons for b in successor.lessons if a.section == b.section
            )
            same = {a.id: b.id for a, b in pairs if restates(a.text, b.text)}
            mends.append(CardMerge(card=successor.name, absorbs=card.name, same=same))
        else:
            successors.append(card)
    return mends


def _are_twins(a: Card, b: Card) -> bool:
    """When unsure, they are not: a wrong merge would have an agent take one action for another."""
    ours, theirs = (_clauses(card) for card in (a, b))
    if not ours or len(ours) != len(theirs) or _own_tools(a) != _own_tools(b):
        return False
    return all(map(_is_same_step, ours, theirs))


def _clauses(card: Card) -> list[str]:
    return [
        c
        for lesson in card.section("Approach")
        for c in re.split(r";|, (?:and )?then ", lesson.text)
    ]


def _own_tools(card: Card) -> set[str]:
    return {tool for lesson in card.section("Situation") for tool in _tools(lesson.text)}


def _tools(text: str) -> list[str]:
    """Whatever is in backticks, and names such as refund_order, but not such as order_id."""
    found = (a or b for a, b in re.findall(r"`([^`]+)`|\b([a-z]\w*_\w+)", text))
    return [each for each in found if not each.endswith(("_id", "_ids"))]


def _is_same_step(a: str, b: str) -> bool:
    ours, theirs = set(terms(a)), set(terms(b))
    if _tools(a) != _tools(b) or decisive(a) != decisive(b) or ours & REFUSING != theirs & REFUSING:
        return False
    return bool(_tools(a)) or len(ours & theirs) >= _SAME_WORDS * max(len(ours), len(theirs))
