"""The playbooks under `.index/`, which hooks read in place of the ledger.

A hook loads this module after every tool call, so it uses `os` and not `pathlib`. A file has two
lines of JSON. The first is enough to tell whether a call needs an answer.
"""

import json
import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from openviking.advice.playbook import Page, Playbook, Watchlist, read_playbook, read_watchlist
from openviking.domain.digests import Holdout, digest

FOLDER = ".index/playbooks"

_VERSION = 1
# These stamps come first: those of `watched_locations`.
_QUICK_STAMPS = 4
_UNREADABLE = (OSError, ValueError, TypeError, LookupError)


class PlaybookFile(NamedTuple):
    playbook: Playbook
    # A server's own, in a copy of its playbook.
    holdout: Holdout | None
    # Whether no card's file has changed since it was written.
    is_fresh: bool


def name_of(scope: Iterable[str], url: str | None) -> str:
    """`scope` is the account, the project and the user."""
    return digest(*scope, url or "")


def stamp_of(root: str, location: str) -> int:
    """It changes when the file or folder does, and is 0 if there is none."""
    try:
        found = os.stat(f"{root}/{location}")
    except OSError:
        return 0
    return found.st_mtime_ns + found.st_size


def write(
    root: str,
    name: str,
    pages: Iterable[Page],
    stamps: Mapping[str, int],
    holdout: Holdout | None = None,
) -> None:
    playbook = Playbook(pages)
    head = [_VERSION, list(stamps.items()), holdout, playbook.watchlist]
    os.makedirs(root, mode=0o700, exist_ok=True)
    os.makedirs(f"{root}/{FOLDER}", exist_ok=True)
    partial = f"{root}/{FOLDER}/{name}.{os.getpid()}.tmp"
    with open(partial, "w", encoding="utf-8") as file:
        file.write(f"{json.dumps(head)}\n{json.dumps(list(playbook.pages.values()))}\n")
    os.replace(partial, f"{root}/{FOLDER}/{name}")


def read(root: str, name: str) -> PlaybookFile | None:
    """None if it is missing, damaged or another release's. A card that has changed is left out."""
    try:
        with open(f"{root}/{FOLDER}/{name}", "rb") as file:
            version, stamps, holdout, _ = json.loads(file.readline())
            if version != _VERSION:
                return None
            playbook = read_playbook(json.loads(file.readline()))
        changed = {location for location, stamp in stamps if stamp_of(root, location) != stamp}
    except _UNREADABLE:
        return None
    pages = (page for page in playbook.pages.values() if page.location not in changed)
    return PlaybookFile(Playbook(pages), holdout and Holdout(*holdout), not changed)


def watchlist(root: str, name: str) -> Watchlist | None:
    """None if the file cannot be read, or a card has come, gone or been written since."""
    try:
        with open(f"{root}/{FOLDER}/{name}", "rb") as file:
            version, stamps, _, watched = json.loads(file.readline())
        is_fresh = all(stamp_of(root, at) == stamp for at, stamp in stamps[:_QUICK_STAMPS])
        return read_watchlist(watched) if version == _VERSION and is_fresh else None
    except _UNREADABLE:
        return None
