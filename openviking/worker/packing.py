"""Chooses which of the waiting trajectories go into one batch request.

Requests about one card take turns. So the aim is a full request that leaves few trajectories
waiting for it, and that settles which of them have a card.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from openviking.domain.similarity import similarity
from openviking.store.work.owed_trajectories import PendingTrajectory

MayShareACard = Callable[[PendingTrajectory, PendingTrajectory], bool]


def pack(
    ready: Sequence[PendingTrajectory], size: int, may_share: MayShareACard, *, may_split: bool
) -> list[PendingTrajectory]:
    """Start with the commonest name, since it needs the most turns.

    `may_split` allows filling the group with some of a name's trajectories. The rest of them must
    then wait for this request.
    """
    counts = Counter(map(name_of, ready))
    seed = max(ready, key=lambda pending: counts[name_of(pending)])
    rest = sorted(ready, key=lambda pending: -similarity(seed.signature, pending.signature))
    chosen: list[PendingTrajectory] = []
    # Those that will have to wait for this request, unless they are in it.
    held_up: list[PendingTrajectory] = []
    pick: PendingTrajectory | None = seed
    while pick and len(chosen) < size:
        chosen.append(pick)
        held_up += [pending for pending in rest if may_share(pending, pick)]
        held_up = [pending for pending in held_up if pending is not pick]
        taken = {pending.source.id for pending in (*chosen, *held_up)}
        rest = [pending for pending in rest if pending.source.id not in taken]
        # One of each name goes first. Once each has its card, the names can run side by side.
        names = set(map(name_of, chosen))
        new_names = [pending for pending in held_up if name_of(pending) not in names]
        fitting = [pending for pending in rest if counts[name_of(pending)] <= size - len(chosen)]
        pick = next(iter(new_names or held_up or fitting or (rest if may_split else [])), None)
    return chosen


def name_of(pending: PendingTrajectory) -> str:
    return pending.source.trajectory.name
