"""The control routes that are not one method each: a single review, and the three forgets."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from openviking.errors import InputError
from openviking.server.envelope import Consenting, CurrentCaller

router = APIRouter(tags=["control"])


class Erasing(Consenting):
    uri: str | None = Field(default=None, description="A session's URI or id.")
    project: str | None = Field(default=None, description="The caller's project, to forget it.")
    user: str | None = Field(default=None, description="The caller's user, to forget them.")


@router.get("/reviews/{review_id}")
def review(caller: CurrentCaller, review_id: Annotated[int, Path(ge=1)]) -> Response:
    """One edit that waits for approval."""
    return caller.ok(caller.ov.reviews(review_id)[0])


@router.post("/forget")
def forget(caller: CurrentCaller, body: Erasing) -> Response:
    """Erase a session, the user or the project, with what it taught."""
    if [body.uri, body.user, body.project].count(None) != 2:
        raise InputError("Give either `uri`, `user` or `project`.")
    if body.user is not None:
        if body.user != caller.engine.scope.user:
            raise InputError("`user` must be the same as X-OpenViking-User.")
        return caller.ok(caller.ov.forget_user(dry_run=body.is_preview), body, "forget")
    if body.uri is not None:
        return caller.ok(caller.ov.forget(body.uri, dry_run=body.is_preview), body, "forget")
    if body.project != caller.engine.scope.project:
        raise InputError("`project` must be the same as X-OpenViking-Project.")
    return caller.ok(caller.ov.forget_project(dry_run=body.is_preview), body, "forget")
