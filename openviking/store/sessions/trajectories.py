"""Trajectories in the ledger. `owed_trajectories` has the queue of those to consolidate."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product

from sqlalchemy import Connection, Select, bindparam, func, select

from openviking.domain.digests import digest
from openviking.domain.trajectories import (
    COMMENT,
    STATEMENT,
    Cue,
    Fact,
    Trajectory,
    render_trajectory,
)
from openviking.domain.uris import Address
from openviking.store import documents
from openviking.store.cards import lineage
from openviking.store.db.rows import in_parts, insert, rows_among, update_row
from openviking.store.db.schema import documents as documents_table
from openviking.store.db.schema import tasks, trajectories
from openviking.store.documents import Document
from openviking.store.sessions import sightings
from openviking.store.sessions.sessions import Archive
from openviking.store.work.handouts import OFFERED
from openviking.store.work.tasks import TaskRow
from openviking.store.work.transitions import move_on

_TRIED_ARCHIVES, _TRIED_POSITIONS, _TRIED_ROUNDS = 200, 20, 4

_STATES = select(trajectories.c.state).where(
    trajectories.c.id.in_(bindparam("ids", expanding=True))
)
_IS_COMMENT = trajectories.c.body.startswith(f'{{"name":"{COMMENT}"', autoescape=True)
_HAS_BODY = (trajectories.c.body != "") & trajectories.c.task_id.is_not(None)
_EXTRACTED = select(documents_table.c.name, trajectories.c.body).join(trajectories)
_EXTRACTED = _EXTRACTED.where(trajectories.c.task_id == bindparam("task_id"), _HAS_BODY)
_EXTRACTED = _EXTRACTED.where(trajectories.c.state.not_in(("outdated", OFFERED)))
_EXTRACTED = _EXTRACTED.order_by(trajectories.c.id)
_OWNER = select(func.coalesce(trajectories.c.task_id, "")).join(documents_table)
_OWNER = _OWNER.where(
    documents_table.c.scope_id == bindparam("scope_id"),
    documents_table.c.kind == "trajectory",
    documents_table.c.name == bindparam("name"),
)


def add(db: Connection, task: TaskRow, archive: Archive, found: Sequence[Trajectory]) -> None:
    """If the archive was extracted before, each takes the place of an old one of its name.

    The lessons that both support then count the session once.
    """
    old = _extracted(db, task.id)
    names = [_name_for(db, task, archive, n, each) for n, each in enumerate(found)]
    spare = {name: each for name, each in old.items() if name not in names}
    state = "paused" if task.paused else "owed"
    for name, trajectory in zip(names, found, strict=True):
        namesakes = [key for key, each in spare.items() if each.name == trajectory.name]
        place = name
        if name not in old and namesakes:
            place = namesakes[0]
            del spare[place]
        # To state its facts again would bring back those that the user has since taken back.
        if not (place in old and trajectory.name == STATEMENT and _is_cited(db, task, place)):
            _put_in(db, task, archive, place, trajectory, bulk=task.bulk, state=state)
    for name, left in spare.items():
        if left.name != STATEMENT:
            outdated = left.but(outcome=archive.outcome or left.outcome, findings=(), sightings=())
            _put_in(db, task, archive, name, outdated, state="done")


def add_beside(
    db: Connection, task: TaskRow, archive: Archive, found: Sequence[Trajectory]
) -> list[int]:
    """A second learner's, which leave the task's own as they are. The task owes nothing more."""
    taken = db.scalar(select(func.count()).where(trajectories.c.task_id == task.id)) or 0
    ids = []
    for number, each in enumerate(found, taken):
        name = _name_for(db, task, archive, number, each)
        state = "done" if each.name == STATEMENT else OFFERED
        ids.append(_put_in(db, task, archive, name, each, state=state))
    return ids


def put_comment(db: Connection, task: TaskRow, archive: Archive, comment: str) -> int:
    """The trajectory that a comment's lesson cites. No learner sees it."""
    trajectory = Trajectory(
        name=COMMENT,
        task="Feedback was given on the session.",
        outcome=archive.outcome or "unknown",
        steps=(comment,),
        first_message=0,
        last_message=0,
    )
    name = f"{COMMENT}-{_suffix(task.id, 0, 0)}"
    return _put_in(db, task, archive, name, trajectory, state="done")


def of_tasks(db: Connection, task_ids: Collection[str]) -> dict[int, Trajectory]:
    """By id, without those that were deleted."""
    query = select(trajectories.c.id, trajectories.c.body).where(_HAS_BODY)
    rows = rows_among(db, query, trajectories.c.task_id, task_ids)
    return {row.id: Trajectory.model_validate_json(row.body) for row in rows}


