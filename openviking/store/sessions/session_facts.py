"""What the API tells of sessions, and their deletion."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection, exists, func, select

from openviking.domain.digests import session_key
from openviking.domain.uris import Address, Scope, parse_uri
from openviking.errors import InputError, NotFoundError
from openviking.store.cards import cards
from openviking.store.db.rows import update_row
from openviking.store.db.schema import (
    archives,
    documents,
    feedback,
    messages,
    scopes,
    seen,
    sessions,
    trajectories,
)
from openviking.store.db.schema import tasks as tasks_table
from openviking.store.erasure import forgotten
from openviking.store.scopes import SCOPE_COLUMNS, scope_of
from openviking.store.sessions import live_messages
from openviking.store.sessions.sessions import archives_of, index_summary
from openviking.store.sharing.shared_cards import SharedCards
from openviking.store.usage import exposures
from openviking.store.work import handouts, tasks, transitions

MOST_USED = 1000


@dataclass(frozen=True)
class SessionFacts:
    created_at: float
    updated_at: float
    total_messages: int
    used: list[str]
    # Each archive's task: its status and when it was made, oldest first.
    commits: list[tuple[str, float]]


def facts(db: Connection, session_id: int) -> SessionFacts:
    row = db.execute(select(sessions).where(sessions.c.id == session_id)).one()
    made = select(tasks_table.c.status, tasks_table.c.created_at).order_by(tasks_table.c.archive_id)
    commits = [(status, at) for status, at in db.execute(made.filter_by(session_id=session_id))]
    updated_at = max([row.updated_at, *(at for _, at in commits)])
    used = list(filter(None, (row.used or "").split("\n")))
    return SessionFacts(row.created_at, updated_at, row.last_seq, used, commits)


def count_commits(db: Connection, session_id: int) -> Counter[str]:
    """By their tasks' statuses."""
    query = select(tasks_table.c.status, func.count()).filter_by(session_id=session_id)
    return Counter(dict(db.execute(query.group_by(tasks_table.c.status)).all()))


def listed(db: Connection, scope_id: int) -> dict[str, float]:
    """When each session last changed, by name."""
    query = select(sessions.c.name, sessions.c.updated_at).order_by(sessions.c.name)
    return dict(db.execute(query.where(sessions.c.scope_id == scope_id, ~sessions.c.deleted)).all())


def ended_before(db: Connection, cutoff: float, only: int | None = None) -> list[Address]:
    """The sessions whose last message is older, and that have no task unfinished or failed.

    With `only`, no other session than that is looked at.
    """
    is_recent = exists().where(
        archives.c.session_id == sessions.c.id, archives.c.occurred_at >= cutoff
    )
    has_archive = exists().where(archives.c.session_id == sessions.c.id)
    undone = tasks_table.c.status.in_(tasks.UNDONE)
    is_learning = exists().where(tasks_table.c.session_id == sessions.c.id, undone)
    is_closed = (sessions.c.updated_at < cutoff) | (has_archive & (sessions.c.live_messages == 0))
    query = select(sessions.c.name, *SCOPE_COLUMNS).join(scopes).order_by(sessions.c.scope_id)
    if only is not None:
        query = query.where(sessions.c.id == only)
    rows = db.execute(query.where(~sessions.c.deleted, is_closed, ~is_recent, ~is_learning))
    return [Address(scope_of(row), "session", row.name) for row in rows]


def note_used(db: Connection, scope: Scope, session_id: int, uris: Sequence[str]) -> None:
    """The client chose these itself, so they count as uses and in no holdout."""
    used = dict.fromkeys([*facts(db, session_id).used, *uris])
    update_row(db, sessions, session_id, used="\n".join([*used][-MOST_USED:]))
    row = db.execute(select(sessions).where(sessions.c.id == session_id)).one()
    shown: dict[int, bool] = {}
    for uri in uris[-MOST_USED:]:
        with suppress(InputError, NotFoundError):
            address = parse_uri(uri, scope)
            card = cards.load(db, row.scope_id, scope, address.name)
            if shared := SharedCards(db, scope, quorum=1).at(address):
                shown[shared.id] = False
            elif card.id and address == card.address:
                shown[card.id] = False
    exposures.record(db, row.scope_id, session_key(row.name), shown)


def trajectory_names(db: Connection, session_id: int) -> list[str]:
    query = select(documents.c.name).select_from(documents.join(trajectories).join(tasks_table))
    query = query.where(tasks_table.c.session_id == session_id, documents.c.content.is_not(None))
    return list(db.scalars(query))


def delete(db: Connection, scope_id: int, session_id: int, *, has_expired: bool = False) -> None:
    """Its id is free again, and its work is cancelled. Its folder goes at the next publication."""
    transitions.cancel(db, session_id)
    handouts.erase(db, scope_id)
    for archive in (each for each in archives_of(db, session_id) if not each.deleted):
        index_summary(db, replace(archive, summary=None))
    db.execute(messages.delete().where(messages.c.session_id == session_id))
    db.execute(feedback.delete().filter_by(session_id=session_id))
    live_messages.recount(db, session_id)
    forgotten.keep_for_later(db, scope_id, session_id, has_expired=has_expired)
    db.execute(seen.delete().where(seen.c.scope_id == scope_id, seen.c.session_id == session_id))
    emptied = archives.update().values(summary=None, imported=None, filed=False)
    db.execute(emptied.where(archives.c.session_id == session_id))
    update_row(
        db, sessions, session_id, deleted=True, folded=f"/{session_id}", head=None, used=None
    )
