"""Vectors of passages that the ledger does not hold. They last as long as the process."""

import threading
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from openviking.index.contents import PASSAGE_CHARS
from openviking.index.embedders import Embedder, Vectors, unit

_MOST_KEPT = 20_000


class LooseVectors:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._lock = threading.Lock()
        # By a memory's passages, their centroid. It is None if the model refuses them all.
        self._known: dict[tuple[str, ...], Vectors | None] = {}

    def similarities(
        self, passages: Mapping[int, Sequence[str]], query: Vectors
    ) -> dict[int, float]:
        """Stretched as the index's are."""
        groups = {key: tuple(e[:PASSAGE_CHARS] for e in own) for key, own in passages.items()}
        with self._lock:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            self._embed([each for each in groups.values() if each not in self._known])
            vectors = {key: self._known[each] for key, each in groups.items()}
        return {
            key: min(1, max(0, (float(vector @ query) - self._baseline) / (1 - self._baseline)))
            for key, vector in vectors.items()
            if vector is not None and vector.shape == query.shape
        }

    @cached_property
    def _baseline(self) -> float:
        return self._embedder.baseline()

    def _embed(self, groups: Sequence[tuple[str, ...]]) -> None:
        made: dict[str, Vectors | None] = {}
        if texts := list(dict.fromkeys(text for group in groups for text in group)):
            self._embedder.embed(texts, made.__setitem__, threading.Event())
        for group in groups:
            own = [vector for text in group if (vector := made.get(text)) is not None]
            self._known[group] = unit(np.mean(own, axis=0)) if own else None
