"""Polls a remote client's tasks, and calls its event hooks in the `ov-hooks` thread."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from openviking.errors import OpenVikingError
from openviking.results.event_hooks import EventHooks
from openviking.results.work import TaskInfo

log = logging.getLogger("openviking")

_FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS = 0.02, 1.0
# A client that waits for none of its commits remembers this many, for its `close`.
_MOST_UNWATCHED = 1000

Fetch = Callable[[], TaskInfo]


class RemoteTracker:
    def __init__(self) -> None:
        self.hooks = EventHooks()
        self._open: dict[str, tuple[Fetch, Future[None]]] = {}
        self._ending: dict[str, tuple[Fetch, Future[None]]] = {}
        self._unwatched: deque[tuple[str, Fetch]] = deque(maxlen=_MOST_UNWATCHED)
        self._guard = threading.Lock()
        self._thread: threading.Thread | None = None
        self._rest = _FIRST_POLL_SECONDS

    def note(self, task_id: str, fetch: Fetch) -> None:
        """A task of this client's. It is polled only if a hook or a caller waits for it."""
        if self.hooks.of("completed") or self.hooks.of("failed"):
            self.track(task_id, fetch)
        else:
            self._unwatched.append((task_id, fetch))

    def track(self, task_id: str, fetch: Fetch) -> Future[None]:
        with self._guard:
            if task_id not in self._open:
                future: Future[None] = Future()
                # A running future cannot be cancelled, so one waiter cannot end it for the others.
                future.set_running_or_notify_cancel()
                self._open[task_id] = (fetch, future)
            self._rest = _FIRST_POLL_SECONDS
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._watch, name="ov-hooks", daemon=True)
                self._thread.start()
            return self._open[task_id][1]

    def tracked(self, task_id: str) -> Future[None] | None:
        with self._guard:
            found = self._open.get(task_id) or self._ending.get(task_id)
        return found[1] if found else None

    def is_calling_hook(self) -> bool:
        return threading.current_thread() is self._thread

    def wait_for_all(self) -> None:
        """A hook may commit again meanwhile. If the server is down, its tasks are left to it."""
        try:
            while (tracked := self._futures()) or self._unwatched:
                if self._unwatched:
                    tracked.append(self.track(*self._unwatched.popleft()))
                for future in tracked:
                    future.result()
        except OpenVikingError as error:
            log.warning("The last commits are stored, but were not waited for: %s", error)

    def _futures(self) -> list[Future[None]]:
        with self._guard:
            every = [*self._ending.values(), *self._open.values()]
        return [future for _, future in every if not future.done()]

    def _watch(self) -> None:
        while True:
            with self._guard:
                waiting = dict(self._open)
                if not waiting:
                    self._thread = None
                    return
            if not any([self._poll(task_id, *each) for task_id, each in waiting.items()]):  # noqa: C419 - all are polled
                time.sleep(self._rest)
                self._rest = min(self._rest * 1.5, _LONGEST_POLL_SECONDS)

    def _poll(self, task_id: str, fetch: Fetch, future: Future[None]) -> bool:
        """Returns whether the task needs no more polling."""
        try:
            info = fetch()
        except Exception as error:  # noqa: BLE001 - the waiters get it, and none hangs
            self._open.pop(task_id)
            future.set_exception(error)
            return True
        if info.status in ("pending", "running") and not info.paused:
            return False
        if info.status == "failed" and not info.bulk:
            log.warning("Task %s failed: %s `ov retry` resumes it.", info.id, info.error)
        # While its hooks run, the task may be reopened and tracked anew.
        with self._guard:
            self._ending[task_id] = self._open.pop(task_id)
        self.hooks.call(info.status, info)
        future.set_result(None)
        del self._ending[task_id]
        return True
