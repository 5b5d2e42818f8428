"""Chooses the other sessions' trajectories from which a forget's lessons are learned again.

Each may cost a model call, so a few stand in for all that supported a lesson.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from openviking.domain.history import WHOLE, Link, Record
from openviking.store.cards import lineage, revisions
from openviking.store.cards.cards import HAND
from openviking.store.cards.reviews import UNDECIDED
from openviking.store.erasure.footprint import Footprint, Touched
from openviking.store.sessions import trajectories

# For each lesson: this many of its other writers at most, and confirmers up to this many in all.
MOST_WRITERS = 10
ENOUGH = 3

# A card's id and a lesson's.
LessonKey = tuple[int, int]


@dataclass
class StandIns:
    # The other trajectories that are known to support each lesson, and those chosen for it.
    supporters: dict[LessonKey, int] = field(default_factory=dict)
    chosen: dict[LessonKey, list[int]] = field(default_factory=dict)
    # How many of its supporters are comments. The handbook step reads them all again.
    comments: dict[LessonKey, int] = field(default_factory=dict)

    def count_for(self, key: LessonKey) -> int:
        return len(self.chosen.get(key, ())) + self.comments.get(key, 0)

    @property
    def trajectories(self) -> set[int]:
        return {each for some in self.chosen.values() for each in some}


def choose(db: Connection, found: Footprint) -> StandIns:
    chooser = _Chooser(db, found.trajectories)
    for touched in found.cards.values():
        # A personal line is not learned. It moves again if its originals still call for that.
        if not touched.stored.address.scope.is_personal:
            chooser.add_card(touched)
    return chooser.result


class _Chooser:
    def __init__(self, db: Connection, own: set[int]) -> None:
        self._db = db
        self._own = own
        self._taken: set[int] = set()
        self.result = StandIns()

    def add_card(self, touched: Touched) -> None:
        card_id = touched.stored.id
        card = touched.stored.card
        links = _by_lesson(touched.links)
        # These sessions may themselves have stood in for a lesson of an earlier forget.
        inherited = sorted(touched.doomed.intersection(card.awaited.values()))
        for lesson_id in inherited:
            self._choose((card_id, lesson_id), links[lesson_id])
        from_files = touched.untraced | _traced_by_files(touched)
        for lesson in touched.going:
            behind = [*links[lesson.id], *_unattributed(touched, lesson.id)]
            behind += [link for n in inherited if n < lesson.id for link in links[n]]
            self._choose((card_id, lesson.id), behind)
            if lesson.id in from_files:
                self._add_guesses((card_id, lesson.id), touched, links[WHOLE])
        for record in touched.records:
            if record.review in UNDECIDED:
                self._add_proposal(touched, record)
            elif record.roles and record.authors <= self._own and not record.review:
                self._add_displaced(touched, record, links)

    def _choose(self, key: LessonKey, links: Iterable[Link]) -> None:
        others = [link for link in links if link.trajectory_id not in self._own]
        supporters = {link.trajectory_id for link in others}
        usable = trajectories.relearnable(self._db, supporters)
        writers = usable & {link.trajectory_id for link in others if link.mark}
        chosen = sorted(writers, reverse=True)[:MOST_WRITERS]
        # One that is learned again anyway costs nothing more.
        confirmers = sorted(usable - writers, key=lambda e: (e in self._taken, e), reverse=True)
        chosen += confirmers[: max(0, ENOUGH - len(chosen))]
        self.result.supporters[key] = len(supporters)
        self.result.chosen[key] = chosen
        comments = len(trajectories.comments_among(self._db, supporters))
        self.result.comments[key] = max(comments, self.result.comments.get(key, 0))
        self._taken.update(chosen)

    def _add_guesses(self, key: LessonKey, touched: Touched, sources: list[Link]) -> None:
        """A file does not say who confirmed a lesson, so any source of the card may have."""
        stored = touched.stored
        candidates = {link.trajectory_id for link in sources}
        if stored.card.unlisted:
            candidates.update(trajectories.named_after(self._db, stored.scope_id, stored.card.name))
        usable = trajectories.relearnable(self._db, candidates - self._own)
        # The oldest wrote most of a card. Each lesson may have another writer, so take new ones.
        guesses = sorted(usable, key=lambda each: (each in self._taken, each))[:ENOUGH]
        self.result.chosen[key] = list(dict.fromkeys([*self.result.chosen[key], *guesses]))
        self._taken.update(guesses)

    def _add_proposal(self, touched: Touched, record: Record) -> None:
        """An edit in review that loses a change is made again by its other authors."""
        for change in record.changes:
            key = (touched.stored.id, change.lesson.id)
            if change.lesson.id in touched.doomed:
                chosen = self.result.chosen.get(key, [])
                is_writer = change.op != "confirm"
                authors = [Link(change.lesson.id, each, is_writer) for each in record.authors]
                known = self.result.supporters.get(key, 0)
                self._choose(key, [*authors, *(Link(key[1], each, False) for each in chosen)])
                self.result.supporters[key] = max(known, self.result.supporters[key])

    def _add_displaced(
        self, touched: Touched, record: Record, links: dict[int, list[Link]]
    ) -> None:
        """Lessons that these sessions retired, or whose card they superseded, may hold again."""
        for change in record.changes:
            lesson_id = change.lesson.id
            if change.op == "retire" and not touched.stored.card.lesson(lesson_id):
                self._choose((touched.stored.id, lesson_id), links[lesson_id])
        if not (old_id := record.supersedes_id):
            return
        old_links = _by_lesson(lineage.of_card(self._db, old_id))
        later = (each for each in revisions.of_card(self._db, old_id) if each.id > record.id)
        if removal := next(later, None):
            for change in removal.changes:
                self._choose((old_id, change.lesson.id), old_links[change.lesson.id])


def _by_lesson(links: Iterable[Link]) -> dict[int, list[Link]]:
    grouped = defaultdict(list)
    for link in links:
        grouped[link.lesson_id].append(link)
    return grouped


def _traced_by_files(touched: Touched) -> set[int]:
    by_hand = (record for record in touched.records if record.author == HAND)
    return {link.lesson_id for record in by_hand for link in record.details.linked}


def _unattributed(touched: Touched, lesson_id: int) -> list[Link]:
    """If a batch named no source for the lesson, each trajectory in it may be its writer."""
    return [
        Link(lesson_id, author, True)
        for record in touched.records
        if not (record.sources or record.review) and lesson_id in record.written
        for author in record.authors
    ]
