"""Opens a workspace's ledger, in SQLite or PostgreSQL, for the engine and for backups.

A new SQLite ledger is filled from the memories and archives that are already in the folder. That
happens on first use, in the calling thread, under the workspace's opening lock.
"""

import json
import logging
import uuid
from contextlib import suppress
from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import Connection

from openviking.domain.text import count
from openviking.domain.uris import address_at
from openviking.errors import InputError, needing
from openviking.store.db.database import Ledger, counter, get_meta, set_meta
from openviking.store.db.sqlite import OWES_FILES, SqliteLedger
from openviking.store.files import hand_edits, scan
from openviking.store.files.workspace import Workspace
from openviking.store.sessions import sessions

log = logging.getLogger("openviking")

_FIRST_WITH_LABELS = 5


def open_ledger(root: Path, url: SecretStr | None = None) -> Ledger:
    if not url:
        return SqliteLedger(Workspace(root), _prepare, _write_migrated_files)
    with needing("postgres"):
        from openviking.store.db.postgres import PostgresLedger
    return PostgresLedger(root, url.get_secret_value())


def open_copy(root: Path) -> Ledger:
    """Open a copied workspace and write no memory's file, since its links lead to the original."""
    return SqliteLedger(Workspace(root), _prepare)


def _prepare(db: Connection, workspace: Workspace, is_new: bool) -> None:
    """Finish opening a SQLite ledger that has today's tables. The caller commits."""
    if is_new:
        _restore(db, workspace)
        return
    # If the index has seen changes that the ledger lacks, the ledger was put back from a backup.
    # Give it a new id, so that the indexes are rebuilt and not trusted.
    with suppress(OSError, ValueError, LookupError, TypeError):
        indexed = json.loads((workspace.index_folder / "keyword" / "state.json").read_bytes())
        if indexed["cursor"] > counter(db, "change"):
            db.exec_driver_sql("BEGIN IMMEDIATE")
            set_meta(db, "ledger_id", uuid.uuid4().hex)


def _write_migrated_files(ledger: Ledger) -> None:
    """Publish what a migration changed, since a process that only reads starts no worker.

    If a file cannot be written now, the next worker or the next process tries again.
    """
    with ledger.read() as db:
        if not get_meta(db, OWES_FILES):
            return
    from openviking.store.files import folder

    with ledger.try_lock() as held:
        if not held:
            return
        problems = folder.publish_cards(ledger) | folder.publish_records(ledger)
        if not problems:
            with ledger.write() as db:
                set_meta(db, OWES_FILES, "")


def _restore(db: Connection, workspace: Workspace) -> None:
    """Fill a new ledger from the folder's files, so that losing the ledger loses no memory."""
    found = scan.Differences()
    for each in scan.memory_folders(db, workspace):
        found.scan(db, workspace, each)
    archives = list(workspace.root.glob("*/*/user/*/sessions/*/history/archive_*"))
    if not (found.paths or archives):
        return
    from openviking.store.files import archive_files

    log.warning(
        "%s has no ledger, so one is made from its %s and %s.",
        workspace.root,
        count(found.checked, "memory", "memories"),
        count(len(archives), "archive"),
    )
    # Sorting by length first keeps archive_1000 after archive_999.
    for path in sorted(archives, key=lambda path: (path.parent, len(path.name), path.name)):
        try:
            address = address_at(path.relative_to(workspace.root).as_posix())
            archive_files.restore(db, workspace, address)
        except InputError as error:
            log.warning("%s is not restored, because %s.", path, str(error).rstrip("."))
    sessions.index_summaries(db)
    hand_edits.queue(db, found.paths)
    hand_edits.take_in(db, workspace, None, restoring=True)
    if workspace.first_format < _FIRST_WITH_LABELS:
        from openviking.store.db.migrations.format_5_labels import has_labels, label_cards

        if not has_labels(db):
            label_cards(db)
            set_meta(db, OWES_FILES, "yes")
