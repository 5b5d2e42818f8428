"""The keyword index: tantivy, over terms that `domain.text` makes."""

import json
import shutil
import threading
import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import tantivy
from tantivy import Occur, Query

from openviking.domain.markdown import split_front_matter
from openviking.domain.text import terms
from openviking.store import documents
from openviking.store.database import Ledger, counter, get_meta
from openviking.store.documents import Document
from openviking.store.workspace import storage_error, write_atomically

# Raise it when the schema or the terms change, and every index is rebuilt.
_VERSION = 1
_PAGE = 1000
_BOOSTS = {"name": 2.0, "cues": 1.0, "text": 1.0}


@dataclass(frozen=True)
class _State:
    # The ledger and the index version that it was built for.
    basis: str
    # New with each rebuild, so that readers know to reopen.
    build: str
    cursor: int


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("shelf", tokenizer_name="raw", index_option="basic")
    for field in _BOOSTS:
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    return builder.build()


def searchable(document: Document, text: str) -> dict[str, list[str]]:
    """The terms of a memory, by field."""
    cues, is_card = document.cues, document.address.kind == "experience"
    body = split_front_matter(text)[1].split("\n")
    return {
        "name": terms(document.address.name if is_card else cues[0].name),
        "cues": terms(" ".join(dict.fromkeys(cue.task for cue in cues))),
        "text": terms("\n".join(line for line in body if not line.startswith("## "))),
    }


class KeywordIndex:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._folder = ledger.workspace.index_folder / "keyword"
        self._schema = _schema()
        self._opened: tuple[_State, tantivy.Index] | None = None
        self._opening = threading.Lock()

    def is_behind(self) -> bool:
        with self._ledger.read() as db:
            latest = counter(db, "change")
        opened = self._open()
        return (opened[0].cursor if opened else 0) != latest

    def catch_up(self) -> None:
        """Index what changed, or everything if the index is unusable. For the lock's holder."""
        if not self.is_behind():
            return
        try:
            with self._ledger.workspace.guarded():
                self._index_changes()
        except ValueError as error:  # tantivy raises nothing else, for a full disk too
            raise storage_error(self._ledger.workspace.root, error) from error

    def search(
        self, scope_id: int, kind: str, query: Sequence[str], limit: int
    ) -> dict[int, float]:
        """BM25 scores by document id. The terms are never parsed as query syntax."""
        opened = self._open()
        if not opened or not query:
            return {}
        wanted = [
            (Occur.Should, Query.boost_query(self._term(field, term, "freq"), boost))
            for term in query
            for field, boost in _BOOSTS.items()
        ]
        shelf = Query.const_score_query(self._term("shelf", f"{scope_id} {kind}", "basic"), 0)
        both = Query.boolean_query([(Occur.Must, shelf), (Occur.Must, Query.boolean_query(wanted))])
        searcher = opened[1].searcher()
        hits = searcher.search(both, limit, count=False).hits
        return {int(searcher.doc(address)["id"][0]): score for score, address in hits}

    def _term(self, field: str, term: str, option: str) -> Query:
        return Query.term_query(self._schema, field, term, index_option=option)

    def _basis(self) -> str:
        with self._ledger.read() as db:
            return f"{get_meta(db, 'ledger_id')} {_VERSION}"

    def _open(self) -> tuple[_State, tantivy.Index] | None:
        with self._opening:
            try:
                state = _State(**json.loads((self._folder / "state.json").read_bytes()))
                if self._opened and self._opened[0].build == state.build:
                    index = self._opened[1]
                    if self._opened[0] != state:
                        index.reload()
                elif state.basis == self._basis():
                    index = tantivy.Index.open(str(self._folder))
                    index.config_reader(reload_policy="manual")
                else:
                    return None
                self._opened = (state, index)
            except (OSError, ValueError, TypeError):
                self._opened = None
            return self._opened

    def _index_changes(self) -> None:
        with self._ledger.read() as db:
            latest = counter(db, "change")
        opened = self._open()
        # An index that is ahead belongs to a ledger that has since been restored from a backup.
        state, index = opened if opened and opened[0].cursor <= latest else self._start_afresh()
        writer, cursor = index.writer(heap_size=15_000_000, num_threads=1), state.cursor
        try:
            while cursor < latest:
                with self._ledger.read() as db:
                    changed = documents.changed_since(db, cursor, _PAGE)
                for document in changed:
                    writer.delete_documents_by_term("id", str(document.id))
                    if document.content is not None:
                        fields = searchable(document, document.content)
                        row = {name: " ".join(found) for name, found in fields.items()}
                        shelf = f"{document.scope_id} {document.address.kind}"
                        writer.add_document(
                            tantivy.Document(id=str(document.id), shelf=shelf, **row)
                        )
                cursor = changed[-1].change if changed else latest
            writer.commit()
        finally:
            writer.wait_merging_threads()
        write_atomically(
            self._folder / "state.json", json.dumps(asdict(state) | {"cursor": cursor})
        )

    def _start_afresh(self) -> tuple[_State, tantivy.Index]:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True, exist_ok=True)
        index = tantivy.Index(self._schema, str(self._folder))
        return _State(self._basis(), uuid.uuid4().hex, 0), index
