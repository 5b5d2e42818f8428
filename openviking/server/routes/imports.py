"""The routes that `ov import --url` uses beside those of sessions."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response
from pydantic import Field
from sqlalchemy import Connection

from openviking.domain.messages import Message
from openviking.domain.text import well_formed
from openviking.errors import NotFoundError
from openviking.operations.imports import dedupe
from openviking.operations.imports.local import progress_of, results_of
from openviking.server.envelope import ApiError, Body, Caller, CurrentCaller
from openviking.store import imports, sessions
from openviking.store.scopes import find_scope
from openviking.transcripts.transcript import Transcript, TranscriptEntry

router = APIRouter(prefix="/imports", tags=["imports"])

_TOKEN = r"^[0-9a-f]{1,64}$"
Token = Annotated[str, Field(pattern=_TOKEN)]
ImportId = Annotated[str, Path(pattern=_TOKEN)]
Row = Annotated[int, Field(ge=1, le=2**53)]


class Beginning(Body):
    mode: str | None = None


class ReportingIn(Beginning):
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
    siblings: list[Row] = Field(default_factory=list)


class Adoption(Body):
    session: Row


def require_running(db: Connection, caller: Caller, import_id: str) -> None:
    _began_at(db, caller, import_id)
    if imports.is_stopped(db, import_id):
        raise ApiError("FAILED_PRECONDITION", "The import was stopped.")


@router.post("")
def begin(caller: CurrentCaller, body: Beginning) -> Response:
    """Start an import."""
    plan = caller.engine.plan(body.mode)
    with caller.engine.ledger.write() as db:
        import_id = imports.begin(db, caller.engine.scope)
    return caller.ok({"import_id": import_id, "learner": plan.learner, "mode": plan.mode})


@router.post("/stop")
def stop(caller: CurrentCaller) -> Response:
    """Stop the user's imports, and pause their tasks."""
    return caller.ok({"paused": caller.ov.stop_imports()})


@router.post("/{import_id}")
def report_in(caller: CurrentCaller, import_id: ImportId, body: ReportingIn) -> Response:
    """Say how far the sender is, and hear how far the learning is."""
    with caller.engine.ledger.write() as db:
        since = _began_at(db, caller, import_id)
        if body.state == "stopped":
            imports.stop(db, import_id)
        else:
            imports.report_in(db, import_id, body.state)
    with caller.engine.ledger.read() as db:
        result = {"tasks": progress_of(db, import_id), "stopped": imports.is_stopped(db, import_id)}
        if body.report:
            result["report"] = results_of(db, import_id, since, caller.engine.plan(body.mode))
    return caller.ok(result)


@router.post("/{import_id}/place")
def place(caller: CurrentCaller, import_id: ImportId, body: Outline) -> Response:
    """Which of a transcript's messages are new, and which session they go into."""
    blank = Message(role="user", parts=())
    # An entry's reply id stands in for its position.
    entries = [TranscriptEntry(each, blank, str(n)) for n, each in enumerate(body.identities)]
    transcript = Transcript(
        well_formed(body.name), entries, None, body.keyed, body.after, body.is_log
    )
    with caller.engine.ledger.write() if body.revive else caller.engine.ledger.read() as db:
        require_running(db, caller, import_id)
        history = dedupe.History(db, find_scope(db, caller.engine.scope), revive=body.revive)
        found = dedupe.place(history, transcript, body.stem, set(body.siblings))
        undone = bool(history.undone(import_id, found.session_id))
    positions = [int(entry.reply_id or 0) for entry in found.entries]
    result = {"session": found.session_id, "session_id": found.name, "undone": undone}
    return caller.ok(
        result | {"positions": positions, "unseen": found.unseen, "forgotten": found.forgotten}
    )


@router.post("/{import_id}/adopt")
def adopt(caller: CurrentCaller, import_id: ImportId, body: Adoption) -> Response:
    """Resume the tasks that an earlier import of a session left undone."""
    with caller.engine.ledger.write() as db:
        require_running(db, caller, import_id)
        if not sessions.is_in(db, find_scope(db, caller.engine.scope), body.session):
            raise NotFoundError("There is no such session.")
        undone = [task.id for task in imports.left_undone(db, import_id, body.session)]
        imports.adopt(db, import_id, undone)
    caller.engine.worker.wake()
    return caller.ok({"adopted": len(undone)})


def _began_at(db: Connection, caller: Caller, import_id: str) -> float:
    if (since := imports.began_at(db, import_id, caller.engine.scope)) is None:
        raise NotFoundError("There is no such import.")
    return since
