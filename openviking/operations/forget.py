"""Previewing a forget, and asking for one."""

from collections.abc import Iterable

from sqlalchemy import Connection

from openviking.domain.cards import Lesson
from openviking.domain.names import check_id, session_key
from openviking.domain.uris import Address, Scope, parse_uri
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.requests import answer_to, submit_and_wait, sync_hand_edits
from openviking.results.control import OUT_OF_REACH, ErasedLesson, Forgetting
from openviking.store import cards, documents, footprint, forgotten, requests, sessions, tasks
from openviking.store.cards import StoredCard
from openviking.store.scopes import find_scope, of_project


def forget_session(engine: Engine, session: str, *, dry_run: bool) -> Forgetting:
    name = _session_name(engine, session)
    # For a preview, the watcher of a long-running worker has seen enough.
    if not (dry_run and engine.worker.long_running):
        sync_hand_edits(engine)
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        uri = Address(engine.scope, "session", name).uri
        ids = footprint.sessions_named(db, scope_id, name)
        unfinished = _unfinished(db, scope_id)
        if not ids and not forgotten.among(db, scope_id, [session_key(name)]):
            raise NotFoundError(f"{uri} does not exist. `ov ls --kind session` lists the sessions.")
        report = _preview(db, scope_id, engine.scope, ids) if ids else Forgetting()
    return _carried_out(engine, report, ids, unfinished, dry_run=dry_run)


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
    return _carried_out(engine, report, None, [], dry_run=dry_run)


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


def _unfinished(db: Connection, scope_id: int) -> list[int]:
    return [request.id for request in requests.unfinished(db, scope_id, "forget")]


def _preview(db: Connection, scope_id: int, scope: Scope, ids: list[int]) -> Forgetting:
    found = footprint.trace(db, ids)
    live = [d for d in documents.by_ids(db, found.trajectories) if d.content is not None]
    uris = {Address(scope, "session", sessions.name_of(db, each)).uri for each in ids}
    report = Forgetting(sorted(uris), sessions.count_messages(db, scope_id, ids), len(live))
    report.consolidated_again = len(found.again)
    for touched in sorted(found.cards.values(), key=lambda each: each.stored.card.name):
        report.lessons += _erased(touched.stored, touched.going)
        report.cards += [touched.stored.address.uri] if touched.is_emptied else []
        report.reviews += sum(
            e.review == "pending" and bool(e.authors & found.trajectories) for e in touched.records
        )
        supported = {n for n, source, _ in touched.links if source in found.trajectories}
        report.weakened += sum(
            e.id in supported - touched.doomed for e in touched.stored.card.lessons
        )
    return report


def _carried_out(
    engine: Engine,
    report: Forgetting,
    ids: list[int] | None,
    unfinished: list[int],
    *,
    dry_run: bool,
) -> Forgetting:
    """With no `ids` left, it was forgotten before, and only an interrupted purge remains."""
    if engine.ledger.is_shared:
        report.out_of_reach += ("PostgreSQL's write-ahead log, replicas and free space",)
    if dry_run:
        return report
    for request_id in unfinished:
        with engine.ledger.write() as db:
            requests.hurry(db, request_id)
    results = [answer_to(engine, request_id) for request_id in unfinished]
    results += [] if ids == [] else [submit_and_wait(engine, "forget", {"sessions": ids})]
    with engine.ledger.read() as db:
        owed = [tasks.get(db, task_id) for result in results for task_id in result["tasks"]]
    for task in filter(None, owed):
        if task.plan.learner in engine.learners:
            engine.follow(task.id)
    report.done = True
    return report
