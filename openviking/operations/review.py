"""Showing the edits that wait for approval, and asking for a decision."""

from collections.abc import Sequence

from sqlalchemy import Connection

from openviking.control import reviewing
from openviking.domain.cards import Card
from openviking.domain.history import Record, diff
from openviking.domain.text import iso_date
from openviking.engine import Engine
from openviking.errors import NotFoundError
from openviking.operations.requests import submit_and_wait
from openviking.operations.why import Witnesses
from openviking.results.control import Decision, Review
from openviking.store import cards, reviews
from openviking.store.scopes import find_scope


def waiting(engine: Engine, ids: Sequence[int], limit: int) -> list[Review]:
    with engine.ledger.read() as db:
        pending = reviews.pending(db, find_scope(db, engine.scope))
        witnesses = Witnesses(db, full=False)
        if unknown := set(ids) - {each.id for each in pending}:
            raise NotFoundError(f"No review {min(unknown)} is waiting. `ov review` lists them.")
        chosen = [each for each in pending if each.id in ids] if ids else pending[:limit]
        most = engine.config.memory.max_lessons
        return [_review(db, proposal, pending, witnesses, most) for proposal in chosen]


def decide(engine: Engine, ids: Sequence[int] | None, *, approve: bool) -> Decision:
    if ids is None:
        with engine.ledger.read() as db:
            ids = [each.id for each in reviews.pending(db, find_scope(db, engine.scope))]
    result = (
        submit_and_wait(engine, "decide", {"ids": list(ids), "approve": approve}) if ids else {}
    )
    return Decision(sorted(set(ids)), result.get("lapsed", []))


def _review(
    db: Connection, proposal: Record, pending: Sequence[Record], witnesses: Witnesses, most: int
) -> Review:
    stored = cards.by_id(db, proposal.card_id)
    card = stored.card
    own = [each for each in pending if each.card_id == stored.id]
    first = reviewing.needs(proposal, own, exists=stored.exists)
    for earlier in (each for each in pending if each.id in first):
        card = reviewing.outcome_of(card, earlier, None, most).card
    named = cards.by_id(db, proposal.supersedes_id) if proposal.supersedes_id else None
    old = reviewing.superseded(card, named)
    shown = diff(card, reviewing.outcome_of(card, proposal, old, most).card)
    if old:
        shown += f"\n# {old.card.name}\n{diff(old.card, Card(name=old.card.name))}"
    text = " ".join(each.lesson.text for each in proposal.changes if each.op != "confirm")
    return Review(
        id=proposal.id,
        card=stored.address.uri,
        date=iso_date(proposal.created_at),
        learner=proposal.author,
        diff=shown.strip(),
        supersedes=old.address.uri if old else None,
        after=first,
        evidence=[witnesses.evidence(t, text, wrote=True) for t in sorted(proposal.sources)],
    )
