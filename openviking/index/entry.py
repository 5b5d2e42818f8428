"""What the keyword index holds of one memory, and the filter that it can be searched with."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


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
