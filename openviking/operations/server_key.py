"""How this client reaches another server."""

import os

from openviking.engine import Engine
from openviking.transport import HttpTransport


def key_for(engine: Engine) -> str | None:
    """The key to send to a server, when the caller gives none."""
    root = engine.config.server.root_api_key
    return os.environ.get("OPENVIKING_API_KEY") or (root.get_secret_value() if root else None)


def transport_to(engine: Engine, url: str, api_key: str | None) -> HttpTransport:
    key = (api_key or key_for(engine) or "").strip()
    return HttpTransport(url.strip(), key or None, engine.scope)
