"""The workspace folder: its format version, its file locks, and access to the memories' files.

Every ledger has a `Workspace`, and any thread may use it. The "worker lock" that other modules
mention is `try_lock("worker")`.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from openviking.domain.uris import Address
from openviking.errors import WorkspaceError
from openviking.store.files import memory_file
from openviking.store.files.disk import make_folder, partial_of, sync_folders, write_atomically
from openviking.store.files.privacy import prepare_workspace

FORMAT_VERSION = 7

Job = Literal["worker", "keywords", "vectors", "server"]


def storage_error(root: Path, cause: object) -> WorkspaceError:
    return WorkspaceError(
        f"Cannot use the workspace {root}: {cause}. "
        "Check that it is a writable folder and that its disk has room."
    )


def refuse_newer_format(place: object, version: int) -> None:
    if version > FORMAT_VERSION:
        raise WorkspaceError(
            f"{place} has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade openviking-memory. Nothing was changed."
        )


class Workspace:
    def __init__(self, root: Path, *, has_memories: bool = True) -> None:
        self.root = root
        # False with PostgreSQL, where the folder has only what this machine's hooks have left.
        # No memory's file is then written or read, so there are no hand edits.
        self.has_memories = has_memories
        self.ledger_file = root / ".ledger" / "ledger.db"
        self.index_folder = root / ".index"
        self._stamp = root / ".format"
        # The format that the folder had when this process first saw it, or 0 if it had none.
        self.first_format = 0
        with self.guarded():
            if self._stamp.exists():
                self.first_format = self._check_format()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise storage_error(self.root, error) from error

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Create the folder if need be, and hold the opening lock, so that processes take turns."""
        with self.guarded():
            prepare_workspace(self.root)
            make_folder(self.ledger_file.parent)
            with FileLock(self.ledger_file.with_name("open.lock")):
                # Stamped first, so that an older release never opens a half-migrated workspace.
                if not self._stamp.exists() or self._check_format() < FORMAT_VERSION:
                    write_atomically(self._stamp, f"{FORMAT_VERSION}\n")
                yield

    def path(self, address: Address) -> Path:
        return self.root / address.location

    def read(self, address: Address) -> str | None:
        """Return the text, or None if there is no file. Raises InputError if it is no memory."""
        if not self.has_memories:
            return None
        with self.guarded():
            return memory_file.read(f"{self.root}/{address.location}")

    def holds(self, address: Address) -> bool:
        return self.has_memories and os.path.exists(self.path(address))  # noqa: PTH110 - never raises

    def remove(self, locations: Iterable[str]) -> None:
        """Durably delete these files and folders, and any half-written copies of them."""
        if not self.has_memories:
            return
        paths = [self.root / location for location in locations]
        with self.guarded():
            for path in paths:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                path.unlink(missing_ok=True)
                partial_of(path).unlink(missing_ok=True)
            sync_folders(filter(Path.exists, {path.parent for path in paths}))

    @contextmanager
    def try_lock(self, job: Job = "worker", seconds: float = 0) -> Iterator[bool]:
        """Yield whether the job's lock was taken in time. The OS frees it if the process dies."""
        lock = FileLock(self.ledger_file.with_name(f"{job}.lock"))
        with self.guarded(), suppress(Timeout):
            lock.acquire(timeout=seconds)
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def _check_format(self) -> int:
        stamp = self._stamp.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not stamp.isdecimal():
            raise WorkspaceError(f"{self._stamp} should hold the workspace's format version.")
        refuse_newer_format(f"The workspace {self.root}", int(stamp))
        return int(stamp)
