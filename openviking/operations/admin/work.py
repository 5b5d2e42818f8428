"""Makes a client the workspace's long-running worker, for `ov worker` and the server.

`work` blocks the thread that calls it, where it polls the hooks' inbox and reports a stuck backlog.
The learning happens in the worker thread, and files are watched in the watcher's.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from openviking.engine import TICK_SECONDS, Engine
from openviking.errors import OpenVikingError
from openviking.operations.erase.delete import expire
from openviking.operations.sessions.inbox import take_inbox
from openviking.store.files.disk import make_folder, write_atomically
from openviking.store.files.inbox import SERVER_FILE
from openviking.store.files.privacy import prepare_workspace
from openviking.store.work import backlog

log = logging.getLogger("openviking")

_INBOX_SECONDS = 0.3
_AFTER_ERROR_SECONDS = 30
_BACKLOG_SECONDS = 5
_EXPIRY_SECONDS = 3600


def begin_work(engine: Engine) -> None:
    """Mark the worker as long-running, inside a write so that an unwritable ledger fails now."""
    engine.require_open()
    with engine.ledger.write():
        engine.worker.long_running = True


def work(engine: Engine, stop: threading.Event) -> None:
    from openviking.worker.watcher import Watcher

    begin_work(engine)
    try:
        engine.worker.wake()
        inbox_due_at = 0.0
        checked_at = 0.0
        expiry_due_at = 0.0
        stuck = None
        with ExitStack() as stack:
            if engine.ledger.workspace.has_memories:
                stack.enter_context(Watcher(engine.ledger, engine.worker.wake))
            stack.enter_context(engine.telemetry.metrics.watching(engine.gauges))
            while not (stop.wait(TICK_SECONDS) or engine.closed):
                if time.monotonic() > inbox_due_at:
                    failure = "A hook's transcript could not be committed"
                    inbox_due_at = _run(engine, _poll_inbox, _INBOX_SECONDS, failure)
                if time.monotonic() > expiry_due_at:
                    failure = "Old sessions could not be deleted"
                    expiry_due_at = _run(engine, expire, _EXPIRY_SECONDS, failure)
                if time.monotonic() > checked_at + _BACKLOG_SECONDS:
                    stuck = _report_backlog(engine, stuck)
                    checked_at = time.monotonic()
    finally:
        engine.worker.long_running = False


@contextmanager
def announcing(engine: Engine, url: str) -> Iterator[None]:
    """Tell this workspace's hooks where its server is. Of two servers, the first is announced."""
    workspace = engine.ledger.workspace
    file = workspace.root / SERVER_FILE
    with workspace.guarded():
        prepare_workspace(workspace.root)
        make_folder(file.parent)
    with workspace.try_lock("server", seconds=0.5) as is_first:
        if is_first:
            with workspace.guarded():
                write_atomically(file, url)
        yield


def _run(engine: Engine, chore: Callable[[Engine], object], seconds: float, failure: str) -> float:
    """Returns when it is due again: in `seconds`, unless it fails. `failure` is logged then."""
    try:
        chore(engine)
    except OpenVikingError as error:
        if not engine.closed:
            log.error("%s yet: %s", failure, error)
        return time.monotonic() + _AFTER_ERROR_SECONDS
    return time.monotonic() + seconds


def _poll_inbox(engine: Engine) -> None:
    if take_inbox(engine, remote=False):
        engine.worker.wake()


def _report_backlog(engine: Engine, before: str | None) -> str | None:
    """Log when the backlog gets stuck or moves again, and return why it is stuck, if it is."""
    # The worker logs the ledger's errors, so they are not repeated here.
    with suppress(OpenVikingError), engine.ledger.read() as db:
        reason = backlog.measure(db).stuck(engine.config.server.stuck_seconds)
        if reason != before:
            if reason:
                log.warning("The backlog is stuck: %s. `ov tasks` says more.", reason)
            else:
                log.warning("The backlog is moving again.")
        return reason
    return before
