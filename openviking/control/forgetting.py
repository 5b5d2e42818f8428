"""A forget: one transaction in the ledger, then the files, the indexes and the freed pages."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from openviking.control.bench import UnitOfWork
from openviking.domain.names import folder_name
from openviking.errors import BusyError, WorkspaceError
from openviking.index.position import Position
from openviking.index.search import Index
from openviking.store import documents, erasure, footprint
from openviking.store.db import schema
from openviking.store.db.database import BUSY_SECONDS, Ledger, advance
from openviking.store.erasure import Remains
from openviking.store.files import inbox
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import of_project, scope_by_id


def forget(unit: UnitOfWork, sessions: Sequence[int] | None) -> dict[str, Any]:
    """These sessions, or with None the whole project."""
    db = unit.db
    scope = scope_by_id(unit.db, unit.scope_id)
    if sessions is None:
        remains = Remains([folder := folder_name(f"{scope.account}/{scope.project}")])
        for scope_id in of_project(db, scope):
            remains.documents += erasure.erase_scope(db, scope_id)
        noted = schema.hand_edits.c.path.startswith(f"{folder}/", autoescape=True)
        db.execute(schema.hand_edits.delete().where(noted))
    else:
        for card_id in footprint.trace(db, sessions).cards:
            unit.open(card_id)
        remains = erasure.erase_sessions(db, unit.scope_id, scope, sessions)
    # The refusals that others have not yet read may quote a lesson.
    refused = schema.requests.update().where(schema.requests.c.error != "")
    db.execute(refused.values(error="It was not done. Ask again."))
    advance(db, "forgets")
    # The keyword index keeps deleted entries until it merges, so it is made anew.
    advance(db, "rechecks")
    # The files that are to be rewritten, by their digests now.
    cards = (each for each in documents.by_ids(db, remains.documents) if each.dirty)
    return asdict(remains) | {"written": [e.written_digest for e in cards if e.written_digest]}


def remove_files(workspace: Workspace, paths: Sequence[str]) -> None:
    workspace.remove(paths)
    with workspace.guarded():
        for log in (workspace.root / inbox.FOLDER).glob("worker.*"):
            with suppress(FileNotFoundError):
                os.truncate(log, 0)


def purge(ledger: Ledger, index: Index, changed: Sequence[int], written: Sequence[str]) -> None:
    """Raises if some byte may be left."""
    workspace = ledger.workspace
    with ledger.read() as db:
        dirty = documents.dirty(db, "experience", "profile") if written else []
        if behind := [each for each in dirty if each.written_digest in written]:
            path = workspace.path(behind[0].address)
            raise WorkspaceError(f"{path} could not be rewritten. Mend or delete it.")
        position = Position.read(db)
    if index.keyword.is_behind(position):
        index.keyword.catch_up()
    with ledger.try_lock("vectors", BUSY_SECONDS) as held, workspace.guarded():
        if not held:
            raise BusyError("Another process has long been making vectors.")
        index.backend.purge_vectors(changed)
    ledger.scrub()
