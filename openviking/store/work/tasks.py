"""Tasks in the ledger, and finding those that owe work."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    Result,
    Select,
    bindparam,
    case,
    exists,
    false,
    func,
    select,
    true,
)

from openviking.domain.names import folded
from openviking.domain.uris import Address
from openviking.errors import PAUSING
from openviking.store.db.rows import from_row, rows_among
from openviking.store.db.schema import archives, scopes, sessions, tasks
from openviking.store.scopes import SCOPE_COLUMNS, covered_by, scope_of

Status = Literal["pending", "running", "completed", "failed", "cancelled"]
Phase = Literal["extract", "consolidate", "handbook", "publish", "done"]
# The phases that need the task's learner. Only the last task of a burst has the handbook's.
LEARNING: tuple[Phase, ...] = ("extract", "consolidate", "handbook")

# The statuses of a task whose work is still to be done.
UNDONE = ("pending", "running", "failed")
FORGOTTEN_ERROR = "It failed in a batch with a session that is now gone."

_UNFINISHED = tasks.c.finished.is_(None)
_ALL = select(tasks, archives.c.number, sessions.c.name, *SCOPE_COLUMNS).select_from(
    tasks.join(archives, tasks.c.archive_id == archives.c.id)
    .join(sessions, tasks.c.session_id == sessions.c.id)
    .join(scopes, tasks.c.scope_id == scopes.c.id)
)
_EARLIER = tasks.alias()
_FOLLOWS_UNEXTRACTED = exists().where(
    # Every column of the index on the session is named, so that the planner takes that index.
    _EARLIER.c.session_id == tasks.c.session_id,
    _EARLIER.c.phase == "extract",
    _EARLIER.c.bulk.in_((false(), true())),
    _EARLIER.c.archive_id < tasks.c.archive_id,
    # One expression, so that it does not take the index on the phase.
    case((_EARLIER.c.finished.is_(None) & ~_EARLIER.c.paused, _EARLIER.c.learner))
    == tasks.c.learner,
)


def _in_phase(*phases: Phase) -> ColumnElement[bool]:
    return tasks.c.phase.in_(phases) & _UNFINISHED & ~tasks.c.paused


# The worker asks these many times a second, and building one costs more than running it.
_OURS = tasks.c.learner.in_(bindparam("learners", expanding=True))
_ONE_SCOPE = (tasks.c.card_scope_id == bindparam("scope")) & tasks.c.status.in_(
    ("pending", "running")
)
_BY_ID = _ALL.where(tasks.c.id == bindparam("task_id"))
_TRACES = select(tasks.c.trace).where(tasks.c.id.in_(bindparam("ids", expanding=True)))
_IN_TURN = (tasks.c.bulk, tasks.c.archive_id)
_QUEUE = select(tasks.c.id, (~_FOLLOWS_UNEXTRACTED).label("is_ready"))
_QUEUE = _QUEUE.where(_in_phase("extract"), _OURS).order_by(*_IN_TURN).limit(bindparam("depth"))
_BY_IDS = _ALL.where(tasks.c.id.in_(bindparam("ids", expanding=True))).order_by(*_IN_TURN)
_ANY_TO_LEARN = select(tasks.c.id).where(_in_phase(*LEARNING), _OURS).limit(1)
_TO_EDIT_HANDBOOK = select(tasks.c.id).where(_in_phase("handbook"), _OURS)
_EXTRACTING = select(
    exists().where(
        _in_phase("extract"),
        # As a sum, so that the planner takes the index on the phase and not all of a scope's tasks.
        tasks.c.card_scope_id + 0 == bindparam("scope"),
        *(tasks.c[name] == bindparam(name) for name in ("bulk", "learner", "mode", "batch_size")),
    )
)
_ANY_TO_PUBLISH = select(tasks.c.id).where(_in_phase("publish")).limit(1)
_ANY_LIVE_TO_PUBLISH = _ANY_TO_PUBLISH.where(~tasks.c.bulk)
_ANY_LIVE_RUNNING = select(
    exists().where(_in_phase(*LEARNING, "publish"), ~tasks.c.bulk, tasks.c.status == "running")
)
_FINISHED_SINCE = select(tasks.c.id, tasks.c.status).where(tasks.c.finished > bindparam("cursor"))
_FINISHED_SINCE = _FINISHED_SINCE.order_by(tasks.c.finished)
_AT_LIMIT = tasks.c.paused & tasks.c.cause.in_(PAUSING)
_DUE_TO_RESUME = select(tasks.c.id).where(tasks.c.retry_at <= bindparam("now"), _AT_LIMIT, _OURS)
_PROGRESS = select(tasks.c.progress).where(tasks.c.id == bindparam("task_id"))


@dataclass(frozen=True)
class Plan:
    """How a task is to be done, as set when it was committed."""

    learner: str
    mode: str
    batch_size: int
    review: bool = False
    user_memory: bool = False
    # Whether it teaches its project's shared scope.
    shared: bool = False

    @classmethod
    def of(cls, row: Any) -> "Plan":
        shared = row.card_scope_id != row.scope_id
        return cls(row.learner, row.mode, row.batch_size, row.review, row.user_memory, shared)

    @property
    def group_size(self) -> int:
        return self.batch_size if self.mode == "batch" else 1


@dataclass(frozen=True)
class BatchKey:
    """Trajectories may share a request only if their tasks have the same key."""

    scope_id: int
    plan: Plan
    bulk: bool


@dataclass(frozen=True)
class TaskFilter:
    """The tasks that a work loop takes: these learners', for one scope's cards or for all."""

    learners: tuple[str, ...]
    scope_id: int | None = None

    def run(
        self, db: Connection, query: Select[*tuple[Any, ...]], **values: object
    ) -> Result[*tuple[Any, ...]]:
        """`query` selects from the tasks."""
        values |= {"learners": list(self.learners), "scope": self.scope_id}
        return db.execute(query if self.scope_id is None else _in_one_scope(query), values)


@cache
def _in_one_scope(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    return query.where(_ONE_SCOPE)


@dataclass(frozen=True)
class TaskRow:
    id: str
    scope_id: int
    card_scope_id: int
    plan: Plan
    bulk: bool
    archive_id: int
    archive: Address
    status: Status
    phase: Phase
    paused: bool
    attempts: int
    cause: str | None
    error: str | None
    retry_at: float | None
    finished: int | None
    trace: str | None
    round: int
    created_at: float
    queued_at: float
    updated_at: float


def get(db: Connection, task_id: str) -> TaskRow | None:
    return next(map(_task, db.execute(_BY_ID, {"task_id": task_id}).all()), None)


def id_of_archive(db: Connection, scope_id: int, archive: Address) -> str | None:
    query = _ALL.where(sessions.c.scope_id == scope_id, sessions.c.folded == folded(archive.name))
    return db.scalar(query.where(archives.c.number == archive.number))


def in_scope(db: Connection, scope_id: int, statuses: Collection[str]) -> list[TaskRow]:
    return where(db, (tasks.c.scope_id == scope_id) & tasks.c.status.in_(statuses))


def is_in_scope(db: Connection, scope_id: int, **columns: str) -> bool:
    query = select(tasks.c.id).where(tasks.c.scope_id.in_(covered_by(scope_id)))
    return bool(db.scalar(query.filter_by(**columns).limit(1)))


def of_task_or_import(scope_id: int, task_id: str | None, import_id: str | None) -> Select[str]:
    """A subquery of task ids, for the functions that take one."""
    which = tasks.c.id == task_id if task_id else tasks.c.import_id == import_id
    return select(tasks.c.id).where(which, tasks.c.scope_id.in_(covered_by(scope_id)))


def any_active(db: Connection, task_ids: Select[str]) -> bool:
    """Whether any of them is neither finished nor paused."""
    return bool(db.scalar(task_ids.where(tasks.c.finished.is_(None), ~tasks.c.paused).limit(1)))


def of_import(db: Connection, import_id: str, status: Status) -> list[TaskRow]:
    return where(db, (tasks.c.import_id == import_id) & (tasks.c.status == status))


def finished_since(db: Connection, cursor: int) -> dict[str, str]:
    """Statuses by id, in the order of finishing."""
    return dict(db.execute(_FINISHED_SINCE, {"cursor": cursor}).all())


def finished_among(db: Connection, task_ids: Sequence[str]) -> dict[str, str]:
    query = select(tasks.c.id, tasks.c.status).where(~_UNFINISHED)
    return dict(rows_among(db, query, tasks.c.id, task_ids))


def to_extract(
    db: Connection, task_filter: TaskFilter, taken: Collection[str], limit: int, depth: int
) -> list[TaskRow]:
    """Live work first. A session's archives go in order, since each needs the last summary.

    It looks at the first `depth` tasks of the queue.
    """
    with task_filter.run(db, _QUEUE, depth=depth) as queue:
        ready = (row.id for row in queue if row.is_ready and row.id not in taken)
        ids = list(islice(ready, limit))
    return list(map(_task, db.execute(_BY_IDS, {"ids": ids}))) if ids else []


def to_edit_handbook(db: Connection, task_filter: TaskFilter) -> list[TaskRow]:
    ids = task_filter.run(db, _TO_EDIT_HANDBOOK).scalars().all()
    return list(map(_task, db.execute(_BY_IDS, {"ids": ids}))) if ids else []


def has_other_to_learn(db: Connection, task_id: str, card_scope_id: int) -> bool:
    """Whether another task is still teaching this scope."""
    others = select(tasks.c.id).where(_in_phase(*LEARNING), _ONE_SCOPE, tasks.c.id != task_id)
    return bool(db.scalar(others.limit(1), {"scope": card_scope_id}))


def is_extracting(db: Connection, batch_key: BatchKey) -> bool:
    key = {"scope": batch_key.scope_id, "bulk": batch_key.bulk, **vars(batch_key.plan)}
    return bool(db.scalar(_EXTRACTING, key))


def unfinished(db: Connection, learners: Collection[str], *, live: bool = False) -> list[str]:
    owing = _in_phase(*LEARNING, "publish") & tasks.c.learner.in_(learners)
    return list(db.scalars(select(tasks.c.id).where(owing & ~tasks.c.bulk if live else owing)))


def needing_other_learners(db: Connection, learners: Collection[str]) -> set[str]:
    owing = _in_phase(*LEARNING) & tasks.c.learner.not_in(learners)
    return set(db.scalars(select(tasks.c.id).where(owing)))


def to_publish(db: Connection) -> list[TaskRow]:
    return where(db, _in_phase("publish"))


def is_to_extract(db: Connection, task_id: str) -> bool:
    return bool((task := get(db, task_id)) and task.phase == "extract")


def is_unchanged(db: Connection, task: TaskRow) -> bool:
    now = get(db, task.id)
    if not now or now.finished:
        return False
    return (now.phase, now.round, now.queued_at) == (task.phase, task.round, task.queued_at)


def any_to_publish(db: Connection, task_filter: TaskFilter, *, live: bool = False) -> bool:
    return bool(task_filter.run(db, _ANY_LIVE_TO_PUBLISH if live else _ANY_TO_PUBLISH).first())


def any_live(db: Connection) -> bool:
    return bool(db.scalar(_ANY_LIVE_RUNNING))


def has_work(db: Connection, task_filter: TaskFilter) -> bool:
    return bool(task_filter.run(db, _ANY_TO_LEARN).first()) or any_to_publish(db, task_filter)


def traces(db: Connection, task_ids: Sequence[str]) -> list[str]:
    return list(filter(None, db.scalars(_TRACES, {"ids": list(task_ids[:500])})))


def newest(
    db: Connection,
    scope_id: int,
    status: str | None,
    session: str | None,
    limit: int,
    offset: int = 0,
) -> list[TaskRow]:
    query = _ALL.where(tasks.c.scope_id == scope_id)
    query = query.where(tasks.c.status == status) if status else query
    query = query.where(sessions.c.folded == folded(session)) if session else query
    query = query.order_by(tasks.c.archive_id.desc()).limit(limit).offset(offset)
    return list(map(_task, db.execute(query)))


def due_for_retry(db: Connection, learners: Collection[str]) -> list[str]:
    due = (tasks.c.retry_at <= time.time()) & ~tasks.c.paused & tasks.c.learner.in_(learners)
    return list(db.scalars(select(tasks.c.id).where(due)))


def due_to_resume(db: Connection, learners: Collection[str]) -> list[str]:
    """Those that were paused at a limit which has now passed."""
    return list(db.scalars(_DUE_TO_RESUME, {"now": time.time(), "learners": list(learners)}))


def paused_at_limit(db: Connection, scope_id: int) -> tuple[int, float, str] | None:
    """How many there are, and for the first of them to resume, the time and the reason."""
    query = select(func.count(), func.min(tasks.c.retry_at), tasks.c.error)
    query = query.where(_AT_LIMIT, tasks.c.scope_id == scope_id, tasks.c.status == "pending")
    rows = db.execute(query.group_by(tasks.c.error)).all()
    _, until, reason = min(rows, key=lambda row: row[1], default=(0, 0, ""))
    return (sum(row[0] for row in rows), until, reason) if rows else None


def progress_of(db: Connection, task_id: str) -> str | None:
    found: str | None = db.scalar(_PROGRESS, {"task_id": task_id})
    return found


def paused_among(db: Connection, task_ids: Sequence[str]) -> set[str]:
    query = select(tasks.c.id).where(tasks.c.paused)
    return {row.id for row in rows_among(db, query, tasks.c.id, task_ids)}


def where(db: Connection, condition: ColumnElement[bool]) -> list[TaskRow]:
    return list(map(_task, db.execute(_ALL.where(condition).order_by(*_IN_TURN))))


def _task(row: Any) -> TaskRow:
    archive = Address(scope_of(row), "archive", row.name or "(forgotten)", row.number)
    return from_row(TaskRow, row, plan=Plan.of(row), archive=archive)
