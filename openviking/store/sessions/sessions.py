"""Sessions, their messages and their archives in the ledger."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from openviking.domain.digests import digest, session_key
from openviking.domain.messages import Message
from openviking.domain.names import folded
from openviking.domain.trajectories import Cue, Outcome
from openviking.domain.uris import Address
from openviking.domain.verdicts import judged
from openviking.errors import InputError
from openviking.store import documents
from openviking.store.db.rows import from_row, insert_numbered, update_row
from openviking.store.db.schema import archives, messages, scopes, sessions
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import SCOPE_COLUMNS, scope_by_id, scope_of
from openviking.store.sessions import live_messages
from openviking.store.usage import exposures

# Enough messages for the calls among which a fix is looked for.
_LEAD_IN = 80

_BY_NAME = select(sessions.c.id, sessions.c.name).where(
    sessions.c.scope_id == bindparam("scope_id"), sessions.c.folded == bindparam("folded")
)
_ARCHIVED = select(messages.c.body).where(messages.c.archive_id == bindparam("owner"))
_ARCHIVED = _ARCHIVED.order_by(messages.c.session_id, messages.c.seq)
_NUMBERS = select(func.max(archives.c.number)).where(archives.c.session_id == sessions.c.id)
_LAST_ARCHIVE = select(
    sessions.c.name, sessions.c.scope_id, _NUMBERS.label("number"), *SCOPE_COLUMNS
)
_LAST_ARCHIVE = _LAST_ARCHIVE.join(scopes).where(sessions.c.id == bindparam("owner"))
_THRESHOLD = select(sessions.c.auto_commit_tokens).where(sessions.c.id == bindparam("owner"))
_OUTCOME = select(archives.c.outcome).where(archives.c.session_id == bindparam("owner"))
_OUTCOME = _OUTCOME.order_by(archives.c.number.desc()).limit(1)
_ARCHIVES = select(
    archives, sessions.c.scope_id, sessions.c.name, sessions.c.deleted, *SCOPE_COLUMNS
).order_by(archives.c.id)
_ARCHIVES = _ARCHIVES.select_from(archives.join(sessions).join(scopes))


@dataclass(frozen=True)
class Archive:
    id: int
    scope_id: int
    session_id: int
    address: Address
    digest: str
    outcome: Outcome | None
    summary: str | None
    occurred_at: datetime
    deleted: bool


def find_session(db: Connection, scope_id: int, name: str) -> int | None:
    row = db.execute(_BY_NAME, {"scope_id": scope_id, "folded": folded(name)}).first()
    if row and row.name != name:
        raise InputError(
            f"The session id {name!r} differs only in letter case from the existing "
            f"{row.name!r}, and on many disks they would share a folder."
        )
    return int(row.id) if row else None


def ensure_session(db: Connection, scope_id: int, name: str) -> int:
    new = {"scope_id": scope_id, "name": name, "folded": folded(name)}
    new |= dict.fromkeys(("created_at", "updated_at"), time.time())
    if found := find_session(db, scope_id, name):
        return found
    if (scope := scope_by_id(db, scope_id)).is_personal:
        raise InputError(f"{scope.project} holds what is for all projects, and takes no session.")
    return insert_numbered(db, sessions, new)


def update_threshold(db: Connection, session_id: int, given: int | None) -> int | None:
    """The session's `auto_commit_tokens`, after storing any that is given."""
    if given is not None:
        update_row(db, sessions, session_id, auto_commit_tokens=given)
        return given
    found: int | None = db.scalar(_THRESHOLD, {"owner": session_id})
    return found


def note_speaker(db: Connection, session_id: int, speaker: str) -> None:
    update_row(db, sessions, session_id, speaker=speaker)


def speakers(db: Connection, scope_id: int) -> dict[int, str | None]:
    """By the id of each session, deleted ones too, whose words its prompts are."""
    query = select(sessions.c.id, sessions.c.speaker).filter_by(scope_id=scope_id)
    return dict(db.execute(query).all())


