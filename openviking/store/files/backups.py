"""Writes a backup for `ov export`, and restores one for `ov import`, in the caller's thread.

A backup is an ordinary SQLite workspace: one snapshot of the ledger, and the files written from it.
So an old backup is opened by the same migrations as an old workspace.
"""

import shutil
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, exists, func, select

from openviking.domain.uris import FOLDERS, PROFILE, Scope, card_address
from openviking.errors import InputError
from openviking.results.work import BrokenFile
from openviking.store.db import schema
from openviking.store.db.connect import open_copy, open_ledger
from openviking.store.db.database import Ledger, set_meta
from openviking.store.db.rows import insert
from openviking.store.files import folder, hand_edits
from openviking.store.files.disk import make_folder, sync_folders
from openviking.store.files.workspace import storage_error

_ROWS_AT_ONCE = 200
_KINDS_WITHOUT_FILES = ("episode", "fact", "section")


def is_workspace(path: Path) -> bool:
    return (path / ".format").is_file() and (path / ".ledger" / "ledger.db").is_file()


def write(ledger: Ledger, target: Path) -> None:
    """Build the backup beside `target` and then rename it, so that it is never seen half made."""
    root = ledger.workspace.root
    partial = target.with_name(f"{target.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        if target.resolve().is_relative_to(root.resolve()):
            raise InputError(f"{target} is inside the workspace. Put a backup somewhere else.")
        if target.resolve() == Path.cwd():
            raise InputError("A backup makes a folder of its own. Name one inside this one.")
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"{target} exists already. Name a new or empty folder.")
        with closing(open_ledger(partial)) as copy:
            with ledger.read() as source, copy.write() as db:
                _copy(source, db)
                broken = hand_edits.broken(source)
            problems = folder.publish_cards(copy) | folder.publish_records(copy)
            for error in problems.values():
                raise error
            copy.checkpoint()
        _copy_broken(root, partial, broken)
        partial.replace(target)
        sync_folders([target.parent])
    except OSError as error:
        raise storage_error(target, error) from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def restore(ledger: Ledger, backup: Path, import_id: str) -> None:
    """Copy a backup into an unused ledger in one transaction. The worker then writes the files."""
    with ledger.read() as db:
        _require_unused(db, ledger)
    with ledger.workspace.guarded(), tempfile.TemporaryDirectory(prefix="openviking-") as scratch:
        # Work on a copy, because migrating and reading hand edits would change the backup.
        root = Path(scratch, "copy")
        unwanted = shutil.ignore_patterns(".index", ".inbox", "archive_*")
        shutil.copytree(backup, root, symlinks=True, ignore=unwanted)
        with closing(open_copy(root)) as copy:
            hand_edits.scan_and_queue(copy)
            with copy.write() as source:
                hand_edits.take_in(source, copy.workspace, None)
                broken = hand_edits.broken(source)
            with copy.read() as source, ledger.write() as db:
                _require_unused(db, ledger)
                this_import = db.execute(select(schema.imports).filter_by(id=import_id)).one()
                _copy(source, db)
                insert(db, schema.imports, this_import._asdict())
                ledger.after_copy(db)
                # Queue any one path. That makes the worker publish, which writes every file.
                hand_edits.queue(db, [card_address(Scope(), PROFILE).location])
        if ledger.workspace.has_memories:
            _copy_broken(backup, ledger.workspace.root, broken)


def contents(db: Connection) -> dict[str, int]:
    """Count the sessions and each kind of memory, over all scopes."""
    table = schema.documents.c
    query = select(table.kind, func.count()).where(table.content.is_not(None)).group_by(table.kind)
    kinds = dict(db.execute(query).all())
    sessions = db.scalar(select(func.count()).where(~schema.sessions.c.deleted)) or 0
    return {"sessions": sessions} | {name: kinds.get(kind, 0) for kind, name in FOLDERS.items()}


def _require_unused(db: Connection, ledger: Ledger) -> None:
    tables = (schema.sessions, schema.documents)
    if any(db.scalar(select(exists().select_from(table))) for table in tables):
        raise InputError(
            f"it is a backup, and is restored only into a new workspace or database. "
            f"{ledger.place} is in use"
        )


def _copy(source: Connection, db: Connection) -> None:
    """Replace every row of `db` with those of `source`, but keep the API keys that `db` had.

    The copy's files are marked as not yet written. It gets a new ledger id, so that it is never
    matched with an index that was built for another ledger.
    """
    keys = [row._asdict() for row in db.execute(select(schema.api_keys))]
    for table in reversed(schema.metadata.sorted_tables):
        db.execute(table.delete())
    for table in schema.metadata.sorted_tables:
        streamed = source.execute(select(table).execution_options(stream_results=True))
        for rows in streamed.mappings().partitions(_ROWS_AT_ONCE):
            insert(db, table, [dict(row) for row in rows])
    known = set(db.scalars(select(schema.api_keys.c.id)))
    insert(db, schema.api_keys, [key for key in keys if key["id"] not in known])
    has_file = schema.documents.c.kind.not_in(_KINDS_WITHOUT_FILES)
    documents = schema.documents.update().where(has_file)
    db.execute(documents.values(written_digest=None, dirty=schema.documents.c.content.is_not(None)))
    db.execute(schema.archives.update().values(filed=False))
    gone = select(schema.sessions.c.id).where(schema.sessions.c.deleted)
    db.execute(
        schema.archives.update().where(schema.archives.c.session_id.in_(gone)).values(filed=True)
    )
    db.execute(schema.hand_edits.delete().where(schema.hand_edits.c.problem.is_(None)))
    set_meta(db, "ledger_id", uuid.uuid4().hex)


def _copy_broken(root: Path, target: Path, broken: list[BrokenFile]) -> None:
    """Copy the files that do not parse, since they hold a person's work that the ledger lacks."""
    for file in broken:
        path = root / file.path
        if not path.is_file():
            continue
        relative = path.relative_to(root)
        # Skip a file that is reached through a link, which could lead out of the workspace.
        if path.resolve() == root.resolve() / relative:
            copy = target / relative
            make_folder(copy.parent)
            shutil.copy(path, copy)
