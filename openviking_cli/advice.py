"""The commands that show what an agent is told unasked: `ov brief`, `advise` and `replay`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from openviking import InputError, RepeatedError, Replay
from openviking_cli.common import open_client, why_none
from openviking_cli.output import Output


def brief(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        told = ov.brief(args.budget, session_id=args.session)
        if not told.text:
            nothing = "There is no rule, and no pitfall that has recurred, that fits the budget."
            out.notice(why_none(ov, nothing))
    out.result(told, told.text)
    return 0


def advise(args: Namespace, out: Output) -> int:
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
    return 0


def replay(args: Namespace, out: Output) -> int:
    with open_client(args) as ov, out.progress() as update:

        def show(report: Replay) -> None:
            if report.stage == "reading":
                update(f"Reading: {_count(report.found, 'session')}", 0, None)
            else:
                done = f"Replaying: {report.sessions:,} of {_count(report.found, 'session')}"
                update(done, report.sessions, report.found)

        report = ov.replay(args.paths, format=args.format, progress=show)
    for skip in report.skipped[:10]:
        out.notice(f"Skipped {skip['path']}: {skip['reason']}")
    out.result(report, _described(report) if report.sessions else "No session was found.")
    return int(bool(report.skipped))


def _described(report: Replay) -> str:
    lines = [f"Replayed {_count(report.sessions, 'session')} in time order.", ""]
    if report.repeats:
        lines += [
            f"Errors that an earlier session had solved came back {_count(report.repeats, 'time')}"
            f", and wasted about {_count(report.wasted_calls, 'call')}.",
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
        f"Memory would have briefed {_count(report.briefs, 'session')}, and spoken at "
        f"{report.advised_prompts:,} of {_count(report.prompts, 'prompt')} and after "
        f"{report.advised_calls:,} of {_count(report.calls, 'call')}.",
        f"That is {_count(report.tokens_per_session, 'token')} a session.",
        report.notice,
    ]
    return "\n".join(lines)


def _entry(number: int, error: RepeatedError, where: str) -> list[str]:
    return [
        f"{number:2}. {error.error}{where}",
        f"    {_count(error.wasted_calls, 'call')} wasted in {_count(error.sessions, 'session')}"
        f", told in time in {error.told_in_time:,}",
        f"    Lesson: {error.lesson or 'none yet that says more than the error itself'}",
    ]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
