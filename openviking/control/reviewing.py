"""Approving and rejecting proposed edits, and pinning."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from openviking.control.bench import UnitOfWork
from openviking.domain.cards import Card
from openviking.domain.edits import Applied, Edit, apply_edit, carry_over, why_not_supersede
from openviking.domain.history import Details, Record, changes_between, rebase
from openviking.errors import ConflictError, NotFoundError
from openviking.store import cards, lineage, reviews, revisions
from openviking.store.cards import NewRevision, StoredCard
from openviking.store.reviews import UNDECIDED


def decide(unit: UnitOfWork, ids: Sequence[int], approve: bool) -> dict[str, Any]:
    """All of them, oldest first, or on an error none. Returns those that lapsed as a result."""
    db, lapsed = unit.db, list[int]()
    for review_id in sorted(set(ids)):
        proposal = revisions.get(db, unit.scope_id, review_id)
        if not proposal or proposal.review in (None, "waiting"):
            raise NotFoundError(f"There is no review {review_id}. `ov review` lists them.")
        if review_id in lapsed:
            continue
        if proposal.review != "pending":
            raise ConflictError(
                f"Review {review_id} is decided already: it was {proposal.review}. "
                "Nothing was changed."
            )
        (_approve if approve else _reject)(unit, proposal)
        lapsed += _settle(unit, proposal.card_id)
    return {"lapsed": [each for each in lapsed if each not in ids]}


def withdraw(unit: UnitOfWork, proposals: Sequence[Record]) -> int:
    """Like rejections, but their lessons may be proposed again. Returns how many were listed."""
    for proposal in proposals:
        reviews.decide(unit.db, proposal, "rejected")
    for card_id in {proposal.card_id for proposal in proposals}:
        _settle(unit, card_id)
    return sum(proposal.review == "pending" for proposal in proposals)


def pin(unit: UnitOfWork, card: int, lesson: int | None, pinned: bool) -> dict[str, Any]:
    stored = unit.open(card)
    before = stored.card
    if not stored.exists or (lesson is not None and not before.lesson(lesson)):
        what = f"{before.name} has no lesson L{lesson}" if stored.exists else "The card is gone"
        raise NotFoundError(f"{what}. `ov why CARD` gives the lessons' ids.")
    lessons = (each.but(pinned=pinned) if each.id == lesson else each for each in before.lessons)
    after = before.but(pinned=pinned) if lesson is None else before.but(lessons=tuple(lessons))
    if after != before:
        what = "the card" if lesson is None else f"L{lesson}"
        remark = f"pins {what}" if pinned else f"unpins {what}"
        revision = NewRevision("pin", after, changes_between(before, after), unit.step_id)
        cards.revise(unit.db, stored, replace(revision, remark=remark))
    return {}


def outcome_of(card: Card, proposal: Record, old: StoredCard | None, max_lessons: int) -> Applied:
    """What approving would make of the card. `old` is the card that it is to supersede."""
    applied = rebase(card, proposal.changes, proposal.details.order)
    trimmed = apply_edit(applied.card, Edit(card.name), as_of=None, max_lessons=max_lessons)
    applied.card, applied.changes = trimmed.card, applied.changes + trimmed.changes
    if old:
        carry_over(old.card, applied)
    return applied


def superseded(successor: Card, old: StoredCard | None) -> StoredCard | None:
    return old if old and old.exists and not why_not_supersede(old.card, successor, None) else None


def needs(proposal: Record, pending: Sequence[Record], *, exists: bool) -> list[int]:
    """Those of its card's proposals that make the card, or add a lesson that it changes."""
    changed = {each.lesson.id for each in proposal.changes if each.op in ("revise", "retire")}
    return [
        other.id
        for other in pending
        if other.id != proposal.id
        if (other is pending[0] and not exists)
        or any(each.op == "add" and each.lesson.id in changed for each in other.changes)
    ]


def _approve(unit: UnitOfWork, proposal: Record) -> None:
    db, stored = unit.db, unit.open(proposal.card_id)
    if first := needs(proposal, reviews.of_card(db, proposal.card_id), exists=stored.exists):
        raise ConflictError(
            f"Review {proposal.id} builds on review {first[0]}. "
            "Decide that one first. Nothing was changed."
        )
    if stored.card.pinned:
        raise ConflictError(f"{stored.card.name} is pinned. Unpin it, or reject the edit.")
    _apply(unit, stored, proposal)
    reviews.decide(db, proposal, "approved")
    card = cards.by_id(db, proposal.card_id).card
    _keep_confirmations(unit, proposal, {lesson.id for lesson in card.lessons})


def _keep_confirmations(unit: UnitOfWork, proposal: Record, done: Collection[int] = ()) -> None:
    """They need no decision, and count once their lessons are on the card."""
    if left := [c for c in proposal.changes if c.op == "confirm" and c.lesson.id not in done]:
        row = {"step_id": proposal.step_id, "author": proposal.author, "review": "waiting"}
        revisions.log(unit.db, proposal.card_id, left, Details(), proposal.roles, **row)


def _apply(unit: UnitOfWork, stored: StoredCard, proposal: Record) -> None:
    named = unit.open(proposal.supersedes_id) if proposal.supersedes_id else None
    old = superseded(stored.card, named)
    applied = outcome_of(stored.card, proposal, old, unit.max_lessons)
    if applied.changes or old:
        revision = NewRevision(
            proposal.author,
            applied.card,
            applied.changes,
            proposal.step_id,
            lineage.dates(unit.db, proposal.sources),
            shown=list(proposal.roles),
            supersedes=old,
            link=[e for e in proposal.details.linked if applied.card.lesson(e.lesson_id)]
            if old
            else (),
            remark=f"approved as review {proposal.id}" if proposal.review == "pending" else "",
        )
        cards.revise_or_remove(unit.db, stored, revision)


def _reject(unit: UnitOfWork, proposal: Record) -> None:
    card = cards.by_id(unit.db, proposal.card_id).card
    rejected = (each.lesson for each in proposal.changes if each.op == "add")
    cards.save_state(unit.db, proposal.card_id, card.striking(rejected))
    reviews.decide(unit.db, proposal, "rejected")
    _keep_confirmations(unit, proposal)


def _settle(unit: UnitOfWork, card_id: int) -> list[int]:
    """Close the proposals that need no decision any more. Returns those that were listed."""
    db, lapsed = unit.db, []
    undecided = reviews.of_card(db, card_id, UNDECIDED)
    coming = {c.lesson.id for each in undecided for c in each.changes if c.op == "add"}
    for proposal in undecided:
        touched = {each.lesson.id for each in proposal.changes}
        if touched & coming or proposal.supersedes_id:
            continue
        card = cards.by_id(db, card_id).card
        left = [each for each in proposal.changes if card.lesson(each.lesson.id)]
        if all(each.op == "confirm" for each in left):
            _apply(unit, unit.open(card_id), proposal)
            reviews.decide(db, proposal, "rejected" if proposal.review == "pending" else "approved")
            lapsed += [proposal.id] if proposal.review == "pending" else []
    reviews.index_pending_card(db, card_id)
    return lapsed
