"""Finds a session by an id that its model's provider gave, for a run that knows no other."""

from collections.abc import Sequence

from openviking.domain.digests import digest
from openviking.domain.names import check_id
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.store.sessions import imports, sessions

MOST_MARKS = 1000


def link(engine: Engine, marks: Sequence[str], session_id: str | None) -> str | None:
    """They are kept as the identities of messages are, and so go with their session."""
    if len(marks) > MOST_MARKS:
        raise InputError(f"It takes at most {MOST_MARKS:,} marks.")
    identities = list(dict.fromkeys(digest("link", each) for each in marks))
    if session_id is None:
        with engine.read_scope() as (db, scope_id):
            known = imports.sessions_holding(db, scope_id, identities)
            rows = (known[each] for each in identities if each in known)
            return next((sessions.name_of(db, row) for row in rows), None)
    with engine.write_scope() as (db, scope_id):
        row = sessions.ensure_session(db, scope_id, check_id("session id", session_id))
        imports.unsee(db, scope_id, identities)
        imports.note_seen(db, scope_id, row, identities)
    return session_id
