"""The ledger's read and write transactions, which SQLite and PostgreSQL both implement.

Any thread may use a `Ledger`. Writers take turns, first on a lock within the process and then on
the database's own lock. The helpers for the `meta` and `counters` tables are here too.
"""

import math
import os
import threading
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Literal
from weakref import WeakSet

from sqlalchemy import Connection, Engine, QueuePool, bindparam, select

from openviking.domain.steps import Step
from openviking.errors import BusyError, ReplacedError, WorkspaceError
from openviking.store.db.schema import counters, meta, metadata
from openviking.store.files.workspace import FORMAT_VERSION, Job, Workspace, refuse_newer_format

BUSY_SECONDS = 60
SLICE_SECONDS = 0.2
_DRAIN_SECONDS = 5
_DRAIN_POLL_SECONDS = 0.01

_LEASE = ContextVar[tuple[str, str] | None]("lease", default=None)
# A fork is an event of the whole process, so these cannot belong to one client.
_ledgers: WeakSet["Ledger"] = WeakSet()
_suspended = ExitStack()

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


class Ledger(ABC):
    """The database. Writes run one at a time, so each one sees every earlier write."""

    # Whether other machines use it too. If so, there is no worker lock, and workers run at once.
    is_postgres = False

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._engine: Engine | None = None
        self._opening = threading.Lock()
        # The threads of one process wait on this lock, so only one of them waits in the database.
        self._writing = threading.Lock()
        # Set at shutdown, so that threads that are waiting for a lock give up.
        self.stopping = threading.Event()
        # True from when a write times out on the lock until another write gets it.
        self.is_blocked = False
        _ledgers.add(self)

    @property
    def is_open(self) -> bool:
        return self._engine is not None

    @property
    @abstractmethod
    def exists(self) -> bool:
        """Whether the ledger is there already. If not, its first use creates the workspace."""

    @property
    @abstractmethod
    def place(self) -> str:
        """The folder or the database URL, without credentials, to show in messages."""

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Open a transaction that reads one consistent snapshot."""
        with self._guarded(), self._open().connect() as db:
            self._begin_reading(db)
            yield db

    @contextmanager
    def write(self, step: Step | None = None, seconds: float | None = None) -> Iterator[Connection]:
        """Open a write transaction, which is committed durably when the block ends.

        The time spent waiting for the lock is added to `step`. Raises BusyError if the transaction
        cannot begin within `seconds`. Without `seconds`, it waits for this process's other threads
        with no limit, and then for other processes for up to BUSY_SECONDS.
        """
        with self._guarded(), ExitStack() as held:
            engine = self._open()
            deadline = time.monotonic() + (seconds or math.inf)
            with step.timing("lock_wait_ms") if step else nullcontext():
                while not self._writing.acquire(timeout=SLICE_SECONDS):
                    self._raise_if_stopping_or_late(deadline, seconds)
                held.callback(self._writing.release)
                db = held.enter_context(engine.connect())
                if not seconds:
                    deadline = time.monotonic() + BUSY_SECONDS
                while not self._begin_writing(db):
                    self._raise_if_stopping_or_late(deadline, seconds or BUSY_SECONDS)
            self.is_blocked = False
            # A newer release may have migrated the ledger since this process opened it.
            refuse_newer_format(self.place, stored_format(db))
            if lease := _LEASE.get():
                key, holder = lease
                if get_meta(db, key) != holder:
                    raise ReplacedError("Another worker has taken this work over.")
            yield db
            db.commit()

    @contextmanager
    def leased(self, work: str) -> Iterator[None]:
        """Take the lease on `work` from whoever has it.

        Once another worker takes the lease in turn, writes in this block raise ReplacedError. So a
        worker that was presumed dead cannot write over its replacement.
        """
        lease = (f"lease {work}", uuid.uuid4().hex)
        with self.write() as db:
            set_meta(db, *lease)
        token = _LEASE.set(lease)
        try:
            yield
        finally:
            _LEASE.reset(token)

    def try_lock(self, job: Job = "worker", seconds: float = 0) -> AbstractContextManager[bool]:
        return self.workspace.try_lock(job, seconds)

    def checkpoint(self) -> None:  # noqa: B027 - only one database needs it
        """Move SQLite's write-ahead log into the main file, so that a copy of it is complete."""

    @abstractmethod
    def scrub(self) -> None:
        """Vacuum after a forget, so that as little as possible of the deleted rows is on disk."""

    @abstractmethod
    def check(self) -> None:
        """Raise WorkspaceError if the ledger is damaged or cannot be written durably."""

    def after_copy(self, db: Connection) -> None:  # noqa: B027 - only one database needs it
        """Move the id sequences past rows that were inserted with explicit ids."""

    def require_running(self) -> None:
        if self.stopping.is_set():
            raise WorkspaceError("The process is stopping. Try again when it is back.")

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Let the open transactions end, close every connection, and hold back new ones."""
        with self._opening:
            if self._engine:
                pool = self._engine.pool
                assert isinstance(pool, QueuePool)
                deadline = time.monotonic() + _DRAIN_SECONDS
                # Sleep first, since a thread may be between `_open` and its connection.
                time.sleep(_DRAIN_POLL_SECONDS)
                while pool.checkedout() and time.monotonic() < deadline:
                    time.sleep(_DRAIN_POLL_SECONDS)
                self._engine.dispose()
            yield

    def _raise_if_stopping_or_late(self, deadline: float, seconds: float | None) -> None:
        self.require_running()
        if time.monotonic() > deadline:
            self.is_blocked = True
            why = f"The ledger stayed locked for {seconds:g} s"
            raise BusyError(f"{why}. Nothing was stored; try again.")

    def _open(self) -> Engine:
        with self._opening:
            if self._engine is None:
                self._engine = self._connect()
            return self._engine

    @abstractmethod
    def _connect(self) -> Engine:
        """Connect, and create or migrate the tables. Other processes may be doing the same."""

    @abstractmethod
    def _guarded(self) -> AbstractContextManager[None]:
        """Turn the driver's errors into OpenViking errors that name the fix."""

    @abstractmethod
    def _begin_reading(self, db: Connection) -> None: ...

    @abstractmethod
    def _begin_writing(self, db: Connection) -> bool:
        """Try for the write lock, and return False soon enough for the caller to check the time."""


def _suspend_all() -> None:
    """Close the ledgers' connections while the process forks.

    A child that inherits an open SQLite connection also inherits SQLite's record of the parent's
    file locks, without the locks. Even a new connection in the child could then damage the file.
    """
    for ledger in list(_ledgers):
        _suspended.enter_context(ledger.suspended())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_suspend_all, after_in_parent=_suspended.close, after_in_child=_suspended.close
    )


def stamp(db: Connection) -> None:
    """Create the tables of a new ledger, and record its id and format version."""
    metadata.create_all(db)
    set_meta(db, "ledger_id", uuid.uuid4().hex)
    set_meta(db, "format", str(FORMAT_VERSION))


def stored_format(db: Connection) -> int:
    """Format 1 did not record its number."""
    return int(get_meta(db, "format") or 1)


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
