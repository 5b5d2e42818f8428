"""`ov why`, `ov history` and `ov effects`."""

from argparse import Namespace
from textwrap import indent

from openviking import Effect, Evidence, Revision
from openviking_cli.common import open_client, why_none
from openviking_cli.output import Output, table


def why(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        found = ov.why(args.card, lesson=args.lesson, limit=args.limit, full=args.full)
    blocks = [found.uri + " (pinned)" * found.pinned]
    for lesson in found.lessons:
        lines = [*filter(None, [lesson.remark]), *map(evidence_text, lesson.sources)]
        if more := lesson.source_count - len(lesson.sources):
            lines.append(f"And {more:,} more: --lesson L{lesson.id} --limit {lesson.source_count}")
        title = f"L{lesson.id} {lesson.section}{', pinned' * lesson.pinned}: {lesson.text}"
        blocks.append("\n".join([title, indent("\n".join(lines), "  ")]))
    out.result(found, "\n\n".join(blocks))
    return 0


def evidence_text(source: Evidence) -> str:
    outcomes = [f"trajectory {'deleted' if source.deleted else source.outcome}"]
    outcomes += [f"session {source.session_outcome}"] if source.session_outcome else []
    lines = [source.trajectory]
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
    ids = [*(f"task {each}" for each in revision.tasks), *(f"import {e}" for e in revision.imports)]
    lines += filter(None, [", ".join(ids), revision.diff])
    lines += [f"Lessons confirmed: {revision.confirmed}"] if revision.confirmed else []
    lines = lines or ["No lesson's text changed."]
    head += f" ({revision.remark})" if revision.remark else ""
    return "\n".join([head, *(indent(line, "  ") for line in lines)])


def effects(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        report = ov.effects()
        used = [each for each in report.cards if each.uses or each.withheld]
        none = why_none(ov, "No recall has named its session yet. See `ov recall --session`.")
    heading = ("card", "uses", "outcomes", "success", "withheld", "without it", "lift", "verdict")
    rows = [row[: None if report.causal else 4] for row in (heading, *map(_effect_row, used))]
    out.result(report, f"{table(rows)}\n\n{report.notice}" if used else "")
    if not used:
        out.notice(none)
    return 0


def _effect_row(card: Effect) -> tuple[object, ...]:
    def rate(value: float | None) -> str:
        return "" if value is None else f"{value:.0%}"

    lift = (
        card.interval and f"{card.lift:+.0%} ({card.interval[0]:+.0%} to {card.interval[1]:+.0%})"
    )
    name = card.uri.rpartition("/")[2].removesuffix(".md")
    verdict = "harms: ranked down" if card.verdict == "harms" else card.verdict
    shown = (card.uses, card.outcomes, rate(card.success_rate))
    return (name, *shown, card.withheld, rate(card.withheld_success_rate), lift or "", verdict)
