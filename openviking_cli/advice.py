"""The commands that show what an agent is told: `ov recall`, `brief`, `advise` and `replay`."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from pathlib import Path

import openviking
from openviking import InputError
from openviking_cli.common import AGENT, open_client, why_none
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output, counted
from openviking_cli.search import FILTERS, filters_of, hit_text


@command(
    "recall",
    "print the relevant lessons, as a block for a prompt",
    flag("query", "the task at hand", nargs="+", metavar="QUERY"),
    flag("--budget", "most tokens (default: 800)", type=int, default=800),
    flag("--limit", "most cards (default: 3)", type=int, default=3),
    flag("--session", "count it for this session in `ov effects`", metavar="ID"),
    *FILTERS,
    AGENT,
)
def recall(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        recalled = ov.recall(
            " ".join(args.query),
            args.budget,
            limit=args.limit,
            session_id=args.session,
            **filters_of(args),
        )
        for hit in recalled.considered:
            out.notice(hit_text(hit, "recalled" if hit.uri in recalled.uris else "left out"))
        for uri in recalled.withheld:
            out.notice(f"{uri} is withheld from this session, by the holdout in ov.conf.")
        if not (recalled.text or recalled.withheld):
            out.notice(why_none(ov, _why_silent(ov, args)))
    out.result(recalled, recalled.text)


def _why_silent(ov: openviking.OpenViking, args: Namespace) -> str:
    """Explain an empty recall. Trying again with no budget shows whether the budget caused it."""
    if not ov.status().experiences:
        return "This project has no cards yet. `ov status` says what is still to learn."
    if ov.recall(" ".join(args.query), sys.maxsize, **filters_of(args)).text:
        return f"No lesson fits in {args.budget:,} tokens. Raise --budget."
    return "No card is relevant." if args.explain else "No card is relevant. --explain says why."


@command(
    "brief",
    "print the handbook, as an agent gets it",
    flag("--budget", "most tokens (default: 900)", type=int, default=900),
    flag("--session", "record it as told to this session", metavar="ID"),
    AGENT,
)
def brief(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        told = ov.brief(args.budget, session_id=args.session)
        if not told.text:
            nothing = "The handbook has no line that fits the budget."
            out.notice(why_none(ov, nothing))
    out.result(told, told.text)


@command(
    "advise",
    "print the lessons that are due after a conversation's last message",
    flag("file", "a JSON list of messages, or - for stdin", metavar="FILE"),
    flag("--budget", "most tokens (default: 800)", type=int, default=800),
    flag("--session", "tell this session nothing twice", metavar="ID"),
    AGENT,
)
def advise(args: Namespace, out: Output) -> None:
    try:
        given = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
        messages = json.loads(given)
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{args.file} cannot be read as JSON: {error}") from None
    with open_client(args) as ov:
        told = ov.advise(messages, args.budget, session_id=args.session)
    if not told.text:
        out.notice("Nothing is due.")
    out.result(told, told.text)


@command(
    "replay",
    "show what memory would have said in a history; it changes nothing",
    flag("paths", "as for `ov import`", nargs="+", metavar="PATH"),
    flag("--format", "as for `ov import`"),
    is_local=True,
)
def replay(args: Namespace, out: Output) -> int:
    with open_client(args) as ov, out.progress() as update:

        def show(report: openviking.Replay) -> None:
            if report.stage == "reading":
                update(f"Reading: {counted(report.found, 'session')}", 0, None)
            else:
                done = f"Replaying: {report.sessions:,} of {counted(report.found, 'session')}"
                update(done, report.sessions, report.found)

        report = ov.replay(args.paths, format=args.format, progress=show)
    for skip in report.skipped[:10]:
        out.notice(f"Skipped {skip['path']}: {skip['reason']}")
    out.result(report, _described(report) if report.sessions else "No session was found.")
    return int(bool(report.skipped))


def _described(report: openviking.Replay) -> str:
    lines = [f"Replayed {counted(report.sessions, 'session')} in time order.", ""]
    if report.repeats:
        lines += [
            f"Errors that an earlier session had solved came back {counted(report.repeats, 'time')}"
            f", and wasted about {counted(report.wasted_calls, 'call')}.",
            f"Memory had the fix in time for {report.told_in_time:,} of them.",
            "",
            "The costliest:",
        ]
        has_projects = len({each.project for each in report.costliest}) > 1
        for number, each in enumerate(report.costliest, 1):
            lines += _entry(number, each, f" in {each.project}" if has_projects else "")
    else:
        lines.append("No session met an error that an earlier one had solved.")
    lines += [
        "",
        f"Memory would have briefed {counted(report.briefs, 'session')}, and spoken at "
        f"{report.advised_prompts:,} of {counted(report.prompts, 'prompt')} and after "
        f"{report.advised_calls:,} of {counted(report.calls, 'call')}.",
        f"That is {counted(report.tokens_per_session, 'token')} a session.",
        report.notice,
    ]
    return "\n".join(lines)


def _entry(number: int, error: openviking.RepeatedError, where: str) -> list[str]:
    return [
        f"{number:2}. {error.error}{where}",
        f"    {counted(error.wasted_calls, 'call')} wasted in {counted(error.sessions, 'session')}"
        f", told in time in {error.told_in_time:,}",
        f"    Lesson: {error.lesson or 'none yet that says more than the error itself'}",
    ]
