"""Taking back a revision, or all that a task or an import did, as new revisions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, select

from openviking.control import reviewing
from openviking.control.bench import UnitOfWork
from openviking.domain.cards import Card, arranged
from openviking.domain.edits import Applied
from openviking.domain.history import WHOLE, Link, Record, changes_between, revert
from openviking.errors import ConflictError, NotFoundError
from openviking.store import cards, exposures, lineage, revisions, trajectories
from openviking.store.cards import LEARNERS, NewRevision
from openviking.store.db import schema
from openviking.store.reviews import UNDECIDED

AUTHOR = "undo"


def undo(
    unit: UnitOfWork,
    revision: int | None = None,
    task: str | None = None,
    run: str | None = None,
    step: int | None = None,
) -> dict[str, Any]:
    """`run` is an import's or a relearning's id, and `step` a reflection's."""
    shared, own, dropped = list[Record](), set[int](), 0
    by_card: dict[int, list[Record]] = defaultdict(list)
    if revision:
        whole = _with_its_group(unit, revision)
        pin = f", which {whole[0].details.remark}" if whole[0].author == "pin" else ""
        remark = f"undoes revision {revision}{pin}"
    elif step:
        whole = revisions.of_reflection(unit.db, unit.scope_id, step)
        remark = f"undoes reflection-{step}"
    else:
        which = schema.tasks.c.id == task if task else schema.tasks.c.import_id == run
        own = _trajectories(unit, which)
        whole, shared, dropped = _work_of(unit, which, own)
        whole += revisions.of_import(unit.db, unit.scope_id, run) if run else []
        remark = f"undoes task {task}" if task else f"undoes import {run}"
        # A supersession may have carried its lessons to cards that it never touched.
        by_card |= {card_id: [] for card_id in lineage.cards_citing_any(unit.db, own)}
    for record in sorted([*whole, *shared], key=lambda each: each.id):
        by_card[record.card_id].append(record)
    targets = {record.id for record in whole}
    kept = {e.id for e in shared if e.written}
    changed = [_undo_card(unit, c, rs, targets, own, remark, kept) for c, rs in by_card.items()]
    if not (any(changed) or dropped):
        raise ConflictError(
            "Nothing of it is left to undo: it changed no card, or has been undone or replaced."
        )
    return {"step": unit.step_id, "kept": sorted(kept), "rejected": dropped}


def _with_its_group(unit: UnitOfWork, revision_id: int) -> list[Record]:
    """A command's revisions go together, and so do the two halves of a supersession."""
    record = revisions.get(unit.db, unit.scope_id, revision_id)
    if not record or record.review:
        raise NotFoundError(f"There is no revision {revision_id}. `ov history CARD` lists them.")
    group = revisions.of_step(unit.db, record.step_id) if record.step_id else [record]
    if record.author not in (*LEARNERS, "reflect"):
        return group
    successors = (each for each in group if record in _superseded(group, each))
    head = next(successors, record)
    return [head, *_superseded(group, head)]


def _superseded(group: Sequence[Record], successor: Record) -> list[Record]:
    later = (
        each for each in group if each.card_id == successor.supersedes_id and each.id > successor.id
    )
    return list(later)[:1]


def _trajectories(unit: UnitOfWork, which: ColumnElement[bool]) -> set[int]:
    db, tasks, table = unit.db, schema.tasks.c, schema.trajectories
    ours = select(tasks.id).where(which, tasks.scope_id == unit.scope_id)
    if db.scalar(ours.where(tasks.finished.is_(None), ~tasks.paused).limit(1)):
        raise ConflictError(
            "It is still being learned. Wait, or `ov stop` an import, then undo it."
        )
    learned = table.update().where(table.c.task_id.in_(ours), table.c.state == "done")
    db.execute(learned.values(state="undone"))
    return set(db.scalars(select(table.c.id).where(table.c.task_id.in_(ours))))


