"""The reports that callers get on tasks, imports, the index, API keys and the set-up."""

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
    # When a worker tries a failed or paused task again by itself, if it will.
    retry_at: str | None = None


Event = Literal["archived", "completed", "failed"]


Hook = Callable[[TaskInfo], object]


@dataclass
class ImportReport:
    """The result of an import. The `progress` callback is given it too, while the import runs.

    The counts of turns and tool calls cover only messages that had not been imported before.
    """

    learner: str
    mode: str
    dry_run: bool = False
    # The id to pass to `undo` to revert the import.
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
    # Markdown files, by whether their notes were "added", "updated" or "unchanged", and the old
    # copies that went since their files were "renamed".
    notes: dict[str, int] = field(default_factory=dict)
    # How many "trajectories" and "experiences" came from another installation. A restored backup
    # also counts its "sessions".
    moved_in: dict[str, int] = field(default_factory=dict)
    user_turns: int = 0
    tool_calls: int = 0
    # This count includes the refused calls.
    failed_tool_calls: int = 0
    refused_tool_calls: int = 0
    skipped: list[dict[str, Any]] = field(default_factory=list)
    # Messages for the user, such as that a file is empty or its last line is unfinished.
    notices: list[str] = field(default_factory=list)
    unknown_records: dict[str, int] = field(default_factory=dict)
    # New sessions by project.
    projects: dict[str, int] = field(default_factory=dict)
    # New sessions by the user whom their transcript names.
    users: dict[str, int] = field(default_factory=dict)
    # Sessions that name a user, and that an earlier import gave to the default user.
    with_default_user: int = 0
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
    # Sessions whose older reading was replaced.
    reread: int = 0
    # Rules from an agent's own notes, which wait for review.
    proposed_rules: int = 0
    # Sessions that were imported before, and whose transcripts now give another outcome.
    new_outcomes: int = 0
    # Sessions and notes that were left out, since they are off.
    off: int = 0


@dataclass(frozen=True)
class BrokenFile:
    """A file that cannot be read as a memory. `path` is relative to the workspace."""

    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path} is left as it is, because {self.reason}."


@dataclass(frozen=True)
class IndexReport:
    """The result of bringing the index up to date, over the whole workspace.

    A renamed file counts as one added and one deleted.
    """

    files: int
    added: int
    edited: int
    deleted: int
    # How many texts this client embedded during the call.
    embedded: int
    broken: list[BrokenFile]
    # The work that remains, and why. It is empty when the index is complete.
    pending: list[str]


@dataclass(frozen=True)
class ApiKey:
    """An API key. The secret `key` is set only when it is issued, since only a digest is stored."""

    id: str
    account: str
    name: str
    created_at: str
    key: str | None = None
    # Each is None unless the key is limited to it.
    project: str | None = None
    user: str | None = None
    role: str | None = None


@dataclass(frozen=True)
class Check:
    """One check of `ov doctor`. When it is not `ok`, `detail` names the fix."""

    name: str
    ok: bool
    detail: str
