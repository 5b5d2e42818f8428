"""`ov compare`: what each consolidation mode costs and learns on the same sessions."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from functools import partial

import openviking
from openviking_cli.common import CONSENT, agreed, open_workspace
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output, table

_MOST_NAMED = 10


@command(
    "compare",
    "learn the same sessions in both modes; your memory is left alone",
    flag("paths", "as for `ov import`", nargs="+", metavar="PATH"),
    flag("--format", "as for `ov import`"),
    flag("--limit", "most sessions (default: 20)", type=int, default=20),
    *CONSENT,
    is_local=True,
)
def compare(args: Namespace, out: Output) -> int:
    with open_workspace(args) as ov:
        run = partial(ov.compare, args.paths, format=args.format, limit=args.limit)
        preview = run(dry_run=True)
        for skip in preview[0].report.skipped[:_MOST_NAMED]:
            out.notice(f"Skipped {skip['path']}: {skip['reason']}")
        if not preview[0].report.sessions:
            out.result(preview, "No session was found.")
            return 1
        is_free = not _estimated(preview, "calls")
        if (args.dry_run or not is_free) and not agreed(args, out, preview, _cost(preview), "Go?"):
            return 0 if args.dry_run else 1
        with out.progress() as update:

            def show(report: openviking.ImportReport) -> None:
                done = report.completed + report.failed
                update(f"{report.mode}: {done:,} tasks done", done, done + report.pending)

            trials = run(progress=show)
    out.result(trials, _described(trials))
    if is_free:
        out.notice("With no model, neither mode makes a call. Set [vlm] in ov.conf to see costs.")
    unfinished = [each.report for each in trials if each.report.failed or each.report.pending]
    for report in unfinished:
        why = report.failures[0]["error"] if report.failures else " ".join(report.notices)
        out.notice(f"Some tasks of {report.mode} did not finish, so its figures are low. {why}")
    return int(bool(unfinished or preview[0].report.skipped))


def _estimated(preview: Sequence[openviking.ModeTrial], figure: str) -> int:
    return sum((each.report.estimate or {}).get(figure, 0) for each in preview)


def _cost(preview: Sequence[openviking.ModeTrial]) -> str:
    tokens = _estimated(preview, "input_tokens") + _estimated(preview, "output_tokens")
    return (
        f"To learn {preview[0].report.sessions:,} sessions in both modes takes about "
        f"{_estimated(preview, 'calls'):,} model calls and {tokens:,} tokens."
    )


def _described(trials: Sequence[openviking.ModeTrial]) -> str:
    columns = [_figures(trial) for trial in trials]
    lines = [table([(name, *(each[name] for each in columns)) for name in columns[0]]), ""]
    common = set.intersection(*(set(trial.cards) for trial in trials))
    for trial in trials:
        if own := sorted(set(trial.cards) - common):
            more = ", and more" if len(own) > _MOST_NAMED else ""
            lines.append(f"Only in {trial.report.mode}: {', '.join(own[:_MOST_NAMED])}{more}")
    return "\n".join([*lines, "Nothing was kept. With --json, it prints each mode's lessons."])


def _figures(trial: openviking.ModeTrial) -> dict[str, object]:
    report = trial.report
    used = report.telemetry["summary"]["llm"]
    sessions = max(1, report.sessions)
    tokens = used["input_tokens"] + used["output_tokens"]
    return {
        "mode": report.mode,
        "sessions": report.sessions,
        "model calls a session": f"{used['calls'] / sessions:.2f}",
        "tokens a session": f"{tokens / sessions:,.0f}",
        "seconds in all": f"{report.learning_seconds:.1f}",
        "cards": len(trial.cards),
        "lessons": sum(map(len, trial.cards.values())),
    }
