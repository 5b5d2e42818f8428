"""Cards in the ledger. Every change to one is a revision."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache

from sqlalchemy import Connection, bindparam, select

from openviking.domain.card_files import LISTED_SOURCES, Listing, list_writers, render_card
from openviking.domain.cards import Card, Change
from openviking.domain.edits import restates
from openviking.domain.history import WHOLE, Details, Frame, Link
from openviking.domain.trajectories import Cue
from openviking.domain.trust.check import doubt, may_earn_a_guard
from openviking.domain.uris import PROFILE, Address, MemoryKind, Scope, card_address
from openviking.store import documents, handbooks
from openviking.store.cards import lineage, revisions
from openviking.store.db.rows import from_row, insert, update_row
from openviking.store.db.schema import cards
from openviking.store.db.schema import documents as documents_table
from openviking.store.personal.asking import ask_to_move
from openviking.store.scopes import covered_by
from openviking.store.work import requests

# Authors of revisions.
HAND = "hand"
FEEDBACK = "feedback"
HANDBOOK = "handbook"

HOLD_ACTION = "hold"

# One step loads a card several times, and a card never changes in place.
_parsed = lru_cache(256)(Card.model_validate_json)
_OWN, _SUCCESSOR = documents_table, documents_table.alias()
_SHOWS_PRESENT = cards.update().where(cards.c.id == bindparam("card"))
_SHOWS_PRESENT = _SHOWS_PRESENT.values(written_state=cards.c.state)
# Built once: this runs many times in every step, and building it costs more than running it.
_BY_NAME = (
    select(
        cards,
        _OWN.c.content.is_not(None).label("exists"),
        _OWN.c.written_digest,
        select(_SUCCESSOR.c.name).where(_SUCCESSOR.c.id == cards.c.successor_id).label("successor"),
    )
    .join(_OWN, _OWN.c.id == cards.c.id)
    .where(_OWN.c.scope_id == bindparam("scope_id"), _OWN.c.name == bindparam("name"))
    .where(_OWN.c.kind == bindparam("kind"))
)


@dataclass(frozen=True)
class StoredCard:
    """What the ledger knows under one card name, which may be nothing yet."""

    scope_id: int
    address: Address
    card: Card
    # No row has the id 0, so queries about a card that was never stored find nothing.
    id: int = 0
    exists: bool = False
    successor: str | None = None
    written_state: str | None = None
    written_digest: str | None = None

    @property
    def last_written(self) -> Card:
        """The card as its file showed it before a person edited it."""
        if self.written_state and self.written_digest:
            return Card.model_validate_json(self.written_state)
        return Card(name=self.card.name)


@dataclass(frozen=True)
class NewRevision:
    author: str
    card: Card
    changes: Sequence[Change] = ()
    step_id: int | None = None
    # Trajectories' dates, by their ids.
    sources: Mapping[int, float] = field(default_factory=dict)
    by_learner: bool = False
    fallback: bool = False
    # Every trajectory that the request held, cited or not.
    shown: Sequence[int] = ()
    supersedes: StoredCard | None = None
    # Changes to the lineage besides those that `sources` imply.
    link: Sequence[Link] = ()
    unlink: Sequence[Link] = ()
    untraced: Sequence[int] = ()
    replaces: Sequence[tuple[int, int]] = ()
    remark: str = ""
    import_id: str | None = None
    origin: str = ""


def load(db: Connection, scope_id: int, scope: Scope, name: str) -> StoredCard:
    address = card_address(scope, name)
    row = db.execute(_BY_NAME, {"scope_id": scope_id, "kind": address.kind, "name": name}).first()
    if not row:
        return StoredCard(scope_id, address, Card(name=name))
    return from_row(StoredCard, row, scope_id=scope_id, address=address, card=_parsed(row.state))


def by_id(db: Connection, card_id: int) -> StoredCard:
    (document,) = documents.by_ids(db, [card_id])
    return load(db, document.scope_id, document.address.scope, document.address.name)


def revise(db: Connection, stored: StoredCard, revision: NewRevision) -> int:
    """Record a revision with its lineage, and render the card anew. Returns the card's id."""
    card_id, card = ensure(db, stored), revision.card
    linked = _link_sources(db, card_id, revision, stored.card.outgoing)
    if (old := revision.supersedes) and old.id:
        linked += lineage.link(db, card_id, _inherited(db, card, old.id, old.card))
    unlinked = lineage.unlink(db, card_id, revision.unlink) if revision.unlink else []
    # Other projects' sessions stand behind a personal profile's lines, and never behind its file.
    is_personal = stored.address.scope.is_personal
    wanted = [each for each in revision.link if not (is_personal and each.lesson_id == WHOLE)]
    linked += lineage.link(db, card_id, wanted) if wanted else []
    if revision.by_learner and card.awaited:
        card, regained = _regain_support(db, card_id, card, revision.changes)
        linked += regained
    if reversed_ids := {change.lesson.id for change in revision.changes if change.reverses}:
        lost = [link for link in lineage.of_card(db, card_id) if link.lesson_id in reversed_ids]
        unlinked += lineage.unlink(db, card_id, lost)
        writers = (Link(-n, source, True) for n, source, wrote in lost if wrote)
        linked += lineage.link(db, card_id, writers)
    log(db, card_id, stored.card, revision, Details(linked=(*linked,), unlinked=(*unlinked,)))
    if old:
        remove(
            db,
            old,
            revision.author,
            step_id=revision.step_id,
            successor_id=card_id,
            import_id=revision.import_id,
        )
    gained = Counter(link.lesson_id for link in linked)
    if not stored.address.scope.is_shared and any(map(_may_change_its_guard, revision.changes)):
        handbooks.note_guards(db, stored.scope_id)
    lessons = (lesson.but(support=lesson.support + gained[lesson.id]) for lesson in card.lessons)
    learners = set(card.learners)
    if revision.by_learner and revision.changes:
        learners.add(revision.author)
    card = card.but(lessons=tuple(lessons), learners=tuple(sorted(learners)))
    if not revision.by_learner:
        card = _recounted(db, card_id, card)
    if stored.address.scope.is_shared:
        from openviking.store.sharing import audiences

        has_only_gained = revision.by_learner and not unlinked
        card = audiences.refreshed(
            db, stored.scope_id, card_id, card, gained if has_only_gained else None
        )
    update_row(db, cards, card_id, state=card.to_json(), successor_id=None)
    stored = replace(stored, id=card_id, card=card)
    render(db, stored)
    ask_to_hold(db, stored)
    edited = (change.lesson for change in revision.changes if change.op != "confirm")
    ask_to_move(db, stored.scope_id, stored.address.scope, edited)
    return card_id


