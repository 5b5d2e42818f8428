"""This process as one of many: procrastinate hands it scopes, and it works a shift on each.

A job only says where to look. What is owed is in the ledger, so a job that is lost is made again,
and one that is repeated finds nothing to do.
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
from openviking.store.tasks import TaskFilter
from openviking.worker.loop import WorkerContext, WorkLoop

log = logging.getLogger("openviking")
# They log errors that are also reported here.
for _name in ("procrastinate", "psycopg"):
    logging.getLogger(_name).addHandler(logging.NullHandler())

_HEARTBEAT_SECONDS = 1
# Longer than the others can be held up by one that froze in a write.
DEAD_SECONDS = FROZEN_SECONDS + 4
# A scope keeps its job this long while others wait for one.
TURN_SECONDS = 10
_LIVE_PRIORITY = 1

_OWING = text(
    """SELECT scope_id, learner, NOT bool_and(bulk), account, max(archive_id)
    FROM tasks JOIN scopes ON scopes.id = scope_id
    WHERE phase IN ('extract', 'consolidate', 'publish') AND finished IS NULL AND NOT paused
        AND learner = ANY(:learners)
    GROUP BY scope_id, learner, account ORDER BY min(archive_id)"""
)
_JOBS = text(
    """SELECT id, lock, status = 'doing', priority, attempts FROM procrastinate_jobs
    WHERE status IN ('todo', 'doing') AND task_name = 'openviking.shift'"""
)


class _Owing(NamedTuple):
    scope_id: int
    learner: str
    is_live: bool
    account: str
    newest: int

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
    """With no open transaction, a process that is paused holds no lock on the queue."""
    await connection.set_autocommit(True)


async def _idle(timestamp: int) -> None:
    pass


def _unless_from_the_queue(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The end of a job that was dropped meanwhile cannot be recorded, and need not be."""
    if not isinstance(context.get("exception"), ConnectorException):
        loop.default_exception_handler(context)


