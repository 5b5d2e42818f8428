"""Handing work to the process that holds the worker's lock, and waiting in the caller's thread."""

from typing import Any

from openviking.engine import Engine
from openviking.errors import OpenVikingError
from openviking.operations.lookup import address_of
from openviking.store.work import requests
from openviking.worker.requests import Arguments, Handler, Result, from_stored, to_stored


def submit_and_wait(
    engine: Engine, handler: Handler[Arguments, Result], arguments: Arguments
) -> Result:
    """Store a request. Returns its result once the files and the keyword index show it."""
    engine.require_open()
    with engine.write_scope() as (db, scope_id):
        request_id = requests.add(db, scope_id, handler.action, to_stored(arguments), "owed")
    return wait_for_result(engine, handler, request_id)


def wait_for_result(engine: Engine, handler: Handler[Any, Result], request_id: int) -> Result:
    """Raises the error with which the worker refused or postponed the request."""

    def read() -> requests.Request:
        with engine.ledger.read() as db:
            if request := requests.get(db, request_id):
                return request
        raise OpenVikingError(
            "The answer was kept too short a time. `ov history` shows any change."
        )

    def is_answered() -> bool:
        request = read()
        return request.state == "done" or bool(request.error)

    engine.wait_for_holder(is_answered, engine.pause)
    request = read()
    if request.error:
        raise request.error
    return from_stored(handler.result, request.result)


def sync_hand_edits(engine: Engine, card: str | None = None) -> None:
    """Wait until the ledger has what a person just saved, in one card or in the whole scope."""
    engine.require_open()
    if card:
        engine.take_in_edits([], [address_of(engine, card).location])
    else:
        scope = engine.scope
        folders = [scope.folder / "memories", *map(scope.folder_of, ("experience", "trajectory"))]
        engine.take_in_edits(map(str, folders))
