"""The wiring: one open workspace, and this client's part in its work.

Every operation is given an `Engine`. It is safe to use from any thread.
"""

import copy
import logging
import os
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, get_args

from sqlalchemy import Connection

from openviking.config.settings import Config, Mode
from openviking.domain.access import Access
from openviking.domain.messages import Message
from openviking.domain.once import Once
from openviking.domain.uris import Scope
from openviking.errors import InputError, OpenVikingError
from openviking.index.search import Index
from openviking.learning.learners import make_learners
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.published.snapshot import Snapshot
from openviking.recall.reader import Reader
from openviking.recall.sources.ledger import CardCache
from openviking.recall.sources.order import sources_for
from openviking.recall.sources.published import PublishedSource, Snapshots
from openviking.recall.sources.source import CardSource
from openviking.results.event_hooks import IN_HOOK
from openviking.results.work import TaskInfo
from openviking.store.cards.cards import HOLD_ACTION
from openviking.store.db.connect import open_ledger
from openviking.store.db.database import Ledger
from openviking.store.files import hand_edits
from openviking.store.files.published import folders_for
from openviking.store.scopes import ensure_scope, find_scope
from openviking.store.sharing.shared_cards import SharedCards
from openviking.store.work import backlog, requests, tasks
from openviking.store.work.pending_writes import has_pending_writes
from openviking.store.work.tasks import Plan
from openviking.telemetry.otel import Telemetry
from openviking.worker.tracker import Tracker
from openviking.worker.worker import Worker

if TYPE_CHECKING:
    from openviking.learning.learner import Learner
    from openviking.transcripts.secrets import Redactor
    from openviking.transcripts.transcript import Speaker
    from openviking.worker.loop import WorkerContext
    from openviking.worker.requests import Handlers

log = logging.getLogger("openviking.tasks")

TICK_SECONDS = 0.1
_POLL_SECONDS = 0.02


class _Parts:
    """What holds threads or connections, and so cannot be used after a fork."""

    def __init__(
        self,
        config: Config,
        telemetry: Telemetry,
        handlers: "Handlers",
        payer: Ledger | None,
    ) -> None:
        self.ledger = ledger = open_ledger(config.storage.workspace, config.storage.database_url)
        self.index = index = Index(ledger, config.embedding)
        self.learners = Once(partial(make_learners, config, payer or ledger))
        if config.vlm.is_set:
            # A model's learner checks the user's prompts, and watches ov.conf from now on.
            self.learners()
        self.tracker = Tracker(ledger, config.memory.shared_min_users)
        self.card_cache = CardCache()
        self.snapshots = Snapshots()

        def context() -> "WorkerContext":
            from openviking.worker.wiring import make_context

            return make_context(
                config, ledger, index, self.learners(), telemetry, handlers, self.tracker.nudge
            )

        self.worker = Worker(Once(context), self.tracker)


