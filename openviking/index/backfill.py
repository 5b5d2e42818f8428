"""The background thread that makes vectors, and waits out an embedder that is down."""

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
    """It has a lock of its own, so a slow embedder holds up nobody's learning."""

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
        # It goes no further than this change, or a busy card would be embedded at every edit.
        self._target = 0
        self.outage = Outage(FIRST_REST_SECONDS, _LONGEST_REST_SECONDS)
        # Whether, at its last try, another client was making the vectors.
        self.locked_out = False
        # When it started, or last finished a page.
        self.moved_at = 0.0

    def cursor(self, position: Position) -> int:
        """Every change up to this one has its vector."""
        if not (position.change and (vectors := self._vectors())):
            return position.change
        basis = self._keyword.state(position)
        state = basis and vectors.state(position, basis.build)
        return state.cursor if state else 0

    def start(self) -> bool:
        """Make the vectors that are owed now. Returns whether that took a new thread."""
        position = Position.of(self._ledger)
        with self._starting:
            self._target = max(self._target, position.change)
            if self._thread or self._stop.is_set() or self.cursor(position) >= position.change:
                return False
            self.locked_out = False
            self.moved_at = time.monotonic()
            # A daemon thread, since the model's first download cannot be interrupted.
            self._thread = threading.Thread(target=self._run, name="ov-vectors", daemon=True)
            self._thread.start()
            atexit.register(self.stop)
            return True

    def wait(self, give_up: Callable[[], object]) -> None:
        """Until the thread has ended, or rests after a failure."""
        while self._thread and not (self.outage.seconds_left or give_up()):
            time.sleep(_POLL_SECONDS)

    def stop(self) -> None:
        self._stop.set()
        if thread := self._thread:
            thread.join(_JOIN_SECONDS)

    def _run(self) -> None:
        discarded = False
        while self._goes_on():
            if self.outage.seconds_left:
                self._stop.wait(5 * _POLL_SECONDS)
                continue
            try:
                discarded = self._turn(discarded)
            except Exception as error:
                if not isinstance(error, OpenVikingError):
                    log.exception("Making vectors failed unexpectedly.")
                self._complain(str(error))
                self.outage.note(error)
                discarded = False

    def _goes_on(self) -> bool:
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

    def _turn(self, discarded: bool) -> bool:
        """Returns whether the file has been discarded, which is tried once before resting."""
        with self._ledger.try_lock("vectors") as held:
            self.locked_out = not held
            if held and (vectors := self._vectors()):
                if (position := Position.of(self._ledger)).is_purging:
                    return discarded
                if not (basis := self._keyword.state(position)):
                    self._keyword.catch_up()
                    return discarded
                try:
                    vectors.fill_page(position, basis.build, self._stop)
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
