"""The reader's own scope. A file that a person has just edited counts as it now is."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import OWN
from openviking.domain.card_files import parse_card, take_hand_edit
from openviking.domain.entries import Candidates, IndexEntry
from openviking.domain.uris import card_address
from openviking.index.contents import entry_of
from openviking.recall.sources.ledger import MOST_CARDS, LedgerSource, Version
from openviking.recall.sources.source import CurrentMemory, Search
from openviking.recall.trigger_file import stamp_of
from openviking.store import documents
from openviking.store.cards import cards
from openviking.store.documents import Document
from openviking.store.files.current import current_text


class OwnSource(LedgerSource):
    name = OWN

    def candidates(self, search: Search, terms: Sequence[str], most: int) -> Candidates:
        return self._index.candidates(
            self._home, search.kinds, search.text, terms, search.only, most
        )

    def current(self, entries: Collection[IndexEntry]) -> dict[int, CurrentMemory]:
        indexed = {entry.id: entry for entry in entries}
        with self._ledger.read() as db:
            found = documents.by_ids(db, indexed)
            wanted = {each.parent_id for each in found if each.parent_id}
            parents = {each.id: each for each in documents.by_ids(db, wanted)}
        current = {}
        for document in (each for each in found if each.address.scope == self._home):
            whole = parents.get(document.parent_id or 0, document)
            text = current_text(self._ledger.workspace, whole)
            if whole is not document:
                text = _part(document, whole, text)
            if text is None:
                continue
            entry = indexed[document.id]
            if text != document.content or entry.change != document.change:
                entry = entry_of(document, text)
            is_fact = document.address.kind == "fact"
            current[document.id] = CurrentMemory(whole.address, text, entry, is_fact)
        return current

    def _versions(self, db: Connection) -> list[Version]:
        newest = documents.newest_cards(db, self._scope_id, MOST_CARDS)
        return [
            Version(card_id, change, self._stamp(card_address(self._home, name).location))
            for card_id, change, name in newest
        ]

    def _read(self, db: Connection, document: Document) -> ReadCard | None:
        address = document.address
        # It is taken first, so that a change made meanwhile leaves it stale.
        stamp = self._stamp(address.location)
        stored = cards.load(db, document.scope_id, address.scope, address.name)
        card = stored.card
        text = current_text(self._ledger.workspace, document)
        if text is None:
            card = card.emptied()
        elif text != document.content:
            card = take_hand_edit(card, stored.last_written, parse_card(card.name, text)).merged
        read = self._as_read(document, card, text or "")
        return read._replace(location=address.location, stamp=stamp)

    def _stamp(self, location: str) -> int:
        workspace = self._ledger.workspace
        return stamp_of(str(workspace.root), location) if workspace.has_memories else 0


def _part(part: Document, whole: Document, text: str | None) -> str | None:
    """None if a person has just edited it out of its file."""
    if text is None or part.content is None:
        return None
    is_there = text == whole.content or all(line in text for line in part.content.split("\n"))
    return part.content if is_there else None
