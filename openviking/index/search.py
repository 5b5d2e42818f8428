"""Keyword and vector search as one ranking."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from openviking.config import Embedding
from openviking.domain.text import terms
from openviking.domain.uris import Address
from openviking.errors import EmbeddingError
from openviking.index.keyword import KeywordIndex, searchable
from openviking.store import documents, folder
from openviking.store.database import Ledger, counter

if TYPE_CHECKING:
    from openviking.index.vectors import VectorIndex

log = logging.getLogger("openviking")

T = TypeVar("T")

MAX_QUERY_TERMS = 200
_EMBEDDER_REST_SECONDS = 300
_BACKFILL_SECONDS = 2
_POOL = 30
# Below this cosine, a memory that shares no word with the query is not a hit at all.
_NEAR = 0.2
# A relevant hit is this near in meaning, or holds this share of the query's words.
_RELEVANT_COSINE = 0.35
_RELEVANT_COVERAGE = 0.5


@dataclass(frozen=True)
class Match:
    address: Address
    text: str
    score: float
    relevant: bool


class Index:
    def __init__(self, ledger: Ledger, config: Embedding) -> None:
        self._ledger = ledger
        self.keyword = KeywordIndex(ledger)
        self._config = config
        self._failed_at: float | None = None

    def lacks_vectors(self, up_to: int | None = None) -> bool:
        """Whether there are vectors to make that can be made now."""
        if not self._usable_vectors():
            return False
        with self._ledger.read() as db:
            latest = counter(db, "change") if up_to is None else up_to
        return self._with_vectors(lambda vectors: vectors.cursor() < latest, False)

    def fill_vectors(self, go_on: Callable[[], bool] = lambda: True) -> None:
        """For the lock's holder."""
        while go_on() and self._with_vectors(lambda vectors: vectors.fill_page(), False):
            pass

    def search(self, scope_id: int, kind: str, query: str, limit: int) -> list[Match]:
        self._repair()
        wanted = list(dict.fromkeys(terms(query)))[:MAX_QUERY_TERMS]
        pool = limit + _POOL
        by_keyword = self.keyword.search(scope_id, kind, wanted, pool)
        cosines: dict[int, float] = self._with_vectors(
            lambda vectors: vectors.search(scope_id, kind, query, pool, list(by_keyword)), {}
        )
        near = {found for found, cosine in cosines.items() if cosine >= _NEAR}
        with self._ledger.read() as db:
            found = documents.by_ids(db, near | set(by_keyword))
        best, matches = max(by_keyword.values(), default=0) or 1, []
        for document in found:
            text = folder.current_text(self._ledger.workspace, document)
            if text is None or document.scope_id != scope_id:
                continue
            held = {term for field in searchable(document, text).values() for term in field}
            coverage = len(held.intersection(wanted)) / max(1, len(wanted))
            score = (coverage + by_keyword.get(document.id, 0) / best * coverage**0.5) / 2
            cosine = cosines.get(document.id)
            if cosine is not None:
                score = 0.4 * score + 0.6 * min(1, max(0, cosine))
            relevant = coverage >= _RELEVANT_COVERAGE or (cosine or 0) >= _RELEVANT_COSINE
            if coverage or document.id in near:
                matches.append(Match(document.address, text, round(score, 4), relevant))
        return sorted(matches, key=lambda match: (-match.score, match.address.name))[:limit]

    def _repair(self) -> None:
        """Bring the index up to date, unless a worker holds the lock and will."""
        rebuilding = self.keyword.is_behind()
        if not (rebuilding or self.lacks_vectors()):
            return
        # Vectors that an interrupted run left owed must not hold up a search for long.
        deadline = math.inf if rebuilding else time.monotonic() + _BACKFILL_SECONDS
        with self._ledger.workspace.try_lock() as held:
            if held:
                self.keyword.catch_up()
                self.fill_vectors(lambda: time.monotonic() < deadline)

    @cached_property
    def _vectors(self) -> "VectorIndex | None":
        if self._config.dense.provider == "none":
            return None
        # These bring numpy, which commands such as `ov stop` should not wait for.
        from openviking.index.embedders import make_embedder
        from openviking.index.vectors import VectorIndex

        return VectorIndex(self._ledger, make_embedder(self._config))

    def _usable_vectors(self) -> "VectorIndex | None":
        resting = self._failed_at and time.monotonic() - self._failed_at < _EMBEDDER_REST_SECONDS
        return None if resting else self._vectors

    def _with_vectors(self, use: Callable[["VectorIndex"], T], otherwise: T) -> T:
        if not (vectors := self._usable_vectors()):
            return otherwise
        try:
            return use(vectors)
        except EmbeddingError as error:
            if self._failed_at is None:
                log.warning("Search is by keyword only for now: %s.", error)
            self._failed_at = time.monotonic()
            return otherwise
