"""Forgetting a session, a user or a project.

The preview runs in the caller's thread. The worker then erases the ledger's rows in one
transaction, and `purge` clears what is outside them.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from openviking.domain.digests import session_key
from openviking.domain.lessons import Lesson, is_own
from openviking.domain.text import count
from openviking.domain.uris import Address, Scope, names_personal_profile
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.learning.learners import LEARNERS, learner_class
from openviking.operations.erase import outside, purge
from openviking.operations.erase.hook_files import HookFiles
from openviking.operations.erase.purge import Purge
from openviking.operations.handbook.refresh import catch_up
from openviking.operations.lookup import session_name
from openviking.operations.personal import erase as personal
from openviking.operations.read.receipts import take_receipts
from openviking.operations.requests import submit_and_wait, sync_hand_edits, wait_for_result
from openviking.results.control import OUT_OF_REACH, ErasedLesson, Forgetting
from openviking.store import documents
from openviking.store.cards import cards
from openviking.store.cards.cards import StoredCard
from openviking.store.erasure import erasure, footprint, forgotten, leftovers, stand_ins
from openviking.store.erasure.erasure import Remains
from openviking.store.erasure.footprint import Footprint, Touched
from openviking.store.erasure.stand_ins import StandIns
from openviking.store.files import archive_files
from openviking.store.files.archive_files import SessionFolder
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import find_scope, of_project
from openviking.store.sessions import sessions, trajectories
from openviking.store.sharing import departure
from openviking.store.sharing.departure import Departure
from openviking.store.sharing.shared_cards import SharedCards
from openviking.store.sharing.vocabulary import Vocabulary
from openviking.store.work import handouts, owed_trajectories, requests, tasks
from openviking.worker.requests import UnitOfWork


@dataclass(frozen=True)
class ForgetArguments:
    # None means the whole project.
    sessions: list[int] | None
    # Sessions that only their files know of.
    names: tuple[str, ...] = ()
    # With this, `sessions` is not read: all of the user goes.
    whole_user: bool = False


@dataclass(frozen=True)
class _Plan:
    """What a forget does. The preview describes one, and the worker carries one out."""

    folders: list[SessionFolder]
    found: Footprint
    stand_ins: StandIns
    departure: Departure


def forget_session(engine: Engine, session: str, *, dry_run: bool) -> Forgetting:
    name = session_name(engine, session)
    # A long-running worker watches the files, which is recent enough for a preview.
    if not (dry_run and engine.worker.long_running):
        sync_hand_edits(engine)
    workspace = engine.ledger.workspace
    with engine.read_scope() as (db, scope_id):
        interrupted = [each.id for each in requests.unfinished(db, scope_id, FORGET.action)]
        ids = footprint.sessions_named(db, scope_id, name)
        ids += footprint.sessions_quoting(db, ids)
        known = {sessions.name_of(db, each) for each in ids}
        plan = _plan(db, workspace, scope_id, engine.scope, ids, {name, *known})
        names = {folder.name for folder in plan.folders}
        if not ids and (plan.found.trajectories or _hook_files(engine).awaits(name)):
            names.add(name)
        if ids or names:
            report = _preview(db, engine, scope_id, ids, names | known, plan)
        elif forgotten.among(db, scope_id, [session_key(name)]):
            report = Forgetting()
        else:
            uri = Address(engine.scope, "session", name).uri
            raise NotFoundError(f"{uri} does not exist. `ov ls --kind session` lists the sessions.")
    _add_database_limits(engine, report)
    if not dry_run:
        results = [_resume(engine, request_id) for request_id in interrupted]
        if ids or names:
            arguments = ForgetArguments(ids, tuple(sorted(names - known)))
            results.append(submit_and_wait(engine, FORGET, arguments))
        _hook_files(engine).clear_sessions({name, *names, *known})
        report.tasks = _follow_tasks(engine, [each for result in results for each in result.tasks])
        report.done = not report.unreached
        catch_up(engine)
    return report


def forget_user(engine: Engine, *, dry_run: bool) -> Forgetting:
    scope = engine.scope
    if scope.is_shared:
        raise InputError(f"{scope.user} is no user. It holds the cards that the users share.")
    sync_hand_edits(engine)
    sync_hand_edits(engine.within(scope.shared))
    with engine.ledger.read() as db:
        if not (scope_id := find_scope(db, scope)):
            raise NotFoundError(f"The project {scope.project!r} has no user {scope.user!r}.")
        ids = footprint.sessions_named(db, scope_id, None)
        names = {sessions.name_of(db, each) for each in ids}
        plan = _plan(db, engine.ledger.workspace, scope_id, scope, ids, names, whole_user=True)
        report = Forgetting()
        _add_scope(db, report, scope_id, scope)
        for touched in plan.found.cards.values():
            if personal.is_personal(touched):
                _add_personal(report, touched)
            elif touched.stored.scope_id != scope_id:
                _add_shared_card(report, touched, plan, engine.shared_cards(db))
        report.consolidated_again = len(plan.stand_ins.trajectories)
        report.needs = _needs(db, engine, plan.stand_ins.trajectories)
        elsewhere = {n: e for n, e in plan.found.cards.items() if e.stored.scope_id != scope_id}
        outside.add_footprint(db, engine, report, replace(plan.found, cards=elsewhere))
        outside.add_scopes(db, engine, report, [scope_id])
        if rest_id := personal.scope_left_behind(db, scope, engine.access):
            report.lessons = [e for e in report.lessons if not names_personal_profile(e.card)]
            _add_scope(db, report, rest_id, scope.personal)
            report.cards = list(dict.fromkeys(report.cards))
    _add_database_limits(engine, report)
    if not dry_run:
        take_receipts(engine, remote=False)
        result = submit_and_wait(engine, FORGET, ForgetArguments([], whole_user=True))
        _hook_files(engine).clear_user(names)
        _follow_tasks(engine, result.tasks)
        catch_up(engine.within(scope.shared))
        if rest_id:
            forget_user(engine.within(scope.personal), dry_run=False)
        report.done = True
    return report


def forget_project(engine: Engine, *, dry_run: bool) -> Forgetting:
    engine.access.require_operator("forget a whole project")
    sync_hand_edits(engine)
    report = Forgetting(out_of_reach=OUT_OF_REACH[2:])
    every_name: list[str] = []
    with engine.ledger.read() as db:
        if not (scopes := of_project(db, engine.scope)):
            raise NotFoundError(f"There is no project {engine.scope.project!r}.")
        for scope_id, scope in scopes.items():
            every_name += sessions.session_names(db, scope_id)
            _add_scope(db, report, scope_id, scope)
        outside.add_scopes(db, engine, report, scopes)
        for found in personal.touched_by_project(db, engine.scope).values():
            _add_personal(report, *found.cards.values())
    _add_database_limits(engine, report)
    if not dry_run:
        take_receipts(engine, remote=False)
        submit_and_wait(engine, FORGET, ForgetArguments(None))
        _hook_files(engine).clear_project(every_name)
        report.done = True
    return report


def _add_scope(db: Connection, report: Forgetting, scope_id: int, scope: Scope) -> None:
    names = sessions.session_names(db, scope_id)
    report.sessions += [Address(scope, "session", name).uri for name in names]
    report.messages += sessions.count_messages(db, scope_id)
    report.trajectories += documents.count(db, scope_id, "trajectory")
    report.notes += documents.count(db, scope_id, "note")
    for stored in cards.all_live(db, scope_id):
        report.cards.append(stored.address.uri)
        report.lessons += [_erased(stored, lesson) for lesson in stored.card.lessons]


def _add_personal(report: Forgetting, touched: Touched) -> None:
    report.lessons += [_erased(touched.stored, lesson) for lesson in touched.going]


def _hook_files(engine: Engine) -> HookFiles:
    """The caller clears them, since with PostgreSQL the worker may be on another machine."""
    return HookFiles(engine.ledger.workspace.root, engine.config.file, engine.scope)


def _erased(stored: StoredCard, lesson: Lesson) -> ErasedLesson:
    return ErasedLesson(stored.address.uri, lesson.text, is_own(lesson), lesson.pinned)


def _plan(
    db: Connection,
    workspace: Workspace,
    scope_id: int,
    scope: Scope,
    ids: Collection[int],
    names: Collection[str],
    *,
    whole_user: bool = False,
) -> _Plan:
    """The files count too, since the ledger may be lost, older than they are, or newer."""
    addresses = {Address(scope, "session", name) for name in names}
    with workspace.guarded():
        folders = {
            each for at in addresses for each in archive_files.session_folders(workspace, at)
        }
    addresses |= {Address(scope, "session", folder.name) for folder in folders}
    own = footprint.trajectories_of(db, scope_id, ids, addresses)
    leaving = departure.of_sessions(db, scope, ids, whole_user=whole_user)
    found = footprint.trace(db, scope_id, own, leaving.tainted)
    return _Plan(list(folders), found, stand_ins.choose(db, found), leaving)


def _preview(
    db: Connection, engine: Engine, scope_id: int, ids: list[int], names: set[str], plan: _Plan
) -> Forgetting:
    found = plan.found
    scope = engine.scope
    report = Forgetting(sorted(Address(scope, "session", name).uri for name in names))
    on_disk = sum(folder.messages for folder in plan.folders)
    report.messages = max(sessions.count_messages(db, scope_id, ids), on_disk)
    report.trajectories = sum(
        d.content is not None for d in documents.by_ids(db, found.trajectories)
    )
    for touched in sorted(found.cards.values(), key=lambda each: each.stored.card.name):
        if touched.stored.scope_id == scope_id:
            _add_card(report, touched, plan)
        elif personal.is_personal(touched):
            _add_personal(report, touched)
        else:
            _add_shared_card(report, touched, plan, engine.shared_cards(db))
    report.consolidated_again = len(plan.stand_ins.trajectories)
    report.needs = _needs(db, engine, plan.stand_ins.trajectories)
    outside.add_footprint(db, engine, report, found)
    workspace = engine.ledger.workspace
    with workspace.guarded():
        report.unreached = leftovers.find(db, workspace, scope_id, scope, ids, found)
    return report


def _add_shared_card(
    report: Forgetting, touched: Touched, plan: _Plan, shared: SharedCards
) -> None:
    """It lists only the lessons that this user may read."""
    whole = Forgetting()
    _add_card(whole, touched, plan)
    uri = shared.address_of(touched.stored).uri
    readable = {lesson.text for lesson in shared.seen(touched.stored.card).lessons}
    report.lessons += [replace(each, card=uri) for each in whole.lessons if each.text in readable]
    if whole.cards and readable:
        report.cards.append(uri)
    report.reviews += whole.reviews
    report.weakened += whole.weakened


def _add_card(report: Forgetting, touched: Touched, plan: _Plan) -> None:
    stored = touched.stored
    own = plan.found.trajectories

    def described(lesson: Lesson) -> ErasedLesson:
        key = (stored.id, lesson.id)
        return replace(
            _erased(stored, lesson),
            relearned_from=plan.stand_ins.count_for(key),
            supporters=plan.stand_ins.supporters.get(key, 0),
        )

    report.lessons += map(described, touched.going)
    if touched.is_emptied:
        report.cards.append(stored.address.uri)
    for record in touched.records:
        if record.review != "pending":
            continue
        kept = erasure.kept_changes(record, touched, plan.found)
        dropped = [
            each.lesson for each in record.changes if each not in kept and each.op != "confirm"
        ]
        report.dropped_edits += [replace(described(each), in_review=True) for each in dropped]
        if dropped or record.authors & own:
            report.reviews += 1
    left = set("\n".join(touched.prose.values()).split("\n"))
    for line in "\n".join(stored.card.prose.values()).split("\n"):
        if line.strip() and line not in left:
            report.copied_lines.append(ErasedLesson(stored.address.uri, line, True, False))
    report.rejections += len(erasure.banned_by(touched, plan.found))
    supported = {n for n, source, _ in touched.links if source in own}
    present = {lesson.id for lesson in stored.card.lessons}
    report.weakened += len((supported - touched.doomed) & present)


def _needs(db: Connection, engine: Engine, again: Collection[int]) -> list[str]:
    plans, needs = [], []
    for each in again:
        trajectory, task_id = trajectories.read(db, each)
        if not (trajectory and (task := tasks.get(db, task_id or ""))):
            continue
        if handouts.needs_agent(db, task, each, trajectory):
            needs = ["An agent that runs `ov learn`. Some lessons are missing until one does."]
        else:
            plans.append(task.plan)
    if any(plan.learner not in engine.learners for plan in plans):
        needs.append("A [vlm] model, which is not set. The lessons are missing until one is.")
    elif calls := sum(not engine.learners[plan.learner].instant for plan in plans):
        needs.append(
            f"About {count(calls, 'call')} to the model. The lessons are missing until it answers."
        )
    if plans and (engine.config.memory.review or any(plan.review for plan in plans)):
        needs.append("Your approval in review, even for lessons that you approved before.")
    return needs


def _add_database_limits(engine: Engine, report: Forgetting) -> None:
    if engine.ledger.is_postgres:
        report.out_of_reach += ("PostgreSQL's write-ahead log, replicas and free space",)


def _resume(engine: Engine, request_id: int) -> Purge:
    with engine.ledger.write() as db:
        requests.hurry(db, request_id)
    return wait_for_result(engine, FORGET, request_id)


def _follow_tasks(engine: Engine, task_ids: Sequence[str]) -> list[str]:
    """Have this client learn again from the sessions that lost a lesson. Returns the user's own."""
    with engine.ledger.read() as db:
        reopened = list(filter(None, (tasks.get(db, task_id) for task_id in task_ids)))
    for task in reopened:
        if task.plan.learner in engine.learners:
            engine.follow(task.id)
    return [task.id for task in reopened if task.archive.scope == engine.scope]


