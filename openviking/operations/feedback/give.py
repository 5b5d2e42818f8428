"""Takes a verdict on a session, in the caller's thread.

A session's new trajectories are written over the old ones, so the lessons that still hold keep
their sources and count the session once.
"""

from dataclasses import dataclass, replace

from sqlalchemy import Connection

from openviking.domain.history import replay
from openviking.domain.lessons import is_comment
from openviking.domain.trajectories import Outcome, read_outcome
from openviking.domain.uris import Address
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.operations.curate.rules import check_shareable, clean_text
from openviking.operations.feedback import comments, outcomes
from openviking.operations.feedback.comments import ADD_COMMENT, CommentArguments, CommentResult
from openviking.operations.feedback.withdrawal import WITHDRAW
from openviking.operations.handbook.refresh import catch_up
from openviking.operations.lookup import session_name
from openviking.operations.requests import wait_for_result
from openviking.operations.sessions import lifecycle as sessions
from openviking.results.control import Feedback
from openviking.store.cards import cards, lineage, revisions
from openviking.store.scopes import find_scope
from openviking.store.sessions import feedback
from openviking.store.sessions import sessions as session_rows
from openviking.store.sharing.comment_check import identifier_in
from openviking.store.work import requests
from openviking.worker.requests import to_stored

MAX_COMMENT_CHARS = 5000
# Given alone, a score from the first up is a success, and one up to the second is a failure.
SUCCESS_SCORE, FAILURE_SCORE = 0.7, 0.3


@dataclass(frozen=True)
class Given:
    """None leaves what was given before."""

    outcome: str | None = None
    score: float | None = None
    comment: str | None = None
    share: bool = False


@dataclass(frozen=True)
class Recorded:
    """A verdict that is in the ledger, with the work that it has queued."""

    session: int
    tasks: list[str]
    withdrawal: int | None
    comment_request: int | None


def give(
    engine: Engine, session: str, given: Given, *, wait: bool, follow: bool = True
) -> Feedback:
    """With `follow`, this client waits for the tasks when it closes, and calls its hooks."""
    engine.require_open()
    name = session_name(engine, session)
    recorded = record(engine, name, given, in_bulk=False)
    row = recorded.session
    with engine.ledger.read() as db:
        unfinished = [task for task in feedback.tasks_of(db, row) if not task.finished]
    ours = (task.id for task in unfinished if task.plan.learner in engine.learners)
    futures = {task_id: engine.follow(task_id) for task_id in ours} if follow or wait else {}
    engine.worker.wake()
    report = replace(current(engine, name), tasks=recorded.tasks)
    if not wait:
        return report
    gone = wait_for_result(engine, WITHDRAW, recorded.withdrawal) if recorded.withdrawal else None
    engine.wait_for(futures)
    if recorded.comment_request:
        added = _await_comment(engine, row, recorded.comment_request)
        catch_up(engine)
        report = replace(report, card=_card_with(engine, row, added), review=added.review)
    with engine.ledger.read() as db:
        texts = [_text_if_gone(db, *each) for each in gone.lessons] if gone else []
    return replace(report, withdrawn=list(filter(None, texts)))


def record(engine: Engine, name: str, given: Given, *, in_bulk: bool) -> Recorded:
    """One of many verdicts has its session learned again only if that costs nothing."""
    outcome = _outcome(given)
    given = _with_clean_comment(engine, given)
    first_tasks = _commit_if_never(engine, name, outcome)
    learner = engine.config.learner
    with engine.ledger.write() as db:
        row = sessions.existing(db, engine, name)
        reopened = outcomes.Reopened()
        if outcome:
            again = learner if engine.learners[learner].instant or not in_bulk else None
            reopened = outcomes.change(db, row, outcome, again, bulk=in_bulk)
        request = None
        if _save(db, row, given):
            arguments = CommentArguments(row, engine.config.memory.review, in_bulk)
            if not in_bulk:
                reopened.tasks += _learn_with_comment(db, engine, row, reopened.tasks)
            scope_id = find_scope(db, engine.scope)
            is_ready = in_bulk or comments.is_ready(db, scope_id, arguments)
            state: requests.State = "owed" if is_ready else "waiting"
            request = requests.add(db, scope_id, ADD_COMMENT.action, to_stored(arguments), state)
    tasks = list(dict.fromkeys(first_tasks + reopened.tasks))
    return Recorded(row, tasks, reopened.withdrawal, request)


def _card_with(engine: Engine, row: int, added: CommentResult) -> str | None:
    """The handbook step may have moved the comment's lesson, or found none in it."""
    if not added.card:
        return None
    with engine.ledger.read() as db:
        for card_id, lesson_id in sorted(lineage.lessons_of_session(db, row)):
            lesson = cards.by_id(db, card_id).card.lesson(lesson_id)
            if lesson and is_comment(lesson):
                return _address(db, engine, card_id).uri
    return None


