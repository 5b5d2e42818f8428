"""Asking before something that costs money or cannot be undone."""

import sys
from argparse import Namespace

from openviking_cli.output import Output


def agreed(args: Namespace, out: Output, preview: object, text: str, question: str) -> bool:
    """Shows the preview, which is the result unless the answer is yes."""
    if args.dry_run:
        out.result(preview, text)
        return False
    out.notice(text)
    if not args.yes:
        print(f"\n{question} [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            out.result(preview, "")
            out.notice("Nothing was changed. --yes goes ahead without asking.")
            return False
    return True
