"""Everything in the cards that some sessions had a part in."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import Connection, select, union

from openviking.domain.cards import Lesson
from openviking.domain.edits import restates
from openviking.domain.history import WHOLE, Link, Record
from openviking.store import cards, lineage, revisions, trajectories
from openviking.store.cards import HAND, StoredCard
from openviking.store.reviews import UNDECIDED
from openviking.store.schema import (
    card_sources,
    lesson_sources,
    revision_trajectories,
    sessions,
    tasks,
)
from openviking.store.schema import revisions as revisions_table
from openviking.store.schema import trajectories as trajectories_table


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
    # Every wording that a doomed lesson has had.
    texts: set[str] = field(default_factory=set)
    # Other trajectories behind the lessons that go, to be consolidated again.
    again: set[int] = field(default_factory=set)


def sessions_named(db: Connection, scope_id: int, name: str | None) -> list[int]:
    """Or all. Deleted ones count, since their lessons stayed."""
    ours = select(sessions.c.id).where(sessions.c.scope_id == scope_id, sessions.c.name != "")
    return list(db.scalars(ours if name is None else ours.where(sessions.c.name == name)))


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
    found, queue = Footprint(set(db.scalars(own))), list(db.scalars(citing))
    while queue:
        if (card_id := queue.pop()) not in found.cards:
            records = revisions.of_card(db, card_id, proposed_too=True)
            touched = Touched(cards.by_id(db, card_id), records, lineage.of_card(db, card_id))
            found.cards[card_id] = touched
            touched.doomed = _written(touched, found.trajectories)
            heirs = revisions_table.c.supersedes_id == card_id
            queue += db.scalars(select(revisions_table.c.card_id).where(heirs))
    while _spread(found):
        pass
    behind = {each for touched in found.cards.values() for each in _behind(touched)}
    found.again = trajectories.repeatable(db, behind - found.trajectories)
    return found


def _written(touched: Touched, own: set[int]) -> set[int]:
    doomed = {n for record in touched.records if record.authors & own for n in record.written}
    doomed |= {n for n, source, wrote in touched.links if n != WHOLE and wrote and source in own}
    if any(link.lesson_id == WHOLE and link.trajectory_id in own for link in touched.links):
        doomed |= _restored(touched)
    return doomed


def _restored(touched: Touched) -> set[int]:
    """Lessons that came with a file and no ledger. Any source of the card may have written them."""
    first: dict[int, bool] = {}
    for record in touched.records:
        for change in record.changes:
            is_found = record.author == HAND and change.op == "carry" and not change.lesson.by_hand
            first.setdefault(change.lesson.id, is_found)
    return {lesson_id for lesson_id, is_found in first.items() if is_found}


def _spread(found: Footprint) -> bool:
    """Doom the copies that supersessions and people made. Returns whether there were any."""
    texts: dict[int | None, set[str]] = defaultdict(set)
    for card_id, touched in found.cards.items():
        for change in (each for record in touched.records for each in record.changes):
            if change.lesson.id in touched.doomed:
                texts[card_id] |= {change.lesson.text, change.was or change.lesson.text}
    found.texts, grew = set().union(*texts.values()), False
    for touched in found.cards.values():
        for record in touched.records:
            for change in record.changes:
                lesson, old = change.lesson, texts[record.supersedes_id]
                is_copy = not record.roles and lesson.text in found.texts and record.author == HAND
                is_new = change.op in ("add", "revise", "carry") and lesson.id not in touched.doomed
                if is_new and (is_copy or any(restates(lesson.text, text) for text in old)):
                    touched.doomed.add(lesson.id)
                    grew = True
    return grew


def _behind(touched: Touched) -> set[int]:
    going = {lesson.id for lesson in touched.going}
    wanted = going | ({WHOLE} if touched.is_emptied or going & _restored(touched) else set())
    behind = {link.trajectory_id for link in touched.links if link.lesson_id in wanted}
    for record in touched.records:
        if record.review in UNDECIDED:
            is_hit = any(change.lesson.id in touched.doomed for change in record.changes)
        else:
            is_hit = not (record.sources or record.review) and bool(record.written & going)
        behind |= record.authors if is_hit else set()
    return behind
