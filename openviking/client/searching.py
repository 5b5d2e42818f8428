"""Checking a search's arguments."""

import math
import re
from datetime import date, datetime, time, timedelta
from time import perf_counter

from openviking.client.browsing import check_kind
from openviking.client.engine import Engine
from openviking.client.sessions import at_least
from openviking.domain.text import MAX_QUERY_CHARS, well_formed
from openviking.domain.trajectories import read_outcome
from openviking.domain.uris import FOLDERS
from openviking.errors import InputError
from openviking.index.contents import outcome_bit
from openviking.index.entry import Filter
from openviking.index.ranking import Results
from openviking.transcripts.dates import read_date

MAX_HITS = 1000

When = str | date | None


def search(
    engine: Engine, operation: str, query: str, kind: str, limit: int, only: Filter
) -> Results:
    if not isinstance(query, str) or not query.strip():
        raise InputError("The query is empty.")
    kind = check_kind(kind, (*FOLDERS, "all"))
    started = perf_counter()
    results = engine.index.search(
        engine.scope,
        list(FOLDERS) if kind == "all" else [kind],
        well_formed(query[:MAX_QUERY_CHARS]),
        only,
        min(at_least(1, "limit", limit), MAX_HITS),
    )
    engine.telemetry.metrics.search(operation, perf_counter() - started)
    return results


def read_filter(outcome: str | None, since: When, until: When) -> Filter:
    """A day with no time of day is included whole, at both ends."""
    start, end = (read_date(w.isoformat() if isinstance(w, date) else w) for w in (since, until))
    has_time = isinstance(until, datetime) or re.search(r":|\d{9}", str(until))
    if end and end.time() == time.min and not has_time:
        end += timedelta(days=1, microseconds=-1)
    if start and end and start > end:
        raise InputError(f"The date {since} is after {until}, so nothing could match.")
    first, last = start.timestamp() if start else -math.inf, end.timestamp() if end else math.inf
    return Filter(outcome_bit(read_outcome(outcome)), first, last)
