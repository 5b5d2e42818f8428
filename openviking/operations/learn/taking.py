"""The parts of `ov learn` that open or change cards. They run in the worker, as requests."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from openviking.domain.history import Link
from openviking.domain.retractions import takes_back
from openviking.domain.steps import Step
from openviking.domain.trajectories import STATEMENT, Fact, Trajectory
from openviking.errors import InputError
from openviking.learning.learner import Consolidation, Extraction, Proposal
from openviking.learning.learners import MODEL_LEARNER
from openviking.operations.learn import job, tickets
from openviking.operations.learn.tickets import Ticket, ToEdit, ToExtract
from openviking.store.cards import cards, lineage
from openviking.store.cards.cards import NewRevision
from openviking.store.db.database import counter
from openviking.store.sessions import sessions, summaries, trajectories
from openviking.store.sessions.sessions import Archive
from openviking.store.work import handouts, owed_trajectories, steps, tasks
from openviking.store.work.owed_trajectories import PendingTrajectory
from openviking.worker.attribution import attribute
from openviking.worker.candidates import Catalogue
from openviking.worker.consolidator import ChosenCards
from openviking.worker.handbook import editing
from openviking.worker.handbook.editing import Writing
from openviking.worker.packing import name_of, pack
from openviking.worker.requests import Handler, UnitOfWork
from openviking.worker.reviser import StaleError
from openviking.worker.scheduler import WINDOW


@dataclass(frozen=True)
class OfferArguments:
    # The id that the ticket is to have.
    ticket: str


@dataclass(frozen=True)
class OfferResult:
    is_made: bool = False


@dataclass(frozen=True)
class TakeArguments:
    """What the learner made of a reply. The ticket says which of the last three is set."""

    ticket: str
    remarks: list[str] = field(default_factory=list)
    extraction: Extraction | None = None
    proposals: list[Proposal] = field(default_factory=list)
    writing: Writing | None = None


@dataclass(frozen=True)
class TakeResult:
    # False if another agent answered first, or memory has changed under the request.
    is_taken: bool = False
    remarks: list[str] = field(default_factory=list)


def _offer(unit: UnitOfWork, arguments: OfferArguments) -> OfferResult:
    """Lend out a batch. There is one at a time, so that each sees the cards of the last."""
    db, scope_id = unit.db, unit.scope_id
    ready = _as_pending(db, handouts.offered(db, scope_id)[:WINDOW])
    if not ready or any(isinstance(e.work, ChosenCards) for e in tickets.waiting(db, scope_id)):
        return OfferResult()
    ready = [each for each in ready if each.plan.review == ready[0].plan.review]
    group = pack(ready, job.BATCH, lambda a, b: name_of(a) == name_of(b), may_split=True)
    group.sort(key=lambda each: (each.source.occurred_at, each.source.id))
    found = unit.consolidator.choose_cards(db, Catalogue(scope_id), group)
    tickets.lend(db, scope_id, Ticket(found, arguments.ticket))
    return OfferResult(is_made=True)


def _take(unit: UnitOfWork, arguments: TakeArguments) -> TakeResult:
    db, scope_id = unit.db, unit.scope_id
    if not (ticket := tickets.find(db, scope_id, arguments.ticket)):
        return TakeResult()
    handouts.drop_ticket(db, scope_id, ticket.id)
    work = ticket.work
    step = Step("other", remarks=[*arguments.remarks])
    counted = handouts.count(db, scope_id)
    is_taken = True
    if isinstance(work, ToEdit) and arguments.writing:
        # A forget in this scope would have erased the ticket. Any other is no concern.
        writing = replace(arguments.writing, forgets=counter(db, "forgets"))
        step.remarks += editing.write(db, unit.workspace, writing)
        if not arguments.writing.has_more_comments:
            counted = counted.but(edited=work.replies)
    elif isinstance(work, ToExtract) and arguments.extraction:
        is_taken = _take_extraction(unit, work, arguments.extraction, step)
        counted = counted.but(replies=counted.replies + bool(arguments.extraction.trajectories))
    elif isinstance(work, ChosenCards):
        is_taken = _take_proposals(unit, work, arguments.proposals, step)
        counted = counted.but(replies=counted.replies + 1)
    if is_taken:
        handouts.save_count(db, scope_id, counted)
    return TakeResult(is_taken, step.remarks if is_taken else [])


def _take_extraction(unit: UnitOfWork, work: ToExtract, found: Extraction, step: Step) -> bool:
    db = unit.db
    task = tasks.get(db, work.task)
    note = task and handouts.note_of(db, task)
    if not (task and note and job.open_tasks(db, unit.scope_id).get(task.id) == work.round):
        return False
    archive = sessions.get_archive(db, task.archive_id)
    if found.summary:
        summaries.fold(db, [each.archive_id for each in summaries.before(db, archive)])
        sessions.set_summary(db, archive.id, found.summary)
    task = replace(task, plan=replace(task.plan, learner=MODEL_LEARNER))
    standing = [_without_retracted(db, archive, each) for each in found.trajectories]
    ids = trajectories.add_beside(db, task, archive, list(filter(None, standing)))
    handouts.save_note(db, task, note.but(found=tuple(ids)))
    step.bucket, step.task_ids = "trajectory", (task.id,)
    step.add("trajectories_created", len(ids))
    step.id = steps.save(db, step)
    for pending in _as_pending(db, ids):
        if name_of(pending) == STATEMENT:
            unit.consolidator.write_facts(db, pending, step, step.id)
    _count_sessions_once(db, ids, step.id)
    steps.save(db, step)
    return True


def _without_retracted(db: Connection, archive: Archive, found: Trajectory) -> Trajectory | None:
    """Sessions are read out of order, so a later one may have taken a fact back already."""
    if not found.facts:
        return found
    later = trajectories.facts_after(db, archive.scope_id, archive.occurred_at.timestamp())
    endings = [each for each in later if not each.text]

    def stands(fact: Fact) -> bool:
        ended = (e.subject == fact.subject or takes_back(e.about, fact.text) for e in endings)
        return not (fact.text and any(ended))

    facts = tuple(filter(stands, found.facts))
    return found.but(facts=facts) if facts else None


def _take_proposals(
    unit: UnitOfWork, work: ChosenCards, proposals: Sequence[Proposal], step: Step
) -> bool:
    db, request = unit.db, work.request
    ids = [source.id for source in request.sources]
    if not set(handouts.offered(db, unit.scope_id)).issuperset(ids):
        return False
    group = _as_pending(db, ids)
    outcomes = {each.source.id: each.source.session_outcome for each in group}
    if any(outcomes[each.id] != each.session_outcome for each in request.sources):
        return False
    step.bucket = "experience_batch" if request.labels else "experience_single"
    step.task_ids = tuple(dict.fromkeys(each.task_id for each in group))
    step.add("input_trajectories", len(group))
    entries = attribute(request, Consolidation(proposals, request.cards), work.relevant, step)
    if step.figures.get("unknown_labels") or step.figures.get("unattributed_entries"):
        raise InputError(
            "The reply was not taken: each entry needs `source_trajectory_ids`, from among "
            f"{', '.join(request.labels)}. Mend it, and send it again."
        )
    reviser = unit.consolidator.reviser(db, group, step, 0)
    reviser.shown = {card.name: card for card in request.cards}
    reviser.hindsight = request.hindsight
    catalogue = Catalogue(unit.scope_id)
    catalogue.refresh(db)
    try:
        reviser.check(entries, catalogue, work.cursor)
    except StaleError:
        return False
    reviser.step_id = step.id = steps.save(db, step)
    reviser.apply(entries)
    owed_trajectories.mark_done(db, ids)
    _count_sessions_once(db, ids, step.id)
    steps.save(db, step)
    return True


def _as_pending(db: Connection, ids: Collection[int]) -> list[PendingTrajectory]:
    """As the work of the LLM learner, whichever learner their tasks had."""
    found = sorted(owed_trajectories.load_owed(db, ids), key=lambda each: each.source.id)
    return [replace(each, plan=replace(each.plan, learner=MODEL_LEARNER)) for each in found]


def _count_sessions_once(db: Connection, ids: Collection[int], step_id: int) -> None:
    """A session that a second learner has read is no second source for a lesson."""
    for card_id in sorted(lineage.cards_citing_any(db, ids)):
        by_lesson: dict[int, list[Link]] = defaultdict(list)
        for link in lineage.of_card(db, card_id):
            if link.lesson_id > 0:
                by_lesson[link.lesson_id].append(link)
        doubles = []
        for links in by_lesson.values():
            first = lineage.one_for_each_session(db, sorted(e.trajectory_id for e in links))
            doubles += [e for e in links if e.trajectory_id in {*ids} - first]
        if doubles:
            stored = cards.by_id(db, card_id)
            # A forget must still know who wrote the words.
            writers = [Link(-e.lesson_id, e.trajectory_id, True) for e in doubles if e.mark]
            revision = NewRevision(MODEL_LEARNER, stored.card, step_id=step_id, link=writers)
            remark = "a session that was read twice counts once"
            cards.revise(db, stored, replace(revision, unlink=doubles, remark=remark))


OFFER = Handler("offer_batch", OfferArguments, OfferResult, _offer)
TAKE = Handler(handouts.TAKE_ACTION, TakeArguments, TakeResult, _take)
