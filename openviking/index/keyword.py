"""Keeping the keyword index up to the ledger."""

import json
import shutil
import uuid
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Protocol

import tantivy

from openviking.domain.entries import Filter, IndexEntry
from openviking.domain.trajectories import OUTCOMES
from openviking.domain.uris import Address, Scope
from openviking.index.contents import entry_of, is_indexed, outcome_bit
from openviking.index.keyword_reader import (
    VERSION,
    KeywordReader,
    KeywordState,
    checksum,
    partition_terms,
)
from openviking.index.position import Position
from openviking.store import documents
from openviking.store.db.database import BUSY_SECONDS, Ledger
from openviking.store.files.disk import write_atomically
from openviking.store.files.workspace import storage_error

_PAGE = 1000
_NAME_WEIGHT = 3


def _basis(position: Position) -> str:
    return f"{position.ledger_id} {position.rebuilds} {position.rechecks} {VERSION}"


class Keywords(Protocol):
    def state(self, position: Position) -> KeywordState | None: ...

    def is_behind(self, position: Position) -> bool: ...

    def catch_up(self) -> None: ...

    def search(
        self, scope: Scope, kind: str, query: Sequence[str], only: Filter, limit: int
    ) -> list[IndexEntry]: ...

    def entries(self, ids: Collection[int]) -> list[IndexEntry]: ...


class KeywordIndex(KeywordReader):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger.workspace.root)
        self._ledger = ledger

    def state(self, position: Position) -> KeywordState | None:
        """None if the index is missing, damaged or outdated."""
        opened = self.open()
        return opened[0] if opened and opened[0].basis == _basis(position) else None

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

    def _index_changes(self, position: Position) -> None:
        state, opened = self.state(position), self._opened
        # An index that is ahead belongs to a ledger that has since been restored from a backup.
        if state and opened and state.cursor <= position.change:
            with suppress(ValueError):
                return self._write(opened[2], state, position.change)
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True, exist_ok=True)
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
            file.name: state.checksums.get(file.name) or checksum(file)
            for file in self._folder.iterdir()
            if file.suffix != ".json" and not file.name.startswith(".")
        }
        written = asdict(KeywordState(state.basis, state.build, cursor, checksums))
        write_atomically(self._folder / "state.json", json.dumps(written))


def _row(address: Address, entry: IndexEntry) -> tantivy.Document:
    terms = "".join([entry.name_terms * _NAME_WEIGHT, entry.text_terms, *entry.requests]).split()
    row = tantivy.Document(terms=" ".join(partition_terms(address.scope, address.kind, terms)))
    row.add_integer("id", entry.id)
    for bit in map(outcome_bit, OUTCOMES):
        if entry.outcomes & bit:
            row.add_integer("outcome", bit)
    row.add_float("dated", entry.dated)
    row.add_bytes("entry", json.dumps(entry, ensure_ascii=False).encode())
    return row
