"""Pages and forms that edit, pin, undo, give feedback and forget."""

from typing import Literal

from fastapi import APIRouter, Response

from openviking.domain.text import well_formed
from openviking.errors import ConflictError, InputError
from openviking.operations.curate.edit import Draft, open_draft, save
from openviking.operations.feedback.give import Given, give
from openviking.server.pages.once import OnceRoute
from openviking.server.pages.request import CurrentPage, PageRequest

router = APIRouter(prefix="/ui", route_class=OnceRoute)


@router.get("/edit")
def edit_form(current: CurrentPage, uri: str) -> Response:
    draft = open_draft(current.engine, uri)
    if not draft.exists:
        return current.go("/ui/history", uri=uri, done="removed")
    return _editor(current, draft, draft.body)


@router.post("/edit")
def edit(current: CurrentPage, uri: str, base: int) -> Response:
    """`base` is the revision that the form showed. Whatever goes wrong, the text comes back."""
    body = well_formed(current.form.get("body", ""))
    basis = current.form.get("basis", "")
    draft = open_draft(current.engine, uri, base)
    try:
        changed = save(current.engine, draft, body, basis)
    except InputError as error:
        problem = f"It was not saved, because {error}."
        return _editor(current, draft, body, 400, problem=problem, base=base, basis=basis)
    except ConflictError:
        draft = open_draft(current.engine, uri, base)
        if not draft.already_has(current.engine.redact_text(body)):
            return _conflict(current, draft, body)
        changed = True
    if not changed:
        return current.go("/ui/memory", uri=uri, done="unchanged")
    return current.go("/ui/memory", uri=uri, done="prose" if draft.adds_prose(body) else "saved")


def _conflict(current: PageRequest, draft: Draft, body: str) -> Response:
    """The error's own text may name a path on the server, so it is not shown."""
    if not draft.exists:
        problem = "It was removed meanwhile."
    elif theirs := draft.changed_meanwhile:
        return _editor(current, draft, draft.merged_with(body), 409, theirs=theirs)
    else:
        problem = "Its file is broken, or has changed."
    return _editor(current, draft, body, 409, problem=f"{problem} Nothing was saved.")


def _editor(
    current: PageRequest, draft: Draft, body: str, status: int = 200, **changes: object
) -> Response:
    """The form, based on the card's newest revision unless `changes` say otherwise."""
    shown = {"base": draft.newest_revision, "basis": draft.basis, "problem": "", "theirs": ""}
    return current.show("edit.html", status, uri=draft.uri, body=body, **(shown | changes))


@router.post("/pin")
def pin(
    current: CurrentPage,
    uri: str,
    pinned: bool,
    lesson: int | None = None,
    back: Literal["/ui/memory", "/ui/reviews"] = "/ui/memory",
) -> Response:
    current.ov.pin(uri, lesson, pinned=pinned)
    return current.go(back, uri=uri)


@router.post("/undo")
def undo(current: CurrentPage, uri: str, revision: int) -> Response:
    current.ov.undo(revision)
    return current.go("/ui/history", uri=uri, done="undone")


@router.post("/feedback")
def feedback(current: CurrentPage, uri: str) -> Response:
    form = current.form
    try:
        score = float(form["score"]) if form.get("score") else None
    except ValueError:
        raise InputError("A score is a number from 0 to 1.") from None
    given = Given(form.get("outcome") or None, score, form.get("comment", ""), "share" in form)
    give(current.engine, uri, given, wait=False, follow=False)
    return current.go("/ui/memory", uri=uri, done="feedback")


@router.get("/forget")
def forget_form(current: CurrentPage, uri: str) -> Response:
    return current.show("forget.html", uri=uri, preview=current.ov.forget(uri, dry_run=True))


@router.post("/forget")
def forget(current: CurrentPage, uri: str) -> Response:
    report = current.ov.forget(uri)
    if report.unreached:
        return current.show("unreached.html", report=report)
    if report.tasks:
        return current.go("/ui/activity", done="relearning")
    return current.go("/", done="forgotten")
