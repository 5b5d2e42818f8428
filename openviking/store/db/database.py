"""Connections and transactions for the ledger."""

import math
import threading
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Literal, TypeVar

from sqlalchemy import Connection, Engine, bindparam, select

from openviking.domain.steps import Step
from openviking.errors import BusyError, ReplacedError, WorkspaceError
from openviking.store.db.schema import counters, meta, metadata
from openviking.store.files.workspace import FORMAT_VERSION, Job, Workspace

BUSY_SECONDS = 60
SLICE_SECONDS = 0.2

_LEASE = ContextVar[tuple[str, str] | None]("lease", default=None)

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


class Ledger(ABC):
    """The database. Writes go one at a time, and so each sees all that came before it."""

    # Whether other machines use it too. There is then no file lock, and every worker works.
    is_shared = False

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._engine: Engine | None = None
        self._opening = threading.Lock()
        # Threads of one process queue here, and not in the database.
        self._writing = threading.Lock()
        # Once it is set, whatever is waiting gives up.
        self.stopping = threading.Event()
        # Whether a write has run out of time, and none has begun since.
        self.is_blocked = False

    @property
    def is_open(self) -> bool:
        return self._engine is not None

    @property
    @abstractmethod
    def exists(self) -> bool:
        """False if using it would create a folder."""

    @property
    @abstractmethod
    def place(self) -> str:
        """Where it is, for a message."""

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent snapshot."""
        with self._guarded(), self._open().connect() as db:
            self._begin_reading(db)
            yield db

    @contextmanager
    def write(self, step: Step | None = None, seconds: float | None = None) -> Iterator[Connection]:
        """One transaction, durable when the block ends. Waiting for it is charged to `step`.

        With `seconds`, it raises BusyError if it cannot begin within that time.
        """
        with self._guarded(), ExitStack() as held:
            engine = self._open()
            deadline = time.monotonic() + (seconds or math.inf)
            with step.timing("lock_wait_ms") if step else nullcontext():
                while not self._writing.acquire(timeout=SLICE_SECONDS):
                    self._go_on_waiting(deadline, seconds)
                held.callback(self._writing.release)
                db = held.enter_context(engine.connect())
                deadline = deadline if seconds else time.monotonic() + BUSY_SECONDS
                while not self._begin_writing(db):
                    self._go_on_waiting(deadline, seconds or BUSY_SECONDS)
            self.is_blocked = False
            if (lease := _LEASE.get()) and get_meta(db, lease[0]) != lease[1]:
                raise ReplacedError("Another worker has taken this work over.")
            yield db
            db.commit()

    @contextmanager
    def leased(self, work: str) -> Iterator[None]:
        """Writes within this fail as soon as anyone else has leased the same work."""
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

    @abstractmethod
    def checkpoint(self) -> None:
        """Make a plain copy of its files whole, if it has any."""

    @abstractmethod
    def scrub(self) -> None:
        """Let go of the bytes of deleted rows."""

    @abstractmethod
    def check(self) -> None:
        """Raises WorkspaceError if it cannot be written, or is damaged."""

    def after_copy(self, db: Connection) -> None:  # noqa: B027 - only one database needs it
        """Rows have been inserted with ids of their own."""

    def require_running(self) -> None:
        if self.stopping.is_set():
            raise WorkspaceError("The process is stopping. Try again when it is back.")

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    def _go_on_waiting(self, deadline: float, seconds: float | None) -> None:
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
        """Create or migrate it, beside any others that start at the same moment."""

    @abstractmethod
    def _guarded(self) -> AbstractContextManager[None]:
        """Turns the database's errors into ours."""

    @abstractmethod
    def _begin_reading(self, db: Connection) -> None: ...

    @abstractmethod
    def _begin_writing(self, db: Connection) -> bool:
        """Try for SLICE_SECONDS."""


def stamp(db: Connection) -> None:
    """Make the tables of a new ledger."""
    metadata.create_all(db)
    set_meta(db, "ledger_id", uuid.uuid4().hex)
    set_meta(db, "format", str(FORMAT_VERSION))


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
