"""Between a model's reflection on some cards and the mends that it comes to."""

import re
from collections.abc import Sequence

from openviking.domain.cards import Card
from openviking.domain.merges import CardMerge
from openviking.domain.steps import Step
from openviking.learning.llm.replies import MendItem

# By its label in the request: a lesson's card, and its id there.
Labels = dict[str, tuple[str, int]]


def labels_of(cards: Sequence[Card]) -> Labels:
    lessons = ((card.name, lesson.id) for card in cards for lesson in card.lessons)
    return {f"L{number}": place for number, place in enumerate(lessons, 1)}


def merges_of(items: Sequence[MendItem], cards: Sequence[Card], step: Step) -> list[CardMerge]:
    """Corrections come before merges, so that a wrong lesson is not carried over."""
    labels = labels_of(cards)
    names = {card.name.casefold(): card.name for card in cards}

    def place(label: str) -> tuple[str, int]:
        if not (found := labels.get("L" + re.sub(r"\D", "", label))):
            step.remarks.append("passed over a lesson's id that was not in the request")
        return found or ("", 0)

    revised = [(place(each.lesson_id), each.text) for item in items for each in item.revise]
    retired = [place(label) for item in items for label in item.retire]
    mends = []
    for name in names.values():
        revise = tuple((n, text) for (card, n), text in revised if card == name)
        retire = tuple(n for card, n in retired if card == name)
        mends += [CardMerge(card=name, revise=revise, retire=retire)] if revise or retire else []
    for item in items:
        pairs = [(place(each.lesson_id), place(each.same_as)) for each in item.same]
        successor = names.get(item.experience_name.casefold())
        for old in (names.get(each.strip().casefold()) for each in item.absorbs):
            if not (successor and old):
                step.remarks.append("passed over a card that was not in the request")
            elif old != successor:
                both = [*pairs, *((b, a) for a, b in pairs)]
                same = {a[1]: b[1] for a, b in both if (a[0], b[0]) == (old, successor)}
                mends.append(CardMerge(card=successor, absorbs=old, same=same))
    return mends
