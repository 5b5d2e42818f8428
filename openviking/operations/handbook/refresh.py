"""Runs the handbook step now. The learner is called from the caller's thread."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from openviking.domain.steps import Step
from openviking.engine import Engine
from openviking.errors import ConflictError, LearningError
from openviking.learning.learner import Learner
from openviking.operations.asking import ask_learner
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.results.handbook import Refresh
from openviking.store import handbooks
from openviking.store.cards import cards, relearn, revisions
from openviking.worker.handbook import editing
from openviking.worker.handbook.editing import Editor, Writing
from openviking.worker.requests import Handler, UnitOfWork


@dataclass(frozen=True)
class WriteResult:
    remarks: list[str]


def refresh(engine: Engine) -> Refresh:
    """It asks nothing if this learner has seen the scope as it is."""
    if engine.scope.is_personal:
        # Its lines are a person's, or follow their originals in the projects.
        return Refresh(engine.config.learner)
    sync_hand_edits(engine)
    with engine.read_scope() as (db, scope_id):
        if relearn.under_way(db, scope_id):
            raise ConflictError("A relearning is under way. Finish it first, with `ov relearn`.")
        state = handbooks.progress(db, scope_id)
        has_changed = state.spent or editing.changes_since(db, scope_id, state)
    return _run(engine, whole=bool(has_changed) or state.learner != engine.config.learner)


def read_comments(engine: Engine) -> Refresh:
    """Bring in the new comments, and leave the rest of the scope for when it is due."""
    return _run(engine, whole=False)


def catch_up(engine: Engine) -> None:
    """After comments of this user have come or gone. A failure leaves them for the next run."""
    for scope in dict.fromkeys([engine.scope, engine.scope.shared]):
        view = engine.within(scope)
        with view.read_scope() as (db, scope_id):
            has_news = handbooks.progress(db, scope_id).has_news
        if has_news:
            with suppress(LearningError):
                read_comments(view)


def _run(engine: Engine, *, whole: bool) -> Refresh:
    report = Refresh(engine.config.learner)
    with engine.read_scope() as (db, scope_id):
        if not scope_id:
            return report
        report.lessons_before = _count_lessons(db, scope_id)
    step = Step("other")
    run = ask_learner(engine, partial(_edit, engine, scope_id, step, whole=whole), step)
    with engine.ledger.read() as db:
        made = revisions.of_import(db, scope_id, run)
        report.lessons_after = _count_lessons(db, scope_id)
    lines = (each for each in made if not (each.review or each.supersedes_id))
    report.written = [c.lesson.text for each in lines for c in each.changes if c.op == "add"]
    report.reviews = sum(each.review == "pending" for each in made)
    report.undo = run if any(not each.review for each in made) else None
    report.calls = int(step.figures.get("calls", 0))
    report.tokens = step.tokens
    report.remarks = step.remarks
    return report


async def _edit(engine: Engine, scope_id: int, step: Step, learner: Learner, *, whole: bool) -> str:
    """Returns the run's id."""
    config = engine.config

    def deliver(writing: Writing) -> list[str]:
        return submit_and_wait(engine, WRITE, writing).remarks

    quorum, review = config.memory.shared_min_users, config.memory.review
    editor = Editor(engine.ledger, learner, config.learner, quorum, review, deliver)
    await editor.edit(scope_id, step, whole=whole)
    return editor.run


def _count_lessons(db: Connection, scope_id: int) -> int:
    return sum(len(stored.card.lessons) for stored in cards.all_live(db, scope_id))


def _apply(unit: UnitOfWork, writing: Writing) -> WriteResult:
    return WriteResult(editing.write(unit.db, unit.workspace, writing))


WRITE = Handler("write_handbook", Writing, WriteResult, _apply)
