"""A session within a token budget, for an agent to go on from."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from openviking.domain.messages import Message, TextPart, ToolPart
from openviking.domain.text import estimate_tokens, head_and_tail
from openviking.store import sessions

_INTRODUCTION = "Summary of this session so far:"
_OVERHEAD = 8
_SHORTEST_CUT = 20


@dataclass(frozen=True)
class Context:
    """Both lists are oldest first. `tokens` is an estimate."""

    summaries: Sequence[str] = ()
    messages: Sequence[Message] = ()
    tokens: int = 0

    @property
    def text(self) -> str:
        return "\n".join([*self._summary_lines(), *map(_as_text, self.messages)])

    def to_openai(self) -> list[dict[str, Any]]:
        """Chat messages to send after your own system prompt."""
        summary = "\n".join(self._summary_lines())
        chat = [{"role": "user", "content": summary}] if summary else []
        answered = [*map(_answered, self.messages[:-1]), *self.messages[-1:]]
        return [*chat, *(item for message in answered for item in _as_openai(message))]

    def _summary_lines(self) -> list[str]:
        return [_INTRODUCTION, *self.summaries] if self.summaries else []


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
        room = (budget // 2 if live else budget) - estimate_tokens(_INTRODUCTION)
        if short := _cut_to_fit(latest, room):
            kept_summaries = [short.text]
            used = _cost(short) + estimate_tokens(_INTRODUCTION)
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
    return estimate_tokens(_as_text(message)) + _OVERHEAD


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


def _answered(message: Message) -> Message:
    """The API refuses a chat that goes on past a call with no result."""
    parts = (
        part.but(output="[no result]") if isinstance(part, ToolPart) and part.is_open else part
        for part in message.parts
    )
    return message.but(parts=tuple(parts))


def _as_text(message: Message) -> str:
    calls = (f"{tool.name}({tool.arguments}) -> {tool.output or ''}" for tool in message.tools)
    return f"{message.role}: " + "\n".join(filter(None, [message.text, *calls]))


def _as_openai(message: Message) -> Iterator[dict[str, Any]]:
    calls = [tool for tool in message.tools if tool.is_call]
    if calls:
        listed = [
            {
                "id": c.call_id,
                "type": "function",
                "function": {"name": c.name, "arguments": c.arguments},
            }
            for c in calls
        ]
        yield {"role": "assistant", "content": message.text or None, "tool_calls": listed}
    elif message.text:
        yield {"role": message.role, "content": message.text}
    for tool in message.tools:
        if not tool.is_call:
            # The API refuses a tool message whose call is not there.
            yield {"role": "user", "content": f"Result of an earlier tool call: {tool.output}"}
        elif tool.output is not None:
            yield {"role": "tool", "tool_call_id": tool.call_id, "content": tool.output}
