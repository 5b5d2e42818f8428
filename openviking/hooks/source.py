"""Gets the playbook that a hook advises from."""

import logging
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from openviking.advice.playbook import Playbook, read_playbook
from openviking.domain.digests import Holdout
from openviking.domain.uris import Scope, watched_locations
from openviking.errors import ServerError
from openviking.store.files import playbooks
from openviking.store.files.playbooks import PlaybookFile

log = logging.getLogger("openviking")

SERVER_SECONDS = 3.0
# An earlier release installed its hooks with a time-out of 10 s.
_MAKING_SECONDS = 8
# No file has this name, so a playbook with a stamp for it is stale.
_NOT_MADE = ".index/playbooks/not made"


class Origin(NamedTuple):
    """Where a hook's memory is."""

    root: Path
    config: str
    scope: Scope
    # The server that holds the memory, and one that serves this workspace.
    url: str | None
    local_url: str | None
    key: str | None
    has_database: bool
    holdout: Holdout

    @property
    def name(self) -> str:
        return playbooks.name_of(vars(self.scope).values(), self.url)

    @property
    def is_elsewhere(self) -> bool:
        """If so, no file here shows when a card changes, and each session gets its own copy."""
        return bool(self.url) or self.has_database


def playbook_name(origin: Origin, session: str) -> str:
    return f"{session}-{origin.name}" if origin.is_elsewhere else origin.name


def load(origin: Origin, name: str, *, anew: bool = False) -> PlaybookFile:
    """It is made again if it is stale. If that fails, the cards that have not changed serve."""
    root = str(origin.root)
    found = playbooks.read(root, name)
    if found and found.is_fresh and not (anew and origin.is_elsewhere):
        return found
    if not _fetch(origin, name):
        _make(origin, name)
    return playbooks.read(root, name) or PlaybookFile(Playbook(), None, is_fresh=False)


def _fetch(origin: Origin, name: str) -> bool:
    if not (url := origin.url or (origin.has_database and origin.local_url)):
        return False
    from openviking.transport import HttpTransport

    try:
        given = HttpTransport(url, origin.key, origin.scope).get("/playbook", SERVER_SECONDS)
        pages = read_playbook(given["pages"]).pages.values()
        playbooks.write(str(origin.root), name, pages, {}, Holdout(*map(float, given["holdout"])))
    except (ServerError, TypeError, ValueError, LookupError) as error:
        log.warning("%s", error)
        return False
    return True


def _make(origin: Origin, name: str) -> None:
    """In another process, which can be given up on. It opens the ledger."""
    root = str(origin.root)
    watched = watched_locations(origin.scope)
    if not (origin.has_database or any(playbooks.stamp_of(root, at) for at in watched)):
        stamps = dict.fromkeys(watched, 0)
        playbooks.write(root, name, (), stamps | {_NOT_MADE: 1} if origin.url else stamps)
        return
    # -P keeps the agent's working folder off the import path.
    command = [sys.executable, "-P", "-m", "openviking.hooks.worker", root, origin.config]
    command += [name, *vars(origin.scope).values()]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_MAKING_SECONDS
        )
    except subprocess.TimeoutExpired:
        log.warning("The lessons could not be read in time.")
    else:
        if done.stderr:
            log.warning("%s", done.stderr.decode(errors="replace").strip())
    # Later calls must not each wait for the same failure. The next prompt tries again.
    if not playbooks.watchlist(root, name):
        kept = playbooks.read(root, name)
        pages = kept.playbook.pages.values() if kept else ()
        stamps = {at: playbooks.stamp_of(root, at) for at in watched}
        playbooks.write(root, name, pages, stamps | {_NOT_MADE: 1})
