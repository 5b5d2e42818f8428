"""Requests to a server over kept connections, with retries, and its errors as our own."""

import json
import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, is_dataclass
from datetime import date
from typing import Any

import httpx2
from pydantic import BaseModel

from openviking import errors
from openviking.config.proxies import http_options
from openviking.domain.uris import Scope
from openviking.errors import InputError, OpenVikingError, ServerError
from openviking.transport import check_target, headers_for

# The waits before the further tries of a request.
RETRY_SECONDS = (0.2, 1.0)
# For what may wait on a model or on the worker, as a server's own waits do.
LONG_SECONDS = 3600
_CONNECT_SECONDS = 5
_UNSENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)
_GATEWAY = (429, 502, 503, 504)
# By the server's word, nothing was done.
_TURNED_AWAY = ("BusyError", "QueueFullError", "RESOURCE_EXHAUSTED")


@dataclass(frozen=True)
class HttpCall:
    method: str
    path: str
    # The query of a GET or a DELETE, and otherwise the body.
    fields: Mapping[str, Any]
    # Whether doing it twice has the effect of once.
    is_repeatable: bool = False
    is_long: bool = False
    retry_key: str | None = None


class _PassingError(Exception):
    def __init__(self, error: OpenVikingError, *, may_be_done: bool) -> None:
        self.error = error
        self.may_be_done = may_be_done


class ServerLink:
    """Any thread may use it."""

    def __init__(self, url: str, api_key: str | None, timeout: float) -> None:
        check_target(url, api_key)
        self.url = url.rstrip("/")
        self.api_key = api_key
        self._timeout = timeout
        self._is_closed = False
        # By process id, since a forked child must not use its parent's sockets.
        self._clients: dict[int, httpx2.Client] = {}

    def send(self, scope: Scope, call: HttpCall) -> Any:
        """Returns the answer's `result`."""
        waits = iter(RETRY_SECONDS)
        while True:
            try:
                return self._send_once(scope, call)
            except _PassingError as passing:
                if passing.may_be_done and not call.is_repeatable:
                    doubt = f"{passing.error} It may have been done, so it is not sent again."
                    raise ServerError(doubt, getattr(passing.error, "status", 0)) from None
                if (wait := next(waits, None)) is None:
                    raise passing.error from None
            time.sleep(wait)

    def close(self) -> None:
        self._is_closed = True
        if client := self._clients.get(os.getpid()):
            client.close()

    def _client(self) -> httpx2.Client:
        if self._is_closed:
            raise OpenVikingError("This client is closed. Open a new one; no work is lost.")
        if client := self._clients.get(os.getpid()):
            return client
        return self._clients.setdefault(os.getpid(), httpx2.Client(**http_options(self.url)))

    def _send_once(self, scope: Scope, call: HttpCall) -> Any:
        seconds = max(LONG_SECONDS, self._timeout) if call.is_long else self._timeout
        timeout = httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))
        headers = headers_for(scope, self.api_key)
        if call.retry_key:
            headers["Idempotency-Key"] = call.retry_key.encode()
        url = f"{self.url}/api/v1{call.path}"
        try:
            response = self._client().request(
                call.method,
                url,
                headers={name.encode(): value for name, value in headers.items()},
                timeout=timeout,
                **_content(call),
            )
        except httpx2.ReadTimeout:
            raise ServerError(f"{self.url} gave no answer in {seconds:g} s.") from None
        except httpx2.HTTPError as error:
            failure = ServerError(f"{self.url} could not be reached: {error}.")
            raise _PassingError(failure, may_be_done=not isinstance(error, _UNSENT)) from None
        except (UnicodeError, RecursionError, ValueError, httpx2.InvalidURL) as error:
            raise InputError(f"It cannot be sent: {error}") from None
        return self._result(response)

    def _result(self, response: httpx2.Response) -> Any:
        status = response.status_code
        try:
            answer = response.json()
            if status == 200:
                return answer["result"]
            kind = answer["error"].get("type") or answer["error"]["code"]
            error = _as_ours(kind, answer["error"], self.url, status)
        except (ValueError, LookupError, TypeError, AttributeError):
            kind = ""
            error = ServerError(f"{self.url} answered {status}, not as OpenViking does.", status)
        if kind in _TURNED_AWAY or (status in _GATEWAY and kind in ("", "OpenVikingError")):
            raise _PassingError(error, may_be_done=kind not in _TURNED_AWAY)
        raise error


def _as_ours(kind: str, problem: Mapping[str, Any], url: str, status: int) -> OpenVikingError:
    """The error that the same call would have raised in the server's own process."""
    message = str(problem["message"])
    if kind in ("MissingError", "AlreadyExistsError"):
        named: OpenVikingError = getattr(errors, kind)(
            *map(problem["details"].get, ("type", "resource"))
        )
        return named
    by_code = {"INVALID_ARGUMENT": "InputError", "PERMISSION_DENIED": "PermissionDeniedError"}
    known = getattr(errors, by_code.get(kind, kind), None)
    if isinstance(known, type) and issubclass(known, OpenVikingError):
        is_plain = not issubclass(known, errors.LearningError | ServerError)
        return known(message) if is_plain else OpenVikingError(message)
    return ServerError(f"{url} answered {status}: {message}", status)


def _content(call: HttpCall) -> dict[str, Any]:
    if call.method in ("GET", "DELETE"):
        return {"params": {name: value for name, value in call.fields.items() if value is not None}}
    return {"content": json.dumps(call.fields, default=_plain)}


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_none=True)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    return str(value)
