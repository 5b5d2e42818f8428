"""Taking back a revision, or all that a task, an import or a reflection did, as new revisions.

`undo` runs in the caller's thread. Whatever takes a `UnitOfWork` runs in the worker.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from openviking.domain.cards import Card, arranged
from openviking.domain.edits import Applied
from openviking.domain.history import WHOLE, Link, Record, changes_between, revert, without_doubles
from openviking.domain.text import well_formed
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError, NotFoundError
from openviking.learning.learners import is_learner
from openviking.operations.curate import reflect, relearn, review
from openviking.operations.read.history import described, history
from openviking.operations.requests import submit_and_wait
from openviking.results.control import Undone
from openviking.store.cards import cards, held, lineage, revisions
from openviking.store.cards.cards import NewRevision
from openviking.store.cards.reviews import UNDECIDED
from openviking.store.sessions import imports, trajectories
from openviking.store.usage import exposures
from openviking.store.work import tasks
from openviking.worker.requests import Handler, UnitOfWork

AUTHOR = "undo"
_MOST_DIGITS = 15

# Links by their lesson's id and their trajectory's.
Links = dict[tuple[int, int], Link]


@dataclass(frozen=True)
class UndoArguments:
    """Exactly one field is set."""

    revision: int | None = None
    task: str | None = None
    # The id of an import or a relearning.
    run: str | None = None
    # The step of a reflection.
    step: int | None = None


@dataclass(frozen=True)
class UndoResult:
    step: int
    # The revisions whose lessons stay, because other sessions support them.
    kept: list[int]
    # How many pending reviews were withdrawn.
    rejected: int


@dataclass
class _Target:
    """What is to be taken back."""

    remark: str
    # Revisions to revert.
    whole: list[Record]
    # Revisions that other sessions had a part in. They lose only the support of `trajectories`.
    shared: list[Record] = field(default_factory=list)
    trajectories: set[int] = field(default_factory=set)
    withdrawn_reviews: int = 0


def undo(engine: Engine, target: int | str) -> Undone:
    text = well_formed(str(target)).strip()
    if isinstance(target, bool) or not text:
        raise InputError("Name a revision, a card, a task or an import to undo.")
    if _is_shared_run(engine, text.lower()):
        engine = engine.within(engine.scope.shared)
    elif _is_personal_revision(engine, text):
        engine = engine.within(engine.scope.personal)
    if relearn.abandon_if_named(engine, text.lower()):
        return Undone([], [], 0, True)
    result = submit_and_wait(engine, UNDO, _read_target(engine, text))
    shown = []
    with engine.read_scope() as (db, scope_id):
        for record in revisions.of_step(db, result.step):
            if revisions.get(db, scope_id, record.id):
                shown += described(db, revisions.of_card(db, record.card_id), {record.id})
    return Undone(shown, result.kept, result.rejected, False)


def _is_shared_run(engine: Engine, run: str) -> bool:
    """A project with a shared scope is relearned as a whole, whichever of its operators asks."""
    with engine.ledger.read() as db:
        return engine.access.is_operator and bool(imports.began_at(db, run, engine.scope.shared))


def _is_personal_revision(engine: Engine, text: str) -> bool:
    if engine.access.project or not (text.isdecimal() and len(text) <= _MOST_DIGITS):
        return False
    with engine.within(engine.scope.personal).read_scope() as (db, scope_id):
        return bool(revisions.get(db, scope_id, int(text)))


def _read_target(engine: Engine, text: str) -> UndoArguments:
    if text.isdecimal() and len(text) <= _MOST_DIGITS:
        return UndoArguments(revision=int(text) or -1)
    if found := re.fullmatch(r"reflection-([1-9]\d{0,14})", text):
        return UndoArguments(step=int(found[1]))
    name = text.lower()
    with engine.read_scope() as (db, scope_id):
        if tasks.is_in_scope(db, scope_id, id=name):
            return UndoArguments(task=name)
        has_tasks = tasks.is_in_scope(db, scope_id, import_id=name)
        if has_tasks or revisions.of_import(db, scope_id, name):
            return UndoArguments(run=name)
    try:
        return UndoArguments(revision=history(engine, text, 1)[0].id)
    except NotFoundError:
        raise NotFoundError(
            f"{text[:200]!r} is no revision, card, task or import of the project "
            f"{engine.scope.project!r}. `ov history CARD` gives their ids."
        ) from None


def _apply(unit: UnitOfWork, arguments: UndoArguments) -> UndoResult:
    if arguments.revision:
        target = _revision_target(unit, arguments.revision)
    elif arguments.step:
        made = revisions.of_reflection(unit.db, unit.scope_id, arguments.step)
        target = _Target(f"undoes reflection-{arguments.step}", made)
    else:
        target = _take_tasks(unit, arguments.task, arguments.run)
    by_card: dict[int, list[Record]] = defaultdict(list)
    # A supersession may have carried a task's lessons to cards that the task never touched.
    for card_id in lineage.cards_citing_any(unit.db, target.trajectories):
        by_card[card_id] = []
    for record in sorted([*target.whole, *target.shared], key=lambda each: each.id):
        by_card[record.card_id].append(record)
    reverted = {record.id for record in target.whole}
    kept = {record.id for record in target.shared if record.written}
    changed = [
        _undo_card(unit, card_id, records, reverted, target, kept)
        for card_id, records in by_card.items()
    ]
    if not (any(changed) or target.withdrawn_reviews):
        raise ConflictError(
            "Nothing of it is left to undo: it changed no card, or has been undone or replaced."
        )
    return UndoResult(unit.step_id, sorted(kept), target.withdrawn_reviews)


def _revision_target(unit: UnitOfWork, revision_id: int) -> _Target:
    """A command's revisions are undone together, and so are the two halves of a supersession."""
    record = revisions.get(unit.db, unit.scope_id, revision_id)
    if not record or record.review:
        raise NotFoundError(f"There is no revision {revision_id}. `ov history CARD` lists them.")
    if record.details.remark == held.REMARK:
        raise ConflictError(
            f"Revision {revision_id} held a lesson back. To release it, approve it in `ov review`."
        )
    group = revisions.of_step(unit.db, record.step_id) if record.step_id else [record]
    if is_learner(record.author) or record.author == reflect.AUTHOR:
        successors = (each for each in group if record in _removal_by(each, group))
        head = next(successors, record)
        group = [head, *_removal_by(head, group)]
    remark = f"undoes revision {revision_id}"
    if group[0].author == "pin":
        remark += f", which {group[0].details.remark}"
    return _Target(remark, group)


