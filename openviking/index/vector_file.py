"""The vectors on disk: one for each memory, and a cache of the passages that they are made of."""

import math
import os
import sqlite3
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from openviking.errors import EmbeddingError
from openviking.store.db.database import BUSY_SECONDS

TIDY_SECONDS = 60
# Another model's file is deleted when no process has looked at it for this long.
ABANDONED_SECONDS = 3600

_TABLES = """
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = INCREMENTAL;
BEGIN;
CREATE TABLE state (
    model TEXT, basis TEXT, build TEXT, cursor INTEGER, size INTEGER, baseline REAL, tidied REAL);
CREATE TABLE vectors (
    id INTEGER PRIMARY KEY, scope_id INTEGER, kind TEXT, change INTEGER,
    outcomes INTEGER, dated REAL, vector BLOB);
CREATE INDEX vectors_by_shelf ON vectors (scope_id, kind, change);
CREATE TABLE passages (digest TEXT PRIMARY KEY, vector BLOB);
CREATE TABLE uses (id INTEGER, digest TEXT, PRIMARY KEY (id, digest)) WITHOUT ROWID;
CREATE INDEX uses_by_digest ON uses (digest);
"""
_UNUSED = "NOT EXISTS (SELECT 1 FROM uses WHERE uses.digest = passages.digest)"
_ON_SHELF = "FROM vectors WHERE scope_id = ? AND kind = ? AND change > ?"


class DamagedError(EmbeddingError):
    """The file cannot be trusted, and must be made again."""


@dataclass(frozen=True)
class VectorState:
    model: str
    # The build of the keyword index that it goes with. With another, every row is made again.
    basis: str
    # New whenever the rows are cleared, so that readers know to load them again.
    build: str
    # Every change to the ledger up to this one has its row.
    cursor: int
    # Bytes in a vector, or 0 before the first.
    size: int
    baseline: float | None
    tidied: float


class Row(NamedTuple):
    id: int
    scope_id: int
    kind: str
    change: int
    outcomes: int
    dated: float
    # None if the memory is gone, or the model refused all of it.
    vector: bytes | None


class VectorFile:
    """No connection is kept, so the file may be deleted or replaced at any time.

    Each model has its own, or two processes with different settings would undo each other's work.
    """

    def __init__(self, folder: Path, model: str) -> None:
        self.path = folder / f"vectors-{model}.db"
        self._touched_at = -math.inf

    def stamp(self) -> tuple[int, int, int] | None:
        """It changes when the file does. Asking for it marks the file as still in use."""
        with suppress(OSError):
            if time.monotonic() > self._touched_at + TIDY_SECONDS:
                self._touched_at = time.monotonic()
                os.utime(self.path)
            found = self.path.stat()
            return found.st_ino, found.st_mtime_ns, found.st_size
        return None

    def state(self) -> VectorState | None:
        with suppress(DamagedError), self._connect() as db:
            row = db.execute("SELECT * FROM state").fetchone()
            if row and len(row) == len(VectorState.__annotations__):
                return VectorState(*row)
        return None

    def discard(self) -> None:
        for path in (self.path, self.path.with_name(f"{self.path.name}-journal")):
            path.unlink(missing_ok=True)

    def create(self, model: str, basis: str) -> None:
        self.discard()
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        self.path.touch()
        with self._connect() as db:
            db.executescript(_TABLES)
            state = (model, basis, uuid.uuid4().hex, time.time())
            db.execute("INSERT INTO state VALUES (?, ?, ?, 0, 0, NULL, ?)", state)

    def clear_rows(self, basis: str) -> None:
        """The passages stay, so nothing is embedded twice."""
        with self._connect() as db:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise DamagedError(f"{self.path} is damaged")
            db.execute("DELETE FROM vectors")
            db.execute("DELETE FROM uses")
            db.execute(
                "UPDATE state SET basis = ?, build = ?, cursor = 0", (basis, uuid.uuid4().hex)
            )

    def passages(self, digests: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT digest, vector FROM passages WHERE digest = ?"
        with self._connect() as db:
            db.execute("BEGIN")
            return dict(row for each in digests for row in db.execute(query, (each,)))

    def add_passages(self, made: Mapping[str, bytes]) -> None:
        with self._connect() as db:
            db.executemany("INSERT OR REPLACE INTO passages VALUES (?, ?)", made.items())
            db.execute("UPDATE state SET size = ?", (len(next(iter(made.values()))),))

    def put(
        self,
        rows: Sequence[Row],
        uses: Mapping[int, Iterable[str]],
        since: VectorState,
        cursor: int,
    ) -> None:
        """`since` is the state that they follow on from, which the file's lock keeps as it was."""
        with self._connect() as db:
            forget = "DELETE FROM uses WHERE id = ? RETURNING digest"
            dropped = [old for row in rows for old in db.execute(forget, (row.id,)).fetchall()]
            db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            pairs = [(row_id, each) for row_id, digests in uses.items() for each in digests]
            db.executemany("INSERT OR IGNORE INTO uses VALUES (?, ?)", pairs)
            db.executemany(f"DELETE FROM passages WHERE digest = ? AND {_UNUSED}", dropped)
            db.execute("UPDATE state SET cursor = ?", (cursor,))

    def purge(self, ids: Sequence[int]) -> None:
        with self._connect() as db:
            for table in ("vectors", "uses"):
                db.executemany(f"DELETE FROM {table} WHERE id = ?", [(each,) for each in ids])
            db.execute(f"DELETE FROM passages WHERE {_UNUSED}")
            db.executescript("VACUUM")

    def set_baseline(self, baseline: float) -> None:
        with self._connect() as db:
            db.execute("UPDATE state SET baseline = ?", (baseline,))

    def tidy(self) -> None:
        """Drop the passages that no row came to use, and give free pages back to the disk."""
        with self._connect() as db:
            db.execute(f"DELETE FROM passages WHERE {_UNUSED}")
            db.execute("UPDATE state SET tidied = ?", (time.time(),))
            db.executescript("PRAGMA incremental_vacuum")
        for other in set(self.path.parent.glob("vectors*.db")) - {self.path}:
            with suppress(OSError):
                if other.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                    other.unlink()

    @contextmanager
    def newer(self, scope_id: int, kind: str, change: int) -> Iterator[tuple[int, Iterator[Row]]]:
        """How many rows of one scope and kind are newer than `change`, and those rows."""
        which = (scope_id, kind, change)
        with self._connect() as db:
            db.execute("BEGIN")
            (total,) = db.execute(f"SELECT count(*) {_ON_SHELF}", which).fetchone()
            yield total, map(Row._make, db.execute(f"SELECT * {_ON_SHELF}", which))

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(uri, BUSY_SECONDS, uri=True)) as db, db:
                yield db
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            passing = name.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR"))
            kind = EmbeddingError if passing else DamagedError
            raise kind(f"{self.path} is unusable ({error})") from error


def purge_vectors(folder: Path, ids: Sequence[int]) -> None:
    """Leave no vector of these memories' texts in any model's file."""
    for path in folder.glob("vectors-*.db"):
        file = VectorFile(folder, path.stem.removeprefix("vectors-"))
        try:
            file.purge(ids)
        except DamagedError:
            file.discard()
