"""What was said of a session after its commit, and having it learned again in that light."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, bindparam, select

from openviking.domain.digests import session_key
from openviking.domain.trajectories import Outcome
from openviking.store.db import schema
from openviking.store.db.rows import from_row, insert, update_row
from openviking.store.sessions import sessions
from openviking.store.sessions.sessions import Archive
from openviking.store.usage import exposures
from openviking.store.work import owed_trajectories, tasks, transitions
from openviking.store.work.tasks import TaskRow

_ROW = select(schema.feedback).where(schema.feedback.c.session_id == bindparam("owner"))


@dataclass(frozen=True)
class Verdict:
    score: float | None = None
    comment: str = ""
    is_shared: bool = False
    imported_outcome: Outcome | None = None
    changes: int = 0


def get(db: Connection, session_id: int) -> Verdict:
    if row := db.execute(_ROW, {"owner": session_id}).first():
        return from_row(Verdict, row)
    return Verdict(imported_outcome=sessions.outcome_of(db, session_id))


def has_changed_outcome(db: Connection, session_id: int) -> bool:
    row = db.execute(_ROW, {"owner": session_id}).first()
    return bool(row and row.changes)


def comment_on(db: Connection, session_id: int, *, shared: bool) -> str:
    """With `shared`, only one that is for every user."""
    row = db.execute(_ROW, {"owner": session_id}).first()
    return str(row.comment) if row and (row.is_shared or not shared) else ""


def save(db: Connection, session_id: int, verdict: Verdict) -> None:
    db.execute(schema.feedback.delete().filter_by(session_id=session_id))
    insert(db, schema.feedback, {"session_id": session_id, **asdict(verdict)})


def set_outcome(db: Connection, archive: Archive, outcome: Outcome) -> None:
    update_row(db, schema.archives, archive.id, outcome=outcome, filed=False)
    sessions.index_summary(db, sessions.get_archive(db, archive.id))
    exposures.close(db, archive.scope_id, session_key(archive.address.name), outcome)


def tasks_of(db: Connection, session_id: int) -> list[TaskRow]:
    """Oldest first."""
    query = select(schema.tasks.c.id).filter_by(session_id=session_id)
    ids = db.scalars(query.order_by(schema.tasks.c.archive_id)).all()
    return list(filter(None, (tasks.get(db, each) for each in ids)))


def learn_again(db: Connection, task: TaskRow, learner: str, *, bulk: bool) -> bool:
    """Send a task back to its extraction. Returns False for one whose work a person has undone."""
    table = schema.trajectories
    states = set(db.scalars(select(table.c.state).filter_by(task_id=task.id)))
    if "undone" in states:
        return False
    transitions.move_trajectories(db, [task.id], owed_trajectories.UNSETTLED, "done")
    # A paused task keeps its cause, by which it is resumed.
    cleared = {} if task.paused else transitions.NO_FAILURE
    transitions.reopen(db, task.id, "extract", learner=learner, bulk=bulk, progress=None, **cleared)
    return True
