"""What an index holds of one memory, what it proposes, and the filter that it is searched with."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openviking.domain.text import terms


class IndexEntry(NamedTuple):
    """Terms are kept in strings, with a space on both sides, so a look-up builds no set."""

    id: int
    change: int
    name: str
    name_terms: str
    text_terms: str
    # The terms of each request that led to it.
    requests: Sequence[str]
    # Of a card's newest 20 sources. A trajectory is its own one source.
    sources: int
    successes: int
    # One bit for each outcome among them.
    outcomes: int
    dated: float
    harmful: bool = False


class Candidates(NamedTuple):
    entries: Sequence[IndexEntry]
    # By the entries' ids.
    similarities: Mapping[int, float]
    # Why vectors had no part in it, if they should have had.
    notice: str | None = None


@dataclass(frozen=True)
class Filter:
    """`outcome` is a bit of `IndexEntry.outcomes`, or 0 for any. Both dates are included."""

    outcome: int = 0
    since: float = -math.inf
    until: float = math.inf

    @property
    def has_dates(self) -> bool:
        return math.isfinite(self.since) or math.isfinite(self.until)

    def allows(self, entry: IndexEntry) -> bool:
        has_outcome = entry.outcomes & self.outcome == self.outcome
        return has_outcome and self.since <= entry.dated <= self.until


def spaced_terms(text: str) -> str:
    return f" {' '.join(dict.fromkeys(terms(text)))} "


def fact_entry(fact_id: int, text: str, about: str = "") -> IndexEntry:
    """For a fact that is read with no index."""
    requests = [spaced_terms(about)] if about else []
    return IndexEntry(fact_id, 0, f"/{fact_id}", " ", spaced_terms(text), requests, 1, 0, 0, 0)
