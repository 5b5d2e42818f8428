"""Format 7: what was published, whose words a session has, and the use of published lessons."""

from sqlalchemy import Column, Connection

from openviking.store.db.columns import Integer, Text, required
from openviking.store.db.migrations.tables import alter_table, create_table


def upgrade(db: Connection) -> None:
    alter_table(db, "sessions", add=[Column("speaker", Text)])
    alter_table(db, "told", unlink=["card_id"])
    alter_table(db, "stops", unlink=["card_id"])
    create_table(
        db,
        "publications",
        Column("project", Text, primary_key=True),
        Column("publisher", Text, primary_key=True),
        Column("mark", Text, primary_key=True),
        Column("place", Text, primary_key=True),
        required("card_id", Integer),
        required("lesson_id", Integer),
        sqlite_with_rowid=False,
    )
