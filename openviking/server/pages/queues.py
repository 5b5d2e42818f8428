"""The pages of what waits: edits in review, and tasks with what they cost in each mode."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from openviking.operations.curate import review as reviewing
from openviking.operations.curate.review_queue import rejections, review_queue
from openviking.operations.sessions.activity import Activity
from openviking.operations.sessions.activity import activity as recent_activity
from openviking.server.envelope import ApiError
from openviking.server.pages.browse import Page
from openviking.server.pages.once import OnceRoute
from openviking.server.pages.request import PAGE, CurrentPage

router = APIRouter(prefix="/ui", route_class=OnceRoute)

_SOONEST_REFRESH, _LATEST_REFRESH = 2, 30

Ids = Annotated[list[int], Query(default_factory=list)]


@router.get("/reviews")
def reviews(current: CurrentPage, rejected: Ids, lapsed: Ids, page: Page = 1) -> Response:
    queue = review_queue(current.engine, (page - 1) * PAGE, PAGE)
    if page > 1 and not queue.cards:
        page = max(1, -(-queue.total // PAGE))
        queue = review_queue(current.engine, (page - 1) * PAGE, PAGE)
    return current.show(
        "reviews.html",
        queue=queue,
        has_more=queue.total > page * PAGE,
        page=page,
        rejected=rejected,
        has_rejections=bool(rejections(current.engine, 0, 1)),
        lapsed=lapsed,
        is_on=current.engine.config.memory.review,
    )


@router.get("/rejected")
def rejected_edits(current: CurrentPage, page: Page = 1) -> Response:
    found = rejections(current.engine, (page - 1) * PAGE, PAGE + 1)
    return current.show("rejected.html", edits=found[:PAGE], has_more=len(found) > PAGE, page=page)


@router.post("/reviews")
def decide(
    current: CurrentPage,
    review: Annotated[list[int], Query()],
    action: Literal["approve", "reject", "restore"],
    lesson: int | None = None,
    page: Page = 1,
    place: int | None = None,
) -> Response:
    """`place` is the review to come back to."""
    shown: dict[str, list[int]] = {}
    if action == "restore":
        reviewing.restore(current.engine, review)
    else:
        made = reviewing.decide(current.engine, review, approve=action == "approve", lesson=lesson)
        shown = {"lapsed": made.lapsed, "rejected": made.decided if action == "reject" else []}
    return current.go("/ui/reviews", f"r{place}" if place else "", done=action, page=page, **shown)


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
        refresh=_seconds_to_refresh(found),
    )


def _seconds_to_refresh(found: Activity) -> int | None:
    if found.is_busy:
        return _SOONEST_REFRESH
    if not found.next_try:
        return None
    return min(max(round(found.next_try - time.time()), _SOONEST_REFRESH), _LATEST_REFRESH)


@router.post("/retry")
def retry(current: CurrentPage, task: str | None = None, paused: bool = False) -> Response:
    if not current.ov.retry(*filter(None, [task]), paused=paused):
        why = "Nothing was retried: none has failed, or it needs a model that this server lacks."
        raise ApiError("FAILED_PRECONDITION", why)
    return current.go("/ui/activity", done="retried")
