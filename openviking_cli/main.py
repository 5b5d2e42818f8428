"""The entry point. It imports nothing more until it knows whether an agent is waiting."""

import atexit
import gc
import sys
from collections.abc import Sequence

# Loading makes many objects and no garbage, so the first collection waits until that is over.
_OBJECTS_AT_START = 400_000
_OBJECTS_LATER = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    gc.set_threshold(_OBJECTS_AT_START)
    if _collect_as_usual not in gc.callbacks:
        gc.callbacks.append(_collect_as_usual)
    # This spares the interpreter a search of every loaded module for garbage as it exits.
    atexit.register(gc.freeze)
    if "hook" in argv and (argv[0] == "hook" or argv[0].startswith("-")):
        from openviking_cli.hook import hook

        return hook(argv)
    from openviking_cli.run import run

    return run(argv)


def _collect_as_usual(*_: object) -> None:
    gc.set_threshold(_OBJECTS_LATER)
