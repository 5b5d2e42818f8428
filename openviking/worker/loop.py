"""Starts extractions, consolidations and publishing until no task is left for it to do.

With SQLite, `Worker` runs one loop for all scopes while it holds the workspace's lock. With
PostgreSQL, `DistributedWorker` runs one for each job. All run on the worker thread's event loop.
"""

import asyncio
import math
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from sqlalchemy import Connection

from openviking.index.search import Index
from openviking.learning.learner import Learner
from openviking.store.db.database import Ledger, counter
from openviking.store.work import tasks, transitions
from openviking.store.work.owed_trajectories import PendingTrajectory
from openviking.store.work.pending_writes import has_pending_writes
from openviking.store.work.tasks import TaskFilter, TaskRow
from openviking.worker.publisher import Publisher
from openviking.worker.scheduler import Scheduler
from openviking.worker.steps import StepRunner

# Finished steps are published at this interval, or sooner if a task needs only that to complete.
_PUBLISH_SECONDS = 2
# While steps are running, an import's tasks wait this many times the last round's duration for
# the next round, so that publishing does not crowd out learning.
_PUBLISH_REST = 2
# While steps are running, vectors wait this long, so a busy card is not embedded at every edit.
_VECTOR_SECONDS = 10
# A look at the whole queue of extractions takes at most one part in this many of the time.
_DEEP_LOOK_REST = 20

Work = TaskRow | list[PendingTrajectory]


@dataclass
class WorkerContext:
    """The parts that all the work loops of one client share."""

    ledger: Ledger
    index: Index
    learners: Mapping[str, Learner]
    runner: StepRunner
    publisher: Publisher
    max_concurrent: int
    on_published: Callable[[], None]
    retries_seen: int = 0
    # The loops that are running now. They divide `max_concurrent` call slots among themselves.
    loops: set["WorkLoop"] = field(default_factory=set)

    @property
    def task_filter(self) -> TaskFilter:
        return TaskFilter(tuple(self.learners))

    def requeue(self, find_due: Callable[[Connection, list[str]], list[str]]) -> list[str]:
        """Queue again the tasks that `find_due` gives for these learners, and return them."""
        with self.ledger.read() as db:
            due = find_due(db, list(self.learners))
        if due:
            with self.ledger.write() as db:
                transitions.requeue(db, due)
        return due


