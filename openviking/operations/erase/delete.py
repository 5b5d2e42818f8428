"""Deletes memories and sessions, for the client and the server, in the caller's thread.

Unlike a forget, it keeps the lessons that were learned from them.

Its rows stay, empty, because steps in flight and revisions refer to its tasks.
"""

import time
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from sqlalchemy import Connection

from openviking.domain.uris import Address
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.lookup import refuse_if_shared, resolve
from openviking.store import documents, notes
from openviking.store.cards import cards, lineage
from openviking.store.cards.cards import HAND
from openviking.store.files import hand_edits
from openviking.store.scopes import find_scope
from openviking.store.sessions import session_facts, sessions, trajectories
from openviking.transport import append_seconds

# So that the first expiry on a large workspace lets other writers in.
_AT_ONCE = 50


def delete_one(engine: Engine, given: str) -> str:
    engine.require_open()
    address = resolve(engine, given)
    if address.kind == "archive":
        raise InputError("A session's archives are deleted with it, and not one by one.")
    # Take in any hand edit first, so that it becomes a revision and can be brought back.
    if address.kind != "session":
        engine.take_in_edits([], [address.location])
    if not delete(engine, [address]):
        if address.is_card:
            with engine.ledger.read() as db:
                refuse_if_shared(db, engine, address)
        raise NotFoundError(f"{address.uri} does not exist. `ov ls --kind KIND` lists what does.")
    return address.uri


def delete(engine: Engine, addresses: Sequence[Address], *, cutoff: float | None = None) -> int:
    """Delete memories and sessions, and wait for their files to go. Returns how many existed.

    With `cutoff`, a session goes only if it ended before then, and no import brings its messages
    back.
    """
    deleted = 0
    gone = list[Address]()
    outdated = set[int]()
    with engine.ledger.write(seconds=append_seconds(0)) as db:
        scope_id = find_scope(db, engine.scope)
        for address in addresses:
            memories = [address]
            if address.kind == "session":
                session_id = sessions.find_session(db, scope_id, address.name)
                if session_id is None:
                    continue
                # It may have been resumed since it was listed.
                if cutoff and not session_facts.ended_before(db, cutoff, session_id):
                    continue
                names = session_facts.trajectory_names(db, session_id)
                memories = [Address(engine.scope, "trajectory", name) for name in names]
                session_facts.delete(db, scope_id, session_id, has_expired=bool(cutoff))
                gone.append(address)
            removed = [each for each in memories if _remove(db, scope_id, each, outdated)]
            if address.kind == "session" or removed:
                deleted += 1
            gone += removed
        for card_id in sorted(outdated):
            if (stored := cards.by_id(db, card_id)).exists:
                cards.render(db, stored)
        # Remove the files here, because the publisher would keep one that was just edited by hand.
        engine.ledger.workspace.remove(each.location for each in gone if each.kind != "session")
        hand_edits.queue(db, [str(address.path) for address in gone])
    engine.await_files()
    return deleted


def expire(engine: Engine) -> None:
    """Delete every scope's sessions that are older than `memory.session_retention_days`."""
    days = engine.config.memory.session_retention_days
    if not (days and engine.ledger.exists):
        return
    cutoff = time.time() - days * 86_400
    with engine.ledger.read() as db:
        old = session_facts.ended_before(db, cutoff)
    for scope, group in groupby(old, attrgetter("scope")):
        own = list(group)
        for start in range(0, len(own), _AT_ONCE):
            delete(engine.within(scope), own[start : start + _AT_ONCE], cutoff=cutoff)


def _remove(db: Connection, scope_id: int, address: Address, outdated: set[int]) -> bool:
    """Remove a memory, and return whether it existed. Cards that cite it go into `outdated`."""
    document = documents.find(db, scope_id, address.kind, address.name)
    if not document or document.content is None:
        return False
    if address.kind == "note":
        notes.save(db, scope_id, address.name, None, document.dated)
    elif address.is_card:
        cards.remove(db, cards.load(db, scope_id, address.scope, address.name), HAND)
    else:
        trajectories.remove(db, document)
        outdated.update(lineage.cards_citing_any(db, [document.id]))
    return True
