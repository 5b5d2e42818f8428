"""Searching the keyword index: tantivy, over terms that `domain.text` makes. It needs no ledger."""

import json
import threading
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import tantivy
from tantivy import FieldType, Occur, Query

from openviking.domain.digests import digest
from openviking.domain.entries import Filter, IndexEntry
from openviking.domain.uris import Scope

# Raise it when the schema, the entries or the terms change, and every index is rebuilt.
VERSION = 4


@dataclass(frozen=True)
class KeywordState:
    # The ledger and the index version that it was built for.
    basis: str
    # New with each rebuild, so that readers know to reopen.
    build: str
    cursor: int = 0
    # tantivy reads a damaged file without checking it. Its files never change once written.
    checksums: dict[str, int] = field(default_factory=dict)


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", indexed=True)
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    builder.add_integer_field("outcome", indexed=True)
    builder.add_float_field("dated", fast=True)
    builder.add_bytes_field("entry", stored=True)
    return builder.build()


def partition_terms(scope: Scope, kind: str, terms: Sequence[str]) -> list[str]:
    """Each scope and kind has terms of its own, so a small one is as quick beside a large one."""
    partition = digest(scope.account, scope.project, scope.user, kind)
    return [partition + term for term in terms]


class KeywordReader:
    def __init__(self, workspace: Path) -> None:
        self._folder = workspace / ".index" / "keyword"
        self._schema = schema()
        self._opened: tuple[bytes, KeywordState, tantivy.Index] | None = None
        self._opening = threading.Lock()

    def search(
        self, scope: Scope, kind: str, query: Sequence[str], only: Filter, limit: int
    ) -> list[IndexEntry]:
        """The best by BM25. The terms are never parsed as query syntax."""
        if not query:
            return []
        schema = self._schema
        terms = partition_terms(scope, kind, query)
        wanted = Query.boolean_query(
            [(Occur.Should, Query.term_query(schema, "terms", term, "freq")) for term in terms]
        )
        musts = [Query.term_query(schema, "outcome", only.outcome)] if only.outcome else []
        if only.has_dates:
            musts += [Query.range_query(schema, "dated", FieldType.Float, only.since, only.until)]
        if musts:
            wanted = wanted.and_must_match(*(Query.const_score_query(each, 0) for each in musts))
        return self._entries(wanted, limit)

    def entries(self, ids: Collection[int]) -> list[IndexEntry]:
        wanted = [(Occur.Should, Query.term_query(self._schema, "id", each)) for each in ids]
        return self._entries(Query.boolean_query(wanted), len(ids)) if ids else []

    def _entries(self, query: Query, limit: int) -> list[IndexEntry]:
        if not (opened := self._opened):
            return []
        searcher = opened[2].searcher()
        hits = searcher.search(query, limit, count=False).hits
        return [
            IndexEntry(*json.loads(searcher.doc(at).get_first("entry") or "")) for _, at in hits
        ]

    def open(self) -> tuple[KeywordState, tantivy.Index] | None:
        """Look at the folder again. None if the index is missing or damaged."""
        with self._opening:
            try:
                raw = (self._folder / "state.json").read_bytes()
                last = self._opened
                if not last or last[0] != raw:
                    state = KeywordState(**json.loads(raw))
                    if not state.basis.endswith(f" {VERSION}"):
                        raise ValueError("it was made by another release")
                    if last and last[1].build == state.build:
                        (index := last[2]).reload()
                    else:
                        self._verify(state)
                        index = tantivy.Index.open(str(self._folder))
                        index.config_reader(reload_policy="manual")
                    self._opened = (raw, state, index)
            except (OSError, ValueError, TypeError, AttributeError):
                self._opened = None
            return self._opened[1:] if self._opened else None

    def _verify(self, state: KeywordState) -> None:
        for name, expected in state.checksums.items():
            # A writer may have merged it away. If it is needed, opening the index fails.
            with suppress(FileNotFoundError):
                if checksum(self._folder / name) != expected:
                    raise ValueError(f"{name} is damaged")


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total
