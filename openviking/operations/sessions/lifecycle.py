"""Creating, appending to, committing and describing sessions, in the caller's thread.

Python and HTTP call the same functions. Where they differ, they pass different arguments.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any

from sqlalchemy import Connection

from openviking.domain.digests import digest
from openviking.domain.messages import Message
from openviking.domain.names import check_id, is_subagent_session
from openviking.domain.text import BYTES_PER_TOKEN, one_line
from openviking.domain.trajectories import read_outcome
from openviking.domain.turns import count_recent
from openviking.engine import Engine
from openviking.errors import (
    AlreadyExistsError,
    BusyError,
    InputError,
    MissingError,
    QueueFullError,
)
from openviking.operations.feedback import outcomes
from openviking.operations.lookup import at_least
from openviking.store.cards import lineage
from openviking.store.erasure import forgotten
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import find_scope
from openviking.store.sessions import imports, live_messages, session_facts, sessions
from openviking.store.sessions.session_facts import SessionFacts
from openviking.store.work import backlog, tasks, transitions
from openviking.transcripts import wire
from openviking.transcripts.frameworks import dumped
from openviking.transcripts.items import read_each
from openviking.transcripts.reading import read_message
from openviking.transcripts.transcript import Speaker
from openviking.transcripts.wire import Received

MOST_TOKENS = 10**9


@dataclass(frozen=True)
class LiveSize:
    """The messages that are not committed yet."""

    messages: int = 0
    tokens: int = 0


@dataclass(frozen=True)
class Appended:
    added: int
    live: LiveSize
    # Set if the session then committed by itself.
    task_id: str | None = None


@dataclass(frozen=True)
class Committed:
    """Both are None if there was nothing new to commit."""

    task_id: str | None = None
    archive_uri: str | None = None
    # False if only the outcome was new. The task then learns the last archive again.
    is_archived: bool = True


@dataclass(frozen=True)
class SessionDetails:
    facts: SessionFacts
    live: LiveSize
    trajectories: int
    experiences: int


@dataclass
class Commit:
    """An open transaction. Whoever makes a task in it sets `task_id`."""

    db: Connection
    workspace: Workspace
    trace: str | None
    task_id: str | None = None

    def result(self, max_pending: int | None) -> Committed:
        """If the new task overfills the queue, this raises, which rolls the commit back."""
        task = tasks.get(self.db, self.task_id) if self.task_id else None
        if task is None:
            return Committed()
        if max_pending is not None and backlog.depth(self.db) > max_pending:
            raise QueueFullError(
                f"{max_pending:,} tasks are waiting. The messages are kept; commit again later."
            )
        return Committed(task.id, task.archive.uri)


@contextmanager
def committing(engine: Engine, lock_timeout: float | None = None) -> Iterator[Commit]:
    """A transaction that may make a task. Once it is durable, the task is counted and announced."""
    engine.require_open()
    with engine.telemetry.traces.commit() as trace, engine.ledger.write(seconds=lock_timeout) as db:
        transaction = Commit(db, engine.ledger.workspace, trace)
        yield transaction
    if transaction.task_id:
        engine.telemetry.metrics.commit()
        engine.tracker.announce("archived", transaction.task_id)


def existing(db: Connection, engine: Engine, session_id: str) -> int:
    """The row of a session that must exist."""
    name = check_id("session id", session_id)
    row = sessions.find_session(db, find_scope(db, engine.scope), name)
    if row is None:
        raise MissingError("session", name)
    return row


def create(engine: Engine, session_id: str, *, exist_ok: bool, lock_timeout: float) -> None:
    name = check_id("session id", session_id)
    with engine.write_scope(lock_timeout) as (db, scope_id):
        if not exist_ok and sessions.find_session(db, scope_id, name):
            raise AlreadyExistsError("session", name)
        sessions.ensure_session(db, scope_id, name)


def read_chat(messages: Iterable[object]) -> list[Received]:
    """Messages in the shapes of OpenAI and Anthropic."""
    return read_each(
        dumped(messages), lambda raw: Received(read_message(raw).message, wire.id_of(raw), [])
    )


def read_wire(messages: Iterable[Mapping[str, Any]]) -> list[Received]:
    """Messages as the HTTP API carries them, which may name recalled memories."""
    return read_each(messages, wire.read)


def append(
    engine: Engine,
    session_id: str,
    received: Sequence[Received],
    *,
    retry_key: str | None = None,
    stamp: bool = False,
    auto_commit_tokens: int | None = None,
    follow: bool = False,
    lock_timeout: float | None = None,
) -> Appended:
    """Store all of the messages, or on an error none. A missing session is made.

    A message whose id was seen before is dropped, and `retry_key` stands in for missing ids.
    `stamp` gives undated messages the present time.
    """
    name = check_id("session id", session_id)
    if (
        auto_commit_tokens is not None
        and at_least(0, "auto_commit_tokens", auto_commit_tokens) > MOST_TOKENS
    ):
        raise InputError(f"auto_commit_tokens is at most {MOST_TOKENS:,}.")
    messages = engine.redact(each.message for each in received)
    with engine.write_scope(lock_timeout) as (db, scope_id):
        row = sessions.ensure_session(db, scope_id, name)
        if is_subagent_session(name):
            sessions.note_speaker(db, row, "agent")
        identities = _identities(name, received, messages, retry_key)
        messages = _take_unseen(db, scope_id, row, identities, messages)
        messages = [message for message in messages if message.parts]
        if stamp or _resumes_dated(db, row, messages):
            now = datetime.now(UTC)
            messages = [message.but(created_at=message.created_at or now) for message in messages]
        live_messages.append(db, row, messages)
        if contexts := [uri for each in received for uri in each.contexts]:
            session_facts.note_used(db, engine.scope, row, contexts)
        live = _live_size(db, row)
        threshold = sessions.update_threshold(db, row, auto_commit_tokens)
    if not threshold or live.tokens <= threshold:
        return Appended(len(messages), live)
    task_id = _commit_older_turns(engine, name, row, threshold, follow)
    with engine.ledger.read() as db:
        return Appended(len(messages), _live_size(db, row), task_id)


def _resumes_dated(db: Connection, row: int, messages: Sequence[Message]) -> bool:
    """Whether undated messages follow dated ones, whose age their archive would otherwise take.

    A reply that comes together with its dated prompt is as old as that prompt.
    """
    undated = list(takewhile(lambda message: not message.created_at, reversed(messages)))
    if len(undated) < len(messages):
        return any(message.role == "user" and message.text for message in undated)
    return bool(undated) and live_messages.has_dates(db, row)


def _commit_older_turns(
    engine: Engine, name: str, row: int, threshold: int, follow: bool
) -> str | None:
    """The messages are stored, so a commit that cannot be made now is left to the next append."""
    with engine.ledger.read() as db:
        keep = count_recent(list(live_messages.load(db, row).values()), threshold // 2)
    max_pending = None if follow else engine.config.server.max_pending_tasks
    with suppress(BusyError, QueueFullError):
        return commit(engine, name, None, keep, follow=follow, max_pending=max_pending).task_id
    return None


def commit(
    engine: Engine,
    session_id: str,
    outcome: str | None,
    keep_recent_count: int,
    *,
    follow: bool,
    must_exist: bool = False,
    bulk: bool = False,
    max_pending: int | None = None,
    lock_timeout: float | None = None,
    retry_key: str | None = None,
) -> Committed:
    """Archive all but the newest `keep_recent_count` messages, and make the task that learns.

    With `follow`, this client waits for the task when it closes, and calls its hooks.
    A `bulk` task gives way to live commits. With the same `retry_key`, it is done only once.
    """
    name = check_id("session id", session_id)
    verdict = read_outcome(outcome)
    at_least(0, "keep_recent_count", keep_recent_count)
    with committing(engine, lock_timeout) as transaction:
        db = transaction.db
        scope_id = find_scope(db, engine.scope)
        row = sessions.find_session(db, scope_id, name)
        if row is None:
            if must_exist:
                raise MissingError("session", name)
            return Committed()
        new_id = retry_key and digest("commit", str(row), retry_key)[:16]
        if new_id and (made := tasks.get(db, new_id)):
            return Committed(made.id, made.archive.uri)
        again = outcomes.by_commit(db, row, verdict, engine.config.learner, bulk=bulk)
        if archive := sessions.freeze(db, engine.ledger.workspace, row, verdict, keep_recent_count):
            speaker: Speaker = "agent" if is_subagent_session(name) else "unknown"
            plan = engine.plan_for(engine.plan(), speaker)
            transaction.task_id = transitions.create(
                db, scope_id, row, archive, plan, None, transaction.trace, new_id
            )
            if bulk:
                transitions.mark_bulk(db, transaction.task_id)
        elif verdict and verdict != "unknown":
            again += outcomes.change(db, row, verdict, engine.config.learner, bulk=bulk).tasks
        committed = transaction.result(max_pending)
        if not archive and again and (task := tasks.get(db, again[-1])):
            committed = Committed(task.id, task.archive.uri, is_archived=False)
    for task_id in filter(None, [*again, transaction.task_id]):
        if follow:
            engine.follow(task_id)
        else:
            engine.worker.wake()
    return committed


def note_used(engine: Engine, session_id: str, uris: Sequence[str], lock_timeout: float) -> None:
    """Record which memories the session's agent was shown."""
    with engine.ledger.write(seconds=lock_timeout) as db:
        row = existing(db, engine, session_id)
        session_facts.note_used(db, engine.scope, row, [one_line(uri) for uri in uris])


