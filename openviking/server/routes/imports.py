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
from openviking.server.envelope import ApiError, Body, Caller, Who
from openviking.store import imports, sessions
from openviking.store.scopes import find_scope
from openviking.transcripts.transcript import Entry, Transcript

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


def require_running(db: Connection, who: Caller, import_id: str) -> None:
    _began_at(db, who, import_id)
    if imports.is_stopped(db, import_id):
        raise ApiError("FAILED_PRECONDITION", "The import was stopped.")


@router.post("")
def begin(who: Who, body: Beginning) -> Response:
    """Start an import."""
    plan = who.engine.plan(body.mode)
    with who.engine.ledger.write() as db:
        import_id = imports.begin(db, who.engine.scope)
    return who.ok({"import_id": import_id, "learner": plan.learner, "mode": plan.mode})


@router.post("/stop")
def stop(who: Who) -> Response:
    """Stop the user's imports, and pause their tasks."""
    return who.ok({"paused": who.ov.stop_imports()})


@router.post("/{import_id}")
def report_in(who: Who, import_id: ImportId, body: ReportingIn) -> Response:
    """Say how far the sender is, and hear how far the learning is."""
    with who.engine.ledger.write() as db:
        since = _began_at(db, who, import_id)
        if body.state == "stopped":
            imports.stop(db, import_id)
        else:
            imports.report_in(db, import_id, body.state)
    with who.engine.ledger.read() as db:
        result = {"tasks": progress_of(db, import_id), "stopped": imports.is_stopped(db, import_id)}
        if body.report:
            result["report"] = results_of(db, import_id, since, who.engine.plan(body.mode))
    return who.ok(result)


@router.post("/{import_id}/place")
def place(who: Who, import_id: ImportId, body: Outline) -> Response:
    """Which of a transcript's messages are new, and which session they go into."""
    blank = Message(role="user", parts=())
    # An entry's reply id stands in for its position.
    entries = [Entry(each, blank, str(n)) for n, each in enumerate(body.identities)]
    transcript = Transcript(
        well_formed(body.name), entries, None, body.keyed, body.after, body.is_log
    )
    with who.engine.ledger.write() if body.revive else who.engine.ledger.read() as db:
        require_running(db, who, import_id)
        history = dedupe.History(db, find_scope(db, who.engine.scope), revive=body.revive)
        found = dedupe.place(history, transcript, body.stem, set(body.siblings))
        undone = bool(history.undone(import_id, found.session_id))
    positions = [int(entry.reply_id or 0) for entry in found.entries]
    result = {"session": found.session_id, "session_id": found.name, "undone": undone}
    return who.ok(
        result | {"positions": positions, "unseen": found.unseen, "forgotten": found.forgotten}
    )


@router.post("/{import_id}/adopt")
def adopt(who: Who, import_id: ImportId, body: Adoption) -> Response:
    """Resume the tasks that an earlier import of a session left undone."""
    with who.engine.ledger.write() as db:
        require_running(db, who, import_id)
        if not sessions.is_in(db, find_scope(db, who.engine.scope), body.session):
            raise NotFoundError("There is no such session.")
        undone = [task.id for task in imports.left_undone(db, import_id, body.session)]
        imports.adopt(db, import_id, undone)
    who.engine.worker.wake()
    return who.ok({"adopted": len(undone)})


def _began_at(db: Connection, who: Caller, import_id: str) -> float:
    if (since := imports.began_at(db, import_id, who.engine.scope)) is None:
        raise NotFoundError("There is no such import.")
    return since
