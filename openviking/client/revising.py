"""A card's history, undoing, and the edits that wait for approval."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from openviking.client.asking import ask, card_named, take_in_edits
from openviking.client.engine import Engine
from openviking.client.explaining import Evidence, Witnesses
from openviking.control import relearning, reviewing
from openviking.domain.cards import Card
from openviking.domain.history import Record, diff, replay
from openviking.domain.text import iso_date, well_formed
from openviking.errors import InputError, NotFoundError
from openviking.store import cards, documents, reviews, revisions
from openviking.store.schema import tasks, trajectories
from openviking.store.scopes import find_scope

_MOST_DIGITS = 15


@dataclass(frozen=True)
class Revision:
    """`diff` has the lines that went and came. `tasks` and `imports` are what `undo` takes."""

    id: int
    card: str
    date: str
    author: str
    note: str
    diff: str
    confirmed: int
    sources: list[str]
    tasks: list[str]
    imports: list[str]


@dataclass(frozen=True)
class Undone:
    revisions: list[Revision]
    # The revisions that stay, less its support, because other tasks' trajectories are behind them.
    kept: list[int]
    # How many of its edits were still waiting for approval, and are now rejected.
    rejected: int
    # Whether it was a relearning under way, which is now given up.
    abandoned: bool = False


@dataclass(frozen=True)
class Review:
    """`diff` is against the card as it is now, with the reviews in `after` approved."""

    id: int
    card: str
    date: str
    learner: str
    diff: str
    supersedes: str | None
    after: list[int]
    evidence: list[Evidence]


@dataclass(frozen=True)
class Decision:
    decided: list[int]
    # Reviews that were closed too, since they changed only lessons that are now rejected.
    lapsed: list[int]


def history(engine: Engine, card: str, limit: int, *, every: bool = True) -> list[Revision]:
    """Unless `every`, those in which a learner only confirmed lessons are left out."""
    take_in_edits(engine, card)
    with engine.ledger.read() as db:
        stored = card_named(db, engine, card, gone_too=True)
        if not (records := revisions.of_card(db, stored.id)):
            card_named(db, engine, card)
        wanted = [
            e.id
            for e in records
            if every or not e.roles or any(c.op != "confirm" for c in e.changes)
        ]
        return _described(db, records, set(wanted[-limit:]))[::-1]


def undo(engine: Engine, target: int | str) -> Undone:
    if isinstance(target, bool) or not (text := well_formed(str(target)).strip()):
        raise InputError("Name a revision, a card, a task or an import to undo.")
    if text.isdecimal() and len(text) <= _MOST_DIGITS:
        what: dict[str, object] = {"revision": int(text) or -1}
    elif found := re.fullmatch(r"reflection-([1-9]\d{0,14})", text):
        what = {"step": int(found[1])}
    else:
        what = _task_or_import(engine, text.lower()) or {"revision": _newest(engine, text)}
    result = ask(engine, "abandon" if what.pop("under_way", False) else "undo", what)
    with engine.ledger.read() as db:
        made = revisions.of_step(db, result["step"])
        shown = [
            revision
            for record in made
            for revision in _described(db, revisions.of_card(db, record.card_id), {record.id})
        ]
    return Undone(shown, result["kept"], result["rejected"], result.get("abandoned", False))


def waiting(engine: Engine, ids: Sequence[int], limit: int) -> list[Review]:
    with engine.ledger.read() as db:
        pending, witnesses = (
            reviews.pending(db, find_scope(db, engine.scope)),
            Witnesses(db, full=False),
        )
        if unknown := set(ids) - {each.id for each in pending}:
            raise NotFoundError(f"No review {min(unknown)} is waiting. `ov review` lists them.")
        chosen = [each for each in pending if each.id in ids] if ids else pending[:limit]
        most = engine.config.memory.max_lessons
        return [_review(db, proposal, pending, witnesses, most) for proposal in chosen]


def decide(engine: Engine, ids: Sequence[int] | None, *, approve: bool) -> Decision:
    if ids is None:
        with engine.ledger.read() as db:
            ids = [each.id for each in reviews.pending(db, find_scope(db, engine.scope))]
    result = ask(engine, "decide", {"ids": list(ids), "approve": approve}) if ids else {}
    return Decision(sorted(set(ids)), result.get("lapsed", []))


def _task_or_import(engine: Engine, text: str) -> dict[str, object]:
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        if relearning.under_way(db, scope_id) == text:
            return {"run": text, "under_way": True}
        if step := relearning.ending_of(db, scope_id, text):
            return {"step": step}
        ours = select(tasks.c.id).where(tasks.c.scope_id == scope_id).limit(1)
        for key, column in (("task", tasks.c.id), ("run", tasks.c.import_id)):
            if db.scalar(ours.where(column == text)):
                return {key: text}
        if revisions.moved_in_by(db, scope_id, text):
            return {"moved_by": text}
    return {}


def _newest(engine: Engine, card: str) -> int:
    try:
        return history(engine, card, 1)[0].id
    except NotFoundError:
        raise NotFoundError(
            f"{card[:200]!r} is no revision, card, task or import of the project "
            f"{engine.scope.project!r}. `ov history CARD` gives their ids."
        ) from None


def _described(db: Connection, records: Sequence[Record], wanted: set[int]) -> list[Revision]:
    """`records` are one card's whole history."""
    if not records:
        return []
    address, found = cards.by_id(db, records[0].card_id).address, []
    for record, before, after in replay(address.name, records):
        if record.id not in wanted:
            continue
        owners = select(tasks.c.id, tasks.c.import_id).join(trajectories).distinct()
        rows = db.execute(owners.where(trajectories.c.id.in_(record.authors))).all()
        old = record.supersedes_id and cards.by_id(db, record.supersedes_id).card.name
        notes = [record.details.note, old and not old.startswith("/") and f"supersedes {old}"]
        notes += ["unattributed"] if record.roles and not record.sources else []
        notes += ["a fallback source"] if "fallback" in record.roles.values() else []
        found.append(
            Revision(
                id=record.id,
                card=address.uri,
                date=iso_date(record.created_at),
                author=record.author,
                note="; ".join(each for each in notes if isinstance(each, str) and each),
                diff=diff(before, after),
                confirmed=sum(change.op == "confirm" for change in record.changes),
                sources=[each.address.uri for each in documents.by_ids(db, record.sources)],
                tasks=sorted(row.id for row in rows),
                imports=sorted({row.import_id for row in rows} - {None}),
            )
        )
    return found


def _review(
    db: Connection, proposal: Record, pending: Sequence[Record], witnesses: Witnesses, most: int
) -> Review:
    stored = cards.by_id(db, proposal.card_id)
    card, first = (
        stored.card,
        reviewing.needs(proposal, [p for p in pending if p.card_id == stored.id]),
    )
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