class WorkLoop:
    def __init__(
        self, context: WorkerContext, wake: Callable[[], None], task_filter: TaskFilter
    ) -> None:
        self._context = context
        self._task_filter = task_filter
        self.wake = wake
        # While this is set, no new step starts, so that the loop ends and another scope can run.
        self.is_yielding = False
        # Whether this loop found no call slot the last time that it looked.
        self._is_starved = False
        self._scheduler = Scheduler(context.learners, self._task_filter)
        self._running: dict[asyncio.Task[None], Work] = {}
        self._publishing: asyncio.Task[None] | None = None
        self._published_at = self._next_publish_at = self._embedded_at = time.monotonic()
        self._stops_seen = 0
        self._next_deep_look_at = 0.0

    async def run(self, pause: Callable[[], Awaitable[bool]]) -> None:
        """Do the work. `pause` waits between passes, and returns False if it is time to stop."""
        self._release_tasks()
        # Publish first, since a worker that died may have written files without recording them.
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
        self._collect_finished()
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
            if isinstance(work, list):
                run = context.runner.consolidate(work)
            elif work.phase == "handbook":
                run = context.runner.edit_handbook(work)
            else:
                run = context.runner.extract(work)
            self._running[self._spawn(run)] = work
        now = time.monotonic()
        overdue = context.publisher.unpublished and now > self._published_at + _PUBLISH_SECONDS
        may_complete = not self._running or urgent or now > self._next_publish_at
        if not self._publishing and (overdue or edited or (completing and may_complete)):
            self._publishing = self._spawn(self._publish())
        if self._running or self._publishing:
            return True
        return completing if self.is_yielding else busy

    def _cancel_paused(self, db: Connection) -> None:
        if (stops := counter(db, "stops")) != self._stops_seen:
            self._stops_seen = stops
            for running, work in self._running.items():
                if tasks.paused_among(db, _task_ids(work)):
                    running.cancel()

    def _choose(self, db: Connection) -> Iterator[Work]:
        """Yield the work that fits this loop's share of the call slots.

        Live work goes before imports, and within each, consolidation goes before extraction.
        """
        limit = self._context.max_concurrent
        loops = self._context.loops
        running = [work for loop in loops for work in loop._running.values()]
        unused = limit - len(running)
        if self._running:
            # Give a free slot to an idle scope first, so that a busy one cannot starve the others.
            unused -= sum(1 for other in loops if other._is_starved and not other._running)
        share = min(math.ceil(limit / len(loops)) - len(self._running), unused)
        self._is_starved = share <= 0 and not self.is_yielding
        if self._is_starved or self.is_yielding:
            return
        self._scheduler.refresh(db)
        taken = {work.id for work in self._running.values() if isinstance(work, TaskRow)}
        waiting = [e for e in tasks.to_edit_handbook(db, self._task_filter) if e.id not in taken]
        waiting += self._to_extract(db, taken, limit - len(running))
        for bulk in (False, True):
            single = (task for task in waiting if task.bulk == bulk)
            sources: list[Iterator[Work]] = [self._scheduler.groups(db, bulk=bulk), single]
            for source in sources:
                free = share
                if bulk:
                    free = min(free, _bulk_room(limit, running))
                if free <= 0:
                    self._is_starved = True
                for work in islice(source, max(0, free)):
                    running.append(work)
                    share -= 1
                    yield work

    def _to_extract(self, db: Connection, taken: set[str], limit: int) -> list[TaskRow]:
        """A long session's backlog may fill the front of the queue with tasks that must wait.

        Looking past them takes time in proportion to their number, so it is done only now and then.
        """
        started = time.monotonic()
        if started < self._next_deep_look_at:
            return tasks.to_extract(db, self._task_filter, taken, limit, len(taken) + 2 * limit)
        found = tasks.to_extract(db, self._task_filter, taken, limit, sys.maxsize)
        self._next_deep_look_at = started + (time.monotonic() - started) * _DEEP_LOOK_REST
        return found

    def _spawn(self, coroutine: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(coroutine)
        task.add_done_callback(lambda _: self.wake())
        return task

    def _collect_finished(self) -> None:
        """Free the slots of finished steps, and raise any error that escaped from one.

        A step records its own failure, so an error here means that the ledger cannot be written.
        """
        for done in [task for task in self._running if task.done()]:
            work = self._running.pop(done)
            if isinstance(work, list):
                self._scheduler.release(work)
            for other in self._context.loops - {self}:
                if other._is_starved:
                    other.wake()
            if not done.cancelled():
                done.result()
        if self._publishing and self._publishing.done():
            done = self._publishing
            self._publishing = None
            done.result()

    async def _publish(self) -> None:
        started = time.monotonic()
        await self._context.publisher.publish()
        self._published_at = now = time.monotonic()
        self._next_publish_at = now + min((now - started) * _PUBLISH_REST, _PUBLISH_SECONDS)
        self._context.on_published()
        with self._context.ledger.read() as db:
            busy = tasks.has_work(db, self._task_filter)
        if now > self._embedded_at + _VECTOR_SECONDS or not busy:
            self._embedded_at = now
            self._context.index.backfill.start()

    async def _wind_down(self) -> None:
        for task in self._running:
            task.cancel()
        unfinished = list(self._running)
        if self._publishing:
            unfinished.append(self._publishing)
        await asyncio.gather(*unfinished, return_exceptions=True)

    def _release_tasks(self) -> None:
        with self._context.ledger.write() as db:
            transitions.release_running(db, self._task_filter)


def _task_ids(work: Work) -> list[str]:
    return [pending.task_id for pending in work] if isinstance(work, list) else [work.id]


def _is_bulk(work: Work) -> bool:
    return work[0].bulk if isinstance(work, list) else work.bulk


def _bulk_room(limit: int, running: list[Work]) -> int:
    """Return how many more call slots imports may take.

    They leave a few slots free for a live commit, and most of them while one is being learned.
    """
    bulk = sum(map(_is_bulk, running))
    is_live_running = bulk < len(running)
    if limit < 4:
        allowed = limit
    elif is_live_running:
        allowed = limit // 4
    else:
        allowed = limit - max(1, limit // 8)
    return allowed - bulk
