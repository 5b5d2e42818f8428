"""Finding memories, in the caller's thread."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from time import perf_counter

from openviking.domain.entries import Filter
from openviking.domain.markdown import split_front_matter
from openviking.domain.paths import VikingPath, folder_of, home
from openviking.domain.text import MAX_QUERY_CHARS, iso_date, well_formed
from openviking.domain.trajectories import read_outcome
from openviking.domain.uris import FOLDERS
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.index.contents import outcome_bit
from openviking.operations.lookup import at_least
from openviking.operations.read.browse import ListItem, check_kind, named_like
from openviking.recall.candidates import Match
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.sources.source import Search
from openviking.results.memories import Hit
from openviking.transcripts.dates import period_in, read_date

MAX_HITS = 1000
SEARCHED = ("experience", "trajectory", "episode", "note", "profile")

When = str | date | None


@dataclass(frozen=True)
class Targets:
    """Limits a search to some folders or memories, and to a least score."""

    paths: Sequence[VikingPath]
    min_score: float = 0

    def admits(self, uri: str, score: float) -> bool:
        path = VikingPath(self.paths[0].scope, tuple(uri.removeprefix("viking://").split("/")))
        return score >= self.min_score and any(target.holds(path) for target in self.paths)

    @property
    def kinds(self) -> list[str]:
        """Trajectories and episodes are searched only if a target is inside their folder."""
        scope = self.paths[0].scope
        folders = {kind: folder_of(scope, kind) for kind in FOLDERS}
        folders["profile"] = home(scope).child("memories", "profile.md")
        folders["episode"] = home(scope).child("sessions")
        kinds = []
        for kind, folder in folders.items():
            is_inside = any(folder.holds(target) for target in self.paths)
            is_above = any(target.holds(folder) for target in self.paths)
            if is_inside or (is_above and kind not in ("trajectory", "episode")):
                kinds.append(kind)
        return kinds


def find(
    engine: Engine,
    query: str,
    kind: str | list[str],
    limit: int,
    only: Filter,
    *,
    explain: bool,
    workplace: Workplace | None = None,
) -> list[Hit]:
    _check_query(query)
    kinds = kind if isinstance(kind, list) else [check_kind(str(kind), (*SEARCHED, "all"))]
    if kinds == ["episode"] and not only.has_dates and (period := period_in(query)):
        query = period.rest.strip() or query
        only = replace(only, since=period.since, until=period.until)
    started = perf_counter()
    search = checked_search(engine, query, SEARCHED if kinds == ["all"] else kinds, limit, only)
    results = engine.reader(workplace).find(search)
    engine.telemetry.metrics.search("find", perf_counter() - started)
    return [hit_of(match, explain=explain) for match in results.matches]


def find_for_a_person(engine: Engine, query: str, kind: str, limit: int) -> list[ListItem]:
    """Those that are named so, and then only those that have its words or clearly its meaning."""
    named = named_like(engine, kind, query, limit)
    if kind == "session" and named:
        return named
    # Sessions are found by their archives' summaries.
    hits = find(
        engine, query, "episode" if kind == "session" else kind, limit, Filter(), explain=True
    )
    items = {each.uri: each for each in named}
    for hit in hits:
        if hit.explanation and (hit.explanation.keyword or hit.explanation.relevant):
            items.setdefault(hit.uri, ListItem(hit.uri, hit.content, score=hit.score))
    return list(items.values())


def find_within(
    engine: Engine, query: str, kind: str | None, limit: int, only: Filter, targets: Targets
) -> list[Hit]:
    """With no `kind`, the targets say which kinds are searched."""
    _check_query(query)
    kinds = kind or targets.kinds
    if not kinds:
        return []
    # The index knows kinds, not folders. For a narrower target, fetch all and filter.
    is_narrow = any(len(target.inside or ()) > 2 for target in targets.paths)
    hits = find(engine, query, kinds, MAX_HITS if is_narrow else limit, only, explain=False)
    return [hit for hit in hits if targets.admits(hit.uri, hit.score)][:limit]


def checked_search(
    engine: Engine, query: str, kinds: Sequence[str], limit: int, only: Filter
) -> Search:
    _check_query(query)
    most = min(at_least(1, "limit", limit), MAX_HITS)
    return Search(without_secrets(engine, well_formed(query[:MAX_QUERY_CHARS])), kinds, most, only)


def without_secrets(engine: Engine, text: str) -> str:
    """An embedding endpoint gets nothing that the ledger would not store."""
    is_sent = engine.config.embedding.dense.provider not in ("local", "none")
    return engine.redact_text(text) if is_sent else text


def hit_of(match: Match, *, explain: bool) -> Hit:
    address = match.address
    why = match.explain() if explain else None
    is_whole = address.kind in ("experience", "trajectory")
    body = split_front_matter(match.text)[1] if is_whole else match.text
    date = iso_date(match.dated) if match.dated else None
    return Hit(address.uri, address.kind, match.score, body, why, date)


def _check_query(query: str) -> None:
    if not isinstance(query, str) or not query.strip():
        raise InputError("The query is empty.")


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
