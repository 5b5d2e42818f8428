"""Turns a group of trajectories into revisions of cards, for `StepRunner`.

It chooses the cards to show, asks the learner, and writes the reply unless it has become stale.
It runs in the worker thread.

Cards are chosen by words and tools, since vectors would put the embedder on the write path.
"""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import zip_longest

from sqlalchemy import Connection

from openviking.config.settings import MemorySettings
from openviking.domain.cards import Card
from openviking.domain.edits import Edit, apply_edit
from openviking.domain.facts import apply_facts
from openviking.domain.similarity import RELEVANT
from openviking.domain.steps import Step
from openviking.domain.uris import PROFILE
from openviking.errors import LearningError
from openviking.learning.learner import ConsolidationRequest, Learner
from openviking.store.cards import cards, relearn, reviews
from openviking.store.db.database import Ledger, counter
from openviking.store.files.reconcile import FileReconciler
from openviking.store.work import owed_trajectories, steps, transitions
from openviking.store.work.owed_trajectories import PendingTrajectory
from openviking.worker import background
from openviking.worker.attribution import Attributed, attribute, labels_for
from openviking.worker.candidates import Catalogue
from openviking.worker.reviser import Reviser, StaleError

CARDS_PER_TRAJECTORY = 3
# After this many stale replies the next is merged unchecked, so that a card that keeps changing
# cannot hold up a group forever.
MOST_REDOS = 3
_CACHED_SCOPES = 64


@dataclass(frozen=True)
class ChosenCards:
    """One request, and the state of the ledger when its cards were read."""

    request: ConsolidationRequest
    # The names of the cards that passed the relevance threshold.
    relevant: set[str]
    cursor: int
    forgets: int


