"""What guards did in each session: the calls that they stopped, and what the agent did next."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from openviking.store.db.rows import insert
from openviking.store.db.schema import documents, stops
from openviking.store.scopes import covered_by, scope_by_id

# A card's id and a lesson's.
Row = tuple[int, int]

# A learned guard retires once agents have gone on in spite of it in this many sessions, and in
# half of those in which it stopped a call.
_OFTEN = 3


class InSession(NamedTuple):
    calls: int = 0
    is_overridden: bool = False
    is_cleared: bool = False


class GuardRecord(NamedTuple):
    """Of one guard, over all sessions."""

    calls: int
    sessions: int
    # The sessions in which the agent tried again and was stopped again, or was let through.
    retried: int
    overridden: int

    @property
    def is_often_overridden(self) -> bool:
        return self.overridden >= max(_OFTEN, self.sessions / 2)


def of_session(db: Connection, scope_id: int, session: str) -> dict[Row, InSession]:
    rows = db.execute(select(stops).filter_by(scope_id=scope_id, session=session))
    return {
        (e.card_id, e.lesson_id): InSession(e.calls, e.is_overridden, e.is_cleared) for e in rows
    }


def record(
    db: Connection,
    scope_id: int,
    session: str,
    *,
    stopped: Iterable[Row] = (),
    overridden: Iterable[Row] = (),
    cleared: Iterable[Row] = (),
) -> None:
    known = of_session(db, scope_id, session)
    stopped, overridden, cleared = set(stopped), set(overridden), set(cleared)
    for row in stopped | overridden | cleared:
        old = known.get(row, InSession())
        new = InSession(
            old.calls + (row in stopped),
            old.is_overridden or row in overridden,
            old.is_cleared or row in cleared,
        )
        which = {"scope_id": scope_id, "session": session, "card_id": row[0], "lesson_id": row[1]}
        if row in known:
            db.execute(stops.update().filter_by(**which).values(new._asdict()))
        else:
            insert(db, stops, which | new._asdict())


def by_guard(db: Connection, scope_id: int) -> dict[Row, GuardRecord]:
    """For a shared or a personal scope, what its own guards did in every user's or project's."""
    own = stops.c
    its_cards = select(documents.c.id).filter_by(scope_id=scope_id)
    is_ours = (own.scope_id == scope_id) | own.card_id.in_(its_cards)
    query = select(
        own.card_id,
        own.lesson_id,
        func.sum(own.calls),
        func.count(),
        func.sum(case(((own.calls > 1) & ~own.is_overridden, 1), else_=0)),
        func.sum(case((own.is_overridden, 1), else_=0)),
    )
    query = query.where(is_ours, own.calls > 0)
    if not (scope_id and scope_by_id(db, scope_id).is_personal):
        query = query.where(own.scope_id.in_(covered_by(scope_id)))
    query = query.group_by(own.card_id, own.lesson_id)
    return {
        (card, lesson): GuardRecord(*map(int, counts))
        for card, lesson, *counts in db.execute(query)
    }


def sessions_with_one(db: Connection, scope_id: int, row: Row) -> set[str]:
    query = select(stops.c.session).filter_by(scope_id=scope_id, card_id=row[0], lesson_id=row[1])
    return set(db.scalars(query.where(stops.c.calls > 0)))


def forget(db: Connection, scope_id: int, sessions: Collection[str] | None) -> None:
    """These sessions' rows, or all."""
    ours = stops.delete().filter_by(scope_id=scope_id)
    db.execute(ours if sessions is None else ours.where(stops.c.session.in_(sessions)))
