"""Which waiting trajectories to consolidate next, and in what groups."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection

from openviking.domain.similarity import TWIN, similarity
from openviking.learning.learner import Learner
from openviking.store import imports, tasks, trajectories
from openviking.store.tasks import Lane
from openviking.store.trajectories import Owed

# How many waiting trajectories are weighed at a time.
WINDOW = 300
# While more trajectories are on their way, a short group waits this long after its last arrival.
LIVE_LINGER_SECONDS = 2
BULK_LINGER_SECONDS = 30
STRIKES_TO_GO_ALONE = 3


class Scheduler:
    def __init__(self, learners: Mapping[str, Learner]) -> None:
        self._learners = learners
        self._known: dict[int, Owed] = {}
        self._arrived: dict[int, float] = {}
        self._running: dict[int, Owed] = {}
        self._blocked_by: dict[int, int] = {}

    def refresh(self, db: Connection) -> None:
        ids = trajectories.owed_ids(db, list(self._learners), WINDOW + len(self._running))
        new = [i for i in ids if i not in self._known]
        loaded = {owed.source.id: owed for owed in trajectories.load_owed(db, new)} if new else {}
        self._known = {i: self._known.get(i) or loaded[i] for i in ids}
        self._arrived = {i: self._arrived.get(i, time.monotonic()) for i in ids}
        self._blocked_by = {i: by for i, by in self._blocked_by.items() if by in self._running}

    def groups(self, db: Connection, *, bulk: bool) -> Iterator[list[Owed]]:
        """Each group that is taken counts as running until it is released."""
        lanes: dict[Lane, list[Owed]] = defaultdict(list)
        for source_id, owed in self._known.items():
            if owed.lane.bulk == bulk and source_id not in self._running:
                lanes[owed.lane].append(owed)
        for lane, waiting in lanes.items():
            while group := self._next_group(db, lane, waiting):
                self._running |= {owed.source.id: owed for owed in group}
                waiting = [owed for owed in waiting if owed.source.id not in self._running]
                yield group

    def release(self, group: Sequence[Owed]) -> None:
        for owed in group:
            del self._running[owed.source.id]
            self._known.pop(owed.source.id, None)

    def _next_group(self, db: Connection, lane: Lane, waiting: list[Owed]) -> list[Owed]:
        free = (owed for owed in waiting if not self._is_blocked(owed))
        seed = next(free, None)
        if not seed or lane.plan.group_size == 1 or seed.strikes >= STRIKES_TO_GO_ALONE:
            return [seed] if seed else []
        others = [owed for owed in free if owed.strikes < STRIKES_TO_GO_ALONE]
        if len(others) + 1 < lane.plan.group_size and self._more_to_come(db, lane, waiting):
            return []
        others.sort(key=lambda owed: -similarity(seed.signature, owed.signature))
        chosen = [seed, *others[: lane.plan.group_size - 1]]
        return sorted(chosen, key=lambda owed: (owed.source.occurred_at, owed.source.id))

    def _is_blocked(self, owed: Owed) -> bool:
        """Work on one card goes in turn, so that each call sees what the last one wrote."""
        if self._learners[owed.lane.plan.learner].instant:
            return False
        if self._blocked_by.get(owed.source.id) in self._running:
            return True
        for source_id, other in self._running.items():
            # Live work never queues behind an import; the check at write time covers that race.
            rival = other.lane.scope_id == owed.lane.scope_id and other.lane.bulk <= owed.lane.bulk
            if rival and similarity(owed.signature, other.signature) >= TWIN:
                self._blocked_by[owed.source.id] = source_id
                return True
        return False

    def _more_to_come(self, db: Connection, lane: Lane, waiting: list[Owed]) -> bool:
        if any(map(self._is_blocked, waiting)):
            return True
        quiet = time.monotonic() - max(self._arrived[owed.source.id] for owed in waiting)
        if quiet > (BULK_LINGER_SECONDS if lane.bulk else LIVE_LINGER_SECONDS):
            return False
        return tasks.is_extracting(db, lane) or imports.is_reading(db, waiting[-1].task_id)
