"""Making a task, and moving it from phase to phase."""

import random
import time
import uuid
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, Select, bindparam, exists, select, true

from openviking.errors import Cause, PausedError
from openviking.store import handbooks
from openviking.store.db.database import advance
from openviking.store.db.rows import insert
from openviking.store.db.schema import archives, tasks, trajectories
from openviking.store.scopes import ensure_scope, scope_by_id
from openviking.store.work.tasks import (
    LEARNING,
    Phase,
    Plan,
    TaskFilter,
    TaskRow,
    has_other_to_learn,
)

FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 600
# The columns of a task that has neither failed nor met a limit.
NO_FAILURE = dict.fromkeys(("cause", "error", "retry_at"))
# A step that was in flight when its session was deleted must not bring the task back.
_UPDATE = tasks.update().where(tasks.c.id == bindparam("task_id"), tasks.c.status != "cancelled")
_START = tasks.update().where(
    tasks.c.id.in_(bindparam("ids", expanding=True)), tasks.c.status == "pending", ~tasks.c.paused
)
_START = _START.values(status="running", attempts=tasks.c.attempts + 1)
_PROMOTE = tasks.update().where(
    tasks.c.session_id == bindparam("owner"), tasks.c.phase == "extract", tasks.c.bulk == true()
)
_IS_OWED = select(
    exists().where(
        trajectories.c.task_id == tasks.c.id, trajectories.c.state.in_(("owed", "paused"))
    ),
    tasks.c.cause,
    tasks.c.scope_id,
    tasks.c.card_scope_id,
).where(tasks.c.id == bindparam("task_id"))
# An archive's folder records whether it has been learned.
_REFILE = archives.update().values(filed=False)
_REFILE = _REFILE.where(
    archives.c.id
    == select(tasks.c.archive_id).where(tasks.c.id == bindparam("task_id")).scalar_subquery()
)


def create(
    db: Connection,
    scope_id: int,
    session_id: int,
    archive_id: int,
    plan: Plan,
    import_id: str | None,
    trace: str | None = None,
    task_id: str | None = None,
) -> str:
    task_id, now = task_id or uuid.uuid4().hex[:16], time.time()
    row = {"id": task_id, "scope_id": scope_id, "session_id": session_id, "archive_id": archive_id}
    row |= {"import_id": import_id, "bulk": import_id is not None, **columns(db, scope_id, plan)}
    if import_id is None:
        # A live commit needs its session's earlier summaries, so those go ahead of imports too.
        db.execute(_PROMOTE, {"owner": session_id, "bulk": False})
    insert(
        db, tasks, {**row, "trace": trace, "created_at": now, "queued_at": now, "updated_at": now}
    )
    return task_id


def columns(db: Connection, scope_id: int, plan: Plan) -> dict[str, object]:
    """A plan, as the row of a task in this scope holds it."""
    row = dict(vars(plan))
    row["card_scope_id"] = scope_id
    if row.pop("shared"):
        row["card_scope_id"] = ensure_scope(db, scope_by_id(db, scope_id).shared)
    return row


def mark_bulk(db: Connection, task_id: str) -> None:
    _update(db, task_id, bulk=True)


def start(db: Connection, task_ids: Collection[str]) -> None:
    db.execute(_START, {"ids": list(task_ids), "updated_at": time.time()})


def release_running(db: Connection, task_filter: TaskFilter) -> None:
    """Mark running tasks as pending. Only for a work loop, which alone works on these tasks."""
    row = tasks.update().where(tasks.c.finished.is_(None), tasks.c.status == "running")
    if task_filter.scope_id is not None:
        row = row.where(
            tasks.c.card_scope_id == task_filter.scope_id, tasks.c.learner.in_(task_filter.learners)
        )
    db.execute(row.values(status="pending"))


def move_on(db: Connection, task_id: str, *, has_edited_handbook: bool = False) -> None:
    """After a step: go on learning, or fail, or wait for the files and the index."""
    owed, cause, scope_id, card_scope_id = db.execute(_IS_OWED, {"task_id": task_id}).one()
    if owed:
        _update(db, task_id, phase="consolidate")
    elif cause:
        fail(db, task_id)
    elif (
        not has_edited_handbook
        and handbooks.due_among(db, scope_id, card_scope_id)
        and not has_other_to_learn(db, task_id, card_scope_id)
    ):
        _update(db, task_id, phase="handbook")
    else:
        _update(db, task_id, phase="publish", paused=False)
        db.execute(_REFILE, {"task_id": task_id})


