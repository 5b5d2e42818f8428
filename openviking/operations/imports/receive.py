"""A server's side of `ov import --url`, in a request's thread. `remote.py` is the sender's side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection

from openviking.domain.messages import Message
from openviking.domain.names import check_id
from openviking.domain.text import well_formed
from openviking.domain.trajectories import read_outcome
from openviking.engine import Engine
from openviking.errors import ConflictError, ImportStoppedError, InputError, NotFoundError
from openviking.operations.feedback import outcomes
from openviking.operations.imports import dedupe
from openviking.operations.imports.local import progress_of, results_of
from openviking.operations.sessions.lifecycle import (
    Appended,
    Commit,
    Committed,
    LiveSize,
    committing,
)
from openviking.store.erasure import forgotten
from openviking.store.scopes import ensure_scope, find_scope
from openviking.store.sessions import imports, sessions, staging
from openviking.transcripts.transcript import Speaker, Transcript, TranscriptEntry


@dataclass(frozen=True)
class TranscriptOutline:
    """A transcript with nothing of its messages but their identities."""

    identities: Sequence[str]
    name: str
    stem: str
    keyed: bool
    is_log: bool
    revive: bool
    after: str | None
    siblings: Collection[int]
    outcome: str | None


@dataclass(frozen=True)
class StagedTranscript:
    """A transcript whose messages were sent in batches, under `token`."""

    import_id: str
    token: str
    count: int
    identities: Sequence[str]
    outcome: str | None
    mode: str | None
    speaker: Speaker
    bulk: bool


SenderState = Literal["reading", "read", "done", "stopped"]


def begin(engine: Engine, mode: str | None, paths: str | None) -> dict[str, str]:
    plan = engine.plan(mode)
    with engine.ledger.write() as db:
        import_id = imports.begin(db, engine.scope, paths)
    return {"import_id": import_id, "learner": plan.learner, "mode": plan.mode}


def report_in(
    engine: Engine, import_id: str, state: SenderState, mode: str | None, *, full_report: bool
) -> dict[str, Any]:
    """Record how far the sender is, and return how far the learning is."""
    with engine.ledger.write() as db:
        since = _began_at(db, engine, import_id)
        if state == "stopped":
            imports.stop(db, import_id)
        else:
            imports.report_in(db, import_id, state)
    with engine.ledger.read() as db:
        result = {"tasks": progress_of(db, import_id), "stopped": imports.is_stopped(db, import_id)}
        if full_report:
            result["report"] = results_of(db, import_id, since, engine.plan(mode))
    return result


def place(engine: Engine, import_id: str, outline: TranscriptOutline) -> dict[str, Any]:
    """Which of a transcript's messages are new, and which session they go into."""
    blank = Message(role="user", parts=())
    # Each entry carries its position as its reply id, so that the new ones can be named.
    entries = [TranscriptEntry(each, blank, str(n)) for n, each in enumerate(outline.identities)]
    outcome = read_outcome(outline.outcome)
    transcript = Transcript(
        well_formed(outline.name), entries, outcome, outline.keyed, outline.after, outline.is_log
    )
    # Reviving a forgotten session removes its marks, which is a write.
    transaction = engine.ledger.write() if outline.revive else engine.ledger.read()
    with transaction as db:
        _require_running(db, engine, import_id)
        history = dedupe.History(db, find_scope(db, engine.scope), revive=outline.revive)
        default = None
        if imports.began_at(db, import_id, engine.scope) is None:
            # The default user began this import, and sends another user's session.
            default_id = find_scope(db, engine.scope.default)
            default = dedupe.History(db, default_id, revive=outline.revive)
        found = dedupe.place(history, transcript, outline.stem, set(outline.siblings), default)
        undone = history.undone(import_id, found.session_id)
    if found.has_new_outcome and found.session_id:
        with engine.ledger.write() as db:
            outcomes.by_import(db, found.session_id, outcome, engine.config.learner, bulk=True)
        engine.worker.wake()
    return {
        "new_outcome": found.has_new_outcome,
        "session": found.session_id,
        "session_id": found.name,
        "undone": bool(undone),
        "positions": [int(entry.reply_id or 0) for entry in found.entries],
        "unseen": found.unseen,
        "forgotten": found.forgotten,
        "with_default_user": found.is_with_default_user,
    }


def adopt(engine: Engine, import_id: str, session: int) -> int:
    """Resume the tasks that an earlier import of a session left undone. Returns their number."""
    with engine.ledger.write() as db:
        _require_running(db, engine, import_id)
        if not sessions.is_in(db, find_scope(db, engine.scope), session):
            raise NotFoundError("There is no such session.")
        undone = [task.id for task in imports.left_undone(db, import_id, session)]
        imports.adopt(db, import_id, undone)
    engine.worker.wake()
    return len(undone)


def stage(
    engine: Engine,
    import_id: str,
    token: str,
    offset: int,
    messages: Sequence[Message],
    lock_timeout: float,
) -> Appended:
    """Keep one batch apart from any session, until its transcript is committed."""
    redacted = engine.redact(messages)
    with engine.write_scope(lock_timeout) as (db, scope_id):
        _require_running(db, engine, import_id)
        added, total = staging.put(db, scope_id, token, offset, redacted)
    return Appended(added, LiveSize(total))


def commit(
    engine: Engine,
    session_id: str,
    staged: StagedTranscript,
    *,
    max_pending: int,
    lock_timeout: float,
) -> tuple[int, Committed]:
    """Store a staged transcript as an archive. Returns its session's row as well."""
    name = check_id("session id", session_id)
    with committing(engine, lock_timeout) as transaction:
        row = _store(engine, transaction, name, staged)
        committed = transaction.result(max_pending)
    if committed.task_id:
        engine.worker.wake()
    return row, committed


def _store(engine: Engine, transaction: Commit, name: str, staged: StagedTranscript) -> int:
    db = transaction.db
    outcome = read_outcome(staged.outcome)
    identities = list(dict.fromkeys(staged.identities))
    _require_running(db, engine, staged.import_id)
    if not identities:
        raise InputError("An import's commit needs its `identities`.")
    scope_id = ensure_scope(db, engine.scope)
    messages = staging.take(db, scope_id, staged.token, staged.count)
    known = imports.sessions_holding(db, scope_id, identities)
    if len(known) == len(identities):
        # The sender is repeating a commit whose answer it did not get.
        return known[identities[-1]]
    if known or forgotten.among(db, scope_id, identities[-1:]) or len(messages) != staged.count:
        raise ConflictError("Part of it is missing, or was imported meanwhile. Place it again.")
    plan = engine.plan_for(engine.plan(staged.mode), staged.speaker)
    import_id = staged.import_id if staged.bulk else None
    new = dedupe.Delivery(name, messages, identities, outcome, plan, import_id, staged.speaker)
    row, _ = dedupe.store(transaction, scope_id, new)
    return row


def _began_at(db: Connection, engine: Engine, import_id: str) -> float:
    since = imports.began_at(db, import_id, engine.scope)
    if since is None:
        raise NotFoundError("There is no such import.")
    return since


def _require_running(db: Connection, engine: Engine, import_id: str) -> None:
    """The default user's import may bring any user's sessions, if its key opens both."""
    if engine.access.user or imports.began_at(db, import_id, engine.scope.default) is None:
        _began_at(db, engine, import_id)
    if imports.is_stopped(db, import_id):
        raise ImportStoppedError("The import was stopped.")
