"""An archive's tool calls, each sorted by what it does."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from openviking.domain.messages import Message, ToolPart
from openviking.domain.text import one_line, words
from openviking.learning.builtin.shell import CommandSummary, read_command

# An action changes something through a tool of its own, a command runs a program, and an edit
# changes files. A chore changes something too, but is not worth a card. A note is the agent's
# own bookkeeping or reading on the web.
Kind = Literal["action", "command", "edit", "chore", "lookup", "note"]

EDIT_FILES, READ_FILES = "edit files", "read files"


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_READS = _vocabulary(
    """get list search find read view fetch lookup look check query describe show inspect browse
    retrieve count calculate compute estimate validate verify glob grep ls cat preview compare
    analyze analyse summarize track is has can"""
)
_WRITES = _vocabulary(
    """add create update set put post delete remove cancel send submit modify change edit write
    make apply assign reset enable disable toggle move start stop close mark upload insert save
    pay approve reject resolve restart reboot"""
)
_READ_NOUNS = _vocabulary("status details info information history balance output weather time")
_NOTES = _vocabulary("think thinking todo todos finish")
_NOTE_TOOLS = re.compile(
    r"update_plan|(Exit|Enter)PlanMode|AskUserQuestion|Task(Create|Update|Stop)?|Agent|Skill"
    r"|Kill(Shell|Bash)|write_stdin|(spawn|wait|close)_agent|task_tracker"
    r"|SendMessage|Team(Create|Delete)|ToolSearch|Web(Fetch|Search)"
)
_EDITS = _vocabulary("edit editor write patch replace create insert")
_PATH_KEYS = ("file_path", "path", "filename", "file", "notebook_path", "target_file")
_LAST_KEYS = 6
_PATCHED = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Call:
    # Its place among the archive's calls, from 0, and its message's, from 1.
    position: int
    message: int
    part: ToolPart
    kind: Kind
    command: CommandSummary | None
    files: tuple[str, ...]

    @property
    def tool(self) -> str:
        return one_line(self.part.name).replace("`", "")

    @property
    def runs(self) -> CommandSummary | None:
        """Its command, unless that only applies a patch."""
        return None if self.kind == "edit" else self.command

    @property
    def intent(self) -> str:
        if self.runs:
            return self.runs.job or f"run {self.runs.family}"
        if self.kind == "lookup" and self.files:
            return READ_FILES
        return EDIT_FILES if self.kind == "edit" else self.tool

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
        try:
            return json.loads(output) if output.lstrip().startswith(("{", "[")) else output
        except (ValueError, RecursionError):
            return output


def read_calls(messages: Sequence[Message]) -> list[Call]:
    calls: list[Call] = []
    for number, message in enumerate(messages, 1):
        for part in message.tools:
            if part.is_call and not (part.uses_memory or part.is_script):
                command = _command(part)
                files = _files(part, command)
                kind = _kind(part, command, files)
                calls.append(Call(len(calls), number, part, kind, command, files))
    return calls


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


def _command(part: ToolPart) -> CommandSummary | None:
    return None if part.shell_line is None else read_command(part.shell_line)


def _files(part: ToolPart, command: CommandSummary | None) -> tuple[str, ...]:
    if "patch" in (command.family if command else part.name):
        texts = (leaf for _, leaf in leaves(part.input) if isinstance(leaf, str))
        if patched := [name for text in texts for name in _PATCHED.findall(text)]:
            return tuple(patched)
    arguments = part.input if isinstance(part.input, dict) else {}
    return tuple(arguments[key] for key in _PATH_KEYS if isinstance(arguments.get(key), str))[:1]


def _kind(part: ToolPart, command: CommandSummary | None, files: tuple[str, ...]) -> Kind:
    name = _name_words(part)
    if command and not (files and "patch" in command.family):
        kinds: dict[str, Kind] = {"look": "lookup", "chore": "chore", "run": "command"}
        return kinds[command.purpose]
    if _NOTE_TOOLS.fullmatch(part.name) or (_NOTES.intersection(name) and not _is_crud(name)):
        return "note"
    if command or (files and _EDITS.intersection(name)):
        viewing = isinstance(part.input, dict) and part.input.get("command") == "view"
        return "lookup" if viewing else "edit"
    if name[:1] == ["check"] and name[1:2] in (["in"], ["out"]):
        return "action"
    verb = next((word for word in name if word in _READS or word in _WRITES), None)
    reads = verb in _READS if verb else bool(_READ_NOUNS.intersection(name[-1:]))
    return "lookup" if reads else "action"


def _is_crud(name: list[str]) -> bool:
    """`create_todo` is a to-do application's action; `TodoWrite` is an agent's scratch pad."""
    return name[0] in _WRITES and name[0] != "write"
