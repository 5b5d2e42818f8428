"""Creates and alters tables for a migration, in SQLite and PostgreSQL alike.

It reads each table's shape from the database, and never from today's schema. So a migration does
the same thing in every later release. Plain SQL serves for indexes and for dropping a column.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    ForeignKeyConstraint,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    UniqueConstraint,
)
from sqlalchemy.schema import AddConstraint, SchemaItem

_ADDED_APART = (ForeignKeyConstraint, UniqueConstraint)


def run(db: Connection, *statements: str) -> None:
    for statement in statements:
        db.exec_driver_sql(statement)


def create_table(db: Connection, name: str, *parts: SchemaItem, **options: Any) -> None:
    """It takes what `Table` does, so a definition can be copied from `schema.py`."""
    table = Table(name, MetaData(), *parts, **options)
    _load_linked_tables(db, table)
    table.create(db)


def alter_table(
    db: Connection,
    name: str,
    *,
    add: Sequence[Column[Any]] = (),
    fill: Mapping[str, str] | None = None,
    nullable: Mapping[str, bool] | None = None,
    primary_key: Sequence[str] = (),
    unlink: Sequence[str] = (),
    sqlite_autoincrement: bool = False,
) -> None:
    """`fill` has an SQL expression for each added column that is not to start as null.

    `nullable` changes columns that are there already. `primary_key` replaces the whole key.
    `unlink` names columns that lose their foreign key.
    """
    fill = fill or {}
    nullable = nullable or {}
    table = Table(name, MetaData(), autoload_with=db)
    kept = table.c.keys()
    for column in add:
        if not (column.nullable or column.name in fill):
            raise ValueError(f"{name}.{column.name} is required, so `fill` must give its value.")
        table.append_column(column)
    for column_name, is_nullable in nullable.items():
        table.c[column_name].nullable = is_nullable
    if primary_key:
        for column in table.c:
            column.primary_key = False
        table.append_constraint(PrimaryKeyConstraint(*primary_key))
    _load_linked_tables(db, table)
    unlinked = [key.constraint for each in unlink for key in table.c[each].foreign_keys]
    for constraint in filter(None, unlinked):
        table.constraints.remove(constraint)
        table.foreign_keys.difference_update(constraint.elements)
    if db.dialect.name == "sqlite":
        values = {each: f'"{each}"' for each in kept} | dict(fill)
        _rebuild(db, table, values, autoincrement=sqlite_autoincrement)
        return
    for constraint in filter(None, unlinked):
        run(db, f'ALTER TABLE {name} DROP CONSTRAINT "{constraint.name}"')
    for column in add:
        _add_column(db, column, fill.get(column.name))
    if primary_key:
        run(db, f"ALTER TABLE {name} DROP CONSTRAINT {name}_pkey")
        db.execute(AddConstraint(table.primary_key))
    for column_name in nullable:
        _set_nullable(db, table.c[column_name])


def _load_linked_tables(db: Connection, table: Table) -> None:
    for key in list(table.foreign_keys):
        Table(key.target_fullname.partition(".")[0], table.metadata, autoload_with=db)


def _add_column(db: Connection, column: Column[Any], value: str | None) -> None:
    table = column.table
    run(db, f'ALTER TABLE {table.name} ADD "{column.name}" {column.type.compile(db.dialect)}')
    if value:
        run(db, f'UPDATE {table.name} SET "{column.name}" = {value}')
    _set_nullable(db, column)
    for constraint in table.constraints:
        if isinstance(constraint, _ADDED_APART) and column.name in constraint.columns:
            db.execute(AddConstraint(constraint))
    for index in table.indexes:
        if column.name in index.columns:
            index.create(db)


def _set_nullable(db: Connection, column: Column[Any]) -> None:
    altering = f'ALTER TABLE {column.table.name} ALTER "{column.name}"'
    if column.nullable:
        run(db, f"{altering} DROP NOT NULL")
    else:
        run(db, f"{altering} SET NOT NULL")


def _rebuild(
    db: Connection, table: Table, values: Mapping[str, str], *, autoincrement: bool
) -> None:
    """SQLite cannot alter a column or a key, so the rows are copied into a new table."""
    name = table.name
    definition = db.exec_driver_sql(f"SELECT sql FROM sqlite_master WHERE name = '{name}'").scalar()
    had_autoincrement = "AUTOINCREMENT" in str(definition)
    table.dialect_options["sqlite"]["autoincrement"] = had_autoincrement or autoincrement
    table.dialect_options["sqlite"]["with_rowid"] = "WITHOUT ROWID" not in str(definition)
    for index in table.indexes:
        index.drop(db, checkfirst=True)
    # This setting keeps other tables' references from following the table to its new name.
    run(db, "PRAGMA legacy_alter_table = ON")
    run(db, f"ALTER TABLE {name} RENAME TO old", "PRAGMA legacy_alter_table = OFF")
    table.create(db)
    if had_autoincrement:
        # Keep its counter, so that the id of a deleted row is still never used again.
        run(db, f"UPDATE sqlite_sequence SET name = '{name}' WHERE name = 'old'")
    columns = ", ".join(f'"{each}"' for each in values)
    run(db, f"INSERT INTO {name} ({columns}) SELECT {', '.join(values.values())} FROM old")
    run(db, "DROP TABLE old")
