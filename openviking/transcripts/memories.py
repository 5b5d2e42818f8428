"""Sources that are memories already: Markdown notes, and another OpenViking's workspace."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from openviking.domain.digests import digest
from openviking.domain.notes import Note, check_note, own_category
from openviking.errors import InputError
from openviking.store.files import memory_file

MARKDOWN = re.compile(r"[^.].*\.(?:md|markdown)", re.IGNORECASE)

_HOMES = ("viking/*/*/*/memories", "*/*/*/memories", "*/*/memories")


@dataclass(frozen=True)
class Backup:
    folder: Path


@dataclass(frozen=True)
class Installation:
    """Each home is a `memories` folder, under {account}/user/{user} or {account}/agent/{agent}."""

    homes: list[Path]


def read_text(path: Path) -> str:
    if (text := memory_file.read(os.path.realpath(path))) is None:
        raise InputError("No such file or directory")
    return text


def origin_of(path: Path) -> str:
    return digest(os.path.realpath(path))


def read_note(path: Path, fence: Path) -> Note:
    """Its category is that of its front matter, or else its subfolder's name."""
    check_note(text := read_text(path))
    category = own_category(text) or (path.parent.name if path.parent != fence else "")
    category = "" if category == "memory" else category
    return Note(path.stem, category, text, origin_of(path), path.stat().st_mtime)


def installation_at(folder: Path) -> Installation | None:
    """`folder` is its workspace, the `viking` folder in that, or one account's."""
    for pattern in _HOMES:
        homes = [
            each for each in sorted(folder.glob(pattern)) if each.parts[-3] in ("user", "agent")
        ]
        if homes:
            return Installation(homes)
    return None


def markdown_in(folder: Path) -> Iterator[Path]:
    """Hidden files, such as .abstract.md, are not memories, and CLAUDE.md is instructions."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n != "node_modules")
        yield from (
            Path(parent, n) for n in sorted(names) if MARKDOWN.fullmatch(n) and n != "CLAUDE.md"
        )
