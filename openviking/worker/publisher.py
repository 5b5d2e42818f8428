"""Publishing: apply requests and hand edits, then bring the files and the keyword index up to date.

A round runs on the worker's event loop. Slow file work goes to other threads.
"""

import asyncio
import time
from dataclasses import dataclass, field

from openviking.domain.steps import Step
from openviking.errors import Cause, WorkspaceError
from openviking.index.search import Index
from openviking.store.db.database import Ledger
from openviking.store.files import folder, hand_edits
from openviking.store.files.workspace import storage_error
from openviking.store.work import steps, tasks, transitions
from openviking.telemetry.otel import Telemetry
from openviking.worker.requests import RequestRunner

_FILES_AT_ONCE = 50
# A pause between two transactions of hand edits lets other writers in.
_PAUSE_SECONDS = 0.01


@dataclass
class Publisher:
    ledger: Ledger
    index: Index
    telemetry: Telemetry
    request_runner: RequestRunner
    # Steps that are in the ledger and not yet in the files.
    unpublished: list[Step] = field(default_factory=list)
    # Why the last round left a file or the index behind.
    error: WorkspaceError | None = None
    # Whether the current round has read hand edits that are not published yet.
    has_edits: bool = False
    _round: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def publish(self) -> None:
        async with self._round:
            try:
                applied = self.request_runner.apply()
                await self._take_in_hand_edits()
                await self._publish_steps()
                await self.request_runner.finish(applied)
            finally:
                self.has_edits = False

    async def _publish_steps(self) -> None:
        """Publish the steps since the last round. Each is charged an equal share of the time."""
        started = time.time()
        served = self.unpublished
        self.unpublished = []
        with self.ledger.read() as db:
            ready = tasks.to_publish(db)
        problems = folder.publish_cards(self.ledger)
        problems |= await asyncio.to_thread(folder.publish_records, self.ledger)
        index_error = None
        try:
            await asyncio.to_thread(self.index.keyword.catch_up)
        except WorkspaceError as error:
            index_error = error
        if ready and not served:
            served = [Step("other", tuple(task.id for task in ready))]
        share = (time.time() - started) * 1000 / max(1, len(served))
        for step in served:
            step.add("post_apply_ms", share)
            step.add("total_ms", share)
        with self.ledger.write() as db:
            for step in served:
                self.telemetry.record(step, tasks.traces(db, step.task_ids))
                steps.save_figures(db, step)
            # On another machine, a task may have been completed or reopened meanwhile.
            for task in ready:
                if not tasks.is_unchanged(db, task):
                    continue
                failure = index_error
                scope = task.archive.scope
                if problem := problems.get(scope) or (
                    task.plan.shared and problems.get(scope.shared)
                ):
                    failure = storage_error(self.ledger.workspace.root, problem)
                if failure:
                    transitions.start(db, [task.id])
                    transitions.note_failure(db, task.id, Cause.STORAGE, str(failure))
                    transitions.fail(db, task.id)
                    self.telemetry.record(Step("other", cause=Cause.STORAGE), [task.trace or ""])
                else:
                    transitions.complete(db, task.id)
                    self.telemetry.traces.published(task.trace, started)
            self.request_runner.release(db)
        self.error = index_error or next(
            (storage_error(self.ledger.workspace.root, each) for each in problems.values()), None
        )

    async def _take_in_hand_edits(self) -> None:
        while True:
            with self.ledger.read() as db:
                if not hand_edits.any_owed(db):
                    return
            self.has_edits = True
            with self.ledger.write() as db:
                hand_edits.take_in(db, self.ledger.workspace, _FILES_AT_ONCE)
            await asyncio.sleep(_PAUSE_SECONDS)
