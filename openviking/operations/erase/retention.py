"""Deletes the sessions that are older than `memory.session_retention_days`. Their lessons stay."""

import time
from itertools import groupby
from operator import attrgetter

from openviking.engine import Engine
from openviking.operations.erase.delete import delete
from openviking.store.sessions import session_facts

# So that a first run on a large workspace lets other writers in.
_AT_ONCE = 50


def expire(engine: Engine) -> int:
    """In every scope. Returns how many went."""
    days = engine.config.memory.session_retention_days
    if not (days and engine.ledger.exists):
        return 0
    with engine.ledger.read() as db:
        old = session_facts.ended_before(db, time.time() - days * 86_400)
    deleted = 0
    for scope, group in groupby(old, attrgetter("scope")):
        own = list(group)
        for start in range(0, len(own), _AT_ONCE):
            deleted += delete(engine.within(scope), own[start : start + _AT_ONCE], for_good=True)
    return deleted
