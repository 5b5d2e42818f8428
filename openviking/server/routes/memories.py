"""The routes for memories that are not one method each: the status, a review, forgets and notes."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from openviking.errors import InputError
from openviking.operations.curate.notes import put_text
from openviking.server.envelope import Consenting, CurrentCaller, StrictBody

router = APIRouter()


class Erasing(Consenting):
    uri: str | None = Field(default=None, description="A session's URI or id.")
    project: str | None = Field(default=None, description="The caller's project, to forget it.")
    user: str | None = Field(default=None, description="The caller's user, to forget them.")


class NewNote(StrictBody):
    name: str = Field(max_length=1000)
    content: str
    category: str | None = Field(default=None, max_length=1000)
    origin: str | None = Field(
        default=None,
        description="A note sent again with the same origin is updated. Default: its name.",
    )
    dated: float | None = Field(default=None, ge=0, le=2e11)


@router.get("/status", tags=["memories"])
def status(caller: CurrentCaller) -> Response:
    """As `ov status`. Only the root key is told where the workspace is."""
    found = caller.ov.status()
    return caller.ok(found if caller.is_root else replace(found, workspace="the server"))


@router.get("/reviews/{review_id}", tags=["control"])
def review(caller: CurrentCaller, review_id: Annotated[int, Path(ge=1)]) -> Response:
    """One edit that waits for approval."""
    return caller.ok(caller.ov.reviews(review_id)[0])


@router.post("/forget", tags=["control"])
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


@router.post("/notes", tags=["notes"])
def put(caller: CurrentCaller, body: NewNote) -> Response:
    """Make or update a note."""
    address, result = put_text(
        caller.engine, body.name, body.content, body.category, body.origin, body.dated
    )
    return caller.ok({"uri": address.uri, "result": result}, body, "notes.put")
