"""Telling by rule which cards are one intent: those that call for the very same actions."""

import re
from collections.abc import Sequence

from openviking.domain.cards import Card
from openviking.domain.edits import decisive, restates
from openviking.domain.merges import Mend


def merges(cards: Sequence[Card]) -> list[Mend]:
    """The cards are known to look alike. The best supported of each set of twins stays."""
    heirs: list[Card] = []
    mends = []
    for card in sorted(cards, key=lambda c: (-sum(e.support for e in c.lessons), c.name)):
        if heir := next((each for each in heirs if _are_twins(each, card)), None):
            pairs = ((a, b) for a in card.lessons for b in heir.lessons if a.section == b.section)
            same = {a.id: b.id for a, b in pairs if restates(a.text, b.text)}
            mends.append(Mend(card=heir.name, absorbs=card.name, same=same))
        else:
            heirs.append(card)
    return mends


def _are_twins(a: Card, b: Card) -> bool:
    ours, theirs = ([e.text for e in card.section("Approach")] for card in (a, b))
    if not (ours and theirs) or _conditions(a) != _conditions(b):
        return False
    if _actions(a) or _actions(b):
        return _actions(a) == _actions(b)
    both = ((ours, theirs), (theirs, ours))
    return all(any(restates(x, y) or restates(y, x) for y in ys) for xs, ys in both for x in xs)


def _advice(card: Card) -> str:
    return " ".join(each.text for each in card.lessons if each.section != "Reflect")


def _actions(card: Card) -> set[str]:
    """Whatever is in backticks, and names such as refund_order."""
    return {a or b for a, b in re.findall(r"`([^`]+)`|\b([a-z]\w*_\w+)", _advice(card))}


def _conditions(card: Card) -> set[str]:
    """The same tool, with a negation or another number, is another action."""
    return decisive(" ".join(each.text for each in card.section("Approach")))
