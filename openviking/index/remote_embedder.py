"""Embedding at an OpenAI-compatible endpoint, with one budget for queries and one for the rest."""

import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from openviking.config.settings import Embedding
from openviking.errors import EmbeddingError
from openviking.index.embedders import Embedder, LocalEmbedder, Sink, Vectors, unit

if TYPE_CHECKING:
    from openai import OpenAI

QUERY_TIMEOUT_SECONDS = 5
_TIMEOUT_SECONDS = 30
_RETRIES = 2
_SHORTEST_CUT = 60
_MOST_PAGE = 2000
# Servers refuse too many inputs, or one that is too long, with any of these.
_REFUSALS = (400, 413, 422, 500)
_UNRELATED = (
    "The glacier retreated over the winter.",
    "Compile a kernel module with debugging on.",
    "Whisk two eggs into batter.",
    "Could you reschedule my dental appointment?",
    "Bond yields rose after an announcement.",
)


class _RefusedError(EmbeddingError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class RemoteEmbedder:
    def __init__(self, config: Embedding) -> None:
        self._config = config
        self.name = f"{config.dense.model} at {config.dense.api_base}"
        batches = max(5 * config.max_concurrent, 10)
        self.page = config.batch_size * max(1, min(batches, _MOST_PAGE // config.batch_size))
        # It shrinks to what the endpoint turns out to take.
        self._batch_size = config.batch_size
        self._queries = threading.BoundedSemaphore(config.query_max_concurrent)

    def embed(self, texts: Sequence[str], sink: Sink, stop: threading.Event) -> None:
        waiting = deque(texts)
        taking = threading.Lock()
        errors = list[Exception]()

        def serve() -> None:
            while not (errors or stop.is_set()):
                with taking:
                    batch = [waiting.popleft() for _ in range(min(self._batch_size, len(waiting)))]
                if not batch:
                    return
                try:
                    self._embed_batch(batch, sink)
                except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
                    errors.append(error)

        # Daemon threads, since a pool's would keep the process alive for a hanging request.
        needed = min(self._config.max_concurrent, -(-len(texts) // self._batch_size))
        threads = [threading.Thread(target=serve, daemon=True) for _ in range(needed)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if errors:
            raise errors[0]

    def embed_query(self, text: str) -> Vectors:
        with self._queries:
            while True:
                try:
                    return np.asarray(self._request([text], self._query_client)[0])
                except _RefusedError:
                    if len(text) <= _SHORTEST_CUT:
                        raise
                    text = text[: len(text) // 2]

    def baseline(self) -> float:
        size, rows = self._batch_size, list[Vectors]()
        for batch in (_UNRELATED[n : n + size] for n in range(0, len(_UNRELATED), size)):
            try:
                with self._queries:
                    rows.extend(self._request(batch, self._query_client))
            except _RefusedError:
                rows.extend(map(self.embed_query, batch))
        cosines = np.inner(rows, rows)[np.triu_indices(len(rows), 1)]
        return float(np.clip(cosines.mean(), 0, 0.95))

    def _embed_batch(self, batch: Sequence[str], sink: Sink, *, is_part: bool = False) -> bool:
        """Halve what is refused. Returns whether the batch went through as it was."""
        try:
            vectors = self._request(batch, self._client)
        except _RefusedError as refusal:
            if not is_part:
                # An endpoint that refuses this too is down, and no text is to blame.
                self._request(["test"], self._client)
            if len(batch) == 1:
                sink(batch[0], self._cut_to_fit(batch[0]))
                return False
            half = (len(batch) + 1) // 2
            whole = [self._embed_batch(p, sink, is_part=True) for p in (batch[:half], batch[half:])]
            if all(whole) and refusal.status < 500:
                self._batch_size = min(self._batch_size, half)
            return False
        for text, vector in zip(batch, vectors, strict=True):
            sink(text, vector)
        return True

    def _cut_to_fit(self, text: str) -> Vectors | None:
        """The whole is tried first, in case the refusal came from an outage that has just ended."""
        while True:
            with suppress(_RefusedError):
                return np.asarray(self._request([text], self._client)[0])
            if len(text) <= _SHORTEST_CUT:
                self._request(["test"], self._client)
                return None
            text = text[: len(text) // 2]

    def _request(self, texts: Sequence[str], client: "OpenAI") -> Vectors:
        import openai

        try:
            # The plain JSON: the SDK takes longer to build its objects than a server to answer.
            reply = client.embeddings.with_raw_response.create(
                model=str(self._config.dense.model), input=list(texts), encoding_format="float"
            )
            items = sorted(reply.http_response.json()["data"], key=lambda i: i.get("index", 0))
            vectors = np.array([item["embedding"] for item in items], dtype=np.float32)
            if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size:
                raise ValueError("it did not return one vector for each text")
            if not np.isfinite(vectors).all():
                raise ValueError("it returned a vector that is not all numbers")
        except (openai.OpenAIError, ValueError, TypeError, LookupError, AttributeError) as error:
            why = self._config.dense.without_secrets(str(error))[:300]
            message = f"the embedding endpoint failed ({why})"
            if isinstance(error, openai.APIStatusError) and error.status_code in _REFUSALS:
                raise _RefusedError(message, error.status_code) from None
            raise EmbeddingError(message) from None
        return unit(vectors)

    @cached_property
    def _client(self) -> "OpenAI":
        from openai import OpenAI

        options = self._config.dense.client_options()
        return OpenAI(**options, timeout=_TIMEOUT_SECONDS, max_retries=_RETRIES)

    @cached_property
    def _query_client(self) -> "OpenAI":
        return self._client.with_options(timeout=QUERY_TIMEOUT_SECONDS, max_retries=0)


def make_embedder(config: Embedding) -> Embedder:
    return LocalEmbedder() if config.dense.provider == "local" else RemoteEmbedder(config)