def ask_to_hold(db: Connection, stored: StoredCard) -> None:
    """Have the worker move into review whatever lessons of the card fail the trust check."""
    if not stored.card.pinned and any(map(doubt, stored.card.lessons)):
        requests.add(db, stored.scope_id, HOLD_ACTION, {"card": stored.id}, "owed")


def _may_change_its_guard(change: Change) -> bool:
    """A pitfall can earn one once a second session bears it out."""
    lesson = change.lesson
    is_news = change.op in ("add", "revise") or (change.op == "confirm" and lesson.support <= 1)
    return is_news and may_earn_a_guard(lesson)


def revise_or_remove(db: Connection, stored: StoredCard, revision: NewRevision) -> None:
    """A card that the revision empties goes."""
    if revision.card.is_empty:
        # What the revision strikes must outlast the card.
        card = stored.card.but(struck=revision.card.struck, banned=revision.card.banned)
        remove(
            db,
            replace(stored, card=card),
            revision.author,
            step_id=revision.step_id,
            remark=revision.remark,
            import_id=revision.import_id,
        )
    else:
        revise(db, stored, revision)


def _link_sources(
    db: Connection, card_id: int, revision: NewRevision, outgoing: frozenset[int]
) -> list[Link]:
    """Link the sources to the card and to the lessons that changed.

    Confirming a lesson that is being relearned counts as writing it.
    """
    linked, wrote = [], dict[int, bool]()
    for source, date in revision.sources.items():
        linked += lineage.link_card(db, card_id, source, date, fallback=revision.fallback)
    for change in revision.changes:
        if change.op in ("add", "revise", "confirm"):
            wrote[change.lesson.id] = (
                wrote.get(change.lesson.id)
                or change.op != "confirm"
                or change.lesson.id in outgoing
            )
    return linked + lineage.link_lessons(db, card_id, wrote, revision.sources)


