"""Digests of what deleted sessions held, by which an import knows to leave it out.

| A row's identity | Its session was | It bars |
| --- | --- | --- |
| `DIGEST` | Forgotten | The session, even if it has grown |
| `expired/DIGEST` | Deleted for its age | That message |
| `SESSION/DIGEST` | Deleted by `ov rm` | Nothing, unless the session is forgotten later |
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, or_, select

from openviking.domain.digests import session_key
from openviking.store.db.rows import in_parts, insert
from openviking.store.db.schema import forgotten, seen, sessions

_EXPIRED = "expired"
_AMONG = select(forgotten).where(
    forgotten.c.scope_id == bindparam("scope_id"),
    forgotten.c.identity.in_(bindparam("identities", expanding=True)),
)


def among(db: Connection, scope_id: int, identities: Sequence[str]) -> dict[str, bool]:
    """Those that were forgotten, and whether each stands for a whole session."""
    return {row.identity: row.whole for row in _rows(db, scope_id, identities)}


def expired_among(db: Connection, scope_id: int, identities: Sequence[str]) -> dict[str, bool]:
    """Those that retention has deleted, and whether each was the last of its session."""
    found = among(db, scope_id, as_expired(identities))
    return {identity.partition("/")[2]: is_last for identity, is_last in found.items()}


def keep_for_later(db: Connection, scope_id: int, session_id: int, *, has_expired: bool) -> None:
    """Keep the identities of a session that is being deleted."""
    head = db.scalar(select(sessions.c.head).where(sessions.c.id == session_id))
    held = select(seen.c.identity).where(
        seen.c.scope_id == scope_id, seen.c.session_id == session_id
    )
    prefix = _EXPIRED if has_expired else session_id
    marks = {f"{prefix}/{each}": each == head for each in db.scalars(held)}
    _insert(db, scope_id, session_id, marks)


def kept(db: Connection, scope_id: int, session_id: int) -> dict[str, bool]:
    """What `keep_for_later` has of a deleted session."""
    rows = db.execute(select(forgotten).where(_kept_of(scope_id, session_id)))
    return {row.identity.partition("/")[2]: row.whole for row in rows}


def note(db: Connection, scope_id: int, session_id: int, name: str, more: Sequence[str]) -> None:
    """Bar a deleted session from imports. `more` are identities that only its files knew."""
    marks = dict.fromkeys(more, False) | dict.fromkeys(more[-1:], True)
    marks |= kept(db, scope_id, session_id) | {session_key(name): True}
    db.execute(forgotten.delete().where(_kept_of(scope_id, session_id)))
    _insert(db, scope_id, session_id, marks)


def lift(db: Connection, scope_id: int, identities: Sequence[str]) -> None:
    """Let the sessions that held these be imported again."""
    rows = _rows(db, scope_id, [*identities, *as_expired(identities)])
    for session_id in {row.session_id for row in rows}:
        db.execute(forgotten.delete().filter_by(scope_id=scope_id, session_id=session_id))


def as_expired(identities: Sequence[str]) -> list[str]:
    return [f"{_EXPIRED}/{each}" for each in identities]


def _rows(db: Connection, scope_id: int, identities: Sequence[str]) -> Iterator[Any]:
    for some in in_parts(identities):
        yield from db.execute(_AMONG, {"scope_id": scope_id, "identities": some})


def _kept_of(scope_id: int, session_id: int) -> ColumnElement[bool]:
    identity = forgotten.c.identity
    ranges = ((identity >= f"{each}/") & (identity < f"{each}0") for each in (session_id, _EXPIRED))
    has_prefix = or_(*ranges)
    return (forgotten.c.scope_id == scope_id) & has_prefix & (forgotten.c.session_id == session_id)


def _insert(db: Connection, scope_id: int, session_id: int, marks: Mapping[str, bool]) -> None:
    ours = forgotten.delete().filter_by(scope_id=scope_id)
    for some in in_parts(marks):
        db.execute(ours.where(forgotten.c.identity.in_(some)))
    common = {"scope_id": scope_id, "session_id": session_id}
    insert(db, forgotten, [{**common, "identity": i, "whole": w} for i, w in marks.items()])