def facts_after(db: Connection, scope_id: int, date: float) -> list[Fact]:
    """What the user stated, or took back, in the sessions after this date."""
    table = documents_table.c
    query = select(trajectories.c.body).join(documents_table)
    query = query.where(table.scope_id == scope_id, table.kind == "trajectory", table.dated > date)
    query = query.where(table.name.startswith(f"{STATEMENT}-", autoescape=True))
    bodies = db.scalars(query.where(_HAS_BODY, trajectories.c.state == "done"))
    return [fact for body in bodies for fact in Trajectory.model_validate_json(body).facts]


def _extracted(db: Connection, task_id: str) -> dict[str, Trajectory]:
    rows = db.execute(_EXTRACTED, {"task_id": task_id})
    found = {name: Trajectory.model_validate_json(body) for name, body in rows}
    return {name: each for name, each in found.items() if each.name != COMMENT}


def _is_cited(db: Connection, task: TaskRow, name: str) -> bool:
    return bool(lineage.cards_citing_any(db, [ensure(db, task.scope_id, name)]))


def _name_for(
    db: Connection, task: TaskRow, archive: Archive, number: int, trajectory: Trajectory
) -> str:
    """The same archive always gives the same names, however often its extraction is tried."""
    name = f"{trajectory.name}-{_suffix(archive.address.uri, number, task.round)}"
    # It may be taken, if a session was deleted or lost and its id is used again.
    if db.scalar(_OWNER, {"scope_id": task.scope_id, "name": name}) in (None, task.id):
        return name
    return f"{trajectory.name}-{_suffix(task.id, number, task.round)}"


def _put_in(
    db: Connection,
    task: TaskRow,
    archive: Archive,
    name: str,
    trajectory: Trajectory,
    **row: object,
) -> int:
    content = render_trajectory(
        trajectory,
        learner=task.plan.learner,
        archive_uri=archive.address.uri,
        occurred_at=archive.occurred_at,
    )
    dated = archive.occurred_at.timestamp()
    row["task_id"] = task.id
    return put(db, task.scope_id, name, content, trajectory, dated, task.card_scope_id, **row)


def put(
    db: Connection,
    scope_id: int,
    name: str,
    content: str,
    trajectory: Trajectory,
    dated: float,
    card_scope_id: int | None = None,
    **row: object,
) -> int:
    """Store a trajectory over any of its name. Unless `row` says so, nothing becomes owed."""
    sightings_scope_id = card_scope_id or scope_id
    cues = [Cue.model_validate(trajectory, from_attributes=True)]
    row["body"] = trajectory.to_json()
    keys = [sighting.key for sighting in trajectory.sightings]
    if known := documents.find(db, scope_id, "trajectory", name):
        documents.update(db, known.id, content, cues, dated)
        lineage.redate(db, known.id, dated)
        # A person's edit does not change what is still to be consolidated.
        if "state" in row or "owed" not in states(db, [known.id]):
            update_row(db, trajectories, known.id, **row)
            sightings.remove(db, [known.id])
            sightings.add(db, sightings_scope_id, known.id, keys, dated)
        return known.id
    trajectory_id = documents.create(db, scope_id, "trajectory", name, content, cues, dated)
    insert(db, trajectories, {"id": trajectory_id, "bulk": False, "state": "done", **row})
    sightings.add(db, sightings_scope_id, trajectory_id, keys, dated)
    return trajectory_id


def ensure(db: Connection, scope_id: int, name: str) -> int:
    """The id under this name. If it is unknown, it is stored as a deleted trajectory."""
    if document := documents.find(db, scope_id, "trajectory", name):
        return document.id
    trajectory_id = documents.create(db, scope_id, "trajectory", name)
    insert(db, trajectories, {"id": trajectory_id, "body": "", "bulk": False, "state": "done"})
    return trajectory_id


def any_without_task(db: Connection, ids: Sequence[int]) -> bool:
    query = select(trajectories.c.id).where(trajectories.c.task_id.is_(None)).limit(1)
    return any(rows_among(db, query, trajectories.c.id, ids))


