"""What the index holds of one memory, and the filters that it can be searched with."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openviking.domain.markdown import split_front_matter
from openviking.domain.text import terms
from openviking.domain.trajectories import OUTCOMES, Outcome
from openviking.store.documents import Document

PASSAGE_CHARS = 1000

_QUOTING_BULLET = re.compile(r"^- .*“.*”$", re.MULTILINE)


class Entry(NamedTuple):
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


def entry_of(document: Document, text: str) -> Entry:
    cues, is_card = document.cues, document.address.kind == "experience"
    lines = split_front_matter(text)[1].split("\n")
    return Entry(
        id=document.id,
        change=document.change,
        name=document.address.name,
        name_terms=_spaced(document.address.name if is_card else cues[0].name),
        text_terms=_spaced("\n".join(line.removeprefix("## ") for line in lines if _counts(line))),
        requests=[_spaced(task) for task in dict.fromkeys(cue.task for cue in cues)],
        sources=len(cues),
        successes=sum(cue.outcome == "success" for cue in cues),
        outcomes=outcome_bits(document),
        dated=document.dated,
    )


def outcome_bits(document: Document) -> int:
    return sum({1 << OUTCOMES.index(cue.outcome) for cue in document.cues})


def facets(document: Document) -> list[list[str]]:
    """The groups of passages whose centroids count equally in a memory's vector."""
    if document.content is None:
        return []
    cues = document.cues
    requests = list(dict.fromkeys(cue.task[:PASSAGE_CHARS] for cue in cues if cue.task.strip()))
    if document.address.kind == "trajectory":
        return [requests or [cues[0].name]]
    situation, heading, advice = split_front_matter(document.content)[1].partition("## Approach")
    if requests:
        # Quoted requests would count twice, and crowd the advice out of the passage.
        situation = _QUOTING_BULLET.sub("", situation)
    text = f"{document.address.name.replace('_', ' ')}\n{situation}{heading}{advice}"
    return [[text[:PASSAGE_CHARS]], requests] if requests else [[text[:PASSAGE_CHARS]]]


@dataclass(frozen=True)
class Filter:
    """Both ends of the dates are included."""

    outcome: Outcome | None = None
    since: float = -math.inf
    until: float = math.inf

    @property
    def outcome_bit(self) -> int:
        return 1 << OUTCOMES.index(self.outcome) if self.outcome else 0

    @property
    def has_dates(self) -> bool:
        return math.isfinite(self.since) or math.isfinite(self.until)

    def allows(self, entry: Entry) -> bool:
        has_outcome = not self.outcome or bool(entry.outcomes & self.outcome_bit)
        return has_outcome and self.since <= entry.dated <= self.until


def _counts(line: str) -> bool:
    """The headings that every memory has do not."""
    ours = ("situation", "approach", "reflect", "task", "steps", "errors")
    return not (line.startswith("## ") and line[3:].strip().lower() in ours)


def _spaced(text: str) -> str:
    return f" {' '.join(dict.fromkeys(terms(text)))} "
