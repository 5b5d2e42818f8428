"""Moves lessons that fail the trust check from their card into review."""

from sqlalchemy import Connection

from openviking.domain.cards import Change
from openviking.domain.history import Details
from openviking.domain.trust.holding import Judge
from openviking.store.cards import cards, lineage, reviews, revisions
from openviking.store.cards.cards import NewRevision, StoredCard

AUTHOR = "trust check"
REMARK = "held for review"


def take_off(db: Connection, stored: StoredCard, judge: Judge, step_id: int | None) -> None:
    """Each keeps its id, so an approval gives it back its sources."""
    card = stored.card
    judged = (each.but(risk=judge(each)) for each in card.lessons if not each.is_vouched_for)
    held = {lesson.id: lesson for lesson in judged if lesson.risk}
    if not held or card.pinned:
        return
    links = lineage.of_card(db, stored.id)
    retired = [Change(op="retire", lesson=each) for each in card.lessons if each.id in held]
    revision = NewRevision(AUTHOR, card.without(held), retired, step_id, remark=REMARK)
    cards.revise_or_remove(db, stored, revision)
    proposed = (change for each in reviews.of_card(db, stored.id) for change in each.changes)
    waiting = {change.lesson.id for change in proposed if change.op == "add"}
    details = Details(order=tuple(each.id for each in card.lessons))
    for number in sorted(held.keys() - waiting):
        change = Change(op="add", lesson=held[number].but(key=None, support=0))
        roles = {link.trajectory_id: "source" for link in links if link.lesson_id == number}
        row = {"step_id": step_id, "author": AUTHOR, "review": "pending"}
        revisions.log(db, stored.id, [change], details, roles, **row)
