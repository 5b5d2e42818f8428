"""A session within a token budget, for an agent to go on from."""

import json
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection

from openviking.domain.messages import Message, TextPart, ToolPart
from openviking.domain.text import estimate_tokens, head_and_tail
from openviking.results.context import INTRODUCTION, Context, as_text
from openviking.store import sessions

_OVERHEAD = 8
_SHORTEST_CUT = 20


def compress(db: Connection, session_id: int, budget: int) -> Context:
    """The latest summary, then the newest messages, then older summaries, while they fit."""
    archives = sessions.archives_of(db, session_id)
    summaries = [archive.summary for archive in reversed(archives) if archive.summary]
    live = sessions.live_messages(db, session_id)

    def newest_first() -> Iterator[Message]:
        yield from reversed(live)
        # An archive that has no summary yet stands in for it with its own messages.
        for archive in reversed(archives):
            if not archive.summary:
                yield from reversed(sessions.archived_messages(db, archive.id))

    kept_summaries, kept, used = [], list[Message](), 0
    if summaries:
        latest = Message(role="user", parts=(TextPart(text=summaries[0]),))
        room = (budget // 2 if live else budget) - estimate_tokens(INTRODUCTION)
        if short := _cut_to_fit(latest, room):
            kept_summaries = [short.text]
            used = _cost(short) + estimate_tokens(INTRODUCTION)
    for message in (m for m in newest_first() if m.role != "system"):
        fitting = message if kept else _cut_to_fit(message, budget - used)
        if not fitting or used + _cost(fitting) > budget:
            break
        kept.append(fitting)
        used += _cost(fitting)
    for summary in summaries[1:] if kept_summaries else ():
        if used + estimate_tokens(summary) + 1 > budget:
            break
        kept_summaries.append(summary)
        used += estimate_tokens(summary) + 1
    return Context(kept_summaries[::-1], kept[::-1], used)


def _cost(message: Message) -> int:
    return estimate_tokens(as_text(message)) + _OVERHEAD


def _cut_to_fit(message: Message, tokens: int) -> Message | None:
    limit, short = tokens * 4, message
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
