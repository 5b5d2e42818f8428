"""The moments at which memory may speak: a user's prompt, and a tool call with its result.

A hook loads this module after every tool call, so it imports little and defines no dataclass.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from openviking.domain.gaps import without_colours
from openviking.domain.tool_calls import PATH_KEYS, both_ends, without_server

_MOST_VALUES = 2000
_EDITORS = ("edit", "write", "patch", "replace", "create", "insert")


class Prompt(NamedTuple):
    text: str


class ToolUse(NamedTuple):
    # Without its MCP server's prefix.
    tool: str
    # Its command line, or else its file, or else its arguments.
    subject: str
    is_shell: bool
    is_on_files: bool
    # The files that it changes.
    edited: tuple[str, ...]
    # None until it has run.
    output: str | None
    # Whether the agent's harness flagged it. Many failures carry no flag.
    is_flagged: bool


Moment = Prompt | ToolUse


def tool_use(name: str, given: Any, result: Any, *, is_flagged: bool = False) -> ToolUse:
    """`given` and `result` are text or JSON values, as a hook or a message has them."""
    tool = without_server(name)
    arguments = given if isinstance(given, dict) else {}
    output = None if result is None else without_colours(both_ends("\n".join(_texts(result))))
    paths = [arguments[key] for key in PATH_KEYS if isinstance(arguments.get(key), str)]
    command = arguments.get("command") or arguments.get("cmd")
    if paths:
        is_edit = command != "view" and any(word in tool.lower() for word in _EDITORS)
        edited = (paths[0],) if is_edit and not is_flagged else ()
        return ToolUse(tool, paths[0], False, True, edited, output, is_flagged)
    subject = both_ends(" ".join(_texts(command or given)))
    if "*** Begin Patch" in subject or tool == "apply_patch":
        edited_files = tuple(re.findall(r"\*\*\* (?:Add|Update) File: ([^\n]+)", subject))
        return ToolUse(tool, " ".join(edited_files), False, True, edited_files, output, is_flagged)
    written = _written_by(subject) if command else ()
    return ToolUse(tool, subject, bool(command), False, written, output, is_flagged)


def _written_by(line: str) -> tuple[str, ...]:
    """The files that a command line fills from a here-document, or edits in place."""
    if "<<" in line:
        return tuple(re.findall(r"\b(?:cat +(?:<<\S+ +)?>>?|tee(?: -a)?) *['\"]?([\w./~-]+)", line))
    if "sed -i" in line:
        return tuple(re.findall(r" ([\w./~-]+)(?= *(?:$|[;&|\n]))", line))
    return ()


def _texts(value: Any) -> Iterator[str]:
    """The strings in a JSON value, in order."""
    stack = [value]
    for _ in range(_MOST_VALUES):
        if not stack:
            return
        item = stack.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict):
            stack += reversed(item.values())
        elif isinstance(item, list):
            stack += reversed(item)
