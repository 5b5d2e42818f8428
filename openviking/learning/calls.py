"""An archive's tool calls, each sorted by what it does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from openviking.domain.base import json_or
from openviking.domain.invocations import Invocation, invocations, main_invocations
from openviking.domain.messages import Message, ToolPart
from openviking.domain.text import one_line, words
from openviking.domain.tool_calls import PATH_KEYS
from openviking.domain.tool_names import WRITES, only_reads

# An action changes something through a tool of its own, a command runs a program, and an edit
# changes files. A note is the agent's own bookkeeping or reading on the web.
Kind = Literal["action", "command", "edit", "lookup", "note"]


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NOTES = _vocabulary("think thinking todo todos finish")
_NOTE_TOOLS = re.compile(
    r"update_plan|(Exit|Enter)PlanMode|AskUserQuestion|Task(Create|Update|Stop)?|Agent|Skill"
    r"|Kill(Shell|Bash)|write_stdin|(spawn|wait|close)_agent|task_tracker"
    r"|SendMessage|Team(Create|Delete)|ToolSearch|Web(Fetch|Search)"
)
_EDITS = _vocabulary("edit editor write patch replace create insert")
_FILE_SEARCHES = _vocabulary(
    "grep glob ls list_directory search_file_content taskoutput bashoutput"
)
_LAST_KEYS = 6
_PATCHED = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Call:
    # Its place among the archive's calls, from 0, and its message's, from 1.
    position: int
    message: int
    part: ToolPart
    kind: Kind
    files: tuple[str, ...]

    @cached_property
    def tool(self) -> str:
        return one_line(self.part.name).replace("`", "")

    @cached_property
    def runs(self) -> tuple[Invocation, ...]:
        line = self.part.shell_line
        return main_invocations(line) if line else ()

    @property
    def is_on_machine(self) -> bool:
        """Whether it uses a shell or files, and not a service's tool."""
        searches = self.tool.lower() in _FILE_SEARCHES
        return bool(self.part.shell_line is not None or self.files or searches)

    @property
    def is_api(self) -> bool:
        return not self.is_on_machine and self.kind != "note"

    @property
    def is_mcp(self) -> bool:
        """Whether its tool is known to be a service's, and not one of the agent's harness."""
        return self.is_api and "__" in self.part.name

    @property
    def arguments(self) -> dict[str, Any]:
        return self.part.input if isinstance(self.part.input, dict) else {}

    @property
    def worked(self) -> bool:
        return self.part.worked

    @cached_property
    def result(self) -> Any:
        """The output as JSON if it is an object or a list, or else as text."""
        output = self.part.output or ""
        return json_or(output, output) if output.lstrip().startswith(("{", "[")) else output


def read_calls(messages: Sequence[Message]) -> list[Call]:
    calls: list[Call] = []
    for number, message in enumerate(messages, 1):
        for part in message.tools:
            if part.is_call and not (part.uses_memory or part.is_script):
                files = _files(part)
                calls.append(Call(len(calls), number, part, kind_of(part, files), files))
    return calls


def is_coding(calls: Sequence[Call]) -> bool:
    """Whether the agent worked mostly with a shell and files."""
    return sum(call.is_on_machine for call in calls) > sum(call.is_api for call in calls)


def leaves(value: Any) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each scalar of a JSON value, with the first key that leads to it and the last few."""
    stack: list[Iterator[tuple[tuple[str, ...], Any]]] = [iter([((), value)])]
    while stack:
        for keys, item in stack[-1]:
            if isinstance(item, dict | list):
                stack.append(_children(keys, item))
                break
            yield keys, item
        else:
            stack.pop()


def _children(
    keys: tuple[str, ...], item: dict[str, Any] | list[Any]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(item, list):
        return ((keys, inner) for inner in item)
    kept = (*keys[:1], *keys[1:][-_LAST_KEYS:])
    return (((*kept, key), inner) for key, inner in item.items())


def _name_words(part: ToolPart) -> list[str]:
    return words(part.name.rpartition("__")[2])


def _files(part: ToolPart) -> tuple[str, ...]:
    if "patch" in (part.shell_line or part.name):
        texts = (leaf for _, leaf in leaves(part.input) if isinstance(leaf, str))
        if patched := [name for text in texts for name in _PATCHED.findall(text)]:
            return tuple(patched)
    arguments = part.input if isinstance(part.input, dict) else {}
    return tuple(arguments[key] for key in PATH_KEYS if isinstance(arguments.get(key), str))[:1]


def kind_of(part: ToolPart, files: tuple[str, ...]) -> Kind:
    name = _name_words(part)
    if part.shell_line is not None:
        every = invocations(part.shell_line)
        if files or any(each.writes_files for each in every):
            return "edit"
        return "lookup" if all(each.command.only_looks for each in every) else "command"
    # In Codex's code mode, a script that broke and a wait for one are the harness's own business.
    if isinstance(part.input, dict) and (part.name == "script" or "cell_id" in part.input):
        return "note"
    if _NOTE_TOOLS.fullmatch(part.name.rpartition("__")[2]) or (
        _NOTES.intersection(name) and not _is_crud(name)
    ):
        return "note"
    if files and _EDITS.intersection(name):
        viewing = isinstance(part.input, dict) and part.input.get("command") == "view"
        return "lookup" if viewing else "edit"
    return "lookup" if only_reads(name) else "action"


def _is_crud(name: list[str]) -> bool:
    """`create_todo` is a to-do application's action; `TodoWrite` is an agent's scratch pad."""
    return name[0] in WRITES and name[0] != "write"
