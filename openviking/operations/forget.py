"""Forgetting a session or a project.

The preview runs in the caller's thread. The worker then erases the ledger's rows in one
transaction, removes the files, and purges the indexes and the database's freed pages.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from openviking.domain.lessons import Lesson
from openviking.domain.names import check_id, session_key
from openviking.domain.uris import Address, Scope, parse_uri
from openviking.engine import Engine
from openviking.errors import BusyError, InputError, NotFoundError, OpenVikingError, WorkspaceError
from openviking.index.position import Position
from openviking.index.search import Index
from openviking.operations.requests import submit_and_wait, sync_hand_edits, wait_for_result
from openviking.results.control import OUT_OF_REACH, ErasedLesson, Forgetting
from openviking.store import (
    cards,
    documents,
    erasure,
    footprint,
    forgotten,
    requests,
    sessions,
    tasks,
)
from openviking.store.cards import StoredCard
from openviking.store.db.database import BUSY_SECONDS, Ledger, advance
from openviking.store.files import inbox
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import find_scope, of_project, scope_by_id
from openviking.worker.requests import Handler, UnitOfWork, to_stored

_CLAIM_SECONDS = 120


@dataclass(frozen=True)
class ForgetArguments:
    # None means the whole project.
    sessions: list[int] | None


@dataclass(frozen=True)
class ForgetResult:
    """What is left to do outside the ledger."""

    # Files and folders to remove, relative to the workspace.
    paths: list[str]
    # Documents whose vectors must go.
    documents: list[int]
    # Tasks that must consolidate again.
    tasks: list[str]
    # The present digests of the files that must be rewritten.
    written: list[str]


def forget_session(engine: Engine, session: str, *, dry_run: bool) -> Forgetting:
    name = _session_name(engine, session)
    # A long-running worker watches the files, which is recent enough for a preview.
    if not (dry_run and engine.worker.long_running):
        sync_hand_edits(engine)
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        ids = footprint.sessions_named(db, scope_id, name)
        interrupted = [each.id for each in requests.unfinished(db, scope_id, FORGET.action)]
        if ids:
            report = _preview(db, scope_id, engine.scope, ids)
        elif forgotten.among(db, scope_id, [session_key(name)]):
            report = Forgetting()
        else:
            uri = Address(engine.scope, "session", name).uri
            raise NotFoundError(f"{uri} does not exist. `ov ls --kind session` lists the sessions.")
    _add_database_limits(engine, report)
    if not dry_run:
        results = [_resume(engine, request_id) for request_id in interrupted]
        if ids:
            results.append(submit_and_wait(engine, FORGET, ForgetArguments(ids)))
        _follow_tasks(engine, results)
        report.done = True
    return report


def forget_project(engine: Engine, *, dry_run: bool) -> Forgetting:
    sync_hand_edits(engine)
    report = Forgetting(out_of_reach=OUT_OF_REACH[2:])
    with engine.ledger.read() as db:
        if not (scopes := of_project(db, engine.scope)):
            raise NotFoundError(f"There is no project {engine.scope.project!r}.")
        for scope_id, scope in scopes.items():
            names = sessions.session_names(db, scope_id)
            report.sessions += [Address(scope, "session", name).uri for name in names]
            report.messages += sessions.count_messages(db, scope_id)
            report.trajectories += documents.count(db, scope_id, "trajectory")
            report.notes += documents.count(db, scope_id, "note")
            for stored in cards.all_live(db, scope_id):
                report.cards.append(stored.address.uri)
                report.lessons += _erased(stored, stored.card.lessons)
    _add_database_limits(engine, report)
    if not dry_run:
        submit_and_wait(engine, FORGET, ForgetArguments(None))
        report.done = True
    return report


def unfinished_notices(db: Connection, scope_id: int) -> list[str]:
    """For `ov status`."""
    unfinished = requests.unfinished(db, scope_id, FORGET.action)
    return [str(request.error or "A forget is being finished.") for request in unfinished]


def _session_name(engine: Engine, session: str) -> str:
    if isinstance(session, str) and "/" not in session:
        return check_id("session id", session.strip())
    address = parse_uri(str(session), engine.scope)
    if address.kind != "session":
        raise InputError(
            f"{address.uri} is not a session. Only a whole session can be forgotten; "
            "`ov why CARD` names those behind a lesson."
        )
    return address.name


def _erased(stored: StoredCard, lessons: Iterable[Lesson]) -> list[ErasedLesson]:
    return [ErasedLesson(stored.address.uri, e.text, e.by_hand, e.pinned) for e in lessons]


def _preview(db: Connection, scope_id: int, scope: Scope, ids: list[int]) -> Forgetting:
    found = footprint.trace(db, ids)
    live = [d for d in documents.by_ids(db, found.trajectories) if d.content is not None]
    uris = {Address(scope, "session", sessions.name_of(db, each)).uri for each in ids}
    report = Forgetting(sorted(uris), sessions.count_messages(db, scope_id, ids), len(live))
    report.consolidated_again = len(found.again)
    for touched in sorted(found.cards.values(), key=lambda each: each.stored.card.name):
        report.lessons += _erased(touched.stored, touched.going)
        if touched.is_emptied:
            report.cards.append(touched.stored.address.uri)
        for record in touched.records:
            if record.review == "pending" and record.authors & found.trajectories:
                report.reviews += 1
        supported = {n for n, source, _ in touched.links if source in found.trajectories}
        present = {lesson.id for lesson in touched.stored.card.lessons}
        report.weakened += len((supported - touched.doomed) & present)
    return report


def _add_database_limits(engine: Engine, report: Forgetting) -> None:
    if engine.ledger.is_shared:
        report.out_of_reach += ("PostgreSQL's write-ahead log, replicas and free space",)


def _resume(engine: Engine, request_id: int) -> ForgetResult:
    with engine.ledger.write() as db:
        requests.hurry(db, request_id)
    return wait_for_result(engine, FORGET, request_id)


def _follow_tasks(engine: Engine, results: Sequence[ForgetResult]) -> None:
    """Have this client learn again from the other sessions that lost a lesson."""
    with engine.ledger.read() as db:
        reopened = [tasks.get(db, task_id) for result in results for task_id in result.tasks]
    for task in filter(None, reopened):
        if task.plan.learner in engine.learners:
            engine.follow(task.id)


def _apply(unit: UnitOfWork, arguments: ForgetArguments) -> ForgetResult:
    db = unit.db
    scope = scope_by_id(db, unit.scope_id)
    if arguments.sessions is None:
        remains = erasure.erase_project(db, scope)
    else:
        for card_id in footprint.trace(db, arguments.sessions).cards:
            unit.open(card_id)
        remains = erasure.erase_sessions(db, unit.scope_id, scope, arguments.sessions)
    # A refusal that its caller has not read yet may quote a lesson.
    requests.replace_errors(db, "It was not done. Ask again.")
    advance(db, "forgets")
    # The keyword index keeps deleted entries until it merges, so have it rebuilt.
    advance(db, "rechecks")
    changed = documents.by_ids(db, remains.documents)
    written = [each.written_digest for each in changed if each.dirty and each.written_digest]
    return ForgetResult(remains.paths, remains.documents, remains.tasks, written)


def _after_commit(ledger: Ledger, request_id: int, result: ForgetResult) -> bool:
    if ledger.is_shared:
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
        for log in (workspace.root / inbox.FOLDER).glob("worker.*"):
            with suppress(FileNotFoundError):
                os.truncate(log, 0)


def _after_publish(ledger: Ledger, index: Index, result: ForgetResult) -> None:
    try:
        purge(ledger, index, result)
    except OpenVikingError as error:
        raise WorkspaceError(
            f"The forget is not finished: {error} It will be tried again."
        ) from error


def purge(ledger: Ledger, index: Index, result: ForgetResult) -> None:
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
        index.backend.purge_vectors(result.documents)
    ledger.scrub()


FORGET = Handler(
    "forget",
    ForgetArguments,
    ForgetResult,
    _apply,
    after_commit=_after_commit,
    after_publish=_after_publish,
    on_done=lambda db: advance(db, "purges"),
)
