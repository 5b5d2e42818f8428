"""Codex's code mode, in which every call is JavaScript that runs the real tools.

A script is replaced by the calls that it made. The event stream has them. In a rollout with no
events, they are read from the script's text and from the results that it printed.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import zip_longest
from typing import Any

from openviking.domain.base import dig, text_at
from openviking.domain.messages import Message, ToolPart
from openviking.transcripts.items import call, clean, result

_COMMAND = re.compile(
    r"""tools\.(?:exec_command|shell_command)\(\s*\{[^{}]{0,500}?\b(?:cmd|command)["']?\s*:\s*"""
    r"""(["'`])((?:\\.|(?!\1)[^\\])*+)\1""",
    re.DOTALL,
)
_POLL = re.compile(r"""tools\.write_stdin\(\s*\{[^{}]{0,200}?session_id["']?\s*:\s*(\d{1,15})""")
_PATCHED = re.compile(r"\*\*\* (?:Add|Update|Delete) File: ((?:(?!\\n)[^\n\"`])+)")
_HEADER = re.compile(r"\AScript completed\n(?:.*\n){0,2}?Output:\n")
_ESCAPES = {"n": "\n", "t": "\t"}
_STATUSES = {"completed": "succeeded", "failed": "failed", "declined": "refused"}


class Scripts:
    def __init__(self) -> None:
        # The text of each script that has no result yet, by its call's id.
        self._open: dict[str, str] = {}
        self._has_events = False
        self._has_failed_event = False

    def read_event(self, item: Any, date: datetime | None) -> Message:
        """The call that an event tells of, if a script made it. Others have their own items."""
        is_ours = self._open or str(dig(item, "id")).startswith("exec-")
        parts = tuple(_calls_of_event(item)) if is_ours else ()
        self._has_events |= bool(parts)
        self._has_failed_event |= any(part.went_wrong for part in parts)
        return Message(role="assistant", parts=parts, created_at=date)

    def unwrapped(self, message: Message, item: Any) -> Message:
        """A script's call becomes nothing, and its result what the events have not told."""
        if len(message.tools) != 1:
            return message
        (part,) = message.tools
        if part.name == "exec" and isinstance(part.input, str) and part.is_open:
            self._open[part.call_id] = part.input
            self._has_failed_event = False
            return message.but(parts=())
        if part.is_call or (code := self._open.pop(part.call_id, None)) is None:
            return message
        parts = [] if self._has_events else list(_calls_of_text(part.call_id, code, item))
        is_explained = self._has_failed_event or any(each.went_wrong for each in parts)
        if (part.output or "").startswith(
            ("Script failed", "Script terminated")
        ) and not is_explained:
            script = call(part.call_id, "script", {"code": code})
            parts.append(script.but(output=part.output, status="failed"))
            # A command whose result was never printed may be the very thing that broke.
            parts = [each for each in parts if each.output is not None]
        return message.but(role="assistant", parts=tuple(parts))


def _calls_of_event(item: Any) -> Iterator[ToolPart]:
    kind = dig(item, "type")
    status = _STATUSES.get(str(dig(item, "status")), "unknown")
    if kind == "CommandExecution":
        line = call("", "", {"command": item.get("command")}).command_line
        made = call(item.get("id"), "exec_command", {"cmd": line})
        code = item.get("exit_code")
        heading = f"Exit code: {code}\n" if isinstance(code, int) and code else ""
        output = heading + (text_at(item, "aggregated_output") or "")
        yield made.but(output=clean(output), status="failed" if heading else status)
    elif kind == "FileChange" and isinstance(item.get("changes"), dict):
        output = clean((text_at(item, "stdout") or "") + (text_at(item, "stderr") or ""))
        for path, change in item["changes"].items():
            patch = text_at(change, "unified_diff") or text_at(change, "content") or ""
            made = call(item.get("id"), "apply_patch", {"path": path, "patch": patch})
            yield made.but(output=output, status=status)
    elif kind == "McpToolCall":
        name = f"mcp__{item.get('server')}__{item.get('tool')}"
        answer = result("", item.get("error") or dig(item, "result", "content"))
        yield call(item.get("id"), name, item.get("arguments")).but(
            output=answer.output, status=status
        )


def _calls_of_text(call_id: str, code: str, item: Any) -> Iterator[ToolPart]:
    """Commands and results are matched by their order, and only if there are as many of each."""
    commands = [
        call(f"{call_id}-{n}", "exec_command", {"cmd": _unescaped(text)})
        for n, (quote, text) in enumerate(_COMMAND.findall(code))
        if not (quote == "`" and "${" in text)
    ]
    polls = [call(call_id, "write_stdin", {"session_id": int(n)}) for n in _POLL.findall(code)]
    calls = [*commands, *polls]
    output = item.get("output")
    blocks = output if isinstance(output, list) else [{"text": output}]
    texts = [text_at(block, "text") or "" for block in blocks]
    printed = list(_printed_results(texts))
    has_ended_well = bool(_HEADER.match("".join(texts[:1])))
    if has_ended_well and "tools.apply_patch(" in code:
        for number, path in enumerate(_PATCHED.findall(code)):
            edit = call(f"{call_id}-patch-{number}", "apply_patch", {"path": path})
            yield edit.but(output="", status="succeeded")
    if len(calls) == 1:
        printed = printed[-1:]
    if has_ended_well and not printed and code.count("tools.") == len(commands):
        # The script printed each command's output alone, with no exit status.
        printed = texts[1:] or [_HEADER.sub("", texts[0])]
    for made, text in zip_longest(calls, printed if len(printed) == len(calls) else []):
        answer = None if text is None else result(call_id, text)
        yield made.but(output=answer.output, status=answer.status) if answer else made


def _printed_results(texts: Sequence[str]) -> Iterator[str]:
    for line in "\n".join(texts).split("\n"):
        with suppress(ValueError, RecursionError):
            if line.startswith("{") and {"exit_code", "session_id"} & json.loads(line).keys():
                yield line


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text, flags=re.DOTALL)
