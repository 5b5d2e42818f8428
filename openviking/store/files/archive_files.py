"""Writes an archive's folder from the ledger, and reads such a folder back into a new ledger.

`folder.publish_records` writes for the worker, holding no transaction while it touches the disk.
`db.connect` restores when it finds a workspace that has lost its ledger.
"""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, exists, select

from openviking.domain import particulars
from openviking.domain.base import Value
from openviking.domain.messages import Message
from openviking.domain.trajectories import Outcome
from openviking.domain.uris import Address
from openviking.domain.verdicts import judged
from openviking.errors import InputError
from openviking.store.db.database import Ledger
from openviking.store.db.rows import update_row
from openviking.store.db.schema import archives
from openviking.store.db.schema import sessions as sessions_table
from openviking.store.db.schema import tasks as tasks_table
from openviking.store.files.disk import write_atomically
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import ensure_scope
from openviking.store.sessions import imports, live_messages, sessions
from openviking.store.sessions.sessions import Archive
from openviking.store.sharing.vocabulary import Vocabulary
from openviking.store.work import transitions
from openviking.store.work.tasks import Plan

_LEARNED = tasks_table.c.phase.in_(("publish", "done"))
_FACTS = (
    select(tasks_table, archives.c.imported, archives.c.reading, archives.c.is_folded)
    .add_columns(_LEARNED.label("learned"))
    .join(archives, archives.c.id == tasks_table.c.archive_id)
    .where(archives.c.id == bindparam("archive"))
)
_MARK_FILED = archives.update().values(filed=True)
_MARK_FILED = _MARK_FILED.where(
    archives.c.id == bindparam("archive"),
    archives.c.summary.is_not_distinct_from(bindparam("written")),
    archives.c.outcome.is_not_distinct_from(bindparam("verdict")),
    (archives.c.is_folded == bindparam("folded")) | bindparam("deleted"),
    exists().where(tasks_table.c.archive_id == archives.c.id, _LEARNED) == bindparam("learned"),
    exists().where(sessions_table.c.id == archives.c.session_id, sessions_table.c.deleted)
    == bindparam("deleted"),
)


class _Record(Value):
    """The content of archive.json: what a restore needs besides the messages and the summary."""

    outcome: Outcome | None = None
    date: datetime | None = None
    learned: bool = True
    plan: Plan = Plan("builtin", "per_trajectory", 5)
    imported: tuple[str, ...] = ()
    reading: str | None = None
    # Whether a later archive's summary has taken in this one's.
    is_folded: bool = False


@dataclass(frozen=True)
class Filed:
    """The state of an archive at the moment when its folder was written."""

    archive: Archive
    learned: bool
    is_folded: bool


def write(ledger: Ledger, archive: Archive) -> Filed:
    """Bring the archive's folder up to date, or remove it if its session was deleted."""
    folder = ledger.workspace.path(archive.address)
    if archive.deleted:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
        # Remove the parents only if they are empty: a new session of the same id may use them.
        for parent in folder.parents[:2]:
            with suppress(OSError):
                parent.rmdir()
        return Filed(archive, learned=True, is_folded=False)
    with ledger.read() as db:
        row = db.execute(_FACTS, {"archive": archive.id}).one()
        is_new = not (folder / "messages.jsonl").exists()
        messages = sessions.stored_messages(db, archive.id) if is_new else []
    record = _Record(
        outcome=archive.outcome,
        date=archive.occurred_at,
        learned=row.learned,
        plan=Plan.of(row),
        reading=row.reading,
        is_folded=row.is_folded,
        imported=tuple((row.imported or "").split()),
    )
    write_atomically(folder / "archive.json", record.model_dump_json() + "\n")
    if is_new:
        write_atomically(folder / "messages.jsonl", "".join(m.to_json() + "\n" for m in messages))
    if archive.summary and not _holds(folder / "summary.md", archive.summary + "\n"):
        write_atomically(folder / "summary.md", archive.summary + "\n")
    return Filed(archive, row.learned, row.is_folded)


def mark_filed(db: Connection, filed: Filed) -> None:
    """Record that the folder is up to date, unless the archive changed while it was written."""
    archive = filed.archive
    as_written = {
        "archive": archive.id,
        "written": archive.summary,
        "verdict": archive.outcome,
        "learned": filed.learned,
        "folded": filed.is_folded,
        "deleted": archive.deleted,
    }
    db.execute(_MARK_FILED, as_written)


def restore(db: Connection, workspace: Workspace, address: Address) -> None:
    """Add the archive in this folder to the ledger, with a task for it.

    Raises InputError, and adds no archive, if the folder is damaged, unreadable or empty.
    """
    folder = workspace.path(address)
    try:
        record = _Record.model_validate_json(_text(folder / "archive.json") or "{}")
        lines = filter(str.strip, _text(folder / "messages.jsonl").split("\n"))
        messages = list(map(Message.model_validate_json, lines))
        summary = _text(folder / "summary.md").strip()
    except (ValidationError, UnicodeDecodeError):
        raise InputError("one of its files is damaged") from None
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    scope_id = ensure_scope(db, address.scope)
    session_id = sessions.ensure_session(db, scope_id, address.name)
    live_messages.append(db, session_id, messages)
    archive_id = sessions.freeze(db, None, session_id, record.outcome, imported=record.imported)
    if not archive_id:
        raise InputError("it has no messages")
    dated = {"occurred_at": record.date.astimezone(UTC).timestamp()} if record.date else {}
    update_row(
        db,
        archives,
        archive_id,
        number=address.number,
        summary=summary or None,
        reading=record.reading,
        is_folded=record.is_folded,
        filed=True,
        **dated,
    )
    known = imports.sessions_holding(db, scope_id, record.imported)
    unseen = [identity for identity in dict.fromkeys(record.imported) if identity not in known]
    if unseen:
        imports.record(db, scope_id, session_id, unseen)
    task_id = transitions.create(db, scope_id, session_id, archive_id, record.plan, None)
    if record.plan.shared:
        vocabulary = Vocabulary(db, ensure_scope(db, address.scope.shared))
        vocabulary.note(scope_id, particulars.in_archive(judged(messages), ()))
    if record.learned:
        transitions.complete(db, task_id)


def _holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_bytes() == text.encode()


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig") if path.exists() else ""


@dataclass(frozen=True)
class SessionFolder:
    """What a session's folder holds, whether or not the ledger knows of it."""

    name: str
    messages: int
    imported: tuple[str, ...]


def session_folders(workspace: Workspace, session: Address) -> list[SessionFolder]:
    """The session's folder and those of its imported subagents. Damaged files do not matter."""
    own = workspace.path(session)
    if not (workspace.has_memories and own.parent.is_dir()):
        return []
    found = []
    for path in sorted(own.parent.iterdir()):
        if path.name == own.name:
            found.append(_read_folder(path, session.name))
        elif path.name.startswith(f"{own.name}-agent-"):
            subagent = _read_folder(path, session.name + path.name.removeprefix(own.name))
            if subagent.imported:
                found.append(subagent)
    return found


def _read_folder(path: Path, name: str) -> SessionFolder:
    messages = 0
    imported: list[str] = []
    for archive in sorted(path.glob("history/archive_*"), key=lambda e: (len(e.name), e.name)):
        with suppress(OSError):
            messages += len((archive / "messages.jsonl").read_bytes().splitlines())
        with suppress(OSError, ValueError):
            imported += _Record.model_validate_json(_text(archive / "archive.json")).imported
    return SessionFolder(name, messages, tuple(imported))
