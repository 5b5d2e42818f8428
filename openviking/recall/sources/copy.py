"""One source's cards as a trigger file has them, for a process that cannot open the ledger."""

from collections.abc import Callable, Collection, Sequence

from openviking.advice.cards import ReadCard
from openviking.advice.requests import Nearness
from openviking.domain.entries import Candidates, IndexEntry, fact_entry
from openviking.domain.uris import Scope, card_address
from openviking.recall.sources.source import CurrentMemory, Search


class CopiedSource:
    """It has no index. `nearness` may ask a server."""

    def __init__(
        self,
        name: str,
        scope: Scope,
        cards: Sequence[ReadCard],
        nearness: Callable[[str], Nearness],
    ) -> None:
        self.name = name
        self._scope = scope
        self._cards = {card.entry.id: card for card in cards}
        self._nearness = nearness
        self._proposed: dict[int, CurrentMemory] = {}

    def cards(self) -> list[ReadCard]:
        return list(self._cards.values())

    def card(self, card_id: int) -> ReadCard | None:
        return self._cards.get(card_id)

    def profile(self) -> ReadCard | None:
        return next((card for card in self._cards.values() if card.is_profile), None)

    def candidates(self, search: Search, terms: Sequence[str], most: int) -> Candidates:
        return Candidates(self._propose(self._memories(search), terms, []), {})

    def current(self, entries: Collection[IndexEntry]) -> dict[int, CurrentMemory]:
        return {entry.id: self._proposed[entry.id] for entry in entries}

    def nearness(self, prompt: str) -> Nearness:
        return self._nearness(prompt)

    def _memories(self, search: Search) -> list[CurrentMemory]:
        every = []
        for card in self._cards.values():
            address = card_address(self._scope, card.name)
            if address.kind not in search.kinds:
                continue
            if card.is_profile:
                for fact in card.lessons:
                    entry = fact_entry(-fact.lesson, fact.text, fact.about)
                    every.append(CurrentMemory(address, fact.text, entry, is_fact=True))
            else:
                every.append(CurrentMemory(address, "", card.entry))
        return every

    def _propose(
        self, every: Sequence[CurrentMemory], terms: Sequence[str], near: Sequence[CurrentMemory]
    ) -> list[IndexEntry]:
        found = {each.entry.id: each for each in every if _has_any(each.entry, terms)}
        found |= {each.entry.id: each for each in near}
        self._proposed |= found
        return [each.entry for each in found.values()]


def _has_any(entry: IndexEntry, terms: Sequence[str]) -> bool:
    held = "".join([entry.name_terms, entry.text_terms, *entry.requests])
    return any(f" {term} " in held for term in terms)
