"""The default ledger: one SQLite file in the workspace, shared by the processes of one machine."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DatabaseError, OperationalError

from openviking.errors import BusyError, WorkspaceError
from openviking.store.db.database import (
    BUSY_SECONDS,
    SLICE_SECONDS,
    Ledger,
    set_meta,
    stamp,
    stored_format,
)
from openviking.store.db.migrations import migrate
from openviking.store.db.schema import meta
from openviking.store.files.workspace import (
    FORMAT_VERSION,
    Workspace,
    refuse_newer_format,
    storage_error,
)

# The first with RETURNING.
_OLDEST = (3, 35)
# A key in `meta` that is set from a migration until what it changed is in the files.
OWES_FILES = "owes files"


class SqliteLedger(Ledger):
    """Creates or migrates its file on first use.

    It then calls `prepare(db, workspace, is_new)` under the opening lock, and `on_open(ledger)`
    once it can be used.
    """

    def __init__(
        self,
        workspace: Workspace,
        prepare: Callable[[Connection, Workspace, bool], None],
        on_open: Callable[[Ledger], None] = lambda _: None,
    ) -> None:
        super().__init__(workspace)
        self._prepare = prepare
        self._on_open = on_open
        self._inode = 0

    @property
    def exists(self) -> bool:
        return self.workspace.ledger_file.exists()

    @property
    def place(self) -> str:
        return str(self.workspace.root)

    def checkpoint(self) -> None:
        with self._guarded(), self._open().connect() as db:
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def scrub(self) -> None:
        with self._guarded(), self._open().connect() as db:
            with self._writing:
                db.exec_driver_sql("VACUUM")
            if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise BusyError("Another process has been reading the ledger for a long time.")

    def check(self) -> None:
        with self.write() as db, self.workspace.guarded():
            tempfile.TemporaryFile(dir=self.workspace.root).close()
            if (found := db.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                raise WorkspaceError(f"The ledger is damaged ({found}). Restore it from a backup.")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OperationalError as error:
            raise storage_error(self.workspace.root, error.orig) from error
        except DatabaseError as error:
            if type(error) is not DatabaseError:
                raise
            raise WorkspaceError(
                f"The ledger {self.workspace.ledger_file} is damaged: {error.orig}. "
                "Restore it from a backup, or move its folder away: the memories are then read "
                "from their files, without their history."
            ) from error

    def _open(self) -> Engine:
        if self._engine and not self._is_same_file():
            raise WorkspaceError(
                f"The ledger {self.workspace.ledger_file} was removed or replaced while this "
                "process had it open. Start the process again."
            )
        was_open = self.is_open
        engine = super()._open()
        if not was_open:
            self._on_open(self)
        return engine

    def _is_same_file(self) -> bool:
        with self.workspace.guarded(), suppress(FileNotFoundError):
            return self.workspace.ledger_file.stat().st_ino == self._inode
        return False

    def _connect(self) -> Engine:
        if sqlite3.sqlite_version_info < _OLDEST:
            raise WorkspaceError(
                f"This Python has SQLite {'.'.join(map(str, sqlite3.sqlite_version_info))}, and "
                f"the ledger needs {'.'.join(map(str, _OLDEST))} or later. Use a Python with a "
                "newer one, such as `uv python install` gives, or set storage.database_url."
            )
        engine = create_engine(
            URL.create("sqlite", database=str(self.workspace.ledger_file)),
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,
        )
        event.listen(engine, "connect", _configure)
        # Switching to WAL ignores the busy time-out, so processes that start together take turns.
        with self.workspace.opening(), engine.connect() as db:
            is_new = not inspect(db).has_table(meta.name)
            # A ledger that was restored from a dump has lost the setting.
            db.exec_driver_sql("PRAGMA journal_mode = WAL")
            if is_new:
                db.exec_driver_sql("BEGIN IMMEDIATE")
                stamp(db)
            else:
                self._migrate(db)
            self._prepare(db, self.workspace, is_new)
            db.commit()
            self._inode = self.workspace.ledger_file.stat().st_ino
        return engine

    def _migrate(self, db: Connection) -> None:
        version = stored_format(db)
        refuse_newer_format(self.place, version)
        if version == FORMAT_VERSION:
            return
        # A table that others refer to may be replaced. The setting holds only if it comes first.
        db.exec_driver_sql("PRAGMA foreign_keys = OFF")
        db.exec_driver_sql("BEGIN IMMEDIATE")
        migrate(db)
        set_meta(db, OWES_FILES, "yes")
        db.commit()
        db.exec_driver_sql("PRAGMA foreign_keys = ON")

    def _begin_reading(self, db: Connection) -> None:
        db.exec_driver_sql("BEGIN")

    def _begin_writing(self, db: Connection) -> bool:
        connection = db.connection.dbapi_connection
        assert isinstance(connection, sqlite3.Connection)
        # Shorten the time-out for BEGIN alone, so that the caller can notice a shutdown or its
        # deadline between tries.
        connection.execute(f"PRAGMA busy_timeout = {SLICE_SECONDS * 1000:.0f}")
        try:
            db.exec_driver_sql("BEGIN IMMEDIATE")
        except OperationalError as error:
            if not getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise
            return False
        finally:
            connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
        return True


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
