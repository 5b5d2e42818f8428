"""Running one step to its end, which is either its write or its recorded failure."""

import logging
from collections.abc import Mapping, Sequence

from openviking.domain.steps import Step
from openviking.domain.trajectories import STATEMENT
from openviking.errors import Cause, LearningError, OpenVikingError, WorkspaceError
from openviking.learning.learner import Learner
from openviking.store import steps, tasks, trajectories, transitions
from openviking.store.db.database import Ledger
from openviking.store.tasks import TaskRow
from openviking.store.trajectories import PendingTrajectory
from openviking.telemetry.otel import Telemetry
from openviking.worker.consolidator import Consolidator
from openviking.worker.extractor import extract
from openviking.worker.providers import provider_for
from openviking.worker.publisher import Publisher

log = logging.getLogger("openviking")

# A batch that fails so is too big, or has one bad member that must not take the others down.
_HALVE = (
    Cause.TOO_LARGE,
    Cause.CUT_OFF,
    Cause.REJECTED,
    Cause.UNUSABLE_REPLY,
    Cause.BROKEN_CARD,
    Cause.INTERNAL,
)
# These usually pass, but one trajectory can also cause them every time.
_STRIKE = (Cause.SERVER_ERROR, Cause.TIMEOUT, Cause.EMPTY_REPLY)


class StepRunner:
    def __init__(
        self,
        ledger: Ledger,
        learners: Mapping[str, Learner],
        consolidator: Consolidator,
        publisher: Publisher,
        telemetry: Telemetry,
    ) -> None:
        self._ledger = ledger
        self._learners = learners
        self._consolidator = consolidator
        self._publisher = publisher
        self._telemetry = telemetry

    async def extract(self, task: TaskRow) -> None:
        step = Step("trajectory", (task.id,))
        try:
            await extract(self._ledger, self._learners[task.plan.learner], task, step)
        except Exception as error:  # noqa: BLE001 - it fails this task, and only this one
            self._fail(step, _explained(error), ())
        else:
            self._publisher.unpublished.append(step)

    async def consolidate(self, group: Sequence[PendingTrajectory]) -> None:
        provider = provider_for([owed.source for owed in group])
        is_statement = group[0].source.trajectory.name == STATEMENT
        step = Step(
            "other" if is_statement else provider.bucket,
            tuple(dict.fromkeys(owed.task_id for owed in group)),
        )
        learner = self._learners[group[0].plan.learner]
        try:
            if is_statement:
                self._consolidator.note_facts(group[0], step)
            else:
                await self._consolidator.consolidate(learner, provider, group, step)
        except Exception as error:  # noqa: BLE001 - it fails these tasks, and only these
            failure = _explained(error)
        else:
            self._publisher.unpublished.append(step)
            return
        if len(group) == 1 or failure.cause not in _HALVE:
            self._fail(step, failure, group)
            return
        if step.figures.get("calls"):
            self._fail(step, failure, None)
        half = (len(group) + 1) // 2
        await self.consolidate(group[:half])
        await self.consolidate(group[half:])

    def _fail(
        self, step: Step, failure: LearningError, group: Sequence[PendingTrajectory] | None
    ) -> None:
        """Record a failed step. With `group` None, its work goes on in other steps."""
        step.cause = failure.cause
        step.figures.pop("trajectories_created", None)
        step.stop_clock()
        with self._ledger.write() as db:
            self._telemetry.record(step, tasks.traces(db, step.task_ids))
            steps.save(db, step)
            if group is None:
                return
            ids = [owed.source.id for owed in group]
            # The step may have been written after all, and only the database's answer lost.
            if not (
                trajectories.any_unsettled(db, ids)
                if ids
                else tasks.is_to_extract(db, step.task_ids[0])
            ):
                return
            trajectories.mark_failed(db, ids, strike=failure.cause in _STRIKE)
            error = tasks.FORGOTTEN_ERROR if steps.is_cancelled(db, step) else str(failure)
            for task_id in step.task_ids:
                transitions.note_failure(db, task_id, failure.cause, error)
                transitions.move_on(db, task_id)


def _explained(error: Exception) -> LearningError:
    if isinstance(error, LearningError):
        return error
    if isinstance(error, OpenVikingError):
        cause = Cause.STORAGE if isinstance(error, WorkspaceError) else Cause.INTERNAL
        return LearningError(cause, str(error))
    log.error("A step failed unexpectedly.", exc_info=error)
    return LearningError(
        Cause.INTERNAL, f"A bug in OpenViking: {type(error).__name__}. See the log."
    )
