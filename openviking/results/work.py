"""Reports on tasks, imports, the index, keys and the set-up."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class TaskInfo:
    """A task at one moment. `result` is None until it has completed or failed."""

    id: str | None
    status: str
    session_id: str
    archive_uri: str | None = None
    phase: str = "done"
    learner: str | None = None
    mode: str | None = None
    bulk: bool = False
    paused: bool = False
    attempts: int = 0
    cause: str | None = None
    error: str | None = None
    created_at: str | None = None
    updated_at: str | None = None
    result: dict[str, Any] | None = None


Event = Literal["archived", "completed", "failed"]


Hook = Callable[[TaskInfo], object]


@dataclass
class ImportReport:
    """Turns and calls count only what was new. The same object reports progress on the way."""

    learner: str
    mode: str
    dry_run: bool = False
    # What `undo` takes.
    import_id: str | None = None
    # "reading", "learning", "embedding", and in the end "done" or "stopped".
    stage: str = "reading"
    files: int = 0
    files_read: int = 0
    seconds_left: float | None = None
    sessions: int = 0
    already_imported: int = 0
    not_successful: int = 0
    too_old: int = 0
    forgotten: int = 0
    # Markdown files, by whether their notes were "added", "updated" or "unchanged".
    notes: dict[str, int] = field(default_factory=dict)
    # The "trajectories" and "experiences" of another installation, or a backup's "sessions" too.
    moved_in: dict[str, int] = field(default_factory=dict)
    user_turns: int = 0
    tool_calls: int = 0
    # Refused calls included.
    failed_tool_calls: int = 0
    refused_tool_calls: int = 0
    skipped: list[dict[str, Any]] = field(default_factory=list)
    # About files that are empty, or whose last line is unfinished.
    notices: list[str] = field(default_factory=list)
    unknown_records: dict[str, int] = field(default_factory=dict)
    # New sessions by project.
    projects: dict[str, int] = field(default_factory=dict)
    completed: int = 0
    pending: int = 0
    failed: int = 0
    failures: list[dict[str, Any]] = field(default_factory=list)
    # What was proposed and not applied, and why.
    remarks: list[str] = field(default_factory=list)
    # Batches whose trajectories all went to one card, each with its `card` and `trajectories`.
    single_card_batches: list[dict[str, Any]] = field(default_factory=list)
    # In a dry run: `calls`, `input_tokens` and `output_tokens`.
    estimate: dict[str, int] | None = None
    learning_seconds: float = 0
    vector_seconds: float = 0
    telemetry: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class BrokenFile:
    """`path` is relative to the workspace."""

    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path} is left as it is, because {self.reason}."


@dataclass(frozen=True)
class IndexReport:
    """For the whole workspace. A renamed file counts as one added and one deleted."""

    files: int
    added: int
    edited: int
    deleted: int
    # Texts that this client had embedded meanwhile.
    embedded: int
    broken: list[BrokenFile]
    # What is still undone, and why. It is empty when the index is complete.
    pending: list[str]


@dataclass(frozen=True)
class ApiKey:
    """`key` is known only at the moment when it is issued."""

    id: str
    account: str
    name: str
    created_at: str
    key: str | None = None


@dataclass(frozen=True)
class Check:
    """When it is not `ok`, `detail` names the fix."""

    name: str
    ok: bool
    detail: str
