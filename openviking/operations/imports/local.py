"""Where an import's transcripts go: into this workspace, or for a dry run nowhere.

It runs in the thread that called the import.
"""

import time
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from sqlalchemy import Connection

from openviking.domain.messages import pair_results
from openviking.domain.notes import Note
from openviking.domain.uris import Scope
from openviking.domain.verdicts import judged
from openviking.engine import TICK_SECONDS, Engine
from openviking.learning.llm.estimate import CostEstimate
from openviking.operations.curate import rules
from openviking.operations.curate.notes import put_note
from openviking.operations.feedback import outcomes
from openviking.operations.imports import dedupe
from openviking.operations.imports.dedupe import Delivery, DryRunHistory, History, Placement
from openviking.operations.imports.foreign import move_in
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.routing import holder_in
from openviking.operations.sessions.lifecycle import committing
from openviking.operations.waiting import limit_notice
from openviking.results.work import ImportReport
from openviking.store.files import backups
from openviking.store.notes import Notebook
from openviking.store.scopes import UNUSED, ensure_scope, find_scope
from openviking.store.sessions import imports, sessions
from openviking.store.work import backlog, steps, tasks
from openviking.store.work.tasks import Plan
from openviking.telemetry.summary import summarize
from openviking.transcripts.memories import Backup, Installation
from openviking.transcripts.transcript import Transcript
from openviking.worker.task_info import batch_limit

# While a live commit is being learned, an import sleeps this many times as long as it writes.
_GIVE_WAY = 10

State = Literal["reading", "read", "done"]
Tick = Callable[[], None]


class StoppedError(Exception):
    pass


class RefusedError(Exception):
    """One transcript cannot be taken. The others still can."""


@dataclass(frozen=True)
class Offer:
    scope: Scope
    transcript: Transcript
    stem: str
    # The sessions already read from the same file. This transcript cannot be a continuation of one.
    siblings: Collection[int]
    # Called with the placement, and whether an earlier import left tasks of that session undone.
    # It returns whether to resume those tasks, and raises if the import's limit is reached.
    admit: Callable[[Placement, bool], bool]
    # Whether the default user imports it for the user whom it names.
    is_for_other: bool = False


class Destination:
    """What is not abstract does nothing here, as in a dry run."""

    def begin(self, report: ImportReport, tick: Tick) -> None: ...

    @abstractmethod
    def holder(self, scope: Scope, transcript: Transcript, likely: Sequence[str]) -> str | None:
        """The project that has some of this transcript already, if any."""

    @abstractmethod
    def take(self, offer: Offer) -> tuple[Placement, int]:
        """Returns what was new, and the session's id."""

    @abstractmethod
    def take_note(self, scope: Scope, note: Note) -> str:
        """Returns whether it was "added", "updated" or "unchanged"."""

    def propose(self, scope: Scope, rule: str) -> bool:
        """Offer a rule that an agent wrote. Returns whether it now waits for review."""
        return False

    @abstractmethod
    def move_in(self, item: Installation | Backup, report: ImportReport) -> None: ...

    def report_in(self, state: State) -> None: ...

    def count(self, report: ImportReport) -> bool:
        """Bring the report's counts of tasks up to date. Returns whether it was stopped."""
        return False

    def wait(self, report: ImportReport, tick: Tick) -> None:
        """Until everything is learned."""

    def stop(self) -> None: ...

    def finish(self, report: ImportReport) -> None: ...


def progress_of(db: Connection, import_id: str) -> dict[str, int]:
    counts = backlog.count_by_status(db, import_id=import_id)
    pending = counts["pending"] + counts["running"]
    return {"completed": counts["completed"], "failed": counts["failed"], "pending": pending}


def results_of(db: Connection, import_id: str, since: float, plan: Plan) -> dict[str, Any]:
    return {
        "telemetry": summarize(steps.of_import(db, import_id, since), batch_limit(plan)),
        "remarks": steps.remarks_of_import(db, import_id, since),
        "single_card_batches": steps.single_card_batches(db, import_id, since),
        "failures": [
            {"task": t.id, "session": t.archive.name, "cause": t.cause, "error": t.error}
            for t in tasks.of_import(db, import_id, "failed")
        ],
    }


