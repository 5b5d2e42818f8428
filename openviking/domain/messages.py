"""Messages, in the one shape that every transcript format is read into."""

import json
import shlex
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict

from openviking.domain.base import Value
from openviking.domain.recalled import reads_memory

Role = Literal["system", "user", "assistant", "tool"]
ToolStatus = Literal["succeeded", "failed", "refused", "unknown"]


class TextPart(Value):
    model_config = ConfigDict(extra="forbid")

    text: str


class ToolPart(Value):
    """A call with its result. `input` is None for a result whose call is not known."""

    call_id: str
    name: str = ""
    input: Any = None
    output: str | None = None
    status: ToolStatus = "unknown"

    @property
    def is_call(self) -> bool:
        return self.input is not None

    @property
    def is_open(self) -> bool:
        return self.is_call and self.output is None

    @property
    def went_wrong(self) -> bool:
        return self.status in ("failed", "refused")

    @property
    def arguments(self) -> str:
        if isinstance(self.input, str):
            return self.input
        return json.dumps(self.input or {}, ensure_ascii=False, separators=(",", ":"))

    @property
    def command_line(self) -> str | None:
        """What it runs, if its tool is a shell."""
        given = self.input
        if isinstance(given, dict):
            given = given.get("command") or given.get("cmd") or given.get("commands")
        if isinstance(given, list):
            argv = [str(word) for word in given]
            return argv[2] if argv[1:2] in (["-c"], ["-lc"]) and argv[2:] else shlex.join(argv)
        return given if isinstance(given, str) else None


class Message(Value):
    role: Role
    parts: tuple[TextPart | ToolPart, ...]
    created_at: datetime | None = None

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if isinstance(part, TextPart))

    @property
    def tools(self) -> list[ToolPart]:
        return [part for part in self.parts if isinstance(part, ToolPart)]


def pair_results(messages: Sequence[Message]) -> list[Message]:
    """Move each result into the nearest earlier open call with its id.

    The list keeps its length, so a message that held only results comes back with no parts.
    What the agent read from this memory is left out, so that no lesson confirms itself.
    """
    parts: list[list[TextPart | ToolPart]] = []
    waiting: dict[str, list[tuple[int, int, ToolPart]]] = defaultdict(list)
    for row, message in enumerate(messages):
        parts.append([])
        opened = []
        for part in message.parts:
            if isinstance(part, ToolPart) and _answers(part, waiting[part.call_id]):
                at, column, call = waiting[part.call_id].pop()
                parts[at][column] = _unrecalled(call.but(output=part.output, status=part.status))
                continue
            if isinstance(part, ToolPart) and part.is_open:
                opened.append((row, len(parts[row]), part))
            parts[row].append(_unrecalled(part) if isinstance(part, ToolPart) else part)
        # Parallel calls that share an id, or have none, are answered in the order they were made.
        for entry in reversed(opened):
            waiting[entry[2].call_id].append(entry)
    return [
        message.but(parts=tuple(new)) if message.tools else message
        for message, new in zip(messages, parts, strict=True)
    ]


def _answers(part: ToolPart, waiting: Sequence[tuple[int, int, ToolPart]]) -> bool:
    """A result does, and so does the same call sent again with its result."""
    if not waiting or not part.is_call:
        return bool(waiting)
    call = waiting[-1][2]
    return not part.is_open and (part.name, part.input) == (call.name, call.input)


def _unrecalled(part: ToolPart) -> ToolPart:
    ours = part.output and not part.went_wrong and reads_memory(part.name, part.command_line)
    return part.but(output="[recalled memory]") if ours else part
