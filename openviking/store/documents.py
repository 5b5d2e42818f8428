"""Memories as Markdown in the ledger: what the folder and the index follow."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from openviking.domain.digests import digest
from openviking.domain.trajectories import Cue
from openviking.domain.uris import Address, MemoryKind
from openviking.store.db.database import advance
from openviking.store.db.rows import (
    from_row,
    in_parts,
    insert,
    insert_numbered,
    rows_among,
    update_row,
)
from openviking.store.db.schema import documents, scopes
from openviking.store.files.memory_file import digest_of
from openviking.store.scopes import SCOPE_COLUMNS, scope_of

_CUES = TypeAdapter(list[Cue])
_ALL = select(documents, *SCOPE_COLUMNS).select_from(documents.join(scopes))
_IN_ORDER = _ALL.order_by(documents.c.change)
_BY_IDS = _ALL.where(documents.c.id.in_(bindparam("ids", expanding=True)))
_BY_NAME = _ALL.where(*(documents.c[key] == bindparam(key) for key in ("scope_id", "kind", "name")))
_WRITTEN = documents.update().where(documents.c.id == bindparam("which"))
_WRITTEN = _WRITTEN.values(dirty=documents.c.change != bindparam("seen"))
_CARDS_AMONG = select(documents.c.name).where(
    documents.c.scope_id == bindparam("scope_id"),
    documents.c.kind == "experience",
    documents.c.name.in_(bindparam("names", expanding=True)),
    documents.c.content.is_not(None),
)
_CARDS_SINCE = _IN_ORDER.where(
    documents.c.scope_id == bindparam("scope_id"),
    documents.c.kind == "experience",
    documents.c.change > bindparam("cursor"),
)
_NEWEST = (
    select(documents.c.id, documents.c.change, documents.c.name)
    .where(documents.c.scope_id == bindparam("scope_id"), documents.c.kind == bindparam("kind"))
    .where(documents.c.content.is_not(None))
    .order_by(documents.c.change.desc())
    .limit(bindparam("limit"))
)


@dataclass(frozen=True)
class Document:
    id: int
    scope_id: int
    address: Address
    content: str | None
    cues_json: str
    dated: float
    change: int
    written_digest: str | None
    dirty: bool
    harmful: bool
    parent_id: int | None

    @property
    def cues(self) -> list[Cue]:
        return _CUES.validate_json(self.cues_json)


def create(
    db: Connection,
    scope_id: int,
    kind: MemoryKind,
    name: str,
    content: str | None = None,
    cues: Sequence[Cue] = (),
    dated: float = 0,
) -> int:
    row = {"scope_id": scope_id, "kind": kind, "name": name, **_changed(db, content, cues, dated)}
    return insert_numbered(db, documents, row)


def update(
    db: Connection,
    document_id: int,
    content: str | None,
    cues: Sequence[Cue] = (),
    dated: float = 0,
) -> None:
    update_row(db, documents, document_id, **_changed(db, content, cues, dated))


def put_unfiled(
    db: Connection,
    scope_id: int,
    key: tuple[MemoryKind, str],
    content: str | None,
    cues: Sequence[Cue] = (),
    dated: float = 0,
    **row: object,
) -> None:
    """For a kind that only the index follows."""
    if (known := find(db, scope_id, *key)) or content is not None:
        row |= _changed(db, content, cues, dated) | {"dirty": False}
        if known:
            update_row(db, documents, known.id, **row)
        else:
            insert(db, documents, {"scope_id": scope_id, "kind": key[0], "name": key[1], **row})


def set_parts(db: Connection, parent_id: int, parts: Sequence[tuple[str, Cue, float]]) -> None:
    """Each is a text, its cue and its date. Those that have not changed are not indexed again."""
    (parent,) = by_ids(db, [parent_id])
    old = {d.address.name for d in parts_of(db, [parent_id]) if d.content is not None}
    kind: MemoryKind = "fact" if parent.address.kind == "profile" else "section"
    new = {
        f"/{parent_id}/{digest(text, cue.to_json(), str(at))}": (text, [cue], at)
        for text, cue, at in parts
    }
    for name in old - new.keys():
        put_unfiled(db, parent.scope_id, (kind, name), None)
    for name in (each for each in new if each not in old):
        put_unfiled(db, parent.scope_id, (kind, name), *new[name], parent_id=parent_id)


def parts_of(db: Connection, parent_ids: Sequence[int]) -> list[Document]:
    rows = rows_among(db, _IN_ORDER, documents.c.parent_id, parent_ids)
    return [_document(row) for row in rows]


def flag(db: Connection, document_id: int, *, harmful: bool) -> None:
    update_row(db, documents, document_id, harmful=harmful, change=advance(db, "change"))


def obliterate(db: Connection, document_id: int) -> None:
    """Not even its name stays. Removing its file is left to the caller."""
    row = _changed(db, None, (), 0) | {"dirty": False, "written_digest": None}
    update_row(db, documents, document_id, name=f"/{document_id}", **row)


def keep_as_written(db: Connection, document_id: int, text: str | None) -> None:
    """After an update: the file's own text stands, in place of what the ledger would write."""
    update_row(
        db, documents, document_id, content=text, written_digest=digest_of(text), dirty=False
    )


