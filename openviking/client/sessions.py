"""Handles on a session and on the task that its commit made."""

import time
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from typing import Any, Self

from pydantic import BaseModel

from openviking.domain.names import check_id
from openviking.domain.trajectories import Outcome
from openviking.domain.uris import Address
from openviking.engine import TICK_SECONDS, Engine
from openviking.operations import context, sessions, tasks
from openviking.results.context import Context
from openviking.results.work import TaskInfo


class BaseTask:
    """The learning from one commit. A commit with nothing new has no id, and is "skipped"."""

    def __init__(self, engine: Engine, task_id: str | None, session_id: str) -> None:
        self._engine = engine
        self.id = task_id
        self.session_id = session_id

    def info(self) -> TaskInfo:
        if self.id is None:
            return TaskInfo(None, "skipped", self.session_id, result={"reason": "Nothing is new."})
        return tasks.info(self._engine, self.id)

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
        if received := sessions.read_chat(messages):
            sessions.append(self._engine, self.id, received)

    def commit(self, outcome: Outcome | None = None, keep_recent_count: int = 0) -> Task:
        """Archive all but the newest `keep_recent_count` messages. Returns once that is durable."""
        committed = sessions.commit(self._engine, self.id, outcome, keep_recent_count, follow=True)
        return Task(self._engine, committed.task_id, self.id)

    def context(self, budget: int) -> Context:
        """The summaries and the newest messages that fit in `budget` tokens."""
        return context.context(self._engine, self.id, budget)
