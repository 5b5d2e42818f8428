"""The client."""

import asyncio
import inspect
import os
import threading
import uuid
from collections.abc import Callable, Iterable
from datetime import date
from types import TracebackType
from typing import Self

from opentelemetry.metrics import MeterProvider
from opentelemetry.trace import TracerProvider

from openviking.client.controls import Controls
from openviking.client.keeping import Keeping, PathLike
from openviking.client.sessions import Session, Task, at_least
from openviking.config.file import ConfigSource
from openviking.config.loading import load_config
from openviking.domain.text import shorten, well_formed
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations import browse
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.start import run_import, transport_to
from openviking.operations.index import Indexing
from openviking.operations.search import When, read_filter, recall, search
from openviking.operations.work import work
from openviking.recall.compose import hit_of
from openviking.results.memories import Entry, Hit, Memory, Recall, Status
from openviking.results.work import ApiKey, Event, Hook, ImportReport, IndexReport, TaskInfo
from openviking.store import imports, keys, tasks, transitions
from openviking.store.scopes import find_scope
from openviking.telemetry.otel import Telemetry
from openviking.transcripts.dates import read_date
from openviking.transcripts.formats import reader_named
from openviking.transcripts.sources import Sources
from openviking.transport import append_seconds
from openviking.worker.task_info import describe

_STATUSES = ("pending", "running", "completed", "failed", "cancelled")


