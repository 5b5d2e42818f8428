"""Which files and lines each user has published, and of which lessons."""

from collections.abc import Callable, Mapping

from sqlalchemy import Connection, select

from openviking.domain.digests import digest
from openviking.domain.lessons import fingerprint
from openviking.domain.uris import Scope
from openviking.store.db.rows import in_parts, insert
from openviking.store.db.schema import publications
from openviking.store.usage import tellings

# A card's id and a lesson's.
Row = tuple[int, int]


def of_publisher(db: Connection, scope: Scope) -> dict[str, Row]:
    """By their marks."""
    rows = db.execute(select(publications).filter_by(**_publisher(scope)))
    return {each.mark: (each.card_id, each.lesson_id) for each in rows}


def record(db: Connection, scope: Scope, place: str, lessons: Mapping[str, Row]) -> None:
    """A lesson that was learned again may have a new id, in every place that has it."""
    whose = _publisher(scope)
    rows = db.execute(select(publications).filter_by(**whose))
    known = {(each.mark, each.place) for each in rows if each.mark in lessons and each.place}
    for some in in_parts(lessons):
        db.execute(publications.delete().filter_by(**whose).where(publications.c.mark.in_(some)))
    new = [
        {
            **whose,
            "mark": mark,
            "place": at,
            "card_id": lessons[mark][0],
            "lesson_id": lessons[mark][1],
        }
        for mark, at in known | {(mark, place) for mark in lessons}
    ]
    insert(db, publications, new)


def places(db: Connection, scope: Scope) -> dict[Row, list[str]]:
    """Where each of the project's lessons has gone, whoever published it."""
    found: dict[Row, set[str]] = {}
    for each in db.execute(select(publications).filter_by(project=_publisher(scope)["project"])):
        found.setdefault((each.card_id, each.lesson_id), set()).add(each.place)
    return {row: sorted(own) for row, own in found.items()}


def forget(db: Connection, scope: Scope, is_erased: Callable[[Row], bool]) -> None:
    """Only the marks stay. A place may name the user or the project that is being forgotten."""
    ours = {"project": _publisher(scope)["project"]}
    rows = db.execute(select(publications).filter_by(**ours))
    gone = {(e.publisher, e.mark) for e in rows if is_erased((e.card_id, e.lesson_id))}
    tellings.erase_texts(db, (mark[: len(fingerprint(""))] for _, mark in gone))
    for publisher, mark in gone:
        which = {**ours, "publisher": publisher, "mark": mark}
        db.execute(publications.delete().filter_by(**which))
        insert(db, publications, {**which, "place": "", "card_id": 0, "lesson_id": 0})


def _publisher(scope: Scope) -> dict[str, str]:
    """The default user and the shared scope are both the project's operator."""
    user = scope.default.user if scope.is_shared else scope.user
    return {"project": digest(scope.account, scope.project), "publisher": digest(user)}
