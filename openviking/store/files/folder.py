"""The Markdown folder, which is written from the ledger and never over a person's change."""

from contextlib import suppress
from pathlib import Path

from openviking.domain.card_files import parse_card
from openviking.domain.notes import check_note
from openviking.domain.trajectories import parse_trajectory
from openviking.domain.uris import Scope
from openviking.errors import InputError, LearningError, WorkspaceError
from openviking.store import documents, sessions
from openviking.store.db.database import Ledger
from openviking.store.documents import Document
from openviking.store.files import archive_files, memory_file
from openviking.store.files.disk import sync_folders, write_atomically
from openviking.store.files.reconcile import FileReconciler, record_written
from openviking.store.files.workspace import Workspace


def current_text(workspace: Workspace, document: Document) -> str | None:
    """What a reader should see: a person's version at once, if it parses. None if it is gone."""
    address = document.address
    if address.kind == "episode":
        return document.content
    try:
        text = workspace.read(address)
        if (
            document.content in (None, text)
            or memory_file.digest_of(text) == document.written_digest
        ):
            return document.content
        if text is not None and address.kind == "note":
            check_note(text)
        elif text is not None:
            (parse_card if address.is_card else parse_trajectory)(address.name, text)
    except InputError:
        return document.content
    return text


def publish_cards(ledger: Ledger) -> dict[Scope, OSError]:
    """Bring the cards' files up to date. Returns, by scope, why a write failed.

    No card may be revised meanwhile: its half-recorded file would pass for a hand edit.
    """
    if not ledger.workspace.has_memories:
        return {}
    with ledger.write() as db:
        for document in documents.dirty(db, "experience", "profile"):
            # A file that cannot be taken in is left alone, and its revisions wait.
            with suppress(LearningError, WorkspaceError):
                address = document.address
                FileReconciler(db, ledger.workspace, document.scope_id, address.scope).open_card(
                    address.name
                )
        behind = documents.dirty(db, "experience", "profile")
    return _publish(ledger, behind, [])


def publish_records(ledger: Ledger) -> dict[Scope, OSError]:
    """The same for trajectories, notes and archives, which is safe beside other work."""
    if not ledger.workspace.has_memories:
        return {}
    with ledger.read() as db:
        behind = documents.dirty(db, "trajectory", "note")
        unfiled = sessions.unfiled_archives(db)
    return _publish(ledger, behind, unfiled)


def _publish(
    ledger: Ledger, behind: list[Document], unfiled: list[sessions.Archive]
) -> dict[Scope, OSError]:
    workspace, problems = ledger.workspace, {}
    written, filed = [], []
    for document in behind:
        try:
            written += [document] if _write(workspace, document) else []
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
        # Were the ledger ahead of the disk after a power cut, a file would look deleted by hand.
        folders = {workspace.path(document.address).parent for document in written}
        sync_folders(filter(Path.exists, folders))
    with ledger.write() as db:
        for document in written:
            record_written(db, document)
        for each in filed:
            archive_files.mark_filed(db, each)
    return problems


def _write(workspace: Workspace, document: Document) -> bool:
    """Replace the file, but only if it holds what the ledger last wrote."""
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
