"""The page of tasks, with what they cost in each mode."""

import time
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from openviking.server.envelope import ApiError
from openviking.server.pages.browse import Page
from openviking.server.pages.request import PAGE, CurrentPage
from openviking.store import backlog, steps, tasks
from openviking.store.scopes import find_scope
from openviking.store.tasks import TaskRow
from openviking.telemetry.summary import summarize

router = APIRouter(prefix="/ui")

CHARTED_TASKS = 300
_MOMENTS = 60


@router.get("/activity")
def activity(
    visit: CurrentPage,
    status: Literal["pending", "running", "completed", "failed"] | None = None,
    page: Page = 1,
) -> Response:
    with visit.engine.ledger.read() as db:
        scope_id = find_scope(db, visit.engine.scope)
        listed = tasks.newest(db, scope_id, status, None, PAGE + 1, (page - 1) * PAGE)
        newest = tasks.newest(db, scope_id, None, None, CHARTED_TASKS)
        recent = [task for task in newest if task.status != "cancelled"]
        counts = backlog.count_by_status(db, scope_id=scope_id)
        modes = _modes(db, recent)
    return visit.show(
        "activity.html",
        tasks=listed[:PAGE],
        has_more=len(listed) > PAGE,
        page=page,
        only=status,
        counts=counts,
        modes=modes,
        charted=len(recent),
        backlog=_backlog(recent),
    )


@router.post("/retry")
def retry(visit: CurrentPage, task: str | None = None) -> Response:
    if not visit.ov.retry(*filter(None, [task])):
        why = "Nothing was retried: none has failed, or it needs a model that this server lacks."
        raise ApiError("FAILED_PRECONDITION", why)
    return visit.go("/ui/activity", done="retried")


def _modes(db: Connection, recent: Sequence[TaskRow]) -> dict[str, dict[str, Any]]:
    """For each chart, each mode's parts for one completed task."""
    charts: dict[str, dict[str, Any]] = {"seconds": {}, "calls": {}, "tokens": {}}
    for mode in ("per_trajectory", "batch"):
        if ids := [t.id for t in recent if t.plan.mode == mode and t.status == "completed"]:
            summary = summarize(steps.of_tasks(db, ids), 0)["summary"]
            times, llm = summary["memory"]["agent"]["phase"], summary["llm"]["phase"]
            charts["seconds"][mode] = [times[b]["total_ms"] / 1000 / len(ids) for b in llm]
            charts["calls"][mode] = [used["calls"] / len(ids) for used in llm.values()]
            charts["tokens"][mode] = [
                (e["input_tokens"] + e["output_tokens"]) / len(ids) for e in llm.values()
            ]
    return charts


def _backlog(recent: Sequence[TaskRow]) -> dict[str, Any] | None:
    """How many were unfinished in each slice of the time that these span."""
    if not recent:
        return None
    spans = [
        (t.queued_at, t.updated_at if t.status == "completed" else time.time()) for t in recent
    ]
    start = min(a for a, _ in spans)
    end = max(b for _, b in spans)
    edges = [start + (end - start) * n / _MOMENTS for n in range(_MOMENTS + 1)]
    depths = [sum(a <= right and left <= b for a, b in spans) for left, right in pairwise(edges)]
    return {"start": start, "end": end, "depths": depths}
