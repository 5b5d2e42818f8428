"""What a reader asks of a source of cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from openviking.advice.cards import ReadCard
from openviking.advice.requests import Nearness
from openviking.domain.entries import Candidates, Filter, IndexEntry
from openviking.domain.uris import Address


@dataclass(frozen=True)
class Search:
    text: str
    # Kinds of memory. The profile is found by its facts, and a note by its sections.
    kinds: Sequence[str]
    limit: int
    only: Filter = field(default_factory=Filter)


class CurrentMemory(NamedTuple):
    address: Address
    text: str
    entry: IndexEntry
    is_fact: bool = False


class CardSource(Protocol):
    @property
    def name(self) -> str: ...

    def cards(self) -> Sequence[ReadCard]:
        """The profile and the newest cards, with their trusted lessons."""

    def card(self, card_id: int) -> ReadCard | None:
        """Any card, however old."""

    def profile(self) -> ReadCard | None: ...

    def candidates(self, search: Search, terms: Sequence[str], most: int) -> Candidates:
        """About `most` of each kind by their words, and as many by their meaning."""

    def current(self, entries: Collection[IndexEntry]) -> Mapping[int, CurrentMemory]:
        """By their ids, these candidates as they are now. Those that have gone are left out."""

    def nearness(self, prompt: str) -> Nearness:
        """It is empty if this source has no vectors."""
