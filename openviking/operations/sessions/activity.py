"""A scope's recent tasks, what they cost and how they queued, for the activity page."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import sub

from openviking.domain.steps import BUCKETS, Figure, Step
from openviking.engine import Engine
from openviking.operations.waiting import release_abandoned, task_notices
from openviking.store.work import backlog, steps, tasks
from openviking.store.work.tasks import TaskRow

CHARTED_TASKS = 300
_INTERVALS = 60
_FAILED: tuple[Figure, ...] = ("failed_ms", "failed_calls", "failed_tokens")


@dataclass
class Spent:
    """In each of the phases of `BUCKETS`."""

    seconds: list[float] = field(default_factory=lambda: [0.0] * len(BUCKETS))
    calls: list[float] = field(default_factory=lambda: [0.0] * len(BUCKETS))
    tokens: list[float] = field(default_factory=lambda: [0.0] * len(BUCKETS))

    def add(self, step: Step, share: float, *, failed: bool = False) -> None:
        """What the step spent to some purpose, or with `failed` the rest."""
        phase, figures = BUCKETS.index(step.bucket), step.figures
        whole = (figures.get("total_ms", 0), figures.get("calls", 0), step.tokens)
        lost = whole if step.cause else tuple(figures.get(each, 0) for each in _FAILED)
        ms, calls, tokens = lost if failed else map(sub, whole, lost)
        self.seconds[phase] += share * ms / 1000
        self.calls[phase] += share * calls
        self.tokens[phase] += share * tokens


@dataclass(frozen=True)
class Costs:
    """The mean cost of a session for one learner in one mode."""

    learner: str
    mode: str
    sessions: int
    spent: Spent


@dataclass(frozen=True)
class QueueDepths:
    """How many tasks were unfinished in each of some equal intervals from `start` to `end`."""

    start: float
    end: float
    depths: list[int]


@dataclass(frozen=True)
class Activity:
    tasks: list[TaskRow]
    counts: Mapping[str, int]
    # How many of the newest tasks `costs` and `queue` cover.
    charted: int
    costs: list[Costs]
    # All that the failed attempts of those tasks cost. It is no part of `costs`.
    wasted: Spent
    paused: int
    # Whether this engine is at work on a task, and when it next tries one again by itself.
    is_busy: bool
    next_try: float | None
    # Why tasks wait or are missing.
    notices: list[str]
    queue: QueueDepths | None


def activity(engine: Engine, status: str | None, offset: int, limit: int) -> Activity:
    release_abandoned(engine)
    learners = list(engine.learners)
    with engine.read_scope() as (db, scope_id):
        newest = tasks.newest(db, scope_id, None, None, CHARTED_TASKS)
        recent = [task for task in newest if task.status != "cancelled"]
        by_task = steps.by_task(db, [task.id for task in recent])
        return Activity(
            tasks=tasks.newest(db, scope_id, status, None, limit, offset),
            counts=backlog.count_by_status(db, scope_id=scope_id),
            charted=len(recent),
            costs=_costs(recent, by_task),
            wasted=_wasted(by_task),
            paused=backlog.count_paused(db, scope_id),
            is_busy=backlog.any_waiting(db, scope_id, learners),
            next_try=backlog.next_try(db, scope_id, learners),
            notices=list(task_notices(db, engine, scope_id)),
            queue=_queue_depths(recent) if recent else None,
        )


def _costs(recent: Sequence[TaskRow], by_task: Mapping[str, Sequence[Step]]) -> list[Costs]:
    groups = defaultdict(list)
    for task in recent:
        if task.status == "completed":
            groups[task.plan.learner, task.plan.mode].append(task)
    costs = []
    for (learner, mode), own in sorted(groups.items(), reverse=True):
        sessions = len({task.archive.name for task in own})
        spent = Spent()
        for step in (step for task in own for step in _latest_pass(by_task.get(task.id, ()))):
            spent.add(step, 1 / len(step.task_ids) / sessions)
        costs.append(Costs(learner, mode, sessions, spent))
    return costs


def _latest_pass(own: Sequence[Step]) -> list[Step]:
    """A task's successful steps, less those from before it was learned again."""
    latest: list[Step] = []
    is_extracted = False
    for step in (each for each in own if not each.cause):
        if step.bucket == "trajectory":
            if is_extracted:
                latest = []
            # An extraction that was paused goes on in another step.
            is_extracted = "trajectories_created" in step.figures
        latest.append(step)
    return latest


def _wasted(by_task: Mapping[str, Sequence[Step]]) -> Spent:
    wasted = Spent()
    for step in (step for own in by_task.values() for step in own):
        wasted.add(step, 1 / len(step.task_ids), failed=True)
    return wasted


def _queue_depths(recent: Sequence[TaskRow]) -> QueueDepths:
    now = time.time()
    spans = [
        (task.queued_at, task.updated_at if task.status == "completed" else now) for task in recent
    ]
    start = min(queued for queued, _ in spans)
    end = max(ended for _, ended in spans)
    edges = [start + (end - start) * n / _INTERVALS for n in range(_INTERVALS + 1)]
    depths = [
        sum(queued <= right and left <= ended for queued, ended in spans)
        for left, right in pairwise(edges)
    ]
    return QueueDepths(start, end, depths)
