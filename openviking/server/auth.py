"""Finding a request's key, and the scope that the key may open."""

import hmac
import re
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection, cookie_parser

from openviking.client.declaration import declarations
from openviking.client.sync import Operations
from openviking.domain.access import AGENT, Access
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.operations.admin import keys
from openviking.server.envelope import ApiError, Caller

COOKIE = "openviking_key"

# A commit's task can be waited for, and a hook commits by an import and advises from a copy.
_FOR_AGENTS = re.compile(
    r"POST /mcp"
    r"|POST /api/v1/(sessions(/[^/]+/(messages(/batch)?|append|commit|used))?)"
    r"|POST /api/v1/(near|told)"
    r"|POST /api/v1/imports(/[0-9a-f]+(/place)?)?"
    r"|GET /api/v1/(playbook|work/task|tasks/[0-9a-f]+)"
)
_DECLARED_FOR_AGENTS = frozenset(
    f"{each.route.method} /api/v1{each.route.path}"
    for each in declarations(Operations)
    if each.route and each.route.key == "agent"
)


def key_in(headers: Headers) -> str:
    scheme, _, bearer = headers.get("authorization", "").partition(" ")
    return (headers.get("x-api-key") or (bearer if scheme.lower() == "bearer" else "")).strip()


def page_key(request: HTTPConnection) -> str:
    # With servers at / and at /memory, a browser sends both cookies, the nearer one first.
    cookies = map(cookie_parser, request.headers.get("cookie", "").split(";"))
    return key_in(request.headers) or next((each[COOKIE] for each in cookies if COOKIE in each), "")


def identify(engine: Engine, key: str, named: Sequence[str | None], started: float) -> Caller:
    """`named` are the account, the project and the user that it asks for."""
    root = engine.config.server.root_api_key
    given = key.encode(errors="replace")
    is_root_key = root and hmac.compare_digest(given, root.get_secret_value().encode())
    bound = None
    if key and not is_root_key:
        bound = keys.find(engine, key)
    if root and not (is_root_key or bound):
        why = "The key is not valid" if key else "Send a key as X-API-Key or as a Bearer token"
        raise ApiError("UNAUTHENTICATED", f"{why}.")
    if not bound:
        return Caller(engine.within(Scope(*(name or "default" for name in named))), True, started)
    limits = {"account": bound.account, "project": bound.project, "user": bound.user}
    names = []
    for (part, limit), name in zip(limits.items(), named, strict=True):
        if limit and name not in (None, limit):
            raise ApiError("PERMISSION_DENIED", f"This key opens only the {part} {limit!r}.")
        names.append(limit or name or "default")
    scope, access = Scope(*names), Access(bound.project, bound.user, bound.role)
    if scope.is_shared:
        access.require_operator("open the shared cards as they are")
    return Caller(engine.within(scope, access), False, started)


def check_route(caller: Caller, method: str, path: str) -> None:
    address = f"{method} {path}"
    is_for_agents = address in _DECLARED_FOR_AGENTS or _FOR_AGENTS.fullmatch(address)
    if caller.engine.access.role == AGENT and not is_for_agents:
        raise ApiError(
            "PERMISSION_DENIED",
            "An agent's key can only append, commit, recall, brief, advise and check.",
        )
