"""Routes that create, describe and delete sessions."""

import math
import re
import uuid
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field
from sqlalchemy import Connection

from openviking.domain.messages import Message
from openviking.domain.names import check_id, digest
from openviking.domain.text import BYTES_PER_TOKEN, estimate_tokens, iso_date, one_line, shorten
from openviking.domain.uris import Address
from openviking.operations.context import compress
from openviking.operations.delete import delete
from openviking.server.envelope import ApiError, Body, Caller, CurrentCaller, missing
from openviking.store import lineage, session_facts, sessions
from openviking.store.scopes import ensure_scope, find_scope
from openviking.transcripts import wire
from openviking.transport import append_seconds

router = APIRouter(prefix="/sessions", tags=["sessions"])


class NewSession(Body):
    session_id: str | None = None


class Used(Body):
    contexts: list[Annotated[str, Field(max_length=1000)]] | None = Field(
        default=None, max_length=1000
    )


def existing(db: Connection, caller: Caller, session_id: str) -> int:
    name = check_id("session id", session_id)
    if (found := sessions.find_session(db, find_scope(db, caller.engine.scope), name)) is None:
        raise missing("session", name)
    return found


def live_counts(db: Connection, row: int) -> dict[str, int]:
    number, size = session_facts.live_size(db, row)
    return {"message_count": number, "pending_tokens": math.ceil(size / BYTES_PER_TOKEN)}


@router.post("")
def create(caller: CurrentCaller, body: NewSession | None = None) -> Response:
    """Make an empty session."""
    name = check_id("session id", (body.session_id if body else None) or uuid.uuid4().hex)
    with caller.engine.ledger.write(seconds=append_seconds(0)) as db:
        scope_id = ensure_scope(db, caller.engine.scope)
        if sessions.find_session(db, scope_id, name):
            raise ApiError(
                "ALREADY_EXISTS",
                f"The session {name!r} exists already.",
                resource=name,
                type="session",
            )
        sessions.ensure_session(db, scope_id, name)
    result = {"session_id": name, "uri": _address(caller, name).uri, "user": caller.user}
    return caller.ok(result, body, "session.create")


@router.get("")
def listing(caller: CurrentCaller) -> Response:
    """The scope's sessions."""
    with caller.engine.ledger.read() as db:
        listed = session_facts.listed(db, find_scope(db, caller.engine.scope))
    return caller.ok(
        [
            {
                "session_id": name,
                "uri": _address(caller, name).uri,
                "is_dir": True,
                "mod_time": iso_date(at),
            }
            for name, at in listed.items()
        ]
    )


@router.get("/{session_id}")
def describe(caller: CurrentCaller, session_id: str, auto_create: bool = False) -> Response:
    """A session's counts and dates."""
    if auto_create:
        with caller.engine.ledger.write(seconds=append_seconds(0)) as db:
            name = check_id("session id", session_id)
            sessions.ensure_session(db, ensure_scope(db, caller.engine.scope), name)
    with caller.engine.ledger.read() as db:
        row = existing(db, caller, session_id)
        facts = session_facts.facts(db, row)
        counts = live_counts(db, row)
        made = len(session_facts.trajectory_names(db, row)), lineage.count_cards_fed(db, row)
    return caller.ok(
        {
            "session_id": session_id,
            "created_at": iso_date(facts.created_at),
            "updated_at": iso_date(facts.updated_at),
            **counts,
            "total_message_count": facts.total_messages,
            "commit_count": len(facts.commits),
            "last_commit_at": iso_date(facts.commits[-1][1]) if facts.commits else None,
            "memories_extracted": {"trajectories": made[0], "experiences": made[1]},
            "contexts_used": facts.used,
            "user": caller.user,
        }
    )


@router.delete("/{session_id}")
def remove(caller: CurrentCaller, session_id: str) -> Response:
    """Delete a session and its trajectories, and cancel its tasks. Its lessons stay."""
    if not delete(caller.engine, [_address(caller, check_id("session id", session_id))]):
        raise missing("session", session_id)
    return caller.ok({"session_id": session_id})


@router.post("/{session_id}/used")
def used(caller: CurrentCaller, session_id: str, body: Used) -> Response:
    """Record which memories the session's agent was shown."""
    contexts = [one_line(uri) for uri in body.contexts or ()]
    with caller.engine.ledger.write(seconds=append_seconds(0)) as db:
        session_facts.note_used(db, caller.engine.scope, existing(db, caller, session_id), contexts)
    result = {"session_id": session_id, "contexts_used": len(contexts), "skills_used": 0}
    return caller.ok(result, body, "session.used")


@router.get("/{session_id}/context")
def context(
    caller: CurrentCaller, session_id: str, token_budget: Annotated[int, Query(ge=0)] = 128_000
) -> Response:
    """The summaries and the newest messages that fit the budget."""
    with caller.engine.ledger.read() as db:
        row = existing(db, caller, session_id)
        found = compress(db, row, token_budget)
        commits = session_facts.facts(db, row).commits
        names = [each.address.path.name for each in sessions.archives_of(db, row) if each.summary]
    kept = list(zip(names[len(names) - len(found.summaries) :], found.summaries, strict=True))
    summarized = sum(map(estimate_tokens, found.summaries))
    return caller.ok(
        {
            "latest_archive_overview": kept[-1][1] if kept else "",
            "pre_archive_abstracts": [{"archive_id": n, "abstract": text} for n, text in kept[:-1]],
            "messages": _written(found.messages),
            "estimatedTokens": found.tokens,
            "stats": {
                "totalArchives": len(commits),
                "includedArchives": len(kept),
                "droppedArchives": len(names) - len(kept),
                "failedArchives": sum(status == "failed" for status, _ in commits),
                "activeTokens": found.tokens - summarized,
                "archiveTokens": summarized,
            },
        }
    )


@router.get("/{session_id}/archives/{archive_id}")
def archive(caller: CurrentCaller, session_id: str, archive_id: str) -> Response:
    """One archive's summary and messages."""
    number = re.fullmatch(r"archive_([0-9]{1,9})", archive_id)
    with caller.engine.ledger.read() as db:
        for each in sessions.archives_of(db, existing(db, caller, session_id)):
            if number and each.address.number == int(number[1]):
                summary = each.summary or ""
                messages = sessions.archived_messages(db, each.id)
                result = {
                    "archive_id": archive_id,
                    "abstract": shorten(summary, 256),
                    "overview": summary,
                }
                return caller.ok(result | {"messages": _written(messages)})
    raise missing("archive", archive_id)


def _address(caller: Caller, name: str) -> Address:
    return Address(caller.engine.scope, "session", name)


def _written(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """An id is made from the message and its date, so it is the same in every answer."""
    written, times = [], dict[str, int]()
    for message in messages:
        own = digest(message.to_json())
        times[own] = times.get(own, 0) + 1
        # Clients know only these two roles.
        role = "assistant" if message.role == "assistant" else "user"
        written.append(
            {"id": f"msg_{digest(own, str(times[own]))}", **wire.write(message), "role": role}
        )
    return written