def known_only_from_files(db: Connection, scope_id: int, session: Address) -> set[int]:
    """A session's trajectories that have no task, since the ledger never saw them learned.

    One whose file is gone has only its name, which is tried against the names that it could have.
    """
    table = documents_table.c
    query = select(table.id, table.name, table.content).join(trajectories)
    rows = db.execute(
        query.where(table.scope_id == scope_id, trajectories.c.task_id.is_(None))
    ).all()
    found = {row.id for row in rows if f"{session.uri}/history/" in (row.content or "")}
    if nameless := [row for row in rows if row.content is None]:
        archives = (
            replace(session, kind="archive", number=n).uri for n in range(1, _TRIED_ARCHIVES)
        )
        places = list(product(range(_TRIED_POSITIONS), range(_TRIED_ROUNDS)))
        suffixes = {_suffix(uri, *place) for uri in archives for place in places}
        found |= {row.id for row in nameless if row.name.rpartition("-")[2] in suffixes}
    return found


def _suffix(owner: str, number: int, round_: int) -> str:
    return digest(owner, f"{number} {round_}" if round_ else str(number))[:12]


def remove(db: Connection, document: Document) -> None:
    """Its lessons stay. If it was still owed, its task goes on without it."""
    row = db.execute(select(trajectories).where(trajectories.c.id == document.id)).one()
    documents.update(db, document.id, None, dated=document.dated)
    update_row(db, trajectories, document.id, body="", state="done")
    sightings.remove(db, [document.id])
    if row.state in ("owed", "paused"):
        move_on(db, row.task_id)


def states(db: Connection, ids: Collection[int]) -> Sequence[str]:
    return db.scalars(_STATES, {"ids": list(ids)}).all()


def mark_undone(db: Connection, task_ids: Select[str]) -> set[int]:
    """Mark what these tasks consolidated as undone. Returns all that they extracted.

    A comment on their sessions is a person's, and stays.
    """
    extracted = trajectories.c.task_id.in_(task_ids) & _IS_COMMENT.is_not(True)
    done = trajectories.update().where(extracted, trajectories.c.state.in_(("done", OFFERED)))
    db.execute(done.values(state="undone"))
    return set(db.scalars(select(trajectories.c.id).where(extracted)))


def all_undone(db: Connection) -> set[int]:
    return set(db.scalars(select(trajectories.c.id).where(trajectories.c.state == "undone")))


def reinstate(db: Connection, ids: Collection[int]) -> None:
    """Their work was undone, and is back."""
    for some in in_parts(ids):
        row = trajectories.update().where(trajectories.c.id.in_(some))
        db.execute(row.where(trajectories.c.state == "undone").values(state="done"))


def relearnable(db: Connection, ids: Collection[int]) -> set[int]:
    """Those that can be learned from again. A statement's file does not keep its facts."""
    has_lost_facts = trajectories.c.body.startswith(f'{{"name":"{STATEMENT}"', autoescape=True)
    has_lost_facts &= ~trajectories.c.body.contains('"facts":')
    query = select(trajectories.c.id).where(_HAS_BODY, ~has_lost_facts, ~_IS_COMMENT)
    query = query.where(trajectories.c.state != "undone")
    return {row.id for row in rows_among(db, query, trajectories.c.id, ids)}


def comments_among(db: Connection, ids: Collection[int]) -> set[int]:
    """Those that are comments which the handbook step can read again."""
    query = select(trajectories.c.id).where(_HAS_BODY, _IS_COMMENT, trajectories.c.state == "done")
    return {row.id for row in rows_among(db, query, trajectories.c.id, ids)}


def named_after(db: Connection, scope_id: int, card: str) -> list[int]:
    table = documents_table.c
    query = select(table.id).where(table.scope_id == scope_id, table.kind == "trajectory")
    return list(db.scalars(query.where(table.name.startswith(f"{card}-", autoescape=True))))


def owners(db: Connection, ids: Collection[int]) -> dict[str, str | None]:
    """Their tasks, each with its import."""
    query = select(tasks.c.id, tasks.c.import_id).join(trajectories).distinct()
    return dict(db.execute(query.where(trajectories.c.id.in_(ids))).all())


def read(db: Connection, trajectory_id: int) -> tuple[Trajectory | None, str | None]:
    """It, unless it was deleted, and its task, unless it is known only from a file."""
    row = db.execute(select(trajectories).where(trajectories.c.id == trajectory_id)).one()
    return Trajectory.model_validate_json(row.body) if row.body else None, row.task_id


def archive_id_of(db: Connection, trajectory_id: int) -> int | None:
    query = select(tasks.c.archive_id).join(trajectories).where(trajectories.c.id == trajectory_id)
    found: int | None = db.scalar(query)
    return found


def names_of_task(db: Connection, task_id: str) -> list[str]:
    query = select(documents_table.c.name).join(trajectories)
    query = query.where(documents_table.c.content.is_not(None), trajectories.c.state != "outdated")
    return list(
        db.scalars(query.where(trajectories.c.task_id == task_id).order_by(trajectories.c.id))
    )
