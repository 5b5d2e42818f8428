"""Choosing the cards that a consolidation request shows, from the ledger and not the index."""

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
# A feature that this many cards share tells nothing, and would make each look-up linear.
_COMMON = 200


@dataclass(frozen=True)
class _Entry:
    signatures: frozenset[Signature]
    # The change at which this catalogue first saw the card.
    appeared: int


class Catalogue:
    """The signatures of one scope's cards."""

    def __init__(self, scope_id: int) -> None:
        self.cursor = 0
        self._scope_id = scope_id
        self._entries: dict[str, _Entry] = {}
        self._holders: dict[str, set[str]] = defaultdict(set)

    def refresh(self, db: Connection) -> None:
        for document in documents.cards_changed_since(db, self._scope_id, self.cursor):
            name, self.cursor = document.address.name, document.change
            old = self._entries.pop(name, None)
            for feature in _features(old.signatures if old else ()):
                self._holders[feature].discard(name)
            if document.content is not None or document.cues:
                entry = _Entry(_signatures(document), old.appeared if old else document.change)
                self._entries[name] = entry
                for feature in _features(entry.signatures):
                    self._holders[feature].add(name)

    def nearest(self, signature: Signature, appeared_after: int = 0) -> list[tuple[float, str]]:
        """Scores above 0 with their cards' names, best first."""
        shared: Counter[str] = Counter()
        for feature in signature.features:
            holders = self._holders.get(feature, set())
            if feature in signature.name or len(holders) <= _COMMON:
                shared.update(dict.fromkeys(holders, 3 if feature in signature.name else 1))
        names = [name for name in shared if self._entries[name].appeared > appeared_after]
        scored = [
            (max(similarity(signature, own) for own in self._entries[name].signatures), name)
            for name in sorted(names, key=lambda name: (-shared[name], name))[:_SHORTLIST]
        ]
        return sorted((pair for pair in scored if pair[0]), key=lambda pair: (-pair[0], pair[1]))


def _signatures(document: Document) -> frozenset[Signature]:
    """A card is like what it says it is for, and like the trajectories that led to it."""
    body = split_front_matter(document.content or "")[1]
    situation = body.partition("## Situation")[2].partition("\n## ")[0]
    cues = list(dict.fromkeys(document.cues))[:_CUES_PER_CARD]
    own = Signature.of(document.address.name, situation)
    return frozenset([own, *(Signature.of(cue.name, cue.task, cue.tools) for cue in cues)])


def _features(signatures: Iterable[Signature]) -> set[str]:
    return {feature for signature in signatures for feature in signature.features}
