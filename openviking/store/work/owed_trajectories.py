"""The queue of consolidation. A trajectory that is not yet consolidated is owed work."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sqlalchemy import BindParameter, Connection, bindparam, select

from openviking.domain.similarity import Signature
from openviking.domain.trajectories import (
    STATEMENT,
    Source,
    Trajectory,
)
from openviking.domain.uris import Scope
from openviking.store.db.rows import from_row, update_row
from openviking.store.db.schema import archives, scopes, tasks, trajectories
from openviking.store.db.schema import documents as documents_table
from openviking.store.scopes import SCOPE_COLUMNS, scope_of
from openviking.store.sessions.sightings import source_of
from openviking.store.sessions.trajectories import read, states
from openviking.store.work import handouts
from openviking.store.work.tasks import BatchKey, Phase, Plan, TaskFilter, get
from openviking.store.work.transitions import NO_FAILURE, move_on, reopen, requeue

UNSETTLED = ("owed", "paused", "failed")

_LEARNERS: BindParameter[str] = bindparam("learners", expanding=True)
_FIRST_OWED = select(trajectories.c.id).where(trajectories.c.state == "owed")
_FIRST_OWED = _FIRST_OWED.order_by(trajectories.c.bulk, trajectories.c.id).limit(bindparam("most"))
_LEARNER = select(tasks.c.learner).where(tasks.c.id == trajectories.c.task_id).scalar_subquery()
_OWED = _FIRST_OWED.where(_LEARNER.in_(_LEARNERS))
_OWED_BY_TASK = _FIRST_OWED.join(tasks).where(tasks.c.learner.in_(_LEARNERS))
_QUEUED = select(trajectories.c.id, tasks.c.queued_at).join(tasks)
_QUEUED = _QUEUED.where(trajectories.c.id.in_(bindparam("ids", expanding=True)))
_QUEUED = _QUEUED.where(trajectories.c.state == "owed")


@dataclass(frozen=True)
class PendingTrajectory:
    source: Source
    task_id: str
    # Of the cards that it is to teach, which may be a shared scope's.
    scope: Scope
    scope_id: int
    plan: Plan
    bulk: bool
    strikes: int
    # Its task's. Feedback queues a task again, and this copy of the trajectory is then out of date.
    queued_at: float

    @cached_property
    def batch_key(self) -> BatchKey:
        return BatchKey(self.scope_id, self.plan, self.bulk)

    @cached_property
    def signature(self) -> Signature:
        trajectory = self.source.trajectory
        return Signature.of(trajectory.name, trajectory.task, trajectory.tools)


def owed_ids(db: Connection, task_filter: TaskFilter, limit: int) -> list[int]:
    """Live work first, then the oldest."""
    return list(
        task_filter.run(
            db, _OWED if task_filter.scope_id is None else _OWED_BY_TASK, most=limit
        ).scalars()
    )


def load_owed(db: Connection, ids: Collection[int]) -> list[PendingTrajectory]:
    query = select(
        trajectories,
        documents_table.c.name,
        *(tasks.c[name] for name in ("scope_id", "card_scope_id", "learner", "mode")),
        *(tasks.c[name] for name in ("batch_size", "review", "user_memory")),
        archives.c.occurred_at,
        archives.c.outcome,
        tasks.c.session_id,
        tasks.c.queued_at,
        *SCOPE_COLUMNS,
    ).select_from(trajectories.join(documents_table).join(scopes))
    query = query.join(tasks, tasks.c.id == trajectories.c.task_id)
    query = query.join(archives, archives.c.id == tasks.c.archive_id)
    return [_pending(db, row) for row in db.execute(query.where(trajectories.c.id.in_(ids))).all()]


def _pending(db: Connection, row: Any) -> PendingTrajectory:
    source = source_of(row, Trajectory.model_validate_json(row.body))
    plan = Plan.of(row)
    if source.trajectory.name == STATEMENT:
        # A statement goes to its own user's profile, and joins no batch.
        plan = replace(plan, mode="per_trajectory", shared=False)
    owed = from_row(PendingTrajectory, row, source=source, plan=plan, scope=scope_of(row))
    if plan.shared:
        return replace(owed, scope=owed.scope.shared, scope_id=row.card_scope_id)
    return owed


def are_current(db: Connection, group: Sequence[PendingTrajectory]) -> bool:
    """Whether all are still owed, and are as they were read."""
    read = {pending.source.id: pending.queued_at for pending in group}
    return dict(db.execute(_QUEUED, {"ids": list(read)}).all()) == read


def any_unsettled(db: Connection, ids: Collection[int]) -> bool:
    return any(state in UNSETTLED for state in states(db, ids))


def mark_done(db: Connection, ids: Collection[int]) -> None:
    for trajectory_id in ids:
        update_row(db, trajectories, trajectory_id, state="done")


def owe_again(db: Connection, ids: Collection[int], quick: Collection[str]) -> list[str]:
    """Have these consolidated once more. Returns their tasks.

    A trajectory that was read back from its file has lost its findings. If its learner is one of
    `quick`, which cost nothing, its archive is extracted again. One that an agent extracted waits
    for `ov learn`.
    """
    phases: dict[str, Phase] = {}
    for trajectory_id in sorted(ids):
        trajectory, task_id = read(db, trajectory_id)
        task = get(db, task_id or "")
        if not (trajectory and task):
            continue
        if handouts.needs_agent(db, task, trajectory_id, trajectory):
            update_row(db, trajectories, trajectory_id, state=handouts.OFFERED)
            continue
        is_whole = trajectory.findings or trajectory.sightings or trajectory.facts
        needs_extraction = not is_whole and task.plan.learner in quick and task.phase == "done"
        # An extraction that is owed anyway must not be cut short by a consolidation.
        if needs_extraction or task.phase == "extract":
            phases[task.id] = "extract"
            continue
        phases.setdefault(task.id, "consolidate")
        done = trajectories.update().filter_by(id=trajectory_id, state="done")
        db.execute(done.values(state="owed", strikes=0))
    for task_id, phase in phases.items():
        task = get(db, task_id)
        if task and task.phase in ("handbook", "publish", "done"):
            reopen(db, task_id, phase, **NO_FAILURE)
            if phase == "consolidate":
                move_on(db, task_id)
        else:
            requeue(db, [task_id])
    return list(phases)


def mark_failed(db: Connection, ids: Collection[int], *, strike: bool) -> None:
    row = trajectories.update().where(
        trajectories.c.id.in_(ids), trajectories.c.state.in_(UNSETTLED)
    )
    db.execute(row.values(state="failed", strikes=trajectories.c.strikes + int(strike)))
