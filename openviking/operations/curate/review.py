"""Listing, approving and rejecting the edits that learners proposed.

Listing runs in the caller's thread. Whatever takes a `UnitOfWork` runs in the worker.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from openviking.domain.cards import Card, Change
from openviking.domain.edits import Applied, Edit, apply_edit, carry_over, why_not_supersede
from openviking.domain.guards import Guard
from openviking.domain.history import WHOLE, Details, Record, diff, rebase
from openviking.domain.lessons import Lesson
from openviking.domain.rivals import replaced_by, restated_by
from openviking.domain.text import iso_date
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError, NotFoundError
from openviking.learning.learners import is_learner
from openviking.operations.lookup import at_least, for_operator, row_id
from openviking.operations.read.why import EvidenceReader
from openviking.operations.requests import submit_and_wait
from openviking.results.control import Decision, Review
from openviking.store.cards import cards, lineage, replacing, reviews, revisions
from openviking.store.cards.cards import NewRevision, StoredCard
from openviking.store.cards.reviews import UNDECIDED
from openviking.worker.requests import Handler, NoResult, UnitOfWork

_MOST_EVIDENCE = 20


@dataclass(frozen=True)
class DecideArguments:
    ids: list[int]
    approve: bool
    # Of one proposal, only this lesson is decided. The rest goes on waiting.
    lesson: int | None = None


@dataclass(frozen=True)
class DecideResult:
    # Other proposals that need no decision any more.
    lapsed: list[int]
    # The proposal that one lesson was moved into, to be decided alone.
    split_off: int | None = None


@dataclass(frozen=True)
class RestoreArguments:
    ids: list[int]


def pending_ids(engine: Engine) -> list[int]:
    engine = for_operator(engine)
    engine.await_holds()
    with engine.read_scope() as (db, scope_id):
        return [each.id for each in reviews.pending(db, scope_id)]


def waiting(engine: Engine, ids: Sequence[int], limit: int) -> list[Review]:
    """The reviews with these ids, or with no ids the oldest."""
    engine = for_operator(engine)
    wanted = {row_id("review", each) for each in ids}
    at_least(1, "limit", limit)
    engine.await_holds()
    with engine.read_scope() as (db, scope_id):
        pending = reviews.pending(db, scope_id)
        if unknown := wanted - {each.id for each in pending}:
            raise NotFoundError(f"No review {min(unknown)} is waiting. `ov review` lists them.")
        chosen = [each for each in pending if each.id in wanted] if wanted else pending[:limit]
        reader = EvidenceReader(db, full=False)
        max_lessons = engine.config.memory.max_lessons
        return [describe(db, proposal, pending, reader, max_lessons) for proposal in chosen]


def decide(
    engine: Engine, ids: Sequence[int | str], *, approve: bool, lesson: int | None = None
) -> Decision:
    """`ids` may be the one word "all"."""
    if list(ids) == ["all"]:
        numbers = pending_ids(engine)
    else:
        numbers = [row_id("review", each) for each in ids]
    if not numbers:
        return Decision([], [])
    if lesson is not None and len(numbers) > 1:
        raise InputError("A single lesson belongs to one review, so name only that one.")
    arguments = DecideArguments(numbers, approve, lesson)
    result = submit_and_wait(for_operator(engine), DECIDE, arguments)
    return Decision([result.split_off] if result.split_off else sorted(set(numbers)), result.lapsed)


def restore(engine: Engine, ids: Sequence[int]) -> None:
    """Undo rejections. The edits wait again, and so do those that lapsed with them."""
    numbers = [row_id("review", each) for each in ids]
    submit_and_wait(for_operator(engine), RESTORE, RestoreArguments(numbers))


def describe(
    db: Connection,
    proposal: Record,
    pending: Sequence[Record],
    reader: EvidenceReader,
    max_lessons: int,
) -> Review:
    stored = cards.by_id(db, proposal.card_id)
    same_card = [each for each in pending if each.card_id == stored.id]
    first = prerequisites(proposal, same_card)
    # It cannot be approved until the card is unpinned.
    card = stored.card.but(pinned=False)
    for earlier in same_card:
        if earlier.id in first:
            card = if_approved(card, earlier, None, max_lessons).card
    named = cards.by_id(db, proposal.supersedes_id) if proposal.supersedes_id else None
    old = _supersedable(card, named)
    after = if_approved(card, proposal, old, max_lessons).card
    shown = diff(card, after)
    if old:
        shown += f"\n# {old.card.name}\n{diff(old.card, Card(name=old.card.name))}"
    for card_id, lesson_id in proposal.details.replaces:
        other = cards.by_id(db, card_id)
        if replaced := other.card.lesson(lesson_id):
            shown += f"\n- {replaced.text} (of {other.address.name})"
    changes = [each for each in proposal.changes if each.op != "confirm"]
    evidence = []
    sources = proposal.authors if proposal.author == cards.HANDBOOK else proposal.sources
    for source in sorted(sources)[-_MOST_EVIDENCE:]:
        cited = [number for each in changes for number in each.cited.get(source, ())]
        evidence.append(reader.evidence(source, [e.lesson for e in changes], cited, wrote=True))
    return Review(
        id=proposal.id,
        card=stored.address.uri,
        date=iso_date(proposal.created_at),
        learner=proposal.author,
        diff=shown.strip(),
        supersedes=old.address.uri if old else None,
        after=first,
        evidence=evidence,
        reason=proposal.risk,
        guards=_new_guards(card, after),
        notices=list(_obstacles(stored.card, changes)),
    )


def _obstacles(card: Card, changes: Sequence[Change]) -> Iterator[str]:
    if card.pinned:
        yield "The card is pinned, so this can be approved only once it is unpinned."
    for change in changes:
        if (lesson := card.lesson(change.lesson.id)) and lesson.protected:
            wish = "remove it" if change.op == "retire" else f"make it “{change.lesson.text}”"
            why = "pinned" if lesson.pinned else "written by hand"
            yield f"L{lesson.id}, “{lesson.text}”, is {why} and stays. The edit would {wish}."


def _new_guards(before: Card, after: Card) -> dict[str, Guard]:
    had = {each.id: before.guard_of(each) for each in before.lessons}
    guards = ((each, after.guard_of(each)) for each in after.lessons)
    return {each.text: guard for each, guard in guards if guard and guard != had.get(each.id)}


def if_approved(card: Card, proposal: Record, old: StoredCard | None, max_lessons: int) -> Applied:
    """What approving would make of the card. `old` is the card that it would supersede."""
    applied = rebase(card, proposal.changes, proposal.details.order)
    if proposal.author == reviews.AGENT:
        rule = proposal.changes[0].lesson
        rivals = {each.id: each for each in (*replaced_by(rule, card), *restated_by(rule, card))}
        replaced = [each for each in rivals.values() if not each.pinned]
        applied.card = applied.card.without({each.id for each in replaced})
        applied.changes += [Change(op="retire", lesson=each) for each in replaced]
    trimmed = apply_edit(applied.card, Edit(card.name), as_of=None, max_lessons=max_lessons)
    applied.card = trimmed.card
    applied.changes = applied.changes + trimmed.changes
    if old:
        carry_over(old.card, applied)
    return applied


def _supersedable(successor: Card, old: StoredCard | None) -> StoredCard | None:
    """`old`, unless it has been removed or protected since the proposal named it."""
    if old and old.exists and not why_not_supersede(old.card, successor, None):
        return old
    return None


def prerequisites(proposal: Record, pending: Sequence[Record]) -> list[int]:
    """The card's other proposals that add a lesson which this one changes."""
    changed = {each.lesson.id for each in proposal.changes if each.op in ("revise", "retire")}
    return [
        other.id
        for other in pending
        if other.id != proposal.id
        if any(each.op == "add" and each.lesson.id in changed for each in other.changes)
    ]


