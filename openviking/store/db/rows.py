"""Plain inserts and updates for the store's modules, run in the caller's transaction.

Building a SQLAlchemy statement costs more than running it, so each is built once and cached. For
the same reason, other modules keep their frequent selects as constants.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Connection, Insert, Table, Update, bindparam

Columns = Mapping[str, object]


def insert(db: Connection, table: Table, rows: Columns | Sequence[Columns]) -> None:
    if rows:
        db.execute(_insert(table), rows)


def insert_numbered(db: Connection, table: Table, row: Columns) -> int:
    """Insert one row, and return the id that the database gave it."""
    return int(db.execute(_insert_returning_id(table), row).scalar_one())


def update_row(db: Connection, table: Table, row_id: int | str, **values: object) -> None:
    db.execute(_update(table), {"row_id": row_id, **values})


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
