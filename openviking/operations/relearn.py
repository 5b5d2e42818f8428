"""Learning a scope's archives again, while its old lessons are still recalled.

The old lessons are marked as outgoing, which hides them from the learner only. They and their
trajectories are removed when the last archive has been learned again. Whatever takes a
`UnitOfWork` runs in the worker, and the rest in the caller's thread.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from openviking.domain.cards import Card
from openviking.domain.history import WHOLE, Link, Record, changes_between
from openviking.engine import Engine
from openviking.errors import ConflictError, LearningError
from openviking.learning.learners import LEARNERS, CostEstimate
from openviking.operations.redact import redact_stored
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.operations.review import withdraw
from openviking.results.control import Relearning
from openviking.store import (
    cards,
    documents,
    imports,
    lineage,
    requests,
    reviews,
    sessions,
    tasks,
    trajectories,
    transitions,
)
from openviking.store import relearn as queries
from openviking.store.cards import NewRevision, StoredCard
from openviking.store.scopes import find_scope, scope_by_id
from openviking.store.tasks import Plan
from openviking.worker.requests import Handler, NoResult, UnitOfWork, to_stored

AUTHOR = "relearn"


@dataclass(frozen=True)
class BeginArguments:
    plan: Plan
    # Whether it covers only the archives that `ov import --reread` has replaced.
    only_reread: bool = False


@dataclass(frozen=True)
class RelearnRun:
    """A relearning, by the id of the import that holds its tasks."""

    run: str


@dataclass(frozen=True)
class AbandonResult:
    """It has the fields of an undo's result, which is how older clients read it."""

    step: int
    kept: list[int]
    rejected: int
    abandoned: bool


def relearn(
    engine: Engine,
    mode: str | None,
    *,
    dry_run: bool,
    wait: bool,
    progress: Callable[[Relearning], object] | None,
    only_reread: bool = False,
) -> Relearning:
    plan = engine.plan(mode)
    sync_hand_edits(engine)
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        report = _preview(db, engine, scope_id, plan, only_reread)
    if dry_run:
        return report
    if not report.import_id:
        report.redacted = redact_stored(engine)
    if not (report.archives or report.import_id):
        return report
    if not report.import_id:
        report.import_id = submit_and_wait(engine, BEGIN, BeginArguments(plan, only_reread)).run
    unfinished = _requeue(engine, scope_id, plan, report.import_id)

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
        engine.wait_for([engine.follow(task_id) for task_id in unfinished], tick)
        engine.await_files()
    tick()
    return report


def abandon_if_named(engine: Engine, run: str) -> bool:
    """Give up the relearning that is under way, if this is its id."""
    with engine.ledger.read() as db:
        if queries.under_way(db, find_scope(db, engine.scope)) != run:
            return False
    return submit_and_wait(engine, ABANDON, RelearnRun(run)).abandoned


def _requeue(engine: Engine, scope_id: int, plan: Plan, run: str) -> list[str]:
    with engine.ledger.write() as db:
        unfinished = queries.unfinished_tasks(db, scope_id)
        # Go on with today's learner, since the one that failed may have been replaced.
        transitions.replan(db, unfinished, plan)
        rows = filter(None, (tasks.get(db, task_id) for task_id in unfinished))
        if any(task.plan.learner not in engine.learners for task in rows):
            raise ConflictError(
                "This relearning needs a [vlm] model to finish. Set one, or give it up with "
                f"`ov undo {run}`."
            )
        transitions.requeue(db, unfinished)
    return unfinished


def _preview(
    db: Connection, engine: Engine, scope_id: int, plan: Plan, only_reread: bool
) -> Relearning:
    run = queries.under_way(db, scope_id)
    report = Relearning(plan.learner, plan.mode, import_id=run)
    if run:
        task_ids = queries.unfinished_tasks(db, scope_id)
    else:
        task_ids = queries.relearnable_tasks(db, scope_id, only_reread)
        report.passed_over = len(sessions.archives_in(db, scope_id)) - len(task_ids)
    estimate = CostEstimate(engine.config, plan.group_size)
    for task in filter(None, (tasks.get(db, task_id) for task_id in task_ids)):
        report.archives += 1
        estimate.add(plan.learner, partial(sessions.archived_messages, db, task.archive_id))
    report.estimate = estimate.figures()
    old = queries.trajectories_to_replace(db, scope_id, only_reread)
    for stored in _renewable_cards(db, scope_id, plan):
        if run:
            report.replaced += len(stored.card.outgoing)
        else:
            report.replaced += len(_outgoing(stored.card, lineage.of_card(db, stored.id), old))
    if not run:
        outdated = _outdated_proposals(db, scope_id, plan, old)
        report.withdrawn = sum(each.review == "pending" for each in outdated)
    lessons = sum(len(stored.card.lessons) for stored in cards.all_live(db, scope_id))
    report.kept = lessons - report.replaced
    return report


