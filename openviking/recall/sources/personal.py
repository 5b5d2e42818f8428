"""The lines that hold in all of a user's projects, with no trace of where they were learned."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import PERSONAL, ReadLesson
from openviking.domain.entries import Candidates, IndexEntry, fact_entry
from openviking.domain.lessons import POLICY_KEY
from openviking.domain.uris import Scope
from openviking.index.search import Index
from openviking.recall.sources.ledger import CardCache
from openviking.recall.sources.own import OwnSource
from openviking.recall.sources.source import CurrentMemory, Search
from openviking.store.db.database import Ledger
from openviking.store.documents import Document

# From this many sources on, a lesson is told without their number.
_AMPLE_SUPPORT = 3


class PersonalSource(OwnSource):
    """It gives only the profile. The sessions of other projects are neither counted nor dated."""

    name = PERSONAL

    def __init__(self, ledger: Ledger, index: Index, cache: CardCache, reader: Scope) -> None:
        super().__init__(ledger, index, cache, reader.personal, reader.personal)

    def candidates(self, search: Search, terms: Sequence[str], most: int) -> Candidates:
        if not ("profile" in search.kinds and self._scope_id):
            return Candidates([], {})
        return self._index.candidates(
            self._home, ["profile"], search.text, terms, search.only, most
        )

    def current(self, entries: Collection[IndexEntry]) -> dict[int, CurrentMemory]:
        found = super().current(entries).items()
        return {key: each._replace(entry=each.entry._replace(dated=0)) for key, each in found}

    def _read(self, db: Connection, document: Document) -> ReadCard | None:
        card = super()._read(db, document)
        if not (card and card.is_profile):
            return None
        lessons = list(map(_without_origin, card.lessons))
        return card._replace(lessons=lessons, entry=fact_entry(document.id, ""))


def _without_origin(lesson: ReadLesson) -> ReadLesson:
    """A policy's key has the path of its file."""
    key = POLICY_KEY if lesson.key.startswith(POLICY_KEY) else lesson.key
    return lesson._replace(key=key, support=_AMPLE_SUPPORT if lesson.support else 0, day=0)
