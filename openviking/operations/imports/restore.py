"""Importing a backup."""

from concurrent.futures import Future

from openviking.engine import Engine
from openviking.results.work import ImportReport
from openviking.store import tasks
from openviking.store.files import backups
from openviking.transcripts.memories import (
    Backup,
)


def restore(
    engine: Engine, backup: Backup, report: ImportReport, import_id: str, *, wait: bool
) -> dict[str, Future[None]]:
    """Returns the tasks that the backup owed, which this import then sees through."""
    backups.restore(engine.ledger, backup.folder, import_id)
    with engine.ledger.read() as db:
        owed = tasks.unfinished(db, list(engine.learners))
        report.moved_in = backups.contents(db)
    report.notices += [f"The backup owed {len(owed):,} tasks, which go on here."] if owed else []
    engine.await_files()
    return {task_id: engine.follow(task_id) for task_id in owed if wait}
