"""Which files and lines each user has published, and of which lessons."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select

from openviking.domain.digests import digest
from openviking.domain.uris import Scope
from openviking.store.db.rows import in_parts, insert
from openviking.store.db.schema import publications

# A card's id and a lesson's.
Row = tuple[int, int]


def of_publisher(db: Connection, scope: Scope) -> dict[str, Row]:
    """By their marks."""
    rows = db.execute(select(publications).filter_by(**_publisher(scope)))
    return {each.mark: (each.card_id, each.lesson_id) for each in rows}


def record(db: Connection, scope: Scope, place: str, lessons: Mapping[str, Row]) -> None:
    whose = _publisher(scope)
    for some in in_parts(lessons):
        db.execute(publications.delete().filter_by(**whose).where(publications.c.mark.in_(some)))
    rows = [
        {**whose, "mark": mark, "card_id": card_id, "lesson_id": lesson_id, "place": place}
        for mark, (card_id, lesson_id) in lessons.items()
    ]
    insert(db, publications, rows)


def places(db: Connection, scope: Scope) -> dict[Row, list[str]]:
    """Where each of the project's lessons has gone, whoever published it."""
    query = select(publications).filter_by(project=_publisher(scope)["project"])
    found: dict[Row, set[str]] = {}
    for each in db.execute(query.where(publications.c.place != "")):
        found.setdefault((each.card_id, each.lesson_id), set()).add(each.place)
    return {row: sorted(own) for row, own in found.items()}


def erase_places(db: Connection, scope: Scope, card_ids: Collection[int]) -> None:
    """A path may name the user or the project that is being forgotten."""
    ours = publications.update().filter_by(project=_publisher(scope)["project"])
    for some in in_parts(card_ids):
        db.execute(ours.where(publications.c.card_id.in_(some)).values(place=""))


def _publisher(scope: Scope) -> dict[str, str]:
    """The default user and the shared scope are both the project's operator."""
    user = scope.default.user if scope.is_shared else scope.user
    return {"project": digest(scope.account, scope.project), "publisher": digest(user)}
