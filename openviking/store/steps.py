"""Steps in the ledger: the figures behind every telemetry summary."""

import json
from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, select

from openviking.domain.steps import Step
from openviking.store.rows import insert, insert_numbered, update_row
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
        update_row(db, steps, step.id, **row)
        return step.id
    step_id = insert_numbered(db, steps, row)
    insert(db, task_steps, [{"task_id": t, "step_id": step_id} for t in step.task_ids])
    return step_id


def of_task(db: Connection, task_id: str) -> Iterator[Step]:
    return _load(
        db, steps.c.id.in_(select(task_steps.c.step_id).where(task_steps.c.task_id == task_id))
    )


def of_import(db: Connection, import_id: str, since: float) -> Iterator[Step]:
    """Each step once, however many of the import's tasks it served."""
    return _load(db, _of_import(import_id, since))


def notes_of_import(db: Connection, import_id: str, since: float) -> list[str]:
    noted = _load(db, _of_import(import_id, since) & (steps.c.notes != "[]"))
    return [note for step in noted for note in step.notes]


def _of_import(import_id: str, since: float) -> ColumnElement[bool]:
    ids = select(task_steps.c.step_id).join(tasks).where(tasks.c.import_id == import_id)
    return steps.c.id.in_(ids) & (steps.c.started_at >= since)


def _load(db: Connection, where: ColumnElement[bool]) -> Iterator[Step]:
    for row in db.execute(select(steps).where(where).order_by(steps.c.id)):
        yield Step(
            bucket=row.bucket,
            figures=json.loads(row.figures),
            notes=json.loads(row.notes),
            reason=row.reason,
            cause=row.cause,
            started_at=row.started_at,
            id=row.id,
        )
