"""Deleting memories and sessions. The lessons that they taught stay."""

from collections.abc import Sequence

from sqlalchemy import Connection

from openviking.domain.uris import Address
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.requests import resolve
from openviking.store import cards, documents, lineage, notes, session_facts, sessions, trajectories
from openviking.store.cards import HAND
from openviking.store.files import hand_edits
from openviking.store.scopes import find_scope
from openviking.transport import append_seconds


def delete_one(engine: Engine, given: str) -> str:
    engine.require_open()
    if (address := resolve(engine, given)).kind == "archive":
        raise InputError("A session's archives are deleted with it, and not one by one.")
    # What a person has just saved becomes a revision first, and so can be brought back.
    if address.kind != "session" and hand_edits.look(engine.ledger, [], [address.location]).paths:
        engine.await_files()
    if not delete(engine, [address]):
        raise NotFoundError(f"{address.uri} does not exist. `ov ls --kind KIND` lists what does.")
    return address.uri


def delete(engine: Engine, addresses: Sequence[Address]) -> int:
    """Each is a memory or a session. Returns how many existed, once their files are gone."""
    deleted = 0
    gone = list[Address]()
    outdated = set[str]()
    with engine.ledger.write(seconds=append_seconds(0)) as db:
        scope_id = find_scope(db, engine.scope)
        for address in addresses:
            memories = [address]
            if address.kind == "session":
                if (session_id := sessions.find_session(db, scope_id, address.name)) is None:
                    continue
                names = session_facts.trajectory_names(db, session_id)
                memories = [Address(engine.scope, "trajectory", name) for name in names]
                session_facts.delete(db, scope_id, session_id)
                gone.append(address)
            removed = [each for each in memories if _remove(db, scope_id, each, outdated)]
            deleted += address.kind == "session" or bool(removed)
            gone += removed
        for name in sorted(outdated):
            if (stored := cards.load(db, scope_id, engine.scope, name)).id and stored.exists:
                cards.render(db, stored.id, engine.scope, stored.card)
        # Here, and not by the publisher, which would keep a file that a person had just edited.
        engine.ledger.workspace.remove(each.location for each in gone if each.kind != "session")
        hand_edits.note(db, [str(address.path) for address in gone])
    engine.await_files()
    return deleted


def _remove(db: Connection, scope_id: int, address: Address, outdated: set[str]) -> bool:
    document = documents.find(db, scope_id, address.kind, address.name)
    if not document or document.content is None:
        return False
    if address.kind == "note":
        notes.save(db, scope_id, address.name, None, document.dated)
    elif address.is_card:
        cards.remove(db, cards.load(db, scope_id, address.scope, address.name), HAND)
    else:
        trajectories.remove(db, document)
        outdated.update(lineage.cards_citing(db, document.id))
    return True
