"""Asks memory in another thread, and goes on without an answer that is late or fails."""

import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from openviking.errors import InputError

log = logging.getLogger("openviking.adapters")

# After a failure, memory is not asked for this long, so that no agent waits at every step.
REST_SECONDS = 10

T = TypeVar("T")


class Patience:
    def __init__(self) -> None:
        # For "advice" and "check". A slow embedder or a failed commit must not lift the guards.
        self._resting_until: dict[str, float] = {}

    def start(
        self, what: str, work: Callable[[], T], seconds: float, *, is_daemon: bool = True
    ) -> Future[T | None]:
        """It waits for up to `seconds`. The result of work that failed is None."""
        done: Future[T | None] = Future()

        def run() -> None:
            try:
                done.set_result(work())
            except Exception as error:  # noqa: BLE001 - the agent goes on, whatever it is
                log.warning("Memory's %s failed, and the agent goes on: %s", what, error)
                if not isinstance(error, InputError):
                    self._rest(what)
                done.set_result(None)

        threading.Thread(target=run, name="ov-adapter", daemon=is_daemon).start()
        if wait([done], seconds).not_done:
            log.warning("Memory's %s took over %g s, and the agent goes on.", what, seconds)
            self._rest(what)
        return done

    def ask(self, what: str, work: Callable[[], T], seconds: float) -> T | None:
        if self.is_resting(what):
            return None
        answer = self.start(what, work, seconds)
        return answer.result() if answer.done() else None

    def is_resting(self, what: str) -> bool:
        return time.monotonic() < self._resting_until.get(what, -math.inf)

    def _rest(self, failed: str) -> None:
        for what in ("advice", failed):
            self._resting_until[what] = time.monotonic() + REST_SECONDS
