"""One tenure of the workspace's lock, or of one scope's job: all the work within its reach."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from sqlalchemy import Connection

from openviking.index.search import Index
from openviking.learning.learner import Learner
from openviking.store import tasks, transitions
from openviking.store.db.database import Ledger, counter
from openviking.store.tasks import TaskFilter, TaskRow
from openviking.store.trajectories import PendingTrajectory
from openviking.worker.publisher import Publisher, has_pending_writes
from openviking.worker.scheduler import Scheduler
from openviking.worker.steps import StepRunner

# Unless a task waits only for that, the files and the index follow at this interval.
_PUBLISH_SECONDS = 2
# Publishing rests this many times its own duration while there is other work, and none is live.
_PUBLISH_REST = 2
# While steps are running, vectors wait this long, so a busy card is not embedded at every edit.
_VECTOR_SECONDS = 10

Work = TaskRow | list[PendingTrajectory]


@dataclass
class WorkerContext:
    """The parts that outlive a shift."""

    ledger: Ledger
    index: Index
    learners: Mapping[str, Learner]
    runner: StepRunner
    publisher: Publisher
    max_concurrent: int
    retries_seen: int = 0
    # Those under way share `max_concurrent`.
    loops: set["WorkLoop"] = field(default_factory=set)

    @property
    def task_filter(self) -> TaskFilter:
        return TaskFilter(tuple(self.learners))

    def requeue_due(self) -> None:
        with self.ledger.read() as db:
            due = tasks.due_for_retry(db, list(self.learners))
        if due:
            with self.ledger.write() as db:
                transitions.requeue(db, due)


class WorkLoop:
    def __init__(
        self,
        context: WorkerContext,
        wake: Callable[[], None],
        on_published: Callable[[], None],
        task_filter: TaskFilter | None = None,
    ) -> None:
        self._context = context
        self._task_filter = task_filter or context.task_filter
        self.wake = wake
        # Once it is set, nothing more starts, so that another scope gets its turn.
        self.is_yielding = False
        self._is_starved = False
        self._on_published = on_published
        self._scheduler = Scheduler(context.learners, self._task_filter)
        self._running: dict[asyncio.Task[None], Work] = {}
        self._publishing: asyncio.Task[None] | None = None
        self._published_at = self._rested_at = self._embedded_at = time.monotonic()
        self._stops_seen = 0

    async def run(self, pause: Callable[[], Awaitable[bool]]) -> None:
        """`pause` waits for something to happen, and returns False if it is time to stop."""
        self._release_tasks()
        # A dead holder may have written files that it did not record. Settle those first.
        await self._publish()
        self._context.loops.add(self)
        try:
            while self._advance() and await pause():
                pass
        finally:
            self._context.loops.remove(self)
            await self._wind_down()
        self._release_tasks()
        await self._publish()

    def _advance(self) -> bool:
        """Start whatever can start. Returns whether anything is left to do or to wait for."""
        context = self._context
        self._reap()
        with context.ledger.read() as db:
            if (retries := counter(db, "retries")) != context.retries_seen:
                context.retries_seen = retries
                for learner in context.learners.values():
                    learner.resume()
            self._cancel_paused(db)
            chosen = list(self._choose(db))
            busy = tasks.has_work(db, self._task_filter)
            completing = tasks.any_to_publish(db, self._task_filter)
            urgent = completing and tasks.any_to_publish(db, self._task_filter, live=True)
            edited = has_pending_writes(db)
        if chosen:
            with context.ledger.write() as db:
                transitions.start(db, {task_id for work in chosen for task_id in _task_ids(work)})
        for work in chosen:
            run = (
                context.runner.consolidate(work)
                if isinstance(work, list)
                else context.runner.extract(work)
            )
            self._running[self._spawn(run)] = work
        now, idle = time.monotonic(), not self._running
        overdue = context.publisher.unpublished and now > self._published_at + _PUBLISH_SECONDS
        if not self._publishing and (
            overdue or edited or (completing and (idle or urgent or now > self._rested_at))
        ):
            self._publishing = self._spawn(self._publish())
        busy = completing if self.is_yielding else busy
        return bool(busy or self._running or self._publishing)

    def _cancel_paused(self, db: Connection) -> None:
        if (stops := counter(db, "stops")) != self._stops_seen:
            self._stops_seen = stops
            for running, work in self._running.items():
                if tasks.paused_among(db, _task_ids(work)):
                    running.cancel()

    def _choose(self, db: Connection) -> Iterator[Work]:
        limit, loops = self._context.max_concurrent, self._context.loops
        running = [work for loop in loops for work in loop._running.values()]
        # One with nothing running has the first claim on a free call.
        claims = sum(each._is_starved and not each._running for each in loops - {self})
        share = min(
            math.ceil(limit / len(loops)) - len(self._running),
            limit - len(running) - claims * bool(self._running),
        )
        self._is_starved = share <= 0 and not self.is_yielding
        if self._is_starved or self.is_yielding:
            return
        self._scheduler.refresh(db)
        taken = [work.id for work in self._running.values() if isinstance(work, TaskRow)]
        waiting = tasks.to_extract(db, self._task_filter, taken, limit - len(running))
        for bulk in (False, True):
            extractions = (t for t in waiting if t.bulk == bulk)
            sources: list[Iterator[Work]] = [self._scheduler.groups(db, bulk=bulk), extractions]
            for source in sources:
                free = share
                if bulk:
                    free = min(free, _bulk_room(limit, running))
                self._is_starved |= free <= 0
                for work in islice(source, max(0, free)):
                    running.append(work)
                    share -= 1
                    yield work

    def _spawn(self, coroutine: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(coroutine)
        task.add_done_callback(lambda _: self.wake())
        return task

    def _reap(self) -> None:
        """A step records its own failure, so an error here means that the ledger cannot."""
        for done in [task for task in self._running if task.done()]:
            if isinstance(work := self._running.pop(done), list):
                self._scheduler.release(work)
            for other in self._context.loops - {self}:
                if other._is_starved:
                    other.wake()
            if not done.cancelled():
                done.result()
        if self._publishing and self._publishing.done():
            done, self._publishing = self._publishing, None
            done.result()

    async def _publish(self) -> None:
        started = time.monotonic()
        await self._context.publisher.publish()
        self._published_at = now = time.monotonic()
        self._rested_at = now + min((now - started) * _PUBLISH_REST, _PUBLISH_SECONDS)
        self._on_published()
        with self._context.ledger.read() as db:
            busy = tasks.has_work(db, self._task_filter)
        if now > self._embedded_at + _VECTOR_SECONDS or not busy:
            self._embedded_at = now
            self._context.index.backfill.start()

    async def _wind_down(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(
            *self._running, *filter(None, [self._publishing]), return_exceptions=True
        )

    def _release_tasks(self) -> None:
        with self._context.ledger.write() as db:
            transitions.release_running(db, self._task_filter)


def _task_ids(work: Work) -> list[str]:
    return [owed.task_id for owed in work] if isinstance(work, list) else [work.id]


def _is_bulk(work: Work) -> bool:
    return (work[0] if isinstance(work, list) else work).bulk


def _bulk_room(limit: int, running: list[Work]) -> int:
    """Imports leave a few calls free for a live commit, and most of them while one is learned."""
    bulk = sum(map(_is_bulk, running))
    if limit < 4:
        return limit - bulk
    return (limit - max(1, limit // 8) if bulk == len(running) else limit // 4) - bulk