def is_in(db: Connection, scope_id: int, session_id: int) -> bool:
    return bool(db.scalar(select(sessions.c.id).where(_in(scope_id), sessions.c.id == session_id)))


def name_of(db: Connection, session_id: int) -> str:
    return str(db.scalar(select(sessions.c.name).where(sessions.c.id == session_id)))


def session_names(db: Connection, scope_id: int) -> list[str]:
    query = select(sessions.c.name).where(_in(scope_id))
    return list(db.scalars(query.order_by(sessions.c.id)))


def count_sessions(db: Connection, scope_id: int) -> int:
    return db.scalar(select(func.count()).where(_in(scope_id))) or 0


def count_messages(db: Connection, scope_id: int, among: Sequence[int] | None = None) -> int:
    query = select(func.count()).select_from(messages.join(sessions)).where(_in(scope_id))
    return int(db.scalar(query if among is None else query.where(sessions.c.id.in_(among))) or 0)


def listing(
    db: Connection, scope_id: int, offset: int, limit: int, named: str = ""
) -> list[tuple[str, float, str]]:
    """Newest first, each with its name, when it last changed, and its latest summary.

    With `named`, only those whose names hold that, and one with just that name comes first.
    """
    summary = select(archives.c.summary).where(archives.c.session_id == sessions.c.id)
    summary = summary.where(archives.c.summary != "").order_by(archives.c.number.desc()).limit(1)
    query = select(sessions.c.name, sessions.c.updated_at, summary.scalar_subquery())
    if key := folded(named):
        query = query.where(sessions.c.folded.contains(key, autoescape=True))
        query = query.order_by(sessions.c.folded != key)
    query = query.where(_in(scope_id)).order_by(sessions.c.id.desc()).offset(offset).limit(limit)
    return [(name, at, text or "") for name, at, text in db.execute(query)]


def freeze(
    db: Connection,
    workspace: Workspace | None,
    session_id: int,
    outcome: Outcome | None,
    keep_recent_count: int = 0,
    *,
    imported: Sequence[str] = (),
) -> int | None:
    """Archive the live messages but the newest few. Returns None if that leaves nothing.

    `imported` are the identities that an import brought. Its folder is then written only once it
    has its summary, or live commits would queue behind the files of a fast reader.
    """
    live = list(live_messages.load(db, session_id).items())
    frozen = dict(live[: max(0, len(live) - keep_recent_count)])
    if not frozen:
        return None
    if outcome in (None, "unknown"):
        outcome = outcome_of(db, session_id) or outcome
    dates = [message.created_at.timestamp() for message in frozen.values() if message.created_at]
    row = db.execute(_LAST_ARCHIVE, {"owner": session_id}).one()
    address = Address(scope_of(row), "archive", row.name, (row.number or 0) + 1)
    # The folder may be ahead of a ledger that was restored from a backup.
    while workspace and workspace.holds(address):
        address = replace(address, number=address.number + 1)
    undated = (message.but(created_at=None).to_json() for message in frozen.values())
    archive = {
        "session_id": session_id,
        "number": address.number,
        "digest": digest(outcome or "", *undated),
        "outcome": outcome,
        "imported": "\n".join(imported) or None,
        "reading": "current",
        "filed": bool(imported),
        # A transcript from a wrong clock would otherwise stay the newest of all.
        "occurred_at": min(max(dates, default=math.inf), time.time()),
    }
    archive_id = insert_numbered(db, archives, archive)
    live_messages.archive(db, session_id, frozen, archive_id)
    if outcome not in (None, "unknown"):
        exposures.close(db, row.scope_id, session_key(row.name), outcome)
    return archive_id


def outcome_of(db: Connection, session_id: int) -> Outcome | None:
    """The latest that it was given, which its later archives take too."""
    found: Outcome | None = db.scalar(_OUTCOME, {"owner": session_id})
    return found


