"""Shares the work of a PostgreSQL ledger among processes, through procrastinate's job queue.

A job names a scope and a learner, and whoever takes it runs a `WorkLoop` for them. The ledger alone
says what is pending, so a lost job is queued again and a repeated one finds nothing to do.
`Worker` drives this module, and the jobs run on the event loop of its thread.

A job is a whole scope so that one process sees all of its work, and can batch it.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from itertools import count
from typing import Any, NamedTuple

from procrastinate import App, JobContext, PsycopgConnector, RetryStrategy
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Status
from psycopg import AsyncConnection
from sqlalchemy import Connection, text

from openviking.errors import ReplacedError
from openviking.store.db.database import counter
from openviking.store.db.postgres import FROZEN_SECONDS, PostgresLedger
from openviking.store.work.tasks import TaskFilter
from openviking.worker.loop import WorkerContext, WorkLoop

log = logging.getLogger("openviking")
# Keep these libraries' errors off stderr, because this module reports them too.
for _name in ("procrastinate", "psycopg"):
    logging.getLogger(_name).addHandler(logging.NullHandler())

_HEARTBEAT_SECONDS = 1
# A worker with no heartbeat for this long counts as dead. It exceeds the time for which a process
# that froze in a write can block the others, so that they are not taken for dead too.
DEAD_SECONDS = FROZEN_SECONDS + 4
# Once a job has run this long, it gives way to any scope that is waiting for a worker.
TURN_SECONDS = 10
_LIVE_PRIORITY = 1
_CANCEL_AGAIN_SECONDS = 3

_PENDING_SCOPES = text(
    """SELECT card_scope_id, learner, NOT bool_and(bulk), account, max(archive_id)
    FROM tasks JOIN scopes ON scopes.id = card_scope_id
    WHERE phase IN ('extract', 'consolidate', 'handbook', 'publish') AND finished IS NULL
        AND NOT paused AND learner = ANY(:learners)
    GROUP BY card_scope_id, learner, account ORDER BY min(archive_id)"""
)
# procrastinate's `list_jobs_async` would do, but it reads on another connection, outside the
# snapshot that `_PENDING_SCOPES` sees. It also decodes every job whole, which takes about four
# times as long with 1,000 jobs, and this runs at every poll. The pin on procrastinate's minor
# version keeps these columns stable.
_JOBS = text(
    """SELECT id, lock, status = 'doing', priority, attempts FROM procrastinate_jobs
    WHERE status IN ('todo', 'doing') AND task_name = 'openviking.shift'"""
)


class _PendingScope(NamedTuple):
    """A scope that has unfinished tasks for one learner."""

    scope_id: int
    learner: str
    is_live: bool
    account: str
    # A new commit changes this, which is how `_wake_loops` notices one.
    newest_archive: int

    @property
    def lock(self) -> str:
        return _lock(self.scope_id, self.learner)


class _Job(NamedTuple):
    id: int
    lock: str
    is_doing: bool
    priority: int
    attempts: int


def _lock(scope_id: int, learner: str) -> str:
    return f"openviking {scope_id} {learner}"


async def _autocommit(connection: AsyncConnection[Any]) -> None:
    """Leave no transaction open, so that a suspended process holds no lock on the queue."""
    await connection.set_autocommit(True)


async def _idle(timestamp: int) -> None:
    """Do nothing. `DistributedWorker._start` says why this task is registered."""


def _ignore_queue_errors(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Silence procrastinate's failure to record the end of a job that was deleted meanwhile."""
    if not isinstance(context.get("exception"), ConnectorException):
        loop.default_exception_handler(context)


