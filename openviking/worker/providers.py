"""Providers build one consolidation request and attribute its reply. They never guess a source."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from openviking.domain.cards import Card
from openviking.domain.edits import Edit
from openviking.domain.steps import Bucket, Step
from openviking.domain.trajectories import Source
from openviking.learning.learner import Consolidation, ConsolidationRequest


@dataclass(frozen=True)
class Attributed:
    """An edit with its sources. The labels that named them go no further than the provider."""

    edit: Edit
    sources: Sequence[Source]
    fallback: bool = False


class Provider(Protocol):
    @property
    def bucket(self) -> Bucket: ...

    def request(self, cards: Sequence[Card], essential: int) -> ConsolidationRequest: ...

    def attribute(
        self, reply: Consolidation, relevant: Collection[str], step: Step
    ) -> list[Attributed]:
        """`relevant` names the candidates that passed the relevance threshold."""


@dataclass(frozen=True)
class PerTrajectoryProvider:
    source: Source
    bucket: Bucket = "experience_single"

    def request(self, cards: Sequence[Card], essential: int) -> ConsolidationRequest:
        return ConsolidationRequest([self.source], cards, essential)

    def attribute(
        self, reply: Consolidation, relevant: Collection[str], step: Step
    ) -> list[Attributed]:
        edits = [proposal.edit for proposal in reply.proposals if not proposal.edit.is_empty]
        # A reply with a dropped item tried to say something else, so it earns no fallback.
        if edits or step.remarks or len(relevant) != 1:
            return [Attributed(edit, [self.source]) for edit in edits]
        shown = (card.name for card in reply.shown if card.name in relevant)
        return [Attributed(Edit(name), [self.source], fallback=True) for name in shown]


@dataclass(frozen=True)
class BatchProvider:
    sources: Sequence[Source]
    bucket: Bucket = "experience_batch"

    @property
    def _labelled(self) -> dict[str, Source]:
        return {f"T{number}": source for number, source in enumerate(self.sources, 1)}

    def request(self, cards: Sequence[Card], essential: int) -> ConsolidationRequest:
        return ConsolidationRequest(self.sources, cards, essential, list(self._labelled))

    def attribute(
        self, reply: Consolidation, relevant: Collection[str], step: Step
    ) -> list[Attributed]:
        known, attributed = self._labelled, []
        for proposal in (p for p in reply.proposals if not p.edit.is_empty):
            labels = dict.fromkeys(re.sub(r"[\s\[\]]", "", raw).upper() for raw in proposal.labels)
            sources = [known[label] for label in labels if label in known]
            step.add("unknown_labels", len(labels) - len(sources))
            step.add("unattributed_entries", not sources)
            attributed.append(Attributed(proposal.edit, sources))
        return attributed


def provider_for(sources: Sequence[Source]) -> Provider:
    return PerTrajectoryProvider(sources[0]) if len(sources) == 1 else BatchProvider(sources)