def archived_messages(db: Connection, archive_id: int) -> list[Message]:
    """With the verdict on each call."""
    return judged(stored_messages(db, archive_id))


def messages_before(db: Connection, archive: Archive) -> list[Message]:
    """Those of the session's previous archive."""
    previous = {"session_id": archive.session_id, "number": archive.address.number - 1}
    archive_id = db.scalar(select(archives.c.id).filter_by(**previous))
    return archived_messages(db, archive_id) if archive_id else []


def lead_in(db: Connection, archive: Archive) -> list[Message]:
    """Its session's last few before it, from however many archives, with their verdicts."""
    if archive.address.number == 1:
        return []
    first = db.scalar(select(func.min(messages.c.seq)).where(messages.c.archive_id == archive.id))
    earlier = select(messages.c.body).filter_by(session_id=archive.session_id)
    earlier = earlier.where(messages.c.seq < (first or 0))
    newest_first = db.scalars(earlier.order_by(messages.c.seq.desc()).limit(_LEAD_IN)).all()
    return judged([Message.model_validate_json(body) for body in reversed(newest_first)])


def stored_messages(db: Connection, archive_id: int) -> list[Message]:
    return list(map(Message.model_validate_json, db.scalars(_ARCHIVED, {"owner": archive_id})))


def neighbour(db: Connection, archive: Archive, offset: int) -> Archive | None:
    """The archive that its session committed this many before or after it."""
    same_session = archives.c.session_id == archive.session_id
    wanted = same_session & (archives.c.number == archive.address.number + offset)
    return next(_archives(db, wanted), None)


def get_archive(db: Connection, archive_id: int) -> Archive:
    return next(_archives(db, archives.c.id == archive_id))


def archives_of(db: Connection, session_id: int) -> list[Archive]:
    return list(_archives(db, archives.c.session_id == session_id))


def unfiled_archives(db: Connection) -> list[Archive]:
    return list(_archives(db, ~archives.c.filed))


def archives_in(db: Connection, scope_id: int) -> list[Archive]:
    return list(_archives(db, _in(scope_id)))


def set_summary(db: Connection, archive_id: int, summary: str) -> None:
    update_row(db, archives, archive_id, summary=summary, filed=False)
    index_summary(db, get_archive(db, archive_id))


def index_summary(db: Connection, archive: Archive) -> None:
    """An archive's summary is its episode."""
    address, summary = archive.address, archive.summary or None
    cues = [Cue(name="", task="", outcome=archive.outcome or "unknown")] if summary else []
    key = f"{address.name}/{address.number}"
    at = archive.occurred_at.timestamp()
    documents.put_unfiled(db, archive.scope_id, ("episode", key), summary, cues, at)


def episode_ids(db: Connection, of: Sequence[Archive]) -> list[int]:
    found = (
        documents.find(db, each.scope_id, "episode", f"{each.address.name}/{each.address.number}")
        for each in of
    )
    return [document.id for document in found if document]


def index_summaries(db: Connection) -> None:
    for archive in _archives(db, ~sessions.c.deleted & (archives.c.summary != "")):
        index_summary(db, archive)


def repeats_earlier(db: Connection, archive: Archive) -> bool:
    same = select(archives.c.id).filter_by(session_id=archive.session_id, digest=archive.digest)
    return db.scalar(same.where(archives.c.number < archive.address.number).limit(1)) is not None


def _in(scope_id: int) -> ColumnElement[bool]:
    return (sessions.c.scope_id == scope_id) & ~sessions.c.deleted


def _archives(db: Connection, where: ColumnElement[bool]) -> Iterator[Archive]:
    for row in db.execute(_ARCHIVES.where(where)).all():
        address = Address(scope_of(row), "archive", row.name, row.number)
        occurred_at = datetime.fromtimestamp(row.occurred_at, UTC)
        yield from_row(Archive, row, address=address, occurred_at=occurred_at)
