"""Runs a client's background work in the `ov-worker` thread, which starts when first woken.

With SQLite, it takes the workspace's lock whenever there is work, and does that work for every
process. With PostgreSQL, it takes jobs through `DistributedWorker`.
"""

import asyncio
import atexit
import logging
import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from openviking.errors import OpenVikingError
from openviking.index.position import Position
from openviking.store.work import tasks
from openviking.store.work.pending_writes import has_pending_writes
from openviking.worker.tracker import Tracker

if TYPE_CHECKING:
    from openviking.worker.distributed import DistributedWorker
    from openviking.worker.loop import WorkerContext

log = logging.getLogger("openviking")

T = TypeVar("T")

# Other processes cannot wake this one, so it polls the ledger for their commits.
_POLL_SECONDS = 0.05
_IDLE_SECONDS = 0.2
_AFTER_ERROR_SECONDS = 5


class _Threads(ThreadPoolExecutor):
    """Once the interpreter is exiting, a pool takes no work. It is then done in place."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with suppress(RuntimeError):
            return super().submit(fn, *args, **kwargs)
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:  # noqa: BLE001 - the caller gets it from the future
            future.set_exception(error)
        return future


def _stop_at_exit(reference: "weakref.ref[Worker]", pid: int) -> None:
    if (worker := reference()) and pid == os.getpid():
        worker.stop()


class Worker:
    def __init__(self, context: Callable[[], "WorkerContext"], tracker: Tracker) -> None:
        """`context` is not called until there is work, so that reading loads nothing for it."""
        self._context = context
        self._tracker = tracker
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._woken = asyncio.Event()
        self._stopping = self._halted = False
        self._distributed: DistributedWorker | None = None
        # A long-running worker polls even when it is idle, and retries temporary failures.
        self.long_running = False
        # The error that ended the last round of work. The next successful round clears it.
        self.error: Exception | None = None
        # Until it is asked to learn, it only takes in hand edits and requests.
        self.learning = False
        # Registered now, so that it runs after a `close` that the caller registers for the exit.
        self._at_exit = partial(_stop_at_exit, weakref.ref(self), os.getpid())
        atexit.register(self._at_exit)

    @property
    def context(self) -> "WorkerContext":
        return self._context()

    def wake(self, *, learn: bool = True) -> None:
        with self._starting:
            self.learning |= learn
            if self._stopping:
                return
            if self._loop is None:
                # psycopg cannot use the Proactor loop, which is the default on Windows.
                is_postgres = self.context.ledger.is_postgres
                self._loop = (
                    asyncio.SelectorEventLoop() if is_postgres else asyncio.new_event_loop()
                )
                self._loop.set_default_executor(_Threads())
                self._thread = threading.Thread(
                    target=self._main, args=[self._loop], name="ov-worker", daemon=True
                )
                self._thread.start()
            self._loop.call_soon_threadsafe(self._woken.set)

    def stop(self) -> None:
        """End the thread. Model calls in flight are cancelled, and their work stays pending."""
        with self._starting:
            if self._loop and not self._stopping:
                self._loop.call_soon_threadsafe(self._halt)
            self._stopping = True
        if self._thread:
            self._thread.join()
        atexit.unregister(self._at_exit)

    def _halt(self) -> None:
        self._halted = True
        self._woken.set()

    def _main(self, loop: asyncio.AbstractEventLoop) -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        while not self._halted:
            try:
                delay = await self._work_once()
            except Exception as error:
                is_new = str(error) != str(self.error)
                is_bug = not isinstance(error, OpenVikingError)
                if is_new and (self.long_running or is_bug):
                    log.error("The worker stopped: %s", error, exc_info=is_bug)
                self.error = error
                self._tracker.abandon(error)
                delay = _AFTER_ERROR_SECONDS if self.long_running else None
            if delay != 0:
                await self._sleep(delay)
        if self._distributed:
            await self._distributed.stop()
        for learner in self.context.learners.values():
            await learner.close()

    async def _work_once(self) -> float | None:
        """Do one round of work. Returns the seconds to sleep, or None to sleep until woken."""
        context = self.context
        if self.long_running:
            context.requeue(tasks.due_for_retry)
        if self.learning:
            context.requeue(tasks.due_to_resume)
        if context.ledger.is_postgres:
            return await self._work_from_queue()
        return await self._work_under_lock()

    async def _work_under_lock(self) -> float | None:
        from openviking.worker.loop import WorkLoop

        context = self.context
        with context.ledger.read() as db:
            has_tasks = self.learning and tasks.has_work(db, context.task_filter)
            edited = has_pending_writes(db)
        if not (has_tasks or edited):
            if not self.long_running:
                return None
            await self._update_index()
            return _IDLE_SECONDS
        with context.ledger.try_lock() as held:
            if not held:
                return _POLL_SECONDS
            if has_tasks:
                await WorkLoop(context, self._woken.set, context.task_filter).run(self._pause)
            else:
                await context.publisher.publish()
            self.error = None
        # Look again at once, since work may have arrived just before the lock was released.
        return 0

    async def _work_from_queue(self) -> float | None:
        """With PostgreSQL there is no workspace lock, and the job queue starts the work loops."""
        context = self.context
        with context.ledger.read() as db:
            edited = has_pending_writes(db)
        if self.learning:
            if not self._distributed:
                from openviking.worker.distributed import DistributedWorker

                self._distributed = DistributedWorker(context, self._woken.set)
            await self._distributed.tend()
        if edited:
            await context.publisher.publish()
        elif self.long_running and not context.loops:
            await self._update_index()
        self.error = None
        return _IDLE_SECONDS if self.learning else None

    async def _update_index(self) -> None:
        index = self.context.index
        if index.keyword.is_behind(Position.of(self.context.ledger)):
            await asyncio.to_thread(index.keyword.catch_up)
        index.backfill.start()

    async def _pause(self) -> bool:
        await self._sleep(_POLL_SECONDS)
        if self.long_running:
            self.context.requeue(tasks.due_for_retry)
        return not self._halted

    async def _sleep(self, seconds: float | None) -> None:
        if not self._halted:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), seconds)
        self._woken.clear()
