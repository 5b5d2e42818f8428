"""Replaces what an older release made of a transcript with today's reading, for `--reread`.

The archives keep their numbers and their identities. A relearning then replaces their lessons.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from openviking.domain.messages import Message, pair_results
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.operations.imports.dedupe import joined
from openviking.store.db.rows import insert, update_row
from openviking.store.db.schema import archives, messages
from openviking.store.db.schema import sessions as sessions_table
from openviking.store.scopes import find_scope
from openviking.store.sessions import imports, sessions
from openviking.transcripts.transcript import Transcript, TranscriptEntry


class Rereader:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # By session, the entries of earlier parts whose archive ends in a later part.
        self._carried: dict[int, list[TranscriptEntry]] = {}
        self.sessions: dict[int, Scope] = {}

    def take(self, scope: Scope, session_id: int, transcript: Transcript) -> None:
        ledger = self._engine.ledger
        entries = [*self._carried.pop(session_id, ()), *transcript.entries]
        entries = list({entry.identity: entry for entry in entries}.values())
        with ledger.write() as db:
            rows = db.execute(select(archives).filter_by(session_id=session_id)).all()
            # Format 1 did not record which archive each message went into.
            if not all(row.imported for row in rows):
                return
            old = {row.id: row.imported.split() for row in rows if row.reading != "current"}
            grouped = _by_archive(db, scope, session_id, transcript, entries, old)
            for archive_id, own in grouped.items():
                if not {entry.identity for entry in own}.issuperset(old[archive_id]):
                    self._carried[session_id] = own
                    continue
                _replace(db, session_id, archive_id, joined(own))
                location = sessions.get_archive(db, archive_id).address.location
                ledger.workspace.remove([f"{location}/messages.jsonl"])
                self.sessions[session_id] = scope


def _by_archive(
    db: Connection,
    scope: Scope,
    session_id: int,
    transcript: Transcript,
    entries: Sequence[TranscriptEntry],
    identities: dict[int, list[str]],
) -> dict[int, list[TranscriptEntry]]:
    archive_of = {each: archive for archive, own in identities.items() for each in own}
    holders = imports.sessions_holding(db, find_scope(db, scope), [e.identity for e in entries])
    grouped: dict[int, list[TranscriptEntry]] = {}
    shared: list[TranscriptEntry] = []
    for entry in entries:
        if archive_id := archive_of.get(entry.identity):
            grouped.setdefault(archive_id, []).extend([*shared, entry])
            shared = []
        elif not transcript.keyed and holders.get(entry.identity, session_id) != session_id:
            # A session with no id holds its own copy of an opening that another had first.
            shared.append(entry)
    return grouped


def _replace(db: Connection, session_id: int, archive_id: int, new: Sequence[Message]) -> None:
    db.execute(messages.delete().filter_by(archive_id=archive_id))
    bodies = [each.to_json() for each in pair_results(new) if each.parts]
    last = db.execute(select(sessions_table.c.last_seq).filter_by(id=session_id)).scalar_one()
    common = {"session_id": session_id, "archive_id": archive_id}
    insert(db, messages, [{**common, "seq": n, "body": b} for n, b in enumerate(bodies, last + 1)])
    update_row(db, sessions_table, session_id, last_seq=last + len(bodies))
    update_row(db, archives, archive_id, reading="replaced", filed=False)
