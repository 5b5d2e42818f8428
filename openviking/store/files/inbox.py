"""The `.inbox` folder, where agents' hooks leave small files for a worker to act on.

An event file names a transcript to commit. Hooks write here, with no lock, because opening the
ledger takes longer than a hook may.
For the same reason, this module must not import SQLAlchemy, pydantic or numpy.
"""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from openviking.domain.digests import digest
from openviking.store.files.disk import sync_folders, write_atomically

FOLDER = ".inbox"
# A hook finds the workspace's server by these. The first has its URL, and the server holds a lock
# on the second for as long as it runs.
SERVER_FILE = ".ledger/server.url"
SERVER_LOCK = ".ledger/server.lock"
# A session that was killed sends no last event, so a session counts as over after this much quiet.
IDLE_SECONDS = 3600
_ALARM = "alarm"
_PINNED_SECONDS = 90 * 86_400


@dataclass(frozen=True)
class Event:
    """A hook's request to commit the transcript at one path."""

    transcript: str
    format: str
    account: str
    project: str
    user: str
    # The server to send the transcript to, or None for the local workspace.
    url: str | None = None
    when_idle: bool = False
    # A short digest of the hook's API key. Another key could send it to the wrong account.
    key_mark: str | None = None
    # Set if `project` came from the working folder. The session then stays in its first project.
    session: str | None = None

    def goes_with(self, key: str | None) -> bool:
        return self.key_mark in (None, key_mark(key))


def key_mark(key: str | None) -> str | None:
    return digest(key.strip())[:8] if key else None


def leave(folder: Path, event: Event) -> None:
    """Write an event's file. Equal `when_idle` events share one file, so they do not pile up."""
    text = json.dumps(asdict(event))
    name = f"idle-{digest(text)}" if event.when_idle else f"{time.time_ns()}-{os.getpid()}"
    path = folder / f"{name}.json"
    try:
        # For a session in a database, only this file's date says that it is still going.
        os.utime(path)
    except FileNotFoundError:
        # Another hook that is writing the same event may take the temporary file away.
        with suppress(FileNotFoundError):
            write_atomically(path, text)
        sync_folders([folder])


def due(folder: Path, ending: str = "json") -> dict[Path, Event]:
    """Return the events that are ready: ordinary ones, oldest first, then those now idle."""
    found = {}
    for path, event in every_event(folder, ending).items():
        with suppress(FileNotFoundError):
            if not event.when_idle or _last_change(path, event) < time.time() - IDLE_SECONDS:
                found[path] = event
    return found


def every_event(folder: Path, ending: str = "*") -> dict[Path, Event]:
    """By default also those that were set aside, and those that a crash left unrenamed."""
    found = {}
    for path in sorted(folder.glob(f"*.{ending}")):
        # Skip a file that another worker has just removed, or that is not a valid event.
        with suppress(FileNotFoundError, IsADirectoryError, ValueError, TypeError):
            if path.suffix in (".json", ".failed", ".tmp"):
                found[path] = _read_event(path)
    return found


def _read_event(path: Path) -> Event:
    """Unknown fields are ignored, since the hook that wrote it may be of another release."""
    stored = json.loads(path.read_bytes())
    known = [field.name for field in fields(Event) if field.name in stored]
    return Event(**{name: stored[name] for name in known})


def note_project(folder: Path, event: Event, project: str) -> None:
    """Record where the session's commit went, since its hooks may name another project later."""
    pin = _pin(folder, event)
    if first_project(folder, event) == project:
        os.utime(pin)
        return
    # Another process that is committing the same event may take the temporary file away.
    with suppress(FileNotFoundError):
        write_atomically(pin, project)
    for old in pin.parent.iterdir():
        with suppress(FileNotFoundError):
            if old.stat().st_mtime < time.time() - _PINNED_SECONDS:
                old.unlink()


def first_project(folder: Path, event: Event) -> str | None:
    """What `note_project` has recorded, if anything."""
    with suppress(FileNotFoundError):
        return _pin(folder, event).read_text(encoding="utf-8")
    return None


def _pin(folder: Path, event: Event) -> Path:
    return folder / "projects" / digest(event.transcript, event.session or "")


def empty_logs(folder: Path) -> None:
    """The logs of the hooks' workers may quote a session."""
    for log in folder.glob("worker.*"):
        with suppress(FileNotFoundError):
            os.truncate(log, 0)


def set_alarm(folder: Path, at: float) -> None:
    """Have the first hook after this time start a worker, for tasks that are paused until then."""
    write_atomically(folder / _ALARM, repr(at))


def take_alarm(folder: Path) -> bool:
    """Whether its time has come. If so, it is removed."""
    with suppress(OSError, ValueError):
        if float((folder / _ALARM).read_bytes()) <= time.time():
            (folder / _ALARM).unlink()
            return True
    return False


def set_aside(path: Path) -> None:
    """Keep an event that cannot succeed under another suffix, so that it is not tried again."""
    with suppress(FileNotFoundError):
        path.rename(path.with_suffix(".failed"))


def _last_change(path: Path, event: Event) -> float:
    left_at = path.stat().st_mtime
    with suppress(OSError, ValueError):
        return max(left_at, Path(event.transcript).stat().st_mtime)
    return left_at
