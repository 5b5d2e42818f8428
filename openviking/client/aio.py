"""The asyncio client. It runs the same code in threads, so it never blocks the caller's loop.

SQLite and the embedder block, so they would need threads in a natively async client too.
"""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from types import TracebackType
from typing import Any, Self

from openviking.client.declaration import Awaited, declarations
from openviking.client.sessions import BaseTask, Session, Task
from openviking.client.sync import OpenViking, Operations
from openviking.domain.trajectories import Outcome
from openviking.results.context import Context
from openviking.results.event_hooks import IN_HOOK
from openviking.results.work import Event, Hook, TaskInfo

_POLL_SECONDS = 0.05


class AsyncTask(BaseTask):
    @classmethod
    def _of(cls, task: Task) -> Self:
        return cls(task._backend, task.id, task.session_id)

    async def wait(self, timeout: float | None = None) -> Self:
        """Wait until it has completed or failed and its hooks have run. Raises TimeoutError."""
        async with asyncio.timeout(timeout):
            future = await asyncio.to_thread(self._future)
            if future and not IN_HOOK.get():
                await asyncio.wrap_future(future)
            # Inside a hook, the future cannot finish before the hook does.
            while future and not future.done() and await asyncio.to_thread(self._is_unfinished):
                await asyncio.sleep(_POLL_SECONDS)
        return self


class AsyncSession:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.id, self.uri = session.id, session.uri

    async def add_messages(self, messages: Iterable[object]) -> AsyncTask | None:
        task = await asyncio.to_thread(self._session.add_messages, messages)
        return AsyncTask._of(task) if task else None

    async def commit(self, outcome: Outcome | None = None, keep_recent_count: int = 0) -> AsyncTask:
        return AsyncTask._of(
            await asyncio.to_thread(self._session.commit, outcome, keep_recent_count)
        )

    async def context(self, budget: int) -> Context:
        return await asyncio.to_thread(self._session.context, budget)


def _threaded(name: str) -> Callable[..., Awaitable[Any]]:
    @wraps(getattr(Operations, name))
    async def twin(self: "AsyncOpenViking", /, *args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(getattr(self._client, name), *args, **kwargs)

    return twin


class AsyncOpenViking(Operations, Awaited):
    """The twin of `OpenViking`, whose docstrings apply."""

    @property
    def _client(self) -> OpenViking:
        """This same client, with methods that block."""
        client = OpenViking.__new__(OpenViking)
        vars(client).update(vars(self))
        return client

    def session(
        self, session_id: str | None = None, *, auto_commit_tokens: int | None = None
    ) -> AsyncSession:
        return AsyncSession(self._client.session(session_id, auto_commit_tokens=auto_commit_tokens))

    def add_hook(self, event: Event, hook: Hook) -> None:
        """A coroutine function runs on the loop that registered it."""
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None

        def call(info: TaskInfo) -> None:
            if inspect.isawaitable(started := hook(info)):
                if loop and loop.is_running():
                    asyncio.run_coroutine_threadsafe(_as_hook(started), loop).result()
                else:
                    asyncio.run(_as_hook(started))

        self._client.add_hook(event, call)

    async def task(self, task_id: str) -> AsyncTask:
        found = await asyncio.to_thread(self._client.task, task_id)
        return AsyncTask._of(found)

    async def retry(self, *task_ids: str, paused: bool = False) -> list[AsyncTask]:
        retried = await asyncio.to_thread(self._client.retry, *task_ids, paused=paused)
        return [AsyncTask._of(task) for task in retried]

    async def work(self) -> None:
        """Runs until it is cancelled."""
        stop = threading.Event()
        try:
            await asyncio.to_thread(self._client.work, stop)
        finally:
            stop.set()

    async def close(self, wait: bool = True) -> None:
        await asyncio.to_thread(self._client.close, wait)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        await self.close(wait=kind is None or issubclass(kind, Exception))


for _declared in declarations(Operations):
    setattr(AsyncOpenViking, _declared.function.__name__, _threaded(_declared.function.__name__))


async def _as_hook(started: Awaitable[object]) -> None:
    IN_HOOK.set(True)
    await started