def _work_of(
    unit: UnitOfWork, which: ColumnElement[bool], own: set[int]
) -> tuple[list[Record], list[Record], int]:
    """Its own revisions, those that it shares with others, and the proposals that it loses."""
    db, held = unit.db, schema.revision_trajectories.c
    ours = select(schema.trajectories.c.id).join(schema.tasks).where(which)
    ids = select(held.revision_id).where(held.trajectory_id.in_(ours))
    found = revisions.where(db, schema.revisions.c.id.in_(ids) & revisions.in_scope(unit.scope_id))
    whole, shared, proposed = [], [], []
    table = schema.trajectories.c
    undone = own | set(db.scalars(select(table.id).where(table.state == "undone")))
    for record in (each for each in found if each.authors & own):
        if record.review in UNDECIDED and record.authors <= undone:
            proposed.append(record)
        elif not record.review and record.authors <= undone:
            whole.append(record)
            if record.supersedes_id and record.step_id:
                whole += _superseded(revisions.of_step(db, record.step_id), record)
        elif not record.review:
            shared.append(record)
    return whole, shared, reviewing.withdraw(unit, proposed)


def _undo_card(
    unit: UnitOfWork,
    card_id: int,
    records: Sequence[Record],
    targets: Collection[int],
    own: Collection[int],
    remark: str,
    kept: set[int],
) -> bool:
    """Adds to `kept` the revisions whose lessons stay because others support them."""
    db, stored = unit.db, unit.open(card_id)
    history = revisions.of_card(db, card_id)
    applied = revert(stored.card, history, targets)
    last = next((each.id for each in reversed(history) if each.changes), None)
    if not stored.exists and applied.changes and last not in targets:
        raise ConflictError(
            f"{stored.card.name} was deleted or superseded in revision {last}. "
            "Undo that first. Nothing was changed."
        )
    present = {link[:2]: link for link in lineage.of_card(db, card_id)}
    links = _links_without(present, records, targets, own)
    if own:
        applied = _by_support(stored.card, applied.card, present.keys(), links.keys())
        kept |= {
            e.id
            for e in records
            if e.id in targets
            and any(c.op == "add" and applied.card.lesson(c.lesson.id) for c in e.changes)
        }
    if applied.changes and stored.card.pinned and applied.card.pinned:
        raise ConflictError(
            f"{stored.card.name} is pinned. `ov unpin` it first. Nothing was changed."
        )
    live = {lesson.id for lesson in applied.card.lessons}
    # A trajectory stays a source of the card for as long as it is behind one of its lessons.
    for source in {t for n, t in links if n in live}:
        links.setdefault((WHOLE, source), Link(WHOLE, source, False))
    unlink = [link for key, link in present.items() if key not in links]
    link = [link for key, link in links.items() if key not in present]
    is_same = applied.card.but(struck=()) == stored.card.but(struck=())
    if (is_same and not (link or unlink)) or (applied.card.is_empty and not stored.exists):
        return False
    trajectories.reinstate(db, {each.trajectory_id for each in link})
    learners = stored.card.learners or tuple(sorted({e.author for e in history} & {*LEARNERS}))
    revision = NewRevision(
        AUTHOR, applied.card.but(learners=learners), applied.changes, unit.step_id, remark=remark
    )
    cards.revise_or_remove(db, stored, replace(revision, link=link, unlink=unlink))
    if applied.changes:
        exposures.reset_trial(db, unit.scope_id, card_id)
    return True


def _by_support(
    before: Card, reverted: Card, had: Iterable[tuple[int, int]], has: Iterable[tuple[int, int]]
) -> Applied:
    """A task's lesson stays if others bore it out, and goes wherever it alone supported it."""
    was_sourced, sourced = ({n for n, _ in links} for links in (had, has))
    lessons = {e.id: e for e in before.lessons if e.id in sourced} | {
        e.id: e
        for e in reverted.lessons
        if e.protected or e.id in sourced or e.id not in was_sourced or not before.lesson(e.id)
    }
    card = reverted.but(lessons=arranged(lessons, reverted, [e.id for e in before.lessons]))
    return Applied(card, changes_between(before, card))


def _links_without(
    present: dict[tuple[int, int], Link],
    records: Sequence[Record],
    targets: Collection[int],
    own: Collection[int],
) -> dict[tuple[int, int], Link]:
    """Of a revision that is shared, only the task's own support goes."""
    links = {key: link for key, link in present.items() if link.trajectory_id not in own}
    for record in reversed(records):
        if record.id in targets:
            for link in record.details.linked:
                links.pop(link[:2], None)
            links |= {e[:2]: e for e in record.details.unlinked if e.trajectory_id not in own}
    return links
