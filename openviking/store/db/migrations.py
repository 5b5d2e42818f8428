"""Upgrades a ledger of an older format to this release's, in one transaction.

A ledger calls it on first use, under the workspace's opening lock or PostgreSQL's schema lock.
"""

from sqlalchemy import Connection, Table, inspect, select
from sqlalchemy.schema import CreateColumn

from openviking.store.db import schema
from openviking.store.db.database import set_meta
from openviking.store.db.schema import meta
from openviking.store.files.workspace import FORMAT_VERSION
from openviking.store.sessions import live_messages

# A key in `meta` that is set until the summaries of an older format have been made searchable.
OWES_EPISODES = "owes episodes"

# For each format version, the tables whose shape changed in it.
_ALTERED = {
    2: (schema.sessions, schema.archives, schema.tasks, schema.documents, schema.trajectories),
    3: (schema.tasks, schema.documents, schema.revisions),
    4: (
        schema.sessions,
        schema.archives,
        schema.messages,
        schema.tasks,
        schema.lesson_sources,
        schema.origins,
        schema.scopes,
        schema.api_keys,
    ),
}
_TO_2 = (
    """UPDATE documents SET dated = coalesce(
        (SELECT max(occurred_at) FROM card_sources WHERE card_id = documents.id),
        (SELECT occurred_at FROM trajectories JOIN tasks ON tasks.id = task_id
            JOIN archives ON archives.id = archive_id WHERE trajectories.id = documents.id),
        0)""",
    "UPDATE sessions SET updated_at = created_at",
    "UPDATE archives SET filed = 0",
    """UPDATE archives SET imported = found.identities
        FROM (SELECT session_id, group_concat(identity, char(10)) AS identities FROM seen
            JOIN sessions ON sessions.id = session_id WHERE identity != head
            GROUP BY session_id) AS found
        WHERE found.session_id = archives.session_id AND number = 1""",
    # The last identity of a session's first archive becomes its head when it is restored.
    """UPDATE archives SET imported = coalesce(imported || char(10), '') || head FROM sessions
        WHERE sessions.id = session_id AND number = 1 AND head IS NOT NULL""",
)

# Format 3 is the first that PostgreSQL has held.
_POSTGRES_TO_4 = (
    "ALTER TABLE messages DROP COLUMN open",
    "DROP INDEX ix_tasks_session_id",
)


def migrate_postgres(db: Connection) -> None:
    """The caller commits."""
    for statement in _POSTGRES_TO_4:
        db.exec_driver_sql(statement)
    schema.metadata.create_all(db)
    for table in _ALTERED[4]:
        _extend(db, table)
    _fill_in_4(db)
    set_meta(db, "format", str(FORMAT_VERSION))


def migrate_sqlite(db: Connection) -> None:
    version = int(db.scalar(select(meta.c.value).where(meta.c.key == "format")) or 1)
    if version >= FORMAT_VERSION:
        return
    # These settings let a table be replaced without checking or rewriting the references to it.
    db.exec_driver_sql("PRAGMA foreign_keys = OFF")
    db.exec_driver_sql("PRAGMA legacy_alter_table = ON")
    db.exec_driver_sql("BEGIN IMMEDIATE")
    altered: list[Table] = []
    for changed_in, tables in _ALTERED.items():
        if changed_in > version:
            altered += tables
    for table in dict.fromkeys(altered):
        if inspect(db).has_table(table.name):
            _recreate(db, table)
    schema.metadata.create_all(db)
    if version < 2:
        for statement in _TO_2:
            db.exec_driver_sql(statement)
    if version < 3:
        db.exec_driver_sql("UPDATE tasks SET queued_at = created_at")
        db.execute(meta.insert(), {"key": OWES_EPISODES, "value": "yes"})
    _fill_in_4(db)
    set_meta(db, "format", str(FORMAT_VERSION))
    db.commit()
    # Discard the connection, so that the ledger never works with the settings made above.
    db.invalidate()
    db.rollback()


def _fill_in_4(db: Connection) -> None:
    db.execute(schema.tasks.update().values(card_scope_id=schema.tasks.c.scope_id))
    messages = schema.messages.c
    uncommitted = select(messages.session_id).where(messages.archive_id.is_(None)).distinct()
    for session_id in db.scalars(uncommitted).all():
        live_messages.recount(db, session_id)


def _extend(db: Connection, table: Table) -> None:
    """Add the columns and indexes that a PostgreSQL table lacks. Required columns start at 0."""
    there = {found["name"] for found in inspect(db).get_columns(table.name)}
    for column in table.c:
        if column.name not in there:
            added = f"ALTER TABLE {table.name} ADD {CreateColumn(column).compile(db)}"
            db.exec_driver_sql(added if column.nullable else f"{added} DEFAULT '0'")
            db.exec_driver_sql(f'ALTER TABLE {table.name} ALTER "{column.name}" DROP DEFAULT')
    for index in table.indexes:
        index.create(db, checkfirst=True)


def _recreate(db: Connection, table: Table) -> None:
    """SQLite cannot alter a column, so the rows are copied into a table of today's shape."""
    old = inspect(db)
    kept = {found["name"] for found in old.get_columns(table.name)}
    for index in old.get_indexes(table.name):
        db.exec_driver_sql(f"DROP INDEX {index['name']}")
    db.exec_driver_sql(f"ALTER TABLE {table.name} RENAME TO old")
    table.create(db)
    values = []
    for column in table.c:
        if column.name in kept:
            values.append(f'"{column.name}"')
        elif column.nullable:
            values.append("NULL")
        else:
            values.append("0")
    db.exec_driver_sql(f"INSERT INTO {table.name} SELECT {', '.join(values)} FROM old")
    db.exec_driver_sql("DROP TABLE old")
