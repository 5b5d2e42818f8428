"""The vector index: making each changed memory's vector, and finding a query's nearest."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Protocol

import numpy as np

from openviking.domain.digests import digest
from openviking.domain.entries import Filter
from openviking.index.contents import facets, outcome_bits
from openviking.index.embedders import Embedder, Vectors, unit
from openviking.index.loose_vectors import LooseVectors
from openviking.index.position import Position
from openviking.index.vector_file import TIDY_SECONDS, DamagedError, Row, VectorState
from openviking.store import documents
from openviking.store.db.database import Ledger
from openviking.store.documents import Document

log = logging.getLogger("openviking")

# Raise it when the passages or their combination change, and every vector is made again.
_VERSION = 2
_MOST_DOCUMENTS = 500
# The cache is asked about this many memories at a time.
_STRIDE = 50


class Searchable(Protocol):
    """The vectors of one kind in one scope."""

    def __len__(self) -> int: ...

    def nearest(
        self, vector: Vectors, only: Filter, limit: int, also: Collection[int]
    ) -> dict[int, float]: ...


class VectorStore(Protocol):
    """`VectorFile` says what each of these does."""

    def stamp(self) -> object: ...
    def state(self) -> VectorState | None: ...
    def discard(self) -> None: ...
    def create(self, model: str, basis: str) -> None: ...
    def clear_rows(self, basis: str) -> None: ...
    def passages(self, digests: Iterable[str]) -> dict[str, bytes]: ...
    def add_passages(self, made: Mapping[str, bytes]) -> None: ...
    def put(
        self,
        rows: Sequence[Row],
        uses: Mapping[int, Iterable[str]],
        since: VectorState,
        cursor: int,
    ) -> None: ...
    def set_baseline(self, baseline: float) -> None: ...
    def tidy(self) -> None: ...
    def partition(self, state: VectorState, scope_id: int, kind: str) -> Searchable: ...


class VectorIndex:
    def __init__(
        self, ledger: Ledger, embedder: Embedder, store: Callable[[str], VectorStore]
    ) -> None:
        self._ledger = ledger
        self._embedder = embedder
        self._file = store(digest(embedder.name)[:12])
        self._loose = LooseVectors(embedder)
        self._last_state: tuple[object, VectorState | None] = (None, None)
        self._last_query: tuple[str, Vectors] | None = None
        # Texts that this process has had embedded in the background.
        self.embedded = 0

    def state(self, position: Position, basis: str) -> VectorState | None:
        """None if the file is missing, damaged, or made for another model or keyword index."""
        stamp = self._file.stamp()
        (known, state) = self._last_state
        # Two writes can share a stamp, so only a state that lacks nothing is trusted again.
        if not (
            stamp
            and stamp == known
            and state
            and state.cursor >= position.change
            and state.basis == basis
        ):
            self._last_state = stamp, (state := self._file.state())
        is_ours = state and (state.model, state.basis) == (self._model(position), basis)
        return state if is_ours else None

    def discard(self) -> None:
        with self._ledger.workspace.guarded():
            self._file.discard()

    def fill_page(self, position: Position, basis: str, stop: threading.Event) -> None:
        """Give the next few changed memories their vectors. For the holder of the vectors' lock."""
        state = self._prepared(position, basis)
        with self._ledger.read() as db:
            changed = documents.changed_since(db, state.cursor, _MOST_DOCUMENTS)
        page: list[tuple[Document, list[list[str]]]] = []
        known, missing = dict[str, bytes](), dict[str, str]()
        for start in range(0, len(changed), _STRIDE):
            if len(missing) >= self._embedder.page:
                break
            some = [(document, facets(document)) for document in changed[start : start + _STRIDE]]
            known |= self._file.passages({digest(t) for _, own in some for g in own for t in g})
            for document, own in some:
                if len(missing) < self._embedder.page:
                    page.append((document, [list(map(digest, group)) for group in own]))
                    missing |= {d: t for g in own for t in g if (d := digest(t)) not in known}
        known |= self._embed(list(missing.values()), state.size, stop)
        if stop.is_set():
            return
        rows = [_row(d, [[known[e] for e in g if e in known] for g in own]) for d, own in page]
        uses = {document.id: [each for g in own for each in g] for document, own in page}
        cursor = page[-1][0].change if page else position.change
        self._file.put(rows, uses, state, cursor)
        if cursor >= position.change and abs(time.time() - state.tidied) > TIDY_SECONDS:
            self._file.tidy()

    def partition(self, state: VectorState, scope_id: int, kind: str) -> Searchable:
        return self._file.partition(state, scope_id, kind)

    def similarities(
        self,
        state: VectorState,
        partitions: Sequence[Searchable],
        query: str,
        only: Filter,
        limit: int,
        also: Collection[int],
    ) -> dict[int, float]:
        """Cosines, stretched so that unrelated texts give 0 whatever the model."""
        vector = self._vector_of(query)
        if vector.nbytes != state.size:
            raise DamagedError("the size of the model's vectors has changed")
        if (baseline := state.baseline) is None:
            self._file.set_baseline(baseline := self._embedder.baseline())
        return {
            row_id: min(1, max(0, (cosine - baseline) / (1 - baseline)))
            for partition in partitions
            for row_id, cosine in partition.nearest(vector, only, limit, also).items()
        }

    def similarities_to(
        self, passages: Mapping[int, Sequence[str]], query: str
    ) -> dict[int, float]:
        """For memories that are not in the ledger."""
        return self._loose.similarities(passages, self._vector_of(query))

    def _vector_of(self, query: str) -> Vectors:
        """One search asks each of its sources in turn, and pays for one vector."""
        last = self._last_query
        if not last or last[0] != digest(query):
            last = self._last_query = (digest(query), self._embedder.embed_query(query))
        return last[1]

    def _model(self, position: Position) -> str:
        return digest(self._embedder.name, str(position.rebuilds), str(_VERSION))

    def _prepared(self, position: Position, basis: str) -> VectorState:
        state = self._file.state()
        if not state or state.model != self._model(position):
            with self._ledger.workspace.guarded():
                self._file.create(self._model(position), basis)
        elif state.basis != basis:
            self._file.clear_rows(basis)
        else:
            return state
        if state := self._file.state():
            return state
        raise DamagedError("the vectors were removed")

    def _embed(self, texts: Sequence[str], size: int, stop: threading.Event) -> dict[str, bytes]:
        made: dict[str, bytes] = {}

        def sink(text: str, vector: Vectors | None) -> None:
            if vector is None:
                log.warning("The embedder refuses a text, which only keywords will find.")
            else:
                made[digest(text)] = vector.tobytes()

        try:
            self._embedder.embed(texts, sink, stop)
        finally:
            if len({size, *map(len, made.values())} - {0}) > 1:
                raise DamagedError("the size of the model's vectors has changed")
            # What was made before a failure is kept, so an endpoint that often fails still gets on.
            if made and not stop.is_set():
                self._file.add_passages(made)
                self.embedded += len(made)
        return made


def _row(document: Document, groups: list[list[bytes]]) -> Row:
    if len({len(blob) for group in groups for blob in group}) > 1:
        raise DamagedError("a stored vector has the wrong size")
    centroids = [
        unit(np.frombuffer(b"".join(group), np.float32).reshape(len(group), -1).mean(axis=0))
        for group in groups
        if group
    ]
    vector = unit(np.mean(centroids, axis=0)).tobytes() if centroids else None
    kind = document.address.kind
    outcomes = outcome_bits(document)
    return Row(
        document.id, document.scope_id, kind, document.change, outcomes, document.dated, vector
    )
