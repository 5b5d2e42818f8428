"""A task's row as a `TaskInfo`, for callers and their hooks. It runs in any thread."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection

from openviking.domain.text import iso_date
from openviking.domain.uris import Address, Scope
from openviking.results.work import TaskInfo
from openviking.store import documents
from openviking.store.cards import cards, lineage, reviews
from openviking.store.sessions import trajectories
from openviking.store.sharing.shared_cards import SharedCards
from openviking.store.work import steps
from openviking.store.work.tasks import Plan, TaskRow
from openviking.telemetry.summary import summarize

_UNCITED = "No card cites a trajectory of this archive."


def describe(db: Connection, task: TaskRow, quorum: int) -> TaskInfo:
    """`quorum` decides the names under which the task's user sees shared cards."""
    return TaskInfo(
        id=task.id,
        status=task.status,
        session_id=task.archive.name,
        archive_uri=task.archive.uri,
        phase=task.phase,
        learner=task.plan.learner,
        mode=task.plan.mode,
        bulk=task.bulk,
        paused=task.paused,
        attempts=task.attempts,
        cause=task.cause,
        error=task.error,
        created_at=iso_date(task.created_at),
        updated_at=iso_date(task.updated_at),
        result=_result(db, task, quorum) if task.status in ("completed", "failed") else None,
        retry_at=iso_date(task.retry_at) if task.retry_at else None,
    )


def batch_limit(plan: Plan) -> int:
    return plan.batch_size if plan.mode == "batch" else 0


def _result(db: Connection, task: TaskRow, quorum: int) -> dict[str, Any]:
    scope = task.archive.scope
    done = list(steps.of_task(db, task.id))
    made = trajectories.names_of_task(db, task.id)
    card_ids = lineage.cards_fed_by(db, task.id)
    fed = sorted(_addresses(db, scope, card_ids, quorum), key=lambda each: each.name)
    reasons = [step.reason for step in done if step.reason]
    return {
        "session_id": task.archive.name,
        "archive_uri": task.archive.uri,
        "learner": task.plan.learner,
        "trajectories": [Address(scope, "trajectory", name).uri for name in made],
        "experiences": [address.uri for address in fed],
        "reviews": reviews.of_task(db, task.id) if reasons else [],
        "reason": None if fed or task.status == "failed" else next(iter(reasons), _UNCITED),
        "remarks": [remark for step in done for remark in step.remarks],
        "telemetry": summarize(done, batch_limit(task.plan)),
    }


def _addresses(db: Connection, scope: Scope, card_ids: list[int], quorum: int) -> Iterator[Address]:
    for document in documents.by_ids(db, card_ids):
        if document.address.scope == scope:
            yield document.address
        else:
            yield SharedCards(db, scope, quorum).address_of(cards.by_id(db, document.id))