def _apply(unit: UnitOfWork, arguments: ForgetArguments) -> Purge:
    db = unit.db
    if arguments.sessions is None:
        remains = personal.erase_for_project(unit) + erasure.erase_project(db, unit.scope)
        task_ids: list[str] = []
    elif arguments.whole_user:
        every = footprint.sessions_named(db, unit.scope_id, None)
        remains, task_ids = _erase(unit, every, whole_user=True)
        remains += erasure.erase_user(db, unit.scope_id, unit.scope)
    else:
        ids = [*arguments.sessions]
        ids += [sessions.ensure_session(db, unit.scope_id, name) for name in arguments.names]
        remains, task_ids = _erase(unit, ids)
    return purge.begin(db, remains, task_ids)


def _erase(
    unit: UnitOfWork, ids: list[int], *, whole_user: bool = False
) -> tuple[Remains, list[str]]:
    """Also returns the tasks that must learn again."""
    db = unit.db
    names = {sessions.name_of(db, each) for each in ids} - {""}
    make_plan = partial(
        _plan, db, unit.workspace, unit.scope_id, unit.scope, ids, names, whole_user=whole_user
    )
    # Opening a card takes in any hand edit, which may change the plan.
    for card_id in make_plan().found.cards:
        if not (whole_user and cards.by_id(db, card_id).scope_id == unit.scope_id):
            unit.open(card_id)
    plan = make_plan()
    Vocabulary(db, plan.departure.shared_id).drop(unit.scope_id, plan.departure.keys)
    remains = erasure.erase_sessions(
        db, unit.scope_id, unit.scope, ids, plan.found, plan.stand_ins, plan.folders
    )
    personal.release(db, plan.found)
    quick = [name for name in LEARNERS if learner_class(name).instant]
    return remains, owed_trajectories.owe_again(db, plan.stand_ins.trajectories, quick)


FORGET = purge.purging(requests.FORGET_ACTION, "forget", ForgetArguments, _apply)
