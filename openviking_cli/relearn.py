"""`ov relearn`: its cost, the question whether to go ahead, and its progress."""

from __future__ import annotations

from argparse import Namespace

import openviking
from openviking_cli.common import CONSENT, agreed, open_client, why_none
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output, estimate_rows, table


@command(
    "relearn",
    "learn the stored archives again with the current learner",
    flag("--mode", "per_trajectory or batch (default: as in ov.conf)"),
    *CONSENT,
)
def relearn(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        preview = ov.relearn(mode=args.mode, dry_run=True)
        if not (preview.archives or preview.import_id):
            out.result(preview, "")
            out.notice(why_none(ov, "No archive has been learned yet."))
            return 0
        if not agreed(args, out, preview, _cost_text(preview), "Learn them again?"):
            return 0 if args.dry_run else 1
        with out.progress() as update:

            def show(now: openviking.Relearning) -> None:
                total = now.completed + now.pending + now.failed
                update(f"{now.completed:,} of {total:,} archives", now.completed, total)

            report = ov.relearn(mode=args.mode, progress=show)
        out.result(report, table([("relearned", report.completed), ("failed", report.failed)]))
        if report.redacted:
            out.notice(f"Secrets were taken out of {report.redacted:,} of the stored sessions.")
        if report.failed or report.pending:
            out.notice("The old lessons still serve. `ov tasks` says why; run this again to go on.")
        elif not report.done:
            out.notice("The old lessons serve until every edit in `ov review` is decided.")
        else:
            out.notice(f"`ov undo {report.import_id}` brings the old lessons back.")
    return 1 if report.failed or report.pending else 0


def _cost_text(report: openviking.Relearning) -> str:
    rows: list[tuple[str, object]] = [
        ("learner", f"{report.learner}, {report.mode}"),
        ("archives left" if report.import_id else "archives", report.archives),
    ]
    if report.passed_over:
        rows.append(("passed over, as unfinished or undone", report.passed_over))
    rows.append(("lessons to replace", report.replaced))
    rows.append(("lessons kept", report.kept))
    if report.withdrawn:
        rows.append(("edits in review to drop and propose anew", report.withdrawn))
    return table(rows + estimate_rows(report.estimate))
