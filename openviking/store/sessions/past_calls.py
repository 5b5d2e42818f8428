"""The tool calls of a scope's committed sessions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from openviking.domain.messages import Message, ToolPart
from openviking.store.db.schema import archives, messages, sessions

# Older ones are not read.
MOST_ARCHIVES = 300


class PastCall(NamedTuple):
    session: int
    archive: int
    # Whether a verdict says that its session failed.
    has_failed: bool
    part: ToolPart


def newest_archive(db: Connection, scope_id: int) -> int:
    query = select(func.max(archives.c.id)).join(sessions).where(sessions.c.scope_id == scope_id)
    return db.scalar(query) or 0


def of_sessions_since(db: Connection, scope_id: int, archive_id: int) -> Iterator[PastCall]:
    """Of each session with a later archive, in order. One archive is in memory at a time."""
    ours = select(archives.c.session_id).join(sessions).where(sessions.c.scope_id == scope_id)
    query = select(archives.c.id, archives.c.session_id, archives.c.outcome)
    query = query.where(archives.c.session_id.in_(ours.where(archives.c.id > archive_id)))
    newest = db.execute(query.order_by(archives.c.id.desc()).limit(MOST_ARCHIVES)).all()
    for archive, session, outcome in reversed(newest):
        for part in _calls(db, messages.c.archive_id == archive):
            yield PastCall(session, archive, outcome == "failure", part)


def of_sessions(db: Connection, session_ids: Iterable[int]) -> Iterator[tuple[ToolPart, int]]:
    for session in sorted(session_ids):
        yield from ((part, session) for part in _calls(db, messages.c.session_id == session))


def _calls(db: Connection, which: ColumnElement[bool]) -> Iterator[ToolPart]:
    has_one = messages.c.body.contains('"call_id"', autoescape=True)
    for body in db.scalars(
        select(messages.c.body).where(which, has_one).order_by(messages.c.seq)
    ).all():
        yield from (part for part in Message.model_validate_json(body).tools if part.is_call)


def names_of(db: Connection, scope_id: int, since: int) -> dict[int, str]:
    """Of the sessions with a later archive, by their ids."""
    query = select(sessions.c.id, sessions.c.name).join(archives)
    rows = db.execute(query.where(sessions.c.scope_id == scope_id, archives.c.id > since))
    return {row.id: row.name for row in rows}
