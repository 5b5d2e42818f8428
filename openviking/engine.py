"""The wiring: one open workspace, and this client's part in its work."""

import copy
import logging
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import get_args

from openviking.config.settings import Config, Mode
from openviking.control.desk import RequestRunner
from openviking.domain.messages import Message
from openviking.domain.uris import Scope
from openviking.errors import InputError, OpenVikingError
from openviking.index.search import Index
from openviking.learning.builtin.learner import BuiltinLearner
from openviking.learning.learner import Learner
from openviking.learning.llm.dialect import Dialect
from openviking.learning.llm.endpoint import Endpoint
from openviking.learning.llm.learner import LlmLearner
from openviking.learning.llm.templates import Templates
from openviking.results.work import TaskInfo
from openviking.store import backlog, requests
from openviking.store.db.connect import open_ledger
from openviking.store.tasks import Plan
from openviking.telemetry.otel import Telemetry
from openviking.transcripts.secrets import Redactor
from openviking.worker.consolidator import Consolidator
from openviking.worker.loop import WorkerContext
from openviking.worker.publisher import Publisher, has_pending_writes
from openviking.worker.steps import StepRunner
from openviking.worker.tracker import Tracker
from openviking.worker.worker import Worker

log = logging.getLogger("openviking.tasks")

TICK_SECONDS = 0.1
_POLL_SECONDS = 0.02


class Engine:
    def __init__(
        self,
        config: Config,
        scope: Scope,
        telemetry: Telemetry,
    ) -> None:
        self.config = config
        self.scope = scope
        self.ledger = ledger = open_ledger(config.storage.workspace, config.storage.database_url)
        self.index = Index(ledger, config.embedding)
        self.learners = self.make_learners()
        self.telemetry = telemetry
        request_runner = RequestRunner(ledger, self.index, config.memory.max_lessons)
        self.publisher = publisher = Publisher(ledger, self.index, telemetry, request_runner)
        consolidator = Consolidator(ledger, config.memory.max_lessons, review=config.memory.review)
        runner = StepRunner(ledger, self.learners, consolidator, publisher, telemetry)
        self.context = context = WorkerContext(
            ledger, self.index, self.learners, runner, publisher, config.vlm.max_concurrent
        )
        self.tracker = Tracker(ledger)
        self.tracker.add_hook("failed", _log_failure)
        self.worker = Worker(context, self.tracker)
        self._redactor = Redactor(config.redaction.patterns)
        self._closed = threading.Event()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def make_learners(self) -> dict[str, Learner]:
        """A learner belongs to the event loop that first uses it."""
        config = self.config
        learners: dict[str, Learner] = {"builtin": BuiltinLearner()}
        if config.vlm.model:
            endpoint = Endpoint(config.vlm, Dialect(config.vlm, self.ledger))
            templates = Templates(config.memory.prompts_dir)
            learners["llm"] = LlmLearner(config.vlm, endpoint, templates, config.memory.max_lessons)
        return learners

    def within(self, scope: Scope) -> "Engine":
        """The same parts, for another scope."""
        view = copy.copy(self)
        view.scope = scope
        return view

    def gauges(self) -> dict[str, float]:
        with self.ledger.read() as db:
            found = backlog.measure(db)
        stuck = found.stuck(self.config.server.stuck_seconds) or self.worker.error
        numbers = {k: v for k, v in vars(found).items() if isinstance(v, int | float)}
        return numbers | {"stuck": int(bool(stuck)), "embedder_down": int(bool(self.index.outage))}

    def plan(self, mode: str | None = None, *, user_memory: bool = False) -> Plan:
        """`user_memory` is for when ov.conf does not say."""
        memory = self.config.memory
        mode = mode and mode.strip().lower().replace("-", "_")
        if mode not in (None, *get_args(Mode)):
            raise InputError(f"{mode!r} is not a mode. Use one of {', '.join(get_args(Mode))}.")
        return Plan(
            self.config.learner,
            mode or memory.agent_experience_consolidation_mode,
            memory.agent_experience_batch_max_trajectories,
            memory.review,
            user_memory if memory.user_memory is None else memory.user_memory,
        )

    def redact(self, message: Message) -> Message:
        return self._redactor.message(message) if self.config.redaction.enabled else message

    def require_open(self) -> None:
        if self.closed:
            raise OpenVikingError("This client is closed. Open a new one; no work is lost.")

    def follow(self, task_id: str) -> Future[None]:
        """Make a task this client's own: work on it, wait for it at close, call its hooks."""
        future = self.tracker.track(task_id)
        self.worker.wake()
        return future

    def wait_for(
        self, futures: Iterable[Future[None]], tick: Callable[[], object] = lambda: None
    ) -> None:
        waiting = list(futures)
        while waiting:
            # Tasks finish roughly in order, so watching the first few is enough.
            done, _ = wait(waiting[:100], TICK_SECONDS)
            for future in done:
                future.result()
            waiting[:100] = [future for future in waiting[:100] if future not in done]
            tick()

    def wait_for_vectors(self, give_up: Callable[[], object]) -> None:
        self.index.backfill.start()
        self.index.backfill.wait(lambda: self.index.backfill.outage.reason or give_up())

    def wait_for_holder(self, is_done: Callable[[], bool], pause: Callable[[], object]) -> None:
        """Be the lock's holder if nobody else is, without starting any learning."""
        earlier = self.worker.error
        while not is_done():
            if (error := self.worker.error) and error is not earlier:
                raise error
            self.worker.wake(learn=False)
            pause()

    def has_no_edits(self) -> bool:
        with self.ledger.read() as db:
            return not (has_pending_writes(db) or self.publisher.has_edits)

    def await_files(self) -> None:
        """Until the files that were noted, and the requests that were made, have been taken in."""
        self.wait_for_holder(self.has_no_edits, self.pause)

    def pause(self) -> None:
        self.require_open()
        self.ledger.require_running()
        time.sleep(_POLL_SECONDS)

    def _finish_requests(self) -> None:
        """Those of a process that died: a forget, above all, must not stay half done."""

        def is_done() -> bool:
            with self.ledger.read() as db:
                return not requests.any_due(db)

        if self.ledger.is_open and not self.ledger.stopping.is_set():
            with suppress(OpenVikingError):
                self.wait_for_holder(is_done, self.pause)

    def close(self, *, finish: bool) -> None:
        if self.closed:
            return
        try:
            if finish and self.worker.learning and not self.tracker.is_calling_hook():
                # A hook may commit again.
                while futures := self.tracker.unfinished():
                    self.wait_for(futures)
                # Whoever else holds the lock will make the vectors.
                self.wait_for_vectors(lambda: self.index.backfill.locked_out)
            if finish:
                self._finish_requests()
        finally:
            self._closed.set()
            if self.ledger.is_shared:
                # Another machine may hold the lock for long, and will see to what is left.
                self.ledger.stopping.set()
            self.worker.stop()
            self.index.backfill.stop()
            self.tracker.abandon(OpenVikingError("The client was closed. The task is still owed."))
            self.telemetry.close()
            self.ledger.close()


def _log_failure(task: TaskInfo) -> None:
    """An import reports its failures together, so only live commits are logged."""
    if not task.bulk:
        log.warning("Task %s failed: %s `ov retry` resumes it.", task.id, task.error)
