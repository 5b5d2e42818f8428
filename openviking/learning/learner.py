"""What a learner is asked, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar, Protocol, Self

from openviking.config.settings import Config
from openviking.domain.cards import Card
from openviking.domain.edits import Edit
from openviking.domain.handbook import HandbookEdit, HandbookRequest
from openviking.domain.lessons import Lesson
from openviking.domain.merges import CardMerge
from openviking.domain.messages import Message
from openviking.domain.steps import Step
from openviking.domain.trajectories import Hindsight, Outcome, Precedents, Source, Trajectory
from openviking.store.db.database import Ledger


@dataclass(frozen=True)
class ExtractionRequest:
    messages: Sequence[Message]
    earlier_summary: str
    outcome: Outcome | None
    date: datetime | None = None
    # If facts are wanted, the profile so far.
    profile: Card | None = None
    # From the `PausedError` that ended an earlier try.
    progress: str | None = None
    # The session's last messages before these. An earlier task has learned from them.
    lead_in: Sequence[Message] = ()
    # From a verdict on the session.
    comment: str = ""


@dataclass(frozen=True)
class Extraction:
    summary: str
    trajectories: Sequence[Trajectory]
    # Whether the summary also covers the request's `earlier_summary`.
    is_running_summary: bool = False


@dataclass(frozen=True)
class ConsolidationRequest:
    sources: Sequence[Source]
    # Nearest first. The first `essential` are each some trajectory's own card.
    cards: Sequence[Card]
    essential: int = 0
    # One for each source in a batch; none on the single path.
    labels: Sequence[str] = ()
    # For a trajectory's name, the card that now stands in place of the card of that name.
    renamed: Mapping[str, str] = field(default_factory=dict)
    precedents: Precedents = field(default_factory=Precedents)
    # By the sources' ids.
    hindsight: Mapping[int, Hindsight] = field(default_factory=dict)
    # Whether the cards are a shared scope's, and the sources may be several users'.
    is_shared: bool = False


@dataclass(frozen=True)
class Proposal:
    edit: Edit
    labels: Sequence[str] = ()
    # Those of the request's precedents that the edit rests on too.
    precedents: Sequence[Source] = ()


@dataclass(frozen=True)
class Consolidation:
    proposals: Sequence[Proposal]
    # The cards that the learner looked at, which are fewer than it was given if they did not fit.
    shown: Sequence[Card]
    # Whether no proposal may mean that the one relevant card already says it all.
    may_fall_back: bool = True


class Learner(Protocol):
    """Methods raise LearningError, and record calls, tokens and dropped items on `step`."""

    # Whether it calls no model. It then costs nothing, and two of its steps never overlap.
    instant: ClassVar[bool]
    # Whether a comment on a session can change what it learns from that session.
    reads_comments: ClassVar[bool]

    @classmethod
    def from_config(cls, config: Config, ledger: Ledger) -> Self: ...

    @classmethod
    def can_relearn(cls, fact: Lesson) -> bool:
        """Whether it learns such a lesson of the profile. A relearning keeps the others."""

    async def extract(self, request: ExtractionRequest, step: Step) -> Extraction: ...

    async def consolidate(self, request: ConsolidationRequest, step: Step) -> Consolidation: ...

    async def reflect(self, cards: Sequence[Card], step: Step) -> list[CardMerge]:
        """How to merge or mend cards that look alike, in the order in which to do it."""

    async def edit_handbook(self, request: HandbookRequest, step: Step) -> HandbookEdit | None:
        """None if that would take more than the request's allowance."""

    async def find_subjects(self, rules: Sequence[str], step: Step) -> dict[str, str]:
        """For each rule that it can: other words by which a request or a record brings it up."""

    def resume(self) -> None:
        """Failed work is being retried, so stop refusing calls on account of earlier failures."""

    async def close(self) -> None: ...
