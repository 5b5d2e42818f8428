"""The asyncio client. It runs the same code in threads, so it never blocks the caller's loop."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextvars import ContextVar
from datetime import date
from types import TracebackType
from typing import Any, Self

from opentelemetry.metrics import MeterProvider
from opentelemetry.trace import TracerProvider
from pydantic import BaseModel

from openviking.client.browsing import Entry, Memory, Status
from openviking.client.import_report import ImportReport
from openviking.client.indexing import IndexReport
from openviking.client.searching import When
from openviking.client.sessions import BaseTask, Session, Task
from openviking.client.sync import OpenViking, PathLike
from openviking.config_file import ConfigSource
from openviking.domain.trajectories import Outcome
from openviking.session.compressor import Context
from openviking.session.recall import Hit, Recall
from openviking.session.reports import TaskInfo
from openviking.session.tracker import Event, Hook
from openviking.store.keys import ApiKey

_POLL_SECONDS = 0.05
_IN_HOOK = ContextVar("in_hook", default=False)


class AsyncTask(BaseTask):
    @classmethod
    def _of(cls, task: Task) -> Self:
        return cls(task._engine, task.id, task.session_id)

    async def wait(self, timeout: float | None = None) -> Self:
        """Wait until it has completed or failed and its hooks have run. Raises TimeoutError."""
        async with asyncio.timeout(timeout):
            future = await asyncio.to_thread(self._future)
            if future and not _IN_HOOK.get():
                await asyncio.wrap_future(future)
            # Inside a hook, the future cannot finish before the hook does.
            while future and not future.done() and await asyncio.to_thread(self._is_unfinished):
                await asyncio.sleep(_POLL_SECONDS)
        return self


class AsyncSession:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.id, self.uri = session.id, session.uri

    async def add_messages(self, messages: Iterable[Mapping[str, Any] | BaseModel]) -> None:
        await asyncio.to_thread(self._session.add_messages, messages)

    async def commit(self, outcome: Outcome | None = None, keep_recent_count: int = 0) -> AsyncTask:
        return AsyncTask._of(
            await asyncio.to_thread(self._session.commit, outcome, keep_recent_count)
        )

    async def context(self, budget: int) -> Context:
        return await asyncio.to_thread(self._session.context, budget)


class AsyncOpenViking:
    """The twin of `OpenViking`, whose docstrings apply."""

    def __init__(
        self,
        workspace: PathLike | None = None,
        *,
        config: ConfigSource = None,
        account: str = "default",
        project: str = "default",
        user: str = "default",
        tracer_provider: TracerProvider | None = None,
        meter_provider: MeterProvider | None = None,
    ) -> None:
        self._client = OpenViking(
            workspace,
            config=config,
            account=account,
            project=project,
            user=user,
            tracer_provider=tracer_provider,
            meter_provider=meter_provider,
        )

    def session(self, session_id: str | None = None) -> AsyncSession:
        return AsyncSession(self._client.session(session_id))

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

    async def find(
        self,
        query: str,
        limit: int = 10,
        *,
        kind: str = "experience",
        outcome: str | None = None,
        since: When = None,
        until: When = None,
        explain: bool = False,
    ) -> list[Hit]:
        return await asyncio.to_thread(
            self._client.find,
            query,
            limit,
            kind=kind,
            outcome=outcome,
            since=since,
            until=until,
            explain=explain,
        )

    async def recall(
        self,
        query: str,
        budget: int = 800,
        *,
        limit: int = 3,
        outcome: str | None = None,
        since: When = None,
        until: When = None,
        explain: bool = False,
    ) -> Recall:
        return await asyncio.to_thread(
            self._client.recall,
            query,
            budget,
            limit=limit,
            outcome=outcome,
            since=since,
            until=until,
            explain=explain,
        )

    async def sync_index(self, *, force_all: bool = False) -> IndexReport:
        return await asyncio.to_thread(self._client.sync_index, force_all=force_all)

    async def rebuild_index(self) -> IndexReport:
        return await asyncio.to_thread(self._client.rebuild_index)

    async def quiesce(self, timeout: float | None = None) -> IndexReport:
        return await asyncio.to_thread(self._client.quiesce, timeout)

    async def ls(self, kind: str = "experience") -> list[Entry]:
        return await asyncio.to_thread(self._client.ls, kind)

    async def show(self, uri: str) -> Memory:
        return await asyncio.to_thread(self._client.show, uri)

    async def status(self) -> Status:
        return await asyncio.to_thread(self._client.status)

    async def import_transcripts(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        format: str | None = None,
        mode: str | None = None,
        only_successful: bool = False,
        since: str | date | None = None,
        limit: int | None = None,
        dry_run: bool = False,
        wait: bool = True,
        by_repository: bool = True,
        progress: Callable[[ImportReport], object] | None = None,
        url: str | None = None,
        api_key: str | None = None,
    ) -> ImportReport:
        return await asyncio.to_thread(
            self._client.import_transcripts,
            paths,
            format=format,
            mode=mode,
            only_successful=only_successful,
            since=since,
            limit=limit,
            dry_run=dry_run,
            wait=wait,
            by_repository=by_repository,
            progress=progress,
            url=url,
            api_key=api_key,
        )

    async def stop_imports(self, *, url: str | None = None, api_key: str | None = None) -> int:
        return await asyncio.to_thread(self._client.stop_imports, url=url, api_key=api_key)

    async def take_inbox(self) -> int:
        return await asyncio.to_thread(self._client.take_inbox)

    async def issue_key(self, name: str = "") -> ApiKey:
        return await asyncio.to_thread(self._client.issue_key, name)

    async def keys(self) -> list[ApiKey]:
        return await asyncio.to_thread(self._client.keys)

    async def revoke_key(self, key_id: str) -> None:
        await asyncio.to_thread(self._client.revoke_key, key_id)

    async def tasks(self, status: str | None = None) -> list[TaskInfo]:
        return await asyncio.to_thread(self._client.tasks, status)

    async def retry(self, *task_ids: str, paused: bool = False) -> list[AsyncTask]:
        return list(
            map(
                AsyncTask._of, await asyncio.to_thread(self._client.retry, *task_ids, paused=paused)
            )
        )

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


async def _as_hook(started: Awaitable[object]) -> None:
    _IN_HOOK.set(True)
    await started
