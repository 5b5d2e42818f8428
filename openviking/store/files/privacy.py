"""Keeps a workspace's conversations from the machine's other users, and out of git.

Folders guard the files, whatever mode a library or an editor gives those. The workspace's own
folder may be a repository or a home, so one that exists already keeps its mode. Hooks load this
module, so it uses only the standard library.
"""

import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from openviking.store.files.disk import make_folder

_OWN_FOLDERS = (".ledger", ".index", ".inbox", ".projects")
_CONVERSATIONS = ("*/*/user/*/sessions", "*/*/user/*/memories/trajectories")
_HEADING = "# OpenViking keeps its database and the conversations out of git."
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def prepare_workspace(root: Path) -> None:
    """Make the folder if it is missing. Call it before anything is written there."""
    make_folder(root)
    _ignore(root, [f"/{each}/" for each in (*_OWN_FOLDERS, *_CONVERSATIONS)])
    if _is_open(root):
        for folder in _open_folders_of_ours(root):
            # Only its owner may change a folder, and some disks have no modes.
            with suppress(OSError):
                folder.chmod(folder.stat().st_mode & ~_OTHERS)


def prepare_waiting_room(folder: Path) -> None:
    make_folder(folder)
    _ignore(folder, ["*"])


def _ignore(folder: Path, patterns: Sequence[str]) -> None:
    """The heading says that it was done, so a person may change the lines under it."""
    file = folder / ".gitignore"
    if file.is_symlink():
        return
    with suppress(PermissionError):
        before = file.read_bytes() if file.exists() else b""
        if _HEADING.encode() not in before:
            gap = "\n" if before else ""
            with file.open("a", encoding="utf-8", newline="\n") as lines:
                lines.write(gap + "\n".join([_HEADING, *patterns, ""]))


def _open_folders_of_ours(root: Path) -> Iterator[Path]:
    for folder in filter(_is_open, root.glob("*/")):
        if folder.name in _OWN_FOLDERS or _is_an_account(folder):
            yield folder


def _is_an_account(folder: Path) -> bool:
    return any(folder.glob("*/user/*/memories")) or any(folder.glob("*/user/*/sessions/*/history"))


def _is_open(folder: Path) -> bool:
    with suppress(FileNotFoundError):
        return bool(folder.stat().st_mode & _OTHERS)
    return False
