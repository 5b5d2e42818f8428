"""Notes in the ledger."""

import os
from collections.abc import Collection, Iterable
from itertools import count
from typing import Literal

from sqlalchemy import Connection, select

from openviking.domain.digests import digest
from openviking.domain.names import folded
from openviking.domain.notes import Note, category_of, parts_of, segment
from openviking.domain.text import words
from openviking.domain.trajectories import Cue
from openviking.domain.uris import Address, Scope
from openviking.errors import ConflictError, InputError
from openviking.store import documents
from openviking.store.db.rows import in_parts, insert
from openviking.store.db.schema import documents as documents_table
from openviking.store.db.schema import origins
from openviking.store.documents import Document
from openviking.store.files import memory_file
from openviking.store.files.workspace import Workspace

Result = Literal["added", "updated", "unchanged"]

# A new file is an old one, renamed and edited, if they have this share of their words in common.
_RENAMED_SHARE = 0.7


def save(db: Connection, scope_id: int, name: str, text: str | None, dated: float) -> int:
    """With no text, the note goes."""
    parts = [] if text is None else parts_of(name, text)
    known = documents.find(db, scope_id, "note", name)
    note_id = known.id if known else documents.create(db, scope_id, "note", name)
    documents.update(db, note_id, text, dated=dated)
    cued = [
        (own, Cue(name=title, task=about, outcome="unknown"), dated) for title, about, own in parts
    ]
    documents.set_parts(db, note_id, cued)
    return note_id


def origin_of(db: Connection, scope_id: int, origin: str) -> tuple[Document, str] | None:
    """What a file was last imported as, and the digest of its text then."""
    row = db.execute(select(origins).filter_by(scope_id=scope_id, origin=origin)).first()
    return (documents.by_ids(db, [row.document_id])[0], row.digest) if row else None


def set_origin(db: Connection, scope_id: int, origin: str, document_id: int, text: str) -> None:
    key = {"scope_id": scope_id, "origin": origin}
    db.execute(origins.delete().filter_by(**key))
    insert(db, origins, {**key, "digest": digest(text), "document_id": document_id})


def _resembles_any(old: set[str], others: Iterable[set[str]]) -> bool:
    return any(len(old & other) >= _RENAMED_SHARE * len(old | other) for other in others)


