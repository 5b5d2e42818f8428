"""Format 7: what was published and told, whose words a session has, and unfinished imports."""

from sqlalchemy import Column, Connection, Index

from openviking.store.db.columns import Integer, Text, link, numbered, required
from openviking.store.db.migrations.tables import alter_table, create_table


def upgrade(db: Connection) -> None:
    alter_table(db, "sessions", add=[Column("speaker", Text)])
    alter_table(db, "told", unlink=["card_id"])
    alter_table(db, "stops", unlink=["card_id"])
    alter_table(db, "imports", add=[Column("unread", Text)])
    create_table(
        db,
        "tellings",
        numbered(),
        link("scope_id", "scopes"),
        required("session", Text),
        required("card_id", Integer),
        required("lesson_id", Integer),
        required("wording", Text),
        required("operation", Text),
        Column("text", Text),
        Index("tellings_by_session", "scope_id", "session"),
    )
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
