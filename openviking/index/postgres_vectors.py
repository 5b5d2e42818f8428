"""The vectors in pgvector. Each model has tables of its own."""

import time
import uuid
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, CursorResult, text

from openviking.domain.entries import Filter
from openviking.index.postgres_keywords import FILTER
from openviking.index.vector_file import Row, VectorState
from openviking.store.db.database import Ledger
from openviking.store.db.postgres import PostgresLedger

if TYPE_CHECKING:
    from openviking.index.embedders import Vectors

# Up to this many vectors are searched exactly. HNSW would miss a small scope's among a large one's.
EXACT_UP_TO = 5000
# HNSW takes no more, even in half precision. Longer vectors are searched exactly.
_MOST_DIMENSIONS = 4000
_CANDIDATES, _MOST_SCANNED = 100, 100_000

_TABLES = """
CREATE TABLE {t}_state (
    model text, basis text, build text, cursor bigint, size integer,
    baseline float8, tidied float8);
CREATE TABLE {t} (
    id bigint PRIMARY KEY, scope_id bigint, kind text, change bigint,
    outcomes integer, dated float8, embedding halfvec);
ALTER TABLE {t} ALTER embedding SET STORAGE MAIN;
CREATE INDEX ON {t} (scope_id, kind);
CREATE TABLE {t}_passages (digest text PRIMARY KEY, embedding bytea);
CREATE TABLE {t}_uses (id bigint, digest text, PRIMARY KEY (id, digest));
CREATE INDEX ON {t}_uses (digest)
"""
_DROP = "DROP TABLE IF EXISTS {t}, {t}_state, {t}_passages, {t}_uses"
_INSERT_STATE = "INSERT INTO {t}_state VALUES (:model, :basis, :build, 0, 0, NULL, :now)"
_INSERT_PASSAGE = "INSERT INTO {t}_passages VALUES (:digest, :blob) ON CONFLICT DO NOTHING"
_INSERT_ROW = """INSERT INTO {t}
    VALUES (:id, :scope_id, :kind, :change, :outcomes, :dated, CAST(:vector AS halfvec))"""
_DELETE_UNUSED = """DELETE FROM {t}_passages
    WHERE NOT EXISTS (SELECT FROM {t}_uses uses WHERE uses.digest = {t}_passages.digest)"""
_ON_SHELF = "scope_id = :scope_id AND kind = :kind"


def purge_tables(ledger: Ledger, ids: Sequence[int]) -> None:
    with ledger.read() as db:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        tables = db.scalars(text(f"{listing} AND tablename ~ '^search_[0-9a-f]{{12}}$'")).all()
    for table in tables:
        PostgresVectors(ledger, table.removeprefix("search_")).purge(ids)