class OpenViking(Controls, Keeping):
    """One scope of one workspace. It may be shared between threads.

    `config` is the path of an ov.conf, or a mapping of the same shape.
    """

    def __init__(
        self,
        workspace: PathLike | None = None,
        *,
        config: ConfigSource = None,
        account: str = "default",
        project: str = "default",
        user: str = "default",
        tracer_provider: TracerProvider | None = None,
        meter_provider: MeterProvider | None = None,
    ) -> None:
        scope = Scope(account, project, user)
        loaded = load_config(config, workspace)
        telemetry = Telemetry(loaded.telemetry, tracer_provider, meter_provider)
        self._engine = Engine(loaded, scope, telemetry)

    def session(self, session_id: str | None = None) -> Session:
        """The session with this id, which exists from its first message on."""
        return Session(self._engine, uuid.uuid4().hex if session_id is None else session_id)

    def add_hook(self, event: Event, hook: Hook) -> None:
        """Call `hook(info)` when one of this client's commits is archived, completed or failed."""
        if inspect.iscoroutinefunction(hook):
            self._engine.tracker.add_hook(event, lambda info: asyncio.run(hook(info)))
        else:
            self._engine.tracker.add_hook(event, hook)

    def find(
        self,
        query: str,
        limit: int = 10,
        *,
        kind: str = "experience",
        outcome: str | None = None,
        since: When = None,
        until: When = None,
        explain: bool = False,
    ) -> list[Hit]:
        """`kind` may also be "trajectory", "episode", "note", "profile" or "all"."""
        results = search(
            self._engine, "find", query, kind, limit, read_filter(outcome, since, until)
        )
        return [hit_of(match, explain) for match in results.matches]

    def recall(
        self,
        query: str,
        budget: int = 800,
        *,
        limit: int = 3,
        session_id: str | None = None,
        outcome: str | None = None,
        since: When = None,
        until: When = None,
        explain: bool = False,
    ) -> Recall:
        """The relevant cards as one block for a prompt, in at most `budget` tokens.

        With `session_id`, they count towards `effects`, and some may be held out.
        """
        only = read_filter(outcome, since, until)
        return recall(
            self._engine, query, budget, limit, only, session_id=session_id, explain=explain
        )

    def sync_index(self, *, force_all: bool = False) -> IndexReport:
        """Take in the whole workspace's hand edits. `force_all` also re-checks every entry."""
        return Indexing(self._engine).sync("rechecks" if force_all else None)

    def rebuild_index(self) -> IndexReport:
        """Make the index again from the files, with every vector embedded anew."""
        return Indexing(self._engine).sync("rebuilds")

    def quiesce(self, timeout: float | None = None) -> IndexReport:
        """Do or wait for all that is pending, in every scope. The report lists what is left."""
        return Indexing(self._engine, timeout).quiesce()

    def ls(self, kind: str = "experience") -> list[Entry]:
        return browse.entries(self._engine, kind)

    def show(self, uri: str) -> Memory:
        return browse.show(self._engine, uri)

    def status(self) -> Status:
        return browse.status(self._engine)

    def import_transcripts(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        format: str | None = None,
        mode: str | None = None,
        only_successful: bool = False,
        since: str | date | None = None,
        limit: int | None = None,
        dry_run: bool = False,
        wait: bool = True,
        by_repository: bool = True,
        include_forgotten: bool = False,
        category: str | None = None,
        progress: Callable[[ImportReport], object] | None = None,
        url: str | None = None,
        api_key: str | None = None,
    ) -> ImportReport:
        """Import files, folders, "-" for stdin, or "claude-code" or "codex" for their histories.

        Markdown becomes notes, and a backup or another OpenViking's workspace is moved in.
        The histories give each repository its own project, unless `by_repository` is false. With
        `wait`, it returns when everything is learned and has its vectors, or when it is stopped.
        Without, the work is left for a worker. With `url`, the sessions go to that server.
        """
        engine = self._engine
        options = ImportOptions(
            only_successful,
            read_date(since.isoformat() if isinstance(since, date) else since),
            None if limit is None else at_least(1, "limit", limit),
            dry_run,
            wait,
            by_repository,
            revive=include_forgotten,
            category=category,
        )
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        sources = Sources(listed, reader_named(format))
        remote = url and transport_to(engine, url, api_key)
        return run_import(engine, sources, mode, options, remote or None, progress)

    def stop_imports(self, *, url: str | None = None, api_key: str | None = None) -> int:
        """Stop this user's imports, in whichever process and project. Returns the tasks paused."""
        if url:
            remote = transport_to(self._engine, url, api_key)
            return int(remote.post("/imports/stop", {}, append_seconds(0))["paused"])
        with self._engine.ledger.write() as db:
            return imports.stop_all(db, self._engine.scope)

    def issue_key(self, name: str = "") -> ApiKey:
        """A key that opens this client's account, and no other, on a server."""
        with self._engine.ledger.write() as db:
            return keys.issue(db, self._engine.scope.account, shorten(name, 200))

    def keys(self) -> list[ApiKey]:
        """Those of every account."""
        with self._engine.ledger.read() as db:
            return keys.listed(db)

    def revoke_key(self, key_id: str) -> None:
        with self._engine.ledger.write() as db:
            if not keys.revoke(db, well_formed(key_id).strip()):
                raise NotFoundError("There is no such key. `ov keys list` gives their ids.")

    def tasks(self, status: str | None = None) -> list[TaskInfo]:
        """Cancelled ones, whose sessions are gone, are listed only if they are asked for."""
        if status not in (None, *_STATUSES):
            raise InputError(f"{status!r} is not a status. Use one of {', '.join(_STATUSES)}.")
        with self._engine.ledger.read() as db:
            scope_id = find_scope(db, self._engine.scope)
            rows = tasks.in_scope(db, scope_id, [status] if status else _STATUSES[:-1])
            return [describe(db, row) for row in rows]

    def retry(self, *task_ids: str, paused: bool = False) -> list[Task]:
        """Resume these tasks, or all failed and pending ones, from the step that they reached.

        A stopped import's tasks resume only if named, or with `paused`. A task whose learner this
        client lacks is left as it is, and is not returned.
        """
        engine = self._engine
        engine.require_open()
        with engine.ledger.write() as db:
            scope_id = find_scope(db, engine.scope)
            rows = (
                [] if task_ids else tasks.in_scope(db, scope_id, ("pending", "running", "failed"))
            )
            rows = [row for row in rows if paused or not row.paused]
            for task_id in dict.fromkeys(map(str, task_ids)):
                row = tasks.get(db, well_formed(task_id))
                if not row or row.scope_id != scope_id:
                    raise NotFoundError(f"There is no task {task_id!r}. `ov tasks` lists them.")
                rows.append(row)
            rows = [row for row in rows if row.plan.learner in engine.learners]
            transitions.requeue(db, [row.id for row in rows])
        for row in rows:
            engine.follow(row.id)
        return [Task(engine, row.id, row.archive.name) for row in rows]

    def work(self, stop: threading.Event) -> None:
        """Do every scope's work, follow hand edits and hooks, and retry, until `stop` is set."""
        work(self._engine, stop)

    def close(self, wait: bool = True) -> None:
        """Wait for this client's tasks and their vectors. Without `wait`, they stay owed."""
        self._engine.close(finish=wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        self.close(wait=kind is None or issubclass(kind, Exception))


def client_of(engine: Engine) -> OpenViking:
    client = OpenViking.__new__(OpenViking)
    client._engine = engine
    return client
