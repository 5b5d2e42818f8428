"""Handles on a session and on the task that its commit made."""

import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel
from sqlalchemy import Connection

from openviking.domain.names import check_id
from openviking.domain.trajectories import Outcome, read_outcome
from openviking.domain.uris import Address
from openviking.engine import TICK_SECONDS, Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.context import compress
from openviking.results.context import Context
from openviking.results.work import TaskInfo
from openviking.store import sessions, tasks, transitions
from openviking.store.scopes import ensure_scope, find_scope
from openviking.transcripts.items import read_messages
from openviking.worker.task_info import describe


def at_least(minimum: int, name: str, value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < minimum:
        raise InputError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")
    return value


@dataclass
class Commit:
    db: Connection
    trace: str | None
    task_id: str | None = None

    def archive(self, engine: Engine, session: int, outcome: Outcome | None, keep: int) -> None:
        """Freeze all but the newest `keep` messages, and owe a task for them if there are any."""
        db = self.db
        if archive := sessions.freeze(db, engine.ledger.workspace, session, outcome, keep):
            scope_id = find_scope(db, engine.scope)
            plan = engine.plan()
            self.task_id = transitions.create(
                db, scope_id, session, archive, plan, None, self.trace
            )


@contextmanager
def committing(engine: Engine, seconds: float | None = None) -> Iterator[Commit]:
    """A transaction that may make a task, which is then counted and announced."""
    engine.require_open()
    with engine.telemetry.traces.commit() as trace, engine.ledger.write(seconds=seconds) as db:
        yield (commit := Commit(db, trace))
    if commit.task_id:
        engine.telemetry.metrics.commit()
        engine.tracker.announce("archived", commit.task_id)


class BaseTask:
    """The work that one commit owes. A commit with nothing new has no id, and is "skipped"."""

    def __init__(self, engine: Engine, task_id: str | None, session_id: str) -> None:
        self._engine = engine
        self.id = task_id
        self.session_id = session_id

    def info(self) -> TaskInfo:
        if self.id is None:
            return TaskInfo(None, "skipped", self.session_id, result={"reason": "Nothing is new."})
        with self._engine.ledger.read() as db:
            if task := tasks.get(db, self.id):
                return describe(db, task)
        raise NotFoundError(f"There is no task {self.id}.")

    @property
    def status(self) -> str:
        return self.info().status

    @property
    def archive_uri(self) -> str | None:
        return self.info().archive_uri

    @property
    def result(self) -> dict[str, Any] | None:
        return self.info().result

    @property
    def error(self) -> str | None:
        return self.info().error

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} {self.status}>"

    def _is_unfinished(self) -> bool:
        return self.status in ("pending", "running")

    def _future(self) -> Future[None] | None:
        """None if there is nothing to wait for."""
        if self.id and (future := self._engine.tracker.tracked(self.id)):
            return future
        if self.id is None or not self._is_unfinished():
            return None
        self._engine.require_open()
        return self._engine.follow(self.id)


class Task(BaseTask):
    def wait(self, timeout: float | None = None) -> Self:
        """Wait until it has completed or failed and its hooks have run. Raises TimeoutError."""
        future = self._future()
        if future and not self._engine.tracker.is_calling_hook():
            future.result(timeout)
            return self
        # Inside a hook, the thread that would finish the future is this one.
        started = time.monotonic()
        while future and not future.done() and self._is_unfinished():
            if timeout is not None and time.monotonic() - started > timeout:
                raise TimeoutError
            time.sleep(TICK_SECONDS)
        return self


class Session:
    def __init__(self, engine: Engine, session_id: str) -> None:
        self._engine = engine
        self.id = check_id("session id", session_id)
        self.uri = Address(engine.scope, "session", self.id).uri

    def add_messages(self, messages: Iterable[Mapping[str, Any] | BaseModel]) -> None:
        """Store OpenAI chat, Responses or Anthropic messages: all of them, or on an error none."""
        self._engine.require_open()
        if isinstance(messages, str | bytes | Mapping | BaseModel) or not isinstance(
            messages, Iterable
        ):
            raise InputError("add_messages takes a list of messages.")
        if read := list(map(self._engine.redact, read_messages(messages))):
            with self._engine.ledger.write() as db:
                scope_id = ensure_scope(db, self._engine.scope)
                sessions.append(db, sessions.ensure_session(db, scope_id, self.id), read)

    def commit(self, outcome: Outcome | None = None, keep_recent_count: int = 0) -> Task:
        """Archive all but the newest `keep_recent_count` messages. Returns once that is durable."""
        engine, outcome = self._engine, read_outcome(outcome)
        at_least(0, "keep_recent_count", keep_recent_count)
        with committing(engine) as commit:
            scope_id = find_scope(commit.db, engine.scope)
            if row := sessions.find_session(commit.db, scope_id, self.id):
                commit.archive(engine, row, outcome, keep_recent_count)
        if commit.task_id:
            engine.follow(commit.task_id)
        return Task(engine, commit.task_id, self.id)

    def context(self, budget: int) -> Context:
        """The summaries and the newest messages that fit in `budget` tokens."""
        at_least(0, "budget", budget)
        with self._engine.ledger.read() as db:
            row = sessions.find_session(db, find_scope(db, self._engine.scope), self.id)
            return compress(db, row, budget) if row else Context()
