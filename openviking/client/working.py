"""Being the workspace's long-running worker."""

import logging
import threading
import time

from openviking.client.engine import TICK_SECONDS, Engine
from openviking.client.inbox import take_inbox
from openviking.errors import OpenVikingError

log = logging.getLogger("openviking")

_INBOX_SECONDS, _AFTER_ERROR_SECONDS = 0.3, 30


def work(engine: Engine, stop: threading.Event) -> None:
    from openviking.session.watcher import Watcher

    engine.require_open()
    with engine.ledger.write():
        engine.worker.long_running = True
    try:
        engine.worker.wake()
        due = 0.0
        with (
            Watcher(engine.ledger, engine.worker.wake),
            engine.telemetry.metrics.watching(engine.gauges),
        ):
            while not (stop.wait(TICK_SECONDS) or engine.closed):
                if time.monotonic() > due:
                    due = _look_in_inbox(engine) + time.monotonic()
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
