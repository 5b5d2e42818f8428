"""Routes that append and commit. Each answers once its write is durable, and waits for no model."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Header, Response
from pydantic import BaseModel, ConfigDict, Field

from openviking.domain.names import check_id
from openviking.errors import InputError
from openviking.operations.imports import receive
from openviking.operations.sessions import lifecycle as sessions
from openviking.operations.sessions.tasks import queue_limit
from openviking.server.envelope import OUTCOMES, Body, Caller, CurrentCaller, StrictBody
from openviking.server.routes.imports import Token
from openviking.server.routes.sessions import live_counts
from openviking.transcripts.transcript import Speaker
from openviking.transport import append_seconds

MAX_BATCH = 100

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
    speaker: Speaker = "unknown"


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


class Thresholding(Body):
    auto_commit_tokens: Count | None = Field(
        default=None, description="From now on, the session commits by itself past this. 0 ends it."
    )


class Chat(Thresholding, StrictBody):
    messages: list[Any]


class Batch(Writing, Thresholding):
    messages: list[dict[str, Any]] = Field(max_length=MAX_BATCH)


class Committing(Writing):
    keep_recent_count: Count = 0
    outcome: str | None = Field(default=None, description=OUTCOMES)
    missing_ok: bool = Field(default=False, description="Skip a session that does not exist.")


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
    counts = _append(
        caller, session_id, body.messages, body.metadata or Metadata(), key, body.auto_commit_tokens
    )
    return caller.ok(counts, body, "session.add_messages")


@router.post("/append")
def append(caller: CurrentCaller, session_id: str, body: Chat, key: RetryKey = None) -> Response:
    """As Python's `session.add_messages`: any number of messages, with no date added."""
    received = sessions.read_chat(body.messages)
    task_id = None
    if any(each.message.parts for each in received):
        task_id = sessions.append(
            caller.engine,
            session_id,
            received,
            retry_key=key,
            auto_commit_tokens=body.auto_commit_tokens,
            lock_timeout=append_seconds(len(received)),
        ).task_id
    return caller.ok({"task_id": task_id, "archived": bool(task_id)}, body, "session.append")


@router.post("/commit")
def commit(
    caller: CurrentCaller, session_id: str, body: Committing | None = None, key: RetryKey = None
) -> Response:
    """Archive the messages, and queue the task that learns from them."""
    engine = caller.engine
    body = body or Committing()
    metadata = body.metadata or Metadata()
    max_pending = queue_limit(engine, bulk=metadata.bulk)
    lock_timeout = _lock_timeout(caller, metadata, 0)
    result: dict[str, object] = {"session_id": session_id}
    if part := metadata.part:
        staged = receive.StagedTranscript(
            import_id=part.id,
            token=part.part,
            count=part.count,
            identities=part.identities,
            outcome=body.outcome,
            mode=part.mode,
            speaker=part.speaker,
            bulk=metadata.bulk,
        )
        result["session"], committed = receive.commit(
            engine, session_id, staged, max_pending=max_pending, lock_timeout=lock_timeout
        )
    else:
        committed = sessions.commit(
            engine,
            session_id,
            body.outcome,
            body.keep_recent_count,
            follow=False,
            must_exist=not body.missing_ok,
            retry_key=key,
            bulk=metadata.bulk,
            max_pending=max_pending,
            lock_timeout=lock_timeout,
        )
    result["task_id"] = committed.task_id
    result["archived"] = bool(committed.task_id) and committed.is_archived
    result["archive_uri"] = committed.archive_uri
    if committed.task_id:
        result["status"] = "accepted"
    else:
        result |= {"status": "skipped", "reason": "no_messages"}
    return caller.ok(result, body, "session.commit")


def _lock_timeout(caller: Caller, metadata: Metadata, messages: int) -> float:
    """An import can wait long for the ledger. A live agent cannot."""
    return caller.engine.config.vlm.timeout if metadata.bulk else append_seconds(messages)


def _append(
    caller: Caller,
    session_id: str,
    raw: Sequence[dict[str, Any]],
    metadata: Metadata,
    key: str | None,
    auto_commit_tokens: int | None = None,
) -> dict[str, Any]:
    name = check_id("session id", session_id)
    received = sessions.read_wire(raw)
    lock_timeout = _lock_timeout(caller, metadata, len(raw))
    if part := metadata.part:
        messages = [each.message for each in received]
        appended = receive.stage(
            caller.engine, part.id, part.part, part.offset, messages, lock_timeout
        )
    else:
        appended = sessions.append(
            caller.engine,
            name,
            received,
            auto_commit_tokens=auto_commit_tokens,
            retry_key=key,
            stamp=True,
            lock_timeout=lock_timeout,
        )
    counts = {"session_id": name, "added": appended.added, **live_counts(appended.live)}
    return counts | {"task_id": appended.task_id} if appended.task_id else counts
