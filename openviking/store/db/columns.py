"""The column types and helpers that the schema and the migrations share."""

from typing import Any

import sqlalchemy
from sqlalchemy import Column, ForeignKey

# Make PostgreSQL behave as SQLite does: integers have 64 bits, and text is ordered by bytes.
Integer = sqlalchemy.Integer().with_variant(sqlalchemy.BigInteger(), "postgresql")
Text = sqlalchemy.Text().with_variant(sqlalchemy.Text(collation="C"), "postgresql")


def numbered() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def required(name: str, kind: Any, default: object = None) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default)


def link(name: str, table: str, **options: Any) -> Column[Any]:
    return Column(name, ForeignKey(f"{table}.id"), **{"nullable": False, **options})