class DistributedWorker:
    def __init__(self, context: WorkerContext, wake: Callable[[], None]) -> None:
        assert isinstance(context.ledger, PostgresLedger)
        self._context, self._ledger = context, context.ledger
        self._wake = wake
        self._app: App | None = None
        self._exit_stack = AsyncExitStack()
        self._workers: list[asyncio.Task[None]] = []
        # For the id of each job running here: its work loop, its lock and when it began.
        self._loops: dict[int, tuple[WorkLoop, str, float]] = {}
        # When each (job id, attempt) ended here. It is kept while the queue lists it as running.
        self._ended: dict[tuple[int, int], float] = {}
        # For each lock, what the ledger held at the last poll.
        self._seen: dict[str, object] = {}
        self._next_poll_at = 0.0
        self._checked_stalled_at = 0.0

    async def tend(self) -> None:
        """Keep the queue's workers running, and queue a job for each scope that needs one.

        Call it often: it is also how a running job hears of new work.
        """
        if time.monotonic() < self._next_poll_at:
            return
        try:
            if any(worker.done() for worker in self._workers):
                log.warning("The link to the job queue was lost, and is being made again.")
                await self.stop()
            app = self._app or await self._start()
            started = time.monotonic()
            with self._ledger.read() as db:
                pending = [
                    _PendingScope(*row)
                    for row in db.execute(_PENDING_SCOPES, {"learners": [*self._context.learners]})
                ]
                jobs = [_Job(*row) for row in db.execute(_JOBS)]
                self._wake_loops(db, pending, jobs)
            if pending:
                # A long backlog is slow to read, so spend at most a tenth of the time polling it.
                self._next_poll_at = started + 10 * (time.monotonic() - started)
            await self._defer_missing_jobs(app, pending, jobs)
            await self._drop_stalled_jobs(app, jobs)
        except ConnectorException as error:
            raise self._ledger.explained(error.__cause__ or error) from None

    async def stop(self) -> None:
        # On Python 3.11, a cancellation is lost if it lands just as the pool hands over a
        # connection. A worker that is still starting would then run for ever.
        running = set(self._workers)
        while running:
            for worker in running:
                worker.cancel()
            _, running = await asyncio.wait(running, timeout=_CANCEL_AGAIN_SECONDS)
        await asyncio.gather(*self._workers, return_exceptions=True)
        self._app = None
        self._workers = []
        await self._exit_stack.aclose()

    async def _start(self) -> App:
        asyncio.get_running_loop().set_exception_handler(_ignore_queue_errors)
        connector = PsycopgConnector(
            kwargs=self._ledger.settings, configure=_autocommit, min_size=1, max_size=3, timeout=5
        )
        app = App(connector=connector)
        retry = RetryStrategy(max_attempts=5, linear_wait=1, retry_exceptions=[Exception])
        app.task(name="openviking.shift", pass_context=True, retry=retry)(self._work)
        # procrastinate stops a worker whose heartbeat or listener fails, and `tend` relies on that
        # to reconnect. But its monitor (`Worker._monitor_side_tasks`, in 3.10) looks only at the
        # first side task to end, and with no periodic task, the periodic deferrer ends at once.
        # No option changes that, so keep the deferrer alive with a task that is due as rarely as
        # cron allows: on 29 February. No worker takes jobs from its queue.
        app.periodic(cron="0 0 29 2 *")(app.task(name="openviking.idle", queue="openviking")(_idle))
        self._app = await self._exit_stack.enter_async_context(app.open_async())
        # Each kind has its own worker and job slots, so that imports cannot fill a live commit's.
        for kind in ("live", "bulk"):
            working = app.run_worker_async(
                queues=[f"openviking-{kind}-{learner}" for learner in self._context.learners],
                concurrency=self._context.max_concurrent,
                delete_jobs="always",
                fetch_job_polling_interval=1,
                update_heartbeat_interval=_HEARTBEAT_SECONDS,
                stalled_worker_timeout=3600,
                shutdown_graceful_timeout=0,
                install_signal_handlers=False,
            )
            self._workers.append(asyncio.create_task(working))
        return app

    async def _work(self, context: JobContext, /, scope_id: int, learner: str) -> None:
        woken = asyncio.Event()
        job = context.job
        lock = _lock(scope_id, learner)
        loop = WorkLoop(self._context, woken.set, TaskFilter((learner,), scope_id))

        async def pause() -> bool:
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await woken.wait()
            woken.clear()
            return True

        self._loops[job.id or 0] = (loop, lock, time.monotonic())
        try:
            with suppress(ReplacedError), self._ledger.leased(lock):
                await loop.run(pause)
        except Exception as error:
            log.warning("A job stopped, and will be tried again: %s", error)
            raise
        finally:
            del self._loops[job.id or 0]
            self._ended[job.id or 0, job.attempts] = time.monotonic()
            self._wake()

    def _wake_loops(self, db: Connection, pending: list[_PendingScope], jobs: list[_Job]) -> None:
        """Wake each loop whose scope has changed, and ask those past their turn to give way."""
        signals = (counter(db, "stops"), counter(db, "retries"))
        before = self._seen
        self._seen = {each.lock: (each, signals) for each in pending}
        taken = {job.lock for job in jobs if job.is_doing}
        queued = {job.lock for job in jobs} - taken
        waiting = queued & self._seen.keys()
        live = {each.lock for each in pending if each.is_live}
        for loop, lock, began in self._loops.values():
            # Live work gives way only to other live work.
            rivals = (waiting & live) if lock in live else waiting
            is_over = bool(rivals) and time.monotonic() > began + TURN_SECONDS
            if before.get(lock) != self._seen.get(lock) or is_over != loop.is_yielding:
                loop.is_yielding = is_over
                loop.wake()

    async def _defer_missing_jobs(
        self, app: App, pending: list[_PendingScope], jobs: list[_Job]
    ) -> None:
        """Queue a job for each pending scope that has none.

        Live jobs go first. An account's import jobs get the priorities 0, -1, -2 and so on, so its
        second waits behind every other account's first, and no account can starve the others.
        """
        queued = {job.lock for job in jobs}
        urgent = {job.lock for job in jobs if job.is_doing or job.priority == _LIVE_PRIORITY}
        accounts = {each.lock: each.account for each in pending}
        used = {(accounts.get(job.lock), job.priority) for job in jobs}
        for each in pending:
            if each.is_live:
                # An import job that is still waiting is not enough, since its priority is low.
                if each.lock in urgent:
                    continue
                kind = "live"
                priority = _LIVE_PRIORITY
            else:
                if each.lock in queued:
                    continue
                kind = "bulk"
                priority = next(n for n in count(0, -1) if (each.account, n) not in used)
            used.add((each.account, priority))
            job = app.configure_task(
                "openviking.shift",
                queue=f"openviking-{kind}-{each.learner}",
                lock=each.lock,
                queueing_lock=f"{each.lock} {kind}",
                priority=priority,
            )
            with suppress(AlreadyEnqueued):
                await job.defer_async(scope_id=each.scope_id, learner=each.learner)

    async def _drop_stalled_jobs(self, app: App, jobs: list[_Job]) -> None:
        """Delete the jobs of dead workers, and those whose end was never recorded.

        A later poll queues a new job if the scope still has work.
        """
        now = time.monotonic()
        if now < self._checked_stalled_at + _HEARTBEAT_SECONDS:
            return
        self._checked_stalled_at = now
        doing = {(job.id, job.attempts) for job in jobs if job.is_doing}
        self._ended = {key: at for key, at in self._ended.items() if key in doing}
        stalled = await app.job_manager.get_stalled_jobs(
            task_name="openviking.shift", seconds_since_heartbeat=DEAD_SECONDS
        )
        if any(job.id in self._loops for job in stalled):
            # Our own heartbeat has lapsed, so others may take our jobs. The next poll restarts.
            await self.stop()
            return
        lost = [job_id for (job_id, _), at in self._ended.items() if now > at + DEAD_SECONDS]
        for job_id in {*lost, *(job.id for job in stalled if job.id)}:
            # Another worker may have dropped it first.
            with suppress(ConnectorException):
                await app.job_manager.finish_job_by_id_async(job_id, Status.FAILED, delete_job=True)
