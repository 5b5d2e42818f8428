"""Reads what a consolidation should know of its sessions besides their trajectories."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from openviking.domain.digests import session_key
from openviking.domain.trajectories import Hindsight
from openviking.store import documents
from openviking.store.sessions import feedback, sessions
from openviking.store.usage import told
from openviking.store.work.owed_trajectories import PendingTrajectory


def read(db: Connection, group: Sequence[PendingTrajectory]) -> dict[int, Hindsight]:
    """By the trajectories' ids, for those that have any."""
    found = {}
    for pending in group:
        comment = feedback.comment_on(db, pending.source.session, shared=pending.scope.is_shared)
        hindsight = Hindsight(comment, _told(db, pending))
        if hindsight != Hindsight():
            found[pending.source.id] = hindsight
    return found


def commented(hindsight: Mapping[int, Hindsight]) -> set[int]:
    return {source for source, each in hindsight.items() if each.comment}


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