class DistributedWorker:
    def __init__(
        self, context: WorkerContext, wake: Callable[[], None], on_published: Callable[[], None]
    ) -> None:
        assert isinstance(context.ledger, PostgresLedger)
        self._context, self._ledger = context, context.ledger
        self._wake, self._on_published = wake, on_published
        self._app: App | None = None
        self._held = AsyncExitStack()
        self._workers: list[asyncio.Task[None]] = []
        # By job: its shift, its lock and when it began.
        self._loops: dict[int, tuple[WorkLoop, str, float]] = {}
        # When each job and attempt ended here, until the queue shows it.
        self._ended: dict[tuple[int, int], float] = {}
        self._seen: dict[str, object] = {}
        self._rested_at = self._reaped_at = 0.0

    async def tend(self) -> None:
        """Take jobs, and see that all owed work has one. Call it often."""
        if time.monotonic() < self._rested_at:
            return
        try:
            if any(worker.done() for worker in self._workers):
                log.warning("The link to the job queue was lost, and is being made again.")
                await self.stop()
            app = self._app or await self._start()
            started = time.monotonic()
            with self._ledger.read() as db:
                owing = [
                    _Owing(*row)
                    for row in db.execute(_OWING, {"learners": [*self._context.learners]})
                ]
                jobs = [_Job(*row) for row in db.execute(_JOBS)]
                self._nudge(db, owing, jobs)
            # A long backlog is looked over less often.
            self._rested_at = started + 10 * (time.monotonic() - started) * (len(owing) > 0)
            await self._defer(app, owing, jobs)
            await self._reap(app, jobs)
        except ConnectorException as error:
            raise self._ledger.explained(error.__cause__ or error) from None

    async def stop(self) -> None:
        for worker in self._workers:
            worker.cancel()
        await asyncio.gather(*self._workers, return_exceptions=True)
        self._app, self._workers = None, []
        await self._held.aclose()

    async def _start(self) -> App:
        asyncio.get_running_loop().set_exception_handler(_unless_from_the_queue)
        connector = PsycopgConnector(
            kwargs=self._ledger.settings, configure=_autocommit, min_size=1, max_size=3, timeout=5
        )
        app = App(connector=connector)
        retry = RetryStrategy(max_attempts=5, linear_wait=1, retry_exceptions=[Exception])
        app.task(name="openviking.shift", pass_context=True, retry=retry)(self._work)
        # Without a periodic task, procrastinate does not notice that its heartbeat has failed.
        app.periodic(cron="0 0 29 2 *")(app.task(name="openviking.idle", queue="openviking")(_idle))
        self._app = await self._held.enter_async_context(app.open_async())
        # Each kind has places of its own, so a live commit never waits for an import's job.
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
        loop = WorkLoop(
            self._context, woken.set, self._on_published, TaskFilter((learner,), scope_id)
        )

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

    def _nudge(self, db: Connection, owing: list[_Owing], jobs: list[_Job]) -> None:
        """Wake the shifts that have news, and end the turns that others wait behind."""
        signals = (counter(db, "stops"), counter(db, "retries"))
        before = self._seen
        self._seen = {each.lock: (each, signals) for each in owing}
        taken = {job.lock for job in jobs if job.is_doing}
        waiting = {job.lock for job in jobs} & self._seen.keys() - taken
        live = {each.lock for each in owing if each.is_live}
        for loop, lock, began in self._loops.values():
            rivals = waiting & live if lock in live else waiting
            is_over = bool(rivals) and time.monotonic() > began + TURN_SECONDS
            if before.get(lock) != self._seen.get(lock) or is_over != loop.is_yielding:
                loop.is_yielding = is_over
                loop.wake()

    async def _defer(self, app: App, owing: list[_Owing], jobs: list[_Job]) -> None:
        """An account's second import job goes behind every other account's first, and so on."""
        queued = {job.lock for job in jobs}
        urgent = {job.lock for job in jobs if job.is_doing or job.priority == _LIVE_PRIORITY}
        accounts = {each.lock: each.account for each in owing}
        places = {(accounts.get(job.lock), job.priority) for job in jobs}
        for each in (e for e in owing if e.lock not in (urgent if e.is_live else queued)):
            kind = "live" if each.is_live else "bulk"
            options: dict[str, Any] = {"lock": each.lock, "queueing_lock": f"{each.lock} {kind}"}
            free = (place for place in count(0, -1) if (each.account, place) not in places)
            options["priority"] = _LIVE_PRIORITY if each.is_live else next(free)
            places.add((each.account, options["priority"]))
            job = app.configure_task(
                "openviking.shift", queue=f"openviking-{kind}-{each.learner}", **options
            )
            with suppress(AlreadyEnqueued):
                await job.defer_async(scope_id=each.scope_id, learner=each.learner)

    async def _reap(self, app: App, jobs: list[_Job]) -> None:
        """Drop dead workers' jobs, and those whose end was not recorded. They are made anew."""
        if (now := time.monotonic()) < self._reaped_at + _HEARTBEAT_SECONDS:
            return
        self._reaped_at = now
        doing = {(job.id, job.attempts) for job in jobs if job.is_doing}
        self._ended = {key: at for key, at in self._ended.items() if key in doing}
        stalled = await app.job_manager.get_stalled_jobs(
            task_name="openviking.shift", seconds_since_heartbeat=DEAD_SECONDS
        )
        if any(job.id in self._loops for job in stalled):
            await self.stop()
            return
        lost = [job_id for (job_id, _), at in self._ended.items() if now > at + DEAD_SECONDS]
        for job_id in {*lost, *(job.id for job in stalled if job.id)}:
            # Another worker may have dropped it first.
            with suppress(ConnectorException):
                await app.job_manager.finish_job_by_id_async(job_id, Status.FAILED, delete_job=True)
