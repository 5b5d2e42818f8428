"""`ov import`, with its progress, closing table and notices, and `ov stop`."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from datetime import timedelta

import openviking
from openviking import ServerError
from openviking_cli.common import open_workspace, user_of
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, Update, estimate_rows, table

_MOST_LISTED = 20
# What to tell the user after an import has learned something, by the learner's name.
_LEARNER_HINTS = {
    "builtin": (
        "These cards come from the builtin learner's rules, with no model. "
        "For richer ones, have your agent run `ov learn`, or set [vlm] in ov.conf (`ov init`) and "
        "run `ov relearn`."
    ),
}


@command(
    "import",
    "learn from transcripts; take in notes, a backup or another workspace",
    flag(
        "paths",
        "a file, a folder, - for stdin, or an agent's history: claude-code, codex, "
        "gemini-cli, copilot-cli, opencode or pi",
        nargs="+",
        metavar="PATH",
    ),
    flag(
        "--format",
        "openai-chat, openai-responses, anthropic, claude-code, codex, gemini-cli, copilot-cli, "
        "opencode, pi, tau-bench, tau2, atif or otel (default: told from the content)",
    ),
    flag("--mode", "per_trajectory or batch (default: as in ov.conf)"),
    switch("--only-successful", "take only sessions marked as a success"),
    flag("--since", "take only sessions active since then", metavar="DATE"),
    flag("--limit", "take at most this many new sessions", type=int),
    switch("--dry-run", "count and estimate; write nothing"),
    switch("--no-wait", "store only; `ov worker` learns"),
    switch("--include-forgotten", "also take sessions that were forgotten"),
    switch("--reread", "replace sessions that an older release read"),
    flag("--category", "for notes, in place of their own", metavar="NAME"),
)
def run_import(args: Namespace, out: Output) -> int:
    with open_workspace(args) as ov:
        return _run(ov, args, out)


@command("stop", "stop and pause your imports, wherever they run")
def stop(args: Namespace, out: Output) -> None:
    with open_workspace(args) as ov:
        paused = ov.stop_imports(url=args.url)
    text = (
        f"Any import of user {user_of(args)!r} in account {args.account!r} is stopped, and "
        f"{paused:,} tasks were paused. Run an import again to go on."
    )
    out.result({"paused": paused}, text)


def _run(ov: openviking.OpenViking, args: Namespace, out: Output) -> int:
    # The report is taken from the callback, because the import returns none after Ctrl-C.
    latest: list[openviking.ImportReport] = []

    def on_progress(report: openviking.ImportReport) -> None:
        latest[:] = [report]
        _show_progress(report, update)

    try:
        with out.progress() as update:
            ov.import_transcripts(
                args.paths,
                format=args.format,
                mode=args.mode,
                only_successful=args.only_successful,
                since=args.since,
                limit=args.limit,
                dry_run=args.dry_run,
                wait=not args.no_wait,
                by_repository=args.project is None,
                include_forgotten=args.include_forgotten,
                category=args.category,
                progress=on_progress,
                url=args.url,
                reread=args.reread,
            )
    except ServerError as error:
        if error.status in (401, 403):
            fix = "Set OPENVIKING_API_KEY."
        else:
            fix = "Run this again to go on; nothing is sent twice."
        raise ServerError(f"{error} {fix}", error.status) from None
    except KeyboardInterrupt:
        if not (latest and latest[0].stage == "stopped"):
            raise
    report = latest[0]
    waiting = 0 if args.url or args.dry_run else ov.status().reviews
    ov.close(wait=False)
    nothing_read = report.skipped and not (
        report.sessions or report.already_imported or report.off or _memory_rows(report)
    )
    out.result(report, "" if nothing_read else _summary(report))
    for notice in _notices(report, bool(args.url)):
        out.notice(notice)
    if waiting:
        out.notice(f"{waiting:,} edits wait for approval, and are not recalled. See `ov review`.")
    unfinished = report.stage == "stopped" or (report.pending and not args.no_wait)
    return 1 if report.skipped or report.failed or unfinished else 0


def _show_progress(report: openviking.ImportReport, update: Update) -> None:
    finished = report.completed + report.failed
    text = f"{report.files_read:,} of {report.files:,} files, {report.sessions:,} sessions"
    if report.stage == "embedding":
        text += ", making vectors"
    elif finished:
        text += f", {finished:,} tasks done"
    if report.seconds_left is not None:
        text += f", about {timedelta(seconds=report.seconds_left)} left"
    total = finished + report.pending if report.stage == "learning" else None
    update(text, finished, total)


def _read_rows(report: openviking.ImportReport) -> list[tuple[str, object]]:
    others = {
        "already imported": report.already_imported,
        "of those read again": report.reread,
        "of those with a new outcome": report.new_outcomes,
        "left out as not marked a success": report.not_successful,
        "left out as too old": report.too_old,
        "left out as forgotten (see --include-forgotten)": report.forgotten,
        "left out as off (see `ov status`)": report.off,
    }
    sessions = [f"{report.sessions:,} new", *(f"{n:,} {why}" for why, n in others.items() if n)]
    failed = f"{report.failed_tool_calls:,} failed, of which {report.refused_tool_calls:,} refused"
    rows: list[tuple[str, object]] = [
        ("learner", f"{report.learner}, {report.mode}"),
        ("sessions", ", ".join(sessions)),
        ("user turns", report.user_turns),
        ("tool calls", f"{report.tool_calls:,} ({failed})"),
    ]
    if report.users:
        rows.append(("users", f"{len(report.users):,}, each with their own sessions"))
    rows += _memory_rows(report)
    if set(report.projects) - {"default"}:
        rows += [("project", f"{name} ({n:,})") for name, n in report.projects.items()]
    return rows


def _memory_rows(report: openviking.ImportReport) -> list[tuple[str, object]]:
    rows: list[tuple[str, object]] = []
    for label, counts in (("notes", report.notes), ("moved in", report.moved_in)):
        if counts:
            rows.append((label, ", ".join(f"{n:,} {what}" for what, n in counts.items())))
    if report.proposed_rules:
        rows.append(("proposed rules", f"{report.proposed_rules:,}: see `ov review`"))
    return rows


def _summary(report: openviking.ImportReport) -> str:
    if _memory_rows(report) and not (report.sessions or report.already_imported or report.off):
        return _memories_summary(report)
    if report.estimate:
        return table(_read_rows(report) + estimate_rows(report.estimate))
    return _learning_summary(report)


def _memories_summary(report: openviking.ImportReport) -> str:
    """Summarise an import that brought in notes or ready-made memories, and no transcripts."""
    rows = _memory_rows(report)
    # Show the id only for another installation's memories, which `ov undo` can take back.
    if set(report.moved_in) == {"trajectories", "experiences"}:
        rows.append(("import", report.import_id))
    rows += [("project", name) for name in report.projects]
    return table(rows)


def _learning_summary(report: openviking.ImportReport) -> str:
    summary = report.telemetry["summary"]
    memory = summary["memory"]
    llm = summary["llm"]
    cards = memory["experiences"]
    rows = [
        *_read_rows(report),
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
    if report.sessions:
        rows.append(("import", report.import_id))
    if report.failed:
        rows.append(("failed tasks", report.failed))
    times = ("total_ms", "llm_ms", "lock_wait_ms", "memory_apply_ms", "post_apply_ms")
    phases = [
        (name, phase["count"], *(f"{phase[time] / 1000:.2f}" for time in times))
        for name, phase in memory["agent"]["phase"].items()
        if name != "count" and phase["count"]
    ]
    heading = ("phase", "steps", "total s", "model s", "lock s", "apply s", "publish s")
    text = table(rows)
    if phases:
        text += f"\n\n{table([heading, *phases])}"
    return text


def _notices(report: openviking.ImportReport, is_remote: bool) -> list[str]:
    notices = []
    for skip in report.skipped[:_MOST_LISTED]:
        place = f"{skip['path']}:{skip['line']}" if skip["line"] else skip["path"]
        notices.append(f"Skipped {place}: {skip['reason']}")
    if len(report.skipped) > _MOST_LISTED:
        notices.append(f"And {len(report.skipped) - _MOST_LISTED:,} more; --json lists them all.")
    notices += report.notices[:_MOST_LISTED]
    if unknown := report.unknown_records:
        kinds = ", ".join(list(unknown)[:5])
        notices.append(f"Passed over {sum(unknown.values()):,} records of unknown types ({kinds}).")
    if report.with_default_user:
        notices.append(
            f"{report.with_default_user:,} sessions name a user, but an earlier import gave them "
            "to the user default. To move them, `ov forget` them, and import them again with "
            "--include-forgotten."
        )
    if report.dry_run:
        return [*notices, "This was a dry run: nothing was written."]
    if report.stage == "stopped":
        notices.append("Stopped, and paused for every process. Run the same command to go on.")
    elif report.pending and not any("paused until" in notice for notice in report.notices):
        doer = "The server" if is_remote else "`ov worker`"
        notices.append(f"{report.pending:,} tasks are stored and pending. {doer} does them.")
    if set(report.projects) - {"default"} and not is_remote:
        notices.append("Other commands need --project NAME, or --project . inside a repository.")
    if report.users:
        notices.append("Other commands need --user NAME to reach a user's sessions.")
    if report.remarks:
        notices.append(
            f"{len(report.remarks):,} proposed edits were not applied as they stood; "
            f"--json lists them. The first: {report.remarks[0]}"
        )
    errors = Counter(failure["error"] for failure in report.failures)
    notices += [f"{times:,} failed: {error}" for error, times in errors.most_common(5)]
    if report.failed:
        also = "" if is_remote else ", or `ov retry`,"
        notices.append(f"The sessions are stored. This command{also} resumes the failed tasks.")
    hint = _LEARNER_HINTS.get(report.learner)
    if hint and report.completed:
        notices.append(hint)
    return notices
