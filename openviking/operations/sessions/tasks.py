"""Listing, describing and retrying a scope's tasks, in the caller's thread."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from openviking.domain.text import well_formed
from openviking.engine import Engine
from openviking.errors import PAUSING, InputError, MissingError, NotFoundError, QueueFullError
from openviking.operations.waiting import release_abandoned
from openviking.results.work import TaskInfo
from openviking.store.scopes import find_scope
from openviking.store.work import backlog, rests, tasks, transitions
from openviking.store.work.tasks import TaskRow
from openviking.worker.task_info import describe

_UNFINISHED = ("pending", "running", "failed")
_LISTED = ("pending", "running", "completed", "failed")
_STATUSES = (*_LISTED, "cancelled")
# Imports may fill only this share of a server's queue, so that a live commit still finds room.
_BULK_SHARE = 0.8
_MAX_ERRORS = 20


@dataclass(frozen=True)
class TaskDetails:
    """A task with its times as seconds since the epoch, which the HTTP API gives."""

    info: TaskInfo
    created_at: float
    updated_at: float
    retry_at: float | None


@dataclass(frozen=True)
class QueueTotals:
    completed: int
    failed: int
    retries: int
    newest_errors: list[str | None]


def in_scope(engine: Engine, status: str | None) -> list[TaskInfo]:
    """Cancelled tasks, whose sessions are gone, are listed only if they are asked for."""
    if status not in (None, *_STATUSES):
        raise InputError(f"{status!r} is not a status. Use one of {', '.join(_STATUSES)}.")
    release_abandoned(engine)
    with engine.read_scope() as (db, scope_id):
        rows = tasks.in_scope(db, scope_id, [status] if status else _LISTED)
        return [describe(db, row, engine.config.memory.shared_min_users) for row in rows]


def details(engine: Engine, task_id: str) -> TaskDetails:
    release_abandoned(engine)
    with engine.ledger.read() as db:
        row = tasks.get(db, well_formed(str(task_id)))
        if not row or row.archive.scope != engine.scope:
            raise MissingError("task", task_id)
        return _details(db, engine, row)


def newest(
    engine: Engine, status: str | None, session: str | None, limit: int
) -> list[TaskDetails]:
    release_abandoned(engine)
    with engine.read_scope() as (db, scope_id):
        rows = tasks.newest(db, scope_id, status, session, limit)
        return [_details(db, engine, row) for row in rows]


def retry(engine: Engine, task_ids: Iterable[str], *, paused: bool) -> dict[str, str]:
    """Resume these tasks, or with no ids all unfinished ones. Returns their sessions, by task id.

    A task whose learner this engine lacks is left as it is.
    """
    engine.require_open()
    wanted = dict.fromkeys(map(str, task_ids))
    with engine.ledger.write() as db:
        scope_id = find_scope(db, engine.scope)
        if wanted:
            rows = [_own_task(db, scope_id, task_id) for task_id in wanted]
        else:
            rows = tasks.in_scope(db, scope_id, _UNFINISHED)
            rows = [row for row in rows if paused or not row.paused or row.cause in PAUSING]
        rows = [row for row in rows if row.plan.learner in engine.learners]
        rests.end(db)
        transitions.requeue(db, [row.id for row in rows])
    for row in rows:
        engine.follow(row.id)
    return {row.id: row.archive.name for row in rows}


def totals_if_idle(engine: Engine) -> QueueTotals | None:
    """None while a task of the scope is pending or running."""
    with engine.read_scope() as (db, scope_id):
        if backlog.any_waiting(db, scope_id):
            return None
        counts = backlog.count_by_status(db, scope_id=scope_id)
        failed = tasks.newest(db, scope_id, "failed", None, _MAX_ERRORS)
        return QueueTotals(
            completed=counts["completed"],
            failed=counts["failed"],
            retries=backlog.count_retries(db, scope_id),
            newest_errors=[task.error for task in failed],
        )


def queue_limit(engine: Engine, *, bulk: bool) -> int:
    """How many tasks may wait on a server, in all scopes together."""
    limit = engine.config.server.max_pending_tasks
    return max(1, int(limit * _BULK_SHARE)) if bulk else limit


def require_room(engine: Engine) -> None:
    """Raises if a server's queue has no room for another live commit."""
    limit = queue_limit(engine, bulk=False)
    with engine.ledger.read() as db:
        if backlog.depth(db) >= limit:
            raise QueueFullError(f"{limit:,} tasks are waiting. Try again later.")


def _own_task(db: Connection, scope_id: int, task_id: str) -> TaskRow:
    row = tasks.get(db, well_formed(task_id))
    if not row or row.scope_id != scope_id:
        raise NotFoundError(f"There is no task {task_id!r}. `ov tasks` lists them.")
    return row


def _details(db: Connection, engine: Engine, row: TaskRow) -> TaskDetails:
    info = describe(db, row, engine.config.memory.shared_min_users)
    return TaskDetails(info, row.created_at, row.updated_at, row.retry_at)
