"""A scope's recent tasks, what they cost and how they queued, for the activity page."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sqlalchemy import Connection

from openviking.engine import Engine
from openviking.store import backlog, steps, tasks
from openviking.store.scopes import find_scope
from openviking.store.tasks import TaskRow
from openviking.telemetry.summary import summarize

CHARTED_TASKS = 300
_INTERVALS = 60


@dataclass(frozen=True)
class Costs:
    """By mode, the mean cost of a completed task in each of its phases."""

    seconds: dict[str, list[float]] = field(default_factory=dict)
    calls: dict[str, list[float]] = field(default_factory=dict)
    tokens: dict[str, list[float]] = field(default_factory=dict)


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
    costs: Costs
    queue: QueueDepths | None


def activity(engine: Engine, status: str | None, offset: int, limit: int) -> Activity:
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        newest = tasks.newest(db, scope_id, None, None, CHARTED_TASKS)
        recent = [task for task in newest if task.status != "cancelled"]
        return Activity(
            tasks=tasks.newest(db, scope_id, status, None, limit, offset),
            counts=backlog.count_by_status(db, scope_id=scope_id),
            charted=len(recent),
            costs=_costs(db, recent),
            queue=_queue_depths(recent) if recent else None,
        )


def _costs(db: Connection, recent: Sequence[TaskRow]) -> Costs:
    costs = Costs()
    for mode in ("per_trajectory", "batch"):
        ids = [task.id for task in recent if task.plan.mode == mode and task.status == "completed"]
        if not ids:
            continue
        summary = summarize(steps.of_tasks(db, ids), 0)["summary"]
        times = summary["memory"]["agent"]["phase"]
        usage = summary["llm"]["phase"]
        costs.seconds[mode] = [times[phase]["total_ms"] / 1000 / len(ids) for phase in usage]
        costs.calls[mode] = [used["calls"] / len(ids) for used in usage.values()]
        costs.tokens[mode] = [
            (used["input_tokens"] + used["output_tokens"]) / len(ids) for used in usage.values()
        ]
    return costs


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
