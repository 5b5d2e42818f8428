"""What `ov replay` and `ov compare` report."""

from dataclasses import dataclass, field

from openviking.results.work import ImportReport

NO_PROOF = "This is what memory would have said. It is no proof that the agent would have listened."


@dataclass(frozen=True)
class RepeatedError:
    """An error that an earlier session had met, and what it went on to cost."""

    project: str
    error: str
    # What memory would have said of it, or nothing if it never had a lesson in time.
    lesson: str
    # The later sessions that met it, and those of them that memory would have told in time.
    sessions: int
    told_in_time: int
    wasted_calls: int


@dataclass(frozen=True)
class Retyped:
    """A request that the user typed again, or a rule that they stated again."""

    project: str
    text: str
    # The later sessions that had it, and those of them that memory had told it beforehand.
    sessions: int
    told_in_time: int


@dataclass(frozen=True)
class Difference:
    """A lesson that two memories would not have told alike."""

    project: str
    lesson: str
    # The sessions that the first memory would have told it, and those that the second would.
    first: int
    second: int


@dataclass(frozen=True)
class ReplayedStop:
    """A call that a guard would have stopped."""

    project: str
    call: str
    lesson: str
    # What became of it when it was made: "succeeded", "failed", "refused" or "unknown".
    status: str


@dataclass
class Replay:
    # "reading", "replaying" or "done".
    stage: str = "reading"
    # Sessions that were found, and those replayed so far.
    found: int = 0
    sessions: int = 0
    prompts: int = 0
    calls: int = 0
    # Each time that a session met an error which an earlier one had solved, or that keeps coming.
    repeats: int = 0
    told_in_time: int = 0
    wasted_calls: int = 0
    costliest: list[RepeatedError] = field(default_factory=list)
    # Each time that the user typed a request of an earlier session again, or restated a rule.
    prompts_retyped: int = 0
    rules_restated: int = 0
    requests: list[Retyped] = field(default_factory=list)
    rules: list[Retyped] = field(default_factory=list)
    stops: list[ReplayedStop] = field(default_factory=list)
    # The sessions that met an error which two earlier ones had met and one had solved, and those
    # of them in which a guard would have stopped that call.
    foreseeable: int = 0
    prevented: int = 0
    working_calls: int = 0
    # How often memory would have spoken.
    briefs: int = 0
    advised_prompts: int = 0
    advised_calls: int = 0
    brief_tokens: int = 0
    advice_tokens: int = 0
    # Both kinds, on average.
    tokens_per_session: int = 0
    # Sources that could not be read, each with its `path`, `line` and `reason`.
    skipped: list[dict[str, object]] = field(default_factory=list)
    notice: str = NO_PROOF
    # Against two memories: the figures of the second, and what the two would have told differently.
    second: "Replay | None" = None
    differences: list[Difference] = field(default_factory=list)
    # Sessions that were left out, since they are off.
    off: int = 0


@dataclass(frozen=True)
class ModeTrial:
    """What one consolidation mode made of the sessions."""

    # It has the mode, the counts, the calls, the tokens and the time.
    report: ImportReport
    # Each card's lessons, by the card's name.
    cards: dict[str, list[str]]
