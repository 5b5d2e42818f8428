"""Makes HTTP calls to an OpenViking server, for agents' hooks and remote imports.

It imports no third-party package, because an agent waits while its hook starts. Each request runs
in a thread of its own, so that the caller can enforce a deadline or give up early.
"""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from openviking.domain.uris import Scope, check_url
from openviking.errors import InputError, ServerError

_TICK_SECONDS = 0.05


def append_seconds(messages: int) -> float:
    """Return how long a live append of this many messages may take."""
    return 10 + 0.5 * messages


def check_target(url: str, api_key: str | None) -> None:
    check_url(url)
    if api_key and not (api_key.isascii() and api_key.isprintable()):
        raise InputError("The API key must be plain ASCII on one line.")


def headers_for(scope: Scope, api_key: str | None) -> dict[str, bytes]:
    headers = {"Content-Type": b"application/json", "X-API-Key": (api_key or "").encode()}
    # Leave out the default parts of the scope, since the key may be bound to another account.
    named = {part: name for part, name in vars(scope).items() if name != "default"}
    return headers | {f"X-OpenViking-{part.title()}": name.encode() for part, name in named.items()}


@dataclass(frozen=True)
class HttpTransport:
    url: str
    api_key: str | None = field(repr=False)
    scope: Scope

    def __post_init__(self) -> None:
        check_target(self.url, self.api_key)

    def get(self, path: str, seconds: float) -> Any:
        return self.post(path, None, seconds)

    def post(
        self, path: str, body: object, seconds: float, tick: Callable[[], object] = lambda: None
    ) -> Any:
        """Send `body` and return the answer's `result`, all within `seconds`.

        `tick` is called regularly during the wait, and may raise to end it.
        """
        done: SimpleQueue[tuple[Any, Exception | None]] = SimpleQueue()

        def call() -> None:
            try:
                done.put((self._post(path, body, seconds), None))
            except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
                done.put((None, error))

        Thread(target=call, daemon=True).start()
        deadline = monotonic() + seconds
        while monotonic() < deadline:
            try:
                result, error = done.get(timeout=_TICK_SECONDS)
            except Empty:
                tick()
                continue
            if error:
                raise error
            return result
        raise ServerError(f"{self.url} gave no answer in {seconds:g} s.")

    def _post(self, path: str, body: object, seconds: float) -> Any:
        parts = urlsplit(self.url)
        data = None if body is None else json.dumps(body).encode()
        connection_class = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        headers = headers_for(self.scope, self.api_key)
        try:
            with closing(connection_class(parts.netloc, timeout=seconds)) as connection:
                connection.request(
                    "POST" if data else "GET",
                    f"{parts.path.rstrip('/')}/api/v1{path}",
                    data,
                    headers,
                )
                response = connection.getresponse()
                text = response.read()
        except (OSError, HTTPException) as error:
            raise ServerError(f"{self.url} could not be reached: {error}.") from None
        try:
            answer = json.loads(text)
            if response.status == 200:
                return answer["result"]
            message = answer["error"]["message"]
        except (ValueError, LookupError, TypeError):
            message = "The answer is not an OpenViking server's."
        raise ServerError(f"{self.url} answered {response.status}: {message}", response.status)
