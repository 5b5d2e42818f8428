"""The keyword index and the vector index, which propose the candidates for a search."""

import logging
import math
import threading
import time
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from openviking.config.settings import Embedding
from openviking.domain.entries import Candidates, Filter
from openviking.domain.uris import Scope
from openviking.errors import EmbeddingError
from openviking.index.backfill import VectorBackfill
from openviking.index.contents import PASSAGE_CHARS
from openviking.index.keyword import KeywordIndex, Keywords
from openviking.index.outage import Outage
from openviking.index.position import Position
from openviking.index.vector_file import DamagedError, purge_vectors
from openviking.store.db.database import Ledger
from openviking.store.scopes import find_scope

if TYPE_CHECKING:
    from openviking.index.vectors import VectorIndex, VectorStore

log = logging.getLogger("openviking")

FIRST_REST_SECONDS = 2
_LONGEST_REST_SECONDS = 60
# How long a client's first search waits for vectors that nobody was making: all, or the newest.
_REBUILD_SECONDS, _BACKFILL_SECONDS = 20, 2
_STALLED_SECONDS = 5
# Searches start the making of vectors no more often than this.
_UPKEEP_SECONDS = 10
_PARTS = {"note": "section", "profile": "fact"}


NO_RUNTIME = (
    "onnxruntime is not installed. Run `pip install onnxruntime` if it has a build for this "
    'Python, or name an embedding endpoint, or set embedding.dense.provider = "none"'
)


def lacks_runtime(config: Embedding) -> bool:
    return config.dense.provider == "local" and find_spec("onnxruntime") is None


def _keywords_of(ledger: Ledger) -> Keywords:
    if not ledger.is_postgres:
        return KeywordIndex(ledger)
    from openviking.index.postgres_keywords import PostgresKeywords

    return PostgresKeywords(ledger)


