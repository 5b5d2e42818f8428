"""The Markdown folder: written from the ledger, and read back where a person changed it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from openviking.domain.card_files import parse_card, take_hand_edit
from openviking.domain.cards import Card
from openviking.domain.names import digest
from openviking.domain.uris import Scope
from openviking.errors import Cause, InputError, LearningError, WorkspaceError
from openviking.store import cards, documents, sessions
from openviking.store.cards import HAND, Revision, StoredCard
from openviking.store.database import Ledger
from openviking.store.documents import Document
from openviking.store.workspace import Workspace, sync_folders, write_atomically

MAX_FILE_BYTES = 1_000_000


@dataclass(frozen=True)
class _File:
    """`text` is None if there is no file."""

    text: str | None

    @property
    def digest(self) -> str | None:
        return None if self.text is None else digest(self.text)


def _read(path: Path) -> _File:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise _broken(path, f"it is larger than {MAX_FILE_BYTES:,} bytes")
        return _File(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return _File(None)
    except UnicodeDecodeError:
        raise _broken(path, "it is not UTF-8 text") from None


def _broken(path: Path, why: object) -> LearningError:
    message = f"{path} was left as it is, because {why}. Mend or delete it, then run `ov retry`."
    return LearningError(Cause.BROKEN_CARD, message)


def current_text(workspace: Workspace, document: Document) -> str | None:
    """What a reader should see: a person's version wins at once. None if the memory is gone."""
    try:
        with workspace.guarded():
            file = _read(workspace.path(document.address))
    except LearningError:
        return document.content
    if document.content is None or file.digest == document.written_digest:
        return document.content
    return file.text


def open_card(
    db: Connection, workspace: Workspace, scope_id: int, scope: Scope, name: str
) -> StoredCard:
    """Load a card, first taking in any hand edit as a revision. For the lock's holder."""
    stored = cards.load(db, scope_id, scope, name)
    path = workspace.path(stored.address)
    with workspace.guarded():
        file = _read(path)
    if file.digest == stored.written_digest:
        return stored
    document = documents.find(db, scope_id, "experience", name)
    if document and file.text == document.content:
        # It was written just before a crash, or by a publication that has not been recorded.
        _record_written(db, document)
    elif file.text is not None:
        _take_in(db, stored, path, file.text)
    elif stored.id:
        cards.remove(db, stored, HAND)
        documents.mark_written(db, stored.id, None, dirty=False)
        cards.mark_written(db, stored.id)
    return cards.load(db, scope_id, scope, name)


def _take_in(db: Connection, stored: StoredCard, path: Path, text: str) -> None:
    name = stored.card.name
    try:
        edited = parse_card(name, text)
    except InputError as error:
        raise _broken(path, error) from None
    state = stored.written_state
    written = Card.model_validate_json(state) if state else Card(name=name)
    merged, changes, shown = take_hand_edit(stored.card, written, edited)
    card_id = cards.revise(db, stored, Revision(HAND, merged, changes))
    documents.mark_written(db, card_id, digest(text), dirty=True)
    cards.mark_written(db, card_id, shown)


def publish_cards(ledger: Ledger) -> dict[Scope, OSError]:
    """Bring the cards' files up to date. Returns, by scope, why a write failed.

    No card may be revised meanwhile: its half-recorded file would pass for a hand edit.
    """
    with ledger.write() as db:
        for document in documents.dirty(db, "experience"):
            # A file that cannot be taken in is left alone, and its revisions wait.
            with suppress(LearningError, WorkspaceError):
                address = document.address
                open_card(db, ledger.workspace, document.scope_id, address.scope, address.name)
        behind = documents.dirty(db, "experience")
    return _publish(ledger, behind, [])


def publish_records(ledger: Ledger) -> dict[Scope, OSError]:
    """The same for trajectories and archives, which is safe beside other work."""
    with ledger.read() as db:
        behind, unfiled = documents.dirty(db, "trajectory"), sessions.unfiled_archives(db)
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
            _write_archive(ledger, archive)
            filed.append(archive)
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
            _record_written(db, document)
        sessions.mark_filed(db, filed)
    return problems


def _write(workspace: Workspace, document: Document) -> bool:
    """Replace the file, but only if it holds what the ledger last wrote."""
    path = workspace.path(document.address)
    try:
        file = _read(path)
    except LearningError:
        return False
    if file.text == document.content:
        return True
    if file.digest != document.written_digest:
        return False
    if document.content is None:
        path.unlink()
    else:
        write_atomically(path, document.content)
    return True


def _record_written(db: Connection, document: Document) -> None:
    documents.mark_written(db, document.id, _File(document.content).digest, dirty=False)
    if document.address.kind == "experience":
        cards.mark_written(db, document.id)


def _write_archive(ledger: Ledger, archive: sessions.Archive) -> None:
    folder = ledger.workspace.path(archive.address)
    if not (folder / "messages.jsonl").exists():
        with ledger.read() as db:
            lines = [m.to_json() + "\n" for m in sessions.archived_messages(db, archive.id)]
        write_atomically(folder / "messages.jsonl", "".join(lines))
    if archive.summary:
        write_atomically(folder / "summary.md", archive.summary + "\n")
