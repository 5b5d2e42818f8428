"""What a call to an OpenViking server sends, and what its answer means.

Two senders share this. `HttpTransport` is for hooks: an agent waits while its hook starts, so this
module's top imports no third-party package. All else uses `ServerLink`, in connection.py.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field, is_dataclass
from datetime import date
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlencode, urlsplit

from openviking import errors
from openviking.domain.retry_after import retry_after
from openviking.domain.uris import Scope, check_url, through
from openviking.errors import InputError, OpenVikingError, ServerError

WHOLE_SERVER = "*"
_TICK_SECONDS = 0.05

# It is called regularly during a wait, and may raise to end it.
Tick = Callable[[], object]


class Retries(NamedTuple):
    # The seconds before each further try.
    waits: tuple[float, ...] = ()
    # The HTTP statuses after which there is one. 0 stands for no answer.
    statuses: tuple[int, ...] = ()


class HttpCall(NamedTuple):
    method: str
    path: str
    # The query of a GET or a DELETE, and otherwise the body.
    fields: Mapping[str, Any]
    # Whether doing it twice has the effect of once.
    is_repeatable: bool = False
    retry_key: str | None = None
    # These replace the sender's own time-out and retries.
    seconds: float | None = None
    retries: Retries | None = None

    @property
    def route(self) -> str:
        return f"{self.method} {self.path}"


class HttpRequest(NamedTuple):
    url: str
    headers: dict[str, bytes]
    body: bytes | None


class RefusalError(ServerError):
    """An OpenViking server's own error. `kind` is its class there, or else its code."""

    def __init__(self, url: str, status: int, problem: Mapping[str, Any]) -> None:
        self.kind = str(problem.get("type") or problem["code"])
        self._message = str(problem["message"])
        self._details = dict(problem.get("details") or {})
        super().__init__(f"{url} answered {status}: {self._message}", status)

    def as_raised_there(self) -> OpenVikingError:
        """The error that the same call would have raised in the server's own process."""
        by_code = {"INVALID_ARGUMENT": "InputError", "PERMISSION_DENIED": "PermissionDeniedError"}
        known = getattr(errors, by_code.get(self.kind, self.kind), None)
        if not (isinstance(known, type) and issubclass(known, OpenVikingError)):
            return ServerError(str(self), self.status)
        if issubclass(known, errors.MissingError | errors.AlreadyExistsError):
            return known(self._details["type"], self._details["resource"])
        if issubclass(known, errors.LearningError | ServerError):
            return OpenVikingError(self._message)
        return known(self._message)


class NoAnswerError(ServerError):
    def __init__(self, url: str, seconds: float) -> None:
        super().__init__(f"{url} gave no answer in {seconds:g} s.")


class UnreachableError(ServerError):
    def __init__(self, where: str, cause: Exception, *, may_have_arrived: bool = True) -> None:
        super().__init__(f"{where} could not be reached: {cause}.")
        self.may_have_arrived = may_have_arrived


def append_seconds(messages: int) -> float:
    """Return how long a live append of this many messages may take."""
    return 10 + 0.5 * messages


def check_target(url: str, api_key: str | None) -> None:
    check_url(url)
    if api_key and not (api_key.isascii() and api_key.isprintable()):
        raise InputError("The API key must be plain ASCII on one line.")


def request_for(url: str, api_key: str | None, scope: Scope, call: HttpCall) -> HttpRequest:
    headers = {"Content-Type": "application/json", "X-API-Key": api_key or ""}
    for part, name in vars(scope).items():
        # Leave out the default parts of the scope, since the key may be bound to another account.
        if name != "default":
            headers[f"X-OpenViking-{part.title()}"] = name
    if call.retry_key:
        headers["Idempotency-Key"] = call.retry_key
    try:
        server = urlsplit(url)
        prefix = quote(server.path.rstrip("/"), safe="/%:@+=")
        address = f"{server.scheme}://{server.netloc}{prefix}/api/v1{call.path}"
        encoded = {name: value.encode() for name, value in headers.items()}
        if call.method not in ("GET", "DELETE"):
            return HttpRequest(address, encoded, json.dumps(call.fields, default=_plain).encode())
        given = {name: value for name, value in call.fields.items() if value is not None}
        if query := urlencode(given, doseq=True):
            address += f"?{query}"
        return HttpRequest(address, encoded, None)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It cannot be sent: {error}") from None


def _plain(value: object) -> object:
    if hasattr(value, "model_dump"):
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


