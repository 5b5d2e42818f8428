"""Clears erased text from the files, the indexes and the database's freed pages.

It ends a forget and a redaction, in the worker. After a crash, the next worker runs it again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from openviking.errors import BusyError, OpenVikingError, WorkspaceError
from openviking.index.position import Position
from openviking.index.search import Index
from openviking.store import documents
from openviking.store.db.database import BUSY_SECONDS, Ledger, advance
from openviking.store.erasure.erasure import Remains
from openviking.store.files import inbox, receipts
from openviking.store.files.memory_file import digest_of
from openviking.store.files.workspace import Workspace
from openviking.store.work import requests
from openviking.worker.requests import Arguments, Handler, UnitOfWork, to_stored

_CLAIM_SECONDS = 120


@dataclass(frozen=True)
class Purge:
    """What is left to do outside the ledger."""

    # Files and folders to remove, relative to the workspace.
    paths: list[str]
    # Documents whose vectors must go.
    documents: list[int]
    # Tasks that must consolidate again.
    tasks: list[str]
    # The present digests of the files that must be rewritten.
    written: list[str]


def purging(
    action: str,
    noun: str,
    arguments: type[Arguments],
    apply: Callable[[UnitOfWork, Arguments], Purge],
) -> Handler[Arguments, Purge]:
    """A handler for a request that erases text. Its `apply` ends with `begin`.

    `noun` is what an error calls the request.
    """
    return Handler(
        action,
        arguments,
        Purge,
        apply,
        after_commit=_after_commit,
        after_publish=partial(_after_publish, noun),
        on_done=lambda db: advance(db, "purges"),
    )


def begin(db: Connection, remains: Remains, task_ids: list[str]) -> Purge:
    # A refusal that its caller has not read yet may quote a lesson.
    requests.replace_errors(db, "It was not done. Ask again.")
    advance(db, "forgets")
    # The keyword index keeps deleted entries until it merges, so have it rebuilt.
    advance(db, "rechecks")
    changed = documents.by_ids(db, remains.documents)
    # A file that already shows the new text need not change.
    stale = (each for each in changed if each.written_digest != digest_of(each.content))
    written = [each.written_digest for each in stale if each.dirty and each.written_digest]
    return Purge(remains.paths, remains.documents, task_ids, written)


def _after_commit(ledger: Ledger, request_id: int, result: Purge) -> bool:
    if ledger.is_postgres:
        # Every worker sees the request, and one is enough to clear the database.
        with ledger.write() as db:
            if not requests.claim(db, request_id, _CLAIM_SECONDS):
                return False
    if result.paths:
        remove_files(ledger.workspace, result.paths)
        # The paths hold the session's name, so they must not stay in the request.
        with ledger.write() as db:
            requests.amend(db, request_id, to_stored(replace(result, paths=[])))
    return True


def remove_files(workspace: Workspace, paths: Sequence[str]) -> None:
    """The logs of the hooks' workers are emptied too, since they may quote a session."""
    workspace.remove(paths)
    with workspace.guarded():
        inbox.empty_logs(workspace.root / inbox.FOLDER)


def _after_publish(noun: str, ledger: Ledger, index: Index, result: Purge) -> None:
    try:
        purge(ledger, index, result)
    except OpenVikingError as error:
        raise WorkspaceError(
            f"The {noun} is not finished: {error} It will be tried again."
        ) from error


def purge(ledger: Ledger, index: Index, result: Purge) -> None:
    """Clear the indexes and the database's free pages. Raises if any text may be left."""
    workspace = ledger.workspace
    with ledger.read() as db:
        if result.written:
            for document in documents.dirty(db, "experience", "profile"):
                if document.written_digest in result.written:
                    path = workspace.path(document.address)
                    raise WorkspaceError(f"{path} could not be rewritten. Mend or delete it.")
        position = Position.read(db)
    if index.keyword.is_behind(position):
        index.keyword.catch_up()
    with ledger.try_lock("vectors", BUSY_SECONDS) as held, workspace.guarded():
        if not held:
            raise BusyError("Another process has long been making vectors.")
        index.purge_vectors(result.documents)
        receipts.remove_trigger_files(workspace.root)
    ledger.scrub()
