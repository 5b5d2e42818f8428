"""Format 6: routines, the handbook step, and what trajectories note of requests and commands.

Stored values gain only optional fields and new kinds, which an older release could not read.
"""

from sqlalchemy import Connection


def upgrade(db: Connection) -> None:
    """No table changes."""
