"""Finding a request's key, and the scope that the key may open."""

import hmac
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection

from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.operations import keys
from openviking.server.envelope import ApiError, Caller

COOKIE = "openviking_key"


def key_in(headers: Headers) -> str:
    scheme, _, bearer = headers.get("authorization", "").partition(" ")
    return (headers.get("x-api-key") or (bearer if scheme.lower() == "bearer" else "")).strip()


def page_key(request: HTTPConnection) -> str:
    return key_in(request.headers) or request.cookies.get(COOKIE, "")


def identify(engine: Engine, key: str, named: Sequence[str | None], started: float) -> Caller:
    """`named` are the account, the project and the user that it asks for."""
    root = engine.config.server.root_api_key
    given = key.encode(errors="replace")
    is_root_key = root and hmac.compare_digest(given, root.get_secret_value().encode())
    bound = None
    if key and not is_root_key:
        bound = keys.account_of(engine, key)
    if root and not (is_root_key or bound):
        why = "The key is not valid" if key else "Send a key as X-API-Key or as a Bearer token"
        raise ApiError("UNAUTHENTICATED", f"{why}.")
    account, project, user = named
    if bound and account not in (None, bound):
        raise ApiError("PERMISSION_DENIED", f"This key opens only the account {bound!r}.")
    scope = Scope(bound or account or "default", project or "default", user or "default")
    return Caller(engine.within(scope), not bound, started)
