"""Brings the ledger and the indexes up to date with the files, or waits for all work to finish.

The client calls it to sync, rebuild or quiesce. It blocks the caller's thread, which also updates
the keyword index, while the worker takes in the files and the backfill makes the vectors.
"""

import time
from collections.abc import Callable
from typing import Literal

from openviking.domain.text import count
from openviking.domain.uris import FOLDERS
from openviking.engine import Engine
from openviking.index.position import Position
from openviking.operations.erase.delete import expire
from openviking.operations.sessions.inbox import take_inbox
from openviking.results.work import IndexReport
from openviking.store import documents
from openviking.store.db.database import advance
from openviking.store.files import hand_edits
from openviking.store.files.scan import Differences
from openviking.store.sessions import imports
from openviking.store.work import backlog, tasks
from openviking.store.work.pending_writes import has_pending_writes


class _TimeIsUpError(Exception):
    pass


class Indexing:
    """One call to sync or quiesce, with its deadline and the counts for its report."""

    def __init__(self, engine: Engine, timeout: float | None = None) -> None:
        engine.require_open()
        self._engine = engine
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._found = Differences()
        self._embedded_before = self._embedded()
        # Messages for the report about what could not be finished.
        self._pending: list[str] = []

    def sync(self, again: Literal["rechecks", "rebuilds"] | None = None) -> IndexReport:
        """Take in hand edits and update the indexes. `again` asks to recheck or rebuild them."""
        self._take_in_files()
        if again:
            with self._engine.ledger.write() as db:
                advance(db, again)
        self.await_index()
        return self._report()

    def quiesce(self) -> IndexReport:
        """Wait until no process has work in progress, or until the deadline."""
        engine = self._engine
        ledger = engine.ledger
        try:
            take_inbox(engine, remote=False)
            engine.worker.learning = True
            while True:
                self._wait_until(self._has_nothing_to_do, "work is still under way")
                expire(engine)
                self._take_in_files()
                self.await_index()
                # Holding both locks shows that no process has anything in flight.
                with ledger.try_lock() as worker_idle, ledger.try_lock("vectors") as vectors_idle:
                    if worker_idle and (vectors_idle or self._pending) and self._is_settled():
                        engine.ledger.checkpoint()
                        break
                self._pause("another process is still at work")
        except _TimeIsUpError as why:
            self._pending = [f"The time ran out: {why}."]
        else:
            with engine.ledger.read() as db:
                if left := backlog.count_unfinished(db):
                    self._pending.append(
                        f"{count(left, 'task')} cannot be done here: paused, or waiting for a "
                        "[vlm] model. `ov status` says which."
                    )
        return self._report()

    def _take_in_files(self) -> None:
        ledger = self._engine.ledger
        found = hand_edits.scan_and_queue(ledger)
        found.added.extend(self._found.added)
        found.edited.extend(self._found.edited)
        found.deleted.extend(self._found.deleted)
        self._found = found
        # Note the files that a crash left unwritten too, so that the worker writes them now.
        behind = []
        with ledger.read() as db:
            if ledger.workspace.has_memories:
                behind = documents.dirty(db, *FOLDERS, "profile")
        if behind:
            with ledger.write() as db:
                hand_edits.queue(db, [str(document.address.path) for document in behind])
        self._wait_until(self._engine.is_published, "files are still being taken in")

    def await_index(self) -> None:
        index = self._engine.index
        self._pending = []
        index.keyword.catch_up()
        index.try_again()
        index.backfill.start()
        index.backfill.wait(lambda: self._is_late() or self._engine.ledger.stopping.is_set())
        if reason := index.backfill.outage.reason:
            self._pending.append(f"Some vectors are still to be made: {reason}.")
        elif self._is_late() and not self._is_settled():
            raise _TimeIsUpError("vectors are still being made")

    def _has_nothing_to_do(self) -> bool:
        with self._engine.ledger.read() as db:
            learning = tasks.has_work(db, self._engine.context.task_filter)
            return not (learning or has_pending_writes(db) or imports.any_reading(db))

    def _is_settled(self) -> bool:
        index = self._engine.index
        position = Position.of(self._engine.ledger)
        has_vectors = bool(self._pending) or index.backfill.cursor(position) >= position.change
        return self._has_nothing_to_do() and has_vectors and not index.keyword.is_behind(position)

    def _wait_until(self, is_done: Callable[[], bool], why: str) -> None:
        self._engine.wait_for_holder(is_done, lambda: self._pause(why))

    def _pause(self, why: str) -> None:
        if self._is_late():
            raise _TimeIsUpError(why)
        self._engine.pause()

    def _is_late(self) -> bool:
        return self._deadline is not None and time.monotonic() > self._deadline

    def _embedded(self) -> int:
        vectors = self._engine.index.vectors()
        return vectors.embedded if vectors else 0

    def _report(self) -> IndexReport:
        with self._engine.ledger.read() as db:
            broken = hand_edits.broken(db)
        found = self._found
        broken_paths = {each.path for each in broken}
        added = len(set(found.added) - broken_paths)
        edited = len(set(found.edited) - broken_paths)
        gone = len(set(found.deleted) - broken_paths)
        if error := self._engine.context.publisher.error:
            self._pending.append(str(error))
        embedded = self._embedded() - self._embedded_before
        return IndexReport(found.checked, added, edited, gone, embedded, broken, self._pending)
