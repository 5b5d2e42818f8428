"""Steps in the ledger: the figures behind every telemetry summary."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from openviking.domain.steps import Step
from openviking.store.db.rows import insert, insert_numbered, update_row
from openviking.store.db.schema import (
    documents,
    revision_trajectories,
    revisions,
    steps,
    task_steps,
    tasks,
)


def save(db: Connection, step: Step) -> int:
    """Record a step, or update it if it has an id. Returns its id."""
    is_private = step.is_shared or (step.remarks and is_cancelled(db, step))
    row = {
        "bucket": step.bucket,
        "figures": json.dumps(step.figures),
        "notes": json.dumps([] if is_private else step.remarks),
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


def save_figures(db: Connection, step: Step) -> None:
    """Its remarks may have been forgotten since it was first saved."""
    if step.id:
        update_row(db, steps, step.id, figures=json.dumps(step.figures))
    else:
        save(db, step)


def is_cancelled(db: Connection, step: Step) -> bool:
    """Whether it served a session that is gone, of which it must then record nothing."""
    query = select(tasks.c.id).where(tasks.c.id.in_(step.task_ids), tasks.c.status == "cancelled")
    return db.scalar(query) is not None


def of_task(db: Connection, task_id: str) -> Iterator[Step]:
    return _load(
        db, steps.c.id.in_(select(task_steps.c.step_id).where(task_steps.c.task_id == task_id))
    )


def of_import(db: Connection, import_id: str, since: float) -> Iterator[Step]:
    """Each step once, however many of the import's tasks it served."""
    return _load(db, _of_import(import_id, since))


def by_task(db: Connection, task_ids: Sequence[str]) -> dict[str, list[Step]]:
    """Oldest first. Each step has the ids of all the tasks that it served."""
    served = select(task_steps.c.step_id).where(task_steps.c.task_id.in_(task_ids))
    owners = defaultdict(list)
    for row in db.execute(select(task_steps).where(task_steps.c.step_id.in_(served))):
        owners[row.step_id].append(row.task_id)
    found: dict[str, list[Step]] = {task_id: [] for task_id in task_ids}
    for step in _load(db, steps.c.id.in_(served)):
        step.task_ids = tuple(owners[step.id])
        for task_id in found.keys() & step.task_ids:
            found[task_id].append(step)
    return found


def remarks_of_import(db: Connection, import_id: str, since: float) -> list[str]:
    noted = _load(db, _of_import(import_id, since) & (steps.c.notes != "[]"))
    return [remark for step in noted for remark in step.remarks]


def single_card_batches(db: Connection, import_id: str, since: float) -> list[dict[str, Any]]:
    card = documents.alias()
    source = documents.alias()
    held = revision_trajectories
    batches = select(steps.c.id).where(
        _of_import(import_id, since), steps.c.bucket == "experience_batch"
    )
    query = select(revisions.c.step_id, card.c.name, source.c.name, held.c.role).select_from(
        revisions.join(held)
        .join(card, card.c.id == revisions.c.card_id)
        .join(source, source.c.id == held.c.trajectory_id)
    )
    # A batch for a shared scope may hold other users' trajectories.
    query = query.where(card.c.scope_id == source.c.scope_id)
    rows = db.execute(query.where(revisions.c.step_id.in_(batches)).order_by(revisions.c.step_id))
    found = []
    for _, group in groupby(rows, itemgetter(0)):
        _, cards, names, roles = zip(*group, strict=True)
        cited = {name for name, role in zip(names, roles, strict=True) if role == "source"}
        if len(set(cards)) == 1 and cited == set(names):
            found.append({"card": cards[0], "trajectories": sorted(cited)})
    return found


def _of_import(import_id: str, since: float) -> ColumnElement[bool]:
    ids = select(task_steps.c.step_id).join(tasks).where(tasks.c.import_id == import_id)
    return steps.c.id.in_(ids) & (steps.c.started_at >= since)


def _load(db: Connection, where: ColumnElement[bool]) -> Iterator[Step]:
    for row in db.execute(select(steps).where(where).order_by(steps.c.id)):
        yield Step(
            bucket=row.bucket,
            figures=json.loads(row.figures),
            remarks=json.loads(row.notes),
            reason=row.reason,
            cause=row.cause,
            started_at=row.started_at,
            id=row.id,
        )
