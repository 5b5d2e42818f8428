"""Saves notes and moves them between categories, for the client, the server and imports.

It writes to the ledger in the caller's thread, and leaves the files to the worker.
"""

import time
from dataclasses import replace

from openviking.domain.digests import digest
from openviking.domain.notes import Note, check_note, own_category
from openviking.domain.text import well_formed
from openviking.domain.uris import PROFILE, Address, card_address
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.lookup import resolve
from openviking.store import documents
from openviking.store.files import hand_edits
from openviking.store.files.memory_file import MAX_FILE_BYTES
from openviking.store.notes import Notebook, Result
from openviking.store.scopes import find_scope


def put_note(engine: Engine, note: Note) -> tuple[Address, Result]:
    """Save a note in the ledger. The worker writes its file and indexes it when next it runs."""
    if len(note.content.encode()) > MAX_FILE_BYTES:
        raise InputError(f"it is larger than {MAX_FILE_BYTES:,} bytes")
    check_note(note.content)
    note = redacted_note(engine, note)
    with engine.write_scope() as (db, scope_id):
        address, result = Notebook(db, engine.ledger.workspace, scope_id, engine.scope).put(note)
        hand_edits.queue(db, [address.location])
    return address, result


def redacted_note(engine: Engine, note: Note) -> Note:
    return replace(note, content=engine.redact_text(note.content))


def drop_renamed(engine: Engine, folder: str, present: set[str], added: set[str]) -> int:
    with engine.write_scope() as (db, scope_id):
        notebook = Notebook(db, engine.ledger.workspace, scope_id, engine.scope)
        if dropped := notebook.drop_renamed(folder, present, added):
            # Queue any one path, so that the worker publishes.
            hand_edits.queue(db, [card_address(engine.scope, PROFILE).location])
    return dropped


def put_text(
    engine: Engine,
    name: str,
    content: str,
    category: str | None,
    origin: str | None,
    dated: float | None,
) -> tuple[Address, Result]:
    """Store a note that was sent as text, and wait until its file is written."""
    text = well_formed(content).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        if category is None:
            category = own_category(text)
        note = Note(name, category or "", text, digest(origin or name), dated or time.time())
        stored = put_note(engine, note)
    except InputError as error:
        raise InputError(f"The note was not taken: {error}.") from None
    engine.await_files()
    return stored


def move_note(engine: Engine, uri: str, category: str) -> str:
    engine.require_open()
    address = resolve(engine, uri)
    if address.kind != "note":
        raise InputError(f"{address.uri} is not a note. `ov ls --kind note` lists them.")
    engine.take_in_edits([], [address.location])
    with engine.ledger.write() as db:
        scope_id = find_scope(db, engine.scope)
        note = documents.find(db, scope_id, "note", address.name)
        if not note or note.content is None:
            raise NotFoundError(f"{address.uri} does not exist. `ov ls --kind note` lists them.")
        moved = Notebook(db, engine.ledger.workspace, scope_id, engine.scope).move(note, category)
        hand_edits.queue(db, [address.location, moved.location])
    engine.await_files()
    return moved.uri
