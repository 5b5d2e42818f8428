"""Embeds the documents that have no vector yet, so that neither learning nor a write waits for it.

The worker and searches start it on demand. It runs in the `ov-vectors` thread, which ends once it
has caught up, and backs off while the embedder is down.
"""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from openviking.errors import OpenVikingError
from openviking.index.keyword import Keywords
from openviking.index.outage import Outage
from openviking.index.position import Position
from openviking.index.vector_file import DamagedError
from openviking.store.db.database import Ledger

if TYPE_CHECKING:
    from openviking.index.vectors import VectorIndex

log = logging.getLogger("openviking")

FIRST_REST_SECONDS = 2
_LONGEST_REST_SECONDS = 300
_POLL_SECONDS = 0.02
_JOIN_SECONDS = 0.5


class VectorBackfill:
    """Works under the "vectors" lock, not the worker's, so a slow embedder delays no learning."""

    def __init__(
        self,
        ledger: Ledger,
        keyword: Keywords,
        vectors: Callable[[], "VectorIndex | None"],
        complain: Callable[[str], None],
    ) -> None:
        self._ledger = ledger
        self._keyword = keyword
        self._vectors = vectors
        self._complain = complain
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._stop = threading.Event()
        # The thread ends at this change number, or a busy card would be embedded at every edit.
        self._target = 0
        self.outage = Outage(FIRST_REST_SECONDS, _LONGEST_REST_SECONDS)
        # Whether, at its last try, another client was making the vectors.
        self.locked_out = False
        # When the thread started or last finished a page. A search uses it to detect a stall.
        self.moved_at = 0.0

    def cursor(self, position: Position) -> int:
        """Return the change number up to which no document is waiting for a vector."""
        if not position.change:
            return 0
        vectors = self._vectors()
        if not vectors:
            return position.change
        keyword_state = self._keyword.state(position)
        if not keyword_state:
            return 0
        state = vectors.state(position, keyword_state.build)
        return state.cursor if state else 0

    def start(self) -> bool:
        """Start to make the vectors that are missing now. Returns whether a thread was started."""
        position = Position.of(self._ledger)
        with self._starting:
            self._target = max(self._target, position.change)
            if self._thread or self._stop.is_set() or self.cursor(position) >= position.change:
                return False
            self.locked_out = False
            self.moved_at = time.monotonic()
            # A daemon thread, since the model's first download cannot be interrupted.
            self._thread = threading.Thread(target=self._run, name="ov-vectors", daemon=True)
            try:
                self._thread.start()
            except RuntimeError:  # the interpreter is exiting, so the next process makes them
                self._thread = None
                return False
            atexit.register(self.stop)
            return True

    def wait(self, give_up: Callable[[], object]) -> None:
        """Block until the thread ends or backs off after a failure, or `give_up()` is true."""
        while self._thread and not (self.outage.seconds_left or give_up()):
            time.sleep(_POLL_SECONDS)

    def stop(self) -> None:
        self._stop.set()
        if thread := self._thread:
            thread.join(_JOIN_SECONDS)

    def _run(self) -> None:
        discarded = False
        while self._continue_or_finish():
            if self.outage.seconds_left:
                self._stop.wait(5 * _POLL_SECONDS)
                continue
            try:
                discarded = self._fill_page(discarded)
            except Exception as error:
                if not isinstance(error, OpenVikingError):
                    log.exception("Making vectors failed unexpectedly.")
                self._complain(str(error))
                self.outage.note(error)
                discarded = False

    def _continue_or_finish(self) -> bool:
        """Return whether there is more to embed, and if not, mark the thread as ended.

        Both happen under the lock that `start` takes, so a new target is never missed.
        """
        with self._starting:
            try:
                position = None if self._stop.is_set() else Position.of(self._ledger)
                if position and not position.is_purging and self.cursor(position) < self._target:
                    return True
                self.outage.end()
            except OpenVikingError as error:
                self.outage.note(error)
            self._thread = None
            atexit.unregister(self.stop)
            return False

    def _fill_page(self, discarded: bool) -> bool:
        """Embed one page of documents, and return whether the vector file has been discarded.

        A damaged file is discarded and rebuilt. If that has been tried already, the error is
        raised, so that the thread backs off.
        """
        with self._ledger.try_lock("vectors") as held:
            self.locked_out = not held
            vectors = self._vectors() if held else None
            if vectors:
                position = Position.of(self._ledger)
                if position.is_purging:
                    return discarded
                keyword_state = self._keyword.state(position)
                if not keyword_state:
                    self._keyword.catch_up()
                    return discarded
                try:
                    vectors.fill_page(position, keyword_state.build, self._stop)
                except DamagedError:
                    vectors.discard()
                    if discarded:
                        raise
                    return True
                self.moved_at = time.monotonic()
                self.outage.end()
        if not held:
            self._stop.wait(5 * _POLL_SECONDS)
        return discarded
