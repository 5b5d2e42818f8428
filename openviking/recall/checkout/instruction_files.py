"""Which instruction files each coding agent has in its context from the start.

A file that it loads only later, or only with the user's consent, does not count.
"""

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from openviking.domain.instructions.statements import SPAN, statements_in
from openviking.recall.checkout.tree import Tree

# By its path, as much of each file as the agent gets.
Texts = dict[Path, str]

_MOST_HOPS = 4
_MOST_FILES = 200
_CODEX_BYTES = 32 * 1024
_IMPORT = re.compile(r"(?<!\S)@([^\s#\x00]+)")
_FRONT_MATTER = re.compile(r"---\n.*?\n---", re.DOTALL)


def _claude_code(tree: Tree) -> Texts:
    home = _home("CLAUDE_CONFIG_DIR", "~/.claude")
    folders = [*reversed(tree.start.parents), tree.start]
    names = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
    own = [folder / name for folder in folders for name in names]
    own = [each for each in own if each.parent != Path.home() / ".claude" and tree.read(each)]
    own = own or [folder / "AGENTS.md" for folder in tree.down_to_start]
    own += [each for folder in tree.down_to_start for each in _rules(tree, folder / ".claude")]
    excluded = list(_excluded(tree, home))
    texts: Texts = {}

    def load(file: Path, hops: int, *, is_users: bool) -> None:
        is_excluded = any(fnmatch(file.as_posix(), each) for each in excluded)
        if is_excluded or file in texts or len(texts) >= _MOST_FILES:
            return
        texts[file] = tree.read(file)
        for imported in _imports(file, texts[file]) if hops else ():
            # One from outside the repository loads only if the user has agreed to it.
            if is_users or Path(os.path.realpath(imported)).is_relative_to(tree.root):
                load(imported, hops - 1, is_users=is_users)

    for file in (home / "CLAUDE.md", *_rules(tree, home)):
        load(file, _MOST_HOPS, is_users=True)
    for file in own:
        load(file, _MOST_HOPS, is_users=False)
    return texts


def _rules(tree: Tree, folder: Path) -> Iterator[Path]:
    """Without those that wait for certain paths."""
    if tree.has(folder / "rules"):
        for file in sorted((folder / "rules").rglob("*.md"))[:_MOST_FILES]:
            front = _FRONT_MATTER.match(tree.read(file))
            if not (front and re.search(r"(?m)^paths *:", front[0])):
                yield file


def _imports(file: Path, text: str) -> Iterator[Path]:
    for statement in statements_in(text, "") if "@" in text else ():
        for name in () if statement.is_code else _IMPORT.findall(SPAN.sub("", statement.text)):
            yield Path(os.path.normpath(file.parent / os.path.expanduser(name)))  # noqa: PTH111


def _excluded(tree: Tree, home: Path) -> Iterator[str]:
    own = (tree.start / ".claude" / name for name in ("settings.json", "settings.local.json"))
    for file in (home / "settings.json", *own):
        yield from _strings(_settings(tree.read(file), json.loads).get("claudeMdExcludes"))


def _codex(tree: Tree) -> Texts:
    home = _home("CODEX_HOME", "~/.codex")
    settings = _settings(tree.read(home / "config.toml"), tomllib.loads)
    names = ["AGENTS.override.md", "AGENTS.md"]
    texts = _first(tree, home, names)
    names += _strings(settings.get("project_doc_fallback_filenames"))
    room = settings.get("project_doc_max_bytes")
    room = room if isinstance(room, int) else _CODEX_BYTES
    for folder in tree.down_to_start:
        for file, text in _first(tree, folder, names).items():
            whole = text.encode()
            # A line that is cut may say something else.
            kept = whole if len(whole) <= room else whole[: max(room, 0)].rpartition(b"\n")[0]
            texts[file] = kept.decode()
            room -= len(whole)
    return texts


def _at_root(*names: str) -> Callable[[Tree], Texts]:
    return lambda tree: {tree.root / name: tree.read(tree.root / name) for name in names}


def _first(tree: Tree, folder: Path, names: list[str]) -> Texts:
    for name in names:
        if (text := tree.read(folder / name)).strip():
            return {folder / name: text}
    return {}


def _home(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()


def _settings(text: str, parse: Callable[[str], Any]) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := parse(text), dict):
            return found
    return {}


def _strings(value: object) -> list[str]:
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


FILES_OF: dict[str, Callable[[Tree], Texts]] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "copilot-cli": _at_root(
        "AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"
    ),
    "cursor": _at_root("AGENTS.md"),
    "gemini-cli": _at_root("GEMINI.md"),
    "opencode": _at_root("AGENTS.md"),
}