def _await_comment(engine: Engine, row: int, request_id: int) -> CommentResult:
    """The result is empty if the comment still waits for learning that this client cannot do."""
    with engine.ledger.write() as db:
        if requests.state_of(db, request_id) == "waiting":
            unfinished = [e for e in feedback.tasks_of(db, row) if not (e.finished or e.paused)]
            if any(task.plan.learner not in engine.learners for task in unfinished):
                return CommentResult()
            if not unfinished:
                # A task that was stopped ends in no publication, which would have done this.
                requests.move(db, request_id, "owed")
    return wait_for_result(engine, ADD_COMMENT, request_id)


def current(engine: Engine, name: str) -> Feedback:
    with engine.ledger.read() as db:
        row = sessions.existing(db, engine, name)
        verdict = feedback.get(db, row)
        outcome = session_rows.outcome_of(db, row)
    uri = Address(engine.scope, "session", name).uri
    return Feedback(uri, outcome, verdict.score, verdict.comment, verdict.is_shared, [])


def is_being_learned(engine: Engine, name: str) -> bool:
    """Whether this engine has work in hand that may change what the session taught."""
    with engine.read_scope() as (db, scope_id):
        tasks = feedback.tasks_of(db, sessions.existing(db, engine, name))
        actions = (WITHDRAW.action, ADD_COMMENT.action)
        asked = [each for action in actions for each in requests.unfinished(db, scope_id, action)]
    moving = (task for task in tasks if not (task.finished or task.paused))
    is_learning = any(task.plan.learner in engine.learners for task in moving)
    return is_learning or any(each.state != "waiting" for each in asked)


def is_paused(engine: Engine, name: str) -> bool:
    with engine.read_scope() as (db, _):
        tasks = feedback.tasks_of(db, sessions.existing(db, engine, name))
    return any(task.paused and not task.finished for task in tasks)


def _outcome(given: Given) -> Outcome | None:
    score = given.score
    if (given.outcome, score, given.comment) == (None, None, None):
        raise InputError("Give an outcome, a score or a comment.")
    if score is None:
        return read_outcome(given.outcome)
    if isinstance(score, bool) or not isinstance(score, int | float) or not 0 <= score <= 1:
        raise InputError(f"A score is a number from 0 to 1, not {ascii(score)[:40]}.")
    if given.outcome is not None:
        return read_outcome(given.outcome)
    if score >= SUCCESS_SCORE:
        return "success"
    return "failure" if score <= FAILURE_SCORE else "partial"


def _with_clean_comment(engine: Engine, given: Given) -> Given:
    if given.comment is None:
        if given.share:
            raise InputError("Only a comment can be shared, and none was given.")
        return given
    comment = clean_text(engine, "The comment", given.comment, MAX_COMMENT_CHARS)
    if given.share:
        if not engine.config.memory.shared_experience:
            raise InputError("A comment is shared only where memory.shared_experience is on.")
        check_shareable(engine, comment)
        with engine.ledger.read() as db:
            found = identifier_in(db, find_scope(db, engine.scope.shared), comment)
        if found:
            raise InputError(
                f"It cannot be shared, since {found!r} may identify a user. "
                "Reword it, or give a general rule with `ov remember --share`."
            )
    return replace(given, comment=comment)


def _commit_if_never(engine: Engine, name: str, outcome: Outcome | None) -> list[str]:
    """A verdict needs an archive to be about. Returns the task that this makes, if any."""
    with engine.ledger.read() as db:
        if feedback.tasks_of(db, sessions.existing(db, engine, name)):
            return []
    if task_id := sessions.commit(engine, name, outcome, 0, follow=False).task_id:
        return [task_id]
    raise InputError(f"The session {name} has no messages to give feedback on.")


def _save(db: Connection, row: int, given: Given) -> bool:
    """Returns whether the comment has changed."""
    before = feedback.get(db, row)
    after = before if given.score is None else replace(before, score=given.score)
    if given.comment is not None:
        after = replace(after, comment=given.comment, is_shared=given.share and bool(given.comment))
    feedback.save(db, row, after)
    return (after.comment, after.is_shared) != (before.comment, before.is_shared)


def _learn_with_comment(db: Connection, engine: Engine, row: int, again: list[str]) -> list[str]:
    """Returns the tasks that it reopens, besides those in `again`."""
    verdict = feedback.get(db, row)
    learner = engine.config.learner
    if not (verdict.comment and engine.learners[learner].reads_comments):
        return []
    reading = (e for e in feedback.tasks_of(db, row) if verdict.is_shared or not e.plan.shared)
    return [
        task.id
        for task in reading
        if task.id not in again and feedback.learn_again(db, task, learner, bulk=False)
    ]


def _address(db: Connection, engine: Engine, card_id: int) -> Address:
    stored = cards.by_id(db, card_id)
    is_own = stored.scope_id == find_scope(db, engine.scope)
    return stored.address if is_own else engine.shared_cards(db).address_of(stored)


def _text_if_gone(db: Connection, card_id: int, lesson_id: int) -> str | None:
    """None if it was learned again, or has been erased since."""
    card = cards.by_id(db, card_id).card
    versions = (
        was.lesson(lesson_id) for _, was, _ in replay(card.name, revisions.of_card(db, card_id))
    )
    texts = [lesson.text for lesson in versions if lesson]
    if not texts or any(lesson.text == texts[-1] for lesson in card.lessons):
        return None
    return texts[-1]
