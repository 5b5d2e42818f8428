"""Builds the ASGI application: the API's routes, /mcp and the pages, behind the middleware."""

from importlib.metadata import version
from typing import Any, Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from prometheus_client import CollectorRegistry
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.routing import Route

from openviking.engine import Engine
from openviking.server.envelope import NO_TELEMETRY, refusal
from openviking.server.forwarding import path_prefix
from openviking.server.mcp_route import McpRoute
from openviking.server.middleware import Middleware
from openviking.server.pages.app import build_pages
from openviking.server.pages.reference import grouped
from openviking.server.pages.request import page
from openviking.server.routes import (
    advice,
    files,
    imports,
    memories,
    messages,
    search,
    sessions,
    tasks,
)
from openviking.server.routes.declared import declared_router
from openviking.server.routes.system import system_router

_DESCRIPTION = """Send a key as `X-API-Key` or as a Bearer token, if the server has one.
`X-OpenViking-Account`, `X-OpenViking-Project` and `X-OpenViking-User` name the scope.
An answer is `{"status": "ok", "result": …}`, or
`{"status": "error", "error": {"code", "message"}}`."""


class Problem(BaseModel):
    code: str
    message: str


class Refusal(BaseModel):
    status: Literal["error"]
    error: Problem


class Success(BaseModel):
    status: Literal["ok"]
    result: Any


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        schema = super().openapi()
        key = {"type": "apiKey", "in": "header", "name": "X-API-Key"}
        schema["components"]["securitySchemes"] = {"key": key}
        schema["security"] = [{}, {"key": []}]
        return schema


def build_app(engine: Engine, registry: CollectorRegistry) -> FastAPI:
    app = _App(
        title="OpenViking memory",
        description=_DESCRIPTION,
        version=version("openviking-memory"),
        openapi_url=None,
        redirect_slashes=False,
        telemetry=NO_TELEMETRY,
        exception_handlers=dict.fromkeys((RequestValidationError, HTTPException), _refuse),
    )
    answers: dict[int | str, dict[str, Any]] = {200: {"model": Success}, "4XX": {"model": Refusal}}
    routers = [messages.router, sessions.router, declared_router()]
    for module in (search, advice, tasks, files, memories, imports):
        routers.append(module.router)
    for router in routers:
        app.include_router(router, prefix="/api/v1", responses=answers)
    app.include_router(system_router(engine, registry))

    @app.get("/docs", include_in_schema=False)
    def reference(request: Request) -> Response:
        return page(request, "api.html", about=_DESCRIPTION, groups=grouped(app.openapi()))

    @app.get("/openapi.json", include_in_schema=False)
    def schema(request: Request) -> Response:
        servers = [{"url": path_prefix(request.headers) or "/"}]
        return JSONResponse(app.openapi() | {"servers": servers})

    app.router.routes.append(Route("/mcp", McpRoute(engine), methods=["POST"]))
    app.add_middleware(Middleware, engine=engine, pages=build_pages(engine))
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    return refusal(error)
