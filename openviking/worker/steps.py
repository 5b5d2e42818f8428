"""Running one step of learning: an extraction, a consolidation, or an edit of the handbook.

A step ends in its write or in its recorded failure. It runs on the worker's event loop.
"""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from openviking.config.settings import MemorySettings
from openviking.domain import particulars
from openviking.domain.facts import borne_out, statement
from openviking.domain.retractions import opens_with_retraction, retraction_of
from openviking.domain.steps import Bucket, Step
from openviking.domain.trajectories import STATEMENT
from openviking.domain.uris import PROFILE
from openviking.errors import Cause, LearningError, OpenVikingError, PausedError, WorkspaceError
from openviking.learning.learner import Extraction, ExtractionRequest, Learner
from openviking.store import handbooks
from openviking.store.cards import cards, reviews
from openviking.store.db.database import Ledger
from openviking.store.files import inbox
from openviking.store.files.reconcile import FileReconciler
from openviking.store.scopes import scope_by_id
from openviking.store.sessions import sessions, summaries, trajectories
from openviking.store.sharing.vocabulary import Vocabulary
from openviking.store.work import owed_trajectories, steps, tasks, transitions
from openviking.store.work.owed_trajectories import PendingTrajectory
from openviking.store.work.tasks import TaskRow
from openviking.telemetry.otel import Telemetry
from openviking.worker import background, vetting
from openviking.worker.consolidator import Consolidator
from openviking.worker.handbook import editing
from openviking.worker.handbook.editing import Editor, Writing
from openviking.worker.publisher import Publisher

log = logging.getLogger("openviking")

# A batch that fails with one of these is split in two. It is too big, or one bad trajectory is
# failing the others.
_HALVE = (
    Cause.TOO_LARGE,
    Cause.CUT_OFF,
    Cause.REJECTED,
    Cause.UNUSABLE_REPLY,
    Cause.BROKEN_CARD,
    Cause.INTERNAL,
)
# These are usually transient, but one trajectory may cause them every time. So they are counted.
_STRIKE = (Cause.SERVER_ERROR, Cause.TIMEOUT, Cause.EMPTY_REPLY)


