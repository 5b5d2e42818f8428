"""Everything in the cards that some sessions had a part in."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, select, union

from openviking.domain.edits import restates
from openviking.domain.history import WHOLE, Link, Record
from openviking.domain.lessons import Lesson
from openviking.store import cards, lineage, revisions, trajectories
from openviking.store.cards import HAND, StoredCard
from openviking.store.db.schema import (
    card_sources,
    lesson_sources,
    revision_trajectories,
    sessions,
    tasks,
)
from openviking.store.db.schema import revisions as revisions_table
from openviking.store.db.schema import trajectories as trajectories_table
from openviking.store.reviews import UNDECIDED


@dataclass
class Touched:
    stored: StoredCard
    # Its revisions and its proposals.
    records: list[Record]
    links: list[Link]
    # The ids of the lessons to erase, standing or not.
    doomed: set[int] = field(default_factory=set)

    @property
    def going(self) -> list[Lesson]:
        return [lesson for lesson in self.stored.card.lessons if lesson.id in self.doomed]

    @property
    def is_emptied(self) -> bool:
        return bool(self.going) and self.stored.card.without(self.doomed).is_empty


@dataclass
class Footprint:
    trajectories: set[int]
    cards: dict[int, Touched] = field(default_factory=dict)
    # Every wording that a doomed lesson has had, with the first revision that had it.
    texts: dict[str, int] = field(default_factory=dict)
    # Other trajectories behind the lessons that go, to be consolidated again.
    again: set[int] = field(default_factory=set)


def sessions_named(db: Connection, scope_id: int, name: str | None) -> list[int]:
    """Or all. Its imported subagents count, and so do deleted ones, whose lessons stayed."""
    ours = select(sessions.c.id).where(sessions.c.scope_id == scope_id, sessions.c.name != "")
    if name is not None:
        subagent = sessions.c.name.startswith(f"{name}-agent-", autoescape=True)
        ours = ours.where((sessions.c.name == name) | (subagent & sessions.c.head.is_not(None)))
    return list(db.scalars(ours))


def trace(db: Connection, session_ids: Collection[int]) -> Footprint:
    own = select(trajectories_table.c.id).join(tasks).where(tasks.c.session_id.in_(session_ids))
    held = revision_trajectories.c.trajectory_id.in_(own)
    citing = union(
        select(revisions_table.c.card_id).join(revision_trajectories).where(held),
        *(
            select(t.c.card_id).where(t.c.trajectory_id.in_(own))
            for t in (card_sources, lesson_sources)
        ),
    )
    found = Footprint(set(db.scalars(own)))
    queue = list(db.scalars(citing))
    while queue:
        while queue:
            if (card_id := queue.pop()) not in found.cards:
                records = revisions.of_card(db, card_id, proposed_too=True)
                touched = Touched(cards.by_id(db, card_id), records, lineage.of_card(db, card_id))
                found.cards[card_id] = touched
                touched.doomed = _written(touched, found.trajectories)
                successors = revisions_table.c.supersedes_id == card_id
                queue += db.scalars(select(revisions_table.c.card_id).where(successors))
        while _spread(found):
            pass
        queue = list(_copiers(db, found))
    behind = {t for touched in found.cards.values() for t in _behind(touched, found.trajectories)}
    found.again = trajectories.repeatable(db, behind - found.trajectories)
    return found


def _written(touched: Touched, own: set[int]) -> set[int]:
    doomed = {n for n, source, wrote in touched.links if n != WHOLE and wrote and source in own}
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
        doomed |= _restored(touched)
    return doomed


def _may_copy(author: Any) -> Any:
    """Whether this author, a name or its column, may have copied a wording from another lesson.

    The stored author "builtin" derives each wording from the revision's own sessions. If it wrote
    the same words again, that session taught them independently.
    """
    return author != "builtin"


def _copiers(db: Connection, found: Footprint) -> set[int]:
    """Other cards of the scope that may have taken one of the wordings."""
    if not found.texts:
        return set()
    table = revisions_table.c
    scope_id = next(iter(found.cards.values())).stored.scope_id
    query = select(table.card_id, table.changes).where(revisions.in_scope(scope_id))
    query = query.where(table.id > min(found.texts.values()), _may_copy(table.author))
    return {
        card_id
        for card_id, changes in db.execute(query)
        if card_id not in found.cards
        if any(each["lesson"]["text"] in found.texts for each in json.loads(changes))
    }


def _restored(touched: Touched) -> set[int]:
    """Lessons that came with a file and no ledger. Any source of the card may have written them."""
    first: dict[int, bool] = {}
    for record in touched.records:
        for change in record.changes:
            is_found = record.author == HAND and change.op == "carry" and not change.lesson.by_hand
            first.setdefault(change.lesson.id, is_found)
    return {lesson_id for lesson_id, is_found in first.items() if is_found}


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


def _behind(touched: Touched, own: set[int]) -> set[int]:
    """The sources of the lessons that go, and of those that these sessions put out of use."""
    going = {lesson.id for lesson in touched.going}
    wanted = going | ({WHOLE} if touched.is_emptied or going & _restored(touched) else set())
    behind: set[int] = set()
    for record in touched.records:
        if record.review in UNDECIDED:
            is_hit = any(change.lesson.id in touched.doomed for change in record.changes)
        else:
            is_hit = not (record.sources or record.review) and bool(record.written & going)
        behind |= record.authors if is_hit else set()
        if record.roles and record.authors <= own and not record.review:
            retired = {each.lesson.id for each in record.changes if each.op == "retire"}
            wanted |= {n for n in retired if not touched.stored.card.lesson(n)}
            behind |= {e.trajectory_id for e in record.details.linked if record.supersedes_id}
    return behind | {link.trajectory_id for link in touched.links if link.lesson_id in wanted}
