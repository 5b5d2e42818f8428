"""The processes that a hook starts, since it cannot afford to open the ledger itself.

One is left behind, to commit and learn what is in the inbox. The other is waited for, and writes a
trigger file.
"""

import logging
import sys
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from openviking.client.sync import OpenViking
from openviking.domain.uris import Scope
from openviking.errors import OpenVikingError
from openviking.operations.read.hooks import renew_trigger_files, write_trigger_file
from openviking.operations.sessions.inbox import follow_inbox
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
                ov._engine.wait_for(ov._engine.tracker.unfinished())
                renew_trigger_files(ov._engine)
    except Timeout:
        pass
    except OpenVikingError as error:
        logging.error("%s The events are kept.", error)


def make_trigger_file(root: Path, config: str | None, name: str, scope: Scope) -> None:
    try:
        with OpenViking(root, config=config, **vars(scope)) as ov:
            write_trigger_file(ov._engine, name)
    except OpenVikingError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    workspace, config_file, *wanted = sys.argv[1:]
    if wanted:
        make_trigger_file(Path(workspace), config_file or None, wanted[0], Scope(*wanted[1:]))
    else:
        main(Path(workspace), config_file or None)
