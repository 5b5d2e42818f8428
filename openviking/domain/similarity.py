"""How alike two intents are, by their words and tools.

It needs no vector, so consolidation never waits for the embedder.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from openviking.domain.text import terms

# A card this similar to a trajectory is relevant to it. Shared tools alone never reach this.
RELEVANT = 0.4
# Work this similar probably concerns one card.
TWIN = 0.55
# The same for two cards compared by their words alone, with no tools to tell them apart.
SAME_WORDS = 0.7

_WEIGHTS = (0.5, 0.3, 0.2)


@dataclass(frozen=True)
class Signature:
    name: frozenset[str]
    about: frozenset[str]
    tools: frozenset[str]

    @classmethod
    def of(cls, name: str, about: str, tools: Iterable[str] = ()) -> "Signature":
        return cls(frozenset(terms(name) or [name]), frozenset(terms(about)), frozenset(tools))

    @property
    def features(self) -> frozenset[str]:
        return self.name | self.about | self.tools


def similarity(a: Signature, b: Signature) -> float:
    """From 0 to 1. A facet that either side lacks is left out, and equal names score 1."""
    if a.name == b.name:
        return 1.0
    facets = zip((a.name, a.about, a.tools), (b.name, b.about, b.tools), _WEIGHTS, strict=True)
    score = total = 0.0
    for ours, theirs, weight in facets:
        if ours and theirs:
            score += weight * len(ours & theirs) / math.sqrt(len(ours) * len(theirs))
            total += weight
    return score / total
