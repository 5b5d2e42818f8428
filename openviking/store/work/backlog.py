"""Counting owed work, for status, readiness, limits and gauges."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, exists, func, select

from openviking.errors import Cause
from openviking.store.db.schema import steps, tasks
from openviking.store.work.tasks import LEARNING, UNDONE

_WAITING = tasks.c.finished.is_(None) & ~tasks.c.paused
_DEPTH = select(func.count()).where(_WAITING)
_BY_STATUS = select(tasks.c.status, tasks.c.paused, func.count(), func.min(tasks.c.queued_at))
_BY_STATUS = _BY_STATUS.where(tasks.c.phase.in_((*LEARNING, "publish")))
_BY_STATUS = _BY_STATUS.group_by(tasks.c.status, tasks.c.paused)
_LAST_STEP = select(steps.c.cause, steps.c.started_at).where(steps.c.bucket != "other")
_LAST_STEP = _LAST_STEP.order_by(steps.c.id.desc()).limit(1)


@dataclass(frozen=True)
class Backlog:
    pending: int
    running: int
    paused: int
    failed: int
    # The age of the oldest task that is pending or running.
    oldest_seconds: float
    # Since the last step began, and why it failed if it did.
    idle_seconds: float
    last_cause: str | None

    def stuck(self, patience: float) -> str | None:
        """Why it is not moving, if so. A task that fails for a cause of its own stops no other."""
        waiting = self.pending + self.running
        if (waiting or self.failed) and self.last_cause and Cause(self.last_cause).general:
            return f"learning is failing ({self.last_cause})"
        if min(self.oldest_seconds, self.idle_seconds) > patience:
            return f"tasks are waiting, and none has moved for over {patience:g} s"
        return None


def depth(db: Connection) -> int:
    return db.scalar(_DEPTH) or 0


def measure(db: Connection) -> Backlog:
    now = time.time()
    counts = dict.fromkeys(("pending", "running", "paused", "failed"), 0)
    oldest, last = now, db.execute(_LAST_STEP).first()
    for status, paused, number, since in db.execute(_BY_STATUS):
        counts["paused" if paused else status] += number
        oldest = oldest if paused or status == "failed" else min(oldest, since)
    return Backlog(
        **counts,
        oldest_seconds=now - oldest,
        idle_seconds=now - (last.started_at if last else oldest),
        last_cause=last.cause if last else None,
    )


def count_by_status(
    db: Connection, *, scope_id: int | None = None, import_id: str | None = None
) -> dict[str, int]:
    where = tasks.c.import_id == import_id if import_id else tasks.c.scope_id == scope_id
    rows = db.execute(select(tasks.c.status, func.count()).where(where).group_by(tasks.c.status))
    return {"pending": 0, "running": 0, "completed": 0, "failed": 0, **dict(rows.all())}


def any_waiting(db: Connection, scope_id: int, learners: Collection[str] = ()) -> bool:
    waiting = _WAITING & (tasks.c.scope_id == scope_id)
    if learners:
        waiting &= tasks.c.learner.in_(learners)
    return bool(db.scalar(select(exists().where(waiting))))


def next_try(db: Connection, scope_id: int, learners: Collection[str]) -> float | None:
    """When the first of these learners' failed or paused tasks is due again."""
    ours = (tasks.c.scope_id == scope_id) & tasks.c.learner.in_(learners)
    found: float | None = db.scalar(select(func.min(tasks.c.retry_at)).where(ours))
    return found


def any_running(db: Connection, scope_id: int) -> bool:
    running = (tasks.c.scope_id == scope_id) & (tasks.c.status == "running")
    return bool(db.scalar(select(exists().where(running))))


def count_retries(db: Connection, scope_id: int) -> int:
    again = (tasks.c.scope_id == scope_id) & (tasks.c.attempts > 1)
    return int(db.scalar(select(func.sum(tasks.c.attempts - 1)).where(again)) or 0)


def count_unfinished(db: Connection) -> int:
    return db.scalar(select(func.count()).where(tasks.c.finished.is_(None))) or 0


def count_beyond(db: Connection, scope_id: int, learners: Collection[str]) -> int:
    """Pending and failed tasks that need a learner other than these."""
    undone = select(func.count()).where(tasks.c.scope_id == scope_id, tasks.c.status.in_(UNDONE))
    return db.scalar(undone.where(tasks.c.learner.not_in(learners))) or 0


def count_paused(db: Connection, scope_id: int) -> int:
    paused = select(func.count()).where(tasks.c.scope_id == scope_id, tasks.c.paused)
    return db.scalar(paused.where(tasks.c.status.in_(("pending", "failed")))) or 0
