"""The commands that correct what was learned: undo, pin, unpin, review and relearn."""

import sys
from argparse import Namespace
from textwrap import indent

from openviking import InputError, Relearning, Review
from openviking_cli.common import agreed, open_client, why_none
from openviking_cli.explain import evidence_text, revision_text
from openviking_cli.output import Output, table


def undo(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        undone = ov.undo(args.target)
    out.result(undone, "\n\n".join(map(revision_text, undone.revisions)))
    if undone.abandoned:
        out.notice("The relearning is given up. The old lessons stay, beside any new ones.")
    if undone.kept:
        kept = ", ".join(map(str, undone.kept))
        out.notice(f"Lessons that other tasks support stay, less its support (revisions {kept}).")
    if undone.rejected:
        out.notice(f"{undone.rejected:,} of its edits were waiting for approval, and are rejected.")
    if undone.revisions:
        out.notice(f"`ov undo {undone.revisions[0].id}` brings it back.")
    return 0


def pin(args: Namespace, out: Output) -> int:
    pinned = args.command == "pin"
    with open_client(args) as ov:
        done = ov.pin(args.card, args.lesson, pinned=pinned)
    what = args.card if done.lesson is None else f"L{done.lesson} of {args.card}"
    state = "pinned" if pinned else "not pinned"
    out.result(done, f"{what} is {state}.")
    return 0


def remember(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        done = ov.remember(" ".join(args.text), args.when, share=args.share)
    verb = "Remembered" if done.status == "added" else "Already known"
    lines = [f"{verb}, as L{done.lesson} of {done.uri}"]
    lines += [f"It replaces: {text}" for text in done.replaced]
    out.result(done, "\n".join(lines))
    return 0


def feedback(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        done = ov.feedback(
            args.session,
            outcome=args.outcome,
            score=args.score,
            comment=args.comment,
            share=args.share,
        )
        infos = [ov.task(task_id).info() for task_id in done.tasks]
    lines = [f"{done.session} has the outcome {done.outcome or 'unknown'}."]
    lines += [f"Withdrawn: {text}" for text in dict.fromkeys(done.withdrawn)]
    if done.card:
        lines.append(f"The comment is a lesson of {done.card}")
    if args.share and done.shared:
        lines.append("The comment is shared with the project's users.")
    out.result(done, "\n".join(lines))
    unfinished = [info for info in infos if info.status != "completed"]
    if unfinished:
        why = unfinished[0].error or "It is paused."
        out.notice(f"The session is not yet learned again. {why} `ov retry` resumes it.")
    return 1 if unfinished else 0


def review(args: Namespace, out: Output) -> int:
    has_both = args.all and args.ids
    has_neither = not (args.all or args.ids)
    if has_both or (has_neither and args.action != "show"):
        raise InputError(f"`ov review {args.action}` takes either ids or --all.")
    with open_client(args) as ov:
        if args.action == "show":
            shown = ov.reviews(*args.ids, limit=sys.maxsize if args.all else 20)
            out.result(shown, "\n\n".join(map(_review_text, shown)))
        else:
            ids = ["all"] if args.all else args.ids
            if args.action == "approve":
                decision = ov.approve(*ids)
                verb = "Approved"
            else:
                decision = ov.reject(*ids)
                verb = "Rejected"
            number = len(decision.decided)
            noun = "edit" if number == 1 else "edits"
            out.result(decision, f"{verb} {number:,} {noun}.")
            if lapsed := ", ".join(map(str, decision.lapsed)):
                out.notice(f"These changed only rejected lessons, and are closed too: {lapsed}.")
        left = ov.status().reviews
    hint = "`ov review approve ID…` and `ov review reject ID…` decide; --all takes them all."
    out.notice(f"Waiting: {left:,}. {hint}" if left else "No edit is waiting for approval.")
    return 0


def _review_text(review: Review) -> str:
    after = f", after review {', '.join(map(str, review.after))}" if review.after else ""
    evidence = list(map(evidence_text, review.evidence)) or ["The model named no source for it."]
    body = "\n".join([review.diff or "It would change nothing now.", *evidence])
    return f"Review {review.id} of {review.card}, by {review.learner}{after}\n{indent(body, '  ')}"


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

            def show(now: Relearning) -> None:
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


def _cost_text(report: Relearning) -> str:
    calls = report.estimate["calls"]
    input_tokens = report.estimate["input_tokens"]
    output_tokens = report.estimate["output_tokens"]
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
    if calls:
        rows.append(("model calls", f"about {calls:,}"))
        rows.append(("tokens", f"about {input_tokens:,} in, {output_tokens:,} out"))
    else:
        rows.append(("model calls", 0))
    return table(rows)
