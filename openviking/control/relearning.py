"""Learning a scope's archives again, while its old lessons go on serving.

The old lessons are marked as outgoing, which hides them from the learner and from nobody else. They
and their trajectories go when the last archive has been learned again.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Select, exists, select

from openviking.control.bench import UnitOfWork
from openviking.domain.cards import Card
from openviking.domain.history import WHOLE, Link, changes_between
from openviking.errors import ConflictError, LearningError
from openviking.store import (
    cards,
    documents,
    imports,
    lineage,
    requests,
    reviews,
    tasks,
    trajectories,
    transitions,
)
from openviking.store.cards import NewRevision, StoredCard
from openviking.store.db import schema
from openviking.store.scopes import scope_by_id
from openviking.store.tasks import Plan

AUTHOR = "relearn"

_TASKS, _TRAJECTORIES = schema.tasks.c, schema.trajectories.c


def relearnable(scope_id: int) -> Select[str]:
    """The completed tasks whose archives stand, and whose work nobody has undone."""
    undone = exists().where(_TRAJECTORIES.task_id == _TASKS.id, _TRAJECTORIES.state == "undone")
    query = select(_TASKS.id).join(schema.sessions).where(~schema.sessions.c.deleted, ~undone)
    return query.where(_TASKS.scope_id == scope_id, _TASKS.status == "completed")


def replaced(db: Connection, scope_id: int) -> set[int]:
    ours = _TRAJECTORIES.task_id.in_(relearnable(scope_id))
    return set(db.scalars(select(_TRAJECTORIES.id).where(ours)))


def renewable(db: Connection, scope_id: int, plan: Plan) -> list[StoredCard]:
    """The profile is among them only if its facts will be asked for again."""
    has_facts = plan.user_memory and plan.learner == "llm"
    return [e for e in cards.all_live(db, scope_id) if has_facts or e.address.kind != "profile"]


def outgoing(card: Card, links: Collection[Link], old: Collection[int]) -> frozenset[int]:
    """A lesson stays if it is a person's, or rests on anything that will not be learned again."""
    if card.pinned or not any(n == WHOLE and source in old for n, source, _ in links):
        return frozenset()
    sourced = {n for n, source, _ in links if n != WHOLE}
    kept = {n for n, source, _ in links if source not in old}
    return frozenset(
        each.id
        for each in card.lessons
        if not each.protected and (each.id if each.id in sourced else WHOLE) not in kept
    )


def under_way(db: Connection, scope_id: int) -> str | None:
    """The id of its import."""
    return next(
        (r.arguments["run"] for r in requests.unfinished(db, scope_id, "conclude") if r.arguments),
        None,
    )


def begin(unit: UnitOfWork, plan: dict[str, Any]) -> dict[str, Any]:
    db, scope_id = unit.db, unit.scope_id
    if under_way(db, scope_id):
        raise ConflictError("A relearning has just begun. `ov relearn` follows it.")
    old = replaced(db, scope_id)
    task_ids = db.scalars(relearnable(scope_id)).all()
    for stored in renewable(db, scope_id, Plan(**plan)):
        card = unit.open(card_id := stored.id).card
        going = outgoing(card, lineage.of_card(db, card_id), old)
        cards.save_state(db, card_id, card.but(outgoing=going))
    ours = schema.trajectories.update().where(_TRAJECTORIES.task_id.in_(relearnable(scope_id)))
    db.execute(ours.values(state="outdated"))
    import_id = imports.begin(db, scope_by_id(db, scope_id))
    imports.report_in(db, import_id, "done")
    remembering = schema.tasks.update().where(_TASKS.id.in_(relearnable(scope_id)))
    db.execute(remembering.values(former_import_id=_TASKS.import_id))
    for task in filter(None, (tasks.get(db, task_id) for task_id in task_ids)):
        again = {"import_id": import_id, "bulk": True, "round": task.round + 1}
        transitions.reopen(db, task.id, "extract", **again, **vars(Plan(**plan)))
    requests.add(db, scope_id, "conclude", {"run": import_id}, "waiting")
    return {"run": import_id}


def unfinished(scope_id: int) -> Select[str]:
    again = (_TASKS.scope_id == scope_id) & (_TASKS.round > 0)
    return select(_TASKS.id).where(again, _TASKS.status.in_(("pending", "running", "failed")))


def is_ready(db: Connection, scope_id: int) -> bool:
    return not (db.scalar(unfinished(scope_id).limit(1)) or reviews.count(db, scope_id))


def conclude(unit: UnitOfWork, run: str) -> dict[str, Any]:
    db, outdated = unit.db, _TRAJECTORIES.state == "outdated"
    query = select(_TRAJECTORIES.id).join(schema.tasks).where(_TASKS.scope_id == unit.scope_id)
    old = set(db.scalars(query.where(outdated)))
    needed = set[int]()
    for stored in cards.all_live(db, unit.scope_id):
        card_id = stored.id
        # A broken file is left as it is, and follows once it is mended.
        with suppress(LearningError):
            stored = unit.open(card_id)
        before = stored.card
        links = lineage.of_card(db, card_id)
        # A pin, or the deletion of a session, may have saved a lesson since it was marked.
        card = before.without(outgoing(before, links, old) & before.outgoing).but(
            outgoing=frozenset()
        )
        renewed = {n for n, source, _ in links if source not in old}
        kept = {t for n, t, _ in links if n not in renewed and card.lesson(n)}
        needed |= kept
        unlink = [link for link in links if link.trajectory_id in old - kept]
        if stored.exists and (unlink or card != before):
            changes = changes_between(before, card)
            revision = NewRevision(
                AUTHOR, card, changes, unit.step_id, unlink=unlink, import_id=run
            )
            cards.revise_or_remove(db, stored, revision)
    for document in documents.by_ids(db, old - needed):
        if document.content is not None:
            trajectories.remove(db, document)
    _settle(db, unit.scope_id, run)
    return {}


def abandon(unit: UnitOfWork, run: str) -> dict[str, Any]:
    """The old lessons stay, beside whatever has been learned so far."""
    db, scope_id = unit.db, unit.scope_id
    for request in requests.unfinished(db, scope_id, "conclude"):
        requests.delete(db, request.id)
    for task_id in db.scalars(unfinished(scope_id)).all():
        owed = schema.trajectories.update().filter_by(task_id=task_id)
        db.execute(owed.where(_TRAJECTORIES.state.in_(trajectories.UNSETTLED)).values(state="done"))
        transitions.reopen(
            db, task_id, "publish", paused=False, cause=None, error=None, retry_at=None
        )
        transitions.complete(db, task_id)
    for stored in cards.all_live(db, scope_id):
        cards.save_state(db, stored.id, stored.card.but(outgoing=frozenset()))
    _settle(db, scope_id, run)
    return {"step": unit.step_id, "kept": [], "rejected": 0, "abandoned": True}


def _settle(db: Connection, scope_id: int, run: str) -> None:
    ours = _TRAJECTORIES.task_id.in_(select(_TASKS.id).filter_by(scope_id=scope_id))
    outdated = schema.trajectories.update().where(ours, _TRAJECTORIES.state == "outdated")
    db.execute(outdated.values(state="done"))
    borrowed = schema.tasks.update().filter_by(import_id=run)
    db.execute(borrowed.values(import_id=_TASKS.former_import_id, former_import_id=None))
