"""A backup is a workspace: one snapshot of the ledger, and the files that it gives."""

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
from openviking.store.db.connect import open_ledger
from openviking.store.db.database import Ledger, set_meta
from openviking.store.db.rows import insert
from openviking.store.files import folder, hand_edits
from openviking.store.files.disk import sync_folders
from openviking.store.files.workspace import storage_error

_ROWS_AT_ONCE = 200
_UNFILED = ("episode", "fact", "section")


def is_workspace(path: Path) -> bool:
    return (path / ".format").is_file() and (path / ".ledger" / "ledger.db").is_file()


def write(ledger: Ledger, target: Path) -> None:
    """Nothing is at `target` until all of it is."""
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
            for error in (folder.publish_cards(copy) | folder.publish_records(copy)).values():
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
    """Into a workspace that holds nothing, in one transaction. The files follow it."""
    with ledger.read() as db:
        _require_unused(db, ledger)
    with ledger.workspace.guarded(), tempfile.TemporaryDirectory(prefix="openviking-") as scratch:
        # Opening it may migrate it and take in hand edits, and the backup must stay as it is.
        root = Path(scratch, "copy")
        unwanted = shutil.ignore_patterns(".index", ".inbox", "archive_*")
        shutil.copytree(backup, root, symlinks=True, ignore=unwanted)
        with closing(open_ledger(root)) as copy:
            hand_edits.look(copy)
            with copy.write() as source:
                hand_edits.take_in(source, copy.workspace, None)
                broken = hand_edits.broken(source)
            with copy.read() as source, ledger.write() as db:
                _require_unused(db, ledger)
                own = db.execute(select(schema.imports).filter_by(id=import_id)).one()
                _copy(source, db)
                insert(db, schema.imports, own._asdict())
                ledger.after_copy(db)
                # Any noted file makes the holder go through a round, which writes them all.
                hand_edits.note(db, [card_address(Scope(), PROFILE).location])
        if ledger.workspace.has_memories:
            _copy_broken(backup, ledger.workspace.root, broken)


def contents(db: Connection) -> dict[str, int]:
    """Of the whole workspace."""
    table = schema.documents.c
    query = select(table.kind, func.count()).where(table.content.is_not(None)).group_by(table.kind)
    kinds = dict(db.execute(query).all())
    sessions = db.scalar(select(func.count()).where(~schema.sessions.c.deleted)) or 0
    return {"sessions": sessions} | {name: kinds.get(kind, 0) for kind, name in FOLDERS.items()}


def _require_unused(db: Connection, ledger: Ledger) -> None:
    if any(db.scalar(select(exists().select_from(t))) for t in (schema.sessions, schema.documents)):
        raise InputError(
            f"it is a backup, and is restored only into a new workspace or database. "
            f"{ledger.place} is in use"
        )


def _copy(source: Connection, db: Connection) -> None:
    """Every row. In the copy, no file has been written yet, and no index is its own."""
    keys = [row._asdict() for row in db.execute(select(schema.api_keys))]
    for table in reversed(schema.metadata.sorted_tables):
        db.execute(table.delete())
    for table in schema.metadata.sorted_tables:
        for rows in (
            source.execute(select(table).execution_options(stream_results=True))
            .mappings()
            .partitions(_ROWS_AT_ONCE)
        ):
            insert(db, table, [dict(row) for row in rows])
    known = set(db.scalars(select(schema.api_keys.c.id)))
    insert(db, schema.api_keys, [key for key in keys if key["id"] not in known])
    documents = schema.documents.update().where(schema.documents.c.kind.not_in(_UNFILED))
    db.execute(documents.values(written_digest=None, dirty=schema.documents.c.content.is_not(None)))
    db.execute(schema.archives.update().values(filed=False))
    gone = select(schema.sessions.c.id).where(schema.sessions.c.deleted)
    db.execute(
        schema.archives.update().where(schema.archives.c.session_id.in_(gone)).values(filed=True)
    )
    db.execute(schema.hand_edits.delete().where(schema.hand_edits.c.problem.is_(None)))
    set_meta(db, "ledger_id", uuid.uuid4().hex)


def _copy_broken(root: Path, target: Path, broken: list[BrokenFile]) -> None:
    """A file that does not parse is a person's work too, and is in no ledger."""
    for path in (root / each.path for each in broken):
        if path.is_file() and path.resolve() == root.resolve() / path.relative_to(root):
            (copy := target / path.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
