"""What people have had to say in a scope: the comments on its sessions, and the user's requests."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select, true

from openviking.domain.trajectories import COMMENT, Outcome, Source, Trajectory
from openviking.store.db.rows import rows_among
from openviking.store.db.schema import (
    archives,
    documents,
    feedback,
    revision_trajectories,
    revisions,
    scopes,
    tasks,
    trajectories,
)
from openviking.store.scopes import SCOPE_COLUMNS, covered_by
from openviking.store.sessions.sightings import source_of

# Older ones are not read.
MOST_COMMENTS = 10_000
_MOST_WITH_REQUESTS = 2000

_STANDING = (trajectories.c.body != "") & (trajectories.c.state == "done")
_JOINED = (
    trajectories.join(documents, documents.c.id == trajectories.c.id).join(tasks).join(archives)
)


class Comment(NamedTuple):
    trajectory: int
    text: str
    outcome: Outcome
    # Its document's change number, which orders the comments by when they were given.
    change: int


def comments(db: Connection, scope_id: int, *, shared: bool) -> list[Comment]:
    """Oldest first, without those that wait in review or were rejected there."""
    held = revision_trajectories.c
    in_review = select(held.trajectory_id).join(revisions).where(revisions.c.author == "feedback")
    in_review = in_review.where(revisions.c.review.in_(("pending", "waiting", "rejected")))
    is_shared = select(feedback.c.session_id).where(feedback.c.is_shared == true())
    query = select(documents.c.id, trajectories.c.body, archives.c.outcome, documents.c.change)
    query = query.select_from(_JOINED).where(
        _STANDING,
        documents.c.scope_id.in_(covered_by(scope_id)),
        documents.c.kind == "trajectory",
        documents.c.name.startswith(f"{COMMENT}-", autoescape=True),
        tasks.c.session_id.in_(is_shared) if shared else tasks.c.session_id.not_in(is_shared),
        documents.c.id.not_in(in_review),
    )
    rows = db.execute(query.order_by(documents.c.change.desc()).limit(MOST_COMMENTS)).all()
    return [
        Comment(
            n, " ".join(Trajectory.model_validate_json(body).steps), outcome or "unknown", change
        )
        for n, body, outcome, change in reversed(rows)
    ]


def with_requests(db: Connection, scope_id: int) -> list[Source]:
    """The newest trajectories that hold some of the user's own sentences."""
    query = select(documents.c.id, documents.c.name, documents.c.scope_id, *SCOPE_COLUMNS)
    query = query.add_columns(
        trajectories.c.body, tasks.c.session_id, archives.c.outcome, archives.c.occurred_at
    )
    query = query.select_from(_JOINED.join(scopes, scopes.c.id == documents.c.scope_id)).where(
        _STANDING,
        documents.c.scope_id == scope_id,
        documents.c.kind == "trajectory",
        trajectories.c.body.contains('"asked":'),
    )
    newest = query.order_by(archives.c.occurred_at.desc(), documents.c.id)
    rows = db.execute(newest.limit(_MOST_WITH_REQUESTS))
    return [source_of(row, Trajectory.model_validate_json(row.body)) for row in rows]


def unchanged(db: Connection, ids: Collection[int], since: int) -> dict[int, Trajectory]:
    """Those of these trajectories that still stand as they did at this change number."""
    query = select(trajectories.c.id, trajectories.c.body).join(documents)
    query = query.where(_STANDING, documents.c.change <= since)
    rows = rows_among(db, query, trajectories.c.id, ids)
    return {row.id: Trajectory.model_validate_json(row.body) for row in rows}
