"""The shape of every answer, and the code that each error gets."""

import json
import logging
import time
import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

from openviking import errors
from openviking.client.sync import OpenViking, client_of
from openviking.engine import Engine

log = logging.getLogger("openviking")

# FastAPI's own spans and metrics would carry paths, and so sessions' ids.
NO_TELEMETRY: Any = dict.fromkeys(("tracing", "metrics", "logs", "auto_configure"), False)
OUTCOMES = "`success`, `failure`, `partial` or `unknown`."

STATUSES = {
    "INVALID_ARGUMENT": 400,
    "INVALID_URI": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "ALREADY_EXISTS": 409,
    "CONFLICT": 409,
    "FAILED_PRECONDITION": 412,
    "RESOURCE_EXHAUSTED": 429,
    "INTERNAL": 500,
    "UNAVAILABLE": 503,
    "DEADLINE_EXCEEDED": 504,
}
_CODES = (
    (errors.InputError, "INVALID_ARGUMENT"),
    (errors.PermissionDeniedError, "PERMISSION_DENIED"),
    (errors.NotFoundError, "NOT_FOUND"),
    (errors.AlreadyExistsError, "ALREADY_EXISTS"),
    (errors.ConflictError, "CONFLICT"),
    (errors.ImportStoppedError, "FAILED_PRECONDITION"),
    (errors.QueueFullError, "RESOURCE_EXHAUSTED"),
    (errors.BusyError, "DEADLINE_EXCEEDED"),
    (errors.OpenVikingError, "UNAVAILABLE"),
)
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}}


class ApiError(errors.OpenVikingError):
    """Existing clients word some errors themselves, from `details`."""

    def __init__(self, code: str, message: str, status: int | None = None, **details: str) -> None:
        super().__init__(message)
        self.details = details
        self.code = code
        self.status = status or STATUSES[code]


class Body(BaseModel):
    """Other servers' clients send fields that are not listed, which are ignored."""

    model_config = ConfigDict(allow_inf_nan=False)

    telemetry: Any = None


class StrictBody(Body):
    """For routes that are ours alone. A misspelt `dry_run` must not pass for its absence."""

    model_config = ConfigDict(extra="forbid")


class Consenting(StrictBody):
    confirm: bool = Field(default=False, description="Without it, the answer is a preview.")
    dry_run: bool = Field(default=False, description="A preview, even with `confirm`.")

    @property
    def is_preview(self) -> bool:
        return self.dry_run or not self.confirm


@dataclass(frozen=True)
class Caller:
    """`engine` is set to the caller's scope."""

    engine: Engine
    # Whether it may see and act on the whole workspace.
    is_root: bool
    started: float

    @property
    def ov(self) -> OpenViking:
        return client_of(self.engine)

    @property
    def user(self) -> dict[str, str]:
        return {"account_id": self.engine.scope.account, "user_id": self.engine.scope.user}

    def require_root(self) -> None:
        if not self.is_root:
            raise errors.PermissionDeniedError(
                "This concerns every account, and needs the root key."
            )

    def ok(self, result: object, body: Body | None = None, operation: str = "") -> Response:
        envelope = {"status": "ok", "result": result}
        if body and body.telemetry:
            spent = round((time.perf_counter() - self.started) * 1000, 2)
            summary = {"operation": operation, "status": "ok", "duration_ms": spent}
            envelope["telemetry"] = {"id": uuid.uuid4().hex, "summary": summary}
        return answer(envelope)


async def _caller(request: Request) -> Any:
    return request.scope["caller"]


CurrentCaller = Annotated[Caller, Depends(_caller)]


def answer(value: object, status: int = 200) -> Response:
    headers = {"X-Content-Type-Options": "nosniff", **_HEADERS.get(status, {})}
    return Response(json.dumps(value, default=asdict), status, headers, "application/json")


def refusal(error: Exception) -> Response:
    found = as_api_error(error)
    problem = {"code": found.code, "message": str(found), "details": found.details}
    if isinstance(error, errors.OpenVikingError) and not isinstance(error, ApiError):
        # Our own client raises the same class.
        problem["type"] = type(error).__name__
    response = answer({"status": "error", "error": problem}, found.status)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def as_api_error(error: Exception) -> ApiError:
    if isinstance(error, ApiError):
        return error
    if isinstance(error, RequestValidationError):
        return ApiError("INVALID_ARGUMENT", "; ".join(map(_worded, error.errors()[:5])))
    if isinstance(error, HTTPException):
        code = "NOT_FOUND" if error.status_code == 404 else "INVALID_ARGUMENT"
        return ApiError(code, f"{error.detail}. /docs lists the routes.", error.status_code)
    details: dict[str, Any] = {}
    if isinstance(error, errors.MissingError | errors.AlreadyExistsError):
        details = {"resource": error.name, "type": error.kind}
    for kind, code in _CODES:
        if isinstance(error, kind):
            return ApiError(code, str(error), **details)
    log.error("A request failed unexpectedly.", exc_info=error)
    return ApiError("INTERNAL", "A bug in OpenViking. See the server's log.")


def _worded(problem: Mapping[str, Any]) -> str:
    place = ".".join(map(str, problem["loc"]))[:200]
    if problem["type"] == "json_invalid":
        return f"The body is not JSON, from character {problem['loc'][-1]} on"
    if problem["type"] == "extra_forbidden":
        return f"{place}: there is no such field, see /docs"
    return f"{place}: {problem['msg']}"
