"""Steps in the ledger: the figures behind every telemetry summary."""

import json
from collections.abc import Iterator

from sqlalchemy import Connection, Select, select

from openviking.domain.steps import Step
from openviking.store.schema import steps, task_steps, tasks


def save(db: Connection, step: Step) -> int:
    """Record a step, or update it if it has an id. Returns its id."""
    row = {
        "bucket": step.bucket,
        "figures": json.dumps(step.figures),
        "notes": json.dumps(step.notes),
        "reason": step.reason,
        "cause": step.cause,
        "started_at": step.started_at,
    }
    if step.id:
        db.execute(steps.update().where(steps.c.id == step.id), row)
        return step.id
    step_id = db.execute(steps.insert().returning(steps.c.id), row).scalar_one()
    db.execute(task_steps.insert(), [{"task_id": t, "step_id": step_id} for t in step.task_ids])
    return int(step_id)


def of_task(db: Connection, task_id: str) -> Iterator[Step]:
    return _load(db, select(task_steps.c.step_id).where(task_steps.c.task_id == task_id))


def of_import(db: Connection, import_id: str, since: float) -> Iterator[Step]:
    """Each step once, however many of the import's tasks it served."""
    ids = select(task_steps.c.step_id).join(tasks).where(tasks.c.import_id == import_id)
    return (step for step in _load(db, ids) if step.started_at >= since)


def _load(db: Connection, ids: Select[int]) -> Iterator[Step]:
    for row in db.execute(select(steps).where(steps.c.id.in_(ids)).order_by(steps.c.id)):
        yield Step(
            bucket=row.bucket,
            figures=json.loads(row.figures),
            notes=json.loads(row.notes),
            reason=row.reason,
            cause=row.cause,
            started_at=row.started_at,
            id=row.id,
        )
