"""What callers get back from explaining, undoing, reviewing, forgetting and relearning.

The results of reflecting and of measuring a card's effect are here too.
"""

from dataclasses import dataclass, field

from openviking.domain.guards import Guard
from openviking.domain.triggers import Trigger


@dataclass(frozen=True)
class Excerpt:
    """A quotation from one message. `number` is the message's position in its archive."""

    number: int
    text: str
    # Whether it was picked for resembling the lesson, since no message was recorded as its source.
    guessed: bool = False


@dataclass(frozen=True)
class Evidence:
    """One trajectory behind a lesson. If it was deleted, only its session's details remain."""

    trajectory: str
    # Whether it wrote or revised the lesson, or only confirmed it.
    wrote: bool
    date: str
    deleted: bool
    task: str | None
    outcome: str | None
    session: str | None
    archive: str | None
    session_outcome: str | None
    messages: list[Excerpt]
    # For a personal line: the project in which these URIs hold.
    project: str | None = None


@dataclass(frozen=True)
class LessonOrigin:
    """A lesson and where it came from.

    `origin` is "learned", "hand", "policy", "feedback", "unattributed", "carried" or "restored".
    For a learned lesson of a shared card it is "shared", for one in a file "published", and for one
    that has moved to the personal profile "personal".
    """

    id: int
    section: str
    text: str
    origin: str
    # A sentence that explains the origin. It is empty if the sources need no explanation.
    remark: str
    pinned: bool
    source_count: int
    sources: list[Evidence]
    trigger: Trigger | None = None
    guard: Guard | None = None
    # For a rule: the ids of the other rules that may conflict with it.
    conflicts: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class WithdrawnLesson:
    """A lesson that went when feedback changed the outcome of the sessions behind it."""

    id: int
    text: str
    reason: str
    sessions: list[str]


@dataclass(frozen=True)
class Why:
    uri: str
    pinned: bool
    lessons: list[LessonOrigin]
    withdrawn: list[WithdrawnLesson] = field(default_factory=list)


@dataclass(frozen=True)
class Revision:
    """One change to a card. `diff` has the lines that it removed and added.

    Any id in `tasks` or `imports` can be passed to `undo`.
    """

    id: int
    card: str
    date: str
    author: str
    remark: str
    diff: str
    confirmed: int
    sources: list[str]
    tasks: list[str]
    imports: list[str]


@dataclass(frozen=True)
class Undone:
    revisions: list[Revision]
    # Revisions that stay because other tasks also support them. They lose the undone sources.
    kept: list[int]
    # How many of the undone work's edits were still waiting for approval, and are now rejected.
    rejected: int
    # Whether the target was an unfinished relearning, which is now given up.
    abandoned: bool = False


@dataclass(frozen=True)
class Pin:
    uri: str
    lesson: int | None
    pinned: bool


@dataclass(frozen=True)
class Overruled:
    """A personal line that does not hold in this project."""

    card: str
    lesson: int
    text: str
    # If so, that stops nothing here.
    has_guard: bool
    # The project's lesson that wins.
    by: str


@dataclass(frozen=True)
class Remembered:
    """What became of a rule.

    `status` is "added" or "known". For an agent's proposal it may instead be "proposed",
    "waiting" if it was proposed before, or "rejected" if a person has turned it down.
    """

    uri: str
    text: str
    status: str
    # Its id in the profile, or the id of the review in which it waits.
    lesson: int | None = None
    review: int | None = None
    # The rules that it replaced, and those that stay and may conflict with it.
    replaced: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    # A proposal's guard stops nothing until a person approves it.
    guard: Guard | None = None
    # The conflicts with personal lines in which it has a part, in this project.
    overruled: list[Overruled] = field(default_factory=list)


@dataclass(frozen=True)
class Review:
    """A proposed edit that waits for approval.

    `diff` is against the card as it would be now if the reviews in `after` were approved.
    """

    id: int
    card: str
    date: str
    learner: str
    diff: str
    supersedes: str | None
    after: list[int]
    evidence: list[Evidence]
    # Why the trust check holds it. It is empty if the edit waits only because review is on.
    reason: str = ""
    # The guards that an approval would set, by their lessons' texts.
    guards: dict[str, Guard] = field(default_factory=dict)
    # What a pin or a person's wording keeps it from doing.
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Decision:
    decided: list[int]
    # Reviews that were closed too, since they changed only lessons that are now rejected.
    lapsed: list[int]


OUT_OF_REACH = (
    "a lesson that a model reworded from one of these, in another card or bullet",
    "the name of a card that other sessions keep alive",
    "backups, editors' copies and version control, and the transcript that it was imported from",
    "the logs of the model's provider, and exported traces and skills",
)


@dataclass(frozen=True)
class ErasedLesson:
    card: str
    text: str
    by_hand: bool
    pinned: bool
    # It is learned again from this many other trajectories, as far as they teach it. With 0, it
    # is gone for good.
    relearned_from: int = 0
    # How many other trajectories supported it. One whose session was deleted cannot teach again.
    supporters: int = 0
    # Whether it is an edit that was waiting in review, and not yet on the card.
    in_review: bool = False


