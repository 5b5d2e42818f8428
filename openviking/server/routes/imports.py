"""The routes that `ov import --url` uses beside those of sessions."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response
from pydantic import Field

from openviking.errors import PermissionDeniedError
from openviking.operations.imports import receive
from openviking.server.envelope import Body, CurrentCaller

router = APIRouter(prefix="/imports", tags=["imports"])

_TOKEN = r"^[0-9a-f]{1,64}$"
Token = Annotated[str, Field(pattern=_TOKEN)]
ImportId = Annotated[str, Path(pattern=_TOKEN)]
Row = Annotated[int, Field(ge=1, le=2**53)]


class Beginning(Body):
    mode: str | None = None
    paths: Token | None = Field(default=None, description="A digest of what the sender reads.")


class ReportingIn(Body):
    mode: str | None = None
    state: Literal["reading", "read", "done", "stopped"]
    report: bool = False


class Outline(Body):
    """A transcript with nothing of its messages but their identities."""

    identities: list[Token] = Field(min_length=1)
    name: str = ""
    stem: str = ""
    keyed: bool = False
    is_log: bool = False
    revive: bool = Field(default=False, description="Take it even if it was forgotten.")
    after: Token | None = None
    outcome: str | None = Field(default=None, description="A new one is feedback on the session.")
    siblings: list[Row] = Field(default_factory=list)


class Adoption(Body):
    session: Row


@router.post("")
def begin(caller: CurrentCaller, body: Beginning) -> Response:
    """Start an import."""
    return caller.ok(receive.begin(caller.engine, body.mode, body.paths))


@router.post("/stop")
def stop(caller: CurrentCaller) -> Response:
    """Stop the user's imports, and pause their tasks."""
    if caller.engine.access.project:
        raise PermissionDeniedError("It stops imports in every project, and this key opens one.")
    return caller.ok({"paused": caller.ov.stop_imports()})


@router.post("/{import_id}")
def report_in(caller: CurrentCaller, import_id: ImportId, body: ReportingIn) -> Response:
    """Say how far the sender is, and hear how far the learning is."""
    return caller.ok(
        receive.report_in(caller.engine, import_id, body.state, body.mode, full_report=body.report)
    )


@router.post("/{import_id}/place")
def place(caller: CurrentCaller, import_id: ImportId, body: Outline) -> Response:
    """Which of a transcript's messages are new, and which session they go into."""
    outline = receive.TranscriptOutline(**body.model_dump(exclude={"telemetry"}))
    return caller.ok(receive.place(caller.engine, import_id, outline))


@router.post("/{import_id}/adopt")
def adopt(caller: CurrentCaller, import_id: ImportId, body: Adoption) -> Response:
    """Resume the tasks that an earlier import of a session left undone."""
    return caller.ok({"adopted": receive.adopt(caller.engine, import_id, body.session)})
