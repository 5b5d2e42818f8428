"""Where a hook's memory is, and how it gets a reader for that with no ledger."""

import logging
import subprocess
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import CardId, LessonId
from openviking.advice.receipts import Receipt
from openviking.advice.requests import MOST_EMBEDDED_CHARS, Nearness
from openviking.config.file import read_source
from openviking.domain.digests import Holdout
from openviking.domain.uris import Scope, watched_locations
from openviking.errors import ConfigError, ServerError
from openviking.hooks.published import listings_for
from openviking.recall import trigger_file
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.reader import Reader
from openviking.recall.sources.copy import CopiedSource
from openviking.recall.trigger_file import TriggerFile
from openviking.store.files import inbox, receipts
from openviking.store.files.hook_sessions import TRIGGER_FILES
from openviking.store.files.published import FileList
from openviking.store.files.receipts import LeftReceipt

log = logging.getLogger("openviking")

SERVER_SECONDS = 3.0
# A prompt is matched by its words alone, unless a server says within this time what it means.
MEANING_SECONDS = 1.2
# An agent may give its hooks as little as 10 s.
_MAKING_SECONDS = 8
# No file has this name, so a trigger file with a stamp for it is stale.
_NOT_MADE = ".index/playbooks/not made"
_BAD_ANSWER = (ServerError, TypeError, ValueError, LookupError)


class Origin(NamedTuple):
    root: Path
    config: str
    scope: Scope
    # The server that holds the memory, and one that serves this workspace.
    url: str | None
    local_url: str | None
    key: str | None
    has_database: bool
    holdout: Holdout
    working_folder: str = ""

    @property
    def name(self) -> str:
        return trigger_file.name_of(vars(self.scope).values(), self.url)

    @property
    def is_elsewhere(self) -> bool:
        """If so, no file here shows when a card changes, and each session gets its own copy."""
        return bool(self.url) or self.has_database

    def file_name(self, session: str) -> str:
        return f"{session}-{self.name}" if self.is_elsewhere else self.name

    def load(self, name: str, *, anew: bool = False) -> TriggerFile:
        """With the cards of the published folders."""
        stored = self._load_stored(name, anew=anew)
        if not (listings := self._listings()):
            return stored
        root = str(self.root)
        both = trigger_file.name_with(root, name, listings)
        found = trigger_file.read(root, both)
        if found and found.is_fresh:
            return found
        from openviking.recall.published.snapshot import take_snapshot

        published = (card for e in listings for card in take_snapshot(e).cards_for(self.scope))
        cards = [*stored.cards, *published]
        if stored.is_fresh:
            self.remove(f"{both.rpartition('-')[0]}-*")
            told = self.reader(cards).cards
            trigger_file.write(root, both, cards, stored.stamps, stored.holdout, told)
        return stored._replace(cards=cards)

    def problems(self) -> list[str]:
        """A sentence for each published file that is not told."""
        if not (listings := self._listings()):
            return []
        from openviking.recall.published.snapshot import take_snapshot

        return [problem for each in listings for problem in take_snapshot(each).problems]

    def remove(self, pattern: str) -> None:
        """The trigger files whose names match, but for those that are being written."""
        for file in (self.root / TRIGGER_FILES).glob(pattern):
            if not file.suffix:
                file.unlink(missing_ok=True)

    def _listings(self) -> list[FileList]:
        try:
            return listings_for(read_source(self.config or None), self.url, self.working_folder)
        except ConfigError:
            return listings_for(({}, None), self.url, self.working_folder)

    def _load_stored(self, name: str, *, anew: bool) -> TriggerFile:
        """It is made again if it is stale. If that fails, the cards that have not changed serve."""
        root = str(self.root)
        found = trigger_file.read(root, name)
        is_usable = found and found.is_fresh
        if found and is_usable and not (anew and self.is_elsewhere):
            return found
        # While a server is down, the session goes on with the copy that it has.
        if not (_fetch(self, name) or (self.url and is_usable)):
            _make(self, name)
        return trigger_file.read(root, name) or TriggerFile([], None, is_fresh=False)

    def reader(self, cards: Sequence[ReadCard], workplace: Workplace | None = None) -> Reader:
        """The cards stand in the order of their sources."""
        nearness = cache(partial(_nearness, self))
        sources = [
            CopiedSource(name, self.scope, [e for e in cards if e.source == name], nearness)
            for name in dict.fromkeys(card.source for card in cards)
        ]
        return Reader(sources, workplace)

    def leave(self, receipt: Receipt) -> None:
        mark = inbox.key_mark(self.key) if self.url else None
        receipts.leave(self.root, LeftReceipt(receipt, self.scope, self.url, mark))


def _ask(origin: Origin, url: str, route: str, fields: dict[str, str], seconds: float) -> Any:
    from openviking.hooks.server import (
        WatchedServer,
    )  # A hook with no server loads no HTTP library.

    return WatchedServer(origin.root, url, origin.key, origin.scope).ask(route, fields, seconds)


def _nearness(origin: Origin, prompt: str) -> Nearness:
    if not (url := origin.url or origin.local_url):
        return Nearness({}, {})
    try:
        if origin.url:
            prompt = _without_secrets(origin, prompt)
        body = {"prompt": prompt[:MOST_EMBEDDED_CHARS]}
        near = _ask(origin, url, "POST /near", body, MEANING_SECONDS)
        return Nearness(
            {CardId(*card): float(similarity) for card, similarity in near["cards"]},
            {LessonId(*fact): float(similarity) for fact, similarity in near["facts"]},
        )
    except (ConfigError, *_BAD_ANSWER) as error:
        log.warning("%s", error)
        return Nearness({}, {})


def _without_secrets(origin: Origin, prompt: str) -> str:
    """A prompt leaves this machine as its transcript would."""
    from openviking.config.loading import load_config
    from openviking.transcripts.secrets import Redactor

    redaction = load_config(origin.config or None, origin.root).redaction
    return Redactor(redaction.patterns).text(prompt) if redaction.enabled else prompt


def _fetch(origin: Origin, name: str) -> bool:
    if not (url := origin.url or (origin.has_database and origin.local_url)):
        return False
    try:
        given = _ask(origin, url, "GET /playbook", {}, SERVER_SECONDS)
        cards = trigger_file.cards_in(given["cards"])
        holdout = Holdout(*map(float, given["holdout"]))
        trigger_file.write(str(origin.root), name, cards, {}, holdout, origin.reader(cards).cards)
    except _BAD_ANSWER as error:
        log.warning("%s", error)
        return False
    return True


def _make(origin: Origin, name: str) -> None:
    """In another process, which can be given up on. It opens the ledger."""
    root = str(origin.root)
    watched = watched_locations(origin.scope)
    if not (origin.has_database or any(trigger_file.stamp_of(root, at) for at in watched)):
        stamps = dict.fromkeys(watched, 0)
        trigger_file.write(root, name, [], stamps | {_NOT_MADE: 1} if origin.url else stamps)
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
    if not trigger_file.triggers(root, name):
        kept = trigger_file.read(root, name)
        stamps = {at: trigger_file.stamp_of(root, at) for at in watched}
        trigger_file.write(root, name, kept.cards if kept else [], stamps | {_NOT_MADE: 1})
