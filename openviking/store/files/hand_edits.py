"""The queue of files that differ from the ledger, and the list of those that are broken.

Any process may find and queue a changed file, with `scan_and_queue`. Only the holder of the worker
lock reads the changes into the ledger, with `take_in`, unless no worker can use that ledger yet.
"""

import logging
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from sqlalchemy import Connection, bindparam, exists, select

from openviking.domain.text import well_formed
from openviking.domain.uris import Scope, address_at
from openviking.errors import InputError
from openviking.results.work import BrokenFile
from openviking.store.db.database import Ledger
from openviking.store.db.rows import in_parts, insert, update_row
from openviking.store.db.schema import hand_edits
from openviking.store.files import scan
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import ensure_scope, is_erased

log = logging.getLogger("openviking.files")

_PENDING = hand_edits.c.problem.is_(None)
_DONE = hand_edits.delete().where(hand_edits.c.id == bindparam("done"))
_ANY_PENDING = select(exists().where(_PENDING))


def scan_and_queue(
    ledger: Ledger, folders: Iterable[str] | None = None, paths: Collection[str] = ()
) -> scan.Differences:
    """Compare `folders` (all, if None) and `paths` with the ledger, and queue what differs."""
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
        # Queue the broken files again too. One that was deleted, or changed back to what the
        # ledger wrote, shows no difference, and would otherwise be listed as broken for ever.
        to_recheck = []
        for file in broken(db):
            if folders is None or file.path in paths or file.path.rpartition("/")[0] in chosen:
                to_recheck.append(file.path)
    if found.paths or to_recheck:
        with ledger.write() as db:
            wanted = (each for each in found.paths if not _was_erased(db, workspace, each))
            queue(db, [*wanted, *to_recheck])
    return found


def queue(db: Connection, paths: Iterable[str]) -> None:
    """Queue these paths for the worker, and clear any problem that was recorded for them."""
    unique = list(dict.fromkeys(paths))
    for some in in_parts(unique):
        db.execute(hand_edits.delete().where(hand_edits.c.path.in_(some)))
        insert(db, hand_edits, [{"path": path} for path in some])


def any_owed(db: Connection) -> bool:
    return bool(db.scalar(_ANY_PENDING))


def broken(db: Connection, under: str = "") -> list[BrokenFile]:
    rows = db.execute(select(hand_edits).where(~_PENDING).order_by(hand_edits.c.path))
    return [BrokenFile(row.path, row.problem) for row in rows if row.path.startswith(under)]


def take_in(
    db: Connection, workspace: Workspace, most: int | None, *, restoring: bool = False
) -> None:
    """Read up to `most` queued files into the ledger, and record why any of them is broken."""
    from openviking.store.files.reconcile import FileReconciler

    if not workspace.has_memories:
        db.execute(hand_edits.delete())
    oldest = select(hand_edits).where(_PENDING).order_by(hand_edits.c.id).limit(most)
    rows = db.execute(oldest).all()
    reconcilers: dict[Scope, FileReconciler] = {}
    for row in rows:
        if _was_erased(db, workspace, row.path):
            db.execute(_DONE, {"done": row.id})
            continue
        reason = None
        try:
            address = address_at(row.path)
            scope = address.scope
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


def _was_erased(db: Connection, workspace: Workspace, path: str) -> bool:
    """A scan may see a user's files in the midst of a forget. Their name must not come back."""
    try:
        return not _exists(workspace.root / path) and is_erased(db, address_at(path).scope)
    except InputError:
        return False


def _exists(path: Path) -> bool:
    """Also find a file whose name is not UTF-8, which was queued with question marks in it."""
    return os.path.lexists(path) or path.name in map(well_formed, scan.listed(path.parent))
