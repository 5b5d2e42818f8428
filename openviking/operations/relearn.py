"""Saying what a relearning would cost, and seeing one through."""

from collections import Counter
from collections.abc import Callable

from sqlalchemy import Connection

from openviking.control import relearning
from openviking.engine import Engine
from openviking.errors import ConflictError
from openviking.learning.llm.estimate import Estimate
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.results.control import Relearning
from openviking.store import cards, lineage, reviews, sessions, tasks, transitions
from openviking.store.db.schema import tasks as tasks_table
from openviking.store.scopes import find_scope
from openviking.store.tasks import Plan


def relearn(
    engine: Engine,
    plan: Plan,
    *,
    dry_run: bool,
    wait: bool,
    progress: Callable[[Relearning], object],
) -> Relearning:
    sync_hand_edits(engine)
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        report = _preview(db, engine, scope_id, plan)
    if dry_run or not (report.archives or report.import_id):
        return report
    run = report.import_id = (
        report.import_id or submit_and_wait(engine, "relearn", {"plan": vars(plan)})["run"]
    )
    with engine.ledger.write() as db:
        owed = list(db.scalars(relearning.unfinished(scope_id)))
        # It goes on with today's learner, since the one that failed may have been replaced.
        transitions.replan(db, owed, plan)
        left = filter(None, (tasks.get(db, task_id) for task_id in owed))
        if any(task.plan.learner not in engine.learners for task in left):
            raise ConflictError(
                "This relearning needs a [vlm] model to finish. Set one, or give it up with "
                f"`ov undo {run}`."
            )
        transitions.requeue(db, owed)

    def tick() -> None:
        with engine.ledger.read() as db:
            counts = Counter(
                db.scalars(relearning.unfinished(scope_id).with_only_columns(tasks_table.c.status))
            )
            report.failed, report.pending = counts["failed"], counts["pending"] + counts["running"]
            report.completed = max(0, report.archives - counts.total())
            report.reviews = reviews.count(db, scope_id)
            report.done = not relearning.under_way(db, scope_id)
        progress(report)

    if wait:
        engine.wait_for([engine.follow(task_id) for task_id in owed], tick)
        engine.await_files()
    tick()
    return report


def _preview(db: Connection, engine: Engine, scope_id: int, plan: Plan) -> Relearning:
    report = Relearning(plan.learner, plan.mode, import_id=relearning.under_way(db, scope_id))
    which = relearning.unfinished if report.import_id else relearning.relearnable
    estimate = Estimate(engine.config.vlm.input_tokens, plan.group_size)
    for task in filter(None, (tasks.get(db, each) for each in db.scalars(which(scope_id)).all())):
        report.archives += 1
        if plan.learner == "llm":
            estimate.add(sessions.archived_messages(db, task.archive_id))
    report.passed_over = (
        0 if report.import_id else len(sessions.archives_in(db, scope_id)) - report.archives
    )
    report.estimate = estimate.figures()
    old = relearning.replaced(db, scope_id)
    for stored in relearning.renewable(db, scope_id, plan):
        card = stored.card
        links = lineage.of_card(db, stored.id)
        going = card.outgoing if report.import_id else relearning.outgoing(card, links, old)
        report.replaced += len(going)
    lessons = sum(len(stored.card.lessons) for stored in cards.all_live(db, scope_id))
    report.kept = lessons - report.replaced
    return report
