"""Builds a consolidation request, and attributes each edit in the reply to its trajectories.

The consolidator uses one provider for a single trajectory and another for a batch, in the worker
thread. Neither guesses a source: in a batch, only labels that were in the request resolve.
"""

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
    """An edit, with the trajectories that it came from."""

    edit: Edit
    sources: Sequence[Source]
    # True if the reply made no edit, and the source is only linked to the one relevant card.
    fallback: bool = False


class Provider(Protocol):
    @property
    def bucket(self) -> Bucket: ...

    def request(self, cards: Sequence[Card], essential: int) -> ConsolidationRequest: ...

    def attribute(
        self, reply: Consolidation, relevant: Collection[str], step: Step
    ) -> list[Attributed]:
        """Pair each edit with its sources. `relevant` names the cards that are similar enough."""


@dataclass(frozen=True)
class PerTrajectoryProvider:
    source: Source
    bucket: Bucket = "experience_single"

    def request(self, cards: Sequence[Card], essential: int) -> ConsolidationRequest:
        return ConsolidationRequest([self.source], cards, essential)

    def attribute(
        self, reply: Consolidation, relevant: Collection[str], step: Step
    ) -> list[Attributed]:
        made = [proposal for proposal in reply.proposals if not proposal.edit.is_empty]
        # If the reply is empty and just one card is relevant, link the trajectory to that card.
        # A remark means that part of the reply was dropped, so the reply was not really empty.
        if made or step.remarks or len(relevant) != 1 or not reply.may_fall_back:
            return [Attributed(each.edit, [self.source, *each.precedents]) for each in made]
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
        known = self._labelled
        attributed = []
        for proposal in reply.proposals:
            if proposal.edit.is_empty:
                continue
            labels = dict.fromkeys(re.sub(r"[\s\[\]]", "", raw).upper() for raw in proposal.labels)
            sources = [known[label] for label in labels if label in known]
            step.add("unknown_labels", len(labels) - len(sources))
            step.add("unattributed_entries", 0 if sources else 1)
            attributed.append(Attributed(proposal.edit, [*sources, *proposal.precedents]))
        return attributed


def provider_for(sources: Sequence[Source]) -> Provider:
    return PerTrajectoryProvider(sources[0]) if len(sources) == 1 else BatchProvider(sources)
