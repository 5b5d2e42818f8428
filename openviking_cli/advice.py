"""The commands that show what an agent is told: `ov recall`, `brief`, `advise` and `check`."""

from __future__ import annotations

import json
import re
import sys
from argparse import Namespace
from pathlib import Path

import openviking
from openviking import InputError
from openviking_cli.common import AGENT, open_client, why_none
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output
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
            out.notice(_why_no_brief(ov, args))
    out.result(told, told.text)


def _why_no_brief(ov: openviking.OpenViking, args: Namespace) -> str:
    book = ov.handbook()
    if not (book.lines or book.left_out):
        more = " `ov handbook` shows the other lessons." if book.advice or book.checkout else ""
        return why_none(ov, f"The handbook has no lines for the start of a session.{more}")
    if args.session and ov.brief(args.budget).text:
        return "The handbook has no line that is due to this session."
    return f"No line of the handbook fits in {args.budget:,} tokens. Raise --budget."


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
    "check",
    "say whether a guard stops a call, without making it",
    flag("tool", "a tool's name, or a command line in quotes", metavar="TOOL"),
    flag("arguments", "the tool's, as a JSON object", nargs="?", metavar="ARGUMENTS_JSON"),
    flag("--session", "count a stop for this session", metavar="ID"),
)
def check(args: Namespace, out: Output) -> int:
    calls = _readings(args.tool.strip(), (args.arguments or "").strip())
    with open_client(args) as ov:
        answers = (ov.check(*call, session_id=args.session) for call in calls)
        checked = next((each for each in answers if each.stop), openviking.Checked())
    if not checked.stop:
        out.notice("No guard stops it.")
    out.result(checked, checked.text)
    return int(checked.stop)


def _readings(tool: str, arguments: str) -> list[tuple[str, object]]:
    """The calls that the words may stand for. `Bash 'git push'` and `git push` look alike."""
    if not tool:
        raise InputError("Give a tool's name, or a command line.")
    if arguments.startswith("{"):
        try:
            return [(tool, json.loads(arguments))]
        except (ValueError, RecursionError) as error:
            raise InputError(f"The arguments cannot be read as JSON: {error}") from None
    as_line = ("shell", {"command": f"{tool} {arguments}"})
    is_a_name = re.fullmatch(r"[\w.:-]+", tool)
    return [(tool, arguments), as_line] if is_a_name else [as_line]
