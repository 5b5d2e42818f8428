"""What callers get back from listing, showing, searching, recalling and exporting memories."""

from dataclasses import dataclass, field
from typing import Any

from openviking.domain.text import count


@dataclass(frozen=True)
class Entry:
    uri: str
    kind: str


@dataclass(frozen=True)
class Memory:
    """One memory in full.

    For a card, `source_trajectories` has all its sources, newest first, fallbacks included.
    """

    uri: str
    kind: str
    content: str
    source_trajectories: list[str] = field(default_factory=list)
    fallback_sources: list[str] = field(default_factory=list)
    lessons: list[dict[str, Any]] = field(default_factory=list)
    deleted_sources: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Stops:
    """What guards have stopped, and what the agent did next. Each guard counts for itself."""

    calls: int = 0
    # These count sessions. In each, the agent made no such call again, or tried again and was
    # stopped again, or went on in spite of a learned guard.
    went_another_way: int = 0
    tried_again: int = 0
    went_on: int = 0

    def __str__(self) -> str:
        if not self.calls:
            return "none"
        sequels = {
            "went another way": self.went_another_way,
            "tried again and was stopped again": self.tried_again,
            "went on in spite of a learned guard": self.went_on,
        }
        told = [f"{what} in {count(n, 'session')}" for what, n in sequels.items() if n]
        return f"{count(self.calls, 'call')}; the agent {', '.join(told)}"


@dataclass(frozen=True)
class Status:
    """A summary of one scope.

    `pending` includes running and paused tasks. `projects` lists all of this user's projects.
    """

    workspace: str
    project: str
    learner: str
    mode: str
    sessions: int
    trajectories: int
    experiences: int
    notes: int
    pending: int
    paused: int
    failed: int
    # Edits that wait for approval.
    reviews: int
    projects: list[str]
    notices: list[str]
    stops: Stops = field(default_factory=Stops)
    # The folders that are off, on the caller's machine.
    off: list[str] = field(default_factory=list)
    # By each published folder that is read, the number of its lessons.
    published: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class HeldProject:
    """What memory holds for this user in the project of a folder that is off."""

    project: str
    sessions: int
    experiences: int
    notes: int
    # Whether a folder that is on uses this project too.
    is_shared: bool


@dataclass(frozen=True)
class Switched:
    """The result of `off` or `on`. For a worktree, `folders` also has its main checkout."""

    folders: list[str]
    is_off: bool
    held: list[HeldProject] = field(default_factory=list)
    # Why `held` is not known. The folder is off all the same.
    error: str | None = None


@dataclass(frozen=True)
class Explanation:
    """Why a hit has its score. `similarity` and `vector_rank` are None without a vector."""

    keyword: float
    keyword_rank: int | None
    similarity: float | None
    vector_rank: int | None
    # The query's words that were found, by place: in the memory's "name", in the "requests" that
    # led to it, and in its "text".
    matched: dict[str, list[str]]
    sources: int
    successes: int
    relevant: bool
    reason: str
    harmful: bool = False


@dataclass(frozen=True)
class Hit:
    """One search result, with a `score` from 0 to 1.

    `content` is the Markdown without its front matter. For a long note it is only the section that
    matches best, and for the profile it is one fact.
    """

    uri: str
    kind: str
    score: float
    content: str
    explanation: Explanation | None = None
    # The date of the memory's session, or of a card's newest source.
    date: str | None = None


@dataclass(frozen=True)
class Checked:
    """What the guards say of a call."""

    # If so, do not make the call, and give the model `text` as its result.
    stop: bool = False
    text: str = ""
    # The cards whose guards stop it.
    uris: tuple[str, ...] = ()


@dataclass(frozen=True)
class Recall:
    """Text to put in an agent's prompt, or "" if no card is relevant. `tokens` is an estimate."""

    text: str = ""
    uris: tuple[str, ...] = ()
    tokens: int = 0
    # Why the search was by keyword only, if the embedder is down.
    notice: str | None = None
    # With `explain`, the cards that were weighed, whether or not they are in `text`.
    considered: tuple[Hit, ...] = ()
    # Relevant cards that the holdout keeps from this session, to measure their effect.
    withheld: tuple[str, ...] = ()


@dataclass
class Export:
    path: str
    # The three lists name skill folders, and are empty for a backup.
    written: list[str] = field(default_factory=list)
    # Skills from an earlier export whose cards are gone or no longer qualify.
    removed: list[str] = field(default_factory=list)
    # Folders that were left alone, because this scope did not export them.
    skipped: list[str] = field(default_factory=list)
