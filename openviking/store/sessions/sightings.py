"""Finds the trajectories that saw the same thing, so that a lesson can rest on several sessions.

Only those that are consolidated count. So a forget, an undo or a relearning takes a session's
sightings away with its trajectories.
"""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, select

from openviking.domain.trajectories import Source, Trajectory
from openviking.domain.uris import Address
from openviking.store.db.rows import in_parts, insert
from openviking.store.db.schema import archives, documents, scopes, sightings, tasks, trajectories
from openviking.store.scopes import SCOPE_COLUMNS, scope_of

# A common sighting is read again for each session that repeats it.
_parsed = lru_cache(512)(Trajectory.model_validate_json)
_LATEST = (
    select(sightings.c.occurred_at, tasks.c.session_id)
    .select_from(sightings.join(trajectories).join(tasks))
    .where(sightings.c.scope_id == bindparam("scope_id"), sightings.c.key == bindparam("key"))
    .where(trajectories.c.state == "done", trajectories.c.body != "")
    .order_by(sightings.c.occurred_at.desc(), sightings.c.trajectory_id.desc())
    .limit(bindparam("most"))
)
_LATEST_SOURCES = (
    _LATEST.add_columns(trajectories.c.id, trajectories.c.body)
    .add_columns(documents.c.name, archives.c.outcome, documents.c.scope_id, *SCOPE_COLUMNS)
    .join(documents, documents.c.id == trajectories.c.id)
    .join(scopes, scopes.c.id == documents.c.scope_id)
    .join(archives, archives.c.id == tasks.c.archive_id)
)


def add(
    db: Connection, scope_id: int, trajectory_id: int, keys: Iterable[str], occurred_at: float
) -> None:
    row = {"trajectory_id": trajectory_id, "scope_id": scope_id, "occurred_at": occurred_at}
    insert(db, sightings, [{**row, "key": key} for key in set(keys)])


def remove(db: Connection, trajectory_ids: Collection[int]) -> None:
    for some in in_parts(trajectory_ids):
        db.execute(sightings.delete().where(sightings.c.trajectory_id.in_(some)))


def sources(db: Connection, scope_id: int, key: str, most: int) -> list[Source]:
    """Newest first."""
    rows = db.execute(_LATEST_SOURCES, {"scope_id": scope_id, "key": key, "most": most})
    return [source_of(row, _parsed(row.body)) for row in rows]


def source_of(row: Any, trajectory: Trajectory) -> Source:
    """The row joins a trajectory with its document, task, archive and scope."""
    return Source(
        id=row.id,
        uri=Address(scope_of(row), "trajectory", row.name).uri,
        trajectory=trajectory,
        occurred_at=datetime.fromtimestamp(row.occurred_at, UTC),
        session_outcome=row.outcome,
        session=row.session_id,
        user=row.scope_id,
    )


def dates(db: Connection, scope_id: int, key: str, most: int) -> list[datetime]:
    """One for each session."""
    rows = db.execute(_LATEST, {"scope_id": scope_id, "key": key, "most": most})
    by_session = {row.session_id: row.occurred_at for row in rows}
    return [datetime.fromtimestamp(each, UTC) for each in by_session.values()]
