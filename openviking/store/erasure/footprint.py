"""Everything in the cards that some sessions had a part in."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, select

from openviking.domain import sharing
from openviking.domain.edits import restates
from openviking.domain.history import WHOLE, Link, Record
from openviking.domain.lessons import Lesson
from openviking.domain.trajectories import STATEMENT
from openviking.domain.uris import PROFILE, Address
from openviking.domain.wordings import without_wordings
from openviking.store import documents
from openviking.store.cards import cards, lineage, revisions
from openviking.store.cards.cards import HAND, StoredCard
from openviking.store.db import schema
from openviking.store.db.rows import in_parts
from openviking.store.documents import Document
from openviking.store.sessions import trajectories

_SESSIONS = schema.sessions.c


@dataclass
class Touched:
    stored: StoredCard
    # Its revisions and its proposals.
    records: list[Record]
    links: list[Link]
    # The ids of the lessons to erase, whether or not they are still on the card.
    doomed: set[int] = field(default_factory=set)
    # The card's prose, less the erased wordings that a person moved there.
    prose: dict[str, str] = field(default_factory=dict)

    @property
    def going(self) -> list[Lesson]:
        return [lesson for lesson in self.stored.card.lessons if lesson.id in self.doomed]

    @property
    def is_changed(self) -> bool:
        return bool(self.going) or self.prose != self.stored.card.prose

    @property
    def is_emptied(self) -> bool:
        left = self.stored.card.without(self.doomed).but(prose=self.prose)
        return self.is_changed and left.is_empty

    @cached_property
    def untraced(self) -> set[int]:
        """Lessons that came with a file that named no writer for them."""
        return {n for record in self.records for n in record.details.untraced}


@dataclass
class Footprint:
    trajectories: set[int]
    cards: dict[int, Touched] = field(default_factory=dict)
    # Every wording that a doomed lesson has had, with the first revision that had it.
    texts: dict[str, int] = field(default_factory=dict)


def sessions_named(db: Connection, scope_id: int, name: str | None) -> list[int]:
    """The session `name` and its subagents, even if deleted. None means all sessions."""
    ours = select(_SESSIONS.id).where(_SESSIONS.scope_id == scope_id, _SESSIONS.name != "")
    if name is not None:
        subagent = _SESSIONS.name.startswith(f"{name}-agent-", autoescape=True)
        is_known_as_one = _SESSIONS.head.is_not(None) | _SESSIONS.deleted
        is_known_as_one |= _SESSIONS.speaker == "agent"
        ours = ours.where((_SESSIONS.name == name) | (subagent & is_known_as_one))
    return list(db.scalars(ours))


def sessions_quoting(db: Connection, session_ids: Collection[int]) -> list[int]:
    """The other sessions that hold a copy of one of these, and so must be forgotten with it."""
    quotations = schema.quotations.c
    quoting = select(quotations.session_id).where(quotations.quoted_id.in_(session_ids))
    others = select(_SESSIONS.id).where(_SESSIONS.id.not_in(session_ids), _SESSIONS.name != "")
    return list(db.scalars(others.where(_SESSIONS.id.in_(quoting)).order_by(_SESSIONS.id)))


def trajectories_of(
    db: Connection, scope_id: int, session_ids: Collection[int], addresses: Iterable[Address]
) -> set[int]:
    """`addresses` are the sessions', those that have no row too."""
    learned = select(schema.trajectories.c.id).join(schema.tasks)
    own = set(db.scalars(learned.where(schema.tasks.c.session_id.in_(session_ids))))
    for address in addresses:
        own |= trajectories.known_only_from_files(db, scope_id, address)
    return own


def trace(
    db: Connection, scope_id: int, own: set[int], tainted: Mapping[int, set[int]]
) -> Footprint:
    """`own` are the sessions' trajectories. `tainted` is as in `Departure`."""
    found = Footprint(own)
    unlisted = _named_with_unlisted_sources(db, scope_id, own)
    queue = [*cards_touched(db, own), *unlisted, *tainted]
    while queue:
        while queue:
            if (card_id := queue.pop()) not in found.cards:
                records = revisions.of_card(db, card_id, proposed_too=True)
                touched = Touched(cards.by_id(db, card_id), records, lineage.of_card(db, card_id))
                found.cards[card_id] = touched
                touched.doomed = _written(touched, own)
                if card_id in unlisted:
                    touched.doomed |= touched.untraced
                if touched.stored.scope_id != scope_id and touched.stored.address.scope.is_shared:
                    touched.doomed = _doomed_if_shared(
                        touched, own, scope_id, tainted.get(card_id, set())
                    )
                successors = schema.revisions.c.supersedes_id == card_id
                queue += db.scalars(select(schema.revisions.c.card_id).where(successors))
        while _spread(found):
            pass
        queue = list(_copiers(db, scope_id, found))
    for touched in found.cards.values():
        touched.prose = without_wordings(touched.stored.card.prose, found.texts)
    return found


