"""Reads what a consolidation should know besides its trajectories and the cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from sqlalchemy import Connection

from openviking.domain.digests import session_key
from openviking.domain.lessons import UNSOLVED
from openviking.domain.trajectories import Hindsight, Precedents, Sighting, Source
from openviking.store import documents
from openviking.store.cards.cards import StoredCard
from openviking.store.sessions import feedback, sessions, sightings
from openviking.store.sharing.comment_check import is_doubtful
from openviking.store.usage import told
from openviking.store.work.owed_trajectories import PendingTrajectory

# Only the latest sightings of each key are weighed, so the cost of a step does not grow.
MOST_SOURCES = 20
MOST_DATES = 150


def read_precedents(
    db: Connection, group: Sequence[PendingTrajectory], card_named: Callable[[str], StoredCard]
) -> Precedents:
    """What earlier sessions saw of the things that the group has seen."""
    scope_id = group[0].scope_id
    own = [each for pending in group for each in pending.source.trajectory.sightings]
    sources = {}
    dates = {}
    unsolved = []
    for key, sighting in {each.key: each for each in own}.items():
        if sighting.kind == "forms":
            keys = (lesson.key or "" for lesson in card_named(sighting.card).card.lessons)
            unsolved += [each.removesuffix(UNSOLVED) for each in keys if each.endswith(UNSOLVED)]
        elif sighting.kind != "worked":
            sources[key] = sightings.sources(db, scope_id, key, MOST_SOURCES)
        elif card_named(sighting.card).exists:
            dates[key] = sightings.dates(db, scope_id, key, MOST_DATES)
    for key in set(unsolved) - sources.keys():
        sources[key] = sightings.sources(db, scope_id, key, MOST_SOURCES)
    met = [*own, *_earlier(sources)]
    times = Counter(each.key for each in met)
    for key in {each.peers for each in met if each.peers and times[each.key] > 1}:
        sources[key] = sightings.sources(db, scope_id, key, MOST_SOURCES)
        dates[key] = sightings.dates(db, scope_id, key, MOST_DATES)
    return Precedents(sources, dates, unsolved)


def _earlier(sources: Mapping[str, Sequence[Source]]) -> Iterator[Sighting]:
    for key, found in sources.items():
        for source in found:
            yield from (each for each in source.trajectory.sightings if each.key == key)


def cards_named(sources: Sequence[Source], precedents: Precedents) -> list[str]:
    """The cards that may hold a lesson about what these sources saw."""
    own = [each for source in sources for each in source.trajectory.sightings]
    return list(dict.fromkeys(each.card for each in (*own, *_earlier(precedents.sources))))


def read_hindsight(db: Connection, group: Sequence[PendingTrajectory]) -> dict[int, Hindsight]:
    """By the trajectories' ids, for those that have any."""
    found = {}
    for pending in group:
        shared_id = pending.scope_id if pending.scope.is_shared else None
        hindsight = Hindsight(
            comment_for(db, pending.source.session, shared_id), _told(db, pending)
        )
        if hindsight != Hindsight():
            found[pending.source.id] = hindsight
    return found


def comment_for(db: Connection, session_id: int, shared_id: int | None) -> str:
    """The comment that a model may read. `shared_id` is set if the session teaches that scope."""
    comment = feedback.comment_on(db, session_id, shared=bool(shared_id))
    if comment and shared_id and is_doubtful(db, shared_id, comment):
        # A model could copy a name from it into a lesson that everyone gets.
        return ""
    return comment


def _told(db: Connection, pending: PendingTrajectory) -> tuple[tuple[str, int], ...]:
    if pending.source.session_outcome != "failure":
        return ()
    key = session_key(sessions.name_of(db, pending.source.session))
    shown = told.shown_in(db, pending.source.user, key)
    names = {
        card.id: card.address.name
        for card in documents.by_ids(db, {card_id for card_id, _ in shown})
        if card.scope_id == pending.scope_id and card.address.kind == "experience"
    }
    return tuple((names[card_id], lesson) for card_id, lesson in shown if card_id in names)
