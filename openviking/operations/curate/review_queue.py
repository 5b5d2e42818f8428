"""The waiting edits by card and by lesson, for the review page. It runs in the caller's thread."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from sqlalchemy import Connection

from openviking.domain.cards import Card, Change
from openviking.domain.history import Record, diff, rebase
from openviking.engine import Engine
from openviking.operations.curate.review import describe, if_approved, prerequisites
from openviking.operations.lookup import for_operator
from openviking.operations.read.why import EvidenceReader
from openviking.results.control import Review
from openviking.store.cards import cards, reviews


@dataclass(frozen=True)
class LessonEdit:
    lesson: int
    diff: str
    # The reviews that add the lesson which it changes.
    after: list[int]


@dataclass(frozen=True)
class WaitingEdit:
    review: Review
    # Empty if it can only be decided whole.
    lessons: list[LessonEdit]
    # A diff of the lessons that would go from a full card to make room.
    evicted: str
    # Every review that must be approved first, and those that build on it.
    needs: list[int]
    needed_by: list[int]


@dataclass(frozen=True)
class CardQueue:
    id: int
    uri: str
    exists: bool
    is_pinned: bool
    edits: list[WaitingEdit]


@dataclass(frozen=True)
class Rejection:
    id: int
    card: str
    texts: list[str]


@dataclass(frozen=True)
class ReviewQueue:
    total: int
    cards: list[CardQueue]


def review_queue(engine: Engine, offset: int, limit: int) -> ReviewQueue:
    """Cards are in the order in which they were first proposed, which no decision changes."""
    engine = for_operator(engine)
    max_lessons = engine.config.memory.max_lessons
    with engine.read_scope() as (db, scope_id):
        pending = sorted(reviews.pending(db, scope_id), key=lambda each: each.card_id)
        by_card = defaultdict(list)
        for proposal in pending:
            by_card[proposal.card_id].append(proposal)
        queues = []
        for card_id, shown in groupby(pending[offset : offset + limit], lambda each: each.card_id):
            stored = cards.by_id(db, card_id)
            card = stored.card.but(pinned=False)
            edits = [_edit(db, each, by_card[card_id], card, max_lessons) for each in shown]
            uri, is_pinned = stored.address.uri, stored.card.pinned
            queues.append(CardQueue(card_id, uri, stored.exists, is_pinned, edits))
    return ReviewQueue(len(pending), queues)


def rejections(engine: Engine, offset: int, limit: int) -> list[Rejection]:
    """Newest first."""
    with for_operator(engine).read_scope() as (db, scope_id):
        return [_rejection(db, each) for each in reviews.rejected(db, scope_id, offset, limit)]


def _edit(
    db: Connection, proposal: Record, pending: Sequence[Record], card: Card, max_lessons: int
) -> WaitingEdit:
    review = describe(db, proposal, pending, EvidenceReader(db, full=False), max_lessons)
    needs = set(review.after)
    for earlier in reversed(pending):
        if earlier.id in needs:
            needs.update(prerequisites(earlier, pending))
    for earlier in pending:
        if earlier.id in needs:
            card = rebase(card, earlier.changes).card
    lessons = []
    if len(proposal.edited) > 1 and not proposal.supersedes_id:
        edits = (each for each in proposal.changes if each.op != "confirm")
        lessons = [_lesson_edit(each, proposal, pending, card) for each in edits]
    applied = if_approved(card, proposal, None, max_lessons)
    evicted = (f"- {each.lesson.text}" for each in applied.changes if each.op == "evict")
    needed_by = [each.id for each in pending if prerequisites(each, [proposal])]
    return WaitingEdit(review, lessons, "\n".join(evicted), sorted(needs), needed_by)


def _lesson_edit(
    change: Change, proposal: Record, pending: Sequence[Record], card: Card
) -> LessonEdit:
    after = prerequisites(replace(proposal, changes=[change]), pending)
    return LessonEdit(change.lesson.id, diff(card, rebase(card, [change]).card), after)


def _rejection(db: Connection, proposal: Record) -> Rejection:
    texts = [each.lesson.text for each in proposal.changes if each.op != "confirm"]
    return Rejection(proposal.id, cards.by_id(db, proposal.card_id).address.uri, texts)