def _regain_support(
    db: Connection, card_id: int, card: Card, changes: Sequence[Change]
) -> tuple[Card, list[Link]]:
    """An erased lesson that is learned again gets back the other sessions that supported it."""
    awaited = dict(card.awaited)
    added = (each.lesson for each in changes if each.op == "add")
    new_ids = {awaited.pop(e.fingerprint): e.id for e in added if e.fingerprint in awaited}
    if not new_ids:
        return card, []
    old = [link for link in lineage.of_card(db, card_id) if link.lesson_id in new_ids]
    lineage.unlink(db, card_id, old)
    moved = [Link(n, source, False) for was, source, _ in old for n in (WHOLE, new_ids[was])]
    return card.but(awaited=awaited), lineage.link(db, card_id, moved)


def _inherited(db: Connection, successor: Card, old_id: int, old: Card) -> list[Link]:
    takers = {WHOLE: [WHOLE]} | {
        theirs.id: [ours.id for ours in successor.lessons if restates(ours.text, theirs.text)]
        for theirs in old.lessons
    }
    links = lineage.of_card(db, old_id)
    return [link._replace(lesson_id=n) for link in links for n in takers.get(link.lesson_id, ())]


def _recounted(db: Connection, card_id: int, card: Card) -> Card:
    found, lessons = lineage.support(db, card_id), []
    for lesson in card.lessons:
        number, date = found.get(lesson.id, (0, 0))
        as_of = datetime.fromtimestamp(date, UTC) if date else lesson.as_of
        lessons.append(lesson.but(support=number, as_of=as_of))
    return card.but(lessons=tuple(lessons))


def follow_successors(open_card: Callable[[str], StoredCard], name: str) -> StoredCard:
    """The card of this name, or the one that it was renamed to or superseded by."""
    first = stored = open_card(name)
    passed = {name}
    while stored.successor and stored.successor not in passed:
        passed.add(stored.successor)
        stored = open_card(stored.successor)
    return stored if stored.exists else first


def remove(
    db: Connection,
    stored: StoredCard,
    author: str,
    *,
    step_id: int | None = None,
    successor_id: int | None = None,
    remark: str = "",
    import_id: str | None = None,
) -> None:
    if not stored.id:
        return
    card = stored.card
    emptied = card.emptied()
    retired = [Change(op="retire", lesson=lesson) for lesson in card.lessons]
    # A later card of the same name starts afresh.
    links = [link for link in lineage.of_card(db, stored.id) if link.lesson_id == WHOLE]
    details = Details(unlinked=tuple(lineage.unlink(db, stored.id, links)))
    revision = NewRevision(author, emptied, retired, step_id, remark=remark, import_id=import_id)
    log(db, stored.id, card, revision, details)
    update_row(db, cards, stored.id, state=emptied.to_json(), successor_id=successor_id)
    documents.update(db, stored.id, None)
    _index_facts(db, stored.id, emptied)
    ask_to_move(db, stored.scope_id, stored.address.scope, card.lessons)


