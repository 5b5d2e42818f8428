"""One run of the handbook step: read the scope, ask the learner with no lock held, and write.

The worker runs it for a task, and `ov handbook --refresh` in the caller's thread.
"""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from openviking.domain.guards import Guard
from openviking.domain.handbook import HandbookEdit, HandbookRequest
from openviking.domain.steps import Step
from openviking.learning.learner import Learner
from openviking.store import handbooks
from openviking.store.cards import relearn, revisions
from openviking.store.db.database import Ledger, counter
from openviking.store.files.reconcile import FileReconciler
from openviking.store.files.workspace import Workspace
from openviking.store.handbooks import SHARE, Progress
from openviking.store.scopes import scope_by_id
from openviking.store.sessions import friction
from openviking.worker.handbook.survey import survey
from openviking.worker.handbook.writer import HandbookWriter

# Comments that do not fit one request take more, up to this many in a run.
_MOST_PAGES = 20
# Unasked, it runs once this many lessons have been written or removed.
_ENOUGH_CHANGES = 5
_FORGOTTEN = "left out the whole edit, since a session was forgotten meanwhile"


@dataclass(frozen=True)
class Writing:
    """A learner's edit, with all that it takes to write it."""

    scope_id: int
    edit: HandbookEdit
    run: str
    review: bool
    since: int
    forgets: int
    comments_read: int
    has_more_comments: bool
    # The learner, if it was shown the whole scope and not only what bears on the comments.
    whole_by: str = ""


def write(db: Connection, workspace: Workspace, writing: Writing) -> list[str]:
    """Returns why parts of it were left out."""
    scope_id = writing.scope_id
    if counter(db, "forgets") != writing.forgets:
        return [_FORGOTTEN]
    files = FileReconciler(db, workspace, scope_id, scope_by_id(db, scope_id))
    writer = HandbookWriter(db, files, writing.run, writing.review, writing.since)
    writer.apply(writing.edit)
    proposed = {line.text: line.guard for line in writing.edit.lines if line.guard}
    keep_guards(db, files, scope_id, writing.review, proposed)
    state = handbooks.progress(db, scope_id)
    if writing.whole_by:
        learner = writing.whole_by if writing.edit.is_whole else ""
        state = Progress(revision=revisions.latest(db), learner=learner, has_news=state.has_news)
    # A comment that came during the call is still news.
    has_news = writing.has_more_comments or (state.has_news and _has_comment_since(db, writing))
    handbooks.save(db, scope_id, state.but(comments_read=writing.comments_read, has_news=has_news))
    return writer.remarks


def keep_guards(
    db: Connection, files: FileReconciler, scope_id: int, review: bool, proposed: dict[str, Guard]
) -> None:
    # It loads the parser of shell commands, which most commands have no use for.
    from openviking.worker.guards import GuardKeeper

    GuardKeeper(db, files, scope_id, review, proposed).run()


def _has_comment_since(db: Connection, writing: Writing) -> bool:
    is_shared = scope_by_id(db, writing.scope_id).is_shared
    comments = friction.comments(db, writing.scope_id, shared=is_shared)
    return any(each.change > writing.since for each in comments)


@dataclass
class Editor:
    ledger: Ledger
    learner: Learner
    learner_name: str
    quorum: int
    review: bool
    # Has a `Writing` written by whoever holds the worker's lock, and gives the remarks.
    deliver: Callable[[Writing], list[str]]

    def __post_init__(self) -> None:
        # `ov undo` takes it.
        self.run = f"handbook-{uuid.uuid4().hex[:8]}"

    async def edit(
        self, scope_id: int, step: Step, *, whole: bool, allowance: int | None = None
    ) -> bool:
        """Returns False if the allowance is too small. Nothing is then asked."""
        for _ in range(_MOST_PAGES):
            with self.ledger.read() as db:
                if relearn.under_way(db, scope_id):
                    return True
                found = survey(db, scope_id, self.quorum, whole=whole)
            request = replace(found.request, allowance=allowance)
            edit: HandbookEdit | None = HandbookEdit(verdicts_read=len(request.verdicts))
            if any(each.is_new for each in request.verdicts) or (whole and _has_work(request)):
                edit = await self.learner.edit_handbook(request, step)
            if not edit:
                return False
            with self.ledger.read() as db:
                # It may repeat forgotten words, which must not be stored even in a request.
                if counter(db, "forgets") != found.forgets:
                    step.remarks.append(_FORGOTTEN)
                    break
            has_more = edit.verdicts_read < len(request.verdicts)
            writing = Writing(
                scope_id,
                edit,
                self.run,
                self.review,
                found.change,
                found.forgets,
                found.comments_read(edit.verdicts_read),
                has_more,
                self.learner_name if whole else "",
            )
            step.remarks += self.deliver(writing)
            if not has_more:
                break
            whole, allowance = False, None
        return True

    async def edit_if_due(self, scope_id: int, step: Step) -> None:
        with self.ledger.read() as db:
            state = handbooks.progress(db, scope_id)
            has_changed = state.can_pay and changes_since(db, scope_id, state) >= _ENOUGH_CHANGES
        if state.has_requests:
            if self.learner.instant:
                await self.edit(scope_id, step, whole=True)
            with self.ledger.write() as db:
                handbooks.note_requests(db, scope_id, are_new=False)
            if self.learner.instant:
                return
        if has_changed and await self.edit(
            scope_id, step, whole=True, allowance=state.spent // SHARE
        ):
            return
        if state.can_pay:
            _put_off(self.ledger, scope_id)
        if state.has_news:
            await self.edit(scope_id, step, whole=False)


def _has_work(request: HandbookRequest) -> bool:
    return bool(
        request.verdicts or request.requests or any(not e.is_fixed for e in request.entries)
    )


def changes_since(db: Connection, scope_id: int, state: Progress) -> int:
    return sum(len(each.edited) for each in revisions.since(db, scope_id, state.revision))


def _put_off(ledger: Ledger, scope_id: int) -> None:
    """To find out whether it is due takes a read of the whole scope, so that is not done often."""
    with ledger.write() as db:
        state = handbooks.progress(db, scope_id)
        handbooks.save(db, scope_id, state.but(due_at=state.spent * 5 // 4))
