"""Format 2 adds the server's tables, hand edits, and what restores a ledger from its folder."""

from sqlalchemy import Boolean, Column, Connection, Double

from openviking.store.db.columns import Integer, Text, link, numbered, required
from openviking.store.db.migrations.tables import alter_table, create_table, run


def upgrade(db: Connection) -> None:
    alter_table(
        db,
        "sessions",
        add=[Column("used", Text), required("deleted", Boolean), required("updated_at", Double)],
        fill={"deleted": "false", "updated_at": "created_at"},
    )
    alter_table(db, "archives", add=[Column("imported", Text)])
    alter_table(db, "tasks", add=[Column("trace", Text)])
    alter_table(db, "documents", add=[required("dated", Double)], fill={"dated": "0"})
    alter_table(db, "trajectories", nullable={"task_id": True})
    _create_tables(db)
    run(
        db,
        """UPDATE documents SET dated = coalesce(
            (SELECT max(occurred_at) FROM card_sources WHERE card_id = documents.id),
            (SELECT occurred_at FROM trajectories JOIN tasks ON tasks.id = task_id
                JOIN archives ON archives.id = archive_id WHERE trajectories.id = documents.id),
            0)""",
        # Each archive's folder is written again, now with an archive.json.
        "UPDATE archives SET filed = false",
        """UPDATE archives SET imported = found.identities
            FROM (SELECT session_id, group_concat(identity, char(10)) AS identities FROM seen
                JOIN sessions ON sessions.id = session_id WHERE identity != head
                GROUP BY session_id) AS found
            WHERE found.session_id = archives.session_id AND number = 1""",
        # The last identity of a session's first archive becomes its head when it is restored.
        """UPDATE archives SET imported = coalesce(imported || char(10), '') || head FROM sessions
            WHERE sessions.id = session_id AND number = 1 AND head IS NOT NULL""",
    )


def _create_tables(db: Connection) -> None:
    create_table(
        db,
        "api_keys",
        Column("id", Text, primary_key=True),
        Column("digest", Text, nullable=False, unique=True),
        required("account", Text),
        required("name", Text),
        required("created_at", Double),
    )
    create_table(
        db,
        "hand_edits",
        numbered(),
        Column("path", Text, nullable=False, unique=True),
        Column("problem", Text, index=True),
        sqlite_autoincrement=True,
    )
    create_table(
        db,
        "staged",
        link("scope_id", "scopes", primary_key=True),
        Column("part", Text, primary_key=True),
        Column("position", Integer, primary_key=True),
        required("body", Text),
        Column("created_at", Double, nullable=False, index=True),
    )
