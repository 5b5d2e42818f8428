"""Which trajectories stand behind a card and behind each of its lessons."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, func, literal, select

from openviking.domain.trajectories import Cue, Source
from openviking.store.rows import insert
from openviking.store.schema import card_sources, documents, lesson_sources, tasks, trajectories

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
_NEWEST = (
    select(documents.c.name, documents.c.cues, card_sources.c.fallback, card_sources.c.occurred_at)
    .join(documents, documents.c.id == card_sources.c.trajectory_id)
    .where(_OF_CARD)
    .order_by(card_sources.c.occurred_at.desc(), card_sources.c.trajectory_id.desc())
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class Link:
    """One source of a card. It has no cue if the trajectory was deleted."""

    name: str
    fallback: bool
    cue: Cue | None
    occurred_at: float


def link_card(
    db: Connection, card_id: int, source_id: int, occurred_at: float, *, fallback: bool
) -> None:
    which = {"card": card_id, "source": source_id}
    was_fallback = db.scalar(_IS_FALLBACK, which)
    if was_fallback is None:
        row = {"card_id": card_id, "trajectory_id": source_id, "fallback": fallback}
        insert(db, card_sources, {**row, "occurred_at": occurred_at})
    elif was_fallback and not fallback:
        db.execute(card_sources.update().where(_THE_LINK).values(fallback=False), which)


def link_lessons(
    db: Connection, card_id: int, wrote: dict[int, bool], sources: Sequence[Source]
) -> list[int]:
    """Link each lesson in `wrote` to each source. Returns a lesson's id once per new link."""
    if not sources:
        return []
    table = lesson_sources
    which = {"card": card_id, "sources": [source.id for source in sources], "lessons": list(wrote)}
    known = set(map(tuple, db.execute(_LINKED, which)))
    if rewritten := {lesson_id for lesson_id, _ in known if wrote[lesson_id]}:
        db.execute(
            table.update().where(*_LINKS).values(wrote=True), which | {"lessons": [*rewritten]}
        )
    new = [
        {"card_id": card_id, "lesson_id": lesson_id, "trajectory_id": source.id, "wrote": did}
        for lesson_id, did in wrote.items()
        for source in sources
        if (lesson_id, source.id) not in known
    ]
    if new:
        insert(db, table, new)
    return [int(row["lesson_id"]) for row in new]


def inherit_card(db: Connection, heir_id: int, old_id: int) -> None:
    table = card_sources
    evidence = select(table.c.trajectory_id).where(table.c.card_id == old_id, ~table.c.fallback)
    shared = table.update().where(table.c.card_id == heir_id, table.c.trajectory_id.in_(evidence))
    db.execute(shared.values(fallback=False))
    known = select(table.c.trajectory_id).where(table.c.card_id == heir_id)
    rows = select(literal(heir_id), table.c.trajectory_id, table.c.fallback, table.c.occurred_at)
    rows = rows.where(table.c.card_id == old_id, table.c.trajectory_id.not_in(known))
    db.execute(table.insert().from_select(list(table.c), rows))


def inherit_lesson(db: Connection, heir: tuple[int, int], old: tuple[int, int]) -> int:
    """Give one (card, lesson) the sources of another. Returns how many are new to it."""
    table = lesson_sources
    known = select(table.c.trajectory_id).where(
        table.c.card_id == heir[0], table.c.lesson_id == heir[1]
    )
    rows = select(literal(heir[0]), literal(heir[1]), table.c.trajectory_id, table.c.wrote).where(
        table.c.card_id == old[0], table.c.lesson_id == old[1], table.c.trajectory_id.not_in(known)
    )
    return db.execute(table.insert().from_select(list(table.c), rows)).rowcount


def unlink_card(db: Connection, card_id: int) -> None:
    """A later card of the same name starts afresh. The revisions still hold the old links."""
    db.execute(card_sources.delete().where(card_sources.c.card_id == card_id))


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


def cards_citing(db: Connection, trajectory_id: int) -> list[str]:
    query = select(documents.c.name).join(card_sources, card_sources.c.card_id == documents.c.id)
    return list(db.scalars(query.where(card_sources.c.trajectory_id == trajectory_id)))


def links(db: Connection, card_id: int, limit: int = sys.maxsize) -> list[Link]:
    """Newest first."""
    return [
        Link(
            row.name, row.fallback, next(iter(_CUES.validate_json(row.cues)), None), row.occurred_at
        )
        for row in db.execute(_NEWEST, {"card": card_id, "most": limit})
    ]


def count_links(db: Connection, card_id: int) -> int:
    return db.scalar(_COUNT, {"card": card_id}) or 0


def names_by_lesson(db: Connection, card_id: int) -> dict[int, list[str]]:
    table = lesson_sources
    query = select(table.c.lesson_id, documents.c.name).where(table.c.card_id == card_id)
    query = query.join(documents, documents.c.id == table.c.trajectory_id)
    names: dict[int, list[str]] = {}
    for row in db.execute(query.order_by(table.c.trajectory_id.desc())):
        names.setdefault(row.lesson_id, []).append(row.name)
    return names


def count_cards_fed(db: Connection, session_id: int) -> int:
    query = select(func.count(card_sources.c.card_id.distinct())).where(~card_sources.c.fallback)
    query = query.select_from(card_sources.join(trajectories).join(tasks))
    return db.scalar(query.where(tasks.c.session_id == session_id)) or 0


def cards_fed_by(db: Connection, task_id: str) -> list[str]:
    """The names of the cards that have a trajectory of this task as evidence."""
    query = select(documents.c.name).distinct()
    query = query.where(trajectories.c.task_id == task_id, ~card_sources.c.fallback)
    query = query.join(card_sources, card_sources.c.card_id == documents.c.id)
    query = query.join(trajectories, trajectories.c.id == card_sources.c.trajectory_id)
    return list(db.scalars(query.order_by(documents.c.name)))