def _removal_by(successor: Record, group: Sequence[Record]) -> list[Record]:
    """The revision in `group`, if any, that removed the card which `successor` superseded."""
    for record in group:
        if record.card_id == successor.supersedes_id and record.id > successor.id:
            return [record]
    return []


def _take_tasks(unit: UnitOfWork, task: str | None, run: str | None) -> _Target:
    """Mark a task's or an import's trajectories as undone, and withdraw their proposals."""
    db = unit.db
    chosen = tasks.of_task_or_import(unit.scope_id, task, run)
    if tasks.any_active(db, chosen):
        raise ConflictError(
            "It is still being learned. Wait, or `ov stop` an import, then undo it."
        )
    own = trajectories.mark_undone(db, chosen)
    undone = own | trajectories.all_undone(db)
    remark = f"undoes task {task}" if task else f"undoes import {run}"
    if run and run.startswith(cards.HANDBOOK):
        remark = f"undoes {run}"
    target = _Target(remark, [], trajectories=own)
    proposed = []
    for record in revisions.of_tasks(db, unit.scope_id, chosen):
        if not record.authors & own:
            continue
        has_other_authors = not record.authors <= undone
        if record.review:
            if record.review in UNDECIDED and not has_other_authors:
                proposed.append(record)
        elif has_other_authors:
            target.shared.append(record)
        else:
            target.whole.append(record)
            if record.supersedes_id and record.step_id:
                target.whole += _removal_by(record, revisions.of_step(db, record.step_id))
    target.withdrawn_reviews = review.withdraw(unit, proposed)
    if run:
        target.whole += revisions.of_import(db, unit.scope_id, run)
    return target


