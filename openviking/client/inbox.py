"""Committing the transcripts that agents' hooks have left."""

import logging
from dataclasses import replace
from pathlib import Path

from openviking.client.engine import Engine
from openviking.client.import_report import ImportOptions
from openviking.client.transfers import remote_at, run_import
from openviking.domain.uris import Scope
from openviking.errors import InputError, OpenVikingError
from openviking.store import inbox, tasks
from openviking.store.inbox import Event
from openviking.transcripts.formats import reader_named
from openviking.transcripts.sources import Sources

log = logging.getLogger("openviking")

_LIVE = ImportOptions(False, None, None, dry_run=False, wait=False, by_repository=False, live=True)


def take_inbox(engine: Engine, *, remote: bool) -> int:
    """Returns how many events were done. One that could not be stored stays for the next time."""
    workspace, done = engine.ledger.workspace, 0
    groups: dict[Event, list[Path]] = {}
    with workspace.guarded():
        for path, event in inbox.due(workspace.root / inbox.FOLDER).items():
            if remote or not event.url:
                groups.setdefault(replace(event, when_idle=False), []).append(path)
    unreachable = set[str]()
    for event, paths in groups.items():
        if event.url in unreachable:
            continue
        try:
            _commit(engine, event)
        except InputError as error:
            log.warning("%s is not committed: %s", event.transcript, error)
        except OpenVikingError as error:
            if not event.url:
                raise
            log.warning("%s will be sent later: %s", event.transcript, error)
            unreachable.add(event.url)
            continue
        with workspace.guarded():
            for path in paths:
                path.unlink(missing_ok=True)
        done += len(paths)
    return done


def follow_live_tasks(engine: Engine) -> None:
    """With hooks alone there is no long-running worker, so earlier tasks are resumed too."""
    engine.crew.requeue_due()
    with engine.ledger.read() as db:
        owed = tasks.live_unfinished(db, list(engine.learners))
    for task_id in owed:
        engine.follow(task_id)


def _commit(engine: Engine, event: Event) -> None:
    engine = engine.within(Scope(event.account, event.project, event.user))
    sources = Sources([Path(event.transcript)], reader_named(event.format))
    remote = remote_at(engine, event.url, None) if event.url else None
    for skip in run_import(engine, sources, None, _LIVE, remote).skipped:
        log.warning("Skipped %s: %s", skip["path"], skip["reason"])
