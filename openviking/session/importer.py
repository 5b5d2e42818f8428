"""Putting transcripts into the ledger, each message once."""

from dataclasses import dataclass

from sqlalchemy import Connection

from openviking.domain.names import id_problem, safe_name
from openviking.errors import InputError
from openviking.store import imports, sessions, tasks
from openviking.store.tasks import Plan
from openviking.transcripts.transcript import Transcript


@dataclass(frozen=True)
class Stored:
    # The task for what was new, if anything was.
    task_id: str | None
    # Unfinished tasks of an earlier import of the same session.
    adopted: list[str]


def store_transcript(
    db: Connection, scope_id: int, import_id: str, plan: Plan, transcript: Transcript, stem: str
) -> Stored:
    identities = transcript.identities
    holders = imports.sessions_holding(db, scope_id, identities)
    known = next((n for n, each in enumerate(identities) if each not in holders), len(identities))
    last = identities[known - 1] if known else None
    if known == len(identities):
        return Stored(None, imports.adopt(db, import_id, holders[identities[-1]]))
    if last and imports.head(db, holders[last]) == last:
        session_id, start = holders[last], known
    else:
        # It may open like another session, but it goes on differently.
        name = _free_name(db, scope_id, transcript, stem)
        session_id, start = sessions.ensure_session(db, scope_id, name), 0
    adopted = imports.adopt(db, import_id, session_id) if start else []
    sessions.append(db, session_id, transcript.messages[start:])
    imports.record(db, scope_id, session_id, identities[known:])
    archive_id = sessions.freeze(db, session_id, transcript.outcome)
    if archive_id is None:
        return Stored(None, adopted)
    return Stored(tasks.create(db, scope_id, session_id, archive_id, plan, import_id), adopted)


def _free_name(db: Connection, scope_id: int, transcript: Transcript, stem: str) -> str:
    given = transcript.name
    try:
        if not id_problem(given) and sessions.find_session(db, scope_id, given) is None:
            return given
    except InputError:
        pass  # taken, in another letter case
    return f"{safe_name(given or stem)}-{transcript.identities[-1][:12]}"
