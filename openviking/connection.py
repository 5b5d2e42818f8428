"""Sends calls to a server over kept connections, through any proxy, and with retries."""

import os
import time
from functools import partial
from typing import Any, NamedTuple

import httpx2

from openviking.config.proxies import http_options, route_of
from openviking.domain.uris import Scope
from openviking.errors import InputError, OpenVikingError, ServerError
from openviking.transport import (
    WHOLE_SERVER,
    HttpCall,
    NoAnswerError,
    RefusalError,
    Tick,
    UnreachableError,
    check_target,
    pause,
    request_for,
    resting_part,
    result_of,
    within,
)

# The waits before the further tries of a request.
RETRY_SECONDS = (0.2, 1.0)
_CONNECT_SECONDS = 5
# The most that a call waits for Retry-After, in all. Our own server asks for 5 s.
_REST_SECONDS = 6
_UNSENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)
_GATEWAY = (429, 502, 503, 504)
# By the server's word, nothing was done.
_TURNED_AWAY = ("BusyError", "QueueFullError", "RESOURCE_EXHAUSTED")


class _Rest(NamedTuple):
    until: float
    # The answer that asked for it.
    error: ServerError


class ServerLink:
    """Any thread may use it."""

    def __init__(self, url: str, api_key: str | None, timeout: float) -> None:
        check_target(url, api_key)
        self.url = url.rstrip("/")
        self.api_key = api_key
        self.timeout = timeout
        self._is_closed = False
        # By process id, since a forked child must not use its parent's sockets.
        self._clients: dict[int, httpx2.Client] = {}
        # By the part of the server that they are for.
        self._rests: dict[str, _Rest] = {}

    def send(self, scope: Scope, call: HttpCall, tick: Tick | None = None) -> Any:
        """Returns the answer's `result`, or raises ServerError.

        With `tick`, the call's time-out is for the whole of a try, and not for each read.
        """
        seconds = self.timeout if call.seconds is None else call.seconds
        send = partial(self._send_once, scope, call, seconds)
        waits = list(call.retries.waits if call.retries else RETRY_SECONDS)
        # A call with its own retries is part of a long job, which can wait.
        patient_until = time.monotonic() + (
            seconds if call.retries else min(seconds, _REST_SECONDS)
        )
        while True:
            self._wait_for_turn(call, patient_until, tick)
            try:
                if tick:
                    return within(seconds, self.url, send, tick)
                return send()
            except ServerError as error:
                self._note_rest(error, call)
                if not _may_pass(error, call):
                    raise
                if _may_be_done(error) and not call.is_repeatable:
                    doubt = f"{error} It may have been done, so it is not sent again."
                    raise ServerError(doubt, error.status, error.retry_after) from None
                if not waits:
                    raise
                backoff = waits.pop(0)
                if not error.retry_after:
                    pause(backoff, tick)

    def close(self) -> None:
        self._is_closed = True
        if client := self._clients.get(os.getpid()):
            client.close()

    def _note_rest(self, error: ServerError, call: HttpCall) -> None:
        if not error.retry_after:
            return
        now = time.monotonic()
        rests = {part: rest for part, rest in self._rests.items() if rest.until > now}
        part = resting_part(error, call.route)
        if part not in rests or rests[part].until < now + error.retry_after:
            self._rests = rests | {part: _Rest(now + error.retry_after, error)}

    def _wait_for_turn(self, call: HttpCall, patient_until: float, tick: Tick | None) -> None:
        """If a rest ends too late, the call fails as the one that began the rest did."""
        for part in (call.route, WHOLE_SERVER):
            while (rest := self._rests.get(part)) and rest.until > time.monotonic():
                if rest.until > patient_until:
                    raise rest.error.with_traceback(None)
                pause(rest.until - time.monotonic(), tick)

    def _client(self) -> httpx2.Client:
        if self._is_closed:
            raise OpenVikingError("This client is closed. Open a new one; no work is lost.")
        if client := self._clients.get(os.getpid()):
            return client
        try:
            client = httpx2.Client(**http_options(self.url))
        except (ValueError, OSError, httpx2.InvalidURL) as error:
            # The environment names a proxy or certificates that cannot be used.
            raise self._unreachable(error, may_have_arrived=False) from None
        return self._clients.setdefault(os.getpid(), client)

    def _send_once(self, scope: Scope, call: HttpCall, seconds: float) -> Any:
        request = request_for(self.url, self.api_key, scope, call)
        client = self._client()
        try:
            response = client.request(
                call.method,
                request.url,
                headers={name.encode(): value for name, value in request.headers.items()},
                content=request.body,
                timeout=httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS)),
            )
        except httpx2.ReadTimeout:
            raise NoAnswerError(self.url, seconds) from None
        except httpx2.HTTPError as error:
            raise self._unreachable(
                error, may_have_arrived=not isinstance(error, _UNSENT)
            ) from None
        except (ValueError, httpx2.InvalidURL) as error:
            raise InputError(f"It cannot be sent: {error}") from None
        return result_of(self.url, response.status_code, response.headers, response.content)

    def _unreachable(self, cause: Exception, *, may_have_arrived: bool) -> UnreachableError:
        where = f"{self.url}{route_of(self.url)}"
        return UnreachableError(where, cause, may_have_arrived=may_have_arrived)


def _may_pass(error: ServerError, call: HttpCall) -> bool:
    if call.retries:
        return error.status in call.retries.statuses
    if isinstance(error, RefusalError) and error.kind != "OpenVikingError":
        return error.kind in _TURNED_AWAY
    return isinstance(error, UnreachableError) or error.status in _GATEWAY


def _may_be_done(error: ServerError) -> bool:
    if isinstance(error, UnreachableError):
        return error.may_have_arrived
    return not (isinstance(error, RefusalError) and error.kind in _TURNED_AWAY)
