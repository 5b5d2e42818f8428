"""Attributes each edit in a learner's reply to its trajectories.

It never guesses a source: in a batch, only labels that were in the request resolve.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from openviking.domain.edits import Edit
from openviking.domain.steps import Step
from openviking.domain.trajectories import Source
from openviking.learning.learner import Consolidation, ConsolidationRequest


@dataclass(frozen=True)
class Attributed:
    """An edit, with the trajectories that it came from."""

    edit: Edit
    sources: Sequence[Source]
    # True if the reply made no edit, and the source is only linked to the one relevant card.
    fallback: bool = False


def labels_for(sources: Sequence[Source]) -> list[str]:
    """A lone trajectory needs none."""
    return [f"T{number}" for number in range(1, len(sources) + 1)] if len(sources) > 1 else []


def attribute(
    request: ConsolidationRequest, reply: Consolidation, relevant: Collection[str], step: Step
) -> list[Attributed]:
    """`relevant` names the cards that are similar enough to the request's trajectories."""
    if request.labels:
        return _by_labels(request, reply, step)
    (source,) = request.sources
    made = [proposal for proposal in reply.proposals if not proposal.edit.is_empty]
    # If the reply is empty and just one card is relevant, link the trajectory to that card.
    # A remark means that part of the reply was dropped, so the reply was not really empty.
    if made or step.remarks or len(relevant) != 1 or not reply.may_fall_back:
        return [Attributed(each.edit, [source, *each.precedents]) for each in made]
    shown = (card.name for card in reply.shown if card.name in relevant)
    return [Attributed(Edit(name), [source], fallback=True) for name in shown]


def _by_labels(request: ConsolidationRequest, reply: Consolidation, step: Step) -> list[Attributed]:
    known = dict(zip(request.labels, request.sources, strict=True))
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
