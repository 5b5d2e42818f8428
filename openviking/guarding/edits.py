"""What a call writes to which file."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from openviking.domain.invocations import invocation_of
from openviking.domain.shell import Command
from openviking.domain.tool_calls import PATH_KEYS

_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", re.MULTILINE)
_SUBSTITUTION = re.compile(r"s([^\w\s\\])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1")


class FileEdit(NamedTuple):
    path: str
    added: str
    # None if it takes the place of all that the file has.
    removed: str | None = ""
    # Which of the line's commands makes it.
    place: int = 0


def by_tool(texts: Sequence[tuple[str, str]]) -> list[FileEdit]:
    """From the texts in an editing tool's arguments, each with its key."""
    if patched := [each for _, text in texts for each in _patched(text)]:
        return patched
    paths = [value for key, value in texts if key in PATH_KEYS]
    if not paths or ("command", "view") in texts:
        return []
    old = [value for key, value in texts if key.lower().startswith("old")]
    new = [value for key, value in texts if key not in PATH_KEYS and value not in old]
    return [FileEdit(paths[0], "\n".join(new), "\n".join(old) if old else None)]


def by_commands(commands: Sequence[Command], line: str) -> Iterator[FileEdit]:
    folder = ""
    for place, command in enumerate(commands):
        if command.program == "cd":
            folder = posixpath.join(folder, *command.operands[:1])
        source = commands[place - 1] if command.is_filter and command.program == "tee" else command
        for path in _written(command):
            yield FileEdit(posixpath.join(folder, path), *_change(source, line), place)


def times_in(text: str, wanted: str) -> int:
    """The end of a longer name does not count, as `print(` in `pprint(`."""
    start = r"(?<!\w)" if re.match(r"\w", wanted, re.ASCII) else ""
    return len(re.findall(start + re.escape(wanted), text.replace("\\n", "\n"), re.ASCII))


def is_at(path: str, wanted: str) -> bool:
    """Whether it has this ending, or these names in a row. A `*` stands for part of one name."""
    if re.fullmatch(r"\.\w+(?:[ ,]+\.\w+)*", wanted) and path.endswith(
        tuple(re.split("[ ,]+", wanted))
    ):
        return True
    ours = [e.replace("[", "[[]") for e in wanted.split("/") if e not in ("", ".", "**")]
    theirs = path.split("/")
    rows = (theirs[start : start + len(ours)] for start in range(len(theirs) - len(ours) + 1))
    return bool(ours) and any(all(map(fnmatchcase, row, ours)) for row in rows)


def _patched(text: str) -> Iterator[FileEdit]:
    _, *parts = _PATCHED.split(text)
    for path, body in zip(parts[::2], parts[1::2], strict=True):
        added, removed = ([e[1:] for e in body.splitlines() if e[:1] == sign] for sign in "+-")
        yield FileEdit(path.strip(), "\n".join(added), "\n".join(removed))


def _written(command: Command) -> list[str]:
    found = [command.writes] if command.writes and not command.writes.startswith("/dev/") else []
    if command.program == "tee":
        found += command.operands
    elif command.program in ("sed", "perl") and invocation_of(command).writes_files:
        found += [each for each in command.operands if each][1:]
    return found


def _change(command: Command, line: str) -> tuple[str, str]:
    """What it adds and what it removes, as far as the line shows that."""
    if command.program in ("echo", "printf"):
        return " ".join(command.words[1:]), ""
    if command.program in ("sed", "perl"):
        found = _SUBSTITUTION.findall(" ".join(command.words[1:]))
        removed, added = ("\n".join(each[part] for each in found) for part in (1, 2))
        return added, removed.replace("\\", "")
    has_document = command.program in ("cat", "tee") and "<<" in line
    return line.partition("<<")[2] if has_document else "", ""
