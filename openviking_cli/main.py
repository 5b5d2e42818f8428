"""The entry point. It imports nothing more until it knows whether an agent is waiting."""

import atexit
import gc
import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # At its default, the collector takes a fifth of the time of loading the libraries.
    gc.set_threshold(50_000)
    # This spares the interpreter a search of every loaded module for garbage as it exits.
    atexit.register(gc.freeze)
    if "hook" in argv and (argv[0] == "hook" or argv[0].startswith("-")):
        from openviking_cli.hook import hook

        return hook(argv)
    from openviking_cli.run import run

    return run(argv)
