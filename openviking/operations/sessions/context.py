"""A session cut to a token budget, for an agent to go on from. It runs in the caller's thread."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from openviking.domain.messages import Message, TextPart, ToolPart
from openviking.domain.names import check_id
from openviking.domain.text import estimate_tokens, head_and_tail
from openviking.engine import Engine
from openviking.operations.lookup import at_least
from openviking.operations.sessions.lifecycle import existing
from openviking.results.context import INTRODUCTION, Context, as_text
from openviking.store.sessions import live_messages, session_facts, sessions, summaries

_OVERHEAD = 8
_SHORTEST_CUT = 20


@dataclass(frozen=True)
class ContextDetails:
    context: Context
    # The names of the archives whose summaries the context may hold, oldest first.
    summarized: list[str]
    archives: int
    failed_archives: int


def context(engine: Engine, session_id: str, budget: int) -> Context:
    """It is empty if the session does not exist."""
    at_least(0, "budget", budget)
    with engine.read_scope() as (db, scope_id):
        row = sessions.find_session(db, scope_id, check_id("session id", session_id))
        return _compress(db, row, budget) if row else Context([], [])


def context_details(engine: Engine, session_id: str, budget: int) -> ContextDetails:
    """The context of a session that must exist, with the counts that HTTP clients expect."""
    with engine.ledger.read() as db:
        row = existing(db, engine, session_id)
        statuses = session_facts.count_commits(db, row)
        numbers = [each.number for each in reversed(summaries.unfolded(db, row)) if each.text]
        return ContextDetails(
            context=_compress(db, row, budget),
            summarized=[f"archive_{number:03}" for number in numbers],
            archives=statuses.total(),
            failed_archives=statuses["failed"],
        )


def _compress(db: Connection, session_id: int, budget: int) -> Context:
    """The latest summary, then the newest messages, then older summaries, while they fit."""
    unfolded = summaries.unfolded(db, session_id)
    texts = [each.text for each in unfolded if each.text]
    unsummarized = summaries.count_unsummarized(db, session_id)

    def newest_first() -> Iterator[Message]:
        yield from live_messages.newest_first(db, session_id)
        # An archive that has no summary yet is represented by its own messages.
        for each in unfolded:
            if not each.text:
                yield from reversed(sessions.stored_messages(db, each.archive_id))

    kept_summaries: list[str] = []
    kept: list[Message] = []
    used = 0
    is_cut = False
    if texts:
        latest = Message(role="user", parts=(TextPart(text=texts[0]),))
        share = budget // 2 if unsummarized else budget
        if short := _cut_to_fit(latest, share - estimate_tokens(INTRODUCTION)):
            kept_summaries = [short.text]
            used = _cost(short) + estimate_tokens(INTRODUCTION)
            is_cut = short != latest
    for message in newest_first():
        if message.role == "system":
            continue
        # Only the newest message may be cut.
        fitting = message if kept else _cut_to_fit(message, budget - used)
        if not fitting or used + _cost(fitting) > budget:
            break
        kept.append(fitting)
        used += _cost(fitting)
        is_cut |= fitting != message
    for summary in texts[1:] if kept_summaries else ():
        if used + estimate_tokens(summary) + 1 > budget:
            break
        kept_summaries.append(summary)
        used += estimate_tokens(summary) + 1
    return Context(
        kept_summaries[::-1],
        kept[::-1],
        used,
        omitted_messages=unsummarized - len(kept),
        omitted_summaries=summaries.count_unfolded(db, session_id) - len(kept_summaries),
        is_cut=is_cut,
    )


def _cost(message: Message) -> int:
    return estimate_tokens(as_text(message)) + _OVERHEAD


def _cut_to_fit(message: Message, tokens: int) -> Message | None:
    limit = tokens * 4
    short = message
    while _cost(short) > tokens:
        if limit < _SHORTEST_CUT:
            return None
        short = message.but(parts=tuple(_cut(part, limit) for part in message.parts))
        limit = limit * 4 // 5
    return short


def _cut(part: TextPart | ToolPart, limit: int) -> TextPart | ToolPart:
    if isinstance(part, TextPart):
        return TextPart(text=head_and_tail(part.text, limit))
    if isinstance(part.input, dict):
        given = {name: _cut_value(value, limit) for name, value in part.input.items()}
    else:
        given = _cut_value(part.input, limit)
    return part.but(input=given, output=_cut_value(part.output, limit))


def _cut_value(value: Any, limit: int) -> Any:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    short = head_and_tail(text, limit)
    return value if short == text else short
