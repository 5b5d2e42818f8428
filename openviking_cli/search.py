"""The commands that search memories, `ov recall` and `ov find`, and `ov index` for their index."""

import sys
from argparse import Namespace
from typing import Any

from openviking import Hit, InputError, OpenViking
from openviking_cli.common import open_client, why_none
from openviking_cli.output import Output, table


def recall(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        recalled = ov.recall(
            " ".join(args.query),
            args.budget,
            limit=args.limit,
            session_id=args.session,
            **_options(args),
        )
        for hit in recalled.considered:
            out.notice(_describe(hit, "recalled" if hit.uri in recalled.uris else "left out"))
        for uri in recalled.withheld:
            out.notice(f"{uri} is withheld from this session, by the holdout in ov.conf.")
        if not (recalled.text or recalled.withheld):
            out.notice(why_none(ov, _why_silent(ov, args)))
    out.result(recalled, recalled.text)
    return 0


def find(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        hits = ov.find(" ".join(args.query), args.limit, kind=args.kind, **_options(args))
        if not hits:
            out.notice(why_none(ov, "Nothing matches."))
    out.result(hits, "\n".join(_describe(hit, _gist(hit)) for hit in hits))
    return 0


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


def _why_silent(ov: OpenViking, args: Namespace) -> str:
    """Explain an empty recall. Trying again with no budget shows whether the budget caused it."""
    if not ov.status().experiences:
        return "This project has no cards yet. `ov status` says what is still to learn."
    if ov.recall(" ".join(args.query), sys.maxsize, **_options(args)).text:
        return f"No lesson fits in {args.budget:,} tokens. Raise --budget."
    return "No card is relevant." if args.explain else "No card is relevant. --explain says why."


def _options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("outcome", "since", "until", "explain")}


def _gist(hit: Hit) -> str:
    lines = (line for line in hit.content.split("\n") if line and not line.startswith("#"))
    gist = next(lines, "").removeprefix("- ")
    return f"{(hit.date or '')[:10]}  {gist}" if hit.kind == "episode" else gist


def _describe(hit: Hit, remark: str) -> str:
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
