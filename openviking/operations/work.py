"""Being the workspace's long-running worker."""

import logging
import threading
import time
from contextlib import nullcontext, suppress

from openviking.engine import TICK_SECONDS, Engine
from openviking.errors import OpenVikingError
from openviking.operations.inbox import take_inbox
from openviking.store import backlog

log = logging.getLogger("openviking")

_INBOX_SECONDS, _AFTER_ERROR_SECONDS = 0.3, 30
_BACKLOG_SECONDS = 5


def begin_work(engine: Engine) -> None:
    """Raises at once if the ledger cannot be written."""
    engine.require_open()
    with engine.ledger.write():
        engine.worker.long_running = True


def work(engine: Engine, stop: threading.Event) -> None:
    from openviking.worker.watcher import Watcher

    begin_work(engine)
    try:
        engine.worker.wake()
        due, checked_at, stuck = 0.0, 0.0, None
        with (
            Watcher(engine.ledger, engine.worker.wake)
            if engine.ledger.workspace.has_memories
            else nullcontext(),
            engine.telemetry.metrics.watching(engine.gauges),
        ):
            while not (stop.wait(TICK_SECONDS) or engine.closed):
                if time.monotonic() > due:
                    due = _look_in_inbox(engine) + time.monotonic()
                if time.monotonic() > checked_at + _BACKLOG_SECONDS:
                    stuck = _report_backlog(engine, stuck)
                    checked_at = time.monotonic()
    finally:
        engine.worker.long_running = False


def _look_in_inbox(engine: Engine) -> float:
    """Returns how long to leave it."""
    try:
        if take_inbox(engine, remote=False):
            engine.worker.wake()
    except OpenVikingError as error:
        if not engine.closed:
            log.error("A hook's transcript could not be committed yet: %s", error)
        return _AFTER_ERROR_SECONDS
    return _INBOX_SECONDS


def _report_backlog(engine: Engine, before: str | None) -> str | None:
    """Log when it gets stuck, and when it moves again. The worker logs its own errors."""
    with suppress(OpenVikingError), engine.ledger.read() as db:
        now = backlog.measure(db).stuck(engine.config.server.stuck_seconds)
        if now != before:
            stuck = f"The backlog is stuck: {now}. `ov tasks` says more."
            log.warning("%s", stuck if now else "The backlog is moving again.")
        return now
    return before
