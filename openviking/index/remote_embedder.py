"""Embeds text at an OpenAI-compatible endpoint, for the vector index.

The backfill's documents go in batches, from short-lived threads. A query is sent from the thread
that asks, under a separate limit on concurrency, so that it never waits behind the backfill.
"""

import base64
import json
import math
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from openviking.config.proxies import http_options, route_of
from openviking.config.sdk import client_options
from openviking.config.settings import Embedding
from openviking.domain.complaints import words_of
from openviking.domain.retry_after import retry_after
from openviking.errors import EmbeddingError
from openviking.index.embedders import Embedder, LocalEmbedder, Sink, Vectors, unit

if TYPE_CHECKING:
    from openai import OpenAI

QUERY_TIMEOUT_SECONDS = 5
_TIMEOUT_SECONDS = 30
# The waits before the further tries of a batch, unless the endpoint names its own.
_RETRY_SECONDS = (0.5, 1.0)
# Told to wait longer than this, a batch fails instead, and the backfill comes back to it.
_LONGEST_WAIT_SECONDS = 60
# A query goes on by keyword instead.
_LONGEST_QUERY_WAIT_SECONDS = 0.5
_PASSING = (408, 409, 429)
_SHORTEST_CUT = 60
_MOST_PAGE = 2000
# Servers refuse too many inputs, or one that is too long, with any of these.
_REFUSALS = (400, 413, 422, 500)
# The mean cosine between these is what the model gives to texts that have nothing in common.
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
        # This shrinks if the endpoint refuses a batch but accepts both of its halves.
        self._batch_size = config.batch_size
        self._queries = threading.BoundedSemaphore(config.query_max_concurrent)
        # The end of the rest that the endpoint has asked for.
        self._not_before = 0.0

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
        needed = min(self._config.max_concurrent, math.ceil(len(texts) / self._batch_size))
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
                    return np.asarray(self._request([text], is_query=True)[0])
                except _RefusedError:
                    if len(text) <= _SHORTEST_CUT:
                        raise
                    text = text[: len(text) // 2]

    def baseline(self) -> float:
        size = self._batch_size
        rows = list[Vectors]()
        for start in range(0, len(_UNRELATED), size):
            batch = _UNRELATED[start : start + size]
            try:
                with self._queries:
                    rows.extend(self._request(batch, is_query=True))
            except _RefusedError:
                rows.extend(map(self.embed_query, batch))
        cosines = np.inner(rows, rows)[np.triu_indices(len(rows), 1)]
        return float(np.clip(cosines.mean(), 0, 0.95))

    def _embed_batch(self, batch: Sequence[str], sink: Sink, *, is_part: bool = False) -> bool:
        """Embed a batch, in halves if it is refused. Returns whether it was accepted whole."""
        try:
            vectors = self._request(batch)
        except _RefusedError as refusal:
            if not is_part:
                # If even this is refused, the endpoint is down: raise, and do not blame the texts.
                self._request(["test"])
            if len(batch) == 1:
                sink(batch[0], self._cut_to_fit(batch[0]))
                return False
            half = (len(batch) + 1) // 2
            first_accepted = self._embed_batch(batch[:half], sink, is_part=True)
            second_accepted = self._embed_batch(batch[half:], sink, is_part=True)
            if first_accepted and second_accepted and refusal.status < 500:
                self._batch_size = min(self._batch_size, half)
            return False
        for text, vector in zip(batch, vectors, strict=True):
            sink(text, vector)
        return True

    def _cut_to_fit(self, text: str) -> Vectors | None:
        """Halve a refused text until it is accepted, or return None if it never is.

        The whole text is tried first, in case the refusal came from an outage that has just ended.
        """
        while True:
            with suppress(_RefusedError):
                return np.asarray(self._request([text])[0])
            if len(text) <= _SHORTEST_CUT:
                self._request(["test"])
                return None
            text = text[: len(text) // 2]

    def _request(self, texts: Sequence[str], *, is_query: bool = False) -> Vectors:
        import openai

        try:
            # No `encoding_format` is asked for, since no value suits every server.
            body = {"model": self._config.dense.model, "input": list(texts)}
            reply = json.loads(self._post(body, is_query=is_query))
            if "data" not in reply:
                raise ValueError(words_of(reply) or "its answer has no vectors")
            items = sorted(reply["data"], key=lambda item: item.get("index", 0))
            vectors = np.array([_numbers(item["embedding"]) for item in items], dtype=np.float32)
            if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size:
                raise ValueError("it did not return one vector for each text")
            if not np.isfinite(vectors).all():
                raise ValueError("it returned a vector that is not all numbers")
        except (openai.OpenAIError, ValueError, TypeError, LookupError, AttributeError) as error:
            why = str(error)
            if isinstance(error, openai.APIStatusError):
                why = f"HTTP {error.status_code}: {words_of(error.body or error.response.text)}"
            why = self._config.dense.without_secrets(why)[:300]
            message = (
                f"the embedding endpoint failed{route_of(self._config.dense.api_base)} ({why})"
            )
            if isinstance(error, openai.APIStatusError) and error.status_code in _REFUSALS:
                raise _RefusedError(message, error.status_code) from None
            raise EmbeddingError(message) from None
        return unit(vectors)

    def _post(self, body: object, *, is_query: bool) -> bytes:
        """The SDK's own retries would come sooner than a long Retry-After allows."""
        import openai

        waits = [] if is_query else list(_RETRY_SECONDS)
        timeout = QUERY_TIMEOUT_SECONDS if is_query else _TIMEOUT_SECONDS
        while True:
            self._wait_for_turn(_LONGEST_QUERY_WAIT_SECONDS if is_query else _LONGEST_WAIT_SECONDS)
            rest = None
            try:
                return self._client.post(
                    "/embeddings", body=body, cast_to=bytes, options={"timeout": timeout}
                )
            except openai.APIStatusError as error:
                rest = retry_after(error.response.headers)
                self._not_before = max(self._not_before, time.monotonic() + (rest or 0))
                if not (waits and (error.status_code in _PASSING or error.status_code >= 500)):
                    raise
            except openai.APIConnectionError:
                if not waits:
                    raise
            backoff = waits.pop(0)
            if rest is None:
                time.sleep(backoff)

    def _wait_for_turn(self, longest: float) -> None:
        while (wait := self._not_before - time.monotonic()) > 0:
            if wait > longest:
                raise EmbeddingError(f"the embedding endpoint asked for {wait:.0f} s of rest")
            time.sleep(wait)

    @cached_property
    def _client(self) -> "OpenAI":
        import openai

        dense = self._config.dense
        try:
            http = openai.DefaultHttpxClient(**http_options(dense.api_base))
        except ValueError:
            raise EmbeddingError(
                f"the endpoint cannot be reached{route_of(dense.api_base)}"
            ) from None
        options = client_options(dense)
        return openai.OpenAI(**options, http_client=http, max_retries=0)


def _numbers(embedding: Any) -> Any:
    if isinstance(embedding, str):
        return np.frombuffer(base64.b64decode(embedding), dtype="<f4")
    return embedding


def make_embedder(config: Embedding) -> Embedder:
    return LocalEmbedder() if config.dense.provider == "local" else RemoteEmbedder(config)
