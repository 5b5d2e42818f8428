"""Messages, in the one shape that every transcript format is read into."""

import json
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal

from pydantic import ConfigDict

from openviking.domain.base import Value
from openviking.domain.recalled import HANDOUT_ID, is_own_tool, reads_memory
from openviking.domain.text import words
from openviking.domain.tool_calls import PATH_KEYS

Role = Literal["system", "user", "assistant", "tool"]
# As stored, it is what the source flagged. `verdicts.judged` replaces it by the verdict.
ToolStatus = Literal["succeeded", "failed", "refused", "never_ran", "unknown"]

# The name of a result that says how a background command ended. Its id is the command's handle.
BACKGROUND_END = "background command"
RECALLED = "[recalled memory]"

_SHELL_WORDS = frozenset(words("bash shell terminal sh exec execute run cmd command powershell"))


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
    def worked(self) -> bool:
        return self.status == "succeeded"

    @property
    def is_script(self) -> bool:
        """Whether it is JavaScript that calls other tools, as in Codex's code mode."""
        return self.name == "exec" and isinstance(self.input, str) and "tools." in self.input

    @property
    def shell_line(self) -> str | None:
        """The command line that it runs, if its tool is a shell."""
        return self.command_line if _is_shell(self.name) and not self.is_script else None

    @property
    def reads_a_file(self) -> bool:
        has_path = isinstance(self.input, dict) and any(key in self.input for key in PATH_KEYS)
        return has_path and bool({"read", "view", "cat", "open"}.intersection(words(self.name)))

    @property
    def uses_memory(self) -> bool:
        """Whether it calls this memory, which must not learn from itself."""
        return self.output == RECALLED or is_own_tool(self.name, self.output or "")

    @property
    def arguments(self) -> str:
        if isinstance(self.input, str):
            return self.input
        return json.dumps(self.input or {}, ensure_ascii=False, separators=(",", ":"))

    @property
    def command_line(self) -> str | None:
        """Its `command` argument as one line, whatever its tool is."""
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
    paired = [
        message.but(parts=tuple(new)) if message.tools else message
        for message, new in zip(messages, parts, strict=True)
    ]
    return list(_without_handouts(paired))


def _without_handouts(messages: Sequence[Message]) -> Iterator[Message]:
    """Blank an agent's work for `ov learn`, from its first handout until the user speaks again.

    Its replies, its files and its reports all retell other sessions.
    """
    is_learning = False
    for message in messages:
        if message.role == "user" and message.text:
            is_learning = False
        is_learning = is_learning or any(map(_has_handout, message.tools))
        if is_learning:
            yield message.but(parts=tuple(_blanked(part, message.role) for part in message.parts))
        else:
            yield message


def _has_handout(part: ToolPart) -> bool:
    return any(HANDOUT_ID.search(text) for text in (part.output or "", str(part.input)))


def _blanked(part: TextPart | ToolPart, role: Role) -> TextPart | ToolPart:
    if isinstance(part, TextPart):
        return TextPart(text=RECALLED) if role == "assistant" else part
    part = part.but(input={}) if part.is_call else part
    return part if part.output is None else part.but(output=RECALLED, status="succeeded")


def _answers(part: ToolPart, waiting: Sequence[tuple[int, int, ToolPart]]) -> bool:
    """A result does, and so does the same call sent again with its result."""
    if not waiting or not part.is_call:
        return bool(waiting)
    call = waiting[-1][2]
    return not part.is_open and (part.name, part.input) == (call.name, call.input)


def _unrecalled(part: ToolPart) -> ToolPart:
    if not part.output or part.went_wrong:
        return part
    is_ours = reads_memory(part.name, part.command_line, part.output)
    return part.but(output=RECALLED) if is_ours else part


@lru_cache(1000)
def _is_shell(tool: str) -> bool:
    return not _SHELL_WORDS.isdisjoint(words(tool.rpartition("__")[2]))
