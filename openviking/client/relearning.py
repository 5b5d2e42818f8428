"""Saying what a relearning would cost, and seeing one through."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from openviking.client.asking import ask, take_in_edits
from openviking.client.destinations import progress_of
from openviking.client.engine import Engine
from openviking.client.indexing import Indexing
from openviking.control import relearning
from openviking.learning.llm.estimate import Estimate
from openviking.store import cards, documents, lineage, reviews, sessions, tasks
from openviking.store.scopes import find_scope
from openviking.store.tasks import Plan


@dataclass
class Relearning:
    """The same object reports progress on the way."""

    learner: str
    mode: str
    archives: int = 0
    # Lessons that go unless they are learned again, and those that stay whatever is learned.
    replaced: int = 0
    kept: int = 0
    # `calls`, `input_tokens` and `output_tokens`.
    estimate: dict[str, int] = field(default_factory=dict)
    # Set once it has begun. `ov stop` pauses it, and `relearn` goes on with it.
    import_id: str | None = None
    completed: int = 0
    pending: int = 0
    failed: int = 0
    reviews: int = 0
    # Whether the old lessons have gone.
    done: bool = False


def relearn(
    engine: Engine,
    plan: Plan,
    *,
    dry_run: bool,
    wait: bool,
    progress: Callable[[Relearning], object],
) -> Relearning:
    take_in_edits(engine)
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        report = _preview(db, engine, scope_id, plan)
    if dry_run or not (report.archives or report.import_id):
        return report
    run = report.import_id = report.import_id or ask(engine, "relearn", {"plan": vars(plan)})["run"]
    with engine.ledger.write() as db:
        owed = list(db.scalars(relearning.unfinished(scope_id)))
        # It goes on with today's learner, since the one that failed may have been replaced.
        tasks.replan(db, owed, plan)
        tasks.requeue(db, owed)

    def tick() -> None:
        with engine.ledger.read() as db:
            vars(report).update(progress_of(db, run), reviews=reviews.count(db, scope_id))
            report.done = not relearning.under_way(db, scope_id)
        progress(report)

    if wait:
        engine.wait_for([engine.follow(task_id) for task_id in owed], tick)
        Indexing(engine).await_files()
    tick()
    return report


def _preview(db: Connection, engine: Engine, scope_id: int, plan: Plan) -> Relearning:
    report = Relearning(plan.learner, plan.mode, import_id=relearning.under_way(db, scope_id))
    which = relearning.unfinished if report.import_id else relearning.relearnable
    estimate = Estimate(engine.config.vlm.context_tokens, plan.group_size)
    for task in filter(None, (tasks.get(db, each) for each in db.scalars(which(scope_id)).all())):
        report.archives += 1
        if plan.learner == "llm":
            estimate.add(sessions.archived_messages(db, task.archive_id))
    report.estimate, old = estimate.figures(), relearning.replaced(db, scope_id)
    for document in documents.standing(db, scope_id, "experience"):
        card, links = cards.by_id(db, document.id).card, lineage.of_card(db, document.id)
        going = card.outgoing if report.import_id else relearning.outgoing(card, links, old)
        report.replaced += len(going)
        report.kept += len(card.lessons) - len(going)
    return report
