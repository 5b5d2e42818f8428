"""The step that turns a group of trajectories into revisions."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import zip_longest

from sqlalchemy import Connection

from openviking.control import relearning
from openviking.domain.cards import Card
from openviking.domain.edits import Edit, apply_edit
from openviking.domain.facts import apply_facts
from openviking.domain.similarity import RELEVANT
from openviking.domain.steps import Step
from openviking.domain.uris import PROFILE
from openviking.errors import LearningError
from openviking.learning.learner import Learner
from openviking.store import cards, reviews, steps, trajectories, transitions
from openviking.store.db.database import Ledger, counter
from openviking.store.files.reconcile import FileReconciler
from openviking.store.trajectories import PendingTrajectory
from openviking.worker.candidates import Catalogue
from openviking.worker.providers import Attributed, Provider
from openviking.worker.reviser import Reviser, StaleError

CARDS_PER_TRAJECTORY = 3
# After this many stale replies the last one is merged as it is, so a busy card starves nobody.
MOST_REDOS = 3
_CACHED_SCOPES = 64


@dataclass(frozen=True)
class _Candidates:
    cards: list[Card]
    essential: int
    relevant: set[str]
    cursor: int
    renamed: dict[str, str]
    forgets: int


class Consolidator:
    def __init__(self, ledger: Ledger, max_lessons: int, *, review: bool) -> None:
        self._ledger = ledger
        self._review = review
        self._max_lessons = max_lessons
        self._catalogue = lru_cache(_CACHED_SCOPES)(Catalogue)

    async def consolidate(
        self, learner: Learner, provider: Provider, group: Sequence[PendingTrajectory], step: Step
    ) -> None:
        """Read, call with no lock held, then write if what was read still stands."""
        catalogue = self._catalogue(group[0].scope_id)
        pinned = list[str]()
        ids = [owed.source.id for owed in group]
        step.add("input_trajectories", len(group))
        while True:
            step.remarks, step.reason = [], None
            if not (found := self._candidates(catalogue, group, pinned, step)):
                step.stop_clock()
                return
            request = replace(provider.request(found.cards, found.essential), renamed=found.renamed)
            reply = await learner.consolidate(request, step)
            # What the write counts is true only if the write commits.
            draft = copy.deepcopy(step)
            entries = provider.attribute(reply, found.relevant, draft)
            try:
                with self._ledger.write(draft) as db:
                    # The reply may repeat what has been forgotten since it was asked for.
                    if counter(db, "forgets") != found.forgets:
                        continue
                    with draft.timing("memory_apply_ms"):
                        catalogue.refresh(db)
                        draft.id = steps.save(db, draft)
                        if trajectories.all_owed(db, ids):
                            reviser = self._reviser(db, group, reply.shown, draft, draft.id)
                            if len(pinned) < MOST_REDOS:
                                reviser.check(entries, catalogue, found.cursor)
                            reviser.apply(entries)
                            trajectories.mark_done(db, ids)
                            for task_id in step.task_ids:
                                transitions.move_on(db, task_id)
                    draft.stop_clock()
                    steps.save(db, draft)
            except StaleError as stale:
                pinned.append(stale.card)
                step.add("lock_retries")
            else:
                vars(step).update(vars(draft))
                return

    def note_facts(self, owed: PendingTrajectory, step: Step) -> None:
        """The extraction has said all that there is to say, so this makes no call."""
        source, group = owed.source, [owed]
        with self._ledger.write(step) as db:
            step_id = steps.save(db, step)
            if trajectories.all_owed(db, [source.id]):
                stored = self._opener(db, group)(PROFILE)
                applied = apply_facts(stored.card, source.trajectory.facts, source.occurred_at)
                step.remarks += applied.remarks
                if applied.changes:
                    reviser = self._reviser(db, group, (), step, step_id)
                    reviser.write(stored, applied, Attributed(Edit(PROFILE), [source]))
                trajectories.mark_done(db, [source.id])
                transitions.move_on(db, owed.task_id)
            step.stop_clock()
            steps.save(db, replace(step, id=step_id))
        step.id = step_id

    def _reviser(
        self,
        db: Connection,
        group: Sequence[PendingTrajectory],
        shown: Sequence[Card],
        step: Step,
        step_id: int,
    ) -> Reviser:
        by_name = {card.name: card for card in shown}
        opener = self._opener(db, group)
        review = self._is_reviewed(group)
        return Reviser(db, opener, group, by_name, step, step_id, self._max_lessons, review)

    def _is_reviewed(self, group: Sequence[PendingTrajectory]) -> bool:
        return self._review or group[0].plan.review

    def _opener(
        self, db: Connection, group: Sequence[PendingTrajectory]
    ) -> Callable[[str], cards.StoredCard]:
        scope_id, scope = group[0].scope_id, group[0].scope
        opener = FileReconciler(db, self._ledger.workspace, scope_id, scope).open_card
        return (
            (lambda name: reviews.draft(db, opener(name))) if self._is_reviewed(group) else opener
        )

    def _readable(
        self, db: Connection, group: Sequence[PendingTrajectory], name: str
    ) -> cards.StoredCard:
        """The card as the learner is to see it."""
        try:
            stored = self._opener(db, group)(name)
        except LearningError:
            # A broken file matters only to a reply that goes on to edit it.
            stored = cards.load(db, group[0].scope_id, group[0].scope, name)
        if outgoing := stored.card.outgoing:
            card = stored.card.without(outgoing)
            stored = replace(stored, card=card, exists=bool(card.lessons))
        if self._is_reviewed(group):
            fitted = apply_edit(stored.card, Edit(name), as_of=None, max_lessons=self._max_lessons)
            stored = replace(stored, card=fitted.card)
        return stored

    def _candidates(
        self,
        catalogue: Catalogue,
        group: Sequence[PendingTrajectory],
        pinned: Sequence[str],
        step: Step,
    ) -> _Candidates | None:
        """None if some of the group is owed no longer."""
        # A write, because reading a card takes in any hand edit.
        with self._ledger.write(step) as db:
            if not trajectories.all_owed(db, [owed.source.id for owed in group]):
                return None
            forgets = counter(db, "forgets")
            readable = cache(partial(self._readable, db, group))
            names = (owed.source.trajectory.name for owed in group)
            own = {name: cards.follow_successors(readable, name).card.name for name in names}
            catalogue.refresh(db)
            ranked = [catalogue.nearest(owed.signature) for owed in group]
            if relearning.under_way(db, group[0].scope_id):
                ranked = [[pair for pair in each if readable(pair[1]).exists] for each in ranked]
            relevant = {name for each in ranked for score, name in each if score >= RELEVANT}
            best = [each[0][1] for each in ranked if each and each[0][0] >= RELEVANT]
            essential = list(dict.fromkeys([*pinned, *own.values(), *best]))
            by_rank = zip_longest(*(each[:CARDS_PER_TRAJECTORY] for each in ranked))
            near = [pair[1] for rank in by_rank for pair in rank if pair]
            found: list[Card] = []
            for name in dict.fromkeys([*essential, *near]):
                if name in essential or len(found) < len(group) + CARDS_PER_TRAJECTORY - 1:
                    stored = readable(name)
                    found += [stored.card] if stored.exists else []
                    relevant -= set() if stored.exists else {name}
        needed = sum(card.name in essential for card in found)
        return _Candidates(found, needed, relevant, catalogue.cursor, own, forgets)
