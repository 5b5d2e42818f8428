"""The /mcp route. The MCP library is slow to import, so it is loaded at the first call."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

from starlette.types import ASGIApp, Receive, Scope, Send

from openviking.client.sync import OpenViking
from openviking.domain.access import AGENT
from openviking.engine import Engine
from openviking.errors import PermissionDeniedError
from openviking.operations.sessions.tasks import require_room
from openviking.server.envelope import Caller

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer


class McpRoute:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._app: asyncio.Future[ASGIApp] | None = None
        self._serving: asyncio.Task[None] | None = None

    async def __call__(self, connection: Scope, receive: Receive, send: Send) -> None:
        if not self._app:
            self._app = asyncio.Future()
            self._serving = asyncio.create_task(self._serve(self._app))
        await (await asyncio.shield(self._app))(connection, receive, send)

    async def _serve(self, ready: asyncio.Future[ASGIApp]) -> None:
        """It runs until the loop ends."""
        try:
            server, app = await asyncio.to_thread(self._build)
        except Exception as error:  # noqa: BLE001 - raised again in each request
            ready.set_exception(error)
            return
        async with server.session_manager.run():
            ready.set_result(app)
            await asyncio.Event().wait()

    def _build(self) -> tuple["MCPServer[Any]", ASGIApp]:
        from mcp.server.transport_security import TransportSecuritySettings

        from openviking.server.mcp_tools import mcp_server

        def client_for(call: Any, for_agents: bool) -> OpenViking:
            caller: Caller = call.request_context.request.scope["caller"]
            if caller.engine.access.role == AGENT and not for_agents:
                raise PermissionDeniedError(
                    "An agent's key can only call recall and commit_session."
                )
            return caller.ov

        admit = partial(require_room, self._engine)
        server = mcp_server(client_for, self._engine.stopping, lambda _: admit())
        # Stateless, so each call has its own caller. The middleware has checked Host and Origin.
        app = server.streamable_http_app(
            json_response=True,
            stateless_http=True,
            max_request_body_size=self._engine.config.server.max_body_bytes,
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )
        return server, app
