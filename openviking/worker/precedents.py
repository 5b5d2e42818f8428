"""Reads what earlier sessions saw of the things that a group of trajectories has seen."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from openviking.domain.trajectories import Precedents, Source
from openviking.store.sessions import sightings
from openviking.store.work.owed_trajectories import PendingTrajectory

# Only the latest sightings of each key are weighed, so the cost of a step does not grow.
MOST_SOURCES = 20
MOST_DATES = 150


def read(
    db: Connection, group: Sequence[PendingTrajectory], has_card: Callable[[str], bool]
) -> Precedents:
    scope_id = group[0].scope_id
    seen = {each.key: each for pending in group for each in pending.source.trajectory.sightings}
    sources = {}
    dates = {}
    for key, sighting in seen.items():
        if sighting.kind != "worked":
            sources[key] = sightings.sources(db, scope_id, key, MOST_SOURCES)
        elif has_card(sighting.card):
            dates[key] = sightings.dates(db, scope_id, key, MOST_DATES)
    return Precedents(sources, dates)


def cards_named(sources: Sequence[Source], precedents: Precedents) -> list[str]:
    """The cards that may hold a lesson about what these sources saw."""
    own = [each for source in sources for each in source.trajectory.sightings]
    earlier = (
        each
        for key, found in precedents.sources.items()
        for source in found
        for each in source.trajectory.sightings
        if each.key == key
    )
    return list(dict.fromkeys(each.card for each in (*own, *earlier)))
