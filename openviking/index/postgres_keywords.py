"""The keyword index in PostgreSQL: full text over the same terms as the embedded one has."""

import json
import logging
import math
import time
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from itertools import accumulate

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from openviking.domain.digests import digest
from openviking.domain.entries import Filter, IndexEntry
from openviking.domain.uris import Scope
from openviking.index.contents import entry_of, is_indexed
from openviking.index.keyword import VERSION, KeywordState
from openviking.index.position import Position
from openviking.store import documents
from openviking.store.db.database import Ledger, get_meta, set_meta
from openviking.store.db.postgres import PostgresLedger

log = logging.getLogger("openviking")

_PAGE = 300
# Of one document's words. A tsvector holds 1 MB.
_MOST_BYTES = 500_000
# The classes of SQLSTATE for a bad value and for one past a limit.
_REFUSALS = ("22", "54")
_STATE = "keyword index"
# A word counts as common once this many memories have it, and no more of them are looked at.
_COMMON = 200
_MOST_TERMS = 40
_RECOUNT_SECONDS = 600
# This many more than are asked for are read, and weighed by all of their words.
_WEIGHED = 40

FILTER = "outcomes & :outcome = :outcome AND dated BETWEEN :since AND :until"
_TABLE = """
DROP TABLE IF EXISTS search_entries;
CREATE TABLE search_entries (
    id bigint PRIMARY KEY, outcomes integer, dated float8, terms tsvector, entry text);
ALTER TABLE search_entries ALTER terms SET STATISTICS 300;
CREATE INDEX ON search_entries USING gin (terms) WITH (fastupdate = off)
"""
_DELETE = text("DELETE FROM search_entries WHERE id = ANY(:ids)")
_INSERT = text(
    "INSERT INTO search_entries VALUES "
    "(:id, :outcomes, :dated, array_to_tsvector(CAST(:terms AS text[])), :entry)"
)
_HOLDERS = text(
    f"""SELECT query, ARRAY(SELECT id FROM search_entries
        WHERE terms @@ CAST(query AS tsquery) AND {FILTER} LIMIT :most)
    FROM unnest(CAST(:queries AS text[])) query"""
)
_COMMONEST = text(
    f"""SELECT quote_literal(lexeme) FROM pg_stats, unnest(
        CAST(CAST(most_common_elems AS text) AS text[]), most_common_elem_freqs) u(lexeme, share)
    WHERE schemaname = current_schema() AND tablename = 'search_entries' AND attname = 'terms'
        AND lexeme IS NOT NULL AND share * (
            SELECT reltuples FROM pg_class WHERE oid = to_regclass('search_entries')) > {_COMMON}"""
)
_ENTRIES = text("SELECT entry FROM search_entries WHERE id = ANY(:ids)")


def _basis(position: Position) -> str:
    """A forget deletes its rows here, and needs no rebuild."""
    rechecks = position.rechecks - position.forgets
    return f"{position.ledger_id} {position.rebuilds} {rechecks} {VERSION}"


def _partition(scope: Scope, kind: str) -> str:
    """Each scope and kind has lexemes of its own, so a large one never crowds out a small one."""
    return digest(scope.account, scope.project, scope.user, kind)[:16]


