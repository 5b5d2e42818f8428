"""Finding the memories' files, and those that differ from what the ledger wrote."""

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
_MEMORIES, _NOTES, _PROFILE = 5, FOLDERS["note"], "profile.md"


def holds_memories(folder: str) -> bool:
    below = folder.split("/")[_MEMORIES - 1 :]
    return below[:1] == ["memories"] and (
        len(below) == 3 if _NOTES in below[1:2] else len(below) < 3
    )


def is_memory_path(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    is_beside_folders = folder.count("/") == _MEMORIES - 1
    return holds_memories(folder) and (name == _PROFILE if is_beside_folders else is_memory(name))


def is_memory(name: str) -> bool:
    """Editors' lock, swap and backup files are not."""
    return name.lower().endswith(".md") and not name.startswith((".", "~$"))


def listed(folder: Path) -> list[str]:
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        return sorted(entry.name for entry in entries if is_memory(entry.name))
    return []


def folders(workspace: Workspace, within: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Each folder that holds memories or leads to one, as its parts below the workspace."""
    yield within
    if len(within) < len(_LEVELS) or within[_MEMORIES:] == (_NOTES,):
        allowed, names = (*_LEVELS, None)[len(within)], []
        with suppress(FileNotFoundError), os.scandir(workspace.root.joinpath(*within)) as entries:
            names = [e.name for e in entries if os.access(e, os.R_OK | os.X_OK) and e.is_dir()]
        for name in sorted(names):
            if name in allowed if allowed else not name.startswith("."):
                yield from folders(workspace, (*within, name))


def memory_folders(db: Connection, workspace: Workspace) -> list[str]:
    """Those on the disk, and those that the ledger has written to."""
    found = set(filter(holds_memories, map("/".join, folders(workspace))))
    for scope in all_scopes(db):
        home = "/".join(map(folder_name, (scope.account, scope.project, "user", scope.user)))
        notes = (
            f"/{_NOTES}/{folder_name(c)}" for c in documents.categories(db, find_scope(db, scope))
        )
        found |= {
            f"{home}/memories{each}" for each in ("", "/experiences", "/trajectories", *notes)
        }
    return sorted(found)


class Differences:
    """Paths below the workspace, by how their files differ from the ledger."""

    def __init__(self) -> None:
        self.checked = 0
        self.added: list[str] = []
        self.edited: list[str] = []
        self.deleted: list[str] = []

    @property
    def paths(self) -> list[str]:
        """Trajectories first, so that the cards find their sources."""
        paths = [*self.added, *self.edited, *self.deleted]
        return sorted(paths, key=lambda path: path.split("/")[-2] != FOLDERS["trajectory"])

    def scan(self, db: Connection, workspace: Workspace, folder: str) -> None:
        written: dict[str, str] = {}
        with suppress(InputError):
            address = address_at(f"{folder}/{_PROFILE}")
            scope_id = find_scope(db, address.scope)
            category = address.name.rpartition("/")[0]
            known = documents.written_digests(db, scope_id, address.kind, category)
            files = (
                _PROFILE if n == PROFILE else f"{folder_name(n.rpartition('/')[2])}.md"
                for n in known
            )
            written = dict(zip(files, known.values(), strict=True))
        root = str(workspace.root)
        names = listed(workspace.root / folder)
        for name in {_PROFILE} & {*names} if folder.count("/") == _MEMORIES - 1 else names:
            self.checked += 1
            self._compare(root, f"{folder}/{name}", written.pop(name, None))
        for name, value in written.items():
            self._compare(root, f"{folder}/{name}", value)

    def check(self, db: Connection, workspace: Workspace, path: str) -> None:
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
        if found != written:
            kind = self.deleted if found is None else self.edited if written else self.added
            kind.append(well_formed(path))
