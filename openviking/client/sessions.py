"""Handles on a session and on the task that its commit made."""

import time
from collections.abc import Iterable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from openviking.domain.names import check_id
from openviking.domain.trajectories import Outcome
from openviking.domain.uris import Address
from openviking.results.context import Context
from openviking.results.work import TaskInfo

if TYPE_CHECKING:
    from openviking.client.local import LocalBackend
    from openviking.client.remote.backend import RemoteBackend

# A memory in this process, or on a server. The two have the same methods for sessions and tasks.
ClientBackend: TypeAlias = "LocalBackend | RemoteBackend"

_POLL_SECONDS = 0.1


class BaseTask:
    """The learning from one commit. A commit with nothing new has no id, and is "skipped"."""

    def __init__(self, backend: ClientBackend, task_id: str | None, session_id: str) -> None:
        self._backend = backend
        self.id = task_id
        self.session_id = session_id

    def info(self) -> TaskInfo:
        if self.id is None:
            return TaskInfo(None, "skipped", self.session_id, result={"reason": "Nothing is new."})
        return self._backend.info(self.id)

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
        """It resolves once the task has ended and its hooks have run. None if that is past."""
        if not self.id:
            return None
        if future := self._backend.tracker.tracked(self.id):
            return future
        if not self._is_unfinished():
            return None
        return self._backend.follow(self.id)


class Task(BaseTask):
    def wait(self, timeout: float | None = None) -> Self:
        """Wait until it has completed or failed and its hooks have run. Raises TimeoutError."""
        future = self._future()
        if future and not self._backend.tracker.is_calling_hook():
            future.result(timeout)
            return self
        # Inside a hook, the thread that would finish the future is this one.
        started = time.monotonic()
        while future and not future.done() and self._is_unfinished():
            if timeout is not None and time.monotonic() - started > timeout:
                raise TimeoutError
            time.sleep(_POLL_SECONDS)
        return self


class Session:
    def __init__(
        self, backend: ClientBackend, session_id: str, auto_commit_tokens: int | None
    ) -> None:
        self._backend = backend
        self._auto_commit_tokens = auto_commit_tokens
        self.id = check_id("session id", session_id)
        self.uri = Address(backend.scope, "session", self.id).uri

    def add_messages(self, messages: Iterable[object]) -> Task | None:
        """Store an SDK's or a framework's messages: all of them, or on an error none.

        One with an id is stored once, however often it is sent. If the session then commits by
        itself, this returns that task.
        """
        task_id = self._backend.append(self.id, messages, self._auto_commit_tokens)
        return Task(self._backend, task_id, self.id) if task_id else None

    def commit(self, outcome: Outcome | None = None, keep_recent_count: int = 0) -> Task:
        """Archive all but the newest `keep_recent_count` messages. Returns once that is durable."""
        task_id = self._backend.commit(self.id, outcome, keep_recent_count)
        return Task(self._backend, task_id, self.id)

    def context(self, budget: int) -> Context:
        """The running summary and the newest messages that fit in `budget` tokens."""
        return self._backend.context(self.id, budget)
