"""Whether anything but learning waits for the worker."""

from sqlalchemy import Connection

from openviking.store.files import hand_edits
from openviking.store.work import requests


def has_pending_writes(db: Connection) -> bool:
    """Whether a person's edit or request waits for a round of publishing."""
    return hand_edits.any_owed(db) or requests.any_due(db)
