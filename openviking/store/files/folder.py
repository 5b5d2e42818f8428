"""Writes the Markdown files from the ledger, and never overwrites a person's change.

The worker publishes while it holds the worker lock, and a backup publishes into its own copy.
"""

from contextlib import suppress
from pathlib import Path

from openviking.domain.uris import Scope
from openviking.errors import InputError, LearningError, WorkspaceError
from openviking.store import documents
from openviking.store.db.database import Ledger
from openviking.store.documents import Document
from openviking.store.files import archive_files, memory_file
from openviking.store.files.disk import sync_folders, write_atomically
from openviking.store.files.reconcile import FileReconciler, record_written
from openviking.store.files.workspace import Workspace
from openviking.store.sessions import sessions


def publish_cards(ledger: Ledger) -> dict[Scope, OSError]:
    """Bring the cards' files up to date, and return the error of each scope where a write failed.

    No card may be revised during this call. A file that is written but not yet recorded as written
    would then be mistaken for a hand edit.
    """
    if not ledger.workspace.has_memories:
        return {}
    with ledger.write() as db:
        for document in documents.dirty(db, "experience", "profile"):
            # Merge any hand edit first. A broken file is left alone, and its revisions wait.
            with suppress(LearningError, WorkspaceError):
                address = document.address
                reconciler = FileReconciler(db, ledger.workspace, document.scope_id, address.scope)
                reconciler.open_card(address.name)
        behind = documents.dirty(db, "experience", "profile")
    return _publish(ledger, behind, [])


def publish_records(ledger: Ledger) -> dict[Scope, OSError]:
    """Bring the files of trajectories, notes and archives up to date, and return errors by scope.

    Unlike `publish_cards`, this is safe to run in another thread while the worker goes on.
    """
    if not ledger.workspace.has_memories:
        return {}
    with ledger.read() as db:
        behind = documents.dirty(db, "trajectory", "note")
        unfiled = sessions.unfiled_archives(db)
    return _publish(ledger, behind, unfiled)


def _publish(
    ledger: Ledger, behind: list[Document], unfiled: list[sessions.Archive]
) -> dict[Scope, OSError]:
    workspace = ledger.workspace
    problems = {}
    written = []
    filed = []
    for document in behind:
        try:
            if _write(workspace, document):
                written.append(document)
        except OSError as error:
            problems[document.address.scope] = error
    for archive in unfiled:
        try:
            filed.append(archive_files.write(ledger, archive))
        except OSError as error:
            problems[archive.address.scope] = error
    if not (written or filed):
        return problems
    with workspace.guarded():
        # Sync before recording the writes. Otherwise a file that is lost in a power cut would look
        # as if a person had deleted it.
        folders = {workspace.path(document.address).parent for document in written}
        sync_folders(filter(Path.exists, folders))
    with ledger.write() as db:
        for document in written:
            record_written(db, document)
        for each in filed:
            archive_files.mark_filed(db, each)
    return problems


def _write(workspace: Workspace, document: Document) -> bool:
    """Update the file unless a person has changed it, and return whether it is now up to date."""
    path = workspace.path(document.address)
    try:
        text = memory_file.read(path)
    except InputError:
        return False
    if text == document.content:
        return True
    if memory_file.digest_of(text) != document.written_digest:
        return False
    if document.content is None:
        path.unlink()
    else:
        write_atomically(path, document.content)
    return True
