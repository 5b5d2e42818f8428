"""Imports in the ledger, and the identities of the messages that they brought."""

import time
import uuid
from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Connection, bindparam, exists, func, select

from openviking.domain.uris import Scope
from openviking.errors import PAUSING
from openviking.store.db.database import advance, get_meta, set_meta
from openviking.store.db.rows import in_parts, insert, update_row
from openviking.store.db.schema import forgotten, imports, meta, scopes, seen, sessions, tasks
from openviking.store.erasure.forgotten import as_expired
from openviking.store.work import tasks as task_store
from openviking.store.work import transitions
from openviking.store.work.tasks import LEARNING

# An import that has been silent this long is taken to have died, and no batch waits for it.
SILENT_SECONDS = 3
# A person is told so only after this long, since one large file may keep it silent.
_DEAD_SECONDS = 60

_HOLDERS = select(seen.c.identity, seen.c.session_id).where(
    seen.c.scope_id == bindparam("scope_id"),
    seen.c.identity.in_(bindparam("identities", expanding=True)),
)
_STATE = select(imports.c.state).where(imports.c.id == bindparam("id"))


def begin(db: Connection, scope: Scope, paths: str | None = None) -> str:
    """`paths` is a digest of what it is to read."""
    import_id = uuid.uuid4().hex[:16]
    row = {"id": import_id, "account": scope.account, "user": scope.user, "state": "reading"}
    insert(
        db, imports, {**row, "unread": paths, "created_at": time.time(), "heard_at": time.time()}
    )
    return import_id


def stop(db: Connection, import_id: str) -> int:
    """End an import's reading and pause its work. Returns how many tasks that pauses."""
    update_row(db, imports, import_id, state="stopped")
    undone = (tasks.c.import_id == import_id) & tasks.c.phase.in_(LEARNING)
    transitions.move_trajectories(db, select(tasks.c.id).where(undone), ["owed"], "paused")
    db.execute(tasks.update().where(undone, tasks.c.status == "running").values(status="pending"))
    # Those that wait for a limit to pass must not then resume by themselves.
    at_limit = tasks.update().where(undone, tasks.c.cause.in_(PAUSING))
    db.execute(at_limit.values(paused=False, **transitions.NO_FAILURE))
    advance(db, "stops")
    return db.execute(tasks.update().where(undone, ~tasks.c.paused).values(paused=True)).rowcount


def stop_all(db: Connection, scope: Scope) -> int:
    """Also leaves word for this user's imports that feed a server."""
    set_meta(db, f"stopped {scope.account}/{scope.user}", repr(time.time()))
    return sum(stop(db, each) for each in under_way(db, scope))


def disown(db: Connection, scope: Scope) -> None:
    """Take a forgotten user's name out of the records of their imports."""
    ours = imports.update().filter_by(account=scope.account, user=scope.user)
    db.execute(ours.values(user="", state="stopped"))
    db.execute(meta.delete().filter_by(key=f"stopped {scope.account}/{scope.user}"))


def last_stopped(db: Connection, scope: Scope) -> float:
    return float(get_meta(db, f"stopped {scope.account}/{scope.user}") or 0)


def began_at(db: Connection, import_id: str, scope: Scope) -> float | None:
    """None unless it is this user's."""
    ours = select(imports.c.created_at).filter_by(account=scope.account, user=scope.user)
    found: float | None = db.scalar(ours.filter_by(id=import_id))
    return found


def under_way(db: Connection, scope: Scope) -> list[str]:
    """This user's imports that are running or have work left, in whichever project."""
    will_go_on = ~tasks.c.paused | tasks.c.cause.in_(PAUSING)
    left = tasks.c.status.in_(task_store.UNDONE) & will_go_on
    busy = imports.c.state.in_(("reading", "read")) | exists().where(
        tasks.c.import_id == imports.c.id, left
    )
    ours = (imports.c.account == scope.account) & (imports.c.user == scope.user)
    return list(db.scalars(select(imports.c.id).where(ours, busy)))


def is_stopped(db: Connection, import_id: str) -> bool:
    return bool(db.scalar(_STATE, {"id": import_id}) == "stopped")