def mark_written(db: Connection, document_id: int, written: str | None, *, dirty: bool) -> None:
    update_row(db, documents, document_id, written_digest=written, dirty=dirty)


def record_written(db: Connection, document: Document) -> None:
    """It stays dirty if it has changed again since it was read."""
    written = digest_of(document.content)
    db.execute(_WRITTEN, {"which": document.id, "seen": document.change, "written_digest": written})


def listing(db: Connection, scope_id: int, kind: str, offset: int, limit: int) -> list[Document]:
    query = _ALL.where(_in(scope_id, kind), documents.c.content.is_not(None))
    order = [documents.c.dated.desc()] if kind == "episode" else []
    rows = db.execute(query.order_by(*order, documents.c.name).offset(offset).limit(limit))
    return [_document(row) for row in rows]


def named_like(db: Connection, scope_id: int, kind: str, part: str, limit: int) -> list[Document]:
    query = _ALL.where(_in(scope_id, kind), documents.c.content.is_not(None))
    query = query.where(documents.c.name.icontains(part, autoescape=True))
    return [_document(row) for row in db.execute(query.order_by(documents.c.name).limit(limit))]


def find(db: Connection, scope_id: int, kind: str, name: str) -> Document | None:
    row = db.execute(_BY_NAME, {"scope_id": scope_id, "kind": kind, "name": name}).first()
    return _document(row) if row else None


def all_names(db: Connection, scope_id: int) -> set[tuple[MemoryKind, str]]:
    """The kind and name of each document, also of those that were deleted."""
    query = select(documents.c.kind, documents.c.name).where(documents.c.scope_id == scope_id)
    return {(kind, name) for kind, name in db.execute(query)}


def written_digests(db: Connection, scope_id: int, kind: str, under: str = "") -> dict[str, str]:
    """By name, for each file that the ledger believes to exist."""
    query = select(documents.c.name, documents.c.written_digest)
    query = query.where(_in(scope_id, kind), documents.c.written_digest.is_not(None))
    if under:
        query = query.where(documents.c.name >= f"{under}/", documents.c.name < f"{under}0")
    return dict(db.execute(query).all())


def categories(db: Connection, scope_id: int) -> list[str]:
    there = documents.c.content.is_not(None) | documents.c.written_digest.is_not(None)
    names = db.scalars(select(documents.c.name).where(_in(scope_id, "note"), there))
    return sorted({name.partition("/")[0] for name in names})


def cards_among(db: Connection, scope_id: int, names: Collection[str]) -> set[str]:
    return set(db.scalars(_CARDS_AMONG, {"scope_id": scope_id, "names": list(names)}))


def by_ids(db: Connection, ids: Collection[int]) -> list[Document]:
    parts = (db.execute(_BY_IDS, {"ids": some}) for some in in_parts(ids))
    return [_document(row) for rows in parts for row in rows]


def live(db: Connection, scope_id: int, kind: str) -> list[Document]:
    return _select(db, _in(scope_id, kind) & documents.c.content.is_not(None))


def any_in(db: Connection, scope_id: int) -> bool:
    there = (documents.c.scope_id == scope_id) & documents.c.content.is_not(None)
    return db.scalar(select(documents.c.id).where(there).limit(1)) is not None


def count(db: Connection, scope_id: int, kind: str) -> int:
    query = select(func.count()).where(_in(scope_id, kind), documents.c.content.is_not(None))
    return db.scalar(query) or 0


def dirty(db: Connection, *kinds: str) -> list[Document]:
    rows = db.execute(_ALL.where(documents.c.dirty))
    return [_document(row) for row in rows if row.kind in kinds]


def changed_since(db: Connection, cursor: int, limit: int) -> list[Document]:
    return _select(db, documents.c.change > cursor, limit)


def cards_changed_since(db: Connection, scope_id: int, cursor: int) -> list[Document]:
    rows = db.execute(_CARDS_SINCE, {"scope_id": scope_id, "cursor": cursor})
    return [_document(row) for row in rows]


def newest_cards(db: Connection, scope_id: int, limit: int) -> list[tuple[int, int, str]]:
    """The id, change number and name of the profile, and of the cards that changed last."""
    rows = (
        row
        for kind in ("profile", "experience")
        for row in db.execute(_NEWEST, {"scope_id": scope_id, "kind": kind, "limit": limit})
    )
    return [(card_id, change, name) for card_id, change, name in rows]


def cues_json(cues: Sequence[Cue]) -> str:
    return _CUES.dump_json(list(cues)).decode()


def _in(scope_id: int, kind: str) -> ColumnElement[bool]:
    return (documents.c.scope_id == scope_id) & (documents.c.kind == kind)


def _changed(
    db: Connection, content: str | None, cues: Sequence[Cue], dated: float
) -> dict[str, object]:
    return {
        "content": content,
        "cues": cues_json(cues),
        "dated": dated,
        "change": advance(db, "change"),
        "dirty": True,
    }


def _select(db: Connection, where: ColumnElement[bool], limit: int | None = None) -> list[Document]:
    return [_document(row) for row in db.execute(_IN_ORDER.where(where).limit(limit))]


def _document(row: Row[*tuple[Any, ...]]) -> Document:
    address = Address(scope_of(row), row.kind, row.name)
    return from_row(Document, row, address=address, cues_json=row.cues)
