"""Keeps vectors in memory for exact search, in one matrix for each scope and kind of memory.

`VectorIndex` uses it for a SQLite workspace. Several threads may search a matrix at once, while
one of them loads newer rows into it.
"""

import threading
from collections import OrderedDict
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from openviking.domain.entries import Filter
from openviking.index.embedders import Vectors
from openviking.index.vector_file import DamagedError, Row, VectorFile, VectorState

# With more vectors or matrices than this in memory, the least recently searched are dropped.
_MOST_LOADED = 250_000
_MOST_MATRICES = 2000
_METADATA = np.dtype([("id", np.int64), ("outcomes", np.uint8), ("dated", np.float64)])


class VectorMatrix:
    def __init__(self, build: str, size: int) -> None:
        self.build, self.size = build, size
        # The vector file's cursor when this matrix was last loaded from it.
        self.cursor = 0
        # The highest change number among the rows that were loaded.
        self.change = 0
        self._matrix: Vectors = np.zeros((0, size // 4), dtype=np.float32)
        # A free slot has the id 0.
        self._metadata = np.zeros(0, dtype=_METADATA)
        self._slots: dict[int, int] = {}
        self._free: list[int] = []
        self._used = 0

    def __len__(self) -> int:
        return len(self._slots)

    def load(self, total: int, rows: Iterable[Row]) -> None:
        for row in rows:
            slot = self._slots.get(row.id)
            self.change = max(self.change, row.change)
            if row.vector is None:
                if slot is not None:
                    self._free.append(self._slots.pop(row.id))
                    self._metadata[slot] = 0
                continue
            if len(row.vector) != self.size:
                raise DamagedError("a stored vector has the wrong size")
            if slot is None:
                slot = self._free.pop() if self._free else self._add_slot(total)
                self._slots[row.id] = slot
            self._matrix[slot] = np.frombuffer(row.vector, dtype=np.float32)
            self._metadata[slot] = (row.id, row.outcomes, row.dated)

    def nearest(
        self, vector: Vectors, only: Filter, limit: int, also: Collection[int]
    ) -> dict[int, float]:
        """Return cosines by document id, for the `limit` nearest and for the ids in `also`."""
        # Read the count once, because another thread may be adding rows.
        used = self._used
        metadata = self._metadata[:used]
        cosines = self._matrix[:used] @ vector
        slots = {each: self._slots.get(each, used) for each in also}
        found = {each: float(cosines[slot]) for each, slot in slots.items() if slot < used}
        if self._free:
            cosines[metadata["id"] == 0] = -np.inf
        if only.outcome:
            cosines[metadata["outcomes"] & only.outcome == 0] = -np.inf
        if only.has_dates:
            cosines[(metadata["dated"] < only.since) | (metadata["dated"] > only.until)] = -np.inf
        best = np.argpartition(cosines, -limit)[-limit:] if limit < used else range(used)
        # A real cosine is about -1 at the least, so this leaves out only the rows masked above.
        return found | {int(metadata["id"][n]): float(cosines[n]) for n in best if cosines[n] > -2}

    def _add_slot(self, coming: int) -> int:
        if self._used == len(self._matrix):
            # Zeroed pages take no memory until they are written.
            room = (self._used + coming) * 5 // 4 + 16
            matrix = np.zeros((room, self._matrix.shape[1]), dtype=np.float32)
            metadata = np.zeros(room, dtype=_METADATA)
            matrix[: self._used] = self._matrix
            metadata[: self._used] = self._metadata
            self._matrix, self._metadata = matrix, metadata
        self._used += 1
        return self._used - 1


class CachedVectorFile(VectorFile):
    """The vector file, with a cache of the matrices that were searched most recently."""

    def __init__(self, folder: Path, model: str) -> None:
        super().__init__(folder, model)
        self._matrices: OrderedDict[tuple[int, str], VectorMatrix] = OrderedDict()
        self._loading = threading.Lock()

    def partition(self, state: VectorState, scope_id: int, kind: str) -> VectorMatrix:
        with self._loading:
            matrix = self._matrices.pop((scope_id, kind), None)
            if matrix is None or (matrix.build, matrix.size) != (state.build, state.size):
                matrix = VectorMatrix(state.build, state.size)
            if matrix.cursor < state.cursor and state.size:
                with self.newer(scope_id, kind, matrix.change) as (total, rows):
                    matrix.load(total, rows)
                matrix.cursor = state.cursor
                while sum(map(len, self._matrices.values())) > _MOST_LOADED:
                    self._matrices.popitem(last=False)
            self._matrices[scope_id, kind] = matrix
            if len(self._matrices) > _MOST_MATRICES:
                self._matrices.popitem(last=False)
        return matrix
