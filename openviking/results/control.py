"""The results of explaining, undoing, reviewing, forgetting and relearning."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Excerpt:
    """`number` is its place in the archive."""

    number: int
    text: str


@dataclass(frozen=True)
class Evidence:
    """One trajectory behind a lesson. Of a deleted one, only what its session tells is left."""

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


@dataclass(frozen=True)
class LessonOrigin:
    """`origin` is "learned", "hand", "unattributed", "carried" or "restored"."""

    id: int
    section: str
    text: str
    origin: str
    # The origin in words, unless its sources say it all.
    remark: str
    pinned: bool
    source_count: int
    sources: list[Evidence]


@dataclass(frozen=True)
class Why:
    uri: str
    pinned: bool
    lessons: list[LessonOrigin]


@dataclass(frozen=True)
class Revision:
    """`diff` has the lines that went and came. `tasks` and `imports` are what `undo` takes."""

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
    # The revisions that stay, less its support, because other tasks' trajectories are behind them.
    kept: list[int]
    # How many of its edits were still waiting for approval, and are now rejected.
    rejected: int
    # Whether it was a relearning under way, which is now given up.
    abandoned: bool = False


@dataclass(frozen=True)
class Pin:
    uri: str
    lesson: int | None
    pinned: bool


@dataclass(frozen=True)
class Review:
    """`diff` is against the card as it is now, with the reviews in `after` approved."""

    id: int
    card: str
    date: str
    learner: str
    diff: str
    supersedes: str | None
    after: list[int]
    evidence: list[Evidence]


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


@dataclass
class Forgetting:
    """What a forget takes, or with `done` has taken."""

    sessions: list[str] = field(default_factory=list)
    messages: int = 0
    trajectories: int = 0
    notes: int = 0
    lessons: list[ErasedLesson] = field(default_factory=list)
    # Edits in review that it had a part in.
    reviews: int = 0
    # The cards that this empties.
    cards: list[str] = field(default_factory=list)
    # Lessons that it only confirmed, and which lose that support.
    weakened: int = 0
    # Other trajectories behind the erased lessons, which are consolidated again.
    consolidated_again: int = 0
    out_of_reach: tuple[str, ...] = OUT_OF_REACH
    done: bool = False


@dataclass
class Relearning:
    """The same object reports progress on the way."""

    learner: str
    mode: str
    archives: int = 0
    # Archives that are left as they are: unfinished, or with their work undone.
    passed_over: int = 0
    # Lessons that go unless they are learned again, and those that stay whatever is learned.
    replaced: int = 0
    kept: int = 0
    # `calls`, `input_tokens` and `output_tokens`.
    estimate: dict[str, int] = field(default_factory=dict)
    # Set once it has begun. `undo` takes it, `ov stop` pauses it, and `relearn` goes on with it.
    import_id: str | None = None
    completed: int = 0
    pending: int = 0
    failed: int = 0
    reviews: int = 0
    # Whether the old lessons have gone.
    done: bool = False


@dataclass(frozen=True)
class Mending:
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
    # What was proposed and not done, and the groups that could not be looked at.
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # What `undo` takes to take all of it back. It is None if nothing was applied.
    undo: str | None = None


@dataclass(frozen=True)
class Effect:
    """Counts are of sessions. Those with no outcome are in `uses` and `withheld` only."""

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
class Effects:
    cards: list[Effect]
    holdout_rate: float
    causal: bool
    notice: str
