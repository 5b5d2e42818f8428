"""Withdraws what rested on a session's success. It runs in the worker, and needs no model."""

from dataclasses import dataclass

from openviking.domain.history import changes_between
from openviking.domain.sharing import MOST_USERS, may_read
from openviking.domain.uris import PROFILE
from openviking.domain.withdrawal import withdraw
from openviking.operations.curate import review
from openviking.store.cards import cards, lineage, reviews, revisions
from openviking.store.cards.cards import FEEDBACK, NewRevision
from openviking.store.erasure import footprint
from openviking.store.sessions import trajectories
from openviking.worker.requests import Handler, UnitOfWork


@dataclass(frozen=True)
class WithdrawArguments:
    tasks: list[str]
    outcome: str
    # The newest revision at the time of the feedback.
    until: int


@dataclass(frozen=True)
class WithdrawResult:
    # The card's id and the lesson's, of each lesson that went.
    lessons: list[tuple[int, int]]


def _apply(unit: UnitOfWork, arguments: WithdrawArguments) -> WithdrawResult:
    own = set(trajectories.of_tasks(unit.db, arguments.tasks))
    gone = []
    for card_id in sorted(set(footprint.cards_touched(unit.db, own))):
        card = cards.by_id(unit.db, card_id).card
        if card.name != PROFILE or any(each.kind == "pitfall" for each in card.lessons):
            gone += [(card_id, each) for each in _from_card(unit, card_id, own, arguments)]
    return WithdrawResult(gone)


def _from_card(
    unit: UnitOfWork, card_id: int, own: set[int], arguments: WithdrawArguments
) -> list[int]:
    db = unit.db
    waiting = reviews.of_card(db, card_id, reviews.UNDECIDED)
    outdated = [e for e in waiting if e.authors and e.authors <= own and e.id <= arguments.until]
    review.withdraw(unit, outdated)
    stored = unit.open_even_if_broken(card_id)
    past = revisions.of_card(db, card_id)
    done = withdraw(stored.card, past, lineage.of_card(db, card_id), own, arguments.until)
    changes = changes_between(stored.card, done.card)
    if not (stored.exists and (changes or done.unlink)):
        return []
    remark = f"feedback changed a session's outcome to {arguments.outcome}"
    revision = NewRevision(
        FEEDBACK,
        done.card,
        changes,
        unit.step_id,
        link=done.link,
        unlink=done.unlink,
        remark=remark,
    )
    cards.revise(db, stored, revision)
    if done.card.is_empty:
        cards.remove(db, cards.by_id(db, card_id), FEEDBACK, step_id=unit.step_id, remark=remark)
    gone = [change.lesson for change in changes if change.op == "retire"]
    if stored.scope_id != unit.scope_id:
        gone = [each for each in gone if may_read(stored.card, each, unit.scope_id, MOST_USERS)]
    return [lesson.id for lesson in gone]


WITHDRAW = Handler("withdraw", WithdrawArguments, WithdrawResult, _apply)
