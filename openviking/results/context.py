"""A session cut to a token budget. It holds messages, and so loads pydantic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from openviking.domain.messages import Message, ToolPart

INTRODUCTION = "Summary of this session so far:"


@dataclass(frozen=True)
class Context:
    """Both lists are oldest first. `tokens` is an estimate."""

    summaries: Sequence[str] = ()
    messages: Sequence[Message] = ()
    tokens: int = 0

    @property
    def text(self) -> str:
        return "\n".join([*self._summary_lines(), *map(as_text, self.messages)])

    def to_openai(self) -> list[dict[str, Any]]:
        """Chat messages to send after your own system prompt."""
        summary = "\n".join(self._summary_lines())
        chat = [{"role": "user", "content": summary}] if summary else []
        answered = [*map(_answered, self.messages[:-1]), *self.messages[-1:]]
        return [*chat, *(item for message in answered for item in _as_openai(message))]

    def _summary_lines(self) -> list[str]:
        return [INTRODUCTION, *self.summaries] if self.summaries else []


def _answered(message: Message) -> Message:
    """The API refuses a chat that goes on past a call with no result."""
    parts = (
        part.but(output="[no result]") if isinstance(part, ToolPart) and part.is_open else part
        for part in message.parts
    )
    return message.but(parts=tuple(parts))


def as_text(message: Message) -> str:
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
