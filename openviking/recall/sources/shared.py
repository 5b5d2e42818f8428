"""The cards that a project's users share, with only the lessons that this user may read."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import SHARED
from openviking.domain.entries import Candidates, IndexEntry, fact_entry
from openviking.domain.uris import Scope, watched_locations
from openviking.index.contents import entry_of
from openviking.index.search import Index
from openviking.recall.sources.ledger import MOST_CARDS, CardCache, LedgerSource, Version
from openviking.recall.sources.source import CurrentMemory, Search
from openviking.store import documents
from openviking.store.db.database import Ledger
from openviking.store.documents import Document
from openviking.store.scopes import find_scope
from openviking.store.sharing.shared_cards import SharedCards


class SharedSource(LedgerSource):
    name = SHARED

    def __init__(
        self, ledger: Ledger, index: Index, cache: CardCache, reader: Scope, quorum: int
    ) -> None:
        super().__init__(ledger, index, cache, reader.shared, reader)
        self._quorum = quorum
        self._proposed: dict[int, CurrentMemory] = {}

    def candidates(self, search: Search, terms: Sequence[str], most: int) -> Candidates:
        """The index has whole cards, so a candidate is made again from what the user may read."""
        kinds = [kind for kind in search.kinds if kind in ("experience", "profile")]
        if not (kinds and self._scope_id):
            return Candidates([], {})
        # Some of them may have nothing for this user.
        found = self._index.candidates(self._home, kinds, search.text, terms, search.only, 2 * most)
        with self._ledger.read() as db:
            shared = SharedCards(db, self._reader, self._quorum)
            profiles = shared.all("profile") if "profile" in kinds else []
            readable = {e.text: view.address for view in profiles for e in view.card.lessons}
            seen = {}
            for document in documents.by_ids(db, [entry.id for entry in found.entries]):
                if view := shared.of(document):
                    entry = entry_of(view.document, view.text)
                    seen[view.id] = CurrentMemory(view.address, view.text, entry)
                elif document.parent_id and (text := document.content or "") in readable:
                    entry = fact_entry(document.id, text)
                    seen[document.id] = CurrentMemory(readable[text], text, entry, is_fact=True)
        self._proposed |= seen
        return found._replace(entries=[each.entry for each in seen.values()])

    def current(self, entries: Collection[IndexEntry]) -> dict[int, CurrentMemory]:
        return {entry.id: self._proposed[entry.id] for entry in entries}

    def _versions(self, db: Connection) -> list[Version]:
        # A shared card's name depends on the names of the user's own cards.
        own = documents.newest_cards(db, find_scope(db, self._reader), MOST_CARDS)
        stamp = hash(frozenset(name for *_, name in own))
        newest = documents.newest_cards(db, self._scope_id, MOST_CARDS)
        return [Version(card_id, change, stamp) for card_id, change, _ in newest]

    def _read(self, db: Connection, document: Document) -> ReadCard | None:
        if not (view := SharedCards(db, self._reader, self._quorum).of(document)):
            return None
        read = self._as_read(view.document, view.card, view.text)
        # In another order, the words of a request quote nobody.
        requests = [f" {' '.join(sorted(each.split()))} " for each in read.entry.requests]
        # It counts as changed with the shared folder, so that its own file need not be named.
        folder, profile = watched_locations(self._home)[:2]
        location = profile if read.is_profile else folder
        return read._replace(entry=read.entry._replace(requests=requests), location=location)
