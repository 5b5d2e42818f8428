"""Finds the memories' files, and those that differ from what the ledger last wrote.

It only reads, so the watcher and the operations use it from any thread, with no lock.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from openviking.domain.names import folder_name
from openviking.domain.text import well_formed
from openviking.domain.uris import FOLDERS, PROFILE, address_at
from openviking.errors import InputError
from openviking.store import documents
from openviking.store.files.memory_file import digest_of, read
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import all_scopes, find_scope

# The folders from the workspace down to those that hold memories. None stands for any name.
_LEVELS = (None, None, ("user",), None, ("memories",), tuple(FOLDERS.values()))
# The number of parts in ACCOUNT/PROJECT/user/USER/memories.
_MEMORIES_DEPTH = 5
_NOTES = FOLDERS["note"]
_PROFILE = "profile.md"


def holds_memories(folder: str) -> bool:
    """Whether this is `memories` itself, a folder directly in it, or a category of notes."""
    parts = folder.split("/")[_MEMORIES_DEPTH - 1 :]
    if parts[:1] != ["memories"]:
        return False
    if parts[1:2] == [_NOTES]:
        return len(parts) == 3
    return len(parts) < 3


def is_memory_path(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    if not holds_memories(folder):
        return False
    if _holds_only_profile(folder):
        return name == _PROFILE
    return is_memory(name)


def _holds_only_profile(folder: str) -> bool:
    """Whether this is `memories` itself, where any file but the profile is ignored."""
    return folder.count("/") == _MEMORIES_DEPTH - 1


def is_memory(name: str) -> bool:
    """Whether this names a Markdown file, and not an editor's lock, swap or backup file."""
    return name.lower().endswith(".md") and not name.startswith((".", "~$"))


def listed(folder: Path) -> list[str]:
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        return sorted(entry.name for entry in entries if is_memory(entry.name))
    return []


def folders(workspace: Workspace, within: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Yield each folder that holds memories or leads to one, as its parts below the workspace."""
    yield within
    if len(within) < len(_LEVELS):
        allowed = _LEVELS[len(within)]
    elif within[_MEMORIES_DEPTH:] == (_NOTES,):
        allowed = None  # a category of notes may have any name
    else:
        return
    names = []
    with suppress(FileNotFoundError), os.scandir(workspace.root.joinpath(*within)) as entries:
        names = [e.name for e in entries if os.access(e, os.R_OK | os.X_OK) and e.is_dir()]
    for name in sorted(names):
        is_wanted = name in allowed if allowed else not name.startswith(".")
        if is_wanted:
            yield from folders(workspace, (*within, name))


def memory_folders(db: Connection, workspace: Workspace) -> list[str]:
    """List the memory folders on disk and those the ledger expects, which may have been deleted."""
    found = set(filter(holds_memories, map("/".join, folders(workspace))))
    for scope in all_scopes(db):
        home = "/".join(map(folder_name, (scope.account, scope.project, "user", scope.user)))
        memories = f"{home}/memories"
        found.update((memories, f"{memories}/experiences", f"{memories}/trajectories"))
        for category in documents.categories(db, find_scope(db, scope)):
            found.add(f"{memories}/{_NOTES}/{folder_name(category)}")
    return sorted(found)


class Differences:
    """Collects the files that were added, edited or deleted, as paths below the workspace."""

    def __init__(self) -> None:
        self.checked = 0
        self.added: list[str] = []
        self.edited: list[str] = []
        self.deleted: list[str] = []

    @property
    def paths(self) -> list[str]:
        """All the paths, with trajectories first, so that cards find their sources when read in."""
        paths = [*self.added, *self.edited, *self.deleted]
        return sorted(paths, key=lambda path: path.split("/")[-2] != FOLDERS["trajectory"])

    def scan(self, db: Connection, workspace: Workspace, folder: str) -> None:
        """Compare every file that is in one folder, or should be, with the ledger."""
        written: dict[str, str] = {}
        with suppress(InputError):
            address = address_at(f"{folder}/{_PROFILE}")
            scope_id = find_scope(db, address.scope)
            category = address.name.rpartition("/")[0]
            known = documents.written_digests(db, scope_id, address.kind, category)
            written = {_file_name(name): digest for name, digest in known.items()}
        root = str(workspace.root)
        names = listed(workspace.root / folder)
        if _holds_only_profile(folder):
            names = [name for name in names if name == _PROFILE]
        for name in names:
            self.checked += 1
            self._compare(root, f"{folder}/{name}", written.pop(name, None))
        for name, digest in written.items():
            self._compare(root, f"{folder}/{name}", digest)

    def check(self, db: Connection, workspace: Workspace, path: str) -> None:
        """Compare one file with the ledger."""
        document = None
        with suppress(InputError):
            address = address_at(path)
            document = documents.find(db, find_scope(db, address.scope), address.kind, address.name)
        self._compare(str(workspace.root), path, document.written_digest if document else None)

    def _compare(self, root: str, path: str, written: str | None) -> None:
        try:
            found = digest_of(read(f"{root}/{path}"))
        except InputError:
            found = "unreadable"
        if found == written:
            return
        if found is None:
            self.deleted.append(well_formed(path))
        elif written:
            self.edited.append(well_formed(path))
        else:
            self.added.append(well_formed(path))


def _file_name(document_name: str) -> str:
    if document_name == PROFILE:
        return _PROFILE
    return f"{folder_name(document_name.rpartition('/')[2])}.md"
