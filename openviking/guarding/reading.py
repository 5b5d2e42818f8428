"""A call as a guard sees it: its commands, or its arguments, or what it writes to which file."""

import json
import posixpath
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from openviking.domain import shell
from openviking.domain.shell import Command
from openviking.domain.tool_calls import without_server
from openviking.guarding import edits
from openviking.guarding.calls import haystack_of, is_editor, values_in
from openviking.guarding.commands import pattern_of
from openviking.guarding.edits import FileEdit

_FOLDER_KEYS = ("workdir", "cwd", "dir_path")
_ELSEWHERE = re.compile(r"[/~$]|[A-Za-z]:/")
_SHELL_TOOLS = re.compile(r"bash|sh$|shell|terminal|exec|command|cmd|^run$", re.IGNORECASE)
# After one of these, a program's name may lead to another program.
_SETS_THE_PATH = re.compile(r"activate|\bPATH=|\bsource |\b(?:nvm|pyenv|rbenv) ")


class Site(NamedTuple):
    """Where a call is made. Only a hook knows that."""

    root: str = ""
    folder: str = ""
    # Gives the text of a file, by its path from the root.
    read: Callable[[str], str] = lambda _: ""


_UNKNOWN = Site()


class PendingCall:
    def __init__(self, name: str, given: object, site: Site = _UNKNOWN) -> None:
        if isinstance(given, str) and given.lstrip().startswith("{"):
            with suppress(ValueError, RecursionError):
                given = json.loads(given)
        self.tool = without_server(name)
        self._given = given
        self._site = site

    @cached_property
    def haystack(self) -> str:
        return haystack_of(self.tool, self._given, self._site.folder)

    @cached_property
    def line(self) -> str:
        """Its command line, if its tool is a shell."""
        given = self._given
        if isinstance(given, dict):
            given = given.get("command") or given.get("cmd") or given.get("commands")
        if not _SHELL_TOOLS.search(self.tool):
            return ""
        if isinstance(given, list):
            words = list(map(str, given))
            return "\n".join(words) if words and " " in words[0] else shlex.join(words)
        return given if isinstance(given, str) else ""

    @cached_property
    def commands(self) -> list[Command]:
        return shell.parse_all(self.line) if self.line else []

    def places_of(self, literal: str, *, as_typed: bool = False, unless: str = "") -> list[int]:
        """Which of its commands are the named one. A tool's call is its own only command."""
        name, _, arguments = literal.partition(" ")
        if without_server(name).casefold() == self.tool.casefold() and not self.line:
            return [0] if self._has(arguments) and not (unless and self._has(unless)) else []
        if as_typed and _SETS_THE_PATH.search(self.line):
            return []
        pattern = pattern_of(literal)
        return [
            place
            for place, command in enumerate(self.commands)
            if pattern.matches(command, as_typed=as_typed)
            if not (unless and self._is_lifted(place, unless))
            # Whoever throws its errors away expects that it may be missing.
            if not (as_typed and command.hides_errors)
        ]

    def writes(self, path: str, text: str) -> bool:
        """Whether it adds `text` to a file at `path`. Either may be left out."""
        return any(
            (not path or edits.is_at(each.path, path)) and (not text or self._adds(each, text))
            for each in self.edits
        )

    @cached_property
    def edits(self) -> list[FileEdit]:
        """Their paths are from the project's root, if they are in it."""
        texts = [(key, value) for key, value in values_in(self._given) if isinstance(value, str)]
        is_tool = is_editor(self.tool) or "apply_patch" in self.line
        found = edits.by_tool(texts) if is_tool else edits.by_commands(self.commands, self.line)
        own = [value for key, value in texts if key in _FOLDER_KEYS]
        return [each._replace(path=self._local(*own[:1], each.path)) for each in found]

    def _adds(self, edit: FileEdit, text: str) -> bool:
        if not (added := edits.times_in(edit.added, text)):
            return False
        before = self._site.read(edit.path) if edit.removed is None else edit.removed
        return added > edits.times_in(before, text)

    def _local(self, *steps: str) -> str:
        root, *way = (each.replace("\\", "/") for each in (*self._site[:2], *steps))
        path = ""
        for step in way:
            path = step if _ELSEWHERE.match(step) else posixpath.join(path, step)
        path = posixpath.normpath(path)
        return path.removeprefix(f"{root.rstrip('/')}/") if root else path

    def _has(self, arguments: str) -> bool:
        """Each is `name=value`, or a name whose value is anything but empty or false."""
        given = [(key, _as_text(value)) for key, value in values_in(self._given)]
        for word in (*pattern_of(arguments).prefix, *pattern_of(arguments).words):
            name, has_value, wanted = word.partition("=")
            own = [value for key, value in given if key == name]
            if has_value and wanted and _as_text(wanted) not in own:
                return False
            if not wanted and not set(own) - {"", "false", "none"}:
                return False
        return True

    def _is_lifted(self, place: int, unless: str) -> bool:
        command = self.commands[place]
        if unless.startswith("-"):
            return pattern_of(f"{shlex.quote(command.words[0])} {unless}").matches(command)
        # A variable may be exported earlier in the line, or given as an argument.
        earlier = self.commands[: place + 1]
        return any(word.startswith(unless) for e in earlier for word in (*e.prefix, *e.words))


def _as_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).casefold()
