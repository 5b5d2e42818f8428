"""What `ov replay` and `ov compare` report."""

from dataclasses import dataclass, field

from openviking.results.work import ImportReport

NO_PROOF = "This is what memory would have said. It is no proof that the agent would have listened."


@dataclass(frozen=True)
class RepeatedError:
    """An error that an earlier session had solved, and what it went on to cost."""

    project: str
    error: str
    # What memory would have said of it, or nothing if it never had a lesson in time.
    lesson: str
    # The later sessions that met it, and those of them that memory would have told in time.
    sessions: int
    told_in_time: int
    wasted_calls: int


@dataclass
class Replay:
    # "reading", "replaying" or "done".
    stage: str = "reading"
    # Sessions that were found, and those replayed so far.
    found: int = 0
    sessions: int = 0
    prompts: int = 0
    calls: int = 0
    # Each time that a session met an error which an earlier one had solved.
    repeats: int = 0
    told_in_time: int = 0
    wasted_calls: int = 0
    costliest: list[RepeatedError] = field(default_factory=list)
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


@dataclass(frozen=True)
class ModeTrial:
    """What one consolidation mode made of the sessions."""

    # It has the mode, the counts, the calls, the tokens and the time.
    report: ImportReport
    # Each card's lessons, by the card's name.
    cards: dict[str, list[str]]
