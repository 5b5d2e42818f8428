"""Routes that follow, retry and wait for work."""

import asyncio
import time
from typing import Annotated, Any, Literal

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from openviking.operations import tasks
from openviking.operations.tasks import TaskDetails
from openviking.server.envelope import ApiError, Body, CurrentCaller

MAX_WAIT_SECONDS = 3600
_POLL_SECONDS = 0.1

router = APIRouter(tags=["tasks"])


class Retrying(Body):
    paused: bool = Field(default=False, description="Also resume the tasks of stopped imports.")


class Waiting(Body):
    timeout: float | None = Field(
        default=None, ge=0, description=f"At most {MAX_WAIT_SECONDS} seconds."
    )

    @property
    def seconds(self) -> float:
        return MAX_WAIT_SECONDS if self.timeout is None else min(self.timeout, MAX_WAIT_SECONDS)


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
    retried = caller.ov.retry(paused=bool(body and body.paused))
    return caller.ok({"task_ids": [task.id for task in retried]}, body, "tasks.retry")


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
    if not caller.is_root:
        raise ApiError("PERMISSION_DENIED", "This concerns every account, and needs the root key.")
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
    }
