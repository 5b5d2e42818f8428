"""An import from start to report."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from openviking.client.engine import TICK_SECONDS, Engine
from openviking.client.import_report import ImportOptions, ImportReport, count_content, note_unread
from openviking.domain.messages import pair_results
from openviking.domain.text import well_formed
from openviking.domain.uris import Scope
from openviking.learning.llm.estimate import Estimate
from openviking.session import importer
from openviking.session.importer import History, Placement, Rehearsal
from openviking.session.prefetch import prefetched
from openviking.session.reports import batch_limit
from openviking.store import imports, sessions, steps, tasks
from openviking.store.scopes import UNUSED, ensure_scope, find_scope
from openviking.store.tasks import Plan, TaskRow
from openviking.telemetry.summary import summarize
from openviking.transcripts.projects import project_for
from openviking.transcripts.sources import Source, Sources
from openviking.transcripts.transcript import Problem, Transcript, Unknown

# While a live commit is being learned, reading rests this many times as long as it writes.
_GIVE_WAY = 10


class _StoppedError(Exception):
    pass


class _LimitReachedError(Exception):
    pass


class ImportRun:
    def __init__(
        self,
        engine: Engine,
        sources: Sources,
        plan: Plan,
        options: ImportOptions,
        progress: Callable[[ImportReport], object],
    ) -> None:
        self._engine = engine
        self._sources = sources
        self._plan = plan
        self._options = options
        self._progress = progress
        self._report = ImportReport(plan.learner, plan.mode, options.dry_run)
        self._id = ""
        self._started, self._ticked, self._heard_at = time.time(), 0.0, time.monotonic()
        self._first_progress: tuple[float, float] | None = None
        self._futures: dict[str, Future[None]] = {}
        self._project_for = lru_cache(1000)(project_for)
        self._rehearsals: dict[Scope, Rehearsal] = {}
        self._estimate = Estimate(engine.config.vlm.context_tokens, plan.group_size)
        # Sessions that got something new, that count towards the limit, and that this source held.
        self._grown: set[tuple[Scope, int]] = set()
        self._taken: set[tuple[Scope, int]] = set()
        self._siblings: set[int] = set()
        self._repeated: set[tuple[Scope, int]] = set()

    def run(self) -> ImportReport:
        ledger = self._engine.ledger
        if not self._options.dry_run:
            with ledger.write() as db:
                self._id = imports.begin(db, self._engine.scope)
        try:
            with (
                closing(prefetched(self._redacted(), self._tick)) as items,
                suppress(_LimitReachedError),
            ):
                for source, item in items:
                    self._receive(source, item)
                    self._tick()
            self._report_in("read")
            if self._id and self._options.wait:
                self._wait()
            self._report_in("done")
        except _StoppedError:
            pass
        except KeyboardInterrupt:
            if self._id:
                with ledger.write() as db:
                    imports.stop(db, self._id)
            self._finish(interrupted=True)
            raise
        return self._finish(interrupted=False)

    def _receive(self, source: Source, item: Transcript | Problem | Unknown | None) -> None:
        if isinstance(item, Transcript):
            self._take(source, item)
        elif item:
            note_unread(self._report, well_formed(str(source.path)), item)
        else:
            self._report.sources_read += 1
            self._siblings.clear()

    def _redacted(self) -> Iterator[tuple[Source, Transcript | Problem | Unknown | None]]:
        redact = self._engine.redact
        for source, item in self._sources:
            if isinstance(item, Transcript) and not self._options.dry_run:
                entries = [entry._replace(message=redact(entry.message)) for entry in item.entries]
                item = replace(item, entries=entries)
            yield source, item

    def _take(self, source: Source, transcript: Transcript) -> None:
        options, report, scope = self._options, self._report, self._engine.scope
        if options.only_successful and transcript.outcome != "success":
            report.not_successful += not transcript.after
            return
        if options.since and transcript.date and transcript.date < options.since:
            report.too_old += not transcript.after
            return
        if source.by_repository and options.by_repository and transcript.folder:
            scope = replace(scope, project=self._project_for(transcript.folder))
        take = self._rehearse if options.dry_run else self._store
        placement, session_id = take(scope, transcript, source.path.name.partition(".")[0])
        self._siblings.add(session_id)
        if not placement.entries:
            if not transcript.after:
                self._repeated.add((scope, session_id))
                report.already_imported += 1
            return
        count_content(report, placement)
        self._taken.add((scope, session_id))
        if (scope, session_id) not in self._grown:
            self._grown.add((scope, session_id))
            report.sessions += 1
            report.projects[scope.project] = report.projects.get(scope.project, 0) + 1
            # A long session's first parts may be known, and only its last new.
            report.already_imported -= bool(
                transcript.after and (scope, session_id) in self._repeated
            )

    def _place(
        self, history: History, scope: Scope, transcript: Transcript, stem: str
    ) -> tuple[Placement, list[TaskRow]]:
        """Also returns the work that an earlier import of the same session left undone."""
        placement = importer.place(history, transcript, stem, self._siblings)
        if (scope, placement.session_id) in self._taken:
            return placement, []
        undone = history.undone(self._id, placement.session_id)
        if (placement.entries or undone) and len(self._taken) >= (self._options.limit or math.inf):
            raise _LimitReachedError
        if undone and placement.session_id:
            self._taken.add((scope, placement.session_id))
        return placement, undone

    def _store(self, scope: Scope, transcript: Transcript, stem: str) -> tuple[Placement, int]:
        engine, task_id, began = self._engine, None, time.monotonic()
        with engine.ledger.write() as db:
            live_work = tasks.any_live(db)
            if imports.is_stopped(db, self._id):
                raise _StoppedError
            scope_id = ensure_scope(db, scope)
            placement, undone = self._place(History(db, scope_id), scope, transcript, stem)
            imports.adopt(db, self._id, [task.id for task in undone])
            session_id = placement.session_id or 0
            if placement.entries:
                session_id, task_id = importer.store(
                    db,
                    engine.ledger.workspace,
                    scope_id,
                    placement,
                    transcript.outcome,
                    self._plan,
                    self._id,
                )
        if task_id:
            engine.tracker.announce("archived", task_id)
        mine = [task.id for task in undone if task.lane.plan.learner in engine.learners]
        for each in filter(None, [*mine, task_id]) if self._options.wait else ():
            self._futures[each] = engine.follow(each)
        if live_work:
            time.sleep(min((time.monotonic() - began) * _GIVE_WAY, 2 * TICK_SECONDS))
        return placement, session_id

    def _rehearse(self, scope: Scope, transcript: Transcript, stem: str) -> tuple[Placement, int]:
        ledger = self._engine.ledger
        with ledger.read() if ledger.workspace.ledger_file.exists() else nullcontext() as db:
            scope_id = find_scope(db, scope) if db else UNUSED
            history = self._rehearsals.setdefault(scope, Rehearsal(scope_id))
            history.db = db
            placement, undone = self._place(history, scope, transcript, stem)
            for task in undone:
                if db and task.lane.plan.learner == "llm":
                    self._estimate.add(sessions.archived_messages(db, task.archive_id))
        if not placement.entries:
            return placement, placement.session_id or 0
        if self._plan.learner == "llm":
            self._estimate.add(pair_results(placement.messages))
        return placement, history.pretend(placement)

    def _report_in(self, state: Literal["reading", "read", "done"]) -> None:
        self._heard_at = time.monotonic()
        if self._id:
            with self._engine.ledger.write() as db:
                imports.report_in(db, self._id, state)

    def _wait(self) -> None:
        engine, report = self._engine, self._report
        engine.worker.wake()
        report.stage = "learning"
        engine.wait_for(self._futures.values(), self._tick)
        learned = time.time()
        report.learning_seconds, report.stage = round(learned - self._started, 2), "embedding"
        engine.wait_for_vectors(self._tick)
        report.vector_seconds = round(time.time() - learned, 2)

    def _tick(self) -> None:
        """Report progress, and notice a stop."""
        if time.monotonic() - self._ticked < 2 * TICK_SECONDS:
            return
        self._ticked = time.monotonic()
        self._engine.require_open()
        if self._count():
            raise _StoppedError
        report, sources = self._report, self._sources
        if report.stage == "reading" and self._ticked - self._heard_at > imports.SILENT_SECONDS / 4:
            self._report_in("reading")
        done = sources.bytes_read / max(1, sources.bytes) if report.stage == "reading" else 1
        finished = report.completed + report.failed
        if self._futures:
            done *= finished / max(1, finished + report.pending)
        # The first results come late, so the rate is taken from the first of them on.
        if done and not self._first_progress:
            self._first_progress = (self._ticked, done)
        since, start = self._first_progress or (0, 1)
        gained = done - start
        report.seconds_left = (
            round((self._ticked - since) * (1 - done) / gained) if gained > 0 and done < 1 else None
        )
        self._progress(report)

    def _count(self) -> bool:
        """Bring the report's counts up to date. Returns whether the import was stopped."""
        report = self._report
        report.sources = self._sources.count
        if not self._id:
            return False
        with self._engine.ledger.read() as db:
            counts = tasks.count_by_status(db, import_id=self._id)
            report.completed, report.failed = counts["completed"], counts["failed"]
            report.pending = counts["pending"] + counts["running"]
            return imports.is_stopped(db, self._id)

    def _finish(self, *, interrupted: bool) -> ImportReport:
        report, limit = self._report, batch_limit(self._plan)
        self._engine.tracker.forget(self._futures)
        stopped = self._count() or interrupted
        report.stage, report.seconds_left = "stopped" if stopped else "done", None
        report.learning_seconds = report.learning_seconds or round(time.time() - self._started, 2)
        if self._id:
            with self._engine.ledger.read() as db:
                report.telemetry = summarize(steps.of_import(db, self._id, self._started), limit)
                report.notes = steps.notes_of_import(db, self._id, self._started)
                report.failures = [
                    {"task": t.id, "session": t.archive.name, "cause": t.cause, "error": t.error}
                    for t in tasks.of_import(db, self._id, "failed")
                ]
        else:
            report.telemetry, report.estimate = summarize((), limit), self._estimate.figures()
        self._progress(report)
        return report