def _undo_card(
    unit: UnitOfWork,
    card_id: int,
    records: Sequence[Record],
    reverted: set[int],
    target: _Target,
    kept: set[int],
) -> bool:
    """Returns whether the card changed. Adds to `kept` the revisions whose lessons stay."""
    db = unit.db
    stored = unit.open(card_id)
    past = revisions.of_card(db, card_id)
    applied = revert(stored.card, past, reverted)
    last = next((each.id for each in reversed(past) if each.changes), None)
    if not stored.exists and applied.changes and last not in reverted:
        raise ConflictError(
            f"{stored.card.name} was deleted or superseded in revision {last}. "
            "Undo that first. Nothing was changed."
        )
    own_records = [record for record in records if record.id in reverted]
    present = {link[:2]: link for link in lineage.of_card(db, card_id)}
    links = _links_without(present, own_records, target.trajectories)
    if target.trajectories:
        applied = _by_support(stored.card, applied.card, present.keys(), links.keys())
        for record in own_records:
            if any(c.op == "add" and applied.card.lesson(c.lesson.id) for c in record.changes):
                kept.add(record.id)
    single = without_doubles(stored.card, applied.card)
    applied = Applied(single, changes_between(stored.card, single))
    if applied.changes and stored.card.pinned and applied.card.pinned:
        raise ConflictError(
            f"{stored.card.name} is pinned. `ov unpin` it first. Nothing was changed."
        )
    live = {lesson.id for lesson in applied.card.lessons}
    # A trajectory stays a source of the card for as long as it supports one of its lessons.
    for source in {t for n, t in links if n in live}:
        links.setdefault((WHOLE, source), Link(WHOLE, source, False))
    unchanged = live - {change.lesson.id for change in applied.changes}
    for n, source, wrote in present.values():
        if wrote and abs(n) in unchanged and (abs(n), source) not in links:
            links[-abs(n), source] = Link(-abs(n), source, True)
    unlink = [link for key, link in present.items() if key not in links]
    link = [link for key, link in links.items() if key not in present]
    is_same = applied.card.but(struck=()) == stored.card.but(struck=())
    if (is_same and not (link or unlink)) or (applied.card.is_empty and not stored.exists):
        return False
    trajectories.reinstate(db, {each.trajectory_id for each in link if each.lesson_id >= 0})
    authors = {record.author for record in past}
    learners = stored.card.learners or tuple(sorted(filter(is_learner, authors)))
    revision = NewRevision(
        AUTHOR,
        applied.card.but(learners=learners),
        applied.changes,
        unit.step_id,
        link=link,
        unlink=unlink,
        remark=target.remark,
    )
    cards.revise_or_remove(db, stored, revision)
    if applied.changes:
        exposures.reset_trial(db, unit.scope_id, card_id)
    return True


def _by_support(
    before: Card, reverted: Card, had: Iterable[tuple[int, int]], has: Iterable[tuple[int, int]]
) -> Applied:
    """Keep a task's lesson if others confirmed it, and drop any that only this task supported."""
    was_supported = {lesson_id for lesson_id, _ in had}
    supported = {lesson_id for lesson_id, _ in has}
    lessons = {each.id: each for each in before.lessons if each.id in supported}
    for lesson in reverted.lessons:
        lost_all_support = lesson.id in was_supported and lesson.id not in supported
        if lesson.protected or not lost_all_support or not before.lesson(lesson.id):
            lessons[lesson.id] = lesson
    card = reverted.but(lessons=arranged(lessons, reverted, [e.id for e in before.lessons]))
    return Applied(card, changes_between(before, card))


def _links_without(present: Links, reverted: Sequence[Record], own: set[int]) -> Links:
    """The lineage without the trajectories in `own`, and with the `reverted` revisions undone."""
    links = {key: link for key, link in present.items() if link.trajectory_id not in own}
    for record in reversed(reverted):
        for link in record.details.linked:
            links.pop(link[:2], None)
        links |= {e[:2]: e for e in record.details.unlinked if e.trajectory_id not in own}
    return links


UNDO = Handler("undo", UndoArguments, UndoResult, _apply)
