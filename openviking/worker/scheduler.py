"""Decides which pending trajectories a `WorkLoop` consolidates next, and in what groups.

It groups similar trajectories into one request, and holds back those that may edit the same card
as a running request. It runs in the worker thread.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection

from openviking.domain.similarity import TWIN, similarity
from openviking.learning.learner import Learner
from openviking.store import documents
from openviking.store.sessions import imports
from openviking.store.work import owed_trajectories, tasks
from openviking.store.work.owed_trajectories import PendingTrajectory
from openviking.store.work.tasks import BatchKey, TaskFilter
from openviking.worker.packing import name_of, pack

# How many pending trajectories are considered at a time.
WINDOW = 300
# While more trajectories are on their way, a short group waits this long after its last arrival.
LIVE_LINGER_SECONDS = 2
BULK_LINGER_SECONDS = 30
# Extractions tend to finish in bursts. Waiting for the end of one puts trajectories of the same
# name into one group, where they do not block each other. A burst ends when nothing has arrived
# for LULL_SECONDS, or at the latest after BURST_SECONDS.
LULL_SECONDS = 0.15
BURST_SECONDS = 1
# After this many failed requests a trajectory is sent alone, in case it is what makes them fail.
STRIKES_TO_GO_ALONE = 3


class Scheduler:
    def __init__(self, learners: Mapping[str, Learner], task_filter: TaskFilter) -> None:
        self._task_filter = task_filter
        self._learners = learners
        self._known: dict[int, PendingTrajectory] = {}
        self._arrived: dict[int, float] = {}
        self._running: dict[int, PendingTrajectory] = {}
        self._blocked_by: dict[int, int] = {}
        # The ids of the trajectories that are named after an existing card.
        self._with_card: set[int] = set()
        self._released = False

    def refresh(self, db: Connection) -> None:
        ids = owed_trajectories.owed_ids(db, self._task_filter, WINDOW + len(self._running))
        new = [i for i in ids if i not in self._known]
        arrivals = owed_trajectories.load_owed(db, new) if new else []
        loaded = {pending.source.id: pending for pending in arrivals}
        self._known = {i: self._known.get(i) or loaded[i] for i in ids}
        self._arrived = {i: self._arrived.get(i, time.monotonic()) for i in ids}
        self._blocked_by = {i: by for i, by in self._blocked_by.items() if by in self._running}
        if new or self._released:
            self._released = False
            self._note_existing_cards(db)

    def groups(self, db: Connection, *, bulk: bool) -> Iterator[list[PendingTrajectory]]:
        """Yield the groups that can start. Each counts as running until it is released."""
        by_batch_key: dict[BatchKey, list[PendingTrajectory]] = defaultdict(list)
        for source_id, pending in self._known.items():
            if pending.bulk == bulk and source_id not in self._running:
                by_batch_key[pending.batch_key].append(pending)
        for batch_key, waiting in by_batch_key.items():
            while group := self._next_group(db, batch_key, waiting):
                self._running |= {pending.source.id: pending for pending in group}
                waiting = [pending for pending in waiting if pending.source.id not in self._running]
                yield group

    def release(self, group: Sequence[PendingTrajectory]) -> None:
        for pending in group:
            del self._running[pending.source.id]
            self._known.pop(pending.source.id, None)
        self._released = True

    def _note_existing_cards(self, db: Connection) -> None:
        """Find the trajectories whose card now exists, so that their blocks are judged again."""
        self._with_card &= self._known.keys()
        without_card: dict[int, list[PendingTrajectory]] = defaultdict(list)
        for source_id, pending in self._known.items():
            if (
                source_id not in self._with_card
                and not self._learners[pending.plan.learner].instant
            ):
                without_card[pending.scope_id].append(pending)
        for scope_id, waiting in without_card.items():
            names = documents.cards_among(db, scope_id, {name_of(pending) for pending in waiting})
            for pending in waiting:
                if name_of(pending) in names:
                    self._with_card.add(pending.source.id)
                    self._blocked_by.pop(pending.source.id, None)

    def _next_group(
        self, db: Connection, batch_key: BatchKey, waiting: list[PendingTrajectory]
    ) -> list[PendingTrajectory]:
        free = (pending for pending in waiting if not self._is_blocked(pending))
        seed = next(free, None)
        if not seed:
            return []
        size = batch_key.plan.group_size
        if size == 1 or seed.strikes >= STRIKES_TO_GO_ALONE:
            return [seed]
        ready = [seed, *(pending for pending in free if pending.strikes < STRIKES_TO_GO_ALONE)]
        if self._is_burst(db, batch_key, waiting):
            return []
        # If another turn is needed anyway, those that are split off cost no time.
        may_split = any(map(self._is_blocked, waiting))
        chosen = pack(ready, size, self._may_share_a_card, may_split=may_split)
        if len(chosen) < size and self._more_to_come(db, batch_key, waiting):
            return []
        return sorted(chosen, key=lambda pending: (pending.source.occurred_at, pending.source.id))

    def _is_blocked(self, pending: PendingTrajectory) -> bool:
        """Whether a running request may edit the same card.

        Requests about one card take turns, so that each sees what the previous one wrote.
        """
        if self._learners[pending.plan.learner].instant:
            return False
        if self._blocked_by.get(pending.source.id) in self._running:
            return True
        for source_id, other in self._running.items():
            # Live work never waits for an import. `Reviser.check` catches any conflict.
            if other.bulk and not pending.bulk:
                continue
            if other.scope_id == pending.scope_id and self._may_share_a_card(pending, other):
                self._blocked_by[pending.source.id] = source_id
                return True
        return False

    def _may_share_a_card(self, pending: PendingTrajectory, other: PendingTrajectory) -> bool:
        if pending.source.id in self._with_card and other.source.id in self._with_card:
            return name_of(pending) == name_of(other)
        return similarity(pending.signature, other.signature) >= TWIN

    def _is_burst(
        self, db: Connection, batch_key: BatchKey, waiting: list[PendingTrajectory]
    ) -> bool:
        now = time.monotonic()
        times = [self._arrived[pending.source.id] for pending in waiting]
        is_young = now - max(times) < LULL_SECONDS and now - min(times) < BURST_SECONDS
        is_slow = not self._learners[batch_key.plan.learner].instant
        return is_young and is_slow and tasks.is_extracting(db, batch_key)

    def _more_to_come(
        self, db: Connection, batch_key: BatchKey, waiting: list[PendingTrajectory]
    ) -> bool:
        if any(map(self._is_blocked, waiting)):
            return True
        quiet = time.monotonic() - max(self._arrived[pending.source.id] for pending in waiting)
        if quiet > (BULK_LINGER_SECONDS if batch_key.bulk else LIVE_LINGER_SECONDS):
            return False
        return tasks.is_extracting(db, batch_key) or imports.is_reading(db, waiting[-1].task_id)
