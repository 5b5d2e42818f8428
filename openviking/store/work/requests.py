"""What people have asked of the lock's holder. Any process may ask, and wait for the answer."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, bindparam, exists, select

from openviking import errors
from openviking.domain.uris import Scope
from openviking.errors import OpenVikingError
from openviking.store.db.rows import insert_numbered, update_row
from openviking.store.db.schema import requests, scopes
from openviking.store.scopes import SCOPE_COLUMNS, scope_of

State = Literal["waiting", "owed", "applied", "done"]

FORGET_ACTION = "forget"

# An answer that nobody has fetched in this time has lost its asker.
_KEPT_SECONDS = 600
_OPEN = requests.c.state.in_(("owed", "applied"))
_DUE = _OPEN & (requests.c.not_before <= bindparam("now"))
_ANY_DUE = select(exists().where(_DUE))
_ALL = select(requests, *SCOPE_COLUMNS).join(scopes).order_by(requests.c.id)
_ALL_DUE = _ALL.where(_DUE)
_WAITING = _ALL.where(requests.c.state == "waiting")


@dataclass(frozen=True)
class Request:
    """Once it is done it has no arguments. Its error may quote a lesson, so a forget clears it."""

    id: int
    scope_id: int
    scope: Scope
    action: str
    arguments: dict[str, Any]
    state: State
    result: dict[str, Any]
    error: OpenVikingError | None


def add(
    db: Connection, scope_id: int, action: str, arguments: Mapping[str, Any], state: State
) -> int:
    now = time.time()
    db.execute(requests.delete().where(requests.c.state == "done", requests.c.not_before < now))
    row = {"scope_id": scope_id, "action": action, "arguments": json.dumps(arguments)}
    return insert_numbered(db, requests, {**row, "state": state, "created_at": now})


def get(db: Connection, request_id: int) -> Request | None:
    return next(iter(where(db, requests.c.id == request_id)), None)


def state_of(db: Connection, request_id: int) -> State | None:
    state: State | None = db.scalar(select(requests.c.state).where(requests.c.id == request_id))
    return state


def unfinished(db: Connection, scope_id: int, action: str) -> list[Request]:
    ours = (requests.c.scope_id == scope_id) & (requests.c.action == action)
    return where(db, ours & (requests.c.state != "done"))


def where(db: Connection, condition: ColumnElement[bool]) -> list[Request]:
    return list(map(_request, db.execute(_ALL.where(condition))))


def due(db: Connection) -> list[Request]:
    return list(map(_request, db.execute(_ALL_DUE, {"now": time.time()})))


def waiting(db: Connection) -> list[Request]:
    return list(map(_request, db.execute(_WAITING)))


def any_due(db: Connection) -> bool:
    return bool(db.scalar(_ANY_DUE, {"now": time.time()}))


def move(db: Connection, request_id: int, state: State, result: object = None) -> None:
    row: dict[str, object] = {"error": None} if result is None else {"result": json.dumps(result)}
    row |= {"arguments": "{}"} if state in ("applied", "done") else {}
    keep = time.time() + _KEPT_SECONDS if state == "done" else 0
    update_row(db, requests, request_id, state=state, not_before=keep, **row)


def amend(db: Connection, request_id: int, result: object) -> None:
    update_row(db, requests, request_id, result=json.dumps(result))


def refuse(db: Connection, request_id: int, error: OpenVikingError) -> None:
    if (request := get(db, request_id)) and request.state == "owed":
        move(db, request_id, "done")
        _note(db, request_id, error)


def put_off(db: Connection, request_id: int, error: OpenVikingError, seconds: float) -> None:
    row = requests.update().where(requests.c.id == request_id, _OPEN)
    if db.execute(row.values(not_before=time.time() + seconds)).rowcount:
        _note(db, request_id, error)


def claim(db: Connection, request_id: int, seconds: float) -> bool:
    """It is then due to nobody else for that long."""
    row = requests.update().where(requests.c.id == request_id, _DUE)
    now = time.time()
    return bool(db.execute(row.values(not_before=now + seconds), {"now": now}).rowcount)


def hurry(db: Connection, request_id: int) -> None:
    row = requests.update().where(requests.c.id == request_id, _OPEN)
    db.execute(row.values(not_before=0, error=None))


def replace_errors(db: Connection, text: str) -> None:
    db.execute(requests.update().where(requests.c.error != "").values(error=text))


def delete(db: Connection, request_id: int) -> None:
    db.execute(requests.delete().where(requests.c.id == request_id))


def _note(db: Connection, request_id: int, error: OpenVikingError) -> None:
    # The caller makes the error again from its text alone, which these kinds cannot be.
    plainer = {errors.LearningError: "ConflictError", errors.MissingError: "NotFoundError"}
    matching = (name for kind, name in plainer.items() if isinstance(error, kind))
    kind = next(matching, type(error).__name__)
    update_row(db, requests, request_id, error_kind=kind, error=str(error))


def _request(row: Any) -> Request:
    error = row.error and getattr(errors, row.error_kind, OpenVikingError)(row.error)
    arguments = json.loads(row.arguments)
    result = json.loads(row.result or "{}")
    return Request(
        row.id, row.scope_id, scope_of(row), row.action, arguments, row.state, result, error
    )
