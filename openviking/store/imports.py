"""Imports in the ledger, and the identities of the messages that they brought."""

import time
import uuid
from collections.abc import Sequence

from sqlalchemy import Connection, exists, select

from openviking.store import tasks as task_store
from openviking.store.database import in_parts
from openviking.store.schema import imports, seen, sessions, tasks


def begin(db: Connection) -> str:
    import_id = uuid.uuid4().hex[:16]
    db.execute(imports.insert(), {"id": import_id, "state": "reading", "created_at": time.time()})
    return import_id


def end_reading(db: Connection, import_id: str) -> None:
    row = imports.update().where(imports.c.id == import_id, imports.c.state == "reading")
    db.execute(row.values(state="read"))


def is_reading(db: Connection, task_id: str) -> bool:
    """Whether the import that this task belongs to may still add work."""
    ours = (tasks.c.id == task_id) & (tasks.c.import_id == imports.c.id)
    return bool(db.scalar(select(exists().where(ours, imports.c.state == "reading"))))


def adopt(db: Connection, import_id: str, session_id: int) -> list[str]:
    """Take over what an earlier import of this session left undone. Returns those tasks."""
    undone = (tasks.c.session_id == session_id) & tasks.c.bulk & (tasks.c.status != "completed")
    row = tasks.update().where(undone).values(import_id=import_id)
    task_ids = list(db.scalars(row.returning(tasks.c.id)))
    task_store.requeue(db, task_ids)
    return task_ids


def sessions_holding(db: Connection, scope_id: int, identities: Sequence[str]) -> dict[str, int]:
    """For each identity that was imported before, the session that it first went into."""
    found: dict[str, int] = {}
    query = select(seen.c.identity, seen.c.session_id).where(seen.c.scope_id == scope_id)
    for some in in_parts(identities):
        found.update(db.execute(query.where(seen.c.identity.in_(some))).all())
    return found


def head(db: Connection, session_id: int) -> str | None:
    found: str | None = db.scalar(select(sessions.c.head).where(sessions.c.id == session_id))
    return found


def record(db: Connection, scope_id: int, session_id: int, identities: Sequence[str]) -> None:
    """Note identities that are new to the scope. The last becomes the session's head."""
    rows = [{"scope_id": scope_id, "identity": i, "session_id": session_id} for i in identities]
    db.execute(seen.insert(), rows)
    db.execute(sessions.update().where(sessions.c.id == session_id).values(head=identities[-1]))
