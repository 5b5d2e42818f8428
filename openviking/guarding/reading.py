"""A call as a guard sees it: its commands, or its arguments, or what it writes to which file."""

import json
import posixpath
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from openviking.domain import shell
from openviking.domain.invocations import invocation_of
from openviking.domain.shell import Command
from openviking.domain.tool_calls import PATH_KEYS, without_server
from openviking.guarding.calls import haystack_of, is_editor, values_in
from openviking.guarding.commands import pattern_of

_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", re.MULTILINE)
_SHELL_TOOLS = re.compile(r"bash|sh$|shell|terminal|exec|command|cmd|^run$", re.IGNORECASE)
# After one of these, a program's name may lead to another program.
_SETS_THE_PATH = re.compile(r"activate|\bPATH=|\bsource |\b(?:nvm|pyenv|rbenv) ")


class FileEdit(NamedTuple):
    path: str
    added: str
    removed: str = ""


class PendingCall:
    """`folder` is the agent's working folder. Paths in it are taken from there."""

    def __init__(self, name: str, given: object, folder: str = "") -> None:
        if isinstance(given, str) and given.lstrip().startswith("{"):
            with suppress(ValueError, RecursionError):
                given = json.loads(given)
        self.tool = without_server(name)
        self._given = given
        self._folder = folder.replace("\\", "/").rstrip("/")

    @cached_property
    def haystack(self) -> str:
        return haystack_of(self.tool, self._given)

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
            (not path or _is_at(each.path, path))
            and (not text or each.added.count(text) > each.removed.count(text))
            for each in self.writings
        )

    @cached_property
    def writings(self) -> list[FileEdit]:
        texts = [(key, value) for key, value in values_in(self._given) if isinstance(value, str)]
        if is_editor(self.tool) or "apply_patch" in self.line:
            found = [each for _, text in texts for each in _patched(text)] or _edited(texts)
        else:
            found = [FileEdit(path, self.line) for each in self.commands for path in _written(each)]
        return [each._replace(path=self._local(each.path)) for each in found]

    def _local(self, path: str) -> str:
        path = posixpath.normpath(path.replace("\\", "/"))
        return path.removeprefix(f"{self._folder}/") if self._folder else path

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


def _patched(text: str) -> Iterator[FileEdit]:
    _, *parts = _PATCHED.split(text)
    for path, body in zip(parts[::2], parts[1::2], strict=True):
        added, removed = ([e[1:] for e in body.splitlines() if e[:1] == sign] for sign in "+-")
        yield FileEdit(path.strip(), "\n".join(added), "\n".join(removed))


def _edited(texts: list[tuple[str, str]]) -> list[FileEdit]:
    paths = [value for key, value in texts if key in PATH_KEYS]
    if not paths or ("command", "view") in texts:
        return []
    old = [value for key, value in texts if key.lower().startswith("old")]
    new = [value for key, value in texts if key not in PATH_KEYS and value not in old]
    return [FileEdit(paths[0], "\n".join(new), "\n".join(old))]


def _written(command: Command) -> list[str]:
    found = [command.writes] if command.writes and not command.writes.startswith("/dev/") else []
    if command.program == "tee":
        found += command.operands
    elif command.program in ("sed", "perl") and invocation_of(command).writes_files:
        found += [each for each in command.operands if each][1:]
    return found


def _is_at(path: str, wanted: str) -> bool:
    """Whether it has this ending, or these names in a row. A `*` stands for part of one name."""
    if re.fullmatch(r"\.\w+(?:[ ,]+\.\w+)*", wanted) and path.endswith(
        tuple(re.split("[ ,]+", wanted))
    ):
        return True
    ours = [e.replace("[", "[[]") for e in wanted.split("/") if e not in ("", ".", "**")]
    theirs = path.split("/")
    rows = (theirs[start : start + len(ours)] for start in range(len(theirs) - len(ours) + 1))
    return bool(ours) and any(all(map(fnmatchcase, row, ours)) for row in rows)
