"""The server that plays a script."""

import json
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from openviking.domain.text import estimate_tokens, terms
from openviking.testing.script import Request, Response, default_reply

Script = Callable[[Request], object]

_DIMENSIONS = 256


class ScriptedServer:
    """Answers each chat request with `script(request)`, which runs in a thread of its own.

    The script returns a `Response`, the reply's text, a value to send as JSON, or None for
    `default_reply`. Embeddings are hashed bags of words, unless `embed(texts)` returns the
    vectors or a `Response`.
    """

    def __init__(self, script: Script = default_reply) -> None:
        self.script = script
        self.embed: Callable[[list[str]], Response | list[list[float]] | None] = lambda texts: None
        self.requests: list[Request] = []
        self.embedding_inputs: list[list[str]] = []
        self.most_at_once = 0
        self._at_once = 0
        self._counting = threading.Lock()
        self._closed = threading.Event()
        self._errors: list[Exception] = []
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.answer = self._answer
        self.api_base = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        """Raises the first error that the script raised, so that a failed assertion counts."""
        self._closed.set()
        self._http.shutdown()
        self._http.server_close()
        if self._errors:
            raise self._errors[0]

    def config(self, **vlm: object) -> dict[str, Any]:
        """A config for `OpenViking` that learns from this server and searches by keyword."""
        return {
            "vlm": {"model": "scripted", "api_base": self.api_base, **vlm},
            "embedding": {"dense": {"provider": "none"}},
        }

    def embedding(self, model: str = "scripted", **settings: object) -> dict[str, Any]:
        """An `[embedding]` section that takes its vectors from this server."""
        dense = {"provider": "openai", "model": model, "api_base": self.api_base}
        return {"dense": dense, **settings}

    def _answer(self, path: str, request: Request) -> Response:
        if path == "/v1/embeddings":
            self.embedding_inputs.append(texts := request.body["input"])
            if isinstance(vectors := self.embed(texts), Response):
                return vectors
            rows = enumerate(vectors or map(_embedding, texts))
            return Response(body={"data": [{"index": n, "embedding": row} for n, row in rows]})
        if path != "/v1/chat/completions":
            return Response.error(404, "no such route")
        with self._counting:
            self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            answer = self.script(request)
            if not isinstance(answer, Response):
                answer = Response(default_reply(request) if answer is None else answer)
            self._closed.wait(answer.delay)
        except Exception as error:  # noqa: BLE001 - raised again when the server is closed
            self._errors.append(error)
            answer = Response.error(400, "the script raised an error")
        with self._counting:
            self._at_once -= 1
        return answer


class _Http(ThreadingHTTPServer):
    request_queue_size = 256
    answer: Callable[[str, Request], Response]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Http

    def handle(self) -> None:
        # A client may time out, or be killed, at any point of a request.
        with suppress(ConnectionError, json.JSONDecodeError):
            super().handle()

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(body, {name.lower(): value for name, value in self.headers.items()})
        response = self.server.answer(self.path, request)
        if response.drop:
            self.close_connection = True
            return
        payload = _completion(request, response) if response.body is None else response.body
        data = (payload if isinstance(payload, str) else json.dumps(payload)).encode()
        self.send_response(response.status)
        headers = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        for name, value in {**headers, **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _completion(request: Request, response: Response) -> dict[str, Any]:
    content = response.content
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    message = {"role": "assistant", "content": text}
    asked = sum(estimate_tokens(each["content"]) for each in request.body["messages"])
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": request.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": response.finish_reason}],
        "usage": {"prompt_tokens": asked, "completion_tokens": estimate_tokens(text or "")},
    }


def _embedding(text: str) -> list[float]:
    vector = [0.0] * _DIMENSIONS
    for term in terms(text):
        vector[zlib.crc32(term.encode()) % _DIMENSIONS] += 1
    return vector
