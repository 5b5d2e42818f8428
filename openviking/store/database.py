"""Connections and transactions for the ledger."""

import math
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Any, Literal, TypeVar

from sqlalchemy import URL, Connection, Engine, bindparam, create_engine, event, inspect, select
from sqlalchemy.exc import DatabaseError, OperationalError

from openviking.domain.steps import Step
from openviking.errors import BusyError, WorkspaceError
from openviking.store.migrations import migrate
from openviking.store.schema import counters, meta, metadata
from openviking.store.workspace import FORMAT_VERSION, Workspace, storage_error

BUSY_SECONDS = 60
_SLICE_SECONDS = 0.2

T = TypeVar("T")
Counter = Literal[
    "change", "finished", "retries", "stops", "rebuilds", "rechecks", "forgets", "purges"
]

_NAMED = counters.c.name == bindparam("which")
_COUNTER = select(counters.c.value).where(_NAMED)
_META = select(meta.c.value).where(meta.c.key == bindparam("which"))
_COUNTERS = select(counters.c.name, counters.c.value)
_ADVANCE = (
    counters.update().where(_NAMED).values(value=counters.c.value + 1).returning(counters.c.value)
)


class Ledger:
    """The database. On first use it is created or migrated, and then given to `prepare`."""

    def __init__(
        self, workspace: Workspace, prepare: Callable[[Connection, Workspace, bool], None]
    ) -> None:
        self.workspace = workspace
        self._prepare = prepare
        self._inode = 0
        self._engine: Engine | None = None
        self._opening = threading.Lock()
        # SQLite's own wait polls with growing sleeps, so threads of one process queue here.
        self._writing = threading.Lock()
        # Once it is set, whatever is waiting gives up.
        self.stopping = threading.Event()
        # Whether a write has run out of time, and none has begun since.
        self.is_blocked = False

    @property
    def is_open(self) -> bool:
        return self._engine is not None

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent snapshot."""
        with self._guarded(), self._open().connect() as db:
            db.exec_driver_sql("BEGIN")
            yield db

    def checkpoint(self) -> None:
        """Move the write-ahead log into the database file, so that a copy of that is whole."""
        with self._guarded(), self._open().connect() as db:
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def scrub(self) -> None:
        """Rewrite the database and empty its log, so that neither holds a deleted byte."""
        with self._guarded(), self._open().connect() as db:
            with self._writing:
                db.exec_driver_sql("VACUUM")
            if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise BusyError("Another process has been reading the ledger for a long time.")

    @contextmanager
    def write(self, step: Step | None = None, seconds: float | None = None) -> Iterator[Connection]:
        """One transaction, durable when the block ends. Waiting for it is charged to `step`.

        With `seconds`, it raises BusyError if it cannot begin within that time.
        """
        with self._guarded(), ExitStack() as held:
            engine, deadline = self._open(), time.monotonic() + (seconds or math.inf)
            with step.timing("lock_wait_ms") if step else nullcontext():
                while not self._writing.acquire(timeout=_SLICE_SECONDS):
                    self._go_on_waiting(deadline, seconds)
                held.callback(self._writing.release)
                db = held.enter_context(engine.connect())
                deadline = deadline if seconds else time.monotonic() + BUSY_SECONDS
                while not _begin(db):
                    self._go_on_waiting(deadline, seconds or BUSY_SECONDS)
            self.is_blocked = False
            yield db
            db.commit()

    def _go_on_waiting(self, deadline: float, seconds: float | None) -> None:
        self.require_running()
        if time.monotonic() > deadline:
            self.is_blocked = True
            why = f"The ledger stayed locked for {seconds:g} s"
            raise BusyError(f"{why}. Nothing was stored; try again.")

    def require_running(self) -> None:
        if self.stopping.is_set():
            raise WorkspaceError("The process is stopping. Try again when it is back.")

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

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
        with self._opening:
            if self._engine is None:
                self._engine = self._connect()
            elif not self._is_same_file():
                raise WorkspaceError(
                    f"The ledger {self.workspace.ledger_file} was removed or replaced while this "
                    "process had it open. Start the process again."
                )
            return self._engine

    def _is_same_file(self) -> bool:
        with self.workspace.guarded(), suppress(FileNotFoundError):
            return self.workspace.ledger_file.stat().st_ino == self._inode
        return False

    def _connect(self) -> Engine:
        engine = create_engine(
            URL.create("sqlite", database=str(self.workspace.ledger_file)),
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,
        )
        event.listen(engine, "connect", _configure)
        # Switching to WAL ignores the busy time-out, so processes that start together take turns.
        with self.workspace.opening(), engine.connect() as db:
            if is_new := not inspect(db).has_table(meta.name):
                db.exec_driver_sql("PRAGMA journal_mode = WAL")
                db.exec_driver_sql("BEGIN IMMEDIATE")
                metadata.create_all(db)
                set_meta(db, "ledger_id", uuid.uuid4().hex)
                set_meta(db, "format", str(FORMAT_VERSION))
            else:
                migrate(db)
            self._prepare(db, self.workspace, is_new)
            db.commit()
            self._inode = self.workspace.ledger_file.stat().st_ino
        return engine


def _begin(db: Connection) -> bool:
    """Try for a short while. Only this statement may give up so soon."""
    connection = db.connection.dbapi_connection
    assert isinstance(connection, sqlite3.Connection)
    connection.execute(f"PRAGMA busy_timeout = {_SLICE_SECONDS * 1000:.0f}")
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


def in_parts(values: Sequence[T]) -> Iterator[Sequence[T]]:
    """Slices that stay under the database's limit on parameters."""
    return (values[start : start + 500] for start in range(0, len(values), 500))


def counter(db: Connection, name: Counter) -> int:
    return db.scalar(_COUNTER, {"which": name}) or 0


def all_counters(db: Connection) -> dict[str, int]:
    return dict(db.execute(_COUNTERS).all())


def advance(db: Connection, name: Counter) -> int:
    if value := db.scalar(_ADVANCE, {"which": name}):
        return int(value)
    db.execute(counters.insert(), {"name": name, "value": 1})
    return 1


def get_meta(db: Connection, key: str) -> str | None:
    value: str | None = db.scalar(_META, {"which": key})
    return value


def set_meta(db: Connection, key: str, value: str) -> None:
    db.execute(meta.delete().where(meta.c.key == key))
    db.execute(meta.insert(), {"key": key, "value": value})
