"""Finds the cards that resemble a trajectory, for the consolidator to show to the learner.

It follows the ledger and not the search index, because a consolidation must see a card that was
written a moment ago. It runs in the worker thread.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from openviking.domain.markdown import split_front_matter
from openviking.domain.similarity import Signature, similarity
from openviking.store import documents
from openviking.store.documents import Document

_CUES_PER_CARD = 5
_SHORTLIST = 40
# A feature that more cards share is ignored, unless it is part of the name being looked up. It
# does not tell cards apart, and counting it would make each look-up linear in the number of cards.
_COMMON = 200


@dataclass(frozen=True)
class _Entry:
    signatures: frozenset[Signature]
    # The ledger's change number when this catalogue first saw the card.
    appeared: int


class Catalogue:
    """An in-memory index of one scope's cards, by the words and tools in their signatures."""

    def __init__(self, scope_id: int) -> None:
        self.cursor = 0
        self._scope_id = scope_id
        self._entries: dict[str, _Entry] = {}
        self._cards_by_feature: dict[str, set[str]] = defaultdict(set)

    def refresh(self, db: Connection) -> None:
        for document in documents.cards_changed_since(db, self._scope_id, self.cursor):
            name = document.address.name
            self.cursor = document.change
            old = self._entries.pop(name, None)
            if old:
                for feature in _features(old.signatures):
                    self._cards_by_feature[feature].discard(name)
            if document.content is not None or document.cues:
                entry = _Entry(_signatures(document), old.appeared if old else document.change)
                self._entries[name] = entry
                for feature in _features(entry.signatures):
                    self._cards_by_feature[feature].add(name)

    def nearest(self, signature: Signature, appeared_after: int = 0) -> list[tuple[float, str]]:
        """Return (score, name) for the similar cards, best first.

        Only cards first seen after the change number `appeared_after` are considered.
        """
        shared: Counter[str] = Counter()
        for feature in signature.features:
            matching = self._cards_by_feature.get(feature, set())
            if feature in signature.name:
                shared.update(dict.fromkeys(matching, 3))
            elif len(matching) <= _COMMON:
                shared.update(matching)
        names = [name for name in shared if self._entries[name].appeared > appeared_after]
        scored = [
            (max(similarity(signature, own) for own in self._entries[name].signatures), name)
            for name in sorted(names, key=lambda name: (-shared[name], name))[:_SHORTLIST]
        ]
        return sorted((pair for pair in scored if pair[0]), key=lambda pair: (-pair[0], pair[1]))


def _signatures(document: Document) -> frozenset[Signature]:
    """Describe a card by its name and Situation, and by a few trajectories that it came from."""
    body = split_front_matter(document.content or "")[1]
    situation = body.partition("## Situation")[2].partition("\n## ")[0]
    cues = list(dict.fromkeys(document.cues))[:_CUES_PER_CARD]
    own = Signature.of(document.address.name, situation)
    return frozenset([own, *(Signature.of(cue.name, cue.task, cue.tools) for cue in cues)])


def _features(signatures: Iterable[Signature]) -> set[str]:
    return {feature for signature in signatures for feature in signature.features}
