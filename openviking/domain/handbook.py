"""What the handbook step is shown of a scope, and the edits that a learner may answer with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from openviking.domain.base import Value
from openviking.domain.guards import Guard
from openviking.domain.lessons import Kind, Lesson, fingerprint
from openviking.domain.trajectories import Outcome
from openviking.domain.triggers import Trigger
from openviking.domain.uris import PROFILE


class Place(NamedTuple):
    """Where a lesson stands. `mark` shows whether it has been reworded since."""

    card: str
    lesson: int
    mark: str


@dataclass(frozen=True)
class KnownLesson:
    """A lesson, as the step sees it."""

    card: str
    lesson: Lesson
    sessions: int = 0
    # Whether it is a person's own or waits in review, so that the step may not change it.
    is_fixed: bool = False
    # The number of the newest verdict behind it.
    verdict: int = 0

    @property
    def place(self) -> Place:
        return Place(self.card, self.lesson.id, fingerprint(self.lesson.text))


@dataclass(frozen=True)
class GivenVerdict:
    """The comment on one session."""

    # From 1, in the order in which they were given.
    number: int
    text: str
    trajectory: int
    outcome: Outcome
    is_new: bool


@dataclass(frozen=True)
class RepeatedRequest:
    """Something that the user typed in several sessions."""

    wordings: Sequence[str]
    # The names of the jobs that it was typed for, the commonest first.
    jobs: Sequence[str]
    # One for each session.
    trajectories: Sequence[int]
    as_of: datetime
    # The terms that all its wordings have.
    phrase: frozenset[str] = frozenset()
    # The command that it usually followed, if any, and the calls that it is shorthand for.
    after: str = ""
    meaning: Sequence[str] = ()


@dataclass(frozen=True)
class HandbookRequest:
    # The profile's come first, and then the cards', the weightiest first.
    entries: Sequence[KnownLesson]
    verdicts: Sequence[GivenVerdict] = ()
    # The most repeated first.
    requests: Sequence[RepeatedRequest] = ()
    # For each card, the number of sessions behind it.
    sessions: Mapping[str, int] = field(default_factory=dict)
    # Lines that a person has deleted or rejected.
    removed: Sequence[str] = ()
    is_shared: bool = False
    # If not, it has only what bears on the new verdicts.
    is_whole: bool = True
    # The most tokens that the step may spend, if it was not asked for.
    allowance: int | None = None


class NewLine(Value):
    """One lesson to write. It has the sources of all that it replaces and rests on."""

    text: str
    kind: Kind
    card: str = PROFILE
    trigger: Trigger | None = None
    # It is set only if the history bears it out.
    guard: Guard | None = None
    before_call: str = ""
    is_costly: bool = False
    risk: str = ""
    # These go, and `rests_on` stay.
    replaces: tuple[Place, ...] = ()
    rests_on: tuple[Place, ...] = ()
    # The trajectories of the verdicts and of the requests behind it.
    verdicts: tuple[int, ...] = ()
    requests: tuple[int, ...] = ()


class HandbookEdit(Value):
    lines: tuple[NewLine, ...] = ()
    drops: tuple[Place, ...] = ()
    # Each is a card, and another that it takes in.
    merges: tuple[tuple[str, str], ...] = ()
    # The number of the last verdict up to which none is still to be read.
    verdicts_read: int = 0
    # Whether the learner had room for all the lessons.
    is_whole: bool = True
