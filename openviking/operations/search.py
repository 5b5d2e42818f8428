"""Checking a search's arguments."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from time import perf_counter

from openviking.client.sessions import at_least
from openviking.domain.text import MAX_QUERY_CHARS, well_formed
from openviking.domain.trajectories import read_outcome
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.index.contents import outcome_bit
from openviking.index.entry import Filter
from openviking.index.ranking import Match, Results
from openviking.operations.browse import check_kind
from openviking.operations.effects import exposure_for
from openviking.recall.compose import MOST_FACTS, RUNNERS_UP, compose
from openviking.results.memories import Recall
from openviking.store import documents
from openviking.store.scopes import find_scope
from openviking.transcripts.dates import period_in, read_date

MAX_HITS = 1000
SEARCHED = ("experience", "trajectory", "episode", "note", "profile")

When = str | date | None


def search(
    engine: Engine, operation: str, query: str, kind: str | Sequence[str], limit: int, only: Filter
) -> Results:
    if not isinstance(query, str) or not query.strip():
        raise InputError("The query is empty.")
    kinds = kind if isinstance(kind, list) else [check_kind(str(kind), (*SEARCHED, "all"))]
    if kinds == ["episode"] and not only.has_dates and (period := period_in(query)):
        query = period.rest.strip() or query
        only = replace(only, since=period.since, until=period.until)
    started = perf_counter()
    results = engine.index.search(
        engine.scope,
        SEARCHED if kinds == ["all"] else kinds,
        well_formed(query[:MAX_QUERY_CHARS]),
        only,
        min(at_least(1, "limit", limit), MAX_HITS),
    )
    engine.telemetry.metrics.search(operation, perf_counter() - started)
    return results


def recall(
    engine: Engine,
    query: str,
    budget: int,
    limit: int,
    only: Filter,
    *,
    session_id: str | None,
    explain: bool,
    is_wanted: Callable[[Match], bool] = lambda match: True,
) -> Recall:
    expose = exposure_for(engine, session_id)
    weighed = at_least(1, "limit", limit) + RUNNERS_UP
    results = search(engine, "recall", query, "experience", weighed, only)
    results = replace(results, matches=list(filter(is_wanted, results.matches)))
    facts = list(filter(is_wanted, _facts_for(engine, query)))
    return compose(results, at_least(0, "budget", budget), limit, explain, expose, facts)


def _facts_for(engine: Engine, query: str) -> list[Match]:
    with engine.ledger.read() as db:
        if not documents.count(db, find_scope(db, engine.scope), "profile"):
            return []
    text = well_formed(query[:MAX_QUERY_CHARS])
    return engine.index.search(engine.scope, ["profile"], text, Filter(), 3 * MOST_FACTS).matches


def read_filter(outcome: str | None, since: When, until: When) -> Filter:
    """A day with no time of day is included whole, at both ends."""
    if isinstance(since, str) and (period := period_in(since)) and not period.rest.strip():
        since = datetime.fromtimestamp(period.since, UTC)
    if isinstance(until, str) and (period := period_in(until)) and not period.rest.strip():
        until = datetime.fromtimestamp(period.until, UTC)
    start, end = (read_date(w.isoformat() if isinstance(w, date) else w) for w in (since, until))
    has_time = isinstance(until, datetime) or re.search(r":|\d{9}", str(until))
    if end and end.time() == time.min and not has_time:
        end += timedelta(days=1, microseconds=-1)
    if start and end and start > end:
        raise InputError(f"The date {since} is after {until}, so nothing could match.")
    first = start.timestamp() if start else -math.inf
    last = end.timestamp() if end else math.inf
    return Filter(outcome_bit(read_outcome(outcome)), first, last)