def _apply_decision(unit: UnitOfWork, arguments: DecideArguments) -> DecideResult:
    """Decide all of them, or on an error none."""
    proposals = [_pending(unit, each) for each in sorted(set(arguments.ids))]
    split_off = None
    if arguments.lesson is not None:
        proposals = [_split_off(unit, proposals[0], arguments.lesson)]
        split_off = proposals[0].id
    lapsed: list[int] = []
    for proposal in proposals:
        if proposal.id in lapsed:
            continue
        if arguments.approve:
            _approve(unit, proposal)
            lapsed += _close_lapsed(unit, proposal.card_id)
        else:
            _reject(unit, proposal)
            lapsed += _close_lapsed(unit, proposal.card_id, reviews.lapsed_with(proposal.id))
    return DecideResult([each for each in lapsed if each not in arguments.ids], split_off)


def _pending(unit: UnitOfWork, review_id: int) -> Record:
    proposal = revisions.get(unit.db, unit.scope_id, review_id)
    if not proposal or proposal.review in (None, "waiting"):
        raise NotFoundError(f"There is no review {review_id}. `ov review` lists them.")
    if proposal.review != "pending":
        raise ConflictError(
            f"Review {review_id} is decided already: it was {proposal.review}. Nothing was changed."
        )
    return proposal


