"""The step that turns an archive into its summary and trajectories."""

from openviking.domain.steps import Step
from openviking.domain.uris import PROFILE
from openviking.learning.learner import Extraction, ExtractionRequest, Learner
from openviking.store import cards, reviews, sessions, steps, tasks, trajectories, transitions
from openviking.store.db.database import Ledger
from openviking.store.tasks import TaskRow


async def extract(ledger: Ledger, learner: Learner, task: TaskRow, step: Step) -> None:
    with ledger.read() as db:
        archive = sessions.get_archive(db, task.archive_id)
        repeated = sessions.repeats_earlier(db, archive)
        profile = None
        if task.plan.user_memory:
            stored = cards.load(db, task.scope_id, task.archive.scope, PROFILE)
            profile = reviews.draft(db, stored).card
        request = ExtractionRequest(
            sessions.archived_messages(db, archive.id),
            sessions.earlier_summary(db, archive),
            archive.outcome,
            archive.occurred_at,
            profile,
        )
    if repeated:
        found = Extraction("", ())
        step.reason = "This session committed the very same messages before."
    else:
        found = await learner.extract(request, step)
    with ledger.write(step) as db:
        with step.timing("memory_apply_ms"):
            current = tasks.get(db, task.id)
            if current and current.phase == "extract":
                sessions.set_summary(db, archive.id, found.summary)
                trajectories.add(db, current, archive, found.trajectories)
                transitions.move_on(db, task.id)
                step.add("trajectories_created", len(found.trajectories))
        step.stop_clock()
        step_id = steps.save(db, step)
    step.id = step_id
