"""Routes that append and commit. Each answers once its write is durable, and waits for no model."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Header, Response
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection

from openviking.client.sessions import Commit, committing
from openviking.domain.names import check_id, digest
from openviking.domain.trajectories import read_outcome
from openviking.errors import ConflictError, InputError
from openviking.operations.imports import dedupe
from openviking.server.envelope import OUTCOMES, ApiError, Body, Caller, CurrentCaller
from openviking.server.routes.imports import Token, require_running
from openviking.server.routes.sessions import existing, live_counts
from openviking.store import (
    backlog,
    forgotten,
    imports,
    session_facts,
    sessions,
    staging,
    tasks,
    transitions,
)
from openviking.store.scopes import ensure_scope
from openviking.transcripts import wire
from openviking.transport import append_seconds

MAX_BATCH = 100
# Imports may fill this share of the queue, so that a live commit still finds room.
_BULK_SHARE = 0.8

router = APIRouter(prefix="/sessions/{session_id}", tags=["sessions"])

Count = Annotated[int, Field(ge=0, le=10**9)]
RetryKey = Annotated[str | None, Header(alias="Idempotency-Key")]


class Part(BaseModel):
    """One transcript of an import. Its batches wait apart until its commit."""

    id: Token
    part: Token
    offset: Count = 0
    count: Count = 0
    identities: list[Token] = []
    mode: str | None = None
    user_memory: bool = False


class Metadata(BaseModel):
    bulk: bool = False
    part: Part | None = Field(default=None, alias="import")


class Writing(Body):
    metadata: Metadata | None = None


class OneMessage(Writing):
    """Also takes the fields of an OpenAI or Anthropic message."""

    model_config = ConfigDict(extra="allow")

    role: str
    content: Any = Field(default=None, description="Text, or a list of blocks.")
    parts: list[dict[str, Any]] | None = None
    created_at: str | float | None = None
    id: str | int | None = Field(
        default=None, description="A message whose id was seen is not added again."
    )


class Batch(Writing):
    messages: list[dict[str, Any]] = Field(max_length=MAX_BATCH)


class Committing(Writing):
    keep_recent_count: Count = 0
    outcome: str | None = Field(default=None, description=OUTCOMES)


@router.post("/messages")
def add_message(
    caller: CurrentCaller, session_id: str, body: OneMessage, key: RetryKey = None
) -> Response:
    """Append one message. A session that is missing is made."""
    if not ({"content", "parts", "tool_calls"} & body.model_fields_set):
        raise InputError("A message needs `content` or `parts`.")
    counts = _append(caller, session_id, [dict(body)], body.metadata or Metadata(), key)
    return caller.ok(counts, body, "session.add_message")


@router.post("/messages/batch")
def add_messages(
    caller: CurrentCaller, session_id: str, body: Batch, key: RetryKey = None
) -> Response:
    """Append all of the messages, or on an error none."""
    counts = _append(caller, session_id, body.messages, body.metadata or Metadata(), key)
    return caller.ok(counts, body, "session.add_messages")


@router.post("/commit")
def commit(caller: CurrentCaller, session_id: str, body: Committing | None = None) -> Response:
    """Archive the messages, and queue the task that learns from them."""
    engine = caller.engine
    body = body or Committing()
    name = check_id("session id", session_id)
    metadata = body.metadata or Metadata()
    outcome = read_outcome(body.outcome)
    with committing(engine, _budget(caller, metadata, 0)) as made:
        db = made.db
        if metadata.part:
            row = _commit_part(caller, made, name, metadata.part, body)
        else:
            row = existing(db, caller, name)
            made.archive(engine, row, outcome, body.keep_recent_count)
            if made.task_id and metadata.bulk:
                transitions.mark_bulk(db, made.task_id)
        if task := tasks.get(db, made.task_id) if made.task_id else None:
            _require_room(db, caller, metadata.bulk)
    result: dict[str, object] = {
        "session_id": name,
        "task_id": made.task_id,
        "archived": bool(task),
    }
    result |= {"archive_uri": task and task.archive.uri} | (
        {"session": row} if metadata.part else {}
    )
    if not task:
        return caller.ok(
            result | {"status": "skipped", "reason": "no_messages"}, body, "session.commit"
        )
    engine.worker.wake()
    return caller.ok(result | {"status": "accepted"}, body, "session.commit")


def _budget(caller: Caller, metadata: Metadata, messages: int) -> float:
    return caller.engine.config.vlm.timeout if metadata.bulk else append_seconds(messages)


def _require_room(db: Connection, caller: Caller, bulk: bool) -> None:
    """Called with the new task made, which the error takes back."""
    most = caller.engine.config.server.max_pending_tasks
    if backlog.depth(db) > (most := max(1, int(most * _BULK_SHARE)) if bulk else most):
        why = f"{most:,} tasks are waiting. The messages are kept; commit again later."
        raise ApiError("RESOURCE_EXHAUSTED", why)


def _append(
    caller: Caller,
    session_id: str,
    raw: Sequence[dict[str, Any]],
    metadata: Metadata,
    key: str | None,
) -> dict[str, Any]:
    engine = caller.engine
    name = check_id("session id", session_id)
    received = list[wire.Received]()
    for number, item in enumerate(raw, 1):
        try:
            received.append(wire.read(item))
        except InputError as error:
            raise InputError(f"message {number}: {error}") from None
    messages = [engine.redact(each.message) for each in received]
    with engine.ledger.write(seconds=_budget(caller, metadata, len(raw))) as db:
        scope_id = ensure_scope(db, engine.scope)
        if part := metadata.part:
            require_running(db, caller, part.id)
            added, total = staging.put(db, scope_id, part.part, part.offset, messages)
            return {"session_id": name, "message_count": total, "added": added, "pending_tokens": 0}
        row = sessions.ensure_session(db, scope_id, name)
        now = datetime.now(UTC)
        # The blocks of one reply may share its id, so the content counts too.
        given = [(each.id or (key and f"{key} {n}")) for n, each in enumerate(received)]
        marks = [
            own and digest(name, own, message.but(created_at=None).to_json())
            for own, message in zip(given, messages, strict=True)
        ]
        marked = list(filter(None, marks))
        seen = {
            *imports.sessions_holding(db, scope_id, marked),
            *forgotten.among(db, scope_id, marked),
        }
        new = {
            mark or n: message
            for n, (mark, message) in enumerate(zip(marks, messages, strict=True))
            if mark not in seen
        }
        dated = [m.but(created_at=m.created_at or now) for m in new.values() if m.parts]
        sessions.append(db, row, dated)
        if fresh := [mark for mark in new if isinstance(mark, str)]:
            imports.note_seen(db, scope_id, row, fresh)
        if contexts := [uri for each in received for uri in each.contexts]:
            session_facts.note_used(db, engine.scope, row, contexts)
        return {"session_id": name, "added": len(dated), **live_counts(db, row)}


def _commit_part(caller: Caller, made: Commit, name: str, part: Part, body: Committing) -> int:
    db = made.db
    engine = caller.engine
    unseen = list(dict.fromkeys(part.identities))
    require_running(db, caller, part.id)
    if not unseen:
        raise InputError("An import's commit needs its `identities`.")
    scope_id = ensure_scope(db, engine.scope)
    messages = staging.take(db, scope_id, part.part, part.count)
    known = imports.sessions_holding(db, scope_id, unseen)
    if len(known) == len(unseen):
        return known[unseen[-1]]
    if known or forgotten.among(db, scope_id, unseen[-1:]) or len(messages) != part.count:
        raise ConflictError("Part of it is missing, or was imported meanwhile. Place it again.")
    plan = engine.plan(part.mode, user_memory=part.user_memory)
    import_id = part.id if body.metadata and body.metadata.bulk else None
    new = dedupe.Delivery(name, messages, unseen, read_outcome(body.outcome), plan, import_id)
    row, made.task_id = dedupe.store(db, engine.ledger.workspace, scope_id, new, made.trace)
    return row
