"""Carrying out requests, as part of the holder's round of publishing."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection

from openviking.control import (
    editing,
    forgetting,
    mending,
    moving_in,
    relearning,
    reviewing,
    undoing,
)
from openviking.control.bench import UnitOfWork
from openviking.errors import OpenVikingError, WorkspaceError
from openviking.index.search import Index
from openviking.store import requests
from openviking.store.db.database import Ledger, advance
from openviking.store.requests import Action, Request

log = logging.getLogger("openviking")

_AFTER_ERROR_SECONDS = 10
_CLAIM_SECONDS = 120
_ACTIONS: Mapping[Action, Callable[..., dict[str, Any]]] = {
    "undo": undoing.undo,
    "edit": editing.edit,
    "pin": reviewing.pin,
    "decide": reviewing.decide,
    "forget": forgetting.forget,
    "mend": mending.mend,
    "move_in": moving_in.move_in,
    "relearn": relearning.begin,
    "abandon": relearning.abandon,
    "conclude": relearning.conclude,
}


class RequestRunner:
    def __init__(self, ledger: Ledger, index: Index, max_lessons: int) -> None:
        self._ledger = ledger
        self._index = index
        self._max_lessons = max_lessons

    def apply(self) -> list[Request]:
        """Returns the requests that wait only for the files and the index.

        It never yields, so nothing reads a forgotten file back in before it is removed.
        """
        with self._ledger.read() as db:
            due = requests.due(db)
        return list(filter(None, map(self._applied, due)))

    async def finish(self, applied: Sequence[Request]) -> None:
        for request in applied:
            try:
                if request.action == "forget":
                    left = (request.result["documents"], request.result["written"])
                    await asyncio.to_thread(forgetting.purge, self._ledger, self._index, *left)
            except OpenVikingError as error:
                why = WorkspaceError(f"The forget is not finished: {error} It will be tried again.")
                with self._ledger.write() as db:
                    requests.put_off(db, request.id, why, _AFTER_ERROR_SECONDS)
            else:
                with self._ledger.write() as db:
                    if (now := requests.get(db, request.id)) and now.state == "applied":
                        requests.move(db, request.id, "done")
                        if request.action == "forget":
                            advance(db, "purges")

    def release(self, db: Connection) -> None:
        """Let the relearnings end whose work is done."""
        for request in requests.waiting(db):
            if relearning.is_ready(db, request.scope_id):
                requests.move(db, request.id, "owed")

    def _applied(self, request: Request) -> Request | None:
        ledger, result = self._ledger, request.result
        try:
            if request.state == "owed":
                with ledger.write() as db:
                    # It may have been withdrawn, or taken by another machine.
                    if not (now := requests.get(db, request.id)) or now.state != "owed":
                        return None
                    unit = UnitOfWork(db, ledger.workspace, request.scope_id, self._max_lessons)
                    result = _ACTIONS[request.action](unit, **request.arguments)
                    requests.move(db, request.id, "applied", result)
        except WorkspaceError:
            raise
        except Exception as error:  # noqa: BLE001 - one request must not hold up the others
            with ledger.write() as db:
                requests.refuse(db, request.id, _explained(error))
            return None
        if request.action == "forget" and ledger.is_shared:
            # Every worker sees it, and one is enough to clear the database.
            with ledger.write() as db:
                if not requests.claim(db, request.id, _CLAIM_SECONDS):
                    return None
        if result.get("paths"):
            forgetting.remove_files(ledger.workspace, result["paths"])
            with ledger.write() as db:
                requests.amend(db, request.id, result | {"paths": []})
        with ledger.read() as db:
            return requests.get(db, request.id)


def _explained(error: Exception) -> OpenVikingError:
    if isinstance(error, OpenVikingError):
        return error
    log.error("A request failed unexpectedly.", exc_info=error)
    return OpenVikingError(f"A bug in OpenViking: {type(error).__name__}. Nothing was changed.")
