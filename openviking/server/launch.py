"""The two ways to serve. Their libraries are extras."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from openviking.client.sync import OpenViking
from openviking.config.file import ConfigSource
from openviking.config.loading import load_config
from openviking.errors import PermissionDeniedError, needing
from openviking.transcripts.off import Off, why_off
from openviking.transcripts.places import paths_in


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
    """Answer MCP on stdin and stdout, in the client's scope, until stdin ends.

    While its folder or its session is off, every tool refuses.
    """
    with needing("mcp"):
        from openviking.server.mcp_tools import mcp_server
    folder = str(Path.cwd())

    def client_for(call: object, for_agents: bool) -> OpenViking:
        if reason := why_off(folder, client._config):
            raise PermissionDeniedError(reason)
        return client

    def admit(messages: Sequence[object]) -> None:
        paths = {path for each in messages for path in paths_in(each, folder)}
        if listed := Off(client._config).covering(*paths):
            raise PermissionDeniedError(f"It is not stored: it worked in {listed}, which is off.")

    mcp_server(client_for, threading.Event(), admit).run("stdio")
