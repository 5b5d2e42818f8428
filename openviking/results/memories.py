"""What a scope holds, and what a search finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Entry:
    uri: str
    kind: str


@dataclass(frozen=True)
class Memory:
    """`source_trajectories` has all of a card's sources, newest first, fallbacks included."""

    uri: str
    kind: str
    content: str
    source_trajectories: list[str] = field(default_factory=list)
    fallback_sources: list[str] = field(default_factory=list)
    lessons: list[dict[str, Any]] = field(default_factory=list)
    deleted_sources: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Status:
    """`pending` includes running and paused tasks. `projects` are all of this user's."""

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


@dataclass(frozen=True)
class Explanation:
    """Why a hit has its score. `similarity` and `vector_rank` are None without a vector."""

    keyword: float
    keyword_rank: int | None
    similarity: float | None
    vector_rank: int | None
    # The query's words that are in its "name", in the "requests" that led to it, and in its "text".
    matched: dict[str, list[str]]
    sources: int
    successes: int
    relevant: bool
    reason: str
    harmful: bool = False


@dataclass(frozen=True)
class Hit:
    """`score` runs from 0 to 1. `content` is the Markdown without its front matter.

    Of a long note it is the best section, and of the profile one fact.
    """

    uri: str
    kind: str
    score: float
    content: str
    explanation: Explanation | None = None
    # Of its session, or of a card's newest source.
    date: str | None = None


@dataclass(frozen=True)
class Recall:
    """`text` is empty when no card is relevant. `tokens` is an estimate."""

    text: str = ""
    uris: tuple[str, ...] = ()
    tokens: int = 0
    # Why the search was by keyword only, if the embedder is down.
    notice: str | None = None
    # With `explain`, the cards that were weighed, whether or not they are in `text`.
    considered: Sequence[Hit] = ()
    # The cards that would be in `text`, were they not held out from this session.
    withheld: tuple[str, ...] = ()


@dataclass
class Export:
    path: str
    # Of skills: the folders written, those of an earlier export that went, and those not ours.
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
