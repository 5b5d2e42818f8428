"""`ov find`, which searches the memories, and `ov index` for their index."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

import openviking
from openviking import InputError
from openviking_cli.common import open_client, why_none
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, table

FILTERS = (
    flag("--outcome", "only what has a source that is a success, failure, partial or unknown"),
    flag("--since", "only what was last learned since then", metavar="DATE"),
    flag("--until", "only what was last learned until then", metavar="DATE"),
    switch("--explain", "say why each hit ranks as it does"),
)


@command(
    "find",
    "search the memories",
    flag("query", "words or a sentence", nargs="+", metavar="QUERY"),
    flag(
        "--kind",
        "experience (default), trajectory, episode, note, profile or all",
        default="experience",
    ),
    flag("--limit", "most hits (default: 10)", type=int, default=10),
    *FILTERS,
)
def find(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        hits = ov.find(" ".join(args.query), args.limit, kind=args.kind, **filters_of(args))
        if not hits:
            out.notice(why_none(ov, "Nothing matches."))
    out.result(hits, "\n".join(hit_text(hit, _gist(hit)) for hit in hits))


@command(
    "index",
    "bring search up to date with the files",
    flag(
        "action",
        "sync takes in hand edits; rebuild makes the index anew from the files; quiesce "
        "returns when nothing is pending or in flight, as before a backup",
        choices=("sync", "rebuild", "quiesce"),
    ),
    switch("--force-all", "with sync: re-check every entry of the index"),
    flag("--timeout", "with quiesce: give up after this long", type=float, metavar="SECONDS"),
)
def index(args: Namespace, out: Output) -> int:
    if args.force_all and args.action != "sync":
        raise InputError("--force-all goes with `ov index sync`.")
    if args.timeout is not None and (args.action != "quiesce" or not args.timeout >= 0):
        raise InputError("--timeout goes with `ov index quiesce`, and is a number of seconds.")
    out.mute("openviking.files")  # they are reported together below
    ov = open_client(args)
    try:
        if args.action == "sync":
            report = ov.sync_index(force_all=args.force_all)
        elif args.action == "rebuild":
            report = ov.rebuild_index()
        else:
            report = ov.quiesce(args.timeout)
    finally:
        ov.close(wait=False)
    counts = [(name, value) for name, value in vars(report).items() if isinstance(value, int)]
    out.result(report, table([*counts, ("broken", len(report.broken))]))
    for problem in [*report.broken, *report.pending]:
        out.notice(str(problem))
    has_failed = report.pending or (report.broken and args.action != "quiesce")
    return 1 if has_failed else 0


def filters_of(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("outcome", "since", "until", "explain")}


def _gist(hit: openviking.Hit) -> str:
    lines = (line for line in hit.content.split("\n") if line and not line.startswith("#"))
    gist = next(lines, "").removeprefix("- ")
    return f"{(hit.date or '')[:10]}  {gist}" if hit.kind == "episode" else gist


def hit_text(hit: openviking.Hit, remark: str) -> str:
    lines = [f"{hit.score:.2f}  {hit.uri}", remark]
    if why := hit.explanation:
        places = [f"{place}: {', '.join(found)}" for place, found in why.matched.items() if found]
        words = f"{why.keyword:.2f}, rank {why.keyword_rank} ({'; '.join(places)})"
        meaning = f"{why.similarity or 0:.2f}, rank {why.vector_rank}"
        lines += [
            f"keyword   {words if why.keyword_rank else 'no word in common'}",
            f"vector    {meaning if why.vector_rank else 'none'}",
            f"evidence  {why.successes} of {why.sources} recent sources succeeded",
            f"relevant  {'yes' if why.relevant else 'no'}: {why.reason}",
        ]
        if why.harmful:
            lines.append("harmful   its score is halved; see `ov effects`")
    return "\n      ".join(lines)
