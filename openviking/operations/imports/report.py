"""What an import is asked to do, and what it tells its caller."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from openviking.domain.digests import digest
from openviking.domain.messages import pair_results
from openviking.domain.text import shorten
from openviking.domain.verdicts import judged
from openviking.operations.imports.dedupe import Placement
from openviking.results.work import ImportReport
from openviking.transcripts.transcript import Problem, Unknown

_MOST_UNKNOWN_KINDS = 100


@dataclass(frozen=True)
class ImportOptions:
    only_successful: bool = False
    since: datetime | None = None
    limit: int | None = None
    dry_run: bool = False
    wait: bool = False
    by_repository: bool = False
    # For an agent's hook: its sessions go ahead of imports, and `ov stop` does not pause them.
    live: bool = False
    # Whether forgotten sessions may come back.
    revive: bool = False
    # For notes, in place of their own.
    category: str | None = None
    # Whether sessions that an older release read are replaced by today's reading.
    reread: bool = False
    # For a hook that follows the working folder: its transcript decides the project.
    follows_folder: bool = False
    # A digest of what is read, by which an import that was stopped is known when it is run again.
    paths: str | None = None


def digest_of_paths(paths: Iterable[object]) -> str:
    """A name that is no path here, such as an agent's, is the same from every folder."""
    given = (os.path.expanduser(str(each)) for each in paths)  # noqa: PTH111 - never raises
    return digest(*sorted(os.path.realpath(e) if os.path.lexists(e) else e for e in given))


def count_content(report: ImportReport, placement: Placement) -> None:
    tools = [tool for message in judged(pair_results(placement.messages)) for tool in message.tools]
    report.user_turns += sum(entry.turns for entry in placement.entries)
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
