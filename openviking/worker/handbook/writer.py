"""Writes a learner's edit of the handbook as ordinary revisions, in one transaction.

Each line has a step of its own, so that it can be undone alone. They all share the run's id.

A line is a new lesson, and what it replaces is retired. So why, pin, review and forget need no
second mechanism. A comment stays a trajectory, so that its line can be made again when another
comment is forgotten.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sqlalchemy import Connection

from openviking.domain.cards import Card, Change, Citations, in_section_order
from openviking.domain.edits import restates
from openviking.domain.handbook import HandbookEdit, NewLine, Place
from openviking.domain.handbook_lines import Grounds, home_of, lesson_of
from openviking.domain.history import WHOLE, Link, changes_between
from openviking.domain.lessons import Lesson, fingerprint, is_comment
from openviking.domain.merges import CardMerge
from openviking.domain.routines import quotation_in
from openviking.domain.steps import Step
from openviking.domain.text import quoted
from openviking.domain.trajectories import Trajectory
from openviking.domain.uris import PROFILE
from openviking.errors import LearningError
from openviking.store.cards import cards, lineage, replacing, reviews, revisions
from openviking.store.cards.cards import HANDBOOK, NewRevision, StoredCard
from openviking.store.files.reconcile import FileReconciler
from openviking.store.sessions import friction
from openviking.store.work import steps
from openviking.worker.merging import write_merge

# A lesson with more sources than this goes only for a line that replaces it.
_MOST_DROPPED_SUPPORT = 2


@dataclass(frozen=True)
class _Found:
    """A lesson as it was before the edit, with its lineage."""

    card_id: int
    lesson: Lesson
    is_fixed: bool
    links: Sequence[Link]
    cited: Citations


@dataclass
class HandbookWriter:
    db: Connection
    files: FileReconciler
    run: str
    review: bool
    # The ledger's change number when the learner's request was read.
    since: int
    remarks: list[str] = field(default_factory=list)

    def apply(self, edit: HandbookEdit) -> None:
        places = [p for line in edit.lines for p in (*line.replaces, *line.rests_on)]
        found = self._find({*places, *edit.drops})
        replaced: set[Place] = set()
        for line in edit.lines:
            try:
                self._write(line, found)
            except LearningError as error:
                self.remarks.append(f"left out a line: {error}")
            replaced.update(line.replaces)
        self._drop([found[each] for each in edit.drops if each in found.keys() - replaced])
        for name, old in edit.merges:
            self._merge(name, old)

    def _find(self, places: Iterable[Place]) -> dict[Place, _Found]:
        """Those whose lessons are as the learner saw them."""
        by_card: dict[str, list[Place]] = defaultdict(list)
        for place in places:
            by_card[place.card].append(place)
        found = {}
        for name, own in by_card.items():
            if not (stored := self._open(name)):
                continue
            links = lineage.of_card(self.db, stored.id)
            past = revisions.of_card(self.db, stored.id)
            for place in own:
                lesson = stored.card.lesson(place.lesson)
                if not lesson or fingerprint(lesson.text) != place.mark:
                    continue
                behind = [link for link in links if abs(link.lesson_id) == lesson.id]
                if not (behind or lesson.by_hand):
                    # Nothing is known to support it, but a forget must still find its words.
                    authors = {n for e in past if lesson.id in e.written for n in e.authors}
                    authors = authors or {link.trajectory_id for link in links}
                    behind = [Link(-lesson.id, each, True) for each in authors]
                changes = (c for each in past for c in each.changes if c.lesson.id == lesson.id)
                cited = {source: numbers for c in changes for source, numbers in c.cited.items()}
                is_fixed = replacing.is_fixed(stored.card, lesson)
                found[place] = _Found(stored.id, lesson, is_fixed, behind, cited)
        return found

    def _open(self, name: str) -> StoredCard | None:
        """None if it is gone, or its file is broken."""
        try:
            stored = self.files.open_card(name)
        except LearningError:
            return None
        return stored if stored.exists else None

    def _write(self, line: NewLine, found: Mapping[Place, _Found]) -> None:
        wanted = {*line.verdicts, *line.requests}
        said = friction.unchanged(self.db, wanted, self.since)
        if not (found.keys() >= set(line.replaces) and said.keys() == wanted):
            self.remarks.append("left out a line whose sources changed meanwhile")
            return
        replaced = [found[place] for place in line.replaces]
        line = line.but(rests_on=tuple(place for place in line.rests_on if place in found))
        others = [found[place] for place in line.rests_on]
        if any(each.is_fixed for each in replaced):
            self.remarks.append("left out a line that would replace a person's")
            return
        links = [e for each in (*replaced, *others) for e in each.links if e.lesson_id > 0]
        links.sort(key=lambda link: not link.mark)
        # A session counts once. Its verdict stands for it, or else what it wrote.
        behind = [*line.verdicts, *(link.trajectory_id for link in links), *line.requests]
        cited = _Cited(line, replaced, others, said, lineage.one_for_each_session(self.db, behind))
        stored = self.files.open_card(home_of(line, cited.grounds))
        if not stored.exists:
            stored = self.files.open_card(PROFILE)
        lesson = lesson_of(line, cited.grounds, stored.card.name)
        if not (lesson and (cited.sources or replaced)):
            self.remarks.append(f"left out a {line.kind} that its sources do not bear out")
        elif _was_removed(stored.card, lesson):
            self.remarks.append("did not write a line that a person removed")
        elif stored.card.pinned:
            self.remarks.append(f"did not write a line: {stored.card.name} is pinned")
        else:
            if line.kind == "rule" and line.card == PROFILE != stored.card.name:
                self.remarks.append(f"kept a rule that no person stated on {stored.card.name}")
            self._put(stored, lesson, cited)

    def _put(self, stored: StoredCard, lesson: Lesson, cited: "_Cited") -> None:
        db = self.db
        card = stored.card
        twin = next((each for each in card.lessons if _serves_as(each, lesson)), None)
        waits = self.review or bool(lesson.risk and not twin)
        if not twin and any(
            restates(lesson.text, change.lesson.text)
            for proposal in reviews.of_card(db, stored.id)
            for change in proposal.changes
            if change.op == "add"
        ):
            return
        if twin:
            lesson = twin.but(cost=max(twin.cost, lesson.cost))
            change = Change(op="confirm", lesson=lesson, cited=cited.messages)
        else:
            lesson = lesson.but(id=card.next_id)
            change = Change(op="add", lesson=lesson, cited=cited.messages)
        lessons = {each.id: each for each in (*card.lessons, lesson)}
        card = card.but(
            lessons=in_section_order(lessons.values()), next_id=max(card.next_id, lesson.id + 1)
        )
        going = [(each.card_id, each.lesson.id) for each in cited.replaced]
        going = [place for place in going if place != (stored.id, lesson.id)]
        links = cited.links(lesson, is_new=not twin)
        known = {link[:2] for link in lineage.of_card(db, stored.id)}
        if twin and not going and known >= {link[:2] for link in links} and card == stored.card:
            return
        revision = replace(
            self._stamp(card),
            changes=[change],
            shown=sorted({e.trajectory_id for e in links if e.mark and e.lesson_id != WHOLE}),
            link=links,
            replaces=going,
        )
        if waits and not twin:
            reviews.propose(db, stored, revision)
            return
        cards.revise(db, stored, revision)
        if self.review:
            self._retire(going, "a line of the handbook says the same")
        else:
            replacing.take_off(db, self._by_id, going, revision.step_id, self.run)

    def _drop(self, dropped: Sequence[_Found]) -> None:
        going = [
            (each.card_id, each.lesson.id)
            for each in dropped
            if is_comment(each.lesson)
            or quotation_in(each.lesson)
            or each.lesson.support <= _MOST_DROPPED_SUPPORT
        ]
        self._retire(going, "it is outdated, or about one case")

    def _retire(self, going: Sequence[tuple[int, int]], remark: str) -> None:
        for card_id in dict.fromkeys(card_id for card_id, _ in going):
            stored = self._by_id(card_id)
            card = replacing.without(stored.card, (n for owner, n in going if owner == card_id))
            if changes := changes_between(stored.card, card):
                revision = replace(self._stamp(card), changes=changes, remark=remark)
                if self.review:
                    reviews.propose(self.db, stored, revision)
                else:
                    cards.revise_or_remove(self.db, stored, revision)

    def _merge(self, name: str, absorbed: str) -> None:
        stored, old = self._open(name), self._open(absorbed)
        if not (stored and old) or stored.address.scope.is_shared:
            return
        waiting = (each for card in (stored, old) for each in reviews.of_card(self.db, card.id))
        if stored.card.pinned or old.card.pinned or any(not each.risk for each in waiting):
            self.remarks.append(f"did not merge {absorbed}: a card is pinned or in review")
            return
        merge = CardMerge(card=name, absorbs=absorbed)
        write_merge(self.db, stored, old, merge, self._stamp(stored.card), review=self.review)

    def _by_id(self, card_id: int) -> StoredCard:
        return cards.by_id(self.db, card_id)

    def _stamp(self, card: Card) -> NewRevision:
        step_id = steps.save(self.db, Step("other"))
        return NewRevision(HANDBOOK, card, step_id=step_id, import_id=self.run)


@dataclass
class _Cited:
    """All that stands behind one line."""

    line: NewLine
    replaced: Sequence[_Found]
    others: Sequence[_Found]
    said: Mapping[int, Trajectory]
    sources: set[int]

    @cached_property
    def grounds(self) -> Grounds:
        return Grounds(
            [each.lesson for each in self.replaced],
            [each.lesson for each in self.others],
            [text for each in self.line.verdicts for text in self.said[each].steps],
            [asked.text for each in self.line.requests for asked in self.said[each].asked],
            len(self.sources),
        )

    @property
    def messages(self) -> Citations:
        return {n: own for each in (*self.others, *self.replaced) for n, own in each.cited.items()}

    def links(self, lesson: Lesson, *, is_new: bool) -> list[Link]:
        """Whoever wrote what new words were made from counts as their writer, for a forget."""
        found = [*self.replaced, *self.others]
        copied = [each for each in found if each.lesson.text == lesson.text]
        speakers = {n for n, each in self.said.items() if _has_the_words(each, lesson)}
        if not (copied or speakers):
            copied, speakers = found, set(self.said)
        writers = speakers | {e.trajectory_id for each in copied for e in each.links if e.mark}
        if not is_new:
            writers = set()
        supporting = [Link(lesson.id, each, each in writers) for each in sorted(self.sources)]
        former = [Link(-lesson.id, each, True) for each in sorted(writers - self.sources)]
        return [*(Link(WHOLE, each, False) for each in sorted(self.sources)), *supporting, *former]


def _has_the_words(said: Trajectory, lesson: Lesson) -> bool:
    is_typed = any(quoted(each.text) == quotation_in(lesson) for each in said.asked)
    return is_typed or lesson.text in " ".join(said.steps)


def _serves_as(standing: Lesson, lesson: Lesson) -> bool:
    """Whether the card has the line already."""
    if standing.text != lesson.text:
        return False
    is_same = standing.face == lesson.face and standing.by_hand >= lesson.by_hand
    return is_same or (standing.protected and not is_comment(standing)) or standing.pinned


def _was_removed(card: Card, lesson: Lesson) -> bool:
    if any(each.text == lesson.text for each in card.lessons):
        return False
    is_struck = any(restates(lesson.text, each.text) for each in card.struck)
    return is_struck or fingerprint(lesson.text) in card.banned
