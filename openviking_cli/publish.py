"""`ov publish`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

import openviking
from openviking_cli.common import CONSENT, agreed, open_client, why_none
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, card_name, counted

_MOST_LISTED = 30


@command(
    "publish",
    "write the lessons, and no transcript, as files to commit or deploy",
    flag("folder", "default: this repository's .agents/memory", nargs="?", metavar="DIR"),
    switch("--agents-md", "keep the handbook in a marked block of AGENTS.md instead"),
    *CONSENT,
)
def publish(args: Namespace, out: Output) -> int:
    # A repository gets its own project's lessons.
    own = Path(".agents", "memory").absolute()
    if args.project is None and (args.folder is None or Path(args.folder).absolute() == own):
        args.project = "."
    with open_client(args) as ov:
        preview = ov.publish(args.folder, agents_md=args.agents_md, dry_run=True)
        if not preview.diff:
            if not args.dry_run:
                # No file changes, but the record of whose they are may.
                preview = ov.publish(args.folder, agents_md=args.agents_md, version=preview.version)
            out.result(preview, "")
            same = f"{preview.path} needs no change."
            state = (
                same if Path(preview.path).exists() else why_none(ov, "Nothing can be published.")
            )
            out.notice("\n\n".join(filter(None, [_remarks(preview), state])))
            return 0
        counts = (
            f"{counted(len(preview.added), 'lesson')} to add, {len(preview.removed):,} to remove."
        )
        text = "\n\n".join(filter(None, [preview.diff, _remarks(preview), counts]))
        if not agreed(args, out, preview, text, f"Publish this to {preview.path}?"):
            return 0 if args.dry_run else 1
        done = ov.publish(args.folder, agents_md=args.agents_md, version=preview.version)
    out.result(done, f"Published to {done.path}. Commit or deploy it.")
    return 0


def _remarks(report: openviking.Publication) -> str:
    lines = []
    if report.withheld:
        lines.append(f"Not published: {counted(len(report.withheld), 'lesson')}.")
    for each in report.withheld[:_MOST_LISTED]:
        lines += [f"  {each.text}", f"    {card_name(each.card)} L{each.lesson}: {each.reason}"]
    if len(report.withheld) > _MOST_LISTED:
        lines.append("  …and more; --json lists them all.")
    if any(each.reason.endswith("may be a customer's own") for each in report.withheld):
        lines.append("If such a word is a plain one, `ov pin CARD --lesson ID` lets it pass.")
    return "\n".join([*lines, *report.notices])
