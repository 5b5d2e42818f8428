"""A session's new outcome, whether feedback, a commit or an import gives it.

It covers all of the session's archives. Everything here runs in the caller's transaction.
"""

from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from openviking.domain.trajectories import Outcome
from openviking.operations.feedback.withdrawal import WITHDRAW, WithdrawArguments
from openviking.store.cards import revisions
from openviking.store.sessions import feedback, sessions
from openviking.store.work import requests
from openviking.worker.requests import to_stored

# A session may be committed again and again, with outcomes that alternate. After this many changes
# a commit leaves earlier archives alone, so that its cost does not grow with their number.
MOST_CHANGES_BY_COMMITS = 3


@dataclass
class Reopened:
    """The work that a new outcome has queued."""

    tasks: list[str] = field(default_factory=list)
    # The request that withdraws what rested on the session's success.
    withdrawal: int | None = None


def change(
    db: Connection, session_id: int, outcome: Outcome, learner: str | None, *, bulk: bool = False
) -> Reopened:
    """Give every archive this outcome. With a `learner`, those that change are learned again."""
    reopened = Reopened()
    archives = [each for each in sessions.archives_of(db, session_id) if each.outcome != outcome]
    if not archives:
        return reopened
    verdict = feedback.get(db, session_id)
    feedback.save(db, session_id, replace(verdict, changes=verdict.changes + 1))
    tasks = {task.archive_id: task for task in feedback.tasks_of(db, session_id)}
    changed = []
    for archive in archives:
        feedback.set_outcome(db, archive, outcome)
        task = tasks[archive.id]
        is_news = (archive.outcome or "unknown") != outcome
        if is_news and not learner:
            changed.append(task.id)
        elif is_news and learner and feedback.learn_again(db, task, learner, bulk=bulk):
            changed.append(task.id)
            reopened.tasks.append(task.id)
    if changed and outcome != "success":
        arguments = to_stored(WithdrawArguments(changed, outcome, revisions.latest(db)))
        scope_id = archives[0].scope_id
        reopened.withdrawal = requests.add(db, scope_id, WITHDRAW.action, arguments, "owed")
    return reopened


def by_commit(
    db: Connection, session_id: int, outcome: Outcome | None, learner: str, *, bulk: bool
) -> list[str]:
    """Call it before the new messages are archived. Returns the tasks that learn again."""
    if not outcome or outcome == "unknown":
        return []
    if feedback.get(db, session_id).changes >= MOST_CHANGES_BY_COMMITS:
        return []
    return change(db, session_id, outcome, learner, bulk=bulk).tasks


def by_import(
    db: Connection, session_id: int, outcome: Outcome | None, learner: str, *, bulk: bool
) -> list[str]:
    """A transcript's outcome counts when it is new, so that it never undoes later feedback."""
    if not outcome or not is_new_in_transcript(db, session_id, outcome):
        return []
    reopened = change(db, session_id, outcome, learner, bulk=bulk)
    if sessions.outcome_of(db, session_id):
        verdict = feedback.get(db, session_id)
        feedback.save(db, session_id, replace(verdict, imported_outcome=outcome))
    return reopened.tasks


def is_new_in_transcript(db: Connection, session_id: int, outcome: Outcome | None) -> bool:
    return outcome not in (None, "unknown", feedback.get(db, session_id).imported_outcome)
