"""The commands that show what is stored and its sources: `ov ls`, `show`, `why` and `history`."""

from __future__ import annotations

from argparse import Namespace
from textwrap import indent

import openviking
from openviking_cli.common import open_client, why_none
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, card_name


@command(
    "ls",
    "list what is stored",
    flag(
        "--kind",
        "experience (default), trajectory, session, archive, episode, note or profile",
        default="experience",
    ),
)
def ls(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        entries = ov.ls(args.kind)
        if not entries:
            out.notice(why_none(ov, "There are none in this project."))
    out.result(entries, "\n".join(entry.uri for entry in entries))


@command(
    "show",
    "print a memory, a session or an archive",
    flag("uri", "as `ov ls` prints it, or a name", metavar="URI"),
)
def show(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        memory = ov.show(args.uri)
    out.result(memory, memory.content.rstrip())


@command(
    "why",
    "show the sessions and messages behind each lesson of a card",
    flag("card", "its URI or name", metavar="CARD"),
    flag("--lesson", "only this one, such as L3", metavar="ID"),
    flag("--limit", "most sources a lesson (default: 3)", type=int, default=3),
    switch("--full", "show all of each source's messages"),
)
def why(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        found = ov.why(args.card, lesson=args.lesson, limit=args.limit, full=args.full)
    blocks = [f"{found.uri} (pinned)" if found.pinned else found.uri]
    for lesson in found.lessons:
        trigger = vars(lesson.trigger) if lesson.trigger else {}
        lines = [f"On {field}: {value}" for field, value in trigger.items() if value]
        if lesson.guard:
            lines.append(f"Guard: {lesson.guard.meaning}")
        if lesson.remark:
            lines.append(lesson.remark)
        lines += [f"It may conflict with L{other}." for other in lesson.conflicts]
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


def evidence_text(source: openviking.Evidence) -> str:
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
    session += f" of the project {source.project}" if source.project else ""
    head = f"{verb} in {session} on {source.date[:10]} ({', '.join(outcomes)})"
    return "\n".join([head, indent("\n".join(lines), "  ")])


@command(
    "history",
    "show a card's revisions as diffs",
    flag("card", "its URI or name", metavar="CARD"),
    flag("--limit", "most revisions (default: 20)", type=int, default=20),
)
def history(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        revisions = ov.history(args.card, args.limit)
    out.result(revisions, "\n\n".join(map(revision_text, revisions)))
    if len(revisions) == args.limit:
        out.notice(f"These are the newest {args.limit:,}. --limit shows more.")


def revision_text(revision: openviking.Revision) -> str:
    name = card_name(revision.card)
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
