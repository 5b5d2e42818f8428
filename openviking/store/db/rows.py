"""Plain inserts, updates and reads for the store's modules, run in the caller's transaction.

Building a SQLAlchemy statement costs more than running it, so each is built once and cached. For
the same reason, other modules keep their frequent selects as constants.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Insert, Select, Table, Update, bindparam

T = TypeVar("T")
Columns = Mapping[str, object]


def insert(db: Connection, table: Table, rows: Columns | Sequence[Columns]) -> None:
    if rows:
        db.execute(_insert(table), rows)


def insert_numbered(db: Connection, table: Table, row: Columns) -> int:
    """Insert one row, and return the id that the database gave it."""
    return int(db.execute(_insert_returning_id(table), row).scalar_one())


def update_row(db: Connection, table: Table, row_id: int | str, **values: object) -> None:
    db.execute(_update(table), {"row_id": row_id, **values})


def in_parts(values: Collection[T]) -> Iterator[list[T]]:
    """Split `values` into slices that stay under the database's limit on parameters."""
    listed = list(values)
    return (listed[start : start + 500] for start in range(0, len(listed), 500))


def rows_among(
    db: Connection,
    query: Select[*tuple[Any, ...]],
    column: ColumnElement[Any],
    values: Collection[object],
) -> Iterator[Any]:
    """The query's rows whose `column` has one of `values`, however many those are."""
    for some in in_parts(values):
        yield from db.execute(query.where(column.in_(some))).all()


def from_row(kind: type[T], row: Any, **given: object) -> T:
    """Make a dataclass. Each field that is not given takes the column of its name."""
    names = (name for name in kind.__annotations__ if name not in given)
    return kind(**{name: getattr(row, name) for name in names}, **given)


@cache
def _insert(table: Table) -> Insert:
    return table.insert()


@cache
def _insert_returning_id(table: Table) -> Insert:
    return table.insert().returning(table.c.id)


@cache
def _update(table: Table) -> Update:
    (key,) = table.primary_key
    return table.update().where(key == bindparam("row_id"))
