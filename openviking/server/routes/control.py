"""Routes that explain, undo, review, forget and relearn."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Response
from pydantic import Field

from openviking.domain.triggers import Trigger
from openviking.errors import InputError
from openviking.server.envelope import CurrentCaller, StrictBody
from openviking.server.routes import sessions

router = APIRouter(tags=["control"])

Limit = Annotated[int, Query(ge=0, le=2**63)]
Id = Annotated[int, Field(ge=1, le=2**52)]


class Undoing(StrictBody):
    target: Id | str = Field(description="A revision, a card, a task or an import.")


class Pinning(StrictBody):
    uri: str
    lesson: Id | str | None = None
    pinned: bool = True


class NewRule(StrictBody):
    text: str
    when: str | Trigger | None = Field(
        default=None, description="Some words, or endings of file names."
    )
    propose: bool = Field(default=False, description="It is an agent's, and waits for review.")
    share: bool = Field(default=False, description="It holds for every user of the project.")


class NamedFeedback(sessions.NewFeedback):
    session_id: str


class Deciding(StrictBody):
    ids: Annotated[list[Id], Field(max_length=10_000)] | Literal["all"]

    @property
    def chosen(self) -> list[int | Literal["all"]]:
        return [self.ids] if self.ids == "all" else [*self.ids]


class Consenting(StrictBody):
    confirm: bool = Field(default=False, description="Without it, the answer is a preview.")
    dry_run: bool = Field(default=False, description="A preview, even with `confirm`.")

    @property
    def is_preview(self) -> bool:
        return self.dry_run or not self.confirm


class Erasing(Consenting):
    uri: str | None = Field(default=None, description="A session's URI or id.")
    project: str | None = Field(default=None, description="The caller's project, to forget it.")
    user: str | None = Field(default=None, description="The caller's user, to forget them.")


class Relearning(Consenting):
    mode: str | None = Field(default=None, description="`per_trajectory` or `batch`.")
    wait: bool = Field(default=False, description="Answer once it has ended.")


@router.get("/why")
def why(
    caller: CurrentCaller, uri: str, lesson: str | None = None, limit: Limit = 3, full: bool = False
) -> Response:
    """Each lesson of a card, with the sessions and messages behind it."""
    return caller.ok(caller.ov.why(uri, lesson=lesson, limit=limit, full=full))


@router.get("/history")
def history(caller: CurrentCaller, uri: str, limit: Limit = 20) -> Response:
    """A card's revisions as diffs, newest first."""
    return caller.ok(caller.ov.history(uri, limit))


@router.post("/undo")
def undo(caller: CurrentCaller, body: Undoing) -> Response:
    """Take something back, as new revisions."""
    return caller.ok(caller.ov.undo(body.target), body, "undo")


@router.post("/pin")
def pin(caller: CurrentCaller, body: Pinning) -> Response:
    """Keep learners from changing a card or a lesson, or let them again."""
    return caller.ok(caller.ov.pin(body.uri, body.lesson, pinned=body.pinned), body, "pin")


@router.post("/rules")
def remember(caller: CurrentCaller, body: NewRule) -> Response:
    """Add a rule to the profile, in place of any that it contradicts."""
    done = caller.ov.remember(body.text, body.when, propose=body.propose, share=body.share)
    return caller.ok(done, body, "remember")


@router.post("/feedback")
def feedback(caller: CurrentCaller, body: NamedFeedback) -> Response:
    """As `/sessions/{id}/feedback`, for a session that is named by its id or its URI."""
    return sessions.feedback(caller, body.session_id, body)


@router.get("/reviews")
def reviews(
    caller: CurrentCaller, limit: Limit = 20, ids: Annotated[list[int] | None, Query()] = None
) -> Response:
    """These edits that wait for approval, or the oldest."""
    return caller.ok(caller.ov.reviews(*ids or (), limit=limit))


@router.get("/reviews/{review_id}")
def review(caller: CurrentCaller, review_id: Annotated[int, Path(ge=1)]) -> Response:
    """One of them."""
    return caller.ok(caller.ov.reviews(review_id)[0])


@router.post("/reviews/approve")
def approve(caller: CurrentCaller, body: Deciding) -> Response:
    """Apply all of these edits, or on an error none."""
    return caller.ok(caller.ov.approve(*body.chosen), body, "reviews.approve")


@router.post("/reviews/reject")
def reject(caller: CurrentCaller, body: Deciding) -> Response:
    """Drop these edits."""
    return caller.ok(caller.ov.reject(*body.chosen), body, "reviews.reject")


@router.post("/forget")
def forget(caller: CurrentCaller, body: Erasing) -> Response:
    """Erase a session, the user or the project, with what it taught."""
    if [body.uri, body.user, body.project].count(None) != 2:
        raise InputError("Give either `uri`, `user` or `project`.")
    if body.user is not None:
        if body.user != caller.engine.scope.user:
            raise InputError("`user` must be the same as X-OpenViking-User.")
        return caller.ok(caller.ov.forget_user(dry_run=body.is_preview), body, "forget")
    if body.uri is not None:
        return caller.ok(caller.ov.forget(body.uri, dry_run=body.is_preview), body, "forget")
    if body.project != caller.engine.scope.project:
        raise InputError("`project` must be the same as X-OpenViking-Project.")
    return caller.ok(caller.ov.forget_project(dry_run=body.is_preview), body, "forget")


@router.post("/relearn")
def relearn(caller: CurrentCaller, body: Relearning) -> Response:
    """Learn the archives again with the server's learner."""
    report = caller.ov.relearn(mode=body.mode, dry_run=body.is_preview, wait=body.wait)
    caller.engine.worker.wake()
    return caller.ok(report, body, "relearn")


@router.get("/effects")
def effects(caller: CurrentCaller) -> Response:
    """Each card's uses and success rate, and with a holdout its lift."""
    return caller.ok(caller.ov.effects())
