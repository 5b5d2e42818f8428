"""Telling from the `name` in their front matter which cards' files were renamed or swapped."""

from contextlib import suppress

from sqlalchemy import Connection

from openviking.domain.card_files import parse_listing
from openviking.domain.uris import Address, Scope, address_at
from openviking.errors import InputError
from openviking.store import cards, documents
from openviking.store.cards import HAND, NewRevision
from openviking.store.db.rows import update_row
from openviking.store.db.schema import cards as cards_table
from openviking.store.db.schema import documents as documents_table
from openviking.store.files import memory_file, scan
from openviking.store.files.workspace import Workspace


def claimed_name(text: str | None) -> str:
    with suppress(InputError):
        return parse_listing(text or "").name
    return ""


def follow(db: Connection, workspace: Workspace, scope_id: int, scope: Scope) -> None:
    """Give each moved card its file's name. It keeps its id, and so its lineage and history."""
    moves = _moves(db, workspace, scope_id, scope)
    before = {name: cards.load(db, scope_id, scope, name) for name in {*moves, *moves.values()}}
    for name, stored in before.items():
        if stored.id:
            if name not in moves:
                if stored.exists:
                    cards.remove(db, stored, HAND)
                documents.mark_written(db, stored.id, None, dirty=False)
            update_row(db, documents_table, stored.id, name=f"{name}/{stored.id}")
    for old, new in moves.items():
        card_id = before[old].id
        card = before[old].card.but(name=new)
        update_row(db, documents_table, card_id, name=new)
        cards.save_state(db, card_id, card)
        if before[old].exists:
            cards.revise(
                db, cards.load(db, scope_id, scope, new), NewRevision(HAND, card, remark="renamed")
            )
        if old not in moves.values():
            # What a learner writes to the old name then goes to the new one.
            signpost = cards.ensure(db, cards.load(db, scope_id, scope, old))
            update_row(db, cards_table, signpost, successor_id=card_id)
            documents.mark_written(db, signpost, None, dirty=False)


def _moves(db: Connection, workspace: Workspace, scope_id: int, scope: Scope) -> dict[str, str]:
    found, claims = scan.Differences(), dict[str, str]()
    found.scan(db, workspace, str(Address(scope, "experience", "any").path.parent))
    for path in found.paths:
        with suppress(InputError):
            claims[address_at(path).name] = claimed_name(memory_file.read(workspace.root / path))
    moves: dict[str, str] = {}
    for name, origin in claims.items():
        old = cards.load(db, scope_id, scope, origin)
        has_left = claims.get(origin, origin) != origin or not (old.exists or origin in claims)
        was_a_file = old.written_digest if old.exists else old.written_state and not old.successor
        # A copy goes on naming the card that it was copied from.
        known = documents.find(db, scope_id, "experience", name)
        if (
            has_left
            and was_a_file
            and claimed_name(known.content if known else None) != origin != name
        ):
            moves.setdefault(origin, name)
    return moves
