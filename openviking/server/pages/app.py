"""The pages' application, with signing in and the page for an error."""

import re
from collections import OrderedDict
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse
from starlette.exceptions import HTTPException

from openviking.engine import Engine
from openviking.errors import OpenVikingError
from openviking.server.auth import COOKIE
from openviking.server.envelope import NO_TELEMETRY, as_api_error
from openviking.server.forwarding import path_prefix
from openviking.server.pages import browse, forms, handbook, queues
from openviking.server.pages.render import FOLDER
from openviking.server.pages.request import Form, caller_for, page

_PAGE = re.compile(r"/(ui/[\w/-]*)?(\?|$)")


def build_pages(engine: Engine) -> FastAPI:
    errors: dict[Any, Any] = dict.fromkeys(
        (OpenVikingError, RequestValidationError, HTTPException), _error_page
    )
    app = FastAPI(
        openapi_url=None, redirect_slashes=False, telemetry=NO_TELEMETRY, exception_handlers=errors
    )
    app.state.engine = engine
    app.state.submissions = OrderedDict()
    for module in (browse, forms, handbook, queues):
        app.include_router(module.router)

    @app.get("/ui")
    @app.get("/ui/")
    def start(request: Request) -> Response:
        return RedirectResponse(f"{path_prefix(request.headers)}/")

    @app.get("/ui/style.css")
    def style() -> Response:
        return FileResponse(FOLDER / "style.css", headers={"Cache-Control": "no-cache"})

    @app.get("/ui/icon.svg")
    def icon() -> Response:
        return FileResponse(FOLDER / "icon.svg")

    @app.post("/ui/sign-in")
    def sign_in(request: Request, form: Form, then: str = "/") -> Response:
        key = form.get("key", "").strip()
        caller_for(engine, key, "")
        prefix = path_prefix(request.headers)
        wanted = _own(then) if _opens(engine, key, then) else "/"
        response = RedirectResponse(prefix + wanted, 303)
        is_secure = request.headers.get("origin", "").startswith("https:")
        # The path keeps the key from the other applications behind the same proxy.
        response.set_cookie(
            COOKIE, key, path=prefix or "/", httponly=True, samesite="strict", secure=is_secure
        )
        return response

    @app.post("/ui/sign-out")
    def sign_out(request: Request, _: Form) -> Response:
        """It needs no token, so that a key which opens no page can still be left."""
        prefix = path_prefix(request.headers)
        response = RedirectResponse(f"{prefix}/", 303)
        response.delete_cookie(COOKIE, path=prefix or "/")
        return response

    return app


async def _error_page(request: Request, error: Exception) -> Response:
    found = as_api_error(error)
    came_from = urlsplit(request.headers.get("referer", ""))
    came_from = came_from._replace(path=came_from.path.removeprefix(path_prefix(request.headers)))
    if found.code == "UNAUTHENTICATED":
        # What was typed into the editor comes back, to be copied.
        typed = getattr(request.state, "form", {}).get("body", "")
        wanted = request.url.query if request.url.path == "/ui/sign-in" else ""
        if request.method == "GET":
            wanted = urlencode({"then": f"{request.url.path}?{request.url.query}"})
        is_wrong = request.url.path == "/ui/sign-in"
        return page(request, "sign_in.html", 401, is_wrong=is_wrong, typed=typed, wanted=wanted)
    message = "There is no such page." if isinstance(error, HTTPException) else str(found)
    is_same_page = (came_from.path, came_from.query) == (request.url.path, request.url.query)
    back = (
        "/" if is_same_page and request.method == "GET" else f"{came_from.path}?{came_from.query}"
    )
    has_key = COOKIE in request.cookies
    return page(
        request, "error.html", found.status, message=message, back=_own(back), has_key=has_key
    )


def _opens(engine: Engine, key: str, link: str) -> bool:
    """A link that someone else sent may name a scope that this key does not open."""
    try:
        caller_for(engine, key, parse_qs(link.partition("?")[2]).get("scope", [""])[-1])
    except OpenVikingError:
        return False
    return True


def _own(link: str) -> str:
    """Only a page of ours, whoever wrote the link."""
    return link if _PAGE.match(link) else "/"
