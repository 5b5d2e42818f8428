"""The result of fitting a session into a token budget, as text or as chat messages.

It holds messages, so unlike the other results it loads pydantic. Hooks must not import it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from openviking.domain.messages import Message, ToolPart

INTRODUCTION = "Summary of this session so far:"


@dataclass(frozen=True)
class Context:
    """A session's summaries and recent messages, both oldest first. `tokens` is an estimate."""

    summaries: Sequence[str] = ()
    messages: Sequence[Message] = ()
    tokens: int = 0

    @property
    def text(self) -> str:
        return "\n".join([*self._summary_lines(), *map(as_text, self.messages)])

    def to_openai(self) -> list[dict[str, Any]]:
        """Return chat messages to send after your own system prompt."""
        chat: list[dict[str, Any]] = []
        if summary := "\n".join(self._summary_lines()):
            chat.append({"role": "user", "content": summary})
        for message in self.messages[:-1]:
            chat.extend(_as_openai(_with_calls_answered(message)))
        if self.messages:
            # The last message's calls stay open, because the caller may still answer them.
            chat.extend(_as_openai(self.messages[-1]))
        return chat

    def _summary_lines(self) -> list[str]:
        return [INTRODUCTION, *self.summaries] if self.summaries else []


def _with_calls_answered(message: Message) -> Message:
    """Give each open call a placeholder result, since the API refuses to go on past one."""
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
                "id": call.call_id,
                "type": "function",
                "function": {"name": call.name, "arguments": call.arguments},
            }
            for call in calls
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
