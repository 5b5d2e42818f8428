"""The keyword index in PostgreSQL: full text over the same terms as the embedded one has."""

import json
import math
import uuid
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict

from sqlalchemy import Connection, text

from openviking.domain.names import digest
from openviking.domain.uris import Scope
from openviking.index.contents import entry_of, is_indexed
from openviking.index.entry import Entry, Filter
from openviking.index.keyword_reader import VERSION, State
from openviking.index.position import Position
from openviking.store import documents
from openviking.store.database import get_meta, set_meta
from openviking.store.postgres import PostgresLedger

_PAGE = 300
_STATE = "keyword index"
# A word counts as common once this many memories have it, and no more of them are looked at.
_COMMON = 200
_MOST_TERMS = 40
_WEIGHED = 150

FILTER = "outcomes & :outcome = :outcome AND dated BETWEEN :since AND :until"
_TABLE = """
DROP TABLE IF EXISTS search_entries;
CREATE TABLE search_entries (
    id bigint PRIMARY KEY, outcomes integer, dated float8, terms tsvector, entry text);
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
_BEST = text(
    """SELECT entry FROM search_entries WHERE id = ANY(:ids) ORDER BY (
        SELECT sum(weight) FROM unnest(CAST(:queries AS tsquery[]), CAST(:weights AS float8[]))
            AS wanted(query, weight) WHERE terms @@ query) DESC, id LIMIT :most"""
)
_ENTRIES = text("SELECT entry FROM search_entries WHERE id = ANY(:ids)")


def _basis(position: Position) -> str:
    """A forget deletes its rows here, and needs no rebuild."""
    return (
        f"{position.ledger_id} {position.rebuilds} {position.rechecks - position.forgets} {VERSION}"
    )


def _lexemes(scope: Scope, kind: str, names: Sequence[str], terms: Sequence[str]) -> list[str]:
    """Each scope and kind has lexemes of its own, so a large one never crowds out a small one."""
    shelf = digest(scope.account, scope.project, scope.user, kind)[:16]
    return [*(f"{shelf}n{term}" for term in names), *(f"{shelf}t{term}" for term in terms)]


class PostgresKeywords:
    def __init__(self, ledger: PostgresLedger) -> None:
        self._ledger = ledger

    def state(self, position: Position) -> State | None:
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
                    state = State(_basis(target), uuid.uuid4().hex)
                changed = documents.changed_since(db, state.cursor, _PAGE)
                db.execute(_DELETE, {"ids": [document.id for document in changed]})
                if rows := [_row(document) for document in changed if is_indexed(document)]:
                    db.execute(_INSERT, rows)
                cursor = changed[-1].change if changed else max(state.cursor, target.change)
                set_meta(db, _STATE, json.dumps(asdict(state) | {"cursor": cursor}))

    def search(
        self, scope: Scope, kind: str, query: Sequence[str], only: Filter, limit: int
    ) -> list[Entry]:
        """The holders of its rarer words, and of all its common ones together, by their weights."""
        if not (terms := list(query)[:_MOST_TERMS]):
            return []
        # A term has only word characters, so quoting it is enough.
        queries = [f"'{each}'" for each in _lexemes(scope, kind, terms, terms)]
        limits = {**vars(only), "most": max(_COMMON, limit)}
        with self._ledger.read() as db:
            db.exec_driver_sql("SET LOCAL enable_seqscan = off")
            holders: dict[str, list[int]] = dict(
                db.execute(_HOLDERS, {**limits, "queries": queries}).all()
            )
            common = [each for each in queries[len(terms) :] if len(holders[each]) >= _COMMON]
            if len(common) > 1:
                holders |= dict(
                    db.execute(_HOLDERS, {**limits, "queries": [" & ".join(common)]}).all()
                )
            weights = {
                each: math.log(1 + _COMMON / len(ids)) for each, ids in holders.items() if ids
            }
            scores: dict[int, float] = defaultdict(float)
            for each, weight in weights.items():
                for holder in holders[each]:
                    scores[holder] += weight * (each.count("&") + 1)
            ids = sorted(scores, key=lambda holder: -scores[holder])[: max(_WEIGHED, limit)]
            wanted = {"queries": list(weights), "weights": list(weights.values())}
            return _entries(db.scalars(_BEST, {**wanted, "ids": ids, "most": limit}).all())

    def entries(self, ids: Collection[int]) -> list[Entry]:
        if not ids:
            return []
        with self._ledger.read() as db:
            return _entries(db.scalars(_ENTRIES, {"ids": list(ids)}).all())


def _state(db: Connection, position: Position) -> State | None:
    state = State(**json.loads(stored)) if (stored := get_meta(db, _STATE)) else None
    return state if state and state.basis == _basis(position) else None


def _entries(stored: Sequence[str]) -> list[Entry]:
    return [Entry(*json.loads(each)) for each in stored]


def _row(document: documents.Document) -> dict[str, object]:
    entry, address = entry_of(document, document.content or ""), document.address
    terms = {*"".join([entry.name_terms, entry.text_terms, *entry.requests]).split()}
    # A tsvector holds 1 MB.
    lexemes = _lexemes(
        address.scope, address.kind, entry.name_terms.split(), sorted(terms)[:10_000]
    )
    facts = {"id": entry.id, "outcomes": entry.outcomes, "dated": entry.dated}
    return {**facts, "terms": lexemes, "entry": json.dumps(entry, ensure_ascii=False)}
