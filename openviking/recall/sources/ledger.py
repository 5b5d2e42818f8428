"""What the sources in the ledger have in common: its indexes, and a cache of the cards read."""

import threading
from abc import ABC, abstractmethod
from collections import OrderedDict
from functools import cached_property
from typing import ClassVar, NamedTuple

from sqlalchemy import Connection

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import CardId, LessonId
from openviking.advice.requests import MOST_EMBEDDED_CHARS, Nearness
from openviking.domain.cards import Card
from openviking.domain.entries import Filter
from openviking.domain.trust.check import trusted
from openviking.domain.uris import PROFILE, Scope
from openviking.index.contents import entry_of
from openviking.index.search import Index
from openviking.recall.sources.flat import flat_lessons
from openviking.store import documents
from openviking.store.db.database import Ledger
from openviking.store.documents import Document
from openviking.store.scopes import find_scope

# Older cards are found only by a search.
MOST_CARDS = 1000
_MOST_NEAR = 10
_MOST_CACHED = 512


class Version(NamedTuple):
    """Of one card: its change number, and a stamp of what else it depends on."""

    id: int
    change: int
    stamp: int


# None stands for a card that has nothing for this reader.
ByVersion = dict[Version, ReadCard | None]


class CardCache:
    """The cards that each source gave last. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cards: OrderedDict[tuple[str, Scope], ByVersion] = OrderedDict()

    def get(self, source: str, scope: Scope) -> ByVersion:
        with self._lock:
            return self._cards.get((source, scope), {})

    def put(self, source: str, scope: Scope, cards: ByVersion) -> None:
        with self._lock:
            self._cards[source, scope] = cards
            self._cards.move_to_end((source, scope))
            if len(self._cards) > _MOST_CACHED:
                self._cards.popitem(last=False)


class LedgerSource(ABC):
    """The cards of the scope `home`, as the user of the scope `reader` may see them."""

    name: ClassVar[str]

    def __init__(
        self, ledger: Ledger, index: Index, cache: CardCache, home: Scope, reader: Scope
    ) -> None:
        self._ledger = ledger
        self._index = index
        self._cache = cache
        self._home = home
        self._reader = reader

    @abstractmethod
    def _versions(self, db: Connection) -> list[Version]:
        """Those of the profile and of the newest cards."""

    @abstractmethod
    def _read(self, db: Connection, document: Document) -> ReadCard | None: ...

    @cached_property
    def _scope_id(self) -> int:
        with self._ledger.read() as db:
            return find_scope(db, self._home)

    def cards(self) -> list[ReadCard]:
        if not self._scope_id:
            return []
        known = self._cache.get(self.name, self._reader)
        with self._ledger.read() as db:
            versions = self._versions(db)
            changed = documents.by_ids(db, [each.id for each in versions if each not in known])
            fresh = {document.id: self._read(db, document) for document in changed}
        current = {each: known[each] if each in known else fresh[each.id] for each in versions}
        self._cache.put(self.name, self._reader, current)
        return sorted(filter(None, current.values()), key=lambda card: card.name)

    def card(self, card_id: int) -> ReadCard | None:
        with self._ledger.read() as db:
            (document,) = documents.by_ids(db, [card_id])
            return self._read(db, document)

    def profile(self) -> ReadCard | None:
        scope_id = self._scope_id
        with self._ledger.read() as db:
            document = documents.find(db, scope_id, "profile", PROFILE)
            return self._read(db, document) if document and document.content else None

    def nearness(self, prompt: str) -> Nearness:
        kinds, prompt = ("experience", "fact"), prompt[:MOST_EMBEDDED_CHARS]
        found = self._index.similarities(self._scope_id, kinds, prompt, Filter(), _MOST_NEAR)
        if not found:
            return Nearness({}, {})
        with self._ledger.read() as db:
            near = documents.by_ids(db, found)
        cards = {CardId(self.name, e.id): found[e.id] for e in near if not e.parent_id}
        by_text = {each.content: found[each.id] for each in near if each.parent_id}
        facts: dict[LessonId, float] = {}
        if by_text and (profile := self.profile()):
            facts = {
                each.id: by_text[each.text] for each in profile.lessons if each.text in by_text
            }
        return Nearness(cards, facts)

    def _as_read(self, document: Document, card: Card, text: str) -> ReadCard:
        lessons = flat_lessons(self.name, document.id, trusted(card, is_harmful=document.harmful))
        return ReadCard(
            self.name, card.name, document.address.uri, lessons, entry_of(document, text)
        )
