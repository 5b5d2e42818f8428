"""Turning text into unit vectors, on this machine or at an endpoint."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from openviking.config import Embedding
from openviking.errors import EmbeddingError

if TYPE_CHECKING:
    from fastembed import TextEmbedding
    from openai import OpenAI

Vectors = NDArray[np.float32]

LOCAL_MODEL = "Xenova/all-MiniLM-L6-v2"
_MODEL_FILE = "onnx/model_quantized.onnx"
_FILES = (
    _MODEL_FILE,
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
)
_TIMEOUT_SECONDS = 30


class Embedder(Protocol):
    # Vectors made under one name can be compared.
    name: str

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row per text. Raises EmbeddingError."""


def unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


class LocalEmbedder:
    name = LOCAL_MODEL

    def embed(self, texts: Sequence[str]) -> Vectors:
        # One at a time: a quantized model's output depends on the rest of its batch.
        return np.array(list(self._model.embed(texts, batch_size=1)), dtype=np.float32)

    @cached_property
    def _model(self) -> "TextEmbedding":
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        try:
            folder = _fetch()
            from fastembed import TextEmbedding
            from fastembed.common.model_description import ModelSource, PoolingType

            # fastembed keeps one registry per process, and refuses a second registration.
            with suppress(ValueError):
                source = ModelSource(hf=LOCAL_MODEL)
                TextEmbedding.add_custom_model(
                    LOCAL_MODEL, PoolingType.MEAN, True, source, dim=384, model_file=_MODEL_FILE
                )
            return TextEmbedding(LOCAL_MODEL, cache_dir=folder, specific_model_path=folder)
        except Exception as error:  # The hub, onnxruntime and tokenizers share no base error.
            why = type(error).__name__
            raise EmbeddingError(f"the model {LOCAL_MODEL} could not be loaded ({why})") from error


def _fetch() -> str:
    """The model's folder. The network is used only for a file that is not cached."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for file in _FILES:
        cached = try_to_load_from_cache(LOCAL_MODEL, file)
        path = cached if isinstance(cached, str) else hf_hub_download(LOCAL_MODEL, file)
    return str(path).removesuffix(_FILES[-1])


class RemoteEmbedder:
    def __init__(self, config: Embedding) -> None:
        self._config = config
        self.name = f"{config.dense.model} at {config.dense.api_base}"

    def embed(self, texts: Sequence[str]) -> Vectors:
        import openai

        rows: list[list[float]] = []
        for start in range(0, len(texts), self._config.batch_size):
            batch = list(texts[start : start + self._config.batch_size])
            try:
                reply = self._client.embeddings.create(
                    model=str(self._config.dense.model), input=batch, encoding_format="float"
                )
                rows += [item.embedding for item in sorted(reply.data, key=lambda i: i.index)]
                if len(rows) != start + len(batch):
                    raise ValueError("it returned the wrong number of vectors")
            except (openai.OpenAIError, ValueError, TypeError, AttributeError) as error:
                why = self._config.dense.without_secrets(str(error))[:300]
                raise EmbeddingError(f"the embedding endpoint failed ({why})") from None
        return unit(np.array(rows, dtype=np.float32))

    @cached_property
    def _client(self) -> "OpenAI":
        from openai import OpenAI

        return OpenAI(**self._config.dense.client_options(), timeout=_TIMEOUT_SECONDS)


def make_embedder(config: Embedding) -> Embedder:
    return LocalEmbedder() if config.dense.provider == "local" else RemoteEmbedder(config)
