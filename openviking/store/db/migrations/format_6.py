"""Format 6: guards and their stops, routines, and what trajectories note of requests and commands.

Stored values gain only optional fields and new kinds, which an older release could not read.
"""

from sqlalchemy import Boolean, Column, Connection

from openviking.store.db.columns import Integer, Text, link, required
from openviking.store.db.migrations.tables import create_table


def upgrade(db: Connection) -> None:
    create_table(
        db,
        "stops",
        link("scope_id", "scopes", primary_key=True),
        Column("session", Text, primary_key=True),
        link("card_id", "cards", primary_key=True),
        Column("lesson_id", Integer, primary_key=True),
        required("calls", Integer),
        required("is_overridden", Boolean),
        required("is_cleared", Boolean),
        sqlite_with_rowid=False,
    )
