"""Format 3 adds review, undo, forget, notes, episodes and holdouts. PostgreSQL starts with it."""

from sqlalchemy import Boolean, Column, Connection, Double

from openviking.store.db.columns import Integer, Text, link, numbered, required
from openviking.store.db.migrations.tables import alter_table, create_table, run
from openviking.store.sessions import sessions


def upgrade(db: Connection) -> None:
    alter_table(
        db,
        "tasks",
        add=[
            required("review", Boolean),
            required("user_memory", Boolean),
            required("round", Integer),
            Column("former_import_id", Text),
            required("queued_at", Double),
        ],
        fill={"review": "false", "user_memory": "false", "round": "0", "queued_at": "created_at"},
    )
    alter_table(
        db,
        "documents",
        add=[
            Column("parent_id", Integer, index=True),
            Column("harmful", Boolean, nullable=False, index=True),
        ],
        fill={"harmful": "false"},
    )
    alter_table(
        db,
        "revisions",
        add=[
            Column("import_id", Text, index=True),
            Column("details", Text),
            Column("review", Text),
        ],
        sqlite_autoincrement=True,
    )
    run(
        db,
        "CREATE INDEX ix_revisions_step_id ON revisions (step_id)",
        "CREATE INDEX revisions_by_review ON revisions (review, card_id)",
    )
    _create_tables(db)


def finish(db: Connection) -> None:
    """Make each archive's summary an episode."""
    sessions.index_summaries(db)


def _create_tables(db: Connection) -> None:
    create_table(
        db,
        "exposures",
        link("scope_id", "scopes", primary_key=True),
        Column("session", Text, primary_key=True),
        link("card_id", "cards", primary_key=True),
        required("withheld", Boolean),
        required("rate", Double),
        Column("succeeded", Boolean),
        sqlite_with_rowid=False,
    )
    create_table(
        db,
        "forgotten",
        link("scope_id", "scopes", primary_key=True),
        Column("identity", Text, primary_key=True),
        link("session_id", "sessions"),
        required("whole", Boolean),
        sqlite_with_rowid=False,
    )
    create_table(
        db,
        "origins",
        link("scope_id", "scopes", primary_key=True),
        Column("origin", Text, primary_key=True),
        required("digest", Text),
        link("document_id", "documents", index=True),
    )
    create_table(
        db,
        "requests",
        numbered(),
        link("scope_id", "scopes"),
        required("action", Text),
        required("arguments", Text),
        required("state", Text),
        Column("result", Text),
        Column("error_kind", Text),
        Column("error", Text),
        required("not_before", Double),
        required("created_at", Double),
        sqlite_autoincrement=True,
    )
    create_table(
        db,
        "trials",
        link("scope_id", "scopes", primary_key=True),
        link("card_id", "cards", primary_key=True),
        Column("rate", Double, primary_key=True),
        Column("withheld", Boolean, primary_key=True),
        required("sessions", Integer),
        required("successes", Integer),
    )