def note_failure(db: Connection, task_id: str, cause: Cause, error: str) -> None:
    _update(db, task_id, cause=cause, error=error)


def fail(db: Connection, task_id: str) -> None:
    """End a task with its noted failure, and say when a long-running worker may try it again."""
    row = db.execute(select(tasks.c.cause, tasks.c.attempts).where(tasks.c.id == task_id)).one()
    if not row.cause:
        return
    delay = min(FIRST_RETRY_SECONDS * 2 ** min(max(row.attempts - 1, 0), 20), LONGEST_RETRY_SECONDS)
    retry_at = (
        time.time() + delay * random.uniform(1, 1.25) if Cause(row.cause).is_retried else None
    )
    _update(db, task_id, status="failed", retry_at=retry_at, finished=advance(db, "finished"))


def pause_until(db: Connection, task_ids: Sequence[str], learner: str, pause: PausedError) -> None:
    """Pause these tasks, and all of that learner's that have not begun."""
    undone = tasks.c.phase.in_(LEARNING) & tasks.c.finished.is_(None)
    waiting = tasks.c.id.in_(task_ids) | (tasks.c.status == "pending")
    chosen = undone & ~tasks.c.paused & (tasks.c.learner == learner) & waiting
    move_trajectories(db, select(tasks.c.id).where(chosen), ["owed"], "paused")
    why = {"cause": pause.cause, "error": str(pause), "retry_at": pause.until}
    db.execute(tasks.update().where(chosen).values(status="pending", paused=True, **why))
    advance(db, "stops")


def keep_progress(db: Connection, task_id: str, progress: str | None) -> None:
    _update(db, task_id, progress=progress)


def complete(db: Connection, task_id: str) -> None:
    _update(db, task_id, status="completed", phase="done", finished=advance(db, "finished"))


def reopen(db: Connection, task_id: str, phase: Phase, **values: object) -> None:
    """Make a completed task owe work again."""
    values |= {"finished": None, "attempts": 0, "queued_at": time.time()}
    _update(db, task_id, status="pending", phase=phase, **values)


def replan(db: Connection, task: TaskRow, plan: Plan) -> None:
    """Unless it has been extracted."""
    row = tasks.update().filter_by(id=task.id, phase="extract")
    db.execute(row, columns(db, task.scope_id, plan) | {"progress": None})


def cancel(db: Connection, session_id: int, *, completed_too: bool = False) -> None:
    undone = select(tasks.c.id).where(tasks.c.session_id == session_id)
    undone = undone if completed_too else undone.where(tasks.c.status != "completed")
    for task_id in db.scalars(undone).all():
        _update(
            db,
            task_id,
            status="cancelled",
            phase="done",
            paused=False,
            progress=None,
            finished=advance(db, "finished"),
            **NO_FAILURE,
        )


def requeue(db: Connection, task_ids: Sequence[str]) -> None:
    """Make the work of failed or paused tasks owed again, from the step that it reached."""
    fresh = NO_FAILURE | {"finished": None}
    held = (tasks.c.status == "failed") | tasks.c.paused
    for task_id in task_ids:
        row = tasks.update().where(tasks.c.id == task_id, held, tasks.c.status != "completed")
        row = row.values(status="pending", paused=False, updated_at=time.time(), **fresh)
        if db.execute(row).rowcount:
            move_trajectories(db, [task_id], ["paused", "failed"], "owed")
            advance(db, "retries")
            if db.scalar(select(tasks.c.phase).filter_by(id=task_id)) == "consolidate":
                move_on(db, task_id)


def move_trajectories(
    db: Connection, task_ids: Select[str] | Sequence[str], old: Sequence[str], new: str
) -> None:
    """Those of these tasks that are in one of the `old` states."""
    ours = trajectories.update().where(trajectories.c.task_id.in_(task_ids))
    db.execute(ours.where(trajectories.c.state.in_(old)).values(state=new))


def _update(db: Connection, task_id: str, **values: object) -> None:
    db.execute(_UPDATE, {"task_id": task_id, "updated_at": time.time(), **values})
