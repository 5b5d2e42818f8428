"""Finding memories and recalling lessons, in the caller's thread."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from time import perf_counter

from openviking.domain.lessons import Lesson
from openviking.domain.paths import VikingPath, folder_of, home
from openviking.domain.text import MAX_QUERY_CHARS, well_formed
from openviking.domain.trajectories import read_outcome
from openviking.domain.uris import FOLDERS, PROFILE
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.index.contents import outcome_bit
from openviking.index.entry import Filter
from openviking.index.ranking import Match, Results
from openviking.operations.evaluate.effects import exposure_for
from openviking.operations.lookup import at_least
from openviking.operations.read.browse import ListItem, check_kind, named_like
from openviking.recall.compose import MOST_FACTS, RUNNERS_UP, compose, hit_of
from openviking.recall.playbooks import as_stored
from openviking.results.memories import Hit, Recall
from openviking.store import documents
from openviking.store.cards import cards
from openviking.store.scopes import find_scope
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
    engine: Engine, query: str, kind: str, limit: int, only: Filter, *, explain: bool
) -> list[Hit]:
    results = _search(engine, "find", query, kind, limit, only)
    return [hit_of(match, explain) for match in results.matches]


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
    results = _search(engine, "find", query, kinds, MAX_HITS if is_narrow else limit, only)
    hits = [hit_of(match, explain=False) for match in results.matches]
    return [hit for hit in hits if targets.admits(hit.uri, hit.score)][:limit]


def recall(
    engine: Engine,
    query: str,
    budget: int,
    limit: int,
    only: Filter,
    *,
    session_id: str | None,
    explain: bool,
    targets: Targets | None = None,
) -> Recall:
    expose = exposure_for(engine, session_id)
    candidates = at_least(1, "limit", limit) + RUNNERS_UP
    results = _search(engine, "recall", query, "experience", candidates, only)
    facts = _facts_for(engine, query)
    if engine.config.memory.holdout.rate_for(session_id) == 1:
        facts = _written_by_people(engine, facts)
    facts = _shared_rules_for(engine, query) + facts
    if targets:
        admitted = [
            each for each in results.matches if targets.admits(each.address.uri, each.score)
        ]
        results = replace(results, matches=admitted)
        # A fact's score is not comparable with a card's, so it counts as a full match.
        facts = [each for each in facts if targets.admits(each.address.uri, 1)]
    at_least(0, "budget", budget)
    read = partial(_lessons_of, engine)
    return compose(query[:MAX_QUERY_CHARS], results, budget, limit, explain, expose, facts, read)


def _lessons_of(engine: Engine, card: Match) -> list[Lesson]:
    with engine.ledger.read() as db:
        stored = cards.by_id(db, card.id)
        is_own = stored.address.scope == engine.scope
        known = stored.card if is_own else engine.shared_cards(db).seen(stored.card)
    return as_stored(card.lessons, known.lessons)


def _written_by_people(engine: Engine, facts: Sequence[Match]) -> list[Match]:
    with engine.ledger.read() as db:
        profile = cards.load(db, find_scope(db, engine.scope), engine.scope, PROFILE).card
    protected = {lesson.text for lesson in profile.lessons if lesson.protected}
    return [fact for fact in facts if fact.text in protected]


def _check_query(query: str) -> None:
    if not isinstance(query, str) or not query.strip():
        raise InputError("The query is empty.")


def _search(
    engine: Engine, operation: str, query: str, kind: str | Sequence[str], limit: int, only: Filter
) -> Results:
    _check_query(query)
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
        engine.config.memory.shared_min_users,
    )
    engine.telemetry.metrics.search(operation, perf_counter() - started)
    return results


def _facts_for(engine: Engine, query: str) -> list[Match]:
    with engine.ledger.read() as db:
        if not documents.count(db, find_scope(db, engine.scope), "profile"):
            return []
    text = well_formed(query[:MAX_QUERY_CHARS])
    return engine.index.search(engine.scope, ["profile"], text, Filter(), 3 * MOST_FACTS).matches


def _shared_rules_for(engine: Engine, query: str) -> list[Match]:
    with engine.ledger.read() as db:
        profiles = engine.shared_cards(db).all("profile")
    if not profiles:
        return []
    readable = {lesson.text for lesson in profiles[0].card.lessons}
    found = _facts_for(engine.within(engine.scope.shared), query)
    return [replace(each, address=profiles[0].address) for each in found if each.text in readable]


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