def report_in(db: Connection, import_id: str, state: Literal["reading", "read", "done"]) -> None:
    row = imports.update().where(imports.c.id == import_id, imports.c.state != "stopped")
    is_going = db.execute(row.values(state=state, heard_at=time.time())).rowcount
    if is_going and state != "reading":
        own = db.execute(select(imports).filter_by(id=import_id)).one()
        same = imports.update().filter_by(account=own.account, user=own.user, unread=own.unread)
        db.execute(same.where(imports.c.unread.is_not(None)).values(unread=None))


def cut_short(db: Connection, scope_id: int) -> float | None:
    """When the newest import began that brought this scope sessions, and ended before its input."""
    has_ended = (imports.c.state == "stopped") | (imports.c.heard_at < time.time() - _DEAD_SECONDS)
    is_ours = exists().where(
        tasks.c.import_id == imports.c.id,
        tasks.c.scope_id == scope_id,
        tasks.c.status != "cancelled",
    )
    newest = select(func.max(imports.c.created_at))
    found: float | None = db.scalar(newest.where(imports.c.unread.is_not(None), has_ended, is_ours))
    return found


def is_reading(db: Connection, task_id: str) -> bool:
    """Whether the import that this task belongs to may still add work."""
    ours = (tasks.c.id == task_id) & (tasks.c.import_id == imports.c.id)
    alive = imports.c.heard_at > time.time() - SILENT_SECONDS
    return bool(db.scalar(select(exists().where(ours, alive, imports.c.state == "reading"))))


def any_reading(db: Connection) -> bool:
    alive = imports.c.heard_at > time.time() - SILENT_SECONDS
    return bool(db.scalar(select(exists().where(alive, imports.c.state == "reading"))))


def left_undone(db: Connection, import_id: str, session_id: int) -> list[task_store.TaskRow]:
    """The unfinished tasks that other imports made for this session."""
    theirs = (tasks.c.session_id == session_id) & (tasks.c.import_id != import_id)
    return task_store.where(db, theirs & tasks.c.status.in_(task_store.UNDONE))


def adopt(db: Connection, import_id: str, task_ids: Sequence[str]) -> None:
    for task_id in task_ids:
        update_row(db, tasks, task_id, import_id=import_id)
    transitions.requeue(db, task_ids)


def sessions_holding(db: Connection, scope_id: int, identities: Sequence[str]) -> dict[str, int]:
    """For each identity that was imported before, the session that it first went into."""
    found: dict[str, int] = {}
    for some in in_parts(identities):
        found.update(db.execute(_HOLDERS, {"scope_id": scope_id, "identities": some}).all())
    return found


def projects_holding(
    db: Connection, scope: Scope, name: str, opening: Sequence[str], barred: Sequence[str]
) -> set[str]:
    """This user's projects that have a session's `opening` identities, or have deleted `barred`.

    The first identity alone counts only in a session of that `name`.
    """
    is_named = exists().where(sessions.c.id == seen.c.session_id, sessions.c.name == name)
    holds = exists().where(
        seen.c.scope_id == scopes.c.id,
        seen.c.identity.in_(opening),
        seen.c.identity.in_(opening[1:]) | is_named,
    )
    marks = [*barred, *as_expired(barred)]
    bars = exists().where(forgotten.c.scope_id == scopes.c.id, forgotten.c.identity.in_(marks))
    ours = (scopes.c.account == scope.account) & (scopes.c.user == scope.user)
    return set(db.scalars(select(scopes.c.project).where(ours, holds | bars)))


def head(db: Connection, session_id: int) -> str | None:
    found: str | None = db.scalar(select(sessions.c.head).where(sessions.c.id == session_id))
    return found


def note_seen(db: Connection, scope_id: int, session_id: int, identities: Sequence[str]) -> None:
    rows = [{"scope_id": scope_id, "identity": i, "session_id": session_id} for i in identities]
    insert(db, seen, rows)


def unsee(db: Connection, scope_id: int, identities: Sequence[str]) -> None:
    for some in in_parts(identities):
        db.execute(seen.delete().filter_by(scope_id=scope_id).where(seen.c.identity.in_(some)))


def record(db: Connection, scope_id: int, session_id: int, identities: Sequence[str]) -> None:
    """Note identities that are new to the scope. The last becomes the session's head."""
    note_seen(db, scope_id, session_id, identities)
    update_row(db, sessions, session_id, head=identities[-1])
