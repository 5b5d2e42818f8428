"""Digests of what forgotten sessions held, by which an import knows to leave them out."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select

from openviking.domain.names import session_key
from openviking.store.db.database import in_parts
from openviking.store.db.rows import insert
from openviking.store.db.schema import forgotten, seen, sessions

_AMONG = select(forgotten).where(
    forgotten.c.scope_id == bindparam("scope_id"),
    forgotten.c.identity.in_(bindparam("identities", expanding=True)),
)


def among(db: Connection, scope_id: int, identities: Sequence[str]) -> dict[str, bool]:
    """Those that were forgotten, and whether each stands for a whole session."""
    return {row.identity: row.whole for row in _rows(db, scope_id, identities)}


def note(db: Connection, scope_id: int, session_id: int) -> None:
    row = db.execute(select(sessions).where(sessions.c.id == session_id)).one()
    held = select(seen.c.identity).where(seen.c.scope_id == scope_id, seen.c.session_id == row.id)
    marks = {each: each == row.head for each in db.scalars(held)} | {session_key(row.name): True}
    for some in in_parts(list(marks)):
        db.execute(
            forgotten.delete().filter_by(scope_id=scope_id).where(forgotten.c.identity.in_(some))
        )
    common = {"scope_id": scope_id, "session_id": session_id}
    insert(db, forgotten, [{**common, "identity": i, "whole": w} for i, w in marks.items()])


def lift(db: Connection, scope_id: int, identities: Sequence[str]) -> None:
    """Let the sessions that held these be imported again."""
    for session_id in {row.session_id for row in _rows(db, scope_id, identities)}:
        db.execute(forgotten.delete().filter_by(scope_id=scope_id, session_id=session_id))


def _rows(db: Connection, scope_id: int, identities: Sequence[str]) -> Iterator[Any]:
    for some in in_parts(identities):
        yield from db.execute(_AMONG, {"scope_id": scope_id, "identities": some})