class Notebook:
    """One scope's notes, within one transaction."""

    def __init__(self, db: Connection, workspace: Workspace, scope_id: int, scope: Scope) -> None:
        self._db, self._workspace = db, workspace
        self._scope_id, self._scope = scope_id, scope

    def put(self, note: Note, *, dry_run: bool = False) -> tuple[Address, Result]:
        known, imported = origin_of(self._db, self._scope_id, note.origin) or (None, "")
        result: Result = "updated"
        if known and imported != digest(note.content) and self._has_several_origins(known):
            known = None
        if known and (text := self._text(known.address)) is not None:
            address = known.address
            if digest(note.content) in (imported, digest(text)):
                result = "unchanged"
            elif digest(text) != imported or text != known.content:
                raise ConflictError(
                    f"it has changed, and so has its note {address.uri}. Merge the two by hand, "
                    "or delete the note to import it afresh"
                )
        else:
            address = self._free(note)
            result = "added" if self._text(address) is None else "unchanged"
        if not dry_run:
            if result != "unchanged":
                save(self._db, self._scope_id, address.name, note.content, note.dated)
            if own := documents.find(self._db, self._scope_id, "note", address.name):
                set_origin(self._db, self._scope_id, note.origin, own.id, note.content)
        return address, result

    def drop_renamed(self, folder: str, present: Collection[str], added: Collection[str]) -> int:
        """After an import of a whole folder, remove the notes whose files now have other names.

        `present` are the origins of its files, and `added` those that made a new note. A note whose
        file is simply gone stays, and so does one that a person has changed. Returns their number.
        """
        db = self._db
        ours = origins.c.scope_id == self._scope_id
        for some in in_parts(present):
            db.execute(
                origins.update().where(ours, origins.c.origin.in_(some)).values(folder=folder)
            )
        could_be_ours = origins.c.folder.is_(None) | (origins.c.folder == folder)
        rows = db.execute(select(origins).where(ours, could_be_ours)).all()
        here = [row for row in rows if row.origin in present]
        texts = {row.digest for row in here}
        kept = {row.document_id for row in here}
        new = documents.by_ids(db, [row.document_id for row in here if row.origin in added])
        new_words = [set(words(each.content or "")) for each in new]
        dropped = 0
        for row in (each for each in rows if each.origin not in present):
            (old,) = documents.by_ids(db, [row.document_id])
            text = self._text(old.address) if old.address.kind == "note" else None
            if text is None or digest(text) != row.digest:
                continue
            was_edited = row.folder and _resembles_any(set(words(text)), new_words)
            if not (row.digest in texts or was_edited):
                continue
            if old.id not in kept and not self._has_several_origins(old):
                save(db, self._scope_id, old.address.name, None, old.dated)
                dropped += 1
            if row.folder or old.id not in kept:
                db.execute(origins.delete().where(ours, origins.c.origin == row.origin))
        return dropped

    def move(self, note: Document, category: str) -> Address:
        db = self._db
        stem = note.address.name.partition("/")[2]
        address = self._address(category, stem)
        if address == note.address:
            return address
        if self._text(note.address) != note.content:
            raise ConflictError(
                f"{note.address.uri} has an edit that is not taken in. See `ov status`."
            )
        if self._text(address) is not None:
            raise ConflictError(f"{address.uri} exists already. Nothing was moved.")
        new_id = save(db, self._scope_id, address.name, note.content, note.dated)
        save(db, self._scope_id, note.address.name, None, note.dated)
        db.execute(origins.update().filter_by(document_id=note.id).values(document_id=new_id))
        return address

    def _address(self, category: str, stem: str) -> Address:
        """In the spelling of any category or note that a disk might take for the same."""
        wanted = category_of(category)
        table = documents_table.c
        folder = self._workspace.root / self._scope.folder_of("note")
        known = [
            *documents.categories(self._db, self._scope_id),
            *(p.name for p in folder.glob("*")),
        ]
        wanted = next((each for each in known if folded(each) == folded(wanted)), wanted)
        siblings = select(table.name).filter_by(scope_id=self._scope_id, kind="note")
        siblings = siblings.where(table.name.ilike(f"{wanted}/{stem}"), table.content.is_not(None))
        name = f"{wanted}/{stem}"
        name = next(
            (e for e in self._db.scalars(siblings).all() if folded(e) == folded(name)), name
        )
        address = Address(self._scope, "note", name)
        path = self._workspace.path(address)
        if memory_file.is_linked_note(path) or (
            os.path.lexists(path.parent) and not path.parent.is_dir()
        ):
            raise InputError(
                f"{path.parent} holds a link or is no folder, so nothing is written there"
            )
        return address

    def _has_several_origins(self, note: Document) -> bool:
        """Whether it is also another file's, which had the same text."""
        return (
            len(self._db.scalars(select(origins.c.origin).filter_by(document_id=note.id)).all()) > 1
        )

    def _free(self, note: Note) -> Address:
        """The first name that holds nothing, or this very text."""
        stem = segment(note.name) or "note"
        stems = (f"{stem}-{digest(note.origin, str(n))[:6]}" if n else stem for n in count())
        names = (self._address(note.category, each) for each in stems)
        return next(each for each in names if self._text(each) in (None, note.content))

    def _text(self, address: Address) -> str | None:
        """The file's, if a person has changed it."""
        known = documents.find(self._db, self._scope_id, "note", address.name)
        text = self._workspace.read(address)
        return (
            known.content if known and memory_file.digest_of(text) == known.written_digest else text
        )
