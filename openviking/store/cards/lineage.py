"""Which trajectories stand behind a card and behind each of its lessons."""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, func, literal, select, true

from openviking.domain.history import WHOLE, Link
from openviking.domain.trajectories import Cue
from openviking.domain.uris import Address, Scope
from openviking.store.db.rows import insert, rows_among
from openviking.store.db.schema import (
    card_sources,
    documents,
    lesson_sources,
    scopes,
    tasks,
    trajectories,
)
from openviking.store.scopes import SCOPE_COLUMNS, scope_of

_CUES = TypeAdapter(list[Cue])
_OF_CARD = card_sources.c.card_id == bindparam("card")
_THE_LINK = _OF_CARD & (card_sources.c.trajectory_id == bindparam("source"))
_IS_FALLBACK = select(card_sources.c.fallback).where(_THE_LINK)
_COUNT = select(func.count()).where(_OF_CARD)
_LINKS = (
    lesson_sources.c.card_id == bindparam("card"),
    lesson_sources.c.trajectory_id.in_(bindparam("sources", expanding=True)),
    lesson_sources.c.lesson_id.in_(bindparam("lessons", expanding=True)),
)
_LINKED = select(lesson_sources.c.lesson_id, lesson_sources.c.trajectory_id).where(*_LINKS)
_UNLINK_CARD = card_sources.delete().where(_THE_LINK)
_UNLINK_LESSON = lesson_sources.delete().where(*_LINKS)
_WRITERS = (
    select(lesson_sources.c.lesson_id, documents.c.name, *SCOPE_COLUMNS)
    .select_from(lesson_sources)
    .join(documents, documents.c.id == lesson_sources.c.trajectory_id)
    .join(scopes)
    .where(_LINKS[0], _LINKS[2], lesson_sources.c.wrote == true())
)
_NEWEST = (
    select(documents.c.name, documents.c.cues, card_sources.c.fallback, card_sources.c.occurred_at)
    .add_columns(*SCOPE_COLUMNS)
    .select_from(card_sources)
    .join(documents, documents.c.id == card_sources.c.trajectory_id)
    .join(scopes)
    .where(_OF_CARD)
    .order_by(card_sources.c.occurred_at.desc(), card_sources.c.trajectory_id.desc())
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class Citation:
    """One source of a card. It has no cue if the trajectory was deleted."""

    address: Address
    fallback: bool
    cue: Cue | None
    occurred_at: float


def link_card(
    db: Connection, card_id: int, source_id: int, occurred_at: float, *, fallback: bool
) -> list[Link]:
    """Like the other functions that link, it returns the links that are new."""
    which = {"card": card_id, "source": source_id}
    was_fallback = db.scalar(_IS_FALLBACK, which)
    if was_fallback is None:
        row = {"card_id": card_id, "trajectory_id": source_id, "fallback": fallback}
        insert(db, card_sources, {**row, "occurred_at": occurred_at})
        return [Link(WHOLE, source_id, fallback)]
    if was_fallback and not fallback:
        db.execute(card_sources.update().where(_THE_LINK).values(fallback=False), which)
    return []


def link_lessons(
    db: Connection, card_id: int, wrote: dict[int, bool], sources: Collection[int]
) -> list[Link]:
    """Link each lesson in `wrote` to each source."""
    if not sources:
        return []
    table = lesson_sources
    which = {"card": card_id, "sources": list(sources), "lessons": list(wrote)}
    known = set(map(tuple, db.execute(_LINKED, which)))
    if rewritten := {lesson_id for lesson_id, _ in known if wrote[lesson_id]}:
        db.execute(
            table.update().where(*_LINKS).values(wrote=True), which | {"lessons": [*rewritten]}
        )
    new = [Link(n, t, did) for n, did in wrote.items() for t in sources if (n, t) not in known]
    _insert_lesson_links(db, card_id, new)
    return new


def of_card(db: Connection, card_id: int) -> list[Link]:
    """Oldest first."""
    whole, own = card_sources.c, lesson_sources.c
    queries = (
        select(literal(WHOLE), whole.trajectory_id, whole.fallback).where(whole.card_id == card_id),
        select(own.lesson_id, own.trajectory_id, own.wrote).where(own.card_id == card_id),
    )
    found = (Link(*row) for query in queries for row in db.execute(query))
    return sorted(found, key=lambda link: link.trajectory_id)


def link(db: Connection, card_id: int, wanted: Iterable[Link]) -> list[Link]:
    known = {each[:2]: each for each in of_card(db, card_id)}
    asked = {each[:2]: each for each in wanted if each != known.get(each[:2])}
    whole = [each for each in asked.values() if each.lesson_id == WHOLE]
    dated = dates(db, [each.trajectory_id for each in whole])
    for _, source, fallback in whole:
        link_card(db, card_id, source, dated[source], fallback=fallback)
    new = [each for key, each in asked.items() if key not in known]
    _insert_lesson_links(db, card_id, [each for each in new if each.lesson_id != WHOLE])
    return new


def unlink(db: Connection, card_id: int, unwanted: Iterable[Link]) -> list[Link]:
    """Returns those that were there."""
    keys = {each[:2] for each in unwanted}
    gone = [each for each in of_card(db, card_id) if each[:2] in keys]
    for lesson_id, source, _ in gone:
        which = {"card": card_id, "source": source, "sources": [source], "lessons": [lesson_id]}
        db.execute(_UNLINK_CARD if lesson_id == WHOLE else _UNLINK_LESSON, which)
    return gone


def dates(db: Connection, trajectory_ids: Collection[int]) -> dict[int, float]:
    query = select(documents.c.id, documents.c.dated)
    return dict(rows_among(db, query, documents.c.id, trajectory_ids))


def support(db: Connection, card_id: int) -> dict[int, tuple[int, float]]:
    """For each lesson, the number of its sources and the date of the newest."""
    own = lesson_sources.c
    query = select(own.lesson_id, func.count(), func.max(documents.c.dated))
    query = query.join(documents, documents.c.id == own.trajectory_id)
    rows = db.execute(query.where(own.card_id == card_id).group_by(own.lesson_id))
    return {lesson_id: (number, date) for lesson_id, number, date in rows}


def sessions_behind(db: Connection, card_ids: Collection[int]) -> dict[tuple[int, int], list[int]]:
    """By a card's id and a lesson's, the ids of the sessions that support it, oldest first.

    A trajectory that is known only from its file counts as a session, with its id negated.
    """
    own = lesson_sources.c
    session = func.coalesce(tasks.c.session_id, -own.trajectory_id)
    query = select(own.card_id, own.lesson_id, session).select_from(
        lesson_sources.join(trajectories).outerjoin(tasks)
    )
    found: dict[tuple[int, int], dict[int, None]] = defaultdict(dict)
    rows = rows_among(db, query.order_by(own.trajectory_id), own.card_id, card_ids)
    for card_id, lesson_id, session_id in rows:
        found[card_id, lesson_id][session_id] = None
    return {key: list(ids) for key, ids in found.items()}


def one_for_each_session(db: Connection, trajectory_ids: Sequence[int]) -> set[int]:
    """The first of each session's."""
    query = select(trajectories.c.id, tasks.c.session_id).join(tasks)
    sessions = dict(rows_among(db, query, trajectories.c.id, set(trajectory_ids)))
    return set({sessions.get(each, -each): each for each in reversed(trajectory_ids)}.values())


def _insert_lesson_links(db: Connection, card_id: int, new: Iterable[Link]) -> None:
    rows = [{"card_id": card_id, "lesson_id": n, "trajectory_id": t, "wrote": w} for n, t, w in new]
    insert(db, lesson_sources, rows)


def relink_card(db: Connection, card_id: int, lesson_ids: Sequence[int]) -> None:
    """Give a card that was deleted and put back the sources of its lessons again."""
    table = lesson_sources
    query = select(documents.c.id, documents.c.dated).distinct()
    query = query.join(table, table.c.trajectory_id == documents.c.id)
    query = query.where(table.c.card_id == card_id, table.c.lesson_id.in_(lesson_ids))
    for row in db.execute(query).all():
        link_card(db, card_id, row.id, row.dated, fallback=False)


def redate(db: Connection, trajectory_id: int, occurred_at: float) -> None:
    links = card_sources.update().where(card_sources.c.trajectory_id == trajectory_id)
    db.execute(links.values(occurred_at=occurred_at))


def cards_citing_any(db: Connection, trajectory_ids: Collection[int]) -> set[int]:
    query = select(card_sources.c.card_id)
    rows = rows_among(db, query, card_sources.c.trajectory_id, trajectory_ids)
    return {row.card_id for row in rows}


def citations(db: Connection, card_id: int, limit: int = sys.maxsize) -> list[Citation]:
    """Newest first."""
    return [
        Citation(_address(row), row.fallback, _cue(row), row.occurred_at)
        for row in db.execute(_NEWEST, {"card": card_id, "most": limit}).all()
    ]


def cues_by_user(db: Connection, card_id: int, sources: int, most: int) -> list[Cue]:
    """Of the card's newest sources, one for each user."""
    newest: dict[str, Any] = {}
    for row in db.execute(_NEWEST, {"card": card_id, "most": sources}).all():
        if not row.fallback and len(newest) < most:
            newest.setdefault(row.user, row)
    return list(filter(None, map(_cue, newest.values())))


def own_links(db: Connection, card_id: int, scope_id: int) -> list[Link]:
    """The lessons' links to one user's trajectories, oldest first."""
    table = lesson_sources.c
    ours = select(documents.c.id).filter_by(scope_id=scope_id, kind="trajectory")
    query = select(table.lesson_id, table.trajectory_id, table.wrote).filter_by(card_id=card_id)
    rows = db.execute(query.where(table.trajectory_id.in_(ours)).order_by(table.trajectory_id))
    return [Link(*row) for row in rows]


def _address(row: Any) -> Address:
    return Address(scope_of(row), "trajectory", row.name)


def _cue(row: Any) -> Cue | None:
    return next(iter(_CUES.validate_json(row.cues)), None)


def count_sources(db: Connection, card_id: int) -> int:
    return db.scalar(_COUNT, {"card": card_id}) or 0


def sources_by_lesson(db: Connection, card_id: int) -> dict[int, list[Address]]:
    table = lesson_sources
    query = select(table.c.lesson_id, documents.c.name, *SCOPE_COLUMNS).select_from(table)
    query = query.join(documents, documents.c.id == table.c.trajectory_id).join(scopes)
    query = query.where(table.c.card_id == card_id).order_by(table.c.trajectory_id.desc())
    sources: dict[int, list[Address]] = {}
    for row in db.execute(query):
        sources.setdefault(row.lesson_id, []).append(_address(row))
    return sources


def writers(
    db: Connection, card_id: int, scope: Scope, lesson_ids: Sequence[int]
) -> dict[int, list[str]]:
    """The names of the trajectories that wrote or revised each of these lessons.

    The name of one outside the card's scope is `user/name`.
    """
    names: dict[int, set[str]] = {}
    which = {"card": card_id, "lessons": [*lesson_ids, *(-each for each in lesson_ids)]}
    for row in db.execute(_WRITERS, which):
        name = row.name if row.user == scope.user else f"{row.user}/{row.name}"
        names.setdefault(abs(row.lesson_id), set()).add(name)
    return {lesson_id: sorted(own) for lesson_id, own in names.items()}


def mark_writers(db: Connection, card_id: int, lesson_id: int, sources: Collection[int]) -> None:
    """Of this lesson's sources, these alone count as its writers."""
    ours = lesson_sources.update().filter_by(card_id=card_id, lesson_id=lesson_id)
    db.execute(ours.values(wrote=lesson_sources.c.trajectory_id.in_(sources)))


def count_cards_fed(db: Connection, session_id: int) -> int:
    query = select(func.count(card_sources.c.card_id.distinct())).where(~card_sources.c.fallback)
    query = query.select_from(card_sources.join(trajectories).join(tasks))
    return db.scalar(query.where(tasks.c.session_id == session_id)) or 0


def cards_fed_by(db: Connection, task_id: str) -> list[int]:
    """The cards that have a trajectory of this task as evidence."""
    query = select(card_sources.c.card_id).distinct().join(trajectories)
    return list(
        db.scalars(query.where(trajectories.c.task_id == task_id, ~card_sources.c.fallback))
    )


def lessons_of_session(db: Connection, session_id: int) -> list[tuple[int, int]]:
    """The cards' and lessons' ids of what a session wrote or confirmed."""
    query = select(lesson_sources.c.card_id, lesson_sources.c.lesson_id).distinct()
    query = query.join(trajectories, trajectories.c.id == lesson_sources.c.trajectory_id)
    rows = db.execute(query.join(tasks).where(tasks.c.session_id == session_id))
    return [(card_id, lesson_id) for card_id, lesson_id in rows]
