"""`ov replay`: what a history repeated, and what memory would have said in it."""

from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Iterator, Sequence

import openviking
from openviking_cli.common import open_client
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output, counted

# A longer replay shows what it has found so far, after this many seconds.
_FIRST_SIGHT = 30
_MOST_DIFFERENCES = 20


@command(
    "replay",
    "show what a history repeated, and what memory would have said; it changes nothing",
    flag("paths", "as for `ov import`", nargs="+", metavar="PATH"),
    flag("--format", "as for `ov import`"),
    flag(
        "--against",
        "ask an existing memory: `current`, a workspace or a backup. Give it twice to compare two",
        action="append",
        metavar="MEMORY",
    ),
    is_local=True,
)
def replay(args: Namespace, out: Output) -> int:
    due: float | None = time.monotonic() + _FIRST_SIGHT
    with open_client(args) as ov, out.progress() as update:

        def show(report: openviking.Replay) -> None:
            nonlocal due
            if report.stage == "reading":
                update(f"Reading: {counted(report.found, 'session')}", 0, None)
                return
            done = f"Replaying: {report.sessions:,} of {counted(report.found, 'session')}"
            update(done, report.sessions, report.found)
            if due and time.monotonic() > due and (report.repeats or report.requests):
                due = None
                out.notice("\n".join(["So far:", *_findings(report, 3)]))

        against = args.against or ()
        report = ov.replay(args.paths, format=args.format, against=against, progress=show)
    for skip in report.skipped[:10]:
        out.notice(f"Skipped {skip['path']}: {skip['reason']}")
    if report.off:
        out.notice(f"Left out as off: {report.off:,}. See `ov status`.")
    out.result(report, _described(report, against) if report.sessions else "No session was found.")
    return int(bool(report.skipped))


def _described(report: openviking.Replay, against: Sequence[str]) -> str:
    lines = [f"Replayed {counted(report.sessions, 'session')} in time order.", ""]
    if report.second:
        lines += _compared(report, report.second, against)
    else:
        lines += [*_findings(report, 10), *_speech(report, "Memory")]
    return "\n".join([*lines, report.notice])


def _findings(report: openviking.Replay, most: int) -> Iterator[str]:
    projects = {each.project for each in report.costliest}
    projects |= {each.project for each in (*report.requests, *report.rules)}

    def where(project: str) -> str:
        return f" in {project}" if len(projects) > 1 else ""

    if report.repeats:
        yield (
            f"Errors that an earlier session had met came back {counted(report.repeats, 'time')}"
            f", and wasted about {counted(report.wasted_calls, 'call')}."
        )
        yield from (f"Memory had a lesson in time for {report.told_in_time:,} of them.", "")
        yield "The costliest:"
    else:
        yield "No session met an error that an earlier one had solved."
    for number, error in enumerate(report.costliest[:most], 1):
        yield f"{number:2}. {error.error}{where(error.project)}"
        yield (
            f"    {counted(error.wasted_calls, 'call')} wasted in "
            f"{counted(error.sessions, 'session')}, told in time in {error.told_in_time:,}"
        )
        yield f"    Lesson: {error.lesson or 'none in time'}"
    for what, times, listed in (
        ("typed an earlier session's request again", report.prompts_retyped, report.requests),
        ("restated a rule", report.rules_restated, report.rules),
    ):
        if times:
            yield from ("", f"You {what} {counted(times, 'time')}:")
        for number, each in enumerate(listed[:most], 1):
            yield f"{number:2}. “{each.text}”{where(each.project)}"
            yield (
                f"    again in {counted(each.sessions, 'session')}, "
                f"already in the brief in {each.told_in_time:,}"
            )
    yield ""


def _speech(report: openviking.Replay, name: str) -> list[str]:
    worked = sum(each.status == "succeeded" for each in report.stops)
    calls = counted(len(report.stops), "call")
    stops = f"Guards would have stopped {calls}, of which {worked:,} worked."
    return [
        *([stops] if report.stops else []),
        f"{name} would have briefed {counted(report.briefs, 'session')}, and spoken at "
        f"{report.advised_prompts:,} of {counted(report.prompts, 'prompt')} and after "
        f"{report.advised_calls:,} of {counted(report.calls, 'call')}.",
        f"That is {counted(report.tokens_per_session, 'token')} a session.",
    ]


def _compared(
    first: openviking.Replay, second: openviking.Replay, names: Sequence[str]
) -> Iterator[str]:
    for letter, name, report in zip("AB", names, (first, second), strict=True):
        yield from _speech(report, f"{letter} ({name})")
        repeats = counted(report.repeats, "repeated error")
        yield from (f"It had a lesson in time for {report.told_in_time:,} of {repeats}.", "")
    if not first.differences:
        yield "Both would have told the same lessons, in as many sessions."
        return
    yield "   A    B  Sessions that were told this lesson"
    for each in first.differences[:_MOST_DIFFERENCES]:
        yield f"{each.first:4} {each.second:4}  {each.lesson}"
    if rest := first.differences[_MOST_DIFFERENCES:]:
        yield f"`--json` has {len(rest):,} more."
    yield ""
