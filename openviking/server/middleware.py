"""What every request passes first: who it is, where it comes from, and the limits."""

import asyncio
import time
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from opentelemetry import context
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Send
from starlette.types import Scope as Connection

from openviking.engine import Engine
from openviking.server.auth import identify, key_in
from openviking.server.envelope import ApiError, refusal
from openviking.telemetry.traces import context_of

MAX_REQUESTS = 500
# A body that stalls for this long gives up its place.
_SILENT_SECONDS = 60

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
        self._under_way = 0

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

        self._under_way += 1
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
                self._admit()
                await self._pages(connection, await self._bounded(headers, receive), noting)
                return
            if connection["path"] not in _OPEN:
                self._admit()
                named = [_named(headers, part) for part in ("account", "project", "user")]
                connection["caller"] = identify(self._engine, key_in(headers), named, started)
                receive = await self._bounded(headers, receive)
                # Every body is JSON, whatever a client such as curl calls it.
                MutableHeaders(scope=connection)["content-type"] = "application/json"
            await self._app(connection, receive, noting)
        except Exception as error:
            if status:
                raise
            await refusal(error)(connection, receive, noting)
        finally:
            context.detach(token)
            self._under_way -= 1
            route = getattr(connection.get("route"), "path", "other")
            if connection["path"] not in _OPEN:
                self._engine.telemetry.metrics.request(route, status, time.perf_counter() - started)

    def _admit(self) -> None:
        if self._under_way > MAX_REQUESTS:
            raise ApiError("RESOURCE_EXHAUSTED", f"{MAX_REQUESTS} requests are under way.")

    async def _bounded(self, headers: Headers, receive: Receive) -> Receive:
        """Read the body, and refuse it as soon as it is known to be too large."""
        limit = self._settings.max_body_bytes
        chunks = list[bytes]()
        size = 0
        more = True
        while more:
            if max(size, int(headers.get("content-length") or 0)) > limit:
                break
            try:
                message = await asyncio.wait_for(receive(), _SILENT_SECONDS)
            except TimeoutError:
                message = {"type": "silence"}
            if message["type"] != "http.request":
                raise ApiError("INVALID_ARGUMENT", "The request was cut short.")
            chunks.append(message.get("body", b""))
            size = size + len(chunks[-1])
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
    name = None
    with suppress(ValueError):
        name = None if "@" in host else urlsplit(f"//{host}").hostname
    if not (name and is_loopback(name)):
        raise ApiError(
            "PERMISSION_DENIED", "With no server.root_api_key, the Host must be localhost."
        )
    is_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if (is_elsewhere and not may_be_elsewhere) or origin not in (None, f"http://{host}"):
        raise ApiError("PERMISSION_DENIED", "Requests from other web pages are refused.")


def _named(headers: Headers, part: str) -> str | None:
    try:
        return headers.get(f"x-openviking-{part}", "").encode("latin-1").decode().strip() or None
    except UnicodeDecodeError:
        raise ApiError("INVALID_ARGUMENT", f"X-OpenViking-{part.title()} is not UTF-8.") from None
