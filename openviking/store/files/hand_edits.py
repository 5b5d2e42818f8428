"""The files that await taking in, and those that could not be. Any process may note one."""

import logging
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from sqlalchemy import Connection, bindparam, exists, select

from openviking.domain.text import well_formed
from openviking.domain.uris import Scope, address_at
from openviking.errors import InputError
from openviking.results.work import BrokenFile
from openviking.store.db.database import Ledger, in_parts
from openviking.store.db.rows import insert, update_row
from openviking.store.db.schema import hand_edits
from openviking.store.files import scan
from openviking.store.files.reconcile import FileReconciler
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import ensure_scope

log = logging.getLogger("openviking.files")

_OWED = hand_edits.c.problem.is_(None)
_DONE = hand_edits.delete().where(hand_edits.c.id == bindparam("done"))
_ANY_OWED = select(exists().where(_OWED))


def look(
    ledger: Ledger, folders: Iterable[str] | None = None, paths: Collection[str] = ()
) -> scan.Differences:
    """Compare these folders, or all, and these files with the ledger, and note what differs."""
    found = scan.Differences()
    workspace = ledger.workspace
    if not workspace.has_memories:
        return found
    with ledger.read() as db, workspace.guarded():
        chosen = scan.memory_folders(db, workspace) if folders is None else list(folders)
        for folder in chosen:
            found.scan(db, workspace, folder)
        for path in paths:
            found.check(db, workspace, path)
        # One that was mended back to what the ledger wrote, or deleted, differs no more.
        listed = (each.path for each in broken(db))
        again = [
            p for p in listed if folders is None or p in paths or p.rpartition("/")[0] in chosen
        ]
    if found.paths or again:
        with ledger.write() as db:
            note(db, [*found.paths, *again])
    return found


def note(db: Connection, paths: Iterable[str]) -> None:
    unique = list(dict.fromkeys(paths))
    for some in in_parts(unique):
        db.execute(hand_edits.delete().where(hand_edits.c.path.in_(some)))
        insert(db, hand_edits, [{"path": path} for path in some])


def any_owed(db: Connection) -> bool:
    return bool(db.scalar(_ANY_OWED))


def broken(db: Connection, under: str = "") -> list[BrokenFile]:
    rows = db.execute(select(hand_edits).where(~_OWED).order_by(hand_edits.c.path))
    return [BrokenFile(row.path, row.problem) for row in rows if row.path.startswith(under)]


def take_in(
    db: Connection, workspace: Workspace, most: int | None, *, restoring: bool = False
) -> None:
    """For the lock's holder."""
    if not workspace.has_memories:
        db.execute(hand_edits.delete())
    rows = db.execute(select(hand_edits).where(_OWED).order_by(hand_edits.c.id).limit(most)).all()
    reconcilers: dict[Scope, FileReconciler] = {}
    for row in rows:
        reason = None
        try:
            scope = (address := address_at(row.path)).scope
            if scope not in reconcilers:
                scope_id = ensure_scope(db, scope)
                reconcilers[scope] = FileReconciler(
                    db, workspace, scope_id, scope, restoring=restoring
                )
            reconcilers[scope].take(address)
        except InputError as error:
            reason = str(error).rstrip(".")
        if reason and _exists(workspace.root / row.path):
            log.warning("%s", BrokenFile(row.path, reason))
            update_row(db, hand_edits, row.id, problem=reason)
        else:
            db.execute(_DONE, {"done": row.id})
    for reconciler in reconcilers.values():
        reconciler.finish()


def _exists(path: Path) -> bool:
    """A name that is not UTF-8 is noted with question marks."""
    return os.path.lexists(path) or path.name in map(well_formed, scan.listed(path.parent))