def last_changes(engine: Engine) -> dict[str, float]:
    """When each of the scope's sessions last changed, by name."""
    with engine.read_scope() as (db, scope_id):
        return session_facts.listed(db, scope_id)


def describe(engine: Engine, session_id: str) -> SessionDetails:
    with engine.ledger.read() as db:
        row = existing(db, engine, session_id)
        return SessionDetails(
            facts=session_facts.facts(db, row),
            live=_live_size(db, row),
            trajectories=len(session_facts.trajectory_names(db, row)),
            experiences=lineage.count_cards_fed(db, row),
        )


def read_archive(engine: Engine, session_id: str, number: int) -> tuple[str, list[Message]] | None:
    """An archive's summary and messages, or None if the session has no such archive."""
    with engine.ledger.read() as db:
        for archive in sessions.archives_of(db, existing(db, engine, session_id)):
            if archive.address.number == number:
                return archive.summary or "", sessions.archived_messages(db, archive.id)
    return None


def _live_size(db: Connection, row: int) -> LiveSize:
    number, size = live_messages.size(db, row)
    return LiveSize(number, math.ceil(size / BYTES_PER_TOKEN))


def _identities(
    name: str, received: Sequence[Received], messages: Sequence[Message], retry_key: str | None
) -> list[str | None]:
    """What each message is recognised by when it is sent again, or None if it has no id."""
    identities: list[str | None] = []
    # The ids of the messages that made each call. A result often has no id of its own.
    callers: dict[str, str | None] = {}
    for position, (each, message) in enumerate(zip(received, messages, strict=True)):
        results = (callers.get(tool.call_id) for tool in message.tools if not tool.is_call)
        given = each.id or next(results, None) or (retry_key and f"{retry_key} {position}")
        callers |= {tool.call_id: each.id for tool in message.tools if tool.is_call}
        # The blocks of one reply may share its id, so the content counts too.
        content = message.but(created_at=None)
        identities.append(digest(name, given, content.to_json()) if given else None)
    return identities


def _take_unseen(
    db: Connection,
    scope_id: int,
    row: int,
    identities: Sequence[str | None],
    messages: Sequence[Message],
) -> list[Message]:
    """The messages that were neither stored nor forgotten before. They are now marked as seen."""
    if not (known := [identity for identity in identities if identity]):
        return list(messages)
    seen = {*imports.sessions_holding(db, scope_id, known), *forgotten.among(db, scope_id, known)}
    seen.update(forgotten.expired_among(db, scope_id, known))
    unseen = []
    fresh = []
    for identity, message in zip(identities, messages, strict=True):
        if identity in seen:
            continue
        unseen.append(message)
        if identity:
            seen.add(identity)
            fresh.append(identity)
    if fresh:
        imports.note_seen(db, scope_id, row, fresh)
    return unseen
