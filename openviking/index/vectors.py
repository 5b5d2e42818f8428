"""The vector index: rows in a SQLite file, searched exactly in memory."""

import sqlite3
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import numpy as np

from openviking.domain.markdown import split_front_matter
from openviking.domain.names import digest
from openviking.errors import EmbeddingError
from openviking.index.embedders import Embedder, Vectors, unit
from openviking.store import documents
from openviking.store.database import BUSY_SECONDS, Ledger, counter, get_meta
from openviking.store.documents import Document

_VERSION = 1
_PAGE = 20
_PASSAGE_CHARS = 1000
_TABLES = """
CREATE TABLE IF NOT EXISTS state (basis TEXT, build TEXT, cursor INTEGER);
CREATE TABLE IF NOT EXISTS vectors (
    id INTEGER PRIMARY KEY, scope_id INTEGER, kind TEXT, change INTEGER, vector BLOB);
CREATE INDEX IF NOT EXISTS vectors_by_shelf ON vectors (scope_id, kind, change);
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER, digest TEXT, vector BLOB, PRIMARY KEY (id, digest));
CREATE INDEX IF NOT EXISTS passages_by_digest ON passages (digest);
"""


def _facets(document: Document) -> list[list[str]]:
    """The groups of passages whose centroids count equally in a memory's vector."""
    cues = document.cues
    requests = list(dict.fromkeys(cue.task[:_PASSAGE_CHARS] for cue in cues if cue.task.strip()))
    if document.content is None:
        return []
    if document.address.kind == "trajectory":
        return [requests or [cues[0].name]]
    body = split_front_matter(document.content)[1]
    text = f"{document.address.name.replace('_', ' ')}\n{body}"[:_PASSAGE_CHARS]
    return [[text], requests] if requests else [[text]]


class _Shelf:
    """The vectors of one kind in one scope."""

    def __init__(self, build: str) -> None:
        self.build = build
        self.cursor = 0
        self.ids: list[int] = []
        self.matrix: Vectors = np.zeros((0, 0), dtype=np.float32)
        self._rows: dict[int, int] = {}

    def put(self, document_id: int, blob: bytes | None) -> None:
        row = self._rows.get(document_id)
        if blob is None:
            if row is not None:
                self.matrix[row] = 0
            return
        vector = np.frombuffer(blob, dtype=np.float32)
        if row is None:
            row = self._rows[document_id] = len(self.ids)
            self.ids.append(document_id)
            if row == len(self.matrix):
                self.matrix = np.resize(self.matrix, (max(16, row * 3 // 2), len(vector)))
        self.matrix[row] = vector


class VectorIndex:
    def __init__(self, ledger: Ledger, embedder: Embedder) -> None:
        self._ledger = ledger
        self._embedder = embedder
        self._file = ledger.workspace.index_folder / "vectors.db"
        self._shelves: dict[tuple[int, str], _Shelf] = {}
        self._searching = threading.Lock()

    def cursor(self) -> int:
        """Every change to the ledger up to this one has its vector."""
        with self._connect() as db:
            return self._state(db)[1]

    def fill_page(self) -> bool:
        """Embed the next few changed memories, for the lock's holder. False if there were none."""
        with self._connect() as db:
            build, cursor = self._state(db)
            with self._ledger.read() as ledger:
                changed = documents.changed_since(ledger, cursor, _PAGE)
            if not changed:
                return False
            facets = {document.id: _facets(document) for document in changed}
            texts = [text for groups in facets.values() for group in groups for text in group]
            vectors = self._embed(db if build else None, texts)
            with db:
                for table in ("state",) if build else ("state", "vectors", "passages"):
                    db.execute(f"DELETE FROM {table}")
                for document in changed:
                    _store(db, document, facets[document.id], vectors)
                state = (self._basis(), build or uuid.uuid4().hex, changed[-1].change)
                db.execute("INSERT INTO state VALUES (?, ?, ?)", state)
        return True

    def search(
        self, scope_id: int, kind: str, query: str, limit: int, also: Sequence[int]
    ) -> dict[int, float]:
        """Cosines by document id, for the nearest memories and for those in `also`."""
        with self._searching:
            shelf = self._refreshed(scope_id, kind)
            ids, matrix = np.array(shelf.ids), shelf.matrix[: len(shelf.ids)]
        if not len(ids):
            return {}
        vector = self._embedder.embed([query[:_PASSAGE_CHARS]])[0]
        if len(vector) != matrix.shape[1]:
            raise EmbeddingError(f"the size of the model's vectors changed: delete {self._file}")
        cosines = matrix @ vector
        nearest = np.argpartition(-cosines, min(limit, len(ids)) - 1)[:limit]
        rows = np.union1d(nearest, np.flatnonzero(np.isin(ids, also)))
        return {int(ids[row]): float(cosines[row]) for row in rows}

    def _refreshed(self, scope_id: int, kind: str) -> _Shelf:
        with self._connect() as db:
            build = self._state(db)[0]
            shelf = self._shelves.get((scope_id, kind))
            if not shelf or shelf.build != build:
                shelf = self._shelves[scope_id, kind] = _Shelf(build)
            newer = "SELECT id, change, vector FROM vectors"
            newer += " WHERE scope_id = ? AND kind = ? AND change > ?"
            for row in db.execute(newer, (scope_id, kind, shelf.cursor)) if build else ():
                shelf.put(row[0], row[2])
                shelf.cursor = max(shelf.cursor, row[1])
        return shelf

    def _embed(self, cache: sqlite3.Connection | None, texts: list[str]) -> dict[str, Vectors]:
        known: dict[str, Vectors] = {}
        for text in set(texts) if cache else ():
            query = "SELECT vector FROM passages WHERE digest = ? LIMIT 1"
            if cache and (row := cache.execute(query, (digest(text),)).fetchone()):
                known[text] = np.frombuffer(row[0], dtype=np.float32)
        if missing := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(missing, self._embedder.embed(missing), strict=True))
        return known

    def _basis(self) -> str:
        with self._ledger.read() as db:
            return digest(str(get_meta(db, "ledger_id")), self._embedder.name, str(_VERSION))

    def _state(self, db: sqlite3.Connection) -> tuple[str, int]:
        """The build and its cursor. There is none if it was made for another ledger or model."""
        row = db.execute(
            "SELECT build, cursor FROM state WHERE basis = ?", (self._basis(),)
        ).fetchone()
        with self._ledger.read() as ledger:
            return (row[0], row[1]) if row and row[1] <= counter(ledger, "change") else ("", 0)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            self._file.parent.mkdir(exist_ok=True)
            with closing(sqlite3.connect(self._file, timeout=BUSY_SECONDS)) as db:
                db.executescript(_TABLES)
                yield db
        except (sqlite3.Error, OSError) as error:
            raise EmbeddingError(
                f"{self._file} is unusable ({error}); it is safe to delete"
            ) from error


def _store(
    db: sqlite3.Connection, document: Document, facets: list[list[str]], vectors: dict[str, Vectors]
) -> None:
    centroids = [unit(np.mean([vectors[text] for text in group], axis=0)) for group in facets]
    blob = unit(np.mean(centroids, axis=0)).tobytes() if facets else None
    row = (document.id, document.scope_id, document.address.kind, document.change, blob)
    db.execute("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, ?)", row)
    db.execute("DELETE FROM passages WHERE id = ?", (document.id,))
    rows = [(document.id, digest(t), vectors[t].tobytes()) for group in facets for t in group]
    db.executemany("INSERT OR IGNORE INTO passages VALUES (?, ?, ?)", rows)
