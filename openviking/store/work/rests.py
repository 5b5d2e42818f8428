"""The rest that the model's endpoint has asked for, which holds for every process."""

import json
import time

from sqlalchemy import Connection

from openviking.store.db.database import get_meta, set_meta

_KEY = "rest"


def seconds_left(db: Connection, endpoint: str) -> float:
    resting, until = json.loads(get_meta(db, _KEY) or '["", 0]')
    return max(0, float(until) - time.time()) if resting == endpoint else 0


def begin(db: Connection, endpoint: str, seconds: float) -> None:
    if seconds > seconds_left(db, endpoint):
        set_meta(db, _KEY, json.dumps([endpoint, time.time() + seconds]))


def end(db: Connection) -> None:
    """For a person who retries, and may have raised the endpoint's limit."""
    if get_meta(db, _KEY):
        set_meta(db, _KEY, "")
