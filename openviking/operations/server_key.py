"""How this client reaches another server."""

import os
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TYPE_CHECKING

from openviking.engine import Engine

if TYPE_CHECKING:
    from openviking.connection import ServerLink


def key_for(engine: Engine) -> str | None:
    """The key to send to a server, when the caller gives none."""
    root = engine.config.server.root_api_key
    return os.environ.get("OPENVIKING_API_KEY") or (root.get_secret_value() if root else None)


def link_to(engine: Engine, url: str, api_key: str | None = None) -> closing["ServerLink"]:
    from openviking.connection import ServerLink  # Work on this machine loads no HTTP library.
    from openviking.transport import append_seconds

    key = (api_key or key_for(engine) or "").strip()
    return closing(ServerLink(url.strip(), key or None, append_seconds(0)))


def link_if_any(
    engine: Engine, url: str | None, api_key: str | None = None
) -> AbstractContextManager["ServerLink | None"]:
    if url:
        return link_to(engine, url, api_key)
    return nullcontext()
