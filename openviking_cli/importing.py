"""`ov import`: its progress and its closing table."""

from argparse import Namespace
from collections import Counter

from openviking import ImportReport, OpenViking
from openviking_cli.output import Output, Update, table

_MOST_LISTED = 20


def run_import(ov: OpenViking, args: Namespace, out: Output) -> int:
    with out.progress() as update:
        report = ov.import_transcripts(
            args.paths,
            mode=args.mode,
            only_successful=args.only_successful,
            progress=lambda report: _show_progress(report, update),
        )
    out.result(report, _summary(report))
    for notice in _notices(report):
        out.notice(notice)
    return int(bool(report.skipped or report.failed))


def _show_progress(report: ImportReport, update: Update) -> None:
    finished = report.completed + report.failed
    if report.stage == "reading":
        update(f"Reading: {report.sessions:,} sessions", 0, None)
    elif report.stage == "learning":
        total = finished + report.pending
        update(f"Learning: {finished:,} of {total:,} tasks", finished, total)
    else:
        update("Making vectors", finished, None)


def _summary(report: ImportReport) -> str:
    summary = report.telemetry["summary"]
    memory, llm = summary["memory"], summary["llm"]
    sessions = [f"{report.sessions:,} new"]
    sessions += [f"{report.already_imported:,} already imported"] * bool(report.already_imported)
    sessions += [f"{report.not_successful:,} left out as not successful"] * bool(
        report.not_successful
    )
    cards = memory["experiences"]
    rows = [
        ("learner", f"{report.learner}, {report.mode}"),
        ("sessions", ", ".join(sessions)),
        ("trajectories", memory["agent"]["trajectories_created"]),
        ("cards", f"{cards['created']:,} created, {cards['updated']:,} updates"),
        ("model calls", llm["calls"]),
        ("tokens", f"{llm['input_tokens']:,} in, {llm['output_tokens']:,} out"),
        (
            "time",
            f"{report.learning_seconds:.1f} s, then {report.vector_seconds:.1f} s for vectors",
        ),
    ]
    rows += [(name.replace("_", " "), n) for name, n in memory["attribution"].items() if n]
    rows += [("failed tasks", report.failed)] * bool(report.failed)
    times = ("total_ms", "llm_ms", "lock_wait_ms", "memory_apply_ms", "post_apply_ms")
    phases = [
        (name, phase["count"], *(f"{phase[time] / 1000:.2f}" for time in times))
        for name, phase in memory["agent"]["phase"].items()
        if name != "count" and phase["count"]
    ]
    heading = ("phase", "steps", "total s", "model s", "lock s", "apply s", "publish s")
    return table(rows) + (f"\n\n{table([heading, *phases])}" if phases else "")


def _notices(report: ImportReport) -> list[str]:
    notices = [
        f"Skipped {skip['path']}{':' + str(skip['line']) if skip['line'] else ''}: {skip['reason']}"
        for skip in report.skipped[:_MOST_LISTED]
    ]
    if len(report.skipped) > _MOST_LISTED:
        notices.append(f"And {len(report.skipped) - _MOST_LISTED:,} more; --json lists them all.")
    if report.notes:
        notices.append(
            f"{len(report.notes):,} proposed edits were not applied as they stood; "
            f"--json lists them. The first: {report.notes[0]}"
        )
    errors = Counter(failure["error"] for failure in report.failures)
    notices += [f"{times:,} failed: {error}" for error, times in errors.most_common(5)]
    if report.failed:
        notices.append("The sessions are stored. `ov retry` resumes the failed tasks.")
    if report.learner == "builtin" and report.sessions:
        notices.append(
            "These cards come from the builtin learner's rules, with no model. "
            "For richer ones, set [vlm] in ov.conf (`ov init`)."
        )
    return notices
