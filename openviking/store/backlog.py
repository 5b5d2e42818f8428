"""The whole workspace's owed work, for readiness, limits and gauges."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from openviking.errors import Cause
from openviking.store.schema import steps, tasks

_WAITING = tasks.c.finished.is_(None) & ~tasks.c.paused
_DEPTH = select(func.count()).where(_WAITING)
_UNDONE = select(tasks.c.status, tasks.c.paused, func.count(), func.min(tasks.c.created_at))
_UNDONE = _UNDONE.where(tasks.c.phase.in_(("extract", "consolidate", "publish")))
_UNDONE = _UNDONE.group_by(tasks.c.status, tasks.c.paused)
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


def backlog(db: Connection) -> Backlog:
    now, counts = time.time(), dict.fromkeys(("pending", "running", "paused", "failed"), 0)
    oldest, last = now, db.execute(_LAST_STEP).first()
    for status, paused, number, since in db.execute(_UNDONE):
        counts["paused" if paused else status] += number
        oldest = oldest if paused or status == "failed" else min(oldest, since)
    return Backlog(
        **counts,
        oldest_seconds=now - oldest,
        idle_seconds=now - (last.started_at if last else oldest),
        last_cause=last.cause if last else None,
    )
