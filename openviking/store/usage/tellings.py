"""The wordings that each session was told."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from openviking.advice.receipts import ToldLesson
from openviking.domain.lessons import fingerprint
from openviking.store.db.rows import in_parts, insert
from openviking.store.db.schema import publications, tellings

# In place of a published lesson's text.
FORGOTTEN = ""


class Telling(NamedTuple):
    card_id: int
    lesson_id: int
    # Both are empty if only the lesson's id was recorded.
    wording: str = ""
    operation: str = ""
    text: str | None = None


def in_session(db: Connection, scope_id: int, session: str) -> list[Telling]:
    """Oldest first."""
    query = select(*(tellings.c[name] for name in Telling._fields)).order_by(tellings.c.id)
    return [Telling(*e) for e in db.execute(query.filter_by(scope_id=scope_id, session=session))]


def new_among(
    db: Connection, scope_id: int, session: str, shown: Sequence[ToldLesson]
) -> list[ToldLesson]:
    known = {each[:3] for each in in_session(db, scope_id, session)} if shown else set()
    given = {(each.card, each.lesson, each.wording): each for each in shown if each.wording}
    return [each for key, each in given.items() if key not in known]


def record(
    db: Connection, scope_id: int, session: str, operation: str, new: Sequence[ToldLesson]
) -> None:
    """A published file may be told after its lesson was forgotten. Its words are then not kept."""
    gone = _forgotten_among(db, {fingerprint(each.text) for each in new if each.text})
    rows = [
        {
            "scope_id": scope_id,
            "session": session,
            "card_id": each.card,
            "lesson_id": each.lesson,
            "wording": each.wording,
            "operation": operation,
            "text": FORGOTTEN if fingerprint(each.text) in gone else each.text or None,
        }
        for each in new
    ]
    insert(db, tellings, rows)


def _forgotten_among(db: Connection, fingerprints: Collection[str]) -> set[str]:
    """A published file's mark begins with its lesson's fingerprint."""
    start = func.substr(publications.c.mark, 1, len(fingerprint("")))
    rows = [
        row
        for some in in_parts(fingerprints)
        for row in db.execute(select(start, publications.c.card_id).where(start.in_(some)))
    ]
    return {mark for mark, card in rows if not card} - {mark for mark, card in rows if card}


def erase_texts(db: Connection, fingerprints: Iterable[str]) -> None:
    """In every scope, since any may read a published folder."""
    if not (doomed := set(fingerprints)):
        return
    kept = db.scalars(select(tellings.c.text).where(tellings.c.text != FORGOTTEN).distinct())
    for some in in_parts([text for text in kept if fingerprint(text) in doomed]):
        db.execute(tellings.update().where(tellings.c.text.in_(some)).values(text=FORGOTTEN))