class PostgresKeywords:
    def __init__(self, ledger: Ledger) -> None:
        assert isinstance(ledger, PostgresLedger)
        self._ledger = ledger
        # GIN reads all the holders of a word to give any, so those known to be common are avoided.
        self._common: set[str] = set()
        self._counted_at = -math.inf

    def state(self, position: Position) -> KeywordState | None:
        with self._ledger.read() as db:
            return _state(db, position)

    def is_behind(self, position: Position) -> bool:
        state = self.state(position)
        return not state or state.cursor < position.change

    def catch_up(self) -> None:
        target = Position.of(self._ledger)
        while self.is_behind(target):
            with self._ledger.aside("keywords") as db:
                target = target if _basis(now := Position.read(db)) == _basis(target) else now
                if not (state := _state(db, target)):
                    db.exec_driver_sql(_TABLE)
                    state = KeywordState(_basis(target), uuid.uuid4().hex)
                changed = documents.changed_since(db, state.cursor, _PAGE)
                db.execute(_DELETE, {"ids": [document.id for document in changed]})
                _insert(db, [document for document in changed if is_indexed(document)])
                cursor = changed[-1].change if changed else max(state.cursor, target.change)
                set_meta(db, _STATE, json.dumps(asdict(state) | {"cursor": cursor}))

    def search(
        self, scope: Scope, kind: str, query: Sequence[str], only: Filter, limit: int
    ) -> list[IndexEntry]:
        """The holders of its rarer words, and of all its common ones together, by their weights."""
        terms = list(query)[:_MOST_TERMS]
        partition = _partition(scope, kind)
        # A term has only word characters, so quoting it is enough.
        in_name = {term: f"'{partition}n{term}'" for term in terms}
        anywhere = {term: f"'{partition}t{term}'" for term in terms}
        queries = [*in_name.values(), *anywhere.values()]
        holders = dict[str, list[int]]()
        with self._ledger.read() as db:
            db.exec_driver_sql("SET LOCAL enable_seqscan = off")

            def look_up(some: Iterable[str]) -> None:
                if wanted := [each for each in some if each not in holders]:
                    values = {**vars(only), "most": _COMMON, "queries": wanted}
                    holders.update(db.execute(_HOLDERS, values).all())

            if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
                self._common = set(db.scalars(_COMMONEST))
                self._counted_at = time.monotonic()
            look_up(each for each in queries if each not in self._common)
            self._common.update(each for each, ids in holders.items() if len(ids) >= _COMMON)
            if len(common := [each for each in anywhere.values() if each in self._common]) > 1:
                look_up([" & ".join(common)])
            if len({each for ids in holders.values() for each in ids}) < limit:
                look_up(queries)
            weights: dict[str, float] = defaultdict(lambda: math.log(2))
            weights |= {
                each: math.log(1 + _COMMON / len(ids)) for each, ids in holders.items() if ids
            }
            scores: dict[int, float] = defaultdict(float)
            for each, ids in holders.items():
                for holder in ids:
                    scores[holder] += weights[each] * (each.count("&") + 1)
            best = sorted(scores, key=lambda holder: -scores[holder])[: limit + _WEIGHED]
            found = _entries(db, best)

        def weight(entry: IndexEntry) -> float:
            whole = "".join([entry.name_terms, entry.text_terms, *entry.requests])
            places = ((in_name, entry.name_terms), (anywhere, whole))
            return sum(weights[own[t]] for own, held in places for t in terms if f" {t} " in held)

        return sorted(found, key=lambda entry: (-weight(entry), entry.id))[:limit]

    def entries(self, ids: Collection[int]) -> list[IndexEntry]:
        if not ids:
            return []
        with self._ledger.read() as db:
            return _entries(db, ids)


def _state(db: Connection, position: Position) -> KeywordState | None:
    state = KeywordState(**json.loads(stored)) if (stored := get_meta(db, _STATE)) else None
    return state if state and state.basis == _basis(position) else None


def _entries(db: Connection, ids: Collection[int]) -> list[IndexEntry]:
    return [IndexEntry(*json.loads(each)) for each in db.scalars(_ENTRIES, {"ids": list(ids)})]


def _insert(db: Connection, page: Sequence[documents.Document]) -> None:
    """Leave out any document that the database refuses, since all accounts share one cursor."""
    if not page:
        return
    try:
        with db.begin_nested():
            db.execute(_INSERT, [_row(document) for document in page])
    except DBAPIError as error:
        if not str(getattr(error.orig, "sqlstate", "")).startswith(_REFUSALS):
            raise
        if len(page) == 1:
            log.warning("%s is left out of the keyword index: %s", page[0].address.uri, error.orig)
        else:
            _insert(db, page[: len(page) // 2])
            _insert(db, page[len(page) // 2 :])


def _row(document: documents.Document) -> dict[str, object]:
    entry = entry_of(document, document.content or "")
    partition = _partition(document.address.scope, document.address.kind)
    terms = dict.fromkeys("".join([entry.name_terms, *entry.requests, entry.text_terms]).split())
    lexemes = [f"{partition}n{term}" for term in entry.name_terms.split()]
    lexemes += [f"{partition}t{term}" for term in terms]
    sizes = accumulate(len(lexeme.encode()) for lexeme in lexemes)
    fitting = [lexeme for lexeme, size in zip(lexemes, sizes, strict=True) if size <= _MOST_BYTES]
    facts = {"id": entry.id, "outcomes": entry.outcomes, "dated": entry.dated}
    return {**facts, "terms": fitting, "entry": json.dumps(entry, ensure_ascii=False)}
