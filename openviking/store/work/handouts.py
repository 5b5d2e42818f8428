"""What `ov learn` keeps, in the table `meta`. It changes no task, so none waits for an agent.

Only a ticket holds words of a session.
"""

from sqlalchemy import ColumnElement, Connection, select

from openviking.domain.base import Value
from openviking.domain.trajectories import STATEMENT, Trajectory
from openviking.store.db.database import get_meta, set_meta
from openviking.store.db.schema import meta, tasks, trajectories
from openviking.store.work.tasks import TaskRow

# The state of a trajectory that waits for an agent to consolidate it. No worker takes it.
OFFERED = "offered"
TAKE_ACTION = "take_reply"


class ArchiveNote(Value):
    """What `ov learn` knows of one task's archive."""

    # The task's. A relearning makes the note void.
    round: int
    session: int
    friction: int
    tokens: int
    # Once an agent has read the archive, the trajectories that it found.
    found: tuple[int, ...] | None = None


class JobCount(Value):
    # The replies that changed memory, and how many of them the handbook has seen.
    replies: int = 0
    edited: int = 0


def notes(db: Connection, scope_id: int) -> dict[str, ArchiveNote]:
    """By their tasks' ids."""
    rows = _under(db, f"learn {scope_id} task ")
    return {task_id: ArchiveNote.model_validate_json(row) for task_id, row in rows.items()}


def note_of(db: Connection, task: TaskRow) -> ArchiveNote | None:
    stored = get_meta(db, f"learn {task.scope_id} task {task.id}")
    return ArchiveNote.model_validate_json(stored) if stored else None


def save_note(db: Connection, task: TaskRow, note: ArchiveNote) -> None:
    set_meta(db, f"learn {task.scope_id} task {task.id}", note.to_json())


def needs_agent(db: Connection, task: TaskRow, trajectory_id: int, trajectory: Trajectory) -> bool:
    """Whether only an agent can consolidate it. Facts take no learner."""
    note = note_of(db, task)
    return bool(note and trajectory_id in (note.found or ())) and trajectory.name != STATEMENT


def count(db: Connection, scope_id: int) -> JobCount:
    return JobCount.model_validate_json(get_meta(db, f"learn {scope_id} count") or "{}")


def save_count(db: Connection, scope_id: int, counted: JobCount) -> None:
    set_meta(db, f"learn {scope_id} count", counted.to_json())


def offered(db: Connection, scope_id: int) -> list[int]:
    """The trajectories that wait for an agent, oldest first."""
    query = select(trajectories.c.id).join(tasks).order_by(trajectories.c.id)
    query = query.where(tasks.c.scope_id == scope_id)
    return list(db.scalars(query.where(trajectories.c.state == OFFERED)))


def tickets(db: Connection, scope_id: int) -> list[str]:
    return list(_under(db, f"learn {scope_id} ticket ").values())


def ticket(db: Connection, scope_id: int, ticket_id: str) -> str | None:
    return get_meta(db, f"learn {scope_id} ticket {ticket_id}")


def save_ticket(db: Connection, scope_id: int, ticket_id: str, body: str) -> None:
    set_meta(db, f"learn {scope_id} ticket {ticket_id}", body)


def drop_ticket(db: Connection, scope_id: int, ticket_id: str) -> None:
    db.execute(meta.delete().filter_by(key=f"learn {scope_id} ticket {ticket_id}"))


def erase(db: Connection, scope_id: int) -> None:
    """All of the scope's tickets, since each may quote a lesson of any session."""
    db.execute(meta.delete().where(_starts(f"learn {scope_id} ticket ")))


def _under(db: Connection, prefix: str) -> dict[str, str]:
    rows = db.execute(select(meta.c.key, meta.c.value).where(_starts(prefix)))
    return {key.removeprefix(prefix): value for key, value in rows}


def _starts(prefix: str) -> ColumnElement[bool]:
    return meta.c.key.startswith(prefix)
