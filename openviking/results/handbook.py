"""The handbook as a person reads it, and what a policy or a file of verdicts did to it."""

from dataclasses import dataclass, field

from openviking.domain.guards import Guard
from openviking.results.control import Overruled
from openviking.results.memories import Stops


@dataclass(frozen=True)
class HandbookLine:
    """One lesson that an agent may be told unasked. `why` and `pin` take its card and its id."""

    card: str
    lesson: int
    kind: str
    text: str
    # The sessions behind it, or for a shared lesson the users. A person's own may have none.
    count: int
    # The URIs of the newest of those sessions.
    sources: list[str]
    # "learned", "feedback", "policy", "hand", "shared", "personal" or "published".
    origin: str
    # What brings it up besides the brief, in a few words.
    when: str
    # Since the last sign-off: "new", "changed" or nothing.
    change: str = ""
    guard: Guard | None = None
    # What that guard has stopped.
    stops: Stops = field(default_factory=Stops)
    # That of a published lesson.
    file: str = ""
    # Whether `when` names a trigger of its own.
    has_trigger: bool = False
    # For a lesson of the shared scope: a sentence on who gets it.
    sharing: str = ""


@dataclass(frozen=True)
class CheckoutFinding:
    """A lesson that the checkout contradicts, repeats or has no use for."""

    card: str
    lesson: int
    text: str
    # "conflict", "repeated" or "gone".
    reason: str
    # The sentence of an instruction file, or the name of what is gone.
    found: str
    # Where that sentence stands, such as "AGENTS.md:12".
    place: str
    # Only a person's lesson is told in spite of a conflict.
    is_told: bool


@dataclass
class Refresh:
    """What one run of the handbook step did."""

    learner: str
    calls: int = 0
    tokens: int = 0
    lessons_before: int = 0
    lessons_after: int = 0
    # The lines that it wrote, and the number of edits that wait in review.
    written: list[str] = field(default_factory=list)
    reviews: int = 0
    # Why parts of the learner's answer were left out.
    remarks: list[str] = field(default_factory=list)
    # The id to pass to `undo`. It is None if nothing changed.
    undo: str | None = None


@dataclass(frozen=True)
class Handbook:
    # The brief, as an agent gets it.
    text: str
    tokens: int
    # Its lines, and those that it has no room for.
    lines: list[HandbookLine]
    left_out: list[HandbookLine]
    # The other lessons that may be told unasked, each when its trigger or its job comes up.
    advice: list[HandbookLine]
    # When a person last signed it off, and the lessons that have gone since.
    signed_off: str | None
    removed: list[str]
    # It differs whenever any of these lessons does.
    version: str
    refresh: Refresh | None = None
    # Empty unless the client has a checkout.
    checkout: list[CheckoutFinding] = field(default_factory=list)
    # The published files that are not told, and the published rules that are in conflict.
    notices: list[str] = field(default_factory=list)
    overruled: list[Overruled] = field(default_factory=list)


@dataclass(frozen=True)
class Policy:
    """What became of the rules of a written policy."""

    uri: str
    rules: int
    added: list[str]
    # Those of the file's earlier version that it no longer has.
    removed: list[str]
    # Learned rules that it overturns.
    replaced: list[str]
    # Each is one of its rules, and an older rule that stays and may conflict with it.
    conflicts: list[tuple[str, str]]
    notice: str | None = None
    # Other policies that have most of its rules. They stay.
    alike: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class VerdictRow:
    """One verdict of many. `row` says where it stands in its file, such as "row 7"."""

    session_id: str
    outcome: str | None = None
    score: float | None = None
    comment: str | None = None
    user: str | None = None
    row: str = ""


@dataclass(frozen=True)
class SkippedRow:
    row: str
    reason: str


@dataclass
class Verdicts:
    """What a file of verdicts did."""

    taken: int = 0
    comments: int = 0
    skipped: list[SkippedRow] = field(default_factory=list)
    # The handbook's lines that now rest on these comments.
    lines: list[str] = field(default_factory=list)
    # The comments that are behind no line. They stay as evidence, and no agent is told them.
    unused: int = 0
    reviews: int = 0
    calls: int = 0
    notices: list[str] = field(default_factory=list)
    # Why the comments have not been read yet, if the model failed.
    error: str | None = None