def cards_touched(db: Connection, own: set[int]) -> Iterator[int]:
    held = schema.revision_trajectories
    for some in in_parts(own):
        revised = select(schema.revisions.c.card_id).join(held)
        yield from db.scalars(revised.where(held.c.trajectory_id.in_(some)).distinct())
        for table in (schema.card_sources, schema.lesson_sources):
            citing = select(table.c.card_id).where(table.c.trajectory_id.in_(some))
            yield from db.scalars(citing.distinct())


def _named_with_unlisted_sources(db: Connection, scope_id: int, own: set[int]) -> set[int]:
    """A file lists only a card's newest sources. An older one is known by having its name."""
    found = set()
    for source in documents.by_ids(db, own):
        name = source.address.name.rpartition("-")[0]
        load = partial(cards.load, db, scope_id, source.address.scope)
        stored = cards.follow_successors(load, PROFILE if name == STATEMENT else name)
        if stored.card.unlisted and came_before(source, stored):
            found.add(stored.id)
    return found


def came_before(source: Document, stored: StoredCard) -> bool:
    """Whether the ledger had the trajectory when it read the card from its file."""
    return source.id < stored.id


def _written(touched: Touched, own: set[int]) -> set[int]:
    doomed = {
        abs(n) for n, source, wrote in touched.links if n != WHOLE and wrote and source in own
    }
    for record in (each for each in touched.records if each.authors & own):
        # A rewording that was only proposed is in no lesson, unless another proposal built on it.
        later = (
            e for e in touched.records if e.id > record.id and e.review and not e.authors <= own
        )
        built_on = {change.lesson.id for each in later for change in each.changes}
        is_apart = record.review and record.authors <= own
        reworded = {each.lesson.id for each in record.changes if each.op == "revise"}
        doomed |= record.written - (reworded - built_on if is_apart else set())
    if any(link.lesson_id == WHOLE and link.trajectory_id in own for link in touched.links):
        doomed |= touched.untraced
    return doomed


def _doomed_if_shared(touched: Touched, own: set[int], user: int, tainted: set[int]) -> set[int]:
    """A shared lesson that holds nothing of the user's stays with its other users."""
    card = touched.stored.card
    doomed = touched.doomed | tainted
    sources: dict[int, set[int]] = defaultdict(set)
    for link in touched.links:
        sources[link.lesson_id].add(link.trajectory_id)
    for lesson in card.lessons:
        is_clean = sharing.is_clean(card, lesson)
        is_theirs = lesson.id in touched.doomed
        if is_clean and not is_theirs:
            # It had the word before this user did.
            doomed.discard(lesson.id)
        elif is_clean and lesson.id not in tainted and {*card.audiences[lesson.id].users} - {user}:
            doomed.discard(lesson.id)
        if sources[lesson.id] and sources[lesson.id] <= own and not lesson.protected:
            doomed.add(lesson.id)
    return doomed


def _may_copy(author: Any) -> Any:
    """Whether this author, a name or its column, may have copied a wording from another lesson.

    The stored author "builtin" derives each wording from the revision's own sessions. If it wrote
    the same words again, that session taught them independently.
    """
    return author != "builtin"


def _copiers(db: Connection, scope_id: int, found: Footprint) -> set[int]:
    """Other cards of the scope that have had one of the wordings, as a lesson or in their prose."""
    if not found.texts:
        return set()
    table = schema.revisions.c
    is_later = (table.id > min(found.texts.values())) | (table.author == HAND)
    query = select(table.card_id, table.changes, table.details).where(revisions.in_scope(scope_id))
    copiers = set()
    for card_id, changes, details in db.execute(query.where(is_later, _may_copy(table.author))):
        if card_id in found.cards:
            continue
        frames = from_json(details).get("frames") or ()
        proses = (frame.get("prose", {}) for frame in frames)
        in_prose = any(without_wordings(prose, found.texts) != prose for prose in proses)
        if in_prose or any(each["lesson"]["text"] in found.texts for each in from_json(changes)):
            copiers.add(card_id)
    return copiers


def _spread(found: Footprint) -> bool:
    """Doom the copies that supersessions, people and models made. Returns whether there were any.

    The builtin learner is shown no other card, so the same words from it are its own.
    """
    texts: dict[int | None, set[str]] = defaultdict(set)
    for card_id, touched in found.cards.items():
        for record in touched.records:
            for change in (each for each in record.changes if each.lesson.id in touched.doomed):
                texts[card_id] |= {change.lesson.text, change.was or change.lesson.text}
                first = found.texts.get(change.lesson.text, record.id)
                found.texts[change.lesson.text] = min(first, record.id)
    grew = False
    for touched in found.cards.values():
        for record in touched.records:
            for change in record.changes:
                lesson, old = change.lesson, texts[record.supersedes_id]
                is_later = record.author == HAND or found.texts.get(lesson.text, 0) < record.id
                is_copy = lesson.text in found.texts and is_later and _may_copy(record.author)
                is_new = change.op in ("add", "revise", "carry") and lesson.id not in touched.doomed
                if is_new and (is_copy or any(restates(lesson.text, text) for text in old)):
                    touched.doomed.add(lesson.id)
                    grew = True
    return grew
