"""The queries of a relearning, for its operation and for the consolidator."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Select, exists, func, select

from openviking.store.cards import reviews
from openviking.store.db import schema
from openviking.store.scopes import covered_by
from openviking.store.work import requests, tasks

# A relearning is under way for as long as a request with this action is unfinished.
CONCLUDE_ACTION = "conclude"

_TASKS = schema.tasks.c
_TRAJECTORIES = schema.trajectories.c


def under_way(db: Connection, scope_id: int) -> str | None:
    """The import id of the scope's relearning, if it has one."""
    for request in requests.unfinished(db, scope_id, CONCLUDE_ACTION):
        if request.arguments:
            return str(request.arguments["run"])
    return None


def is_ready(db: Connection, scope_id: int) -> bool:
    """Whether every archive has been learned again, and every review decided but the held ones."""
    undecided = reviews.count(db, scope_id) - reviews.count(db, scope_id, only_held=True)
    return not (db.scalar(_unfinished(scope_id).limit(1)) or undecided)


def relearnable_tasks(db: Connection, scope_id: int, only_reread: bool) -> list[str]:
    """The completed tasks whose sessions exist, and whose work nobody has undone."""
    return list(db.scalars(_relearnable(scope_id, only_reread)))


def learned_by(db: Connection, scope_id: int, learners: Collection[str]) -> dict[str, int]:
    """Those of them that these learners did for the scope's own cards, each with its round."""
    query = _relearnable(scope_id, only_reread=False).add_columns(_TASKS.round)
    query = query.where(_TASKS.scope_id == scope_id, _TASKS.card_scope_id == scope_id)
    query = query.where(_TASKS.learner.in_(learners)).order_by(_TASKS.archive_id)
    return {row.id: row.round for row in db.execute(query)}


def unfinished_tasks(db: Connection, scope_id: int) -> list[str]:
    return list(db.scalars(_unfinished(scope_id)))


def count_unfinished(db: Connection, scope_id: int) -> Counter[str]:
    """By status."""
    return Counter(db.scalars(_unfinished(scope_id).with_only_columns(_TASKS.status)))


def trajectories_to_replace(db: Connection, scope_id: int, only_reread: bool) -> set[int]:
    ours = _TRAJECTORIES.task_id.in_(_relearnable(scope_id, only_reread))
    return set(db.scalars(select(_TRAJECTORIES.id).where(ours)))


def outdated_trajectories(db: Connection, scope_id: int) -> set[int]:
    query = select(_TRAJECTORIES.id).join(schema.tasks).where(_is_covered(scope_id))
    return set(db.scalars(query.where(_TRAJECTORIES.state == "outdated")))


def mark_outdated(db: Connection, scope_id: int, only_reread: bool) -> None:
    """Mark the old trajectories, and remember which import each task belonged to."""
    ours = schema.trajectories.update().where(
        _TRAJECTORIES.task_id.in_(_relearnable(scope_id, only_reread))
    )
    db.execute(ours.values(state="outdated"))
    borrowed = schema.tasks.update().where(_TASKS.id.in_(_relearnable(scope_id, only_reread)))
    db.execute(borrowed.values(former_import_id=_TASKS.import_id))
    in_scope = schema.archives.c.id.in_(select(_TASKS.archive_id).where(_is_covered(scope_id)))
    replaced = schema.archives.update().filter_by(reading="replaced").where(in_scope)
    db.execute(replaced.values(reading="current", filed=False))


def complete_unfinished(db: Connection, scope_id: int) -> None:
    """Complete the tasks that are left, without learning from them."""
    from openviking.store.work import owed_trajectories, transitions

    for task_id in unfinished_tasks(db, scope_id):
        transitions.move_trajectories(db, [task_id], owed_trajectories.UNSETTLED, "done")
        transitions.reopen(db, task_id, "publish", paused=False, **transitions.NO_FAILURE)
        transitions.complete(db, task_id)


def clear_marks(db: Connection, scope_id: int, run: str) -> None:
    """The reverse of `mark_outdated`."""
    from openviking.store.work import transitions

    covered = select(_TASKS.id).where(_is_covered(scope_id))
    transitions.move_trajectories(db, covered, ["outdated"], "done")
    borrowed = schema.tasks.update().filter_by(import_id=run)
    db.execute(borrowed.values(import_id=_TASKS.former_import_id, former_import_id=None))


def count_archives(db: Connection, scope_id: int) -> int:
    query = select(func.count()).select_from(schema.tasks.join(schema.sessions))
    return db.scalar(query.where(_is_covered(scope_id), ~schema.sessions.c.deleted)) or 0


def _relearnable(scope_id: int, only_reread: bool) -> Select[str]:
    undone = exists().where(_TRAJECTORIES.task_id == _TASKS.id, _TRAJECTORIES.state == "undone")
    query = select(_TASKS.id).join(schema.sessions).where(~schema.sessions.c.deleted, ~undone)
    if only_reread:
        replaced = select(schema.archives.c.id).filter_by(reading="replaced")
        query = query.where(_TASKS.archive_id.in_(replaced))
    return query.where(_is_covered(scope_id), _TASKS.status == "completed")


def _unfinished(scope_id: int) -> Select[str]:
    again = _is_covered(scope_id) & (_TASKS.round > 0)
    return select(_TASKS.id).where(again, _TASKS.status.in_(tasks.UNDONE))


def _is_covered(scope_id: int) -> ColumnElement[bool]:
    return _TASKS.scope_id.in_(covered_by(scope_id))
