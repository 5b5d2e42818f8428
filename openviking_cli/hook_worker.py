"""The process that a hook leaves behind. It commits and learns what is in the inbox, and ends."""

import logging
import sys
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

import openviking


def main(inbox: Path, config: str | None) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    try:
        with ExitStack() as afterwards:
            # One process commits and one waits its turn. That one will see any later event too.
            with FileLock(inbox / "next.lock", blocking=False):
                (turn := FileLock(inbox / "turn.lock")).acquire()
            try:
                ov = afterwards.enter_context(openviking.OpenViking(inbox.parent, config=config))
                ov.take_inbox()
            finally:
                turn.release()
            if (inbox.parent / ".format").exists():
                ov.sync_index()
    except Timeout:
        pass
    except openviking.OpenVikingError as error:
        logging.error("%s The events are kept.", error)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] or None)
