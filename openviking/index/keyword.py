"""The keyword index: tantivy, over terms that `domain.text` makes, kept up to the ledger."""

import json
import shutil
import threading
import uuid
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

import tantivy
from tantivy import FieldType, Occur, Query

from openviking.domain.digests import digest
from openviking.domain.entries import Filter, IndexEntry
from openviking.domain.trajectories import OUTCOMES
from openviking.domain.uris import Address, Scope
from openviking.index.contents import entry_of, is_indexed, outcome_bit
from openviking.index.position import Position
from openviking.store import documents
from openviking.store.db.database import BUSY_SECONDS, Ledger
from openviking.store.files.disk import make_folder, write_atomically
from openviking.store.files.workspace import storage_error

# Raise it when the schema, the entries or the terms change, and every index is rebuilt.
VERSION = 4
_PAGE = 1000
_NAME_WEIGHT = 3


@dataclass(frozen=True)
class KeywordState:
    # The ledger and the index version that it was built for.
    basis: str
    # New with each rebuild, so that readers know to reopen.
    build: str
    cursor: int = 0
    # tantivy reads a damaged file without checking it. Its files never change once written.
    checksums: dict[str, int] = field(default_factory=dict)


class _Opened(NamedTuple):
    state_json: bytes
    state: KeywordState
    reader: tantivy.Index


class Keywords(Protocol):
    def state(self, position: Position) -> KeywordState | None: ...

    def is_behind(self, position: Position) -> bool: ...

    def catch_up(self) -> None: ...

    def search(
        self, scope: Scope, kind: str, query: Sequence[str], only: Filter, limit: int
    ) -> list[IndexEntry]: ...

    def entries(self, ids: Collection[int]) -> list[IndexEntry]: ...


class KeywordIndex:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._folder = ledger.workspace.index_folder / "keyword"
        self._schema = _schema()
        self._opened: _Opened | None = None
        self._opening = threading.Lock()

    def state(self, position: Position) -> KeywordState | None:
        """None if the index is missing, damaged or outdated."""
        with self._opening:
            try:
                self._opened = self._reopened(self._opened)
            except (OSError, ValueError, TypeError, AttributeError):
                self._opened = None
                return None
            state = self._opened.state
        return state if state.basis == _basis(position) else None

    def is_behind(self, position: Position) -> bool:
        state = self.state(position)
        return (state.cursor if state else 0) != position.change

    def catch_up(self) -> None:
        """Index what changed, or everything if the index is unusable."""
        workspace = self._ledger.workspace
        try:
            with workspace.try_lock("keywords", 10 * BUSY_SECONDS) as held, workspace.guarded():
                if not held:
                    raise ValueError("another process has long held the keyword index")
                if self.is_behind(position := Position.of(self._ledger)):
                    self._index_changes(position)
        except ValueError as error:  # tantivy raises nothing else, for a full disk too
            raise storage_error(workspace.root, error) from error

    def search(
        self, scope: Scope, kind: str, query: Sequence[str], only: Filter, limit: int
    ) -> list[IndexEntry]:
        """The best by BM25. The terms are never parsed as query syntax."""
        if not query:
            return []
        schema = self._schema
        terms = _partition_terms(scope, kind, query)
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
        searcher = opened.reader.searcher()
        hits = searcher.search(query, limit, count=False).hits
        return [
            IndexEntry(*json.loads(searcher.doc(at).get_first("entry") or "")) for _, at in hits
        ]

    def _reopened(self, last: _Opened | None) -> _Opened:
        """Look at the folder again. It raises if the index is missing or damaged."""
        state_json = (self._folder / "state.json").read_bytes()
        if last and last.state_json == state_json:
            return last
        state = KeywordState(**json.loads(state_json))
        if not state.basis.endswith(f" {VERSION}"):
            raise ValueError("it was made by another release")
        if last and last.state.build == state.build:
            last.reader.reload()
            return _Opened(state_json, state, last.reader)
        for name, expected in state.checksums.items():
            # A writer may have merged it away. If it is needed, opening the index fails.
            with suppress(FileNotFoundError):
                if _checksum(self._folder / name) != expected:
                    raise ValueError(f"{name} is damaged")
        index = tantivy.Index.open(str(self._folder))
        index.config_reader(reload_policy="manual")
        return _Opened(state_json, state, index)

    def _index_changes(self, position: Position) -> None:
        state, opened = self.state(position), self._opened
        # An index that is ahead belongs to a ledger that has since been restored from a backup.
        if state and opened and state.cursor <= position.change:
            with suppress(ValueError):
                return self._write(opened.reader, state, position.change)
        shutil.rmtree(self._folder, ignore_errors=True)
        make_folder(self._folder)
        index = tantivy.Index(self._schema, str(self._folder))
        index.config_reader(reload_policy="manual")
        return self._write(index, KeywordState(_basis(position), uuid.uuid4().hex), position.change)

    def _write(self, index: tantivy.Index, state: KeywordState, latest: int) -> None:
        writer = index.writer(heap_size=30_000_000, num_threads=1)
        cursor = state.cursor
        try:
            while cursor < latest:
                with self._ledger.read() as db:
                    changed = documents.changed_since(db, cursor, _PAGE)
                for document in changed:
                    writer.delete_documents_by_term("id", document.id)
                    if document.content is not None and is_indexed(document):
                        entry = entry_of(document, document.content)
                        writer.add_document(_row(document.address, entry))
                cursor = changed[-1].change if changed else latest
            writer.commit()
        finally:
            # Merging also deletes the files that it replaces.
            writer.wait_merging_threads()
        checksums = {
            file.name: state.checksums.get(file.name) or _checksum(file)
            for file in self._folder.iterdir()
            if file.suffix != ".json" and not file.name.startswith(".")
        }
        written = asdict(KeywordState(state.basis, state.build, cursor, checksums))
        write_atomically(self._folder / "state.json", json.dumps(written))


def _basis(position: Position) -> str:
    return f"{position.ledger_id} {position.rebuilds} {position.rechecks} {VERSION}"


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", indexed=True)
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    builder.add_integer_field("outcome", indexed=True)
    builder.add_float_field("dated", fast=True)
    builder.add_bytes_field("entry", stored=True)
    return builder.build()


def _partition_terms(scope: Scope, kind: str, terms: Sequence[str]) -> list[str]:
    """Each scope and kind has terms of its own, so a small one is as quick beside a large one."""
    partition = digest(scope.account, scope.project, scope.user, kind)
    return [partition + term for term in terms]


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _row(address: Address, entry: IndexEntry) -> tantivy.Document:
    terms = "".join([entry.name_terms * _NAME_WEIGHT, entry.text_terms, *entry.requests]).split()
    row = tantivy.Document(terms=" ".join(_partition_terms(address.scope, address.kind, terms)))
    row.add_integer("id", entry.id)
    for bit in map(outcome_bit, OUTCOMES):
        if entry.outcomes & bit:
            row.add_integer("outcome", bit)
    row.add_float("dated", entry.dated)
    row.add_bytes("entry", json.dumps(entry, ensure_ascii=False).encode())
    return row
