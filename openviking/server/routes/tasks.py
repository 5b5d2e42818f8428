"""Routes that follow, retry and wait for work."""

import asyncio
import time
from typing import Annotated, Any, Literal

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from openviking.operations.sessions import tasks
from openviking.operations.sessions.tasks import TaskDetails
from openviking.server.envelope import ApiError, Body, CurrentCaller, StrictBody

MAX_WAIT_SECONDS = 3600
_POLL_SECONDS = 0.1

router = APIRouter(tags=["tasks"])


class Retrying(Body):
    task_ids: list[str] = Field(default=[], max_length=10_000, description="Left out, all.")
    paused: bool = Field(default=False, description="Also resume the tasks of stopped imports.")


class Waiting(Body):
    timeout: float | None = Field(
        default=None, ge=0, description=f"At most {MAX_WAIT_SECONDS} seconds."
    )

    @property
    def seconds(self) -> float:
        return MAX_WAIT_SECONDS if self.timeout is None else min(self.timeout, MAX_WAIT_SECONDS)


class IndexAction(Waiting, StrictBody):
    action: Literal["sync", "rebuild", "quiesce"]
    force_all: bool = False


@router.get("/tasks")
def listing(
    caller: CurrentCaller,
    status: Literal["pending", "running", "completed", "failed", "cancelled"] | None = None,
    resource_id: str | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> Response:
    """The newest tasks. `resource_id` is a session's id."""
    found = tasks.newest(caller.engine, status, resource_id, limit)
    return caller.ok([_as_json(task) for task in found])


@router.post("/tasks/retry")
def retry_all(caller: CurrentCaller, body: Retrying | None = None) -> Response:
    """Resume the scope's failed and pending tasks."""
    body = body or Retrying()
    sessions = tasks.retry(caller.engine, body.task_ids, paused=body.paused)
    return caller.ok({"task_ids": list(sessions), "sessions": sessions}, body, "tasks.retry")


@router.get("/tasks/{task_id}")
def get(caller: CurrentCaller, task_id: str) -> Response:
    """One task. It has a `result` once it has completed or failed."""
    return caller.ok(_as_json(tasks.details(caller.engine, task_id)))


@router.post("/tasks/{task_id}/retry")
def retry(caller: CurrentCaller, task_id: str) -> Response:
    """Resume one task from the step that it reached."""
    if not caller.ov.retry(task_id):
        raise ApiError("FAILED_PRECONDITION", "The task needs a model, and this server has none.")
    return get(caller, task_id)


@router.get("/work/task")
def one_info(caller: CurrentCaller, task_id: str) -> Response:
    """One task, as `ov tasks` gives it."""
    return caller.ok(tasks.details(caller.engine, task_id).info)


@router.post("/index")
def index(caller: CurrentCaller, body: IndexAction) -> Response:
    """As `ov index`, for the root key. The report says what is left pending."""
    caller.require_root()
    if body.action == "sync":
        return caller.ok(caller.ov.sync_index(force_all=body.force_all))
    if body.action == "rebuild":
        return caller.ok(caller.ov.rebuild_index())
    return caller.ok(caller.ov.quiesce(body.seconds))


@router.post("/system/wait")
async def wait(caller: CurrentCaller, request: Request, body: Waiting | None = None) -> Response:
    """Wait until none of the scope's tasks is pending or running."""
    deadline = time.monotonic() + (body or Waiting()).seconds
    while not (totals := await to_thread.run_sync(tasks.totals_if_idle, caller.engine)):
        if time.monotonic() > deadline or await request.is_disconnected():
            raise ApiError("DEADLINE_EXCEEDED", "The time ran out, and tasks are still waiting.")
        caller.engine.require_running()
        await asyncio.sleep(_POLL_SECONDS)
    queue = {
        "processed": totals.completed,
        "requeue_count": totals.retries,
        "error_count": totals.failed,
        "errors": [{"message": error} for error in totals.newest_errors],
    }
    return caller.ok({"session_commit": queue}, body, "system.wait")


@router.post("/index/quiesce")
def quiesce(caller: CurrentCaller, body: Waiting | None = None) -> Response:
    """As `ov index quiesce`, for the root key. It fails if anything is left pending."""
    caller.require_root()
    seconds = (body or Waiting()).seconds
    started = time.monotonic()
    report = caller.ov.quiesce(seconds)
    if report.pending:
        is_late = time.monotonic() - started >= seconds
        raise ApiError(
            "DEADLINE_EXCEEDED" if is_late else "FAILED_PRECONDITION", " ".join(report.pending)
        )
    return caller.ok(report, body, "index.quiesce")


def _as_json(task: TaskDetails) -> dict[str, Any]:
    info = task.info
    if result := info.result:
        used = result["telemetry"]["summary"]["llm"]
        tokens = {"prompt_tokens": used["input_tokens"], "completion_tokens": used["output_tokens"]}
        tokens["total_tokens"] = sum(tokens.values())
        made = {name: len(result[name]) for name in ("trajectories", "experiences")}
        result |= {"memories_extracted": made, "token_usage": {"llm": tokens, "total": tokens}}
    return {
        "task_id": info.id,
        "task_type": "session_commit",
        "status": info.status,
        "stage": info.phase,
        "resource_id": info.session_id,
        "created_at": task.created_at,
        "updated_at": task.updated_at,
        "result": result,
        "error": info.error,
        "cause": info.cause,
        "paused": info.paused,
        "attempts": info.attempts,
        "retry_at": task.retry_at,
    }