class Index:
    def __init__(self, ledger: Ledger, config: Embedding) -> None:
        self._ledger = ledger
        self._config = config
        self._lacks_runtime = lacks_runtime(config)
        self.keyword = _keywords_of(ledger)
        self.backfill = VectorBackfill(ledger, self.keyword, self.vectors, self._complain)
        self._vectors: VectorIndex | None = None
        self._making = threading.Lock()
        self._outage = Outage(FIRST_REST_SECONDS, _LONGEST_REST_SECONDS)
        self._upkept_at = -math.inf
        self._has_warned = False

    def vectors(self) -> "VectorIndex | None":
        if self._config.dense.provider == "none" or self._lacks_runtime:
            return None
        with self._making:
            if not self._vectors:
                # These bring numpy, which commands such as `ov stop` should not wait for.
                from openviking.index.remote_embedder import make_embedder
                from openviking.index.vectors import VectorIndex

                self._vectors = VectorIndex(
                    self._ledger, make_embedder(self._config), self._vector_store
                )
            return self._vectors

    def _vector_store(self, model: str) -> "VectorStore":
        if self._ledger.is_postgres:
            from openviking.index.postgres_vectors import PostgresVectors

            return PostgresVectors(self._ledger, model)
        from openviking.index.matrix import CachedVectorFile

        return CachedVectorFile(self._ledger.workspace.index_folder, model)

    def purge_vectors(self, ids: Sequence[int]) -> None:
        """Leave no vector of these memories' texts, of any model."""
        if self._ledger.is_postgres:
            from openviking.index.postgres_vectors import purge_tables

            purge_tables(self._ledger, ids)
        else:
            purge_vectors(self._ledger.workspace.index_folder, ids)

    @property
    def outage(self) -> str | None:
        """Why the embedder is taken to be down."""
        return self._outage.reason or self.backfill.outage.reason

    def try_again(self) -> None:
        """Stop resting an embedder that failed."""
        self._outage.wake()
        self.backfill.outage.wake()

    def candidates(
        self,
        scope: Scope,
        kinds: Sequence[str],
        text: str,
        terms: Sequence[str],
        only: Filter,
        most: int,
    ) -> Candidates:
        """The best of each kind by their words, and the nearest by their meaning."""
        with self._ledger.read() as db:
            scope_id = find_scope(db, scope)
            position = Position.read(db)
        position = self._repaired(position)
        kinds = [_PARTS.get(kind, kind) for kind in kinds]
        entries = {e.id: e for k in kinds for e in self.keyword.search(scope, k, terms, only, most)}
        places = [(scope_id, kind) for kind in kinds]
        similarities = self._similarities(position, places, text, only, most, set(entries))
        found = [*entries.values(), *self.keyword.entries(similarities.keys() - entries.keys())]
        reason = None if similarities else self.outage
        if found and not (similarities or reason) and self.vectors():
            reason = "the vectors are still being made"
        if self._lacks_runtime:
            reason = NO_RUNTIME
            if not self._has_warned:
                self._has_warned = True
                log.warning("%s", _notice(reason))
        return Candidates(found, similarities, reason and _notice(reason))

    def similarities(
        self, scope_id: int, kinds: Sequence[str], text: str, only: Filter, most: int
    ) -> dict[int, float]:
        """By their ids, the nearest of each kind. With no vectors, it reads nothing."""
        if not (scope_id and self.vectors()):
            return {}
        position = self._repaired(Position.of(self._ledger))
        places = [(scope_id, kind) for kind in kinds]
        return self._similarities(position, places, text, only, most, set())

    def similarities_to(self, passages: Mapping[int, Sequence[str]], text: str) -> dict[int, float]:
        """The same for memories that are not in the ledger, each given by its passages."""
        if not (passages and (vectors := self.vectors())) or self._outage.seconds_left:
            return {}
        try:
            found = vectors.similarities_to(passages, text[:PASSAGE_CHARS])
        except EmbeddingError as error:
            self._complain(str(error))
            self._outage.note(error)
            return {}
        self._outage.end()
        return found

    def _repaired(self, position: Position) -> Position:
        """Bring the keyword index up to date, unless it is usable and a worker is about to."""
        if not self.keyword.is_behind(position):
            return position
        if self.keyword.state(position):
            if self._ledger.is_postgres:
                return position
            with self._ledger.workspace.try_lock() as held:
                if not held:
                    return position
        self.keyword.catch_up()
        position = Position.of(self._ledger)
        self.keyword.state(position)
        return position

    def _similarities(
        self,
        position: Position,
        places: Sequence[tuple[int, str]],
        text: str,
        only: Filter,
        candidates: int,
        also: set[int],
    ) -> dict[int, float]:
        vectors = self.vectors()
        keyword_state = self.keyword.state(position)
        if not (vectors and keyword_state) or self._outage.seconds_left:
            return {}
        for is_last_try in (False, True):
            try:
                state = vectors.state(position, keyword_state.build)
                if not state or state.cursor < position.change:
                    self._backfill(
                        _BACKFILL_SECONDS if state and state.cursor else _REBUILD_SECONDS
                    )
                    state = vectors.state(position, keyword_state.build)
                partitions = [vectors.partition(state, *place) for place in places] if state else []
                if not (state and any(partitions)):
                    break
                found = vectors.similarities(
                    state, partitions, text[:PASSAGE_CHARS], only, candidates, also
                )
            except EmbeddingError as error:
                if isinstance(error, DamagedError) and not is_last_try:
                    vectors.discard()
                    self._upkept_at = -math.inf
                    continue
                self._complain(str(error))
                self._outage.note(error)
                break
            self._outage.end()
            return found
        return {}

    def _backfill(self, seconds: float) -> None:
        now = time.monotonic()
        last = self._upkept_at
        backfill = self.backfill
        if now - last < _UPKEEP_SECONDS:
            return
        self._upkept_at = now
        if backfill.start() and last == -math.inf:

            def is_late() -> bool:
                return time.monotonic() > min(now + seconds, backfill.moved_at + _STALLED_SECONDS)

            backfill.wait(lambda: backfill.locked_out or is_late())
            if is_late():
                log.warning("Some vectors are not made yet, so keywords stand in for them.")

    def _complain(self, reason: str) -> None:
        """Once for each outage."""
        if not self.outage:
            log.warning("%s", _notice(reason))


def _notice(reason: str) -> str:
    return f"Search is by keyword only for now: {reason}."
