"""Carrying out stored requests, such as an undo or a forget, in the worker's thread.

Only the process that holds the worker's lock changes cards, so other callers store a request and
wait. This module knows the life of a request. A `Handler` from `operations/` knows what it does.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection

from openviking.config.settings import MemorySettings
from openviking.domain.steps import Step
from openviking.domain.uris import Scope
from openviking.errors import LearningError, OpenVikingError, WorkspaceError
from openviking.index.search import Index
from openviking.store.cards import cards
from openviking.store.cards.cards import StoredCard
from openviking.store.db.database import Ledger
from openviking.store.files.reconcile import FileReconciler
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import scope_by_id
from openviking.store.work import requests, steps
from openviking.store.work.requests import Request
from openviking.worker.consolidator import Consolidator

log = logging.getLogger("openviking")

_RETRY_SECONDS = 10

Arguments = TypeVar("Arguments")
Result = TypeVar("Result")


@dataclass
class UnitOfWork:
    """One request's transaction, and its access to the cards of its scope."""

    db: Connection
    workspace: Workspace
    scope_id: int
    max_lessons: int
    # Whether this worker has `memory.review` on.
    review: bool
    consolidator: Consolidator
    settings: MemorySettings

    @cached_property
    def scope(self) -> Scope:
        return scope_by_id(self.db, self.scope_id)

    @cached_property
    def step_id(self) -> int:
        """The request's revisions share a step, so that they are undone together."""
        return steps.save(self.db, Step("other"))

    def open(self, card_id: int) -> StoredCard:
        """The card with any hand edit applied. Raises LearningError if its file is broken."""
        stored = cards.by_id(self.db, card_id)
        reconciler = FileReconciler(self.db, self.workspace, stored.scope_id, stored.address.scope)
        reconciler.open_card(stored.address.name)
        return cards.by_id(self.db, card_id)

    def open_even_if_broken(self, card_id: int) -> StoredCard:
        """A broken file is left as it is. It gets any revision once it is repaired."""
        with suppress(LearningError):
            return self.open(card_id)
        return cards.by_id(self.db, card_id)

    def open_or_create(self, name: str) -> StoredCard:
        stored = cards.load(self.db, self.scope_id, self.scope, name)
        return self.open(cards.ensure(self.db, stored))


@dataclass(frozen=True)
class NoResult:
    """The result of a request that has nothing to report."""


@dataclass(frozen=True)
class Handler(Generic[Arguments, Result]):
    """What one kind of request does.

    `action` and the fields of both dataclasses are stored, so they can never be renamed.
    Everything after `apply` runs again after a crash, and must be safe to repeat.
    """

    action: str
    arguments: type[Arguments]
    result: type[Result]
    # Runs in one transaction. An OpenVikingError rolls it back and becomes the caller's answer.
    apply: Callable[[UnitOfWork, Arguments], Result]
    # Runs before hand edits are read, with the request's id. False leaves it to another worker.
    after_commit: Callable[[Ledger, int, Result], bool] | None = None
    # Runs in a thread once the files are written. An OpenVikingError means: try again later.
    after_publish: Callable[[Ledger, Index, Result], None] | None = None
    # Runs in the transaction that marks the request as done.
    on_done: Callable[[Connection], object] | None = None
    # For a request that is stored as "waiting": given its scope's id, whether it may run now.
    is_ready: Callable[[Connection, int, Arguments], bool] | None = None


Handlers = Callable[[], Iterable[Handler[Any, Any]]]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_stored(value: object) -> dict[str, Any]:
    """Arguments or a result as they are stored. Fields that have their default are left out."""
    kind: type = type(value)
    fields: dict[str, Any] = _adapter(kind).dump_python(value, exclude_defaults=True)
    return fields


def from_stored(kind: type[Result], fields: dict[str, Any]) -> Result:
    hashable: type = kind
    value: Result = _adapter(hashable).validate_python(fields)
    return value


@dataclass
class RequestRunner:
    ledger: Ledger
    index: Index
    load_handlers: Handlers
    settings: MemorySettings

    @cached_property
    def _handlers(self) -> dict[str, Handler[Any, Any]]:
        return {handler.action: handler for handler in self.load_handlers()}

    def apply(self) -> list[Request]:
        """Apply the due requests. Returns those that now wait for the files and the index.

        It is not a coroutine, so no other step can read a file that a request is about to remove.
        """
        with self.ledger.read() as db:
            due = requests.due(db)
        if not due:
            return []
        applied = list(map(self._apply, due))
        # What these have asked for in turn must be done before their callers go on.
        with self.ledger.read() as db:
            later = [each for each in requests.due(db) if each.id > due[-1].id]
        return list(filter(None, [*applied, *map(self._apply, later)]))

    async def finish(self, applied: Sequence[Request]) -> None:
        """Mark the requests as done, now that the files and the index show them."""
        for request in applied:
            handler = self._handlers[request.action]
            try:
                if handler.after_publish:
                    result = from_stored(handler.result, request.result)
                    await asyncio.to_thread(handler.after_publish, self.ledger, self.index, result)
            except OpenVikingError as error:
                with self.ledger.write() as db:
                    requests.put_off(db, request.id, error, _RETRY_SECONDS)
                continue
            with self.ledger.write() as db:
                if requests.state_of(db, request.id) == "applied":
                    requests.move(db, request.id, "done")
                    if handler.on_done:
                        handler.on_done(db)

    def release(self, db: Connection) -> None:
        """Make due the waiting requests whose condition now holds."""
        for request in requests.waiting(db):
            handler = self._handlers[request.action]
            arguments = from_stored(handler.arguments, request.arguments)
            if handler.is_ready and handler.is_ready(db, request.scope_id, arguments):
                requests.move(db, request.id, "owed")

    def _apply(self, request: Request) -> Request | None:
        try:
            handler = self._handlers[request.action]
            if request.state == "owed":
                result = self._commit(handler, request)
            else:
                result = from_stored(handler.result, request.result)
        except WorkspaceError:
            raise
        except Exception as error:  # noqa: BLE001 - one request must not hold up the others
            with self.ledger.write() as db:
                requests.refuse(db, request.id, _explained(error))
            return None
        if result is None:
            return None
        if handler.after_commit and not handler.after_commit(self.ledger, request.id, result):
            return None
        with self.ledger.read() as db:
            return requests.get(db, request.id)

    def _commit(self, handler: Handler[Any, Result], request: Request) -> Result | None:
        """Returns None if the request was withdrawn, or another machine applied it."""
        with self.ledger.write() as db:
            if requests.state_of(db, request.id) != "owed":
                return None
            settings = self.settings
            unit = UnitOfWork(
                db,
                self.ledger.workspace,
                request.scope_id,
                settings.max_lessons,
                settings.review,
                Consolidator(self.ledger, settings),
                settings,
            )
            result = handler.apply(unit, from_stored(handler.arguments, request.arguments))
            requests.move(db, request.id, "applied", to_stored(result))
            return result


def _explained(error: Exception) -> OpenVikingError:
    if isinstance(error, OpenVikingError):
        return error
    log.error("A request failed unexpectedly.", exc_info=error)
    return OpenVikingError(f"A bug in OpenViking: {type(error).__name__}. Nothing was changed.")
