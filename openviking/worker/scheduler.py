"""Which waiting trajectories to consolidate next, and in what groups."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection

from openviking.domain.similarity import TWIN, similarity
from openviking.learning.learner import Learner
from openviking.store import documents, imports, tasks, trajectories
from openviking.store.tasks import BatchKey, TaskFilter
from openviking.store.trajectories import PendingTrajectory

# How many waiting trajectories are weighed at a time.
WINDOW = 300
# While more trajectories are on their way, a short group waits this long after its last arrival.
LIVE_LINGER_SECONDS = 2
BULK_LINGER_SECONDS = 30
# Extractions tend to end in bursts. Groups that are made after one has passed hold whole intents,
# and so block few cards. This is how long a lull ends a burst, and the most that one may last.
LULL_SECONDS, BURST_SECONDS = 0.15, 1
STRIKES_TO_GO_ALONE = 3


class Scheduler:
    def __init__(self, learners: Mapping[str, Learner], task_filter: TaskFilter) -> None:
        self._task_filter = task_filter
        self._learners = learners
        self._known: dict[int, PendingTrajectory] = {}
        self._arrived: dict[int, float] = {}
        self._running: dict[int, PendingTrajectory] = {}
        self._blocked_by: dict[int, int] = {}
        # Those whose name is a standing card's.
        self._housed: set[int] = set()
        self._released = False

    def refresh(self, db: Connection) -> None:
        ids = trajectories.owed_ids(db, self._task_filter, WINDOW + len(self._running))
        new = [i for i in ids if i not in self._known]
        loaded = {owed.source.id: owed for owed in trajectories.load_owed(db, new)} if new else {}
        self._known = {i: self._known.get(i) or loaded[i] for i in ids}
        self._arrived = {i: self._arrived.get(i, time.monotonic()) for i in ids}
        self._blocked_by = {i: by for i, by in self._blocked_by.items() if by in self._running}
        if new or self._released:
            self._released = False
            self._house(db)

    def groups(self, db: Connection, *, bulk: bool) -> Iterator[list[PendingTrajectory]]:
        """Each group that is taken counts as running until it is released."""
        by_batch_key: dict[BatchKey, list[PendingTrajectory]] = defaultdict(list)
        for source_id, owed in self._known.items():
            if owed.bulk == bulk and source_id not in self._running:
                by_batch_key[owed.batch_key].append(owed)
        for batch_key, waiting in by_batch_key.items():
            while group := self._next_group(db, batch_key, waiting):
                self._running |= {owed.source.id: owed for owed in group}
                waiting = [owed for owed in waiting if owed.source.id not in self._running]
                yield group

    def release(self, group: Sequence[PendingTrajectory]) -> None:
        for owed in group:
            del self._running[owed.source.id]
            self._known.pop(owed.source.id, None)
        self._released = True

    def _house(self, db: Connection) -> None:
        """Note whose cards have appeared. Those are no longer held up by mere likeness."""
        self._housed &= self._known.keys()
        homeless: dict[int, list[PendingTrajectory]] = defaultdict(list)
        for source_id, owed in self._known.items():
            if source_id not in self._housed and not self._learners[owed.plan.learner].instant:
                homeless[owed.scope_id].append(owed)
        for scope_id, waiting in homeless.items():
            names = documents.cards_among(db, scope_id, {_name(owed) for owed in waiting})
            for source_id in (owed.source.id for owed in waiting if _name(owed) in names):
                self._housed.add(source_id)
                self._blocked_by.pop(source_id, None)

    def _next_group(
        self, db: Connection, batch_key: BatchKey, waiting: list[PendingTrajectory]
    ) -> list[PendingTrajectory]:
        free = (owed for owed in waiting if not self._is_blocked(owed))
        seed = next(free, None)
        if not seed or batch_key.plan.group_size == 1 or seed.strikes >= STRIKES_TO_GO_ALONE:
            return [seed] if seed else []
        others = [owed for owed in free if owed.strikes < STRIKES_TO_GO_ALONE]
        if len(others) + 1 < batch_key.plan.group_size and self._more_to_come(
            db, batch_key, waiting
        ):
            return []
        if self._is_burst(db, batch_key, waiting):
            return []
        chosen = _packed(seed, others, batch_key.plan.group_size)
        return sorted(chosen, key=lambda owed: (owed.source.occurred_at, owed.source.id))

    def _is_blocked(self, owed: PendingTrajectory) -> bool:
        """Work on one card goes in turn, so that each call sees what the last one wrote."""
        if self._learners[owed.plan.learner].instant:
            return False
        if self._blocked_by.get(owed.source.id) in self._running:
            return True
        for source_id, other in self._running.items():
            # Live work never queues behind an import; the check at write time covers that race.
            rival = other.scope_id == owed.scope_id and other.bulk <= owed.bulk
            if rival and self._may_share_a_card(owed, other):
                self._blocked_by[owed.source.id] = source_id
                return True
        return False

    def _may_share_a_card(self, owed: PendingTrajectory, other: PendingTrajectory) -> bool:
        if owed.source.id in self._housed and other.source.id in self._housed:
            return _name(owed) == _name(other)
        return similarity(owed.signature, other.signature) >= TWIN

    def _is_burst(
        self, db: Connection, batch_key: BatchKey, waiting: list[PendingTrajectory]
    ) -> bool:
        now = time.monotonic()
        times = [self._arrived[owed.source.id] for owed in waiting]
        is_young = now - max(times) < LULL_SECONDS and now - min(times) < BURST_SECONDS
        is_slow = not self._learners[batch_key.plan.learner].instant
        return is_young and is_slow and tasks.is_extracting(db, batch_key)

    def _more_to_come(
        self, db: Connection, batch_key: BatchKey, waiting: list[PendingTrajectory]
    ) -> bool:
        if any(map(self._is_blocked, waiting)):
            return True
        quiet = time.monotonic() - max(self._arrived[owed.source.id] for owed in waiting)
        if quiet > (BULK_LINGER_SECONDS if batch_key.bulk else LIVE_LINGER_SECONDS):
            return False
        return tasks.is_extracting(db, batch_key) or imports.is_reading(db, waiting[-1].task_id)


def _name(owed: PendingTrajectory) -> str:
    return owed.source.trajectory.name


def _packed(
    seed: PendingTrajectory, others: Sequence[PendingTrajectory], size: int
) -> list[PendingTrajectory]:
    """The seed and its like, then whole intents that fit, since a part of one holds up the rest."""
    likeness = {owed.source.id: similarity(seed.signature, owed.signature) for owed in others}
    nearest = sorted(others, key=lambda owed: -likeness[owed.source.id])
    chosen = [seed, *(owed for owed in nearest if likeness[owed.source.id] >= TWIN)][:size]
    intents: dict[str, list[PendingTrajectory]] = defaultdict(list)
    for owed in (each for each in nearest if likeness[each.source.id] < TWIN):
        intents[_name(owed)].append(owed)
    left: list[PendingTrajectory] = []
    for intent in intents.values():
        (chosen if len(chosen) + len(intent) <= size else left).extend(intent)
    return [*chosen, *left][:size]