def mark_written(db: Connection, card_id: int, shows: Card | None = None) -> None:
    """Note what the card's file shows: `shows`, or else its present state."""
    if shows:
        update_row(db, cards, card_id, written_state=shows.to_json())
    else:
        db.execute(_SHOWS_PRESENT, {"card": card_id})


def ensure(db: Connection, stored: StoredCard) -> int:
    if stored.id:
        return stored.id
    kind: MemoryKind = "profile" if stored.card.name == PROFILE else "experience"
    card_id = documents.create(db, stored.scope_id, kind, stored.card.name)
    insert(db, cards, {"id": card_id, "state": stored.card.to_json()})
    return card_id


def save_state(db: Connection, card_id: int, card: Card) -> None:
    """For what neither the file nor the history shows."""
    update_row(db, cards, card_id, state=card.to_json())


def log(
    db: Connection,
    card_id: int,
    before: Card,
    revision: NewRevision,
    details: Details,
    review: str | None = None,
) -> int:
    was, order = ([lesson.id for lesson in card.lessons] for card in (before, revision.card))
    frames = (Frame.of(before), Frame.of(revision.card))
    details = details.but(
        order=tuple(order if order != was else ()),
        frames=frames if frames[0] != frames[1] else None,
        remark=revision.remark,
        origin=revision.origin,
        untraced=tuple(revision.untraced),
        replaces=tuple(revision.replaces),
    )
    roles = dict.fromkeys(revision.shown, "shown")
    roles |= dict.fromkeys(revision.sources, "fallback" if revision.fallback else "source")
    row = {"step_id": revision.step_id, "author": revision.author, "review": review}
    row["import_id"] = revision.import_id
    row["supersedes_id"] = revision.supersedes.id if revision.supersedes else None
    return revisions.log(db, card_id, revision.changes, details, roles, **row)


def render(db: Connection, stored: StoredCard) -> None:
    card_id, card, scope = stored.id, stored.card, stored.address.scope
    links = lineage.citations(db, card_id, LISTED_SOURCES)
    uris = {link.address.uri: link for link in links}
    traced = [] if scope.is_personal else [each.id for each in card.lessons]
    listing = Listing(
        source_count=lineage.count_sources(db, card_id) + card.unlisted,
        source_trajectories=list(uris),
        fallback_sources=[uri for uri, link in uris.items() if link.fallback],
        deleted_sources=[uri for uri, link in uris.items() if not link.cue],
        lesson_writers=list_writers(card, lineage.writers(db, card_id, scope, traced)),
    )
    cues = [link.cue for link in links if link.cue and not link.fallback]
    if card.audiences:
        from openviking.store.sharing import audiences

        cues = audiences.cues(db, stored.scope_id, card_id, card)
    dated = links[0].occurred_at if links else time.time()
    documents.update(db, card_id, render_card(card, listing), cues, dated)
    _index_facts(db, card_id, card)


def all_live(db: Connection, scope_id: int) -> list[StoredCard]:
    found = (d for kind in ("experience", "profile") for d in documents.live(db, scope_id, kind))
    return [load(db, scope_id, each.address.scope, each.address.name) for each in found]


def all_covered(db: Connection, scope_id: int) -> list[StoredCard]:
    """For a shared scope, its users' own cards too."""
    table = documents_table.c
    query = select(table.id).where(table.scope_id.in_(covered_by(scope_id)), table.content != "")
    ids = db.scalars(query.where(table.kind.in_(("experience", "profile"))).order_by(table.id))
    return [by_id(db, card_id) for card_id in ids.all()]


def _index_facts(db: Connection, card_id: int, card: Card) -> None:
    if card.name == PROFILE:
        # A fact's key is its subject, unless it names the comment or the policy that it is from.
        parts = [
            (
                e.text,
                Cue(
                    name="" if ":" in (e.key or "") else e.key or "",
                    task=e.about,
                    outcome="unknown",
                ),
                e.as_of.timestamp() if e.as_of else 0,
            )
            for e in card.lessons
        ]
        documents.set_parts(db, card_id, parts)
