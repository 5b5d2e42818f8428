"""Learning a scope's archives again, while its old lessons are still recalled.

The old lessons are marked as outgoing, which hides them from the learner only. They and their
trajectories are removed when the last archive has been learned again. Whatever takes a
`UnitOfWork` runs in the worker, and the rest in the caller's thread.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from openviking.domain.cards import Card
from openviking.domain.history import WHOLE, Link, Record, changes_between
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import PROFILE_SECTIONS
from openviking.engine import Engine
from openviking.errors import ConflictError
from openviking.learning.learners import learner_class
from openviking.learning.llm.estimate import CostEstimate
from openviking.operations.curate.review import withdraw
from openviking.operations.erase.redact import redact_stored
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.results.control import Relearning
from openviking.store import documents
from openviking.store.cards import cards, lineage, reviews
from openviking.store.cards import relearn as queries
from openviking.store.cards.cards import NewRevision, StoredCard
from openviking.store.scopes import ensure_scope, find_scope, of_project
from openviking.store.sessions import imports, sessions, trajectories
from openviking.store.work import requests, tasks, transitions
from openviking.store.work.tasks import Plan, TaskRow
from openviking.worker.requests import Handler, NoResult, UnitOfWork, to_stored

AUTHOR = "relearn"


@dataclass(frozen=True)
class BeginArguments:
    plan: Plan
    # Whether it covers only the archives that `ov import --reread` has replaced.
    only_reread: bool = False
    # Whether each archive keeps its own `user_memory`, since ov.conf does not set it.
    keeps_user_memory: bool = False

    def plan_for(self, task: TaskRow) -> Plan:
        # In a subagent's session, the user's role is another agent's.
        keeps_its_own = self.keeps_user_memory or "-agent-" in task.archive.name
        return replace(self.plan, user_memory=task.plan.user_memory) if keeps_its_own else self.plan

    def renews(self, lesson: Lesson) -> bool:
        """A fact of the profile is left alone unless it will be learned again."""
        if lesson.section not in PROFILE_SECTIONS:
            return True
        has_facts = self.plan.user_memory or self.keeps_user_memory
        return has_facts and learner_class(self.plan.learner).can_relearn(lesson)


@dataclass(frozen=True)
class RelearnRun:
    """A relearning, by the id of the import that holds its tasks."""

    run: str


def relearn(
    engine: Engine,
    mode: str | None,
    *,
    dry_run: bool,
    wait: bool,
    progress: Callable[[Relearning], object] | None,
    only_reread: bool = False,
) -> Relearning:
    engine = _whole_project_if_shared(engine)
    is_unset = engine.config.memory.user_memory is None
    arguments = BeginArguments(engine.plan(mode), only_reread, keeps_user_memory=is_unset)
    sync_hand_edits(engine)
    with engine.read_scope() as (db, scope_id):
        report = _preview(db, engine, scope_id, arguments)
        covered = (
            of_project(db, engine.scope).values() if engine.scope.is_shared else [engine.scope]
        )
    if dry_run:
        return report
    if not report.import_id:
        report.redacted = sum(redact_stored(engine.within(each)) for each in covered)
        if not report.archives:
            return report
        report.import_id = submit_and_wait(engine, BEGIN, arguments).run
    unfinished = _requeue(engine, scope_id, arguments, report.import_id)

    def tick() -> None:
        with engine.ledger.read() as db:
            counts = queries.count_unfinished(db, scope_id)
            report.failed = counts["failed"]
            report.pending = counts["pending"] + counts["running"]
            report.completed = max(0, report.archives - counts.total())
            report.reviews = reviews.count(db, scope_id)
            report.done = not queries.under_way(db, scope_id)
        if progress:
            progress(report)

    if wait:
        engine.wait_for({task_id: engine.follow(task_id) for task_id in unfinished}, tick)
        engine.await_files()
    tick()
    return report


def _whole_project_if_shared(engine: Engine) -> Engine:
    """A shared lesson rests on several users, so their archives are learned again together."""
    shared = engine.scope.shared
    with engine.ledger.read() as db:
        has_shared = documents.any_in(db, find_scope(db, shared))
    if not (has_shared or engine.config.memory.shared_experience):
        return engine
    engine.access.require_operator("relearn a project that shares its experience")
    with engine.ledger.write() as db:
        ensure_scope(db, shared)
    return engine.within(shared)


def abandon_if_named(engine: Engine, run: str) -> bool:
    """Give up the relearning that is under way, if this is its id."""
    with engine.read_scope() as (db, scope_id):
        if queries.under_way(db, scope_id) != run:
            return False
    submit_and_wait(engine, ABANDON, RelearnRun(run))
    return True


def _requeue(engine: Engine, scope_id: int, arguments: BeginArguments, run: str) -> list[str]:
    with engine.ledger.write() as db:
        unfinished = queries.unfinished_tasks(db, scope_id)
        # Go on with today's learner, since the one that failed may have been replaced.
        for task in filter(None, (tasks.get(db, task_id) for task_id in unfinished)):
            transitions.replan(db, task, arguments.plan_for(task))
        rows = filter(None, (tasks.get(db, task_id) for task_id in unfinished))
        if any(task.plan.learner not in engine.learners for task in rows):
            raise ConflictError(
                "This relearning needs a [vlm] model to finish. Set one, or give it up with "
                f"`ov undo {run}`."
            )
        transitions.requeue(db, unfinished)
    return unfinished


def _preview(
    db: Connection, engine: Engine, scope_id: int, arguments: BeginArguments
) -> Relearning:
    plan, only_reread = arguments.plan, arguments.only_reread
    run = queries.under_way(db, scope_id)
    report = Relearning(plan.learner, plan.mode, import_id=run)
    if run:
        task_ids = queries.unfinished_tasks(db, scope_id)
    else:
        task_ids = queries.relearnable_tasks(db, scope_id, only_reread)
        report.passed_over = queries.count_archives(db, scope_id) - len(task_ids)
    estimate = CostEstimate(engine.config.vlm.input_tokens, plan.group_size)
    for task in filter(None, (tasks.get(db, task_id) for task_id in task_ids)):
        report.archives += 1
        estimate.add(plan.learner, partial(sessions.archived_messages, db, task.archive_id))
    report.estimate = estimate.figures()
    old = queries.trajectories_to_replace(db, scope_id, only_reread)
    covered = cards.all_covered(db, scope_id)
    if run:
        report.replaced = sum(len(stored.card.outgoing) for stored in covered)
    else:
        report.replaced = sum(len(_to_replace(db, stored, arguments, old)) for stored in covered)
        outdated = _outdated_proposals(db, scope_id, arguments, old)
        report.withdrawn = sum(each.review == "pending" for each in outdated)
    lessons = sum(len(stored.card.lessons) for stored in covered)
    report.kept = lessons - report.replaced
    return report


def _to_replace(
    db: Connection, stored: StoredCard, arguments: BeginArguments, old: set[int]
) -> frozenset[int]:
    going = _outgoing(stored.card, lineage.of_card(db, stored.id), old)
    return going & {lesson.id for lesson in stored.card.lessons if arguments.renews(lesson)}


def _outdated_proposals(
    db: Connection, scope_id: int, arguments: BeginArguments, old: set[int]
) -> list[Record]:
    """Edits in review that the relearning will propose anew. To keep them would double them.

    A held lesson stays, since its reason may lie in another session.
    """
    return [
        proposal
        for proposal in reviews.undecided(db, scope_id)
        if not proposal.risk
        if proposal.author != cards.FEEDBACK and proposal.authors and proposal.authors <= old
        if all(arguments.renews(each.lesson) for each in proposal.changes if each.op != "retire")
    ]


def _outgoing(card: Card, links: Collection[Link], old: Collection[int]) -> frozenset[int]:
    """The lessons to replace: those that no person owns, and that rest only on `old` sources."""
    if card.pinned or not any(n == WHOLE and source in old for n, source, _ in links):
        return frozenset()
    with_sources = {n for n, _, _ in links}
    with_other_sources = {n for n, source, _ in links if source not in old}
    going = set()
    for lesson in card.lessons:
        # A lesson with no source of its own rests on the card's sources.
        rests_on = lesson.id if lesson.id in with_sources else WHOLE
        if not lesson.protected and rests_on not in with_other_sources:
            going.add(lesson.id)
    return frozenset(going)


def _begin(unit: UnitOfWork, arguments: BeginArguments) -> RelearnRun:
    db = unit.db
    scope_id = unit.scope_id
    if queries.under_way(db, scope_id):
        raise ConflictError("A relearning has just begun. `ov relearn` follows it.")
    old = queries.trajectories_to_replace(db, scope_id, arguments.only_reread)
    task_ids = queries.relearnable_tasks(db, scope_id, arguments.only_reread)
    withdraw(unit, _outdated_proposals(db, scope_id, arguments, old))
    for each in cards.all_covered(db, scope_id):
        stored = unit.open(each.id)
        going = _to_replace(db, stored, arguments, old)
        cards.save_state(db, stored.id, stored.card.but(outgoing=going))
    queries.mark_outdated(db, scope_id, arguments.only_reread)
    import_id = imports.begin(db, unit.scope)
    imports.report_in(db, import_id, "done")
    for task in filter(None, (tasks.get(db, task_id) for task_id in task_ids)):
        again = {"import_id": import_id, "bulk": True, "round": task.round + 1}
        plan = transitions.columns(db, task.scope_id, arguments.plan_for(task))
        transitions.reopen(db, task.id, "extract", **again, **plan)
    run = RelearnRun(import_id)
    requests.add(db, scope_id, CONCLUDE.action, to_stored(run), "waiting")
    return run


def _conclude(unit: UnitOfWork, arguments: RelearnRun) -> NoResult:
    db = unit.db
    old = queries.outdated_trajectories(db, unit.scope_id)
    needed = set[int]()
    for stored in cards.all_covered(db, unit.scope_id):
        needed |= _remove_outgoing(unit, stored, old, arguments.run)
    for document in documents.by_ids(db, old - needed):
        if document.content is not None:
            trajectories.remove(db, document)
    queries.clear_marks(db, unit.scope_id, arguments.run)
    return NoResult()


def _remove_outgoing(unit: UnitOfWork, stored: StoredCard, old: set[int], run: str) -> set[int]:
    """Returns the old trajectories that a remaining lesson still depends on."""
    stored = unit.open_even_if_broken(stored.id)
    before = stored.card
    links = lineage.of_card(unit.db, stored.id)
    # A pin, or the deletion of a session, may have saved a lesson since it was marked.
    going = _outgoing(before, links, old) & before.outgoing
    card = before.without(going).but(outgoing=frozenset())
    renewed = {n for n, source, _ in links if source not in old}
    needed = {source for n, source, _ in links if n not in renewed and card.lesson(n)}
    unlink = [e for e in links if e.trajectory_id in old and e.trajectory_id not in needed]
    if stored.exists and (unlink or card != before):
        changes = changes_between(before, card)
        revision = NewRevision(AUTHOR, card, changes, unit.step_id, unlink=unlink, import_id=run)
        cards.revise_or_remove(unit.db, stored, revision)
    return needed


def _abandon(unit: UnitOfWork, arguments: RelearnRun) -> NoResult:
    """The old lessons stay, beside whatever has been learned so far."""
    db = unit.db
    for request in requests.unfinished(db, unit.scope_id, CONCLUDE.action):
        requests.delete(db, request.id)
    queries.complete_unfinished(db, unit.scope_id)
    for stored in cards.all_covered(db, unit.scope_id):
        cards.save_state(db, stored.id, stored.card.but(outgoing=frozenset()))
    queries.clear_marks(db, unit.scope_id, arguments.run)
    return NoResult()


BEGIN = Handler("relearn", BeginArguments, RelearnRun, _begin)
CONCLUDE = Handler(
    queries.CONCLUDE_ACTION,
    RelearnRun,
    NoResult,
    _conclude,
    is_ready=lambda db, scope_id, _: queries.is_ready(db, scope_id),
)
ABANDON = Handler("abandon", RelearnRun, NoResult, _abandon)
