"""Cards in the ledger. Every change to one is a revision."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, select

from openviking.domain.card_files import LISTED_SOURCES, Listing, render_card
from openviking.domain.cards import Card, Change
from openviking.domain.edits import restates
from openviking.domain.trajectories import Source
from openviking.domain.uris import Address, Scope
from openviking.store import documents, lineage
from openviking.store.rows import insert, insert_numbered, update_row
from openviking.store.schema import cards, revision_trajectories, revisions
from openviking.store.schema import documents as documents_table

HAND = "hand"

_CHANGES = TypeAdapter(list[Change])
# One step loads a card several times, and a card never changes in place.
_parsed = lru_cache(256)(Card.model_validate_json)
_OWN, _HEIR = documents_table, documents_table.alias()
_SHOWS_PRESENT = cards.update().where(cards.c.id == bindparam("card"))
_SHOWS_PRESENT = _SHOWS_PRESENT.values(written_state=cards.c.state)
# Built once: this runs many times in every step, and building it costs more than running it.
_BY_NAME = (
    select(
        cards,
        _OWN.c.content.is_not(None).label("stands"),
        _OWN.c.written_digest,
        select(_HEIR.c.name).where(_HEIR.c.id == cards.c.successor_id).label("successor"),
    )
    .join(_OWN, _OWN.c.id == cards.c.id)
    .where(_OWN.c.scope_id == bindparam("scope_id"), _OWN.c.name == bindparam("name"))
    .where(_OWN.c.kind == "experience")
)


@dataclass(frozen=True)
class StoredCard:
    """What the ledger knows under one card name, which may be nothing yet."""

    scope_id: int
    address: Address
    card: Card
    id: int | None = None
    stands: bool = False
    successor: str | None = None
    written_state: str | None = None
    written_digest: str | None = None


@dataclass(frozen=True)
class Revision:
    author: str
    card: Card
    changes: Sequence[Change] = ()
    step_id: int | None = None
    sources: Sequence[Source] = ()
    fallback: bool = False
    # Every trajectory that the request held, cited or not.
    shown: Sequence[Source] = ()
    supersedes: StoredCard | None = None


def load(db: Connection, scope_id: int, scope: Scope, name: str) -> StoredCard:
    address = Address(scope, "experience", name)
    row = db.execute(_BY_NAME, {"scope_id": scope_id, "name": name}).first()
    if not row:
        return StoredCard(scope_id, address, Card(name=name))
    card = _parsed(row.state)
    return StoredCard(
        scope_id,
        address,
        card,
        row.id,
        row.stands,
        row.successor,
        row.written_state,
        row.written_digest,
    )


def revise(db: Connection, stored: StoredCard, revision: Revision) -> int:
    """Record a revision with its lineage, and render the card anew. Returns the card's id."""
    card_id = ensure(db, stored)
    _log(db, card_id, revision)
    for source in revision.sources:
        occurred_at = source.occurred_at.timestamp()
        lineage.link_card(db, card_id, source.id, occurred_at, fallback=revision.fallback)
    wrote: dict[int, bool] = {}
    for change in revision.changes:
        if change.op in ("add", "revise", "confirm"):
            wrote[change.lesson.id] = wrote.get(change.lesson.id) or change.op != "confirm"
    gained = Counter(lineage.link_lessons(db, card_id, wrote, revision.sources))
    if (old := revision.supersedes) and old.id:
        lineage.inherit_card(db, card_id, old.id)
        for ours in revision.card.lessons:
            for theirs in old.card.lessons:
                if restates(ours.text, theirs.text):
                    gained[ours.id] += lineage.inherit_lesson(
                        db, (card_id, ours.id), (old.id, theirs.id)
                    )
        remove(db, old, revision.author, step_id=revision.step_id, successor_id=card_id)
    card = revision.card
    lessons = (lesson.but(support=lesson.support + gained[lesson.id]) for lesson in card.lessons)
    learners = {*card.learners, revision.author} - {HAND} if revision.changes else card.learners
    card = card.but(lessons=tuple(lessons), learners=tuple(sorted(learners)))
    _save(db, card_id, card, successor_id=None)
    render(db, card_id, stored.address.scope, card)
    return card_id


def standing(open_card: Callable[[str], StoredCard], name: str) -> StoredCard:
    """The card of this name, or the one that it was renamed to or superseded by."""
    first = stored = open_card(name)
    passed = {name}
    while stored.successor and stored.successor not in passed:
        passed.add(stored.successor)
        stored = open_card(stored.successor)
    return stored if stored.stands else first


def remove(
    db: Connection,
    stored: StoredCard,
    author: str,
    *,
    step_id: int | None = None,
    successor_id: int | None = None,
) -> None:
    if stored.id is None:
        return
    card = stored.card
    # Lesson ids are never reused, so the lineage of the retired lessons stays theirs.
    emptied = Card(name=card.name, next_id=card.next_id, struck=card.struck)
    retired = [Change(op="retire", lesson=lesson) for lesson in card.lessons]
    _log(db, stored.id, Revision(author, emptied, retired, step_id))
    _save(db, stored.id, emptied, successor_id=successor_id)
    lineage.unlink_card(db, stored.id)
    documents.update(db, stored.id, None)


def mark_written(db: Connection, card_id: int, shows: Card | None = None) -> None:
    """Note what the card's file shows: `shows`, or else its present state."""
    if shows:
        update_row(db, cards, card_id, written_state=shows.to_json())
    else:
        db.execute(_SHOWS_PRESENT, {"card": card_id})


def ensure(db: Connection, stored: StoredCard) -> int:
    if stored.id:
        return stored.id
    card_id = documents.create(db, stored.scope_id, "experience", stored.card.name)
    insert(db, cards, {"id": card_id, "state": stored.card.to_json()})
    return card_id


def _save(db: Connection, card_id: int, card: Card, successor_id: int | None) -> None:
    update_row(db, cards, card_id, state=card.to_json(), successor_id=successor_id)


def _log(db: Connection, card_id: int, revision: Revision) -> None:
    row = {
        "card_id": card_id,
        "step_id": revision.step_id,
        "author": revision.author,
        "changes": _CHANGES.dump_json(list(revision.changes), exclude_defaults=True).decode(),
        "supersedes_id": revision.supersedes and revision.supersedes.id,
        "created_at": time.time(),
    }
    revision_id = insert_numbered(db, revisions, row)
    roles = {source.id: "shown" for source in revision.shown}
    roles |= {
        source.id: "fallback" if revision.fallback else "source" for source in revision.sources
    }
    if roles:
        rows = [
            {"revision_id": revision_id, "trajectory_id": t, "role": r} for t, r in roles.items()
        ]
        insert(db, revision_trajectories, rows)


def render(db: Connection, card_id: int, scope: Scope, card: Card) -> None:
    links = lineage.links(db, card_id, LISTED_SOURCES)
    uris = {Address(scope, "trajectory", link.name).uri: link for link in links}
    listing = Listing(
        source_count=lineage.count_links(db, card_id) + card.unlisted,
        source_trajectories=list(uris),
        fallback_sources=[uri for uri, link in uris.items() if link.fallback],
        deleted_sources=[uri for uri, link in uris.items() if not link.cue],
    )
    cues = [link.cue for link in links if link.cue and not link.fallback]
    dated = links[0].occurred_at if links else time.time()
    documents.update(db, card_id, render_card(card, listing), cues, dated)
