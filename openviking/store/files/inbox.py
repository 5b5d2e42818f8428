"""Transcripts that agents' hooks have left for a worker: one small file for each."""

import json
import os
import re
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from openviking.domain.names import digest, session_key
from openviking.store.files.disk import sync_folders, write_atomically

FOLDER = ".inbox"
# A session that was killed sends no last event, so one that is this quiet is taken to be over.
IDLE_SECONDS = 3600
_PINNED_SECONDS = 90 * 86_400


@dataclass(frozen=True)
class Event:
    transcript: str
    format: str
    account: str
    project: str
    user: str
    # The server that it is for, if it is not for the workspace.
    url: str | None = None
    when_idle: bool = False
    # A mark of the key that it may be sent with, since a key decides the account.
    key_mark: str | None = None
    # If set, the project was told from the working folder, and this session keeps its first one.
    session: str | None = None
    user_memory: bool = False

    def goes_with(self, key: str | None) -> bool:
        return self.key_mark in (None, key_mark(key))


def key_mark(key: str | None) -> str | None:
    return digest(key.strip())[:8] if key else None


def leave(folder: Path, event: Event) -> None:
    """A session has one standing event for when it goes idle, and any number of others."""
    text = json.dumps(asdict(event))
    name = f"idle-{digest(text)}" if event.when_idle else f"{time.time_ns()}-{os.getpid()}"
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (path := folder / f"{name}.json").exists():
        write_atomically(path, text)
        sync_folders([folder])


def due(folder: Path, ending: str = "json") -> dict[Path, Event]:
    """Oldest first."""
    found = {}
    for path in sorted(folder.glob(f"*.{ending}")):
        # Another worker may have taken it.
        with suppress(FileNotFoundError, ValueError, TypeError):
            event = Event(**json.loads(path.read_bytes()))
            if not event.when_idle or _last_change(path, event) < time.time() - IDLE_SECONDS:
                found[path] = event
    return found


def project_of(folder: Path, event: Event) -> str:
    """An agent may change folders between two commits, which must not land in two projects."""
    if not event.session:
        return event.project
    if not (pin := folder / "projects" / digest(event.transcript, event.session)).exists():
        write_atomically(pin, event.project)
        for old in pin.parent.iterdir():
            with suppress(FileNotFoundError):
                if old.stat().st_mtime < time.time() - _PINNED_SECONDS:
                    old.unlink()
    os.utime(pin)
    return pin.read_text(encoding="utf-8")


def note_shown(folder: Path, session_id: str, card_ids: list[int]) -> None:
    """An empty file for each card that a hook recalled without the ledger."""
    (folder / "shown").mkdir(parents=True, exist_ok=True)
    for card_id in card_ids:
        (folder / "shown" / f"{session_key(session_id)}.{card_id}").touch()


def shown(folder: Path) -> dict[Path, tuple[str, int]]:
    """Each with its session's key and its card's id."""
    found = (re.fullmatch(r"(\w{32})\.(\d{1,15})", path.name) for path in folder.glob("shown/*"))
    return {folder / "shown" / each[0]: (each[1], int(each[2])) for each in found if each}


def set_aside(path: Path) -> None:
    with suppress(FileNotFoundError):
        path.rename(path.with_suffix(".failed"))


def _last_change(path: Path, event: Event) -> float:
    left_at = path.stat().st_mtime
    with suppress(OSError, ValueError):
        return max(left_at, Path(event.transcript).stat().st_mtime)
    return left_at
