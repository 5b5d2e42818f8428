"""The rows of revisions, applied and proposed."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Select, func, select

from openviking.domain.cards import Change
from openviking.domain.history import Details, Record
from openviking.store.db.rows import insert, insert_numbered, update_row
from openviking.store.db.schema import documents, revision_trajectories, revisions, trajectories
from openviking.store.scopes import covered_by

_CHANGES = TypeAdapter(list[Change])
_HELD = revision_trajectories
_APPLIED = revisions.c.review.is_(None)


def log(
    db: Connection,
    card_id: int,
    changes: Sequence[Change],
    details: Details,
    roles: Mapping[int, str],
    **row: object,
) -> int:
    row |= {"card_id": card_id, "created_at": time.time(), **_columns(changes, details)}
    revision_id = insert_numbered(db, revisions, row)
    held = [{"revision_id": revision_id, "trajectory_id": t, "role": r} for t, r in roles.items()]
    insert(db, _HELD, held)
    return revision_id


def rewrite(db: Connection, revision_id: int, changes: Sequence[Change], details: Details) -> None:
    update_row(db, revisions, revision_id, **_columns(changes, details))


def delete(db: Connection, revision_id: int) -> None:
    db.execute(_HELD.delete().where(_HELD.c.revision_id == revision_id))
    db.execute(revisions.delete().where(revisions.c.id == revision_id))


def get(db: Connection, scope_id: int, revision_id: int) -> Record | None:
    return next(iter(where(db, (revisions.c.id == revision_id) & in_scope(scope_id))), None)


def of_card(db: Connection, card_id: int, *, proposed_too: bool = False) -> list[Record]:
    ours = revisions.c.card_id == card_id
    return where(db, ours if proposed_too else ours & _APPLIED)


def of_trajectories(db: Connection, card_id: int, ids: Collection[int]) -> list[Record]:
    """The card's revisions that cite one of these."""
    citing = select(_HELD.c.revision_id).where(
        _HELD.c.trajectory_id.in_(ids), _HELD.c.role != "shown"
    )
    applied = (revisions.c.card_id == card_id) & _APPLIED
    return where(db, applied & revisions.c.id.in_(citing))


def by_author(db: Connection, card_id: int, author: str) -> list[Record]:
    return where(db, (revisions.c.card_id == card_id) & (revisions.c.author == author))


def newest(db: Connection, card_id: int) -> int:
    applied = (revisions.c.card_id == card_id) & _APPLIED
    return db.scalar(select(func.max(revisions.c.id)).where(applied)) or 0


def latest(db: Connection) -> int:
    """The id of the newest revision of any card."""
    return db.scalar(select(func.max(revisions.c.id))) or 0


def since(db: Connection, scope_id: int, revision_id: int) -> list[Record]:
    """Those that were applied to the scope's own cards after this one."""
    ours = select(documents.c.id).where(documents.c.scope_id == scope_id)
    return where(db, (revisions.c.id > revision_id) & revisions.c.card_id.in_(ours) & _APPLIED)


def of_step(db: Connection, step_id: int) -> list[Record]:
    return where(db, (revisions.c.step_id == step_id) & _APPLIED)


def of_import(db: Connection, scope_id: int, import_id: str) -> list[Record]:
    """Those that it made itself, and not through its tasks."""
    return where(db, (revisions.c.import_id == import_id) & in_scope(scope_id))


def of_tasks(db: Connection, scope_id: int, task_ids: Select[str]) -> list[Record]:
    """Those, applied or proposed, for which a learner saw a trajectory of these tasks."""
    ours = select(trajectories.c.id).where(trajectories.c.task_id.in_(task_ids))
    ids = select(_HELD.c.revision_id).where(_HELD.c.trajectory_id.in_(ours))
    # Of what is shared, a user can take back a proposal, and only their support of a revision.
    is_reachable = in_scope(scope_id) | revisions.c.review.is_not(None)
    return where(db, revisions.c.id.in_(ids) & is_reachable)


def of_reflection(db: Connection, scope_id: int, step_id: int) -> list[Record]:
    ours = (revisions.c.step_id == step_id) & (revisions.c.author == "reflect")
    return where(db, ours & _APPLIED & in_scope(scope_id))


def in_scope(scope_id: int) -> ColumnElement[bool]:
    """A shared scope reaches its users' own cards too."""
    owner = select(documents.c.scope_id).where(documents.c.id == revisions.c.card_id)
    return owner.scalar_subquery().in_(covered_by(scope_id))


def where(db: Connection, condition: ColumnElement[bool]) -> list[Record]:
    """Oldest first."""
    roles: dict[int, dict[int, str]] = defaultdict(dict)
    for held in db.execute(select(_HELD).join(revisions).where(condition)):
        roles[held.revision_id][held.trajectory_id] = held.role
    found = []
    for row in db.execute(select(revisions).where(condition).order_by(revisions.c.id)):
        changes = _CHANGES.validate_json(row.changes)
        details = Details.model_validate_json(row.details)
        facts = (row.supersedes_id, row.created_at, row.review, row.import_id, roles[row.id])
        found.append(Record(row.id, row.card_id, row.step_id, row.author, changes, details, *facts))
    return found


def _columns(changes: Sequence[Change], details: Details) -> dict[str, object]:
    dumped = _CHANGES.dump_json(list(changes), exclude_defaults=True).decode()
    return {"changes": dumped, "details": details.to_json()}