def _renewable_cards(db: Connection, scope_id: int, plan: Plan) -> list[StoredCard]:
    return [each for each in cards.all_live(db, scope_id) if _is_renewable(each, plan)]


def _is_renewable(stored: StoredCard, plan: Plan) -> bool:
    """The profile is left alone unless its facts will be learned again."""
    has_facts = plan.user_memory and LEARNERS[plan.learner].learns_facts
    return has_facts or stored.address.kind != "profile"


def _outdated_proposals(db: Connection, scope_id: int, plan: Plan, old: set[int]) -> list[Record]:
    """Edits in review that the relearning will propose anew. To keep them would double them."""
    return [
        proposal
        for proposal in reviews.undecided(db, scope_id)
        if proposal.authors and proposal.authors <= old
        if _is_renewable(cards.by_id(db, proposal.card_id), plan)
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
    withdraw(unit, _outdated_proposals(db, scope_id, arguments.plan, old))
    for stored in _renewable_cards(db, scope_id, arguments.plan):
        card = unit.open(stored.id).card
        going = _outgoing(card, lineage.of_card(db, stored.id), old)
        cards.save_state(db, stored.id, card.but(outgoing=going))
    queries.mark_outdated(db, scope_id, arguments.only_reread)
    import_id = imports.begin(db, scope_by_id(db, scope_id))
    imports.report_in(db, import_id, "done")
    for task in filter(None, (tasks.get(db, task_id) for task_id in task_ids)):
        again = {"import_id": import_id, "bulk": True, "round": task.round + 1}
        transitions.reopen(db, task.id, "extract", **again, **vars(arguments.plan))
    run = RelearnRun(import_id)
    requests.add(db, scope_id, CONCLUDE.action, to_stored(run), "waiting")
    return run


def _conclude(unit: UnitOfWork, arguments: RelearnRun) -> NoResult:
    db = unit.db
    old = queries.outdated_trajectories(db, unit.scope_id)
    needed = set[int]()
    for stored in cards.all_live(db, unit.scope_id):
        needed |= _remove_outgoing(unit, stored, old, arguments.run)
    for document in documents.by_ids(db, old - needed):
        if document.content is not None:
            trajectories.remove(db, document)
    queries.clear_marks(db, unit.scope_id, arguments.run)
    return NoResult()


def _remove_outgoing(unit: UnitOfWork, stored: StoredCard, old: set[int], run: str) -> set[int]:
    """Returns the old trajectories that a remaining lesson still depends on."""
    # A broken file is left as it is. It gets the revision once it is repaired.
    with suppress(LearningError):
        stored = unit.open(stored.id)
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


def _abandon(unit: UnitOfWork, arguments: RelearnRun) -> AbandonResult:
    """The old lessons stay, beside whatever has been learned so far."""
    db = unit.db
    for request in requests.unfinished(db, unit.scope_id, CONCLUDE.action):
        requests.delete(db, request.id)
    queries.complete_unfinished(db, unit.scope_id)
    for stored in cards.all_live(db, unit.scope_id):
        cards.save_state(db, stored.id, stored.card.but(outgoing=frozenset()))
    queries.clear_marks(db, unit.scope_id, arguments.run)
    return AbandonResult(unit.step_id, kept=[], rejected=0, abandoned=True)


BEGIN = Handler("relearn", BeginArguments, RelearnRun, _begin)
CONCLUDE = Handler(
    queries.CONCLUDE_ACTION, RelearnRun, NoResult, _conclude, is_ready=queries.is_ready
)
ABANDON = Handler("abandon", RelearnRun, AbandonResult, _abandon)
