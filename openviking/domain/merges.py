"""Mending one card, and merging others into it. Nothing is dropped unless it is named."""

from collections.abc import Sequence

from openviking.domain.base import Value
from openviking.domain.cards import Card, Change, in_section_order
from openviking.domain.digests import digest
from openviking.domain.edits import Applied, Edit, apply_edit, carry_over, restates


class CardMerge(Value):
    """One revision of `card`, which takes in the lessons of `absorbs`, if that is set."""

    card: str
    revise: tuple[tuple[int, str], ...] = ()
    retire: tuple[int, ...] = ()
    absorbs: str | None = None
    # For a lesson of the absorbed card, the one of this card that says the same.
    same: dict[int, int] = {}  # noqa: RUF012 - pydantic copies defaults
    # A digest of the cards that it was proposed for.
    basis: str = ""


def basis_of(cards: Sequence[Card]) -> str:
    return digest(*(f"{card.name} {e.id} {e.text}" for card in cards for e in card.lessons))


def apply_merge(card: Card, old: Card | None, mend: CardMerge) -> Applied:
    edit = Edit(card.name, revise=mend.revise, retire=mend.retire)
    applied = apply_edit(card, edit, as_of=None, max_lessons=len(card.lessons))
    if not old:
        return applied
    for theirs in (each for each in old.lessons if not each.protected):
        card = applied.card
        if not card.lesson(mend.same.get(theirs.id, 0)) and not any(
            ours.section == theirs.section
            and restates(theirs.text, ours.text)
            and restates(ours.text, theirs.text)
            for ours in card.lessons
        ):
            is_taken = any(ours.key == theirs.key for ours in card.lessons)
            new = theirs.but(id=card.next_id, support=0, key=None if is_taken else theirs.key)
            applied.card = card.but(
                lessons=in_section_order([*card.lessons, new]), next_id=new.id + 1
            )
            applied.changes.append(Change(op="add", lesson=new))
    carry_over(old, applied)
    return applied
