"""What every request passes first: who it is, where it comes from, and the limits."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from opentelemetry import context
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Send
from starlette.types import Scope as Connection

from openviking.engine import Engine
from openviking.errors import OpenVikingError
from openviking.server.auth import check_route, identify, key_in, page_key
from openviking.server.envelope import ApiError, Caller, refusal
from openviking.server.forwarding import is_same_origin
from openviking.telemetry.traces import context_of

MAX_REQUESTS = 500
# So that one account's key cannot take every place.
MAX_REQUESTS_OF_AN_ACCOUNT = 250
# A form with no valid key is read only to sign in, or to give back what a person typed.
_MAX_KEYLESS_FORMS = 50
_MAX_KEYLESS_BYTES = 256_000
# A body has this long, and one more second for each `_SLOWEST_BYTES_A_SECOND` that have arrived.
BODY_SECONDS = 20
_SLOWEST_BYTES_A_SECOND = 10_000

# These hold nobody's data, so they need no key.
_OPEN = ("/health", "/ready", "/metrics", "/docs", "/openapi.json")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


class Middleware:
    def __init__(self, app: ASGIApp, engine: Engine, pages: ASGIApp) -> None:
        self._app = app
        self._pages = pages
        self._engine = engine
        self._settings = engine.config.server
        self._requests = _Places(MAX_REQUESTS)
        self._of_accounts = _Places(MAX_REQUESTS_OF_AN_ACCOUNT)
        self._keyless_forms = _Places(_MAX_KEYLESS_FORMS)

    async def __call__(self, connection: Connection, receive: Receive, send: Send) -> None:
        if connection["type"] != "http":
            await self._app(connection, receive, send)
            return
        started = time.perf_counter()
        headers = Headers(scope=connection)
        status = 0

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        token = context.attach(context_of(headers.get("traceparent")))
        try:
            is_page = connection["path"] in ("/", "/ui") or connection["path"].startswith("/ui/")
            if not self._settings.root_api_key:
                # Another site may link to a page: it cannot read it, and looking changes nothing.
                is_link = (
                    connection["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
                )
                _check_origin(headers, may_be_elsewhere=is_page and is_link)
            if is_page:
                await self._serve_page(connection, receive, noting, started)
            elif connection["path"] in _OPEN:
                await self._app(connection, receive, noting)
            else:
                named = [_named(headers, part) for part in ("account", "project", "user")]
                connection["caller"] = caller = identify(
                    self._engine, key_in(headers), named, started
                )
                check_route(caller, connection["method"], connection["path"])
                # Every body is JSON, whatever a client such as curl calls it.
                MutableHeaders(scope=connection)["content-type"] = "application/json"
                await self._serve(self._app, caller, connection, receive, noting)
        except Exception as error:
            if status:
                raise
            await refusal(error)(connection, receive, noting)
        finally:
            context.detach(token)
            route = getattr(connection.get("route"), "path", "other")
            if connection["path"] not in _OPEN:
                self._engine.telemetry.metrics.request(route, status, time.perf_counter() - started)

    async def _serve(
        self, app: ASGIApp, caller: Caller, connection: Connection, receive: Receive, send: Send
    ) -> None:
        with ExitStack() as held:
            held.enter_context(self._requests.take())
            if not caller.is_root:
                held.enter_context(self._of_accounts.take(caller.engine.scope.account))
            receive = await _read_body(connection, receive, self._settings.max_body_bytes)
            await app(connection, receive, send)

    async def _serve_page(
        self, connection: Connection, receive: Receive, send: Send, started: float
    ) -> None:
        """The pages check the key again, and answer a missing one with the form to sign in."""
        caller = None
        with suppress(OpenVikingError):
            caller = identify(
                self._engine, page_key(HTTPConnection(connection)), [None] * 3, started
            )
        if caller:
            await self._serve(self._pages, caller, connection, receive, send)
        elif connection["method"] == "POST":
            with self._keyless_forms.take():
                receive = await _read_body(connection, receive, _MAX_KEYLESS_BYTES)
                await self._pages(connection, receive, send)
        else:
            await self._pages(connection, receive, send)


class _Places:
    """Counts the requests that are under way, for each holder, and refuses any past the limit."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._taken: Counter[str] = Counter()

    @contextmanager
    def take(self, holder: str = "") -> Iterator[None]:
        if self._taken[holder] >= self._limit:
            raise ApiError("RESOURCE_EXHAUSTED", f"{self._limit} requests are under way.")
        self._taken[holder] += 1
        try:
            yield
        finally:
            self._taken[holder] -= 1


async def _read_body(connection: Connection, receive: Receive, limit: int) -> Receive:
    """Read the body, and refuse it as soon as it is known to be too large or too slow."""
    announced = int(Headers(scope=connection).get("content-length") or 0)
    started = time.monotonic()
    chunks = list[bytes]()
    size = 0
    more = True
    while more and max(size, announced) <= limit:
        deadline = started + BODY_SECONDS + size / _SLOWEST_BYTES_A_SECOND
        try:
            message = await asyncio.wait_for(receive(), deadline - time.monotonic())
        except TimeoutError:
            raise ApiError("INVALID_ARGUMENT", "The body came too slowly.", 408) from None
        if message["type"] != "http.request":
            raise ApiError("INVALID_ARGUMENT", "The request was cut short.")
        chunks.append(message.get("body", b""))
        size += len(chunks[-1])
        more = message.get("more_body", False)
    if more or size > limit:
        raise ApiError("INVALID_ARGUMENT", f"A body is at most {limit:,} bytes.", 413)
    waiting = [{"type": "http.request", "body": b"".join(chunks)}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


def _check_origin(headers: Headers, *, may_be_elsewhere: bool) -> None:
    """With no key, only this machine's programs may call, and no page in its browser."""
    host = headers.get("host", "")
    origin = headers.get("origin")
    if not _is_local(f"//{host}"):
        raise ApiError(
            "PERMISSION_DENIED", "With no server.root_api_key, the Host must be localhost."
        )
    is_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    is_ours = origin is None or (_is_local(origin) and is_same_origin(headers))
    if (is_elsewhere and not may_be_elsewhere) or not is_ours:
        raise ApiError("PERMISSION_DENIED", "Requests from other web pages are refused.")


def _is_local(url: str) -> bool:
    with suppress(ValueError):
        return "@" not in url and is_loopback(urlsplit(url).hostname or "")
    return False


def _named(headers: Headers, part: str) -> str | None:
    try:
        return headers.get(f"x-openviking-{part}", "").encode("latin-1").decode().strip() or None
    except UnicodeDecodeError:
        raise ApiError("INVALID_ARGUMENT", f"X-OpenViking-{part.title()} is not UTF-8.") from None