def _split_off(unit: UnitOfWork, proposal: Record, lesson: int) -> Record:
    if lesson not in proposal.edited:
        raise NotFoundError(f"Review {proposal.id} has no waiting edit of L{lesson}.")
    if len(proposal.edited) == 1:
        return proposal
    if proposal.supersedes_id:
        raise ConflictError(f"Review {proposal.id} supersedes a card, so it is decided whole.")
    return reviews.split_off(unit.db, proposal, lesson)


def _apply_restore(unit: UnitOfWork, arguments: RestoreArguments) -> NoResult:
    db = unit.db
    for review_id in arguments.ids:
        proposal = revisions.get(db, unit.scope_id, review_id)
        if proposal and proposal.review == "pending":
            continue
        if not (proposal and reviews.can_be_restored(proposal)):
            raise NotFoundError(f"There is no rejection of review {review_id} to undo.")
        card = cards.by_id(db, proposal.card_id).card
        added = {each.lesson.id for each in proposal.changes if each.op == "add"}
        struck = tuple(each for each in card.struck if each.id not in added)
        cards.save_state(db, proposal.card_id, card.but(struck=struck))
        closed = reviews.of_card(db, proposal.card_id, ("rejected", "approved"))
        with_it = [each for each in closed if each.details.remark == reviews.lapsed_with(review_id)]
        for each in (proposal, *with_it):
            reviews.decide(db, each, "pending" if each.edited or each is proposal else "waiting")
        reviews.index_pending_card(db, proposal.card_id)
    return NoResult()


def withdraw(unit: UnitOfWork, proposals: Sequence[Record]) -> int:
    """Drop proposals without barring their lessons. Returns how many `ov review` had listed."""
    for proposal in proposals:
        reviews.decide(unit.db, proposal, "rejected")
    for card_id in {proposal.card_id for proposal in proposals}:
        _close_lapsed(unit, card_id)
    return sum(proposal.review == "pending" for proposal in proposals)


def _approve(unit: UnitOfWork, proposal: Record) -> None:
    db = unit.db
    stored = unit.open(proposal.card_id)
    pending = reviews.of_card(db, proposal.card_id)
    if first := prerequisites(proposal, pending):
        raise ConflictError(
            f"Review {proposal.id} builds on review {first[0]}. "
            "Decide that one first. Nothing was changed."
        )
    if stored.card.pinned:
        raise ConflictError(f"{stored.card.name} is pinned. Unpin it, or reject the edit.")
    _revise(unit, stored, proposal)
    reviews.decide(db, proposal, "approved")
    card = cards.by_id(db, proposal.card_id).card
    _keep_confirmations(unit, proposal, {lesson.id for lesson in card.lessons})


