"""Routes that create, describe and delete sessions."""

import re
import uuid
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field, StrictFloat
from pydantic_core import to_jsonable_python

from openviking.domain.digests import digest
from openviking.domain.messages import Message
from openviking.domain.names import check_id
from openviking.domain.text import estimate_tokens, iso_date, shorten
from openviking.domain.uris import Address
from openviking.errors import MissingError
from openviking.operations.erase.delete import delete
from openviking.operations.sessions import lifecycle as sessions
from openviking.operations.sessions.context import context_details
from openviking.operations.sessions.lifecycle import LiveSize
from openviking.server.envelope import OUTCOMES, Body, Caller, CurrentCaller, StrictBody
from openviking.transcripts import wire
from openviking.transport import append_seconds

router = APIRouter(prefix="/sessions", tags=["sessions"])


class NewSession(Body):
    session_id: str | None = None


class Used(Body):
    contexts: list[Annotated[str, Field(max_length=1000)]] | None = Field(
        default=None, max_length=1000
    )


class NewFeedback(StrictBody):
    outcome: str | None = Field(default=None, description=OUTCOMES)
    score: StrictFloat | None = Field(default=None, description="From 0 to 1.")
    comment: str | None = Field(default=None, description="It becomes a lesson.")
    share: bool = Field(default=False, description="The comment is for every user of the project.")
    wait: bool = Field(default=False, description="Answer once the session is learned again.")


def live_counts(live: LiveSize) -> dict[str, int]:
    return {"message_count": live.messages, "pending_tokens": live.tokens}


@router.post("")
def create(caller: CurrentCaller, body: NewSession | None = None) -> Response:
    """Make an empty session."""
    name = (body.session_id if body else None) or uuid.uuid4().hex
    sessions.create(caller.engine, name, exist_ok=False, lock_timeout=append_seconds(0))
    result = {"session_id": name, "uri": _address(caller, name).uri, "user": caller.user}
    return caller.ok(result, body, "session.create")


@router.get("")
def listing(caller: CurrentCaller) -> Response:
    """The scope's sessions."""
    return caller.ok(
        [
            {
                "session_id": name,
                "uri": _address(caller, name).uri,
                "is_dir": True,
                "mod_time": iso_date(at),
            }
            for name, at in sessions.last_changes(caller.engine).items()
        ]
    )


@router.get("/{session_id}")
def describe(caller: CurrentCaller, session_id: str, auto_create: bool = False) -> Response:
    """A session's counts and dates."""
    if auto_create:
        sessions.create(caller.engine, session_id, exist_ok=True, lock_timeout=append_seconds(0))
    found = sessions.describe(caller.engine, session_id)
    facts = found.facts
    return caller.ok(
        {
            "session_id": session_id,
            "created_at": iso_date(facts.created_at),
            "updated_at": iso_date(facts.updated_at),
            **live_counts(found.live),
            "total_message_count": facts.total_messages,
            "commit_count": len(facts.commits),
            "last_commit_at": iso_date(facts.commits[-1][1]) if facts.commits else None,
            "memories_extracted": {
                "trajectories": found.trajectories,
                "experiences": found.experiences,
            },
            "contexts_used": facts.used,
            "user": caller.user,
        }
    )


@router.delete("/{session_id}")
def remove(caller: CurrentCaller, session_id: str) -> Response:
    """Delete a session and its trajectories, and cancel its tasks. Its lessons stay."""
    if not delete(caller.engine, [_address(caller, check_id("session id", session_id))]):
        raise MissingError("session", session_id)
    return caller.ok({"session_id": session_id})


@router.post("/{session_id}/used")
def used(caller: CurrentCaller, session_id: str, body: Used) -> Response:
    """Record which memories the session's agent was shown."""
    contexts = body.contexts or []
    sessions.note_used(caller.engine, session_id, contexts, append_seconds(0))
    result = {"session_id": session_id, "contexts_used": len(contexts), "skills_used": 0}
    return caller.ok(result, body, "session.used")


@router.post("/{session_id}/feedback")
def feedback(caller: CurrentCaller, session_id: str, body: NewFeedback) -> Response:
    """Give a verdict on a session, which is then learned again."""
    done = caller.ov.feedback(session_id, **body.model_dump(exclude={"telemetry"}))
    return caller.ok(done, body, "session.feedback")


@router.get("/{session_id}/context")
def context(
    caller: CurrentCaller, session_id: str, token_budget: Annotated[int, Query(ge=0)] = 128_000
) -> Response:
    """The summaries and the newest messages that fit the budget."""
    details = context_details(caller.engine, session_id, token_budget)
    found = details.context
    names = details.summarized
    kept = list(zip(names[len(names) - len(found.summaries) :], found.summaries, strict=True))
    summarized = sum(map(estimate_tokens, found.summaries))
    return caller.ok(
        {
            "latest_archive_overview": kept[-1][1] if kept else "",
            "pre_archive_abstracts": [{"archive_id": n, "abstract": text} for n, text in kept[:-1]],
            "messages": _as_json(found.messages),
            "estimatedTokens": found.tokens,
            "stats": {
                "totalArchives": details.archives,
                "includedArchives": len(kept),
                "droppedArchives": found.omitted_summaries,
                "omittedMessages": found.omitted_messages,
                "failedArchives": details.failed_archives,
                "activeTokens": found.tokens - summarized,
                "archiveTokens": summarized,
            },
        }
    )


@router.get("/{session_id}/compressed")
def compressed(caller: CurrentCaller, session_id: str, budget: int) -> Response:
    """The same, as Python's `session.context` gives it. It is empty for a missing session."""
    return caller.ok(to_jsonable_python(caller.ov.session(session_id).context(budget)))


@router.get("/{session_id}/archives/{archive_id}")
def archive(caller: CurrentCaller, session_id: str, archive_id: str) -> Response:
    """One archive's summary and messages."""
    named = re.fullmatch(r"archive_([0-9]{1,9})", archive_id)
    # Archives are numbered from 1.
    found = sessions.read_archive(caller.engine, session_id, int(named[1]) if named else 0)
    if found is None:
        raise MissingError("archive", archive_id)
    summary, messages = found
    return caller.ok(
        {
            "archive_id": archive_id,
            "abstract": shorten(summary, 256),
            "overview": summary,
            "messages": _as_json(messages),
        }
    )


def _address(caller: Caller, name: str) -> Address:
    return Address(caller.engine.scope, "session", name)


def _as_json(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """A message's id is made from its content and date, so it is the same in every answer."""
    written = []
    repeats = Counter[str]()
    for message in messages:
        content = digest(message.to_json())
        repeats[content] += 1
        message_id = f"msg_{digest(content, str(repeats[content]))}"
        # Clients know only these two roles.
        role = "assistant" if message.role == "assistant" else "user"
        written.append({"id": message_id, **wire.write(message), "role": role})
    return written
