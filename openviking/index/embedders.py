"""Turning text into unit vectors, and the model that does so on this machine.

It uses onnxruntime and tokenizers directly: fastembed brings more packages, and pads a short query
to 128 tokens.
"""

import hashlib
import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from openviking.domain.text import without_filler
from openviking.errors import EmbeddingError

Vectors = NDArray[np.float32]

LOCAL_MODEL = "Xenova/all-MiniLM-L6-v2"
_MODEL_FILE = "onnx/model_quantized.onnx"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_DIGESTS = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    _MODEL_FILE: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
# The length that the model was trained on.
_MOST_TOKENS = 128

# Given each text with its vector as it is made. The vector is None if the model refuses the text.
Sink = Callable[[str, Vectors | None], None]


class Embedder(Protocol):
    """Its methods raise EmbeddingError."""

    # Vectors made under one name can be compared.
    name: str
    # How many texts it is worth giving to `embed` at once.
    page: int

    def embed(self, texts: Sequence[str], sink: Sink, stop: threading.Event) -> None:
        """Background work."""

    def embed_query(self, text: str) -> Vectors:
        """It never waits for background work."""

    def baseline(self) -> float:
        """The cosine that the model gives to unrelated texts."""


def unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


class LocalEmbedder:
    name = LOCAL_MODEL
    page = 50

    def __init__(self) -> None:
        self._model: _Model | None = None
        self._loading = threading.Lock()

    def embed(self, texts: Sequence[str], sink: Sink, stop: threading.Event) -> None:
        # One at a time: a quantized model's output depends on the rest of its batch.
        for text in texts:
            if not stop.is_set():
                sink(text, self.embed_query(text))

    def embed_query(self, text: str) -> Vectors:
        with self._loading:
            model = self._model = self._model or _Model()
        # This model averages its tokens, so greetings and politeness would dilute the meaning.
        return model.embed(without_filler(text))

    def baseline(self) -> float:
        return 0


class _Model:
    def __init__(self) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        try:
            from onnxruntime import InferenceSession, SessionOptions
            from tokenizers import Tokenizer

            self._tokenizer = Tokenizer.from_file(fetch("tokenizer.json"))
            # It comes set to pad each text to full length, which makes a short one slow.
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_MOST_TOKENS)
            options = SessionOptions()
            options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
            # Idle threads would otherwise spin while the rest of a search runs.
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            self._session = InferenceSession(fetch(_MODEL_FILE), options, ["CPUExecutionProvider"])
        except EmbeddingError:
            raise
        except Exception as error:  # The hub, onnxruntime and tokenizers share no base error.
            why = type(error).__name__
            raise EmbeddingError(f"the model {LOCAL_MODEL} could not be loaded ({why})") from error

    def embed(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return unit(self._session.run(None, inputs)[0][0].mean(axis=0))


def fetch(file: str) -> str:
    """The path of one of the model's files. The network is used only if it is not cached."""
    from huggingface_hub import constants

    # The cache's documented layout. The library's own look-up would load its HTTP client.
    folder = f"models--{LOCAL_MODEL.replace('/', '--')}"
    path = str(Path(constants.HF_HUB_CACHE, folder, "snapshots", _REVISION, file))
    if not Path(path).is_file():
        from huggingface_hub import hf_hub_download

        # The library reads this at each request. It has no argument for it.
        was_off = constants.HF_HUB_DISABLE_TELEMETRY
        constants.HF_HUB_DISABLE_TELEMETRY = True
        try:
            path = str(hf_hub_download(LOCAL_MODEL, file, revision=_REVISION, token=False))
        finally:
            constants.HF_HUB_DISABLE_TELEMETRY = was_off
    with Path(path).open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() != _DIGESTS[file]:
            real = Path(path).resolve()
            raise EmbeddingError(f"{real} is not the known file of {LOCAL_MODEL}: delete it")
    return path
