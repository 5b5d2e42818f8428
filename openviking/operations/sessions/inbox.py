"""Commits the transcripts that agents' hooks have noted in the workspace's inbox folder.

The hooks' background process and a long-running worker call it, as does an operation that must
see everything first, such as a backup. It runs in the caller's thread.
"""

import logging
from dataclasses import replace
from pathlib import Path

from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.errors import ConfigError, InputError, OpenVikingError, ServerError, WorkspaceError
from openviking.operations.admin.switching import drop_waiting
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.run import run_import, screen_of
from openviking.operations.read.receipts import take_receipts
from openviking.operations.server_key import key_for, link_if_any
from openviking.store.files import inbox, server_rests
from openviking.store.files.inbox import Event
from openviking.store.work import tasks
from openviking.transcripts.formats import reader_named
from openviking.transcripts.off import Off
from openviking.transcripts.projects import is_of_a_folder
from openviking.transcripts.sources import Sources
from openviking.transport import WHOLE_SERVER, resting_part

log = logging.getLogger("openviking")

# After these HTTP statuses a retry would fail in the same way, so the event is set aside.
_FINAL = (400, 403, 413)
# It stands for all the routes of a commit, when a server asks for a rest from one.
_COMMITS = "commits"


def take_inbox(engine: Engine, *, remote: bool) -> int:
    """Commit the events that are due, and return how many were done.

    Events that are meant for a server are sent only with `remote`. One that may succeed later
    stays in the inbox.
    """
    workspace = engine.ledger.workspace
    done = 0
    groups: dict[Event, list[Path]] = {}
    try:
        off = Off(engine.config.file)
    except ConfigError:
        # Everything waits until the list is mended. `ov status` says so.
        return 0
    with workspace.guarded():
        drop_waiting(workspace.root, off)
    take_receipts(engine, remote=remote)
    with workspace.guarded():
        for path, event in inbox.due(workspace.root / inbox.FOLDER).items():
            if not event.url or (remote and event.goes_with(key_for(engine))):
                groups.setdefault(replace(event, when_idle=False), []).append(path)
    unreachable = set[str | None]()
    for event, paths in groups.items():
        if event.url in unreachable:
            continue
        url = event.url or ""
        if url and server_rests.seconds_left(workspace.root, url, WHOLE_SERVER, _COMMITS):
            continue
        try:
            _commit(engine, event)
        except Exception as error:
            if isinstance(error, WorkspaceError) or engine.closed:
                raise
            if isinstance(error, ConfigError):
                log.warning("%s waits: %s", event.transcript, error)
                continue
            if isinstance(error, ServerError) and error.status not in _FINAL:
                log.warning("%s will be sent later: %s", event.transcript, error)
                unreachable.add(event.url)
                part = resting_part(error, _COMMITS)
                server_rests.begin(workspace.root, url, part, error.retry_after)
                continue
            is_bug = not isinstance(error, OpenVikingError)
            log.error("%r is set aside: %s", event.transcript, error, exc_info=is_bug)
            for path in paths:
                inbox.set_aside(path)
        else:
            with workspace.guarded():
                for path in paths:
                    path.unlink(missing_ok=True)
            done += len(paths)
    return done


def follow_inbox(engine: Engine) -> int:
    """Commit the inbox and resume unfinished live tasks, since there may be no other worker."""
    resumed = engine.context.requeue(tasks.due_to_resume) if engine.ledger.exists else []
    taken = take_inbox(engine, remote=True)
    if engine.ledger.exists:
        engine.context.requeue(tasks.due_for_retry)
        with engine.ledger.read() as db:
            unfinished = resumed + tasks.unfinished(db, list(engine.learners), live=True)
        for task_id in unfinished:
            engine.follow(task_id)
    return taken


def _commit(engine: Engine, event: Event) -> None:
    path = Path(event.transcript)
    # An agent writes no file if nothing was said. A session in a database has a path below that.
    if not (path.exists() or path.parent.is_file()):
        log.warning("%r does not exist, so nothing is committed.", event.transcript)
        return
    workspace = engine.ledger.workspace
    folder = workspace.root / inbox.FOLDER
    with workspace.guarded():
        project = inbox.first_project(folder, event) or event.project
    engine = engine.within(Scope(event.account, project, event.user))
    sources = Sources([path], reader_named(event.format), screen_of(engine))
    follows_folder = bool(event.session) and is_of_a_folder(project)
    options = ImportOptions(live=True, follows_folder=follows_folder)
    with link_if_any(engine, event.url) as remote:
        report = run_import(engine, sources, None, options, remote)
    if event.session and report.sessions:
        with workspace.guarded():
            inbox.note_project(folder, event, next(iter(report.projects)))
    if report.stage == "stopped":
        raise ServerError("The server's imports were stopped meanwhile.")
    if report.skipped and not (report.sessions or report.already_imported or report.off):
        raise InputError(report.skipped[0]["reason"])
    for skip in report.skipped:
        log.warning("Skipped %s: %s", skip["path"], skip["reason"])