class Consolidator:
    def __init__(self, ledger: Ledger, settings: MemorySettings) -> None:
        self._ledger = ledger
        self._settings = settings
        self._catalogue = lru_cache(_CACHED_SCOPES)(Catalogue)

    async def consolidate(
        self, learner: Learner, group: Sequence[PendingTrajectory], step: Step
    ) -> None:
        """Read the cards, call the learner with no lock held, and write its reply.

        If the cards changed meanwhile in a way that affects the reply, ask again.
        """
        catalogue = self._catalogue(group[0].scope_id)
        # The cards that made a reply stale. Every later request shows them.
        stale_cards = list[str]()
        ids = [pending.source.id for pending in group]
        step.add("input_trajectories", len(group))
        while True:
            step.remarks = []
            step.reason = None
            found = self._find_candidates(catalogue, group, stale_cards, step)
            if not found:
                step.stop_clock()
                return
            reply = await learner.consolidate(found.request, step)
            # Count on a copy of the step, so that a write that rolls back leaves no figures.
            draft = copy.deepcopy(step)
            entries = attribute(found.request, reply, found.relevant, draft)
            try:
                with self._ledger.write(draft) as db:
                    # Ask again after a forget, because the reply may repeat forgotten content.
                    if counter(db, "forgets") != found.forgets:
                        continue
                    with draft.timing("memory_apply_ms"):
                        catalogue.refresh(db)
                        draft.id = steps.save(db, draft)
                        if owed_trajectories.are_current(db, group):
                            reviser = self.reviser(db, group, draft, draft.id)
                            reviser.shown = {card.name: card for card in reply.shown}
                            reviser.hindsight = found.request.hindsight
                            if len(stale_cards) < MOST_REDOS:
                                reviser.check(entries, catalogue, found.cursor)
                            reviser.apply(entries)
                            owed_trajectories.mark_done(db, ids)
                            for task_id in step.task_ids:
                                transitions.move_on(db, task_id)
                    draft.stop_clock()
                    steps.save(db, draft)
            except StaleError as stale:
                stale_cards.append(stale.card)
                step.add("lock_retries")
            else:
                vars(step).update(vars(draft))
                return

    def note_facts(self, pending: PendingTrajectory, step: Step) -> None:
        """Apply a trajectory's facts to the profile. They are extracted, so no model is called."""
        with self._ledger.write(step) as db:
            step_id = steps.save(db, step)
            if owed_trajectories.are_current(db, [pending]):
                self.write_facts(db, pending, step, step_id)
                owed_trajectories.mark_done(db, [pending.source.id])
                transitions.move_on(db, pending.task_id)
            step.stop_clock()
            steps.save(db, replace(step, id=step_id))
        step.id = step_id

    def write_facts(
        self, db: Connection, pending: PendingTrajectory, step: Step, step_id: int
    ) -> None:
        stored = self._opener(db, [pending])(PROFILE)
        applied = apply_facts(stored.card, pending.source)
        step.remarks += applied.remarks
        if applied.changes:
            reviser = self.reviser(db, [pending], step, step_id)
            reviser.write(stored, applied, Attributed(Edit(PROFILE), [pending.source]))
        reviews.close_borne_out(db, stored.id, applied.card)

    def reviser(
        self, db: Connection, group: Sequence[PendingTrajectory], step: Step, step_id: int
    ) -> Reviser:
        opener = self._opener(db, group)
        review = self._is_reviewed(group)
        # Under review, it is the operator who decides what may change in a shared scope.
        quorum = (
            self._settings.shared_min_users if group[0].scope.is_shared and not review else None
        )
        return Reviser(db, opener, group, step, step_id, self._settings.max_lessons, review, quorum)

    def _is_reviewed(self, group: Sequence[PendingTrajectory]) -> bool:
        return self._settings.review or group[0].plan.review

    def _opener(
        self, db: Connection, group: Sequence[PendingTrajectory]
    ) -> Callable[[str], cards.StoredCard]:
        """Return a function that opens a card by name, after taking in any hand edit of it.

        Under review, it gives the card as it would be with all its proposals approved.
        """
        first = group[0]
        reconciler = FileReconciler(db, self._ledger.workspace, first.scope_id, first.scope)
        if self._is_reviewed(group):
            return lambda name: reviews.draft(db, reconciler.open_card(name))
        return reconciler.open_card

    def _open_for_learner(
        self, db: Connection, group: Sequence[PendingTrajectory], name: str
    ) -> cards.StoredCard:
        """Open a card without the lessons that a relearning in progress is to replace."""
        try:
            stored = self._opener(db, group)(name)
        except LearningError:
            # Show the ledger's copy. A broken file fails the step only if the reply edits the card.
            stored = cards.load(db, group[0].scope_id, group[0].scope, name)
        if outgoing := stored.card.outgoing:
            card = stored.card.without(outgoing)
            stored = replace(stored, card=card, exists=bool(card.lessons))
        if self._is_reviewed(group):
            # Proposals may take a card over its limit of lessons. An empty edit trims it.
            most = self._settings.max_lessons
            fitted = apply_edit(stored.card, Edit(name), as_of=None, max_lessons=most)
            stored = replace(stored, card=fitted.card)
        return stored

    def _find_candidates(
        self,
        catalogue: Catalogue,
        group: Sequence[PendingTrajectory],
        stale_cards: Sequence[str],
        step: Step,
    ) -> ChosenCards | None:
        """Choose the cards to show, or return None if part of the group is no longer pending."""
        # This is a write transaction, because opening a card takes in any hand edit.
        with self._ledger.write(step) as db:
            if not owed_trajectories.are_current(db, group):
                return None
            return self.choose_cards(db, catalogue, group, stale_cards)

    def choose_cards(
        self,
        db: Connection,
        catalogue: Catalogue,
        group: Sequence[PendingTrajectory],
        stale_cards: Sequence[str] = (),
    ) -> ChosenCards:
        forgets = counter(db, "forgets")
        open_card = cache(partial(self._open_for_learner, db, group))
        successor = partial(cards.follow_successors, open_card)
        earlier = background.read_precedents(db, group, successor)
        sources = [pending.source for pending in group]
        names = [source.trajectory.name for source in sources]
        names += background.cards_named(sources, earlier)
        own = {name: successor(name).card.name for name in names}
        catalogue.refresh(db)
        ranked = [catalogue.nearest(pending.signature) for pending in group]
        if relearn.under_way(db, group[0].scope_id):
            ranked = [[pair for pair in each if open_card(pair[1]).exists] for each in ranked]
        relevant = {name for each in ranked for score, name in each if score >= RELEVANT}
        best = [each[0][1] for each in ranked if each and each[0][0] >= RELEVANT]
        later = background.read_hindsight(db, group)
        told = dict.fromkeys(name for each in later.values() for name, _ in each.told)
        best += list(told)[: CARDS_PER_TRAJECTORY * len(group)]
        essential = list(dict.fromkeys([*stale_cards, *own.values(), *best]))
        by_rank = zip_longest(*(each[:CARDS_PER_TRAJECTORY] for each in ranked))
        near = [pair[1] for rank in by_rank for pair in rank if pair]
        # Trajectories of one name have the same neighbours.
        most_cards = len({each.trajectory.name for each in sources}) + CARDS_PER_TRAJECTORY - 1
        found: list[Card] = []
        for name in dict.fromkeys([*essential, *near]):
            if name in essential or len(found) < most_cards:
                stored = open_card(name)
                if stored.exists:
                    found.append(stored.card)
                else:
                    relevant.discard(name)
        request = ConsolidationRequest(
            sources,
            found,
            essential=sum(card.name in essential for card in found),
            labels=labels_for(sources),
            renamed=own,
            precedents=earlier,
            hindsight=later,
            is_shared=group[0].scope.is_shared,
        )
        return ChosenCards(request, relevant, catalogue.cursor, forgets)
