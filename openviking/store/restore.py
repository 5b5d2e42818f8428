"""Opening a workspace's ledger. A new one starts with whatever the folder holds."""

import logging
from pathlib import Path

from sqlalchemy import Connection

from openviking.domain.text import count
from openviking.domain.uris import address_at
from openviking.errors import InputError
from openviking.store import archive_files, files, hand_edits
from openviking.store.database import Ledger
from openviking.store.workspace import Workspace

log = logging.getLogger("openviking")


def open_ledger(root: Path) -> Ledger:
    return Ledger(Workspace(root), _restore)


def _restore(db: Connection, workspace: Workspace) -> None:
    found = files.Differences()
    # Trajectories go first, so that the cards find their sources.
    for folder in sorted(files.memory_folders(db, workspace), reverse=True):
        found.scan(db, workspace, folder)
    archives = list(workspace.root.glob("*/*/user/*/sessions/*/history/archive_*"))
    if not (found.paths or archives):
        return
    log.warning(
        "%s has no ledger, so one is made from its %s and %s.",
        workspace.root,
        count(found.checked, "memory", "memories"),
        count(len(archives), "archive"),
    )
    for path in sorted(archives, key=lambda path: (path.parent, len(path.name), path.name)):
        try:
            address = address_at(path.relative_to(workspace.root).as_posix())
            archive_files.restore(db, workspace, address)
        except InputError as error:
            log.warning("%s is not restored, because %s.", path, str(error).rstrip("."))
    hand_edits.note(db, found.paths)
    hand_edits.take_in(db, workspace, None, restoring=True)
