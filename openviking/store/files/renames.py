"""Detects cards whose files were renamed or swapped, and renames them in the ledger.

A moved file still has its old `name` in its front matter. `FileReconciler` calls this in its write
transaction, so that a rename is not mistaken for one deleted card and one new card.
"""

from contextlib import suppress

from sqlalchemy import Connection

from openviking.domain.card_files import parse_listing
from openviking.domain.uris import Scope, address_at
from openviking.errors import InputError
from openviking.store import documents
from openviking.store.cards import cards
from openviking.store.cards.cards import HAND, NewRevision
from openviking.store.db.rows import update_row
from openviking.store.db.schema import cards as cards_table
from openviking.store.db.schema import documents as documents_table
from openviking.store.files import memory_file, scan
from openviking.store.files.workspace import Workspace


def claimed_name(text: str | None) -> str:
    """Return the `name` in a card's front matter, or "" if it has none or does not parse."""
    with suppress(InputError):
        return parse_listing(text or "").name
    return ""


def follow(db: Connection, workspace: Workspace, scope_id: int, scope: Scope) -> None:
    """Give each moved card its file's name. It keeps its id, and so its lineage and history."""
    moves = _find_moves(db, workspace, scope_id, scope)
    before = {name: cards.load(db, scope_id, scope, name) for name in {*moves, *moves.values()}}
    # Names are unique, so free all of them first. That lets two cards swap their names.
    for name, stored in before.items():
        if not stored.id:
            continue
        if name not in moves:
            # Another card's file was moved onto this name.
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
            renamed = cards.load(db, scope_id, scope, new)
            cards.revise(db, renamed, NewRevision(HAND, card, remark="renamed"))
        if old not in moves.values():
            # Leave a redirect, so that what a learner writes to the old name reaches the new one.
            redirect_id = cards.ensure(db, cards.load(db, scope_id, scope, old))
            update_row(db, cards_table, redirect_id, successor_id=card_id)
            documents.mark_written(db, redirect_id, None, dirty=False)


def _find_moves(
    db: Connection, workspace: Workspace, scope_id: int, scope: Scope
) -> dict[str, str]:
    """Return the new name of each moved card, by its old name."""
    found = scan.Differences()
    found.scan(db, workspace, str(scope.folder_of("experience")))
    # For each changed file, the name in its front matter. It is "" for a deleted file.
    claims: dict[str, str] = {}
    for path in found.paths:
        with suppress(InputError):
            claims[address_at(path).name] = claimed_name(memory_file.read(workspace.root / path))
    moves: dict[str, str] = {}
    for name, origin in claims.items():
        old = cards.load(db, scope_id, scope, origin)
        # The card has left if its old file is now gone or names another card. If that file has
        # not changed, its deletion may have reached the ledger in an earlier transaction.
        has_left = claims[origin] != origin if origin in claims else not old.exists
        if old.exists:
            had_file = bool(old.written_digest)
        else:
            had_file = bool(old.written_state) and not old.successor
        # A copied file goes on naming the card that it was copied from, so a claim that the
        # ledger already knows is no sign of a move.
        known = documents.find(db, scope_id, "experience", name)
        if has_left and had_file and origin != name:
            known_claim = claimed_name(known.content if known else None)
            if known_claim != origin:
                moves.setdefault(origin, name)
    return moves
