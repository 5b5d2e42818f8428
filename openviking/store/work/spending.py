"""The tokens spent on the model today, by every process of the workspace. A day is UTC's."""

import json
import time

from sqlalchemy import Connection

from openviking.store.db.database import get_meta, set_meta

_KEY = "spent"
_DAY_SECONDS = 86_400


def today() -> int:
    return int(time.time() // _DAY_SECONDS)


def end_of(day: int) -> float:
    return (day + 1) * _DAY_SECONDS


def spent_on(db: Connection, day: int) -> int:
    counted_day, tokens = json.loads(get_meta(db, _KEY) or "[0, 0]")
    return int(tokens) if counted_day == day else 0


def add(db: Connection, day: int, tokens: int) -> None:
    """A correction for a day that has ended is dropped."""
    if day == today():
        set_meta(db, _KEY, json.dumps([day, max(0, spent_on(db, day) + tokens)]))
