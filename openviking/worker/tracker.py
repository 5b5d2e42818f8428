"""Lets a client wait for its own tasks, whichever process does them, and calls its event hooks.

The `ov-hooks` thread polls the ledger while any task is tracked, and calls the hooks for finished
tasks. The hooks for "archived" run in the thread that commits.
"""

import threading
from collections.abc import Iterable
from concurrent.futures import Future

from openviking.results.event_hooks import EventHooks
from openviking.store.db.database import Ledger, counter
from openviking.store.work import tasks

_POLL_SECONDS = 0.05


class Tracker:
    def __init__(self, ledger: Ledger, quorum: int) -> None:
        self._ledger = ledger
        self._quorum = quorum
        self.hooks = EventHooks()
        self._open: dict[str, Future[None]] = {}
        # Those that have ended, while their hooks run.
        self._ending: dict[str, Future[None]] = {}
        # Those that were tracked, perhaps anew, since the last poll.
        self._unchecked: dict[str, None] = {}
        self._stops = 0
        self._guard = threading.Lock()
        self._nudged = threading.Event()
        self._thread: threading.Thread | None = None

    def announce(self, event: str, task_id: str) -> None:
        if not self.hooks.of(event):
            return
        from openviking.worker.task_info import describe

        with self._ledger.read() as db:
            if not (task := tasks.get(db, task_id)):
                return
            info = describe(db, task, self._quorum)
        self.hooks.call(event, info)

    def track(self, task_id: str) -> Future[None]:
        """Return a future that resolves after the task's hooks have run, or when it is paused."""
        with self._guard:
            if task_id not in self._open:
                self._open[task_id] = Future()
                # A running future cannot be cancelled, so one waiter cannot end it for the others.
                self._open[task_id].set_running_or_notify_cancel()
            self._unchecked[task_id] = None
            if self._thread is None:
                self._thread = threading.Thread(target=self._watch, name="ov-hooks", daemon=True)
                self._thread.start()
            return self._open[task_id]

    def is_calling_hook(self) -> bool:
        return threading.current_thread() is self._thread

    def tracked(self, task_id: str) -> Future[None] | None:
        with self._guard:
            return self._open.get(task_id) or self._ending.get(task_id)

    def unfinished(self) -> dict[str, Future[None]]:
        with self._guard:
            return self._ending | self._open

    def nudge(self) -> None:
        self._nudged.set()

    def release(self, task_ids: Iterable[str]) -> None:
        """Stop waiting for tasks that have been paused."""
        with self._guard:
            futures = [self._open.pop(task_id, None) for task_id in task_ids]
        for future in filter(None, futures):
            future.set_result(None)

    def abandon(self, error: BaseException) -> None:
        """Raise `error` in everyone who waits for a task. The tasks stay in the ledger."""
        with self._guard:
            futures = self._open
            self._open = {}
        for future in futures.values():
            future.set_exception(error)

    def _watch(self) -> None:
        cursor = None
        while True:
            self._nudged.wait(_POLL_SECONDS)
            self._nudged.clear()
            with self._guard:
                unchecked = list(self._unchecked)
                self._unchecked = {}
                if not self._open:
                    self._thread = None
                    return
            try:
                cursor = self._resolve_finished(unchecked, cursor)
            except Exception as error:  # noqa: BLE001 - every waiter gets it, and none hangs
                self.abandon(error)

    def _resolve_finished(self, unchecked: list[str], cursor: int | None) -> int:
        """Resolve the futures of finished and paused tasks, and return the next cursor.

        Newly tracked tasks are looked up by id, since they may have finished before `cursor`.
        """
        with self._ledger.read() as db:
            latest = counter(db, "finished")
            finished = tasks.finished_among(db, unchecked)
            finished |= tasks.finished_since(db, latest if cursor is None else cursor)
            stops = counter(db, "stops")
            # A stop since the last poll may have paused any tracked task, not only a new one.
            maybe_paused = unchecked if stops == self._stops else list(self._open)
            self._stops = stops
            paused = tasks.paused_among(db, maybe_paused)
        for task_id, status in (dict.fromkeys(paused, "paused") | finished).items():
            self._end(task_id, status)
        return latest

    def _end(self, task_id: str, status: str) -> None:
        with self._guard:
            # One that was tracked again since the poll may have been reopened.
            if task_id in self._unchecked or task_id not in self._open:
                return
            future = self._ending[task_id] = self._open.pop(task_id)
        try:
            self.announce(status, task_id)
        except Exception as error:  # noqa: BLE001 - the waiters get it
            future.set_exception(error)
        else:
            future.set_result(None)
        finally:
            with self._guard:
                del self._ending[task_id]
