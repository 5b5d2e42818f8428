"""The cards of a published folder. A changed folder is read again at the next call."""

import logging
import threading
from collections.abc import Collection, Sequence

from openviking.advice.lessons import PUBLISHED, CardId
from openviking.advice.requests import Nearness
from openviking.domain.card_files import render_body
from openviking.domain.entries import Candidates, IndexEntry
from openviking.domain.uris import Scope
from openviking.index.search import Index
from openviking.recall.published.snapshot import Snapshot, take_snapshot
from openviking.recall.sources.copy import CopiedSource
from openviking.recall.sources.source import CurrentMemory, Search
from openviking.store.files.published import Folder, list_files

log = logging.getLogger("openviking")

_MOST_NEAR = 10
_MOST_LOGGED = 10


class Snapshots:
    """Each folder's latest. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: dict[Folder, Snapshot] = {}

    def of(self, folder: Folder) -> Snapshot:
        listing = list_files(folder)
        with self._lock:
            known = self._latest.get(folder)
            if not known or known.stamp != listing.stamp:
                known = self._latest[folder] = take_snapshot(listing)
                for problem in known.problems[:_MOST_LOGGED]:
                    log.warning("%s", problem)
        return known


class PublishedSource(CopiedSource):
    def __init__(self, snapshot: Snapshot, scope: Scope, index: Index) -> None:
        super().__init__(PUBLISHED, scope, snapshot.cards_for(scope), self._near)
        self._snapshot = snapshot
        self._index = index

    def candidates(self, search: Search, terms: Sequence[str], most: int) -> Candidates:
        similarities = self._similarities(search.text)
        every = self._memories(search)
        nearest = sorted(every, key=lambda each: -similarities.get(each.entry.id, 0))
        found = self._propose(every, terms, nearest[:most] if similarities else [])
        return Candidates(found, {e.id: similarities[e.id] for e in found if e.id in similarities})

    def current(self, entries: Collection[IndexEntry]) -> dict[int, CurrentMemory]:
        cards = self._snapshot.cards
        return {
            key: each if each.is_fact else each._replace(text=render_body(cards[key]))
            for key, each in super().current(entries).items()
        }

    def _near(self, prompt: str) -> Nearness:
        found = self._similarities(prompt)
        jobs = [card.entry.id for card in self.cards() if card.entry.id in found]
        jobs.sort(key=lambda each: -found[each])
        profile = self.profile()
        facts = [each for each in profile.lessons if -each.lesson in found] if profile else []
        facts.sort(key=lambda each: -found[-each.lesson])
        return Nearness(
            {CardId(PUBLISHED, each): found[each] for each in jobs[:_MOST_NEAR]},
            {each.id: found[-each.lesson] for each in facts[:_MOST_NEAR]},
        )

    def _similarities(self, text: str) -> dict[int, float]:
        """By the ids of the entries. A fact's is its lesson's, negated."""
        passages: dict[int, list[str]] = {}
        for card in self.cards():
            if card.is_profile:
                passages |= {-e.lesson: [f"{e.about}\n{e.text}".strip()] for e in card.lessons}
            else:
                name = card.name.replace("_", " ")
                passages[card.entry.id] = [name, "\n".join([name, *(e.text for e in card.lessons)])]
        return self._index.similarities_to(passages, text)
