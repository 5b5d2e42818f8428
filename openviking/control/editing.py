"""A person's edit that comes from a form, and not from a file."""

from typing import Any

from openviking.control.bench import UnitOfWork
from openviking.domain.card_files import edited_as, render_body
from openviking.domain.names import digest
from openviking.errors import ConflictError
from openviking.store import cards, exposures
from openviking.store.cards import HAND, NewRevision


def edit(unit: UnitOfWork, card: int, body: str, basis: str) -> dict[str, Any]:
    """`basis` is the digest of the body that the person started from."""
    stored = unit.open(card)
    if not stored.exists or digest(render_body(stored.card)) != basis:
        raise ConflictError("The card has changed meanwhile.")
    merged, changes, _ = edited_as(stored.card, stored.card, body)
    if changed := merged != stored.card:
        cards.revise_or_remove(unit.db, stored, NewRevision(HAND, merged, changes))
        exposures.reset_trial(unit.db, unit.scope_id, card)
    return {"changed": changed}