class Engine:
    def __init__(
        self,
        config: Config,
        scope: Scope,
        telemetry: Telemetry,
        handlers: "Handlers",
        payer: Ledger | None = None,
    ) -> None:
        """`payer` is another workspace's ledger, against whose daily limit model calls count."""
        self.config = config
        self.scope = scope
        self.access = Access()
        self.telemetry = telemetry
        self._redactor = Once(partial(_make_redactor, config))
        self._make_parts = partial(_Parts, config, telemetry, handlers, payer)
        self._closed = threading.Event()
        # By process id. A forked child keeps its parent's unused, so that it closes none of them.
        self._parts_by_process = {os.getpid(): self._make_parts()}
        self.tracker.hooks.add("failed", _log_failure)

    @property
    def _parts(self) -> _Parts:
        known = self._parts_by_process
        if parts := known.get(os.getpid()):
            return parts
        parts = self._make_parts()
        parts.tracker.hooks = [*known.values()][-1].tracker.hooks
        return known.setdefault(os.getpid(), parts)

    @property
    def context(self) -> "WorkerContext":
        return self.worker.context

    @property
    def tracker(self) -> Tracker:
        return self._parts.tracker

    @property
    def worker(self) -> Worker:
        return self._parts.worker

    @property
    def ledger(self) -> Ledger:
        return self._parts.ledger

    @property
    def index(self) -> Index:
        return self._parts.index

    @property
    def learners(self) -> Mapping[str, "Learner"]:
        return self._parts.learners()

    @property
    def redactor(self) -> "Redactor":
        return self._redactor()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    @property
    def stopping(self) -> threading.Event:
        """Set it to make every call that is waiting give up."""
        return self.ledger.stopping

    def require_running(self) -> None:
        self.ledger.require_running()

    def within(self, scope: Scope, access: Access | None = None) -> "Engine":
        """A view for another scope. It shares every part with this engine."""
        view = copy.copy(self)
        view.scope = scope
        view.access = access or self.access
        return view

    @contextmanager
    def read_scope(self) -> Iterator[tuple[Connection, int]]:
        """A read transaction, and the id of this engine's scope."""
        with self.ledger.read() as db:
            yield db, find_scope(db, self.scope)

    @contextmanager
    def write_scope(self, seconds: float | None = None) -> Iterator[tuple[Connection, int]]:
        """A write transaction, and the id of this engine's scope, which is made if it is new."""
        with self.ledger.write(seconds=seconds) as db:
            yield db, ensure_scope(db, self.scope)

    def sources(self) -> list[CardSource]:
        """Those in the ledger."""
        cache, quorum = self._parts.card_cache, self.config.memory.shared_min_users
        return sources_for(self.scope, self.ledger, self.index, cache, quorum)

    def published(self, workplace: Workplace | None = None) -> list[Snapshot]:
        """The folder that the settings name, and the checkout's."""
        named = self.config.memory.published
        folders = folders_for(str(named or ""), workplace.folder if workplace else "")
        return [self._parts.snapshots.of(each) for each in folders]

    def reader(self, workplace: Workplace | None = None) -> Reader:
        snapshots = (each for each in self.published(workplace) if each.cards)
        published = [PublishedSource(each, self.scope, self.index) for each in snapshots]
        return Reader([*self.sources(), *published], workplace)

    def shared_cards(self, db: Connection) -> SharedCards:
        return SharedCards(db, self.scope, self.config.memory.shared_min_users)

    def gauges(self) -> dict[str, float]:
        with self.ledger.read() as db:
            found = backlog.measure(db)
        stuck = found.stuck(self.config.server.stuck_seconds) or self.worker.error
        numbers = {k: v for k, v in vars(found).items() if isinstance(v, int | float)}
        return numbers | {"stuck": int(bool(stuck)), "embedder_down": int(bool(self.index.outage))}

    def plan(self, mode: str | None = None) -> Plan:
        """How a new task is to be learned."""
        memory = self.config.memory
        mode = mode and mode.strip().lower().replace("-", "_")
        if mode not in (None, *get_args(Mode)):
            raise InputError(f"{mode!r} is not a mode. Use one of {', '.join(get_args(Mode))}.")
        return Plan(
            self.config.learner,
            mode or memory.agent_experience_consolidation_mode,
            memory.agent_experience_batch_max_trajectories,
            memory.review,
            bool(memory.user_memory),
            memory.shared_experience,
        )

    def plan_for(self, plan: Plan, speaker: "Speaker") -> Plan:
        """A person's own history teaches rules by default. An agent's prompts never do."""
        is_default = speaker == "owner" and self.config.memory.user_memory is None
        return replace(plan, user_memory=speaker != "agent" and (plan.user_memory or is_default))

    def redact(self, messages: Iterable[Message]) -> list[Message]:
        return self.redactor.messages(messages) if self.config.redaction.enabled else list(messages)

    def redact_text(self, text: str) -> str:
        return self.redactor.text(text) if self.config.redaction.enabled else text

    def require_open(self) -> None:
        if self.closed:
            raise OpenVikingError("This client is closed. Open a new one; no work is lost.")

    def follow(self, task_id: str) -> Future[None]:
        """Make a task this client's own: work on it, wait for it at close, call its hooks."""
        future = self.tracker.track(task_id)
        self.worker.wake()
        return future

    def wait_for(
        self, futures: Mapping[str, Future[None]], tick: Callable[[], object] = lambda: None
    ) -> None:
        """`futures` are by their tasks' ids."""
        waiting = list(futures)
        while waiting:
            # Tasks finish roughly in order, so watching the first few is enough.
            first = waiting[:100]
            done, _ = wait([futures[each] for each in first], TICK_SECONDS)
            for future in done:
                future.result()
            ended = self._ended_among(first) if IN_HOOK.get() else set()
            waiting[:100] = [e for e in first if futures[e] not in done and e not in ended]
            tick()

    def _ended_among(self, task_ids: Sequence[str]) -> set[str]:
        with self.ledger.read() as db:
            return {*tasks.finished_among(db, task_ids), *tasks.paused_among(db, task_ids)}

    def own_unfinished(self) -> dict[str, Future[None]]:
        """A caller may also have waited for a task whose learner this client lacks."""
        tracked = self.tracker.unfinished()
        if not tracked:
            return {}
        with self.ledger.read() as db:
            beyond = tasks.needing_other_learners(db, self.config.learners)
        return {task_id: each for task_id, each in tracked.items() if task_id not in beyond}

    def wait_for_vectors(self, give_up: Callable[[], object]) -> None:
        self.index.backfill.start()
        self.index.backfill.wait(lambda: self.index.backfill.outage.reason or give_up())

    def wait_for_holder(self, is_done: Callable[[], bool], pause: Callable[[], object]) -> None:
        """Wait for the process that holds the worker's lock.

        If there is none, this one takes the lock and publishes, but starts no learning.
        """
        earlier = self.worker.error
        while not is_done():
            error = self.worker.error
            if error and error is not earlier:
                raise error
            self.worker.wake(learn=False)
            pause()

    def is_published(self) -> bool:
        with self.ledger.read() as db:
            return not (has_pending_writes(db) or self.context.publisher.has_edits)

    def await_files(self) -> None:
        """Wait until the noted hand edits and the due requests are applied and published."""
        self.wait_for_holder(self.is_published, self.pause)

    def take_in_edits(
        self, folders: Iterable[str] | None = None, paths: Collection[str] = ()
    ) -> None:
        """Wait until the ledger has the hand edits in `folders` (all, if None) and `paths`."""
        if hand_edits.scan_and_queue(self.ledger, folders, paths).paths:
            self.await_files()

    def await_holds(self) -> None:
        """Wait until the doubtful lessons that came with an upgrade or a file are in review."""
        with self.ledger.read() as db:
            is_due = any(each.action == HOLD_ACTION for each in requests.due(db))
        if is_due:
            self._finish_requests()

    def pause(self) -> None:
        self.require_open()
        self.ledger.require_running()
        time.sleep(_POLL_SECONDS)

    def _finish_requests(self) -> None:
        """Finish the requests of a process that died, so that no forget stays half done."""

        def is_done() -> bool:
            with self.ledger.read() as db:
                return not requests.any_due(db)

        if self.ledger.is_open and not self.ledger.stopping.is_set():
            with suppress(OpenVikingError):
                self.wait_for_holder(is_done, self.pause)

    def close(self, *, finish: bool, after_learning: Callable[[], object] = lambda: None) -> None:
        if self.closed:
            return
        try:
            if finish and self.worker.learning and not self.tracker.is_calling_hook():
                # A hook may commit again.
                while futures := self.own_unfinished():
                    self.wait_for(futures)
                after_learning()
                # Whoever else holds the lock will make the vectors.
                self.wait_for_vectors(lambda: self.index.backfill.locked_out)
            if finish:
                self._finish_requests()
        finally:
            self._closed.set()
            if self.ledger.is_postgres:
                # Another machine may hold the lock for long, and will see to what is left.
                self.ledger.stopping.set()
            self.worker.stop()
            self.index.backfill.stop()
            self.tracker.abandon(OpenVikingError("The client was closed. The task is still owed."))
            self.telemetry.close()
            self.ledger.close()


def _make_redactor(config: Config) -> "Redactor":
    from openviking.transcripts.secrets import Redactor

    return Redactor(config.redaction.patterns)


def _log_failure(task: TaskInfo) -> None:
    """An import reports its failures together, so only live commits are logged."""
    if not task.bulk:
        log.warning("Task %s failed: %s `ov retry` resumes it.", task.id, task.error)