@dataclass(frozen=True)
class PublishedCopy:
    card: str
    text: str
    # The folders and AGENTS.md files that it was published to.
    places: list[str]


@dataclass
class Forgetting:
    """What a forget would erase, or has erased."""

    sessions: list[str] = field(default_factory=list)
    messages: int = 0
    trajectories: int = 0
    notes: int = 0
    lessons: list[ErasedLesson] = field(default_factory=list)
    # Edits waiting for approval that draw on the forgotten sessions.
    reviews: int = 0
    # The cards that are left with no lessons.
    cards: list[str] = field(default_factory=list)
    # Lessons that the sessions only confirmed. They stay, but lose that support.
    weakened: int = 0
    # Other trajectories behind the erased lessons, which are consolidated again.
    consolidated_again: int = 0
    out_of_reach: tuple[str, ...] = OUT_OF_REACH
    # Whether it was carried out, and left nothing `unreached`.
    done: bool = False
    # Places that may still hold the sessions' words, for a person to look at.
    unreached: list[str] = field(default_factory=list)
    # Edits that waited in review and are dropped, whichever session proposed them.
    dropped_edits: list[ErasedLesson] = field(default_factory=list)
    # Lines of a card's prose that go, since they copy an erased lesson.
    copied_lines: list[ErasedLesson] = field(default_factory=list)
    # Rejected or deleted lessons whose words go. They stay barred only in that exact wording.
    rejections: int = 0
    # What learning again needs, such as a model or an approval.
    needs: list[str] = field(default_factory=list)
    # The tasks that learn again.
    tasks: list[str] = field(default_factory=list)
    # Shared lessons that stay, but have too few supporters left to be shared.
    unshared: list[ErasedLesson] = field(default_factory=list)
    # The erased and the unshared lessons that were published. The next publish removes them.
    published: list[PublishedCopy] = field(default_factory=list)


@dataclass
class Relearning:
    """The preview or the result of a relearning. The `progress` callback is given one too."""

    learner: str
    mode: str
    archives: int = 0
    # Archives that are skipped, because their learning is unfinished or was undone.
    passed_over: int = 0
    # Lessons that are removed unless they are learned again.
    replaced: int = 0
    # Lessons that stay whatever is learned.
    kept: int = 0
    # The expected cost, as `calls`, `input_tokens` and `output_tokens`.
    estimate: dict[str, int] = field(default_factory=dict)
    # Set once the run has begun. Pass it to `undo` to revert the run. `ov stop` pauses the run,
    # and another `relearn` resumes it.
    import_id: str | None = None
    completed: int = 0
    pending: int = 0
    failed: int = 0
    reviews: int = 0
    # Whether the run has ended and the old lessons have been removed.
    done: bool = False
    # Edits in review that are dropped, since their sessions will propose them anew.
    withdrawn: int = 0
    # Sessions from which secrets were taken out. A preview does not look for them.
    redacted: int = 0


@dataclass(frozen=True)
class Mending:
    """One card that a reflection changes. `absorbs` is the card merged into it, if any."""

    card: str
    absorbs: str | None
    diff: str


@dataclass
class Reflection:
    learner: str
    dry_run: bool
    cards_before: int = 0
    cards_after: int = 0
    changes: list[Mending] = field(default_factory=list)
    calls: int = 0
    # Changes that were proposed and not applied.
    remarks: list[str] = field(default_factory=list)
    # The groups of cards that could not be compared.
    failures: list[str] = field(default_factory=list)
    # The id to pass to `undo` to revert the whole reflection. It is None if nothing was applied.
    undo: str | None = None


@dataclass(frozen=True)
class Effect:
    """How sessions ended with and without one card.

    The counts are of sessions. A session with no outcome counts only in `uses` or `withheld`.
    """

    uri: str
    uses: int
    outcomes: int
    success_rate: float | None
    withheld: int
    withheld_success_rate: float | None
    lift: float | None
    interval: tuple[float, float] | None
    # "helps", "harms", "no clear effect" or "too little data"; None without a holdout.
    verdict: str | None


@dataclass(frozen=True)
class OverallEffect:
    """How sessions ended with all learned memory and with none. Only those with outcomes count."""

    outcomes: int
    success_rate: float | None
    withheld: int
    withheld_success_rate: float | None
    lift: float | None
    interval: tuple[float, float] | None
    verdict: str


@dataclass(frozen=True)
class Effects:
    cards: list[Effect]
    holdout_rate: float
    causal: bool
    notice: str
    # None until `memory.holdout_all_rate` has been in use.
    overall: OverallEffect | None = None


@dataclass(frozen=True)
class Feedback:
    """What now holds for a session, and what this feedback did."""

    session: str
    outcome: str | None
    score: float | None
    comment: str
    shared: bool
    # The tasks that learn the session again.
    tasks: list[str]
    # The lessons that rested only on its success, and the card that has the comment as a lesson.
    # Without `wait`, neither is known yet.
    withdrawn: list[str] = field(default_factory=list)
    card: str | None = None
    # In place of the card, the review in which a shared comment waits.
    review: int | None = None
