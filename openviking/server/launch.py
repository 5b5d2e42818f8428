"""The two ways to serve. Their libraries are extras."""

import os
import threading
from collections.abc import Callable

from openviking.client.sync import OpenViking
from openviking.config.file import ConfigSource
from openviking.config.loading import load_config
from openviking.errors import needing


def serve(
    workspace: str | os.PathLike[str] | None = None,
    *,
    config: ConfigSource = None,
    host: str | None = None,
    port: int | None = None,
    on_ready: Callable[[str], object] | None = None,
    stop: threading.Event | None = None,
) -> None:
    """Run the HTTP API and the worker until a signal or `stop`. `on_ready` is given the URL."""
    loaded = load_config(config, workspace)
    with needing("server"):
        from openviking.server.run import run
    host = host or loaded.server.host
    port = loaded.server.port if port is None else port
    run(loaded, host, port, on_ready or (lambda _: None), stop or threading.Event())


def serve_mcp(client: OpenViking) -> None:
    """Answer MCP on stdin and stdout, in the client's scope, until stdin ends."""
    with needing("mcp"):
        from openviking.server.mcp_tools import mcp_server
    mcp_server(lambda call, for_agents: client, threading.Event()).run("stdio")
