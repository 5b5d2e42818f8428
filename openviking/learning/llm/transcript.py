"""An archive as compact text for the model, in windows that fit its context."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from openviking.domain.messages import BACKGROUND_END, Message, TextPart, ToolPart
from openviking.domain.text import estimate_tokens, head_and_tail, one_line, whole_sentences
from openviking.learning.llm.results import ResultCutter

# In tokens.
SMALLEST_WINDOW = 100
# The most characters of each that are shown. Longer text keeps its head and tail.
_USER = 8000
_AGENT = 2000
_ARGUMENT = 500
_ARGUMENTS = 2000
_FILE_OR_LOG = 800
_ERROR = 2000
_LABELS = {
    "succeeded": "result",
    "failed": "FAILED",
    "refused": "REFUSED",
    "never_ran": "NEVER RAN",
    "unknown": "OUTCOME NOT KNOWN",
}


@dataclass(frozen=True)
class TranscriptLine:
    message: int
    text: str
    opens_turn: bool = False
    tool: str = ""

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.text) + 1

    def within(self, tokens: int) -> "TranscriptLine":
        if self.tokens <= tokens:
            return self
        text = head_and_tail(self.text, max(60, len(self.text) * tokens // self.tokens - 60))
        return TranscriptLine(self.message, text, self.opens_turn, self.tool)


def whole_lines(messages: Sequence[Message]) -> list[TranscriptLine]:
    """Every message and every call, each cut to a limit."""
    lines = []
    results = ResultCutter()
    for number, message in enumerate(messages, 1):
        for part in message.parts if message.role != "system" else ():
            if isinstance(part, TextPart):
                by_user = message.role == "user"
                text = indented(part.text, _USER if by_user else _AGENT)
                speaker = "user" if by_user else "agent"
                lines.append(
                    TranscriptLine(number, f"[{number}] {speaker}: {text}", opens_turn=by_user)
                )
            elif not (part.uses_memory or part.name == BACKGROUND_END):
                text = f"[{number}] {_tool(part, results)}"
                lines.append(TranscriptLine(number, text, tool=one_line(part.name)))
    return lines


def window_end(lines: Sequence[TranscriptLine], start: int, tokens: int) -> int:
    """Where the window from `start` ends: before a user turn, if one is in its later half."""
    used, turn = 0, None
    for end in range(start, len(lines)):
        if lines[end].opens_turn and used >= tokens / 2:
            turn = end
        used += lines[end].tokens
        if used > tokens and end > start:
            return turn or end
    return len(lines)


def indented(text: str, limit: int | None = None) -> str:
    """Later lines are indented, so that no text can pass for the start of another message."""
    lines = whole_sentences(text.strip(), limit or len(text)).splitlines()
    return "\n    ".join(line.rstrip() for line in lines if line.strip())


def _tool(part: ToolPart, results: ResultCutter) -> str:
    name = one_line(part.name)
    if part.is_call:
        arguments = part.but(input=_short_values(part.input)).arguments
        head = f"call {name} {indented(arguments, _ARGUMENTS)}"
    else:
        head = f"earlier call {name}".rstrip()
    if part.output is None:
        return f"{head}\n  no result"
    if part.shell_line is not None or part.reads_a_file:
        output = indented(part.output, _ERROR if part.went_wrong else _FILE_OR_LOG)
    else:
        output = indented(results.shortened(part.output))
    return f"{head}\n  {_LABELS[part.status]}: {output}"


def _short_values(value: Any) -> Any:
    """Long values are cut one by one, so that every argument's name still shows."""
    if isinstance(value, dict):
        return {key: _short_values(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_short_values(item) for item in value]
    return head_and_tail(value, _ARGUMENT) if isinstance(value, str) else value
