"""The commands that explain a card: its sources (`ov why`), `ov history` and `ov effects`."""

from argparse import Namespace
from textwrap import indent

from openviking import Effect, Evidence, OverallEffect, Revision
from openviking_cli.common import open_client, why_none
from openviking_cli.output import Output, table


def why(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        found = ov.why(args.card, lesson=args.lesson, limit=args.limit, full=args.full)
    blocks = [f"{found.uri} (pinned)" if found.pinned else found.uri]
    for lesson in found.lessons:
        trigger = vars(lesson.trigger) if lesson.trigger else {}
        lines = [f"On {field}: {value}" for field, value in trigger.items() if value]
        if lesson.remark:
            lines.append(lesson.remark)
        lines.extend(map(evidence_text, lesson.sources))
        if more := lesson.source_count - len(lesson.sources):
            lines.append(f"And {more:,} more: --lesson L{lesson.id} --limit {lesson.source_count}")
        pin_mark = ", pinned" if lesson.pinned else ""
        title = f"L{lesson.id} {lesson.section}{pin_mark}: {lesson.text}"
        blocks.append("\n".join([title, indent("\n".join(lines), "  ")]))
    for gone in found.withdrawn:
        reason = f"Withdrawn, since {gone.reason}: {', '.join(gone.sessions)}".rstrip(": ")
        blocks.append(f"L{gone.id} (withdrawn): {gone.text}\n  {reason}")
    out.result(found, "\n\n".join(blocks))
    return 0


def evidence_text(source: Evidence) -> str:
    outcomes = [f"trajectory {'deleted' if source.deleted else source.outcome}"]
    if source.outcome == "unknown" and not source.deleted:
        outcomes = ["outcome unknown"]
    if source.session_outcome:
        outcomes.append(f"session {source.session_outcome}")
    lines = [source.trajectory]
    if any(each.guessed for each in source.messages):
        lines.append("No message was recorded for this lesson. These are a guess:")
    lines += [f"[{each.number}] {' '.join(each.text.split())}" for each in source.messages]
    verb = "Written" if source.wrote else "Confirmed"
    session = source.session or "an unknown session"
    head = f"{verb} in {session} on {source.date[:10]} ({', '.join(outcomes)})"
    return "\n".join([head, indent("\n".join(lines), "  ")])


def history(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        revisions = ov.history(args.card, args.limit)
    out.result(revisions, "\n\n".join(map(revision_text, revisions)))
    if len(revisions) == args.limit:
        out.notice(f"These are the newest {args.limit:,}. --limit shows more.")
    return 0


def revision_text(revision: Revision) -> str:
    name = revision.card.rpartition("/")[2].removesuffix(".md")
    head = f"Revision {revision.id} of {name}, {revision.date[:16]}Z, by {revision.author}"
    lines = [f"from {uri}" for uri in revision.sources]
    ids = [f"task {task_id}" for task_id in revision.tasks]
    ids += [f"import {import_id}" for import_id in revision.imports]
    if ids:
        lines.append(", ".join(ids))
    if revision.diff:
        lines.append(revision.diff)
    if revision.confirmed:
        lines.append(f"Lessons confirmed: {revision.confirmed}")
    if not lines:
        lines.append("No lesson's text changed, only its sources or its state.")
    if revision.remark:
        head += f" ({revision.remark})"
    return "\n".join([head, *(indent(line, "  ") for line in lines)])


def effects(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        report = ov.effects()
        used = [each for each in report.cards if each.uses or each.withheld]
        why_empty = why_none(ov, "No recall has named its session yet. See `ov recall --session`.")
    heading = ("card", "uses", "outcomes", "success", "withheld", "without it", "lift", "verdict")
    rows = [heading, *map(_effect_row, used)]
    if not report.causal:
        # The columns from "withheld" on mean something only with a holdout.
        rows = [row[:4] for row in rows]
    blocks = [_overall_text(report.overall)] if report.overall else []
    if used:
        blocks += [table(rows), report.notice]
    out.result(report, "\n\n".join(blocks))
    if not blocks:
        out.notice(why_empty)
    return 0


def _overall_text(overall: OverallEffect) -> str:
    rows = [
        ("sessions with an outcome", "count", "success"),
        ("with learned memory", overall.outcomes, _percent(overall.success_rate)),
        ("with none", overall.withheld, _percent(overall.withheld_success_rate)),
    ]
    return f"{table(rows)}\nAll learned memory: {overall.verdict} {_lift(overall)}".rstrip()


def _percent(value: float | None) -> str:
    return "" if value is None else f"{value:.0%}"


def _lift(effect: Effect | OverallEffect) -> str:
    if not effect.interval:
        return ""
    low, high = effect.interval
    return f"{effect.lift:+.0%} ({low:+.0%} to {high:+.0%})"


def _effect_row(card: Effect) -> tuple[object, ...]:
    name = card.uri.rpartition("/")[2].removesuffix(".md")
    verdict = "harms: ranked down" if card.verdict == "harms" else card.verdict
    shown = (card.uses, card.outcomes, _percent(card.success_rate))
    return (name, *shown, card.withheld, _percent(card.withheld_success_rate), _lift(card), verdict)
