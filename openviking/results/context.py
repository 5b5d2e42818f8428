"""The result of fitting a session into a token budget, as text or as chat messages.

It holds messages, so unlike the other results it loads pydantic. Hooks must not import it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from openviking.domain.messages import Message, TextPart, ToolPart

INTRODUCTION = "Summary of this session so far:"
_LEFT_OUT = "[Earlier messages are left out.]"
_STRAY_RESULT = "Result of an earlier tool call: "


@dataclass(frozen=True)
class Context:
    """A session's summaries and recent messages, both oldest first. `tokens` is an estimate."""

    summaries: Sequence[str] = ()
    messages: Sequence[Message] = ()
    tokens: int = 0
    # What did not fit: messages that no summary covers yet, and summaries.
    omitted_messages: int = 0
    omitted_summaries: int = 0
    # Whether the newest summary or message was shortened to fit.
    is_cut: bool = False

    @property
    def text(self) -> str:
        return "\n".join([*self._summary_lines(), *map(as_text, self.messages)])

    def to_openai(self) -> list[dict[str, Any]]:
        """Return chat messages to send after your own system prompt."""
        return [item for message in self._conversation() for item in _as_openai(message)]

    def to_responses(self) -> list[dict[str, Any]]:
        """Return input items for OpenAI's Responses API."""
        return [item for message in self._conversation() for item in _as_responses(message)]

    def to_anthropic(self) -> list[dict[str, Any]]:
        """Return messages for Anthropic's API. The user speaks first, and roles alternate."""
        turns: list[dict[str, Any]] = []
        ids: set[str] = set()
        for role, block in (e for each in self._conversation() for e in _as_anthropic(each, ids)):
            if not turns and role != "user":
                turns.append({"role": "user", "content": [{"type": "text", "text": _LEFT_OUT}]})
            if not turns or turns[-1]["role"] != role:
                turns.append({"role": role, "content": []})
            turns[-1]["content"].append(block)
        return turns

    def _conversation(self) -> Iterator[Message]:
        if summary := "\n".join(self._summary_lines()):
            yield Message(role="user", parts=(TextPart(text=summary),))
        yield from map(_with_calls_answered, self.messages[:-1])
        # The last message's calls stay open, because the caller may still answer them.
        yield from self.messages[-1:]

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
            yield {"role": "user", "content": f"{_STRAY_RESULT}{tool.output}"}
        elif tool.output is not None:
            yield {"role": "tool", "tool_call_id": tool.call_id, "content": tool.output}


def _as_responses(message: Message) -> Iterator[dict[str, Any]]:
    if message.text:
        yield {"role": message.role, "content": message.text}
    for call in (tool for tool in message.tools if tool.is_call):
        named = {"name": call.name, "arguments": call.arguments}
        yield {"type": "function_call", "call_id": call.call_id, **named}
    for tool in message.tools:
        if not tool.is_call:
            yield {"role": "user", "content": f"{_STRAY_RESULT}{tool.output}"}
        elif tool.output is not None:
            yield {"type": "function_call_output", "call_id": tool.call_id, "output": tool.output}


def _as_anthropic(message: Message, ids: set[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each block with its role. The API wants a call's id plain, and unlike all those in `ids`."""
    if message.text:
        role = "assistant" if message.role == "assistant" else "user"
        yield role, {"type": "text", "text": message.text}
    results = []
    for call in (tool for tool in message.tools if tool.is_call):
        call_id = re.sub(r"[^\w-]", "_", call.call_id, flags=re.ASCII) or "call"
        while call_id in ids:
            call_id += f"_{len(ids)}"
        ids.add(call_id)
        given = call.input if isinstance(call.input, dict) else {"input": call.input}
        yield "assistant", {"type": "tool_use", "id": call_id, "name": call.name, "input": given}
        if call.output is not None:
            result = {"tool_use_id": call_id, "content": call.output, "is_error": call.went_wrong}
            results.append({"type": "tool_result", **result})
    for block in results:
        yield "user", block
    for stray in (tool for tool in message.tools if not tool.is_call):
        yield "user", {"type": "text", "text": f"{_STRAY_RESULT}{stray.output}"}
