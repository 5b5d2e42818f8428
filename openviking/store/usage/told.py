"""Which lessons each agent of a session has been told."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, select

from openviking.advice.lessons import OWN, PERSONAL, PUBLISHED, SHARED, LessonId
from openviking.advice.told import Told
from openviking.domain.uris import PERSONAL_PROJECT
from openviking.store.db.rows import insert
from openviking.store.db.schema import documents, scopes, tellings, told

# A card's id and a lesson's.
Row = tuple[int, int]

_ROWS = (
    select(told, documents.c.scope_id.label("home"), scopes.c.project)
    .outerjoin(documents, documents.c.id == told.c.card_id)
    .outerjoin(scopes, scopes.c.id == documents.c.scope_id)
    .where(
        told.c.scope_id == bindparam("scope_id"),
        told.c.session == bindparam("session"),
        told.c.agent == bindparam("agent"),
    )
)


def of_agent(db: Connection, scope_id: int, session: str, agent: str, turn: str | None) -> Told:
    """What was advice for this very `turn` is left out, since that answer may not have arrived."""
    rows = db.execute(_ROWS, {"scope_id": scope_id, "session": session, "agent": agent})
    sources = {scope_id: OWN, None: PUBLISHED}
    return Told(
        LessonId(row.card_id, row.lesson_id, sources.get(row.home) or _source_in(row.project))
        for row in rows
        if row.is_current and not (turn and row.turn == turn)
    )


def _source_in(project: str) -> str:
    return PERSONAL if project == PERSONAL_PROJECT else SHARED


def record(
    db: Connection,
    scope_id: int,
    session: str,
    agent: str,
    shown: Mapping[Row, bool],
    turn: str | None,
) -> None:
    whose = {"scope_id": scope_id, "session": session, "agent": agent}
    known = {(row.card_id, row.lesson_id): row for row in db.execute(_ROWS, whose)}
    new = []
    for (card_id, lesson_id), is_shown in shown.items():
        which = {**whose, "card_id": card_id, "lesson_id": lesson_id}
        if not (old := known.get((card_id, lesson_id))):
            new.append({**which, "shown": is_shown, "is_current": True, "turn": turn})
        elif not old.is_current or is_shown > old.shown:
            row = told.update().filter_by(**which)
            db.execute(row.values(shown=is_shown or old.shown, is_current=True, turn=turn))
    insert(db, told, new)


def note_compaction(db: Connection, scope_id: int, session: str, agent: str) -> None:
    ours = told.update().filter_by(scope_id=scope_id, session=session, agent=agent)
    db.execute(ours.values(is_current=False))


def shown_in(db: Connection, scope_id: int, session: str) -> list[Row]:
    """To any of its agents."""
    query = select(told.c.card_id, told.c.lesson_id).filter_by(scope_id=scope_id, session=session)
    query = query.where(told.c.shown).distinct().order_by(told.c.card_id, told.c.lesson_id)
    return [(card_id, lesson_id) for card_id, lesson_id in db.execute(query)]


def forget(db: Connection, scope_id: int, sessions: Collection[str] | None) -> None:
    """These sessions' rows, or all."""
    for table in (told, tellings):
        ours = table.delete().filter_by(scope_id=scope_id)
        db.execute(ours if sessions is None else ours.where(table.c.session.in_(sessions)))
