"""Pages and forms that edit, pin, undo, review and forget."""

from typing import Literal

from fastapi import APIRouter, Response

from openviking.domain.card_files import edited_as, render_body
from openviking.domain.cards import Card
from openviking.domain.history import Record, diff, replay
from openviking.domain.names import digest
from openviking.domain.text import well_formed
from openviking.errors import ConflictError, InputError
from openviking.operations.requests import card_named, submit_and_wait, sync_hand_edits
from openviking.server.pages.browse import Page
from openviking.server.pages.request import CurrentPage, PageRequest
from openviking.store import reviews as review_store
from openviking.store import revisions
from openviking.store.cards import StoredCard
from openviking.store.files.memory_file import MAX_FILE_BYTES
from openviking.store.scopes import find_scope

router = APIRouter(prefix="/ui")

_REVIEWS = 10


@router.get("/edit")
def edit_form(visit: CurrentPage, uri: str) -> Response:
    stored, newest, _ = _opened(visit, uri, None)
    if not stored.exists:
        return visit.go("/ui/history", uri=uri, done="removed")
    return _editor(visit, stored, newest, render_body(stored.card))


@router.post("/edit")
def edit(visit: CurrentPage, uri: str, base: int) -> Response:
    """`base` is the revision that the form showed. Whatever goes wrong, the text comes back."""
    body = well_formed(visit.form.get("body", ""))
    stored, _, then = _opened(visit, uri, base)
    try:
        if len(body.encode()) > MAX_FILE_BYTES // 2:
            raise InputError(f"it is larger than {MAX_FILE_BYTES // 2:,} bytes")
        edited_as(then, then, body)
        request = {"card": stored.id, "body": body, "basis": visit.form.get("basis", "")}
        changed = submit_and_wait(visit.engine, "edit", request)["changed"]
    except InputError as error:
        return _editor(
            visit, stored, base, body, 400, problem=f"It was not saved, because {error}."
        )
    except ConflictError:
        stored, newest, then = _opened(visit, uri, base)
        if not stored.exists or not (theirs := diff(then, stored.card)):
            # The error may name a path, which is for the server's owner alone.
            problem = (
                "Its file is broken, or has changed."
                if stored.exists
                else "It was removed meanwhile."
            )
            return _editor(
                visit, stored, newest, body, 409, problem=f"{problem} Nothing was saved."
            )
        both = render_body(edited_as(stored.card, then, body).merged)
        return _editor(visit, stored, newest, both, 409, theirs=theirs)
    return visit.go("/ui/memory", uri=uri, done="saved" if changed else "unchanged")


def _opened(visit: PageRequest, uri: str, base: int | None) -> tuple[StoredCard, int, Card]:
    """The card, its newest revision, and the card as it was at `base`."""
    sync_hand_edits(visit.engine, uri)
    with visit.engine.ledger.read() as db:
        stored = card_named(db, visit.engine, uri, gone_too=True)
        newest = revisions.newest(db, stored.id)
        past = revisions.of_card(db, stored.id) if base not in (None, newest) else []
    states = [
        after for record, _, after in replay(stored.card.name, past) if record.id <= (base or 0)
    ]
    return stored, newest, states[-1] if states else stored.card


def _editor(
    visit: PageRequest,
    stored: StoredCard,
    base: int,
    body: str,
    status: int = 200,
    *,
    problem: str = "",
    theirs: str = "",
) -> Response:
    basis = visit.form.get("basis") if status == 400 else digest(render_body(stored.card))
    said = {"problem": problem, "theirs": theirs}
    return visit.show(
        "edit.html", status, uri=stored.address.uri, base=base, basis=basis, body=body, **said
    )


@router.post("/pin")
def pin(visit: CurrentPage, uri: str, pinned: bool, lesson: int | None = None) -> Response:
    visit.ov.pin(uri, lesson, pinned=pinned)
    return visit.go("/ui/memory", uri=uri)


@router.post("/undo")
def undo(visit: CurrentPage, uri: str, revision: int) -> Response:
    visit.ov.undo(revision)
    return visit.go("/ui/history", uri=uri, done="undone")


@router.get("/reviews")
def reviews(visit: CurrentPage, page: Page = 1) -> Response:
    ids = [each.id for each in _pending(visit)][(page - 1) * _REVIEWS :]
    shown = visit.ov.reviews(*ids[:_REVIEWS]) if ids else []
    with visit.engine.ledger.read() as db:
        named = (card_named(db, visit.engine, each.card, gone_too=True) for each in shown)
        live = {each.address.uri for each in named if each.exists}
    is_on = visit.engine.config.memory.review
    return visit.show(
        "reviews.html",
        reviews=shown,
        has_more=len(ids) > _REVIEWS,
        page=page,
        is_on=is_on,
        live=live,
    )


@router.post("/reviews")
def decide(visit: CurrentPage, review: int, action: Literal["approve", "reject"]) -> Response:
    (visit.ov.approve if action == "approve" else visit.ov.reject)(review)
    return visit.go("/ui/reviews", done=action)


@router.get("/forget")
def forget_form(visit: CurrentPage, uri: str) -> Response:
    return visit.show("forget.html", uri=uri, preview=visit.ov.forget(uri, dry_run=True))


@router.post("/forget")
def forget(visit: CurrentPage, uri: str) -> Response:
    visit.ov.forget(uri)
    return visit.go("/", done="forgotten")


def _pending(visit: PageRequest) -> list[Record]:
    with visit.engine.ledger.read() as db:
        return review_store.pending(db, find_scope(db, visit.engine.scope))
