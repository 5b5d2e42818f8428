"""Upgrades a ledger of an older format, with one module for each format: `format_N.py`.

A module has up to two steps, and each runs once:

- `upgrade(db)` takes the ledger from format N - 1 to N. It sees the tables and the JSON of that
  time, so it uses only SQL, `json` and `tables.py`, and never changes after its release.
- `finish(db)` is optional. It runs after every `upgrade`, when the ledger has today's shape, so it
  may call the store. It is for what only today's code can derive, such as a card's Markdown.

A ledger calls `migrate` on first use, under the workspace's opening lock or PostgreSQL's schema
lock. All steps and the new format number commit together, so a crash leaves the old format whole.
"""

from importlib import import_module

from sqlalchemy import Connection

from openviking.store.db.database import set_meta, stored_format
from openviking.store.files.workspace import FORMAT_VERSION


def migrate(db: Connection) -> None:
    """The caller commits. With SQLite, it must have turned foreign keys off."""
    missing = range(stored_format(db) + 1, FORMAT_VERSION + 1)
    migrations = [import_module(f"{__name__}.format_{number}") for number in missing]
    for migration in migrations:
        migration.upgrade(db)
    for migration in migrations:
        if hasattr(migration, "finish"):
            migration.finish(db)
    set_meta(db, "format", str(FORMAT_VERSION))
