"""Reading the memories' files, and finding those that differ from what the ledger wrote."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from openviking.domain.names import digest, folder_name
from openviking.domain.text import well_formed
from openviking.domain.uris import FOLDERS, address_at
from openviking.errors import InputError
from openviking.store import documents
from openviking.store.scopes import all_scopes, find_scope
from openviking.store.workspace import Workspace

MAX_FILE_BYTES = 1_000_000

# The folders from the workspace down to those that hold memories. None stands for any name.
_LEVELS = (None, None, ("user",), None, ("memories",), tuple(FOLDERS.values()))
MEMORY_DEPTH = len(_LEVELS)


def read(path: Path | str) -> str | None:
    """None if there is no file. Raises InputError if it cannot be a memory."""
    try:
        found = os.stat(path)  # noqa: PTH116 - a scan makes no Path per file
        if not stat.S_ISREG(found.st_mode):
            raise InputError("it is not a plain file")
        if found.st_size > MAX_FILE_BYTES:
            raise InputError(f"it is larger than {MAX_FILE_BYTES:,} bytes")
        with open(path, encoding="utf-8-sig") as file:  # noqa: PTH123
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text") from None
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.ELOOP):
            raise
        raise InputError(f"it cannot be read ({error.strerror})") from None


def digest_of(text: str | None) -> str | None:
    return None if text is None else digest(text)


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
    if len(within) < MEMORY_DEPTH:
        allowed, names = _LEVELS[len(within)], []
        with suppress(FileNotFoundError), os.scandir(workspace.root.joinpath(*within)) as entries:
            names = [e.name for e in entries if os.access(e, os.R_OK | os.X_OK) and e.is_dir()]
        for name in sorted(names):
            if name in allowed if allowed else not name.startswith("."):
                yield from folders(workspace, (*within, name))


def memory_folders(db: Connection, workspace: Workspace) -> list[str]:
    """Those on the disk, and those that the ledger has written to."""
    found = {"/".join(parts) for parts in folders(workspace) if len(parts) == MEMORY_DEPTH}
    for scope in all_scopes(db):
        home = "/".join(map(folder_name, (scope.account, scope.project, "user", scope.user)))
        found |= {f"{home}/memories/{name}" for name in FOLDERS.values()}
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
            address = address_at(f"{folder}/any.md")
            known = documents.written_digests(db, find_scope(db, address.scope), address.kind)
            written = {f"{folder_name(name)}.md": value for name, value in known.items()}
        root = str(workspace.root)
        for name in listed(workspace.root / folder):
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
