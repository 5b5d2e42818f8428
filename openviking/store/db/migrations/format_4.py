"""Format 4 adds shared scopes, feedback, advice, limited keys, and appends of constant cost."""

from sqlalchemy import Boolean, Column, Connection, Double, Index, text

from openviking.store.db.columns import Integer, Text, link, required
from openviking.store.db.migrations.tables import alter_table, create_table, run
from openviking.store.sessions import live_messages


def upgrade(db: Connection) -> None:
    alter_table(
        db,
        "sessions",
        add=[
            required("live_messages", Integer),
            required("live_bytes", Integer),
            Column("auto_commit_tokens", Integer),
        ],
        fill={"live_messages": "0", "live_bytes": "0"},
    )
    alter_table(
        db,
        "archives",
        add=[Column("reading", Text), required("is_folded", Boolean)],
        fill={"is_folded": "false"},
    )
    alter_table(
        db,
        "tasks",
        add=[required("card_scope_id", Integer), Column("progress", Text)],
        fill={"card_scope_id": "scope_id"},
    )
    alter_table(db, "origins", add=[Column("folder", Text)])
    alter_table(db, "api_keys", add=[Column(name, Text) for name in ("project", "user", "role")])
    run(
        db,
        "ALTER TABLE messages DROP COLUMN open",
        "DROP INDEX ix_tasks_session_id",
        "CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id)",
        "CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status)",
        "CREATE INDEX archives_by_digest ON archives (session_id, digest, number)",
        "CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number)",
        "CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id)",
        "CREATE INDEX scopes_by_project ON scopes (account, project)",
    )
    _create_tables(db)


def finish(db: Connection) -> None:
    """Derive the size and the open calls of each session's uncommitted messages."""
    uncommitted = text("SELECT DISTINCT session_id FROM messages WHERE archive_id IS NULL")
    for session_id in db.scalars(uncommitted).all():
        live_messages.recount(db, session_id)


def _create_tables(db: Connection) -> None:
    create_table(
        db,
        "controls",
        link("scope_id", "scopes", primary_key=True),
        Column("session", Text, primary_key=True),
        required("withheld", Boolean),
        required("rate", Double),
        Column("succeeded", Boolean),
        sqlite_with_rowid=False,
    )
    create_table(
        db,
        "feedback",
        link("session_id", "sessions", primary_key=True),
        Column("score", Double),
        required("comment", Text),
        required("is_shared", Boolean),
        Column("imported_outcome", Text),
        required("changes", Integer),
    )
    create_table(
        db,
        "open_calls",
        link("session_id", "sessions", primary_key=True),
        Column("call", Text, primary_key=True),
        Column("seq", Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    create_table(
        db,
        "sightings",
        link("trajectory_id", "trajectories", primary_key=True),
        Column("key", Text, primary_key=True),
        link("scope_id", "scopes"),
        required("occurred_at", Double),
        Index("sightings_by_key", "scope_id", "key", "occurred_at"),
        sqlite_with_rowid=False,
    )
    create_table(
        db,
        "told",
        link("scope_id", "scopes", primary_key=True),
        Column("session", Text, primary_key=True),
        Column("agent", Text, primary_key=True),
        link("card_id", "cards", primary_key=True),
        Column("lesson_id", Integer, primary_key=True),
        required("shown", Boolean),
        required("is_current", Boolean),
        sqlite_with_rowid=False,
    )
    create_table(
        db,
        "vocabulary",
        Column("key", Integer, primary_key=True, autoincrement=False),
        link("scope_id", "scopes", primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