@dataclass
class StepRunner:
    ledger: Ledger
    learners: Mapping[str, Learner]
    consolidator: Consolidator
    publisher: Publisher
    telemetry: Telemetry
    settings: MemorySettings

    async def extract(self, task: TaskRow) -> None:
        step = Step("trajectory", (task.id,))
        try:
            await self._extract(task, step)
        except PausedError as pause:
            self._pause(step, task.plan.learner, pause)
        except Exception as error:  # noqa: BLE001 - it fails this task, and only this one
            self._fail(step, _as_learning_error(error), ())
        else:
            self._finish(step, task.card_scope_id)

    async def _extract(self, task: TaskRow, step: Step) -> None:
        """Turn an archive into its summary and its trajectories."""
        with self.ledger.read() as db:
            archive = sessions.get_archive(db, task.archive_id)
            repeated = sessions.repeats_earlier(db, archive)
            earlier = summaries.before(db, archive)
            profile = None
            proposed = []
            endings = []
            messages = sessions.archived_messages(db, archive.id)
            if task.plan.user_memory:
                stored = cards.load(db, task.scope_id, task.archive.scope, PROFILE)
                profile = reviews.draft(db, stored).card
                proposed = [each.changes[0].lesson for each in reviews.of_agents(db, stored.id)]
                if opens_with_retraction(messages):
                    endings = retraction_of(sessions.messages_before(db, archive), messages)
            shared_id = task.card_scope_id if task.plan.shared else None
            request = ExtractionRequest(
                messages,
                "\n".join(each.text or "" for each in earlier),
                archive.outcome,
                archive.occurred_at,
                profile,
                tasks.progress_of(db, task.id),
                sessions.lead_in(db, archive),
                background.comment_for(db, archive.session_id, shared_id),
            )
            objections = vetting.objections_made(db, archive, request.messages)
        if repeated:
            found = Extraction("", ())
            step.reason = "This session committed the very same messages before."
        else:
            found = await self.learners[task.plan.learner].extract(request, step)
            confirmed = statement(borne_out(proposed, messages))
            stated = [*statement(endings), *found.trajectories, *confirmed]
            found = replace(found, trajectories=stated)
        pieces = set[str]()
        if task.plan.shared:
            pieces = particulars.in_archive(request.messages, found.trajectories)
        with self.ledger.write(step) as db:
            with step.timing("memory_apply_ms"):
                current = tasks.get(db, task.id)
                if current and _is_as_started(current, task):
                    sessions.set_summary(db, archive.id, found.summary)
                    if found.is_running_summary:
                        summaries.fold(db, [each.archive_id for each in earlier])
                    Vocabulary(db, task.card_scope_id).note(task.scope_id, pieces)
                    trajectories.add(db, current, archive, found.trajectories)
                    is_free = self.learners[task.plan.learner].instant
                    if is_free and any(each.asked for each in found.trajectories):
                        handbooks.note_requests(db, task.scope_id)
                    if objections:
                        home = (task.scope_id, task.archive.scope)
                        files = FileReconciler(db, self.ledger.workspace, *home)
                        vetting.hold_objected(db, files, task.scope_id, objections)
                    if request.progress:
                        transitions.keep_progress(db, task.id, None)
                    transitions.move_on(db, task.id)
                    step.add("trajectories_created", len(found.trajectories))
            step.stop_clock()
            step_id = steps.save(db, step)
        step.id = step_id

    async def consolidate(self, group: Sequence[PendingTrajectory]) -> None:
        bucket: Bucket = "experience_single" if len(group) == 1 else "experience_batch"
        is_statement = group[0].source.trajectory.name == STATEMENT
        step = Step(
            "other" if is_statement else bucket,
            tuple(dict.fromkeys(pending.task_id for pending in group)),
            is_shared=group[0].scope.is_shared,
        )
        learner = self.learners[group[0].plan.learner]
        try:
            if is_statement:
                self.consolidator.note_facts(group[0], step)
            else:
                await self.consolidator.consolidate(learner, group, step)
        except PausedError as pause:
            self._pause(step, group[0].plan.learner, pause)
            return
        except Exception as error:  # noqa: BLE001 - it fails these tasks, and only these
            failure = _as_learning_error(error)
            if step.is_shared:
                failure = _for_any_user(failure)
        else:
            self._finish(step, group[0].scope_id)
            return
        if len(group) == 1 or failure.cause not in _HALVE:
            self._fail(step, failure, group)
            return
        if step.figures.get("calls"):
            self._fail(step, failure, None)
        half = (len(group) + 1) // 2
        await self.consolidate(group[:half])
        await self.consolidate(group[half:])

    async def edit_handbook(self, task: TaskRow) -> None:
        """Its failure fails no task, since all that the task taught is on the cards already."""
        step = Step("other", (task.id,), is_shared=task.plan.shared)

        def deliver(writing: Writing) -> list[str]:
            with self.ledger.write(step) as db, step.timing("memory_apply_ms"):
                return editing.write(db, self.ledger.workspace, writing)

        name, settings = task.plan.learner, self.settings
        review = settings.review or task.plan.review
        learner = self.learners[name]
        editor = Editor(self.ledger, learner, name, settings.shared_min_users, review, deliver)
        with self.ledger.read() as db:
            due = handbooks.due_among(db, task.scope_id, task.card_scope_id)
        for scope_id in due:
            try:
                await editor.edit_if_due(scope_id, step)
                self._keep_guards(scope_id, review)
            except PausedError as pause:
                self._pause(step, name, pause)
                return
            except Exception as error:  # noqa: BLE001 - it is recorded, and tried again later
                step.cause = _as_learning_error(error).cause
                step.remarks.append(
                    f"The handbook was not edited ({step.cause}). "
                    "`ov handbook --refresh` tries again."
                )
                with self.ledger.write() as db:
                    handbooks.give_up(db, scope_id)
        with self.ledger.write() as db:
            if step.figures or step.cause:
                step.stop_clock()
                step.id = steps.save(db, step)
                self.publisher.unpublished.append(step)
            if tasks.is_unchanged(db, task):
                transitions.move_on(db, task.id, has_edited_handbook=True)

    def _keep_guards(self, scope_id: int, review: bool) -> None:
        with self.ledger.write() as db:
            if handbooks.progress(db, scope_id).has_guard_news:
                files = FileReconciler(
                    db, self.ledger.workspace, scope_id, scope_by_id(db, scope_id)
                )
                editing.keep_guards(db, files, scope_id, review, {})

    def _finish(self, step: Step, card_scope_id: int) -> None:
        """What learning spends is what the handbook step may spend a share of."""
        self.publisher.unpublished.append(step)
        if step.tokens:
            with self.ledger.write() as db:
                handbooks.add_spent(db, card_scope_id, step.tokens)

    def _pause(self, step: Step, learner: str, pause: PausedError) -> None:
        with self.ledger.write() as db:
            if step.figures.get("calls"):
                step.stop_clock()
                self.telemetry.record(step, tasks.traces(db, step.task_ids))
                steps.save(db, step)
            if pause.progress:
                transitions.keep_progress(db, step.task_ids[0], pause.progress)
            transitions.pause_until(db, step.task_ids, learner, pause)
        with suppress(OSError):
            inbox.set_alarm(self.ledger.workspace.root / inbox.FOLDER, pause.until)

    def _fail(
        self, step: Step, failure: LearningError, group: Sequence[PendingTrajectory] | None
    ) -> None:
        """Record a failed step. With `group` None, its work goes on in other steps."""
        step.cause = failure.cause
        step.figures.pop("trajectories_created", None)
        step.stop_clock()
        with self.ledger.write() as db:
            self.telemetry.record(step, tasks.traces(db, step.task_ids))
            steps.save(db, step)
            if group is None:
                return
            ids = [pending.source.id for pending in group]
            # The step's write may have succeeded, and only the database's answer been lost.
            if ids:
                is_undone = owed_trajectories.any_unsettled(db, ids)
            else:
                is_undone = tasks.is_to_extract(db, step.task_ids[0])
            if not is_undone:
                return
            owed_trajectories.mark_failed(db, ids, strike=failure.cause in _STRIKE)
            error = tasks.FORGOTTEN_ERROR if steps.is_cancelled(db, step) else str(failure)
            for task_id in step.task_ids:
                transitions.note_failure(db, task_id, failure.cause, error)
                transitions.move_on(db, task_id)


def _is_as_started(now: TaskRow, then: TaskRow) -> bool:
    """Feedback may have queued it again meanwhile, or a relearning have given it another plan."""
    return now.phase == "extract" and (now.queued_at, now.plan) == (then.queued_at, then.plan)


def _for_any_user(failure: LearningError) -> LearningError:
    """Its text may quote a shared card, or another user's trajectory."""
    log.warning("A step for shared cards failed: %s", failure)
    message = f"Learning the shared cards failed ({failure.cause}). The worker's log says more."
    return LearningError(failure.cause, message)


def _as_learning_error(error: Exception) -> LearningError:
    if isinstance(error, LearningError):
        return error
    if isinstance(error, OpenVikingError):
        cause = Cause.STORAGE if isinstance(error, WorkspaceError) else Cause.INTERNAL
        return LearningError(cause, str(error))
    log.error("A step failed unexpectedly.", exc_info=error)
    return LearningError(
        Cause.INTERNAL, f"A bug in OpenViking: {type(error).__name__}. See the log."
    )
