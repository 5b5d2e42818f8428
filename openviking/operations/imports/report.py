"""What an import is asked to do, and what it tells its caller."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from openviking.domain.messages import pair_results
from openviking.domain.text import shorten
from openviking.operations.imports.dedupe import Placement
from openviking.transcripts.transcript import Problem, Unknown

_MOST_UNKNOWN_KINDS = 100


@dataclass(frozen=True)
class ImportOptions:
    only_successful: bool
    since: datetime | None
    limit: int | None
    dry_run: bool
    wait: bool
    by_repository: bool
    # For an agent's hook: its sessions go ahead of imports, and `ov stop` does not pause them.
    live: bool = False
    # Whether forgotten sessions may come back.
    revive: bool = False
    user_memory: bool = False
    # For notes, in place of their own.
    category: str | None = None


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


def count_content(report: ImportReport, placement: Placement) -> None:
    tools = [tool for message in pair_results(placement.messages) for tool in message.tools]
    report.user_turns += sum(entry.is_turn for entry in placement.entries)
    report.tool_calls += sum(tool.is_call for tool in tools)
    report.failed_tool_calls += sum(tool.went_wrong for tool in tools)
    report.refused_tool_calls += sum(tool.status == "refused" for tool in tools)


def note_unread(report: ImportReport, path: str, item: Problem | Unknown) -> None:
    if isinstance(item, Unknown):
        kind = shorten(item.kind, 60)
        counts = report.unknown_records
        kind = kind if kind in counts or len(counts) < _MOST_UNKNOWN_KINDS else "others"
        counts[kind] = counts.get(kind, 0) + 1
    elif item.harmless:
        report.notices.append(f"{path}: {item.reason}")
    else:
        report.skipped.append({"path": path, "line": item.line, "reason": item.reason})