class PostgresVectors:
    def __init__(self, ledger: Ledger, model: str) -> None:
        assert isinstance(ledger, PostgresLedger)
        self._ledger = ledger
        self._table = f"search_{model}"

    def stamp(self) -> None:
        pass

    def state(self) -> VectorState | None:
        with self._ledger.read() as db:
            if not db.scalar(text("SELECT to_regclass(:name)"), {"name": self._table}):
                return None
            row = self._run(db, "SELECT * FROM {t}_state").first()
        return VectorState(*row) if row else None

    def discard(self) -> None:
        with self._ledger.aside() as db:
            self._run(db, _DROP)

    def create(self, model: str, basis: str) -> None:
        state = {"model": model, "basis": basis, "build": uuid.uuid4().hex, "now": time.time()}
        with self._ledger.aside() as db:
            self._run(db, _DROP)
            db.exec_driver_sql(_TABLES.format(t=self._table))
            self._run(db, _INSERT_STATE, state)

    def clear_rows(self, basis: str) -> None:
        with self._ledger.aside() as db:
            self._run(db, "TRUNCATE {t}, {t}_uses")
            state = {"basis": basis, "build": uuid.uuid4().hex}
            self._run(db, "UPDATE {t}_state SET basis = :basis, build = :build, cursor = 0", state)

    def passages(self, digests: Iterable[str]) -> dict[str, bytes]:
        with self._ledger.read() as db:
            query = "SELECT digest, embedding FROM {t}_passages WHERE digest = ANY(:digests)"
            return dict(self._run(db, query, {"digests": list(digests)}).all())

    def add_passages(self, made: Mapping[str, bytes]) -> None:
        size = len(next(iter(made.values())))
        with self._ledger.aside() as db:
            rows = [{"digest": digest, "blob": blob} for digest, blob in made.items()]
            self._run(db, _INSERT_PASSAGE, rows)
            sizing = "UPDATE {t}_state SET size = :size WHERE size = 0"
            is_first = self._run(db, sizing, {"size": size}).rowcount
            if is_first and size // 4 <= _MOST_DIMENSIONS:
                self.build_hnsw(db, size)

    def build_hnsw(self, db: Connection, size: int) -> None:
        self._run(
            db, f"CREATE INDEX {{t}}_hnsw ON {{t}} USING hnsw (({_typed(size)}) halfvec_ip_ops)"
        )

    def put(
        self,
        rows: Sequence[Row],
        uses: Mapping[int, Iterable[str]],
        since: VectorState,
        cursor: int,
    ) -> None:
        ids = [row.id for row in rows]
        pairs = [{"id": i, "digest": d} for i, own in uses.items() for d in {*own}]
        with self._ledger.aside() as db:
            # A maker that was paused, and lost its lock, comes back with what is old by now.
            moving = "UPDATE {t}_state SET cursor = :cursor WHERE cursor = :was AND build = :build"
            cursors = {"cursor": cursor, "was": since.cursor, "build": since.build}
            if not self._run(db, moving, cursors).rowcount:
                return
            self._run(db, "DELETE FROM {t} WHERE id = ANY(:ids)", {"ids": ids})
            forget = "DELETE FROM {t}_uses WHERE id = ANY(:ids) RETURNING digest"
            old = {"digests": list(self._run(db, forget, {"ids": ids}).scalars())}
            if made := [e._asdict() | {"vector": _literal(e.vector)} for e in rows if e.vector]:
                self._run(db, _INSERT_ROW, made)
            if pairs:
                self._run(db, "INSERT INTO {t}_uses VALUES (:id, :digest)", pairs)
            self._run(db, f"{_DELETE_UNUSED} AND digest = ANY(:digests)", old)

    def purge(self, ids: Sequence[int]) -> None:
        with self._ledger.aside() as db:
            for table in ("{t}", "{t}_uses"):
                self._run(db, f"DELETE FROM {table} WHERE id = ANY(:ids)", {"ids": list(ids)})
        self.tidy()

    def set_baseline(self, baseline: float) -> None:
        with self._ledger.aside() as db:
            self._run(db, "UPDATE {t}_state SET baseline = :baseline", {"baseline": baseline})

    def tidy(self) -> None:
        with self._ledger.aside() as db:
            self._run(db, _DELETE_UNUSED)
            self._run(db, "UPDATE {t}_state SET tidied = :now", {"now": time.time()})

    def partition(self, state: VectorState, scope_id: int, kind: str) -> "PostgresVectorSet":
        where = {"scope_id": scope_id, "kind": kind}
        with self._ledger.read() as db:
            some = f"SELECT FROM {{t}} WHERE {_ON_SHELF} LIMIT {EXACT_UP_TO + 1}"
            held = self._run(db, f"SELECT count(*) FROM ({some}) some_rows", where).scalar_one()
        return PostgresVectorSet(self._ledger, self._table, where, held)

    def _run(self, db: Connection, sql: str, values: Any = None) -> CursorResult[*tuple[Any, ...]]:
        return db.execute(text(sql.format(t=self._table)), values)


@dataclass(frozen=True)
class PostgresVectorSet:
    ledger: PostgresLedger
    table: str
    where: Mapping[str, object]
    # Counted no further than it takes to choose the way of searching.
    held: int

    def __len__(self) -> int:
        return self.held

    def nearest(
        self, vector: "Vectors", only: Filter, limit: int, also: Collection[int]
    ) -> dict[int, float]:
        distance = f"{_typed(vector.nbytes)} <#> CAST(:vector AS halfvec)"
        rows = f"SELECT id, -({distance}) FROM {self.table} WHERE {_ON_SHELF}"
        values = {**self.where, **vars(only), "vector": _literal(vector.tobytes()), "most": limit}
        found: dict[int, float] = {}
        with self.ledger.read() as db:

            def cosines(clauses: str, **more: object) -> dict[int, float]:
                return dict(db.execute(text(f"{rows} AND {clauses}"), values | more).all())

            if self.held > EXACT_UP_TO:
                db.exec_driver_sql(
                    "SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL enable_sort = off; "
                    f"SET LOCAL hnsw.ef_search = {_CANDIDATES}; "
                    f"SET LOCAL hnsw.max_scan_tuples = {_MOST_SCANNED}"
                )
                found = cosines(f"{FILTER} ORDER BY {distance} LIMIT :most")
            if len(found) < limit:
                # The index serves no order but that of the distance itself.
                found = cosines(f"{FILTER} ORDER BY 2 DESC LIMIT :most")
            if missing := [each for each in also if each not in found]:
                found |= cosines("id = ANY(:ids)", ids=missing)
        return found


def _typed(size: int) -> str:
    return f"CAST(embedding AS halfvec({size // 4}))"


def _literal(vector: bytes) -> str:
    return f"[{','.join(map('{:.5f}'.format, array('f', vector)))}]"
