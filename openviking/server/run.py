"""Running the server and the worker in one process."""

import logging
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from anyio import to_thread
from opentelemetry.exporter.prometheus import PrometheusMetricReader
from prometheus_client import CollectorRegistry

from openviking.config.settings import Config
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.errors import ConfigError
from openviking.operations.admin.work import announcing, begin_work, work
from openviking.operations.handlers import handlers
from openviking.server.app import build_app
from openviking.server.middleware import MAX_REQUESTS, is_loopback
from openviking.server.protocol import BoundedProtocol
from openviking.telemetry.otel import Telemetry

log = logging.getLogger("openviking")

_GRACE_SECONDS = 3
# A request releases the GIL at each SQL statement, and waits this long to get it back from the
# worker's thread. At Python's default of 5 ms, those waits are most of a commit's time.
_SWITCH_SECONDS = 0.0002


def run(
    config: Config,
    host: str,
    port: int,
    on_ready: Callable[[str], object],
    stop: threading.Event,
) -> None:
    if not (config.server.root_api_key or is_loopback(host)):
        raise ConfigError(
            f"Serving on {host} needs server.root_api_key in ov.conf. Without one, use 127.0.0.1."
        )
    registry = CollectorRegistry()
    reader = PrometheusMetricReader(True, scope_info_enabled=False, registry=registry)
    with _listen(host, port) as listener:
        engine = Engine(
            config, Scope(), Telemetry(config.telemetry, None, None, [reader]), handlers
        )
        settings = uvicorn.Config(
            build_app(engine, registry),
            http=BoundedProtocol,
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        server = _Server(settings, engine)
        url = _url_of(listener)
        with _working(engine, server, stop), announcing(engine, url):
            on_ready(url)
            server.run([listener])


class _Server(uvicorn.Server):
    def __init__(self, settings: uvicorn.Config, engine: Engine) -> None:
        super().__init__(settings)
        self._engine = engine

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # A thread for each request that is let in, so that slow ones cannot starve the others.
        to_thread.current_default_thread_limiter().total_tokens = MAX_REQUESTS + 20
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._engine.stopping.set()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError, UnicodeError) as error:
        raise ConfigError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def _working(engine: Engine, server: uvicorn.Server, stop: threading.Event) -> Iterator[None]:
    failures: list[Exception] = []

    def keep_working() -> None:
        try:
            work(engine, stop)
        except Exception as error:  # noqa: BLE001 - raised again once the server has stopped
            if not stop.is_set():
                failures.append(error)
        finally:
            server.should_exit = True

    thread = threading.Thread(target=keep_working, name="ov-work")
    interval = sys.getswitchinterval()
    try:
        # Before the first request, so that /ready never finds it idle.
        begin_work(engine)
        sys.setswitchinterval(_SWITCH_SECONDS)
        thread.start()
        yield
    finally:
        stop.set()
        engine.close(finish=False)
        if thread.ident:
            thread.join()
        sys.setswitchinterval(interval)
    if failures:
        raise failures[0]


def _url_of(listener: socket.socket) -> str:
    """Where a program on this machine reaches the server."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