def _reject(unit: UnitOfWork, proposal: Record) -> None:
    card = cards.by_id(unit.db, proposal.card_id).card
    rejected = (each.lesson for each in proposal.changes if each.op == "add")
    cards.save_state(unit.db, proposal.card_id, card.striking(rejected))
    reviews.decide(unit.db, proposal, "rejected", reviews.BY_A_PERSON)
    _keep_confirmations(unit, proposal)


def _keep_confirmations(unit: UnitOfWork, proposal: Record, done: Collection[int] = ()) -> None:
    """Confirmations need no decision. Store them to count once their lessons are on the card."""
    left = [c for c in proposal.changes if c.op == "confirm" and c.lesson.id not in done]
    if left:
        row = {"step_id": proposal.step_id, "author": proposal.author, "review": "waiting"}
        revisions.log(unit.db, proposal.card_id, left, Details(), proposal.roles, **row)


def _revise(unit: UnitOfWork, stored: StoredCard, proposal: Record) -> None:
    named = unit.open(proposal.supersedes_id) if proposal.supersedes_id else None
    old = _supersedable(stored.card, named)
    applied = if_approved(stored.card, proposal, old, unit.max_lessons)
    if not (applied.changes or old):
        return
    if proposal.review == "pending" and (stored.address.scope.is_shared or proposal.risk):
        _vouch_for(applied, proposal.written)
    inherited = [
        link
        for link in proposal.details.linked
        if link.lesson_id == WHOLE or applied.card.lesson(abs(link.lesson_id))
    ]
    revision = NewRevision(
        proposal.author,
        applied.card,
        applied.changes,
        proposal.step_id,
        lineage.dates(unit.db, proposal.sources),
        by_learner=is_learner(proposal.author),
        shown=list(proposal.roles),
        supersedes=old,
        link=inherited,
        remark=f"approved as review {proposal.id}" if proposal.review == "pending" else "",
        import_id=proposal.import_id,
    )
    cards.revise_or_remove(unit.db, stored, revision)
    replaced = proposal.details.replaces
    replacing.take_off(unit.db, unit.open, replaced, proposal.step_id, proposal.import_id)


def _vouch_for(applied: Applied, lesson_ids: Collection[int]) -> None:
    def approved(lesson: Lesson) -> Lesson:
        return lesson.but(approved=True, risk="") if lesson.id in lesson_ids else lesson

    applied.card = applied.card.but(lessons=tuple(map(approved, applied.card.lessons)))
    applied.changes = [each.but(lesson=approved(each.lesson)) for each in applied.changes]


def _close_lapsed(unit: UnitOfWork, card_id: int, why: str = "") -> list[int]:
    """Close the proposals that need no decision any more. Returns those that were listed."""
    db = unit.db
    lapsed = []
    undecided = reviews.of_card(db, card_id, UNDECIDED)
    coming = {c.lesson.id for each in undecided for c in each.changes if c.op == "add"}
    for proposal in undecided:
        touched = {each.lesson.id for each in proposal.changes}
        if touched & coming or proposal.supersedes_id:
            continue
        card = cards.by_id(db, card_id).card
        if any(each.op != "confirm" and card.lesson(each.lesson.id) for each in proposal.changes):
            continue
        _revise(unit, unit.open(card_id), proposal)
        if proposal.review == "pending":
            reviews.decide(db, proposal, "rejected", why)
            lapsed.append(proposal.id)
        else:
            reviews.decide(db, proposal, "approved", why)
    reviews.index_pending_card(db, card_id)
    return lapsed


DECIDE = Handler("decide", DecideArguments, DecideResult, _apply_decision)
RESTORE = Handler("restore", RestoreArguments, NoResult, _apply_restore)
