"""The process that a hook leaves behind. It commits and learns what is in the inbox, and ends."""

import logging
import sys
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from openviking.client.sync import OpenViking
from openviking.errors import OpenVikingError
from openviking.operations.inbox import follow_inbox
from openviking.store.files.inbox import FOLDER


def main(root: Path, config: str | None) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    try:
        with ExitStack() as afterwards:
            # One process commits and one waits its turn. That one will see any later event too.
            with FileLock(root / FOLDER / "next.lock", blocking=False):
                (turn := FileLock(root / FOLDER / "turn.lock")).acquire()
            try:
                ov = afterwards.enter_context(OpenViking(root, config=config))
                follow_inbox(ov._engine)
            finally:
                turn.release()
            if (root / ".format").exists():
                ov.sync_index()
    except Timeout:
        pass
    except OpenVikingError as error:
        logging.error("%s The events are kept.", error)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] or None)
