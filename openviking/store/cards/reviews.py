"""Proposed revisions that wait for a person. They have their lessons' ids from the start."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import Connection, func, select

from openviking.domain.cards import Card
from openviking.domain.edits import restates
from openviking.domain.history import Details, Record, rebase
from openviking.domain.lessons import Lesson
from openviking.domain.rules import says_the_same
from openviking.store import documents
from openviking.store.cards import cards, revisions
from openviking.store.cards.cards import NewRevision, StoredCard
from openviking.store.db.rows import update_row
from openviking.store.db.schema import revision_trajectories, trajectories
from openviking.store.db.schema import revisions as table

UNDECIDED = ("pending", "waiting")
# The author of a rule that an agent proposed. No learner sees it before a person has approved it.
AGENT = "agent"
# The remark on a proposal that a person rejected, and that no undo withdrew.
BY_A_PERSON = "rejected in review"
_PENDING = table.c.review == "pending"
_HELD = table.c.changes.contains('"risk":')


def pending(db: Connection, scope_id: int) -> list[Record]:
    return revisions.where(db, _PENDING & revisions.in_scope(scope_id))


def undecided(db: Connection, scope_id: int) -> list[Record]:
    return revisions.where(db, table.c.review.in_(UNDECIDED) & revisions.in_scope(scope_id))


def count(db: Connection, scope_id: int, *, only_held: bool = False) -> int:
    query = select(func.count()).where(_PENDING, revisions.in_scope(scope_id))
    return db.scalar(query.where(_HELD) if only_held else query) or 0


def held_on(db: Connection, card_id: int) -> list[Lesson]:
    """The lessons that wait because they failed the trust check."""
    found = revisions.where(db, _PENDING & _HELD & (table.c.card_id == card_id))
    return [change.lesson for each in found for change in each.changes if change.lesson.risk]


def of_card(db: Connection, card_id: int, states: Collection[str] = ("pending",)) -> list[Record]:
    return revisions.where(db, table.c.review.in_(states) & (table.c.card_id == card_id))


def of_agents(db: Connection, card_id: int) -> list[Record]:
    """The rules that agents have proposed. Each has one change."""
    return revisions.where(db, _PENDING & (table.c.card_id == card_id) & (table.c.author == AGENT))


def close_borne_out(db: Connection, card_id: int, profile: Card) -> None:
    """An agent's proposal needs no review once a person has said the same, guard and all."""
    for proposal in of_agents(db, card_id):
        rule = proposal.changes[0].lesson
        covering = (each for each in profile.lessons if each.trigger in (None, rule.trigger))
        same = (each for each in covering if says_the_same(rule.text, each.text))
        if any(rule.guard in (None, each.guard) for each in same):
            # Nothing links it to the session, so a forget could not find its words.
            revisions.delete(db, proposal.id)


def of_task(db: Connection, task_id: str) -> list[int]:
    ours = select(trajectories.c.id).where(trajectories.c.task_id == task_id)
    held = revision_trajectories.c
    query = select(table.c.id).distinct().join(revision_trajectories)
    query = query.where(_PENDING, held.trajectory_id.in_(ours))
    return sorted(db.scalars(query))


def draft(db: Connection, stored: StoredCard) -> StoredCard:
    """The card as it would be with every proposal approved, so that none is made twice."""
    card = stored.card
    proposals = of_card(db, stored.id) if stored.id else []
    proposals = [each for each in proposals if each.author != AGENT]
    for proposal in proposals:
        card = rebase(card, proposal.changes, proposal.details.order).card
    return replace(stored, card=card, exists=stored.exists or bool(proposals))


def propose(db: Connection, drafted: StoredCard, revision: NewRevision) -> bool:
    """Hold back a revision of a card's draft, or return False if it only confirms what stands."""
    card_id = cards.ensure(db, drafted)
    stored = cards.by_id(db, card_id)
    # Making room and carrying over depend on the card as it is at the approval.
    changes = [each for each in revision.changes if each.op not in ("evict", "carry")]
    confirms = not revision.supersedes and all(each.op == "confirm" for each in changes)
    if confirms and stored.exists and all(stored.card.lesson(c.lesson.id) for c in changes):
        applied = rebase(stored.card, changes)
        cards.revise(db, stored, replace(revision, card=applied.card, changes=applied.changes))
        return False
    if changes or revision.supersedes:
        card = drafted.card.but(lessons=revision.card.lessons)
        proposal = replace(revision, changes=changes, card=card)
        review = "waiting" if confirms else "pending"
        cards.log(db, card_id, drafted.card, proposal, Details(linked=tuple(revision.link)), review)
        cards.save_state(db, card_id, stored.card.but(next_id=revision.card.next_id))
        index_pending_card(db, card_id)
    return True


def decide(db: Connection, proposal: Record, review: str, why: str = "") -> None:
    details = proposal.details.but(remark=why)
    update_row(db, table, proposal.id, review=review, details=details.to_json())


def lapsed_with(review_id: int) -> str:
    """The remark on a proposal that this rejection left with nothing to change."""
    return f"lapsed with review {review_id}"


def can_be_restored(proposal: Record) -> bool:
    return proposal.review == "rejected" and proposal.details.remark == BY_A_PERSON


def rejected(db: Connection, scope_id: int, offset: int, limit: int) -> list[Record]:
    """The newest proposals that a person has rejected."""
    ours = (table.c.review == "rejected") & revisions.in_scope(scope_id)
    query = select(table.c.id).where(ours, table.c.details.contains(BY_A_PERSON))
    ids = db.scalars(query.order_by(table.c.id.desc()).offset(offset).limit(limit)).all()
    return revisions.where(db, table.c.id.in_(ids))[::-1]


def was_rejected(db: Connection, card_id: int, text: str) -> bool:
    closed = filter(can_be_restored, of_card(db, card_id, ("rejected",)))
    return any(restates(text, change.lesson.text) for each in closed for change in each.changes)


def split_off(db: Connection, proposal: Record, lesson: int) -> Record:
    """Move a proposal's changes to one lesson into a proposal of their own."""
    moved = [each for each in proposal.changes if each.lesson.id == lesson]
    kept = [each for each in proposal.changes if each.lesson.id != lesson]
    revisions.rewrite(db, proposal.id, kept, proposal.details)
    row = {"step_id": proposal.step_id, "author": proposal.author, "review": "pending"}
    details = Details(order=proposal.details.order)
    new = revisions.log(db, proposal.card_id, moved, details, proposal.roles, **row)
    return replace(proposal, id=new, changes=moved, details=details)


def index_pending_card(db: Connection, card_id: int) -> None:
    """A card that is only proposed has its sources' cues, so that consolidation finds it."""
    if not (stored := cards.by_id(db, card_id)).exists and stored.address.kind == "experience":
        behind = {each for proposal in of_card(db, card_id)[:5] for each in proposal.authors}
        cues = [cue for source in documents.by_ids(db, behind) for cue in source.cues]
        documents.update(db, card_id, None, cues)
