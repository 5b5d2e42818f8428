"""Notices hand edits to the Markdown files as they are saved, for a long-running worker.

It runs in the `ov-watcher` thread. It only notes the changed files in the ledger and wakes the
worker, which takes them in.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from pathlib import Path

from watchfiles import Change, watch

from openviking.errors import OpenVikingError
from openviking.store.db.database import Ledger
from openviking.store.files import hand_edits, scan

log = logging.getLogger("openviking")

# Events are gathered until this long has passed without one, so an editor can finish saving.
_QUIET_MS = 100
_LONGEST_GATHER_MS = 400
# The system may drop events, so every file is compared at this interval too.
_RESCAN_SECONDS = 600
_POLL_SECONDS = 1

Events = set[tuple[Change, str]]


class Watcher:
    """Watches the folders that hold memories, and their parents, but no session's own folder."""

    def __init__(self, ledger: Ledger, on_edit: Callable[[], None]) -> None:
        self._ledger = ledger
        self._root = ledger.workspace.root.resolve()
        self._on_edit = on_edit
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="ov-watcher", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        warned = False
        while not self._stop.is_set():
            try:
                self._follow()
            except (OSError, RuntimeError, OpenVikingError) as error:
                # A folder may be deleted between being listed and being watched. That is normal.
                if not (warned or isinstance(error, FileNotFoundError)):
                    log.warning("Files cannot be watched (%s), so they are polled.", error)
                    warned = True
                started = time.monotonic()
                with suppress(OSError, OpenVikingError):
                    self._note_edits(None, ())
                self._stop.wait(max(_POLL_SECONDS, 10 * (time.monotonic() - started)))

    def _follow(self) -> None:
        folders = self._folders()
        scanned_at = -math.inf
        stream = self._watch(folders)
        try:
            while (events := next(stream, None)) is not None:
                paths = self._paths(events)
                changed = set[str]()
                is_due = time.monotonic() > scanned_at + _RESCAN_SECONDS
                # These may be folders. One that was replaced has the same name but no watch.
                touched = tuple(path for path in paths if not path.endswith((".md", ".tmp")))
                while is_due or touched or changed:
                    current = self._folders()
                    if current == folders and current.isdisjoint(touched):
                        break
                    changed |= current ^ folders
                    changed |= {folder for folder in current if folder.startswith(touched)}
                    # Start the new watch before closing the old one, so that no event is missed.
                    old = stream
                    stream = self._watch(current)
                    folders = current
                    touched = ()
                    paths |= self._paths(next(stream, set())) | self._paths(next(old, set()))
                    old.close()
                if is_due:
                    self._note_edits(None, paths)
                    scanned_at = time.monotonic()
                else:
                    self._note_edits(changed, paths)
        finally:
            stream.close()

    def _folders(self) -> set[str]:
        return {"/".join(parts) for parts in scan.folders(self._ledger.workspace) if parts}

    def _watch(self, folders: Iterable[str]) -> Generator[Events, None, None]:
        return watch(
            self._root,
            *(self._root / folder for folder in folders),
            watch_filter=None,
            debounce=_LONGEST_GATHER_MS,
            step=_QUIET_MS,
            stop_event=self._stop,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            raise_interrupt=False,
            recursive=False,
        )

    def _paths(self, events: Events) -> set[str]:
        inside = (Path(path) for _, path in events if Path(path).is_relative_to(self._root))
        paths = (path.relative_to(self._root).as_posix() for path in inside)
        return {path for path in paths if not path.startswith(".")}

    def _note_edits(self, folders: Iterable[str] | None, paths: Iterable[str]) -> None:
        """Compare these folders and files with the ledger. None means every folder."""
        to_scan = None if folders is None else list(filter(scan.holds_memories, folders))
        files = set(filter(scan.is_memory_path, paths))
        if to_scan == [] and not files:
            return
        if hand_edits.scan_and_queue(self._ledger, to_scan, files).paths:
            self._on_edit()