class LocalDestination(Destination):
    def __init__(self, engine: Engine, plan: Plan, options: ImportOptions) -> None:
        self._engine = engine
        self._plan = plan
        self._options = options
        self._id = ""
        self._started = time.time()
        self._futures: dict[str, Future[None]] = {}

    def begin(self, report: ImportReport, tick: Tick) -> None:
        # A hook's commit gets no import id, so `ov stop` cannot pause it.
        if not self._options.live:
            with self._engine.ledger.write() as db:
                self._id = imports.begin(db, self._engine.scope, self._options.paths)
            report.import_id = self._id

    def take(self, offer: Offer) -> tuple[Placement, int]:
        engine = self._engine
        began = time.monotonic()
        transcript = offer.transcript
        with committing(engine) as commit:
            db = commit.db
            live_work = tasks.any_live(db)
            if imports.is_stopped(db, self._id):
                raise StoppedError
            revive = self._options.revive
            default = None
            if offer.is_for_other:
                default = History(db, find_scope(db, offer.scope.default), revive=revive)
            history = History(db, find_scope(db, offer.scope), revive=revive)
            placement = dedupe.place(history, transcript, offer.stem, offer.siblings, default)
            undone = [] if self._options.live else history.undone(self._id, placement.session_id)
            if not offer.admit(placement, bool(undone)):
                undone = []
            imports.adopt(db, self._id, [task.id for task in undone])
            session_id = placement.session_id or 0
            again = []
            if placement.has_new_outcome:
                learner = self._plan.learner
                again = outcomes.by_import(db, session_id, transcript.outcome, learner, bulk=True)
            if placement.entries:
                new = Delivery(
                    placement.name,
                    placement.messages,
                    placement.unseen,
                    transcript.outcome,
                    engine.plan_for(self._plan, transcript.speaker),
                    self._id or None,
                    transcript.speaker,
                )
                session_id, again = dedupe.store(commit, ensure_scope(db, offer.scope), new)
        self._follow(task.id for task in undone if task.plan.learner in engine.learners)
        self._follow(again)
        if commit.task_id:
            self._follow([commit.task_id])
        if live_work and not self._options.live:
            time.sleep(min((time.monotonic() - began) * _GIVE_WAY, 2 * TICK_SECONDS))
        return placement, session_id

    def holder(self, scope: Scope, transcript: Transcript, likely: Sequence[str]) -> str | None:
        return holder_in(self._engine, scope, transcript, likely, revive=self._options.revive)

    def take_note(self, scope: Scope, note: Note) -> str:
        return put_note(self._engine.within(scope), note)[1]

    def propose(self, scope: Scope, rule: str) -> bool:
        return rules.propose(self._engine.within(scope), rule).status == "proposed"

    def move_in(self, item: Installation | Backup, report: ImportReport) -> None:
        """A backup's unfinished tasks become this import's."""
        engine = self._engine
        if isinstance(item, Installation):
            move_in(engine, item, report)
            return
        backups.restore(engine.ledger, item.folder, self._id)
        with engine.ledger.read() as db:
            unfinished = tasks.unfinished(db, list(engine.learners))
            report.moved_in = backups.contents(db)
        if unfinished:
            report.notices.append(f"The backup owed {len(unfinished):,} tasks, which go on here.")
        engine.await_files()
        self._follow(unfinished)

    def _follow(self, task_ids: Iterable[str]) -> None:
        if self._options.wait:
            for task_id in task_ids:
                self._futures[task_id] = self._engine.follow(task_id)

    def report_in(self, state: State) -> None:
        with self._engine.ledger.write() as db:
            imports.report_in(db, self._id, state)

    def count(self, report: ImportReport) -> bool:
        with self._engine.ledger.read() as db:
            vars(report).update(progress_of(db, self._id))
            return imports.is_stopped(db, self._id)

    def wait(self, report: ImportReport, tick: Tick) -> None:
        self._engine.worker.wake()
        self._engine.wait_for(self._futures, tick)
        if report.notes:
            self._engine.await_files()
        learned = time.time()
        report.learning_seconds = round(learned - self._started, 2)
        report.stage = "embedding"
        self._engine.wait_for_vectors(tick)
        report.vector_seconds = round(time.time() - learned, 2)

    def stop(self) -> None:
        with self._engine.ledger.write() as db:
            imports.stop(db, self._id)

    def finish(self, report: ImportReport) -> None:
        self._engine.tracker.release(self._futures)
        if report.notes:
            self._engine.await_files()
        with self._engine.ledger.read() as db:
            vars(report).update(results_of(db, self._id, self._started, self._plan))
            scopes = [replace(self._engine.scope, project=name) for name in report.projects]
            scopes += [replace(self._engine.scope, user=name) for name in report.users]
            for scope in scopes:
                if at_limit := tasks.paused_at_limit(db, find_scope(db, scope)):
                    report.notices.append(limit_notice(*at_limit))


class DryRunDestination(Destination):
    """It writes nothing, and so has nothing to count, wait for or stop."""

    def __init__(self, engine: Engine, plan: Plan, options: ImportOptions) -> None:
        self._revive = options.revive
        self._engine = engine
        self._plan = plan
        self._histories: dict[Scope, DryRunHistory] = {}
        self._estimate = CostEstimate(engine.config.vlm.input_tokens, plan.group_size)

    def take(self, offer: Offer) -> tuple[Placement, int]:
        ledger = self._engine.ledger
        with ledger.read() if ledger.exists else nullcontext() as db:
            history = self._history(db, offer.scope)
            default = self._history(db, offer.scope.default) if offer.is_for_other else None
            placement = dedupe.place(history, offer.transcript, offer.stem, offer.siblings, default)
            undone = history.undone("", placement.session_id)
            if offer.admit(placement, bool(undone)) and db:
                for task in undone:
                    load = partial(sessions.archived_messages, db, task.archive_id)
                    self._estimate.add(task.plan.learner, load)
        if not placement.entries:
            return placement, placement.session_id or 0
        self._estimate.add(self._plan.learner, lambda: judged(pair_results(placement.messages)))
        return placement, history.pretend(placement)

    def holder(self, scope: Scope, transcript: Transcript, likely: Sequence[str]) -> str | None:
        return holder_in(self._engine, scope, transcript, likely, revive=self._revive)

    def _history(self, db: Connection | None, scope: Scope) -> DryRunHistory:
        scope_id = find_scope(db, scope) if db else UNUSED
        history = self._histories.setdefault(scope, DryRunHistory(scope_id, revive=self._revive))
        history.db = db
        return history

    def take_note(self, scope: Scope, note: Note) -> str:
        engine = self._engine.within(scope)
        if not engine.ledger.exists:
            return "added"
        with engine.read_scope() as (db, scope_id):
            notebook = Notebook(db, engine.ledger.workspace, scope_id, scope)
            return notebook.put(note, dry_run=True)[1]

    def move_in(self, item: Installation | Backup, report: ImportReport) -> None:
        if isinstance(item, Installation):
            move_in(self._engine, item, report)
        else:
            report.notices.append(f"{item.folder} is a backup, which would be restored whole.")

    def finish(self, report: ImportReport) -> None:
        report.telemetry = summarize((), batch_limit(self._plan))
        report.estimate = self._estimate.figures()
