"""The page of tasks, with what they cost in each mode."""

from typing import Literal

from fastapi import APIRouter, Response

from openviking.operations.sessions.activity import activity as recent_activity
from openviking.server.envelope import ApiError
from openviking.server.pages.browse import Page
from openviking.server.pages.once import OnceRoute
from openviking.server.pages.request import PAGE, CurrentPage

router = APIRouter(prefix="/ui", route_class=OnceRoute)


@router.get("/activity")
def activity(
    current: CurrentPage,
    status: Literal["pending", "running", "completed", "failed"] | None = None,
    page: Page = 1,
) -> Response:
    found = recent_activity(current.engine, status, (page - 1) * PAGE, PAGE + 1)
    return current.show(
        "activity.html",
        tasks=found.tasks[:PAGE],
        has_more=len(found.tasks) > PAGE,
        page=page,
        only=status,
        found=found,
    )


@router.post("/retry")
def retry(current: CurrentPage, task: str | None = None, paused: bool = False) -> Response:
    if not current.ov.retry(*filter(None, [task]), paused=paused):
        why = "Nothing was retried: none has failed, or it needs a model that this server lacks."
        raise ApiError("FAILED_PRECONDITION", why)
    return current.go("/ui/activity", done="retried")