def result_of(url: str, status: int, headers: Mapping[str, str], body: bytes) -> Any:
    """The answer's `result`. Raises ServerError if it has none."""
    error: ServerError
    try:
        answer = json.loads(body)
        if status == 200:
            return answer["result"]
        error = RefusalError(url, status, answer["error"])
    except (ValueError, LookupError, TypeError, AttributeError):
        error = ServerError(f"{url} answered {status}, not as OpenViking does.", status)
    error.retry_after = retry_after(headers) or 0
    raise error


def resting_part(error: ServerError, route: str) -> str:
    """The route that an error's Retry-After is for, or WHOLE_SERVER.

    A server whose queue is full turns commits away, and still recalls. A gateway may mean any call.
    """
    return route if isinstance(error, RefusalError) else WHOLE_SERVER


def within(seconds: float, url: str, send: Callable[[], Any], tick: Tick = lambda: None) -> Any:
    """Send in another thread, since a socket's time-out bounds each read but not their sum."""
    done: SimpleQueue[tuple[Any, Exception | None]] = SimpleQueue()

    def run() -> None:
        try:
            done.put((send(), None))
        except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
            done.put((None, error))

    Thread(target=run, daemon=True).start()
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
    raise NoAnswerError(url, seconds)


def pause(seconds: float, tick: Tick | None) -> None:
    until = monotonic() + seconds
    while monotonic() < until:
        if tick:
            tick()
        sleep(_TICK_SECONDS)


@dataclass(frozen=True)
class HttpTransport:
    """A hook's sender. It tries once, and returns the `result` within `seconds`."""

    url: str
    api_key: str | None = field(repr=False)
    scope: Scope
    proxy: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        check_target(self.url, self.api_key)

    def send(self, call: HttpCall, seconds: float) -> Any:
        return within(seconds, self.url, lambda: self._send(call, seconds))

    def _send(self, call: HttpCall, seconds: float) -> Any:
        request = request_for(self.url, self.api_key, self.scope, call)
        is_plain = not self.proxy or self.proxy.startswith("http://")
        exchange = _exchange if is_plain else _exchange_by_library
        try:
            answer = exchange(call.method, request, self.proxy, seconds)
        except (OSError, HTTPException, ValueError) as error:
            raise UnreachableError(self.url + through(self.proxy), error) from None
        return result_of(self.url, *answer)


# Its status, its headers and its body.
_Answer = tuple[int, Mapping[str, str], bytes]


def _exchange(method: str, request: HttpRequest, proxy: str | None, seconds: float) -> _Answer:
    """Directly, or through an HTTP proxy."""
    server = urlsplit(request.url)
    is_secure = server.scheme == "https"
    connection_class = HTTPSConnection if is_secure else HTTPConnection
    target = server._replace(scheme="", netloc="").geturl()
    headers: dict[str, str | bytes] = dict(request.headers)
    if proxy:
        host, port, login = _read_proxy(proxy)
        connection = connection_class(host, port, timeout=seconds)
        if is_secure:
            connection.set_tunnel(server.netloc, headers={"Host": server.netloc, **login})
        else:
            target = request.url
            headers.update(login)
    else:
        connection = connection_class(server.netloc, timeout=seconds)
    with closing(connection):
        connection.request(method, target, request.body, headers)
        response = connection.getresponse()
        return response.status, dict(response.getheaders()), response.read()


def _read_proxy(proxy: str) -> tuple[str, int, dict[str, str]]:
    """Its host, its port, and the header with any credentials."""
    try:
        parts = urlsplit(proxy)
        port = parts.port or 80
    except ValueError:
        # That error may quote the password.
        raise ValueError("the proxy's address is not valid") from None
    pair = unquote(f"{parts.username}:{parts.password or ''}").encode()
    login = {"Proxy-Authorization": f"Basic {b64encode(pair).decode()}"} if parts.username else {}
    return parts.hostname or "", port, login


def _exchange_by_library(
    method: str, request: HttpRequest, proxy: str | None, seconds: float
) -> _Answer:
    """Through a SOCKS or an HTTPS proxy, which the standard library cannot use."""
    import httpx2

    headers = {name.encode(): value for name, value in request.headers.items()}
    try:
        response = httpx2.request(
            method, request.url, headers=headers, content=request.body, proxy=proxy, timeout=seconds
        )
    except (ValueError, httpx2.InvalidURL):
        raise ValueError("the proxy's address is not valid") from None
    except httpx2.HTTPError as error:
        raise OSError(error) from None
    return response.status_code, response.headers, response.content
