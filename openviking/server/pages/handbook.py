"""The first page: all that an agent may be told unasked, to read, correct and sign off."""

from collections.abc import Mapping
from typing import Literal

from fastapi import APIRouter, Response

from openviking.domain.guards import LABELS, Guard
from openviking.domain.triggers import Trigger
from openviking.errors import ConflictError, InputError, NotFoundError
from openviking.operations.admin.keys import scopes_with_cards
from openviking.operations.curate import lines
from openviking.operations.curate.lines import EditableLine
from openviking.operations.read import browse, overview, stops
from openviking.server.pages.once import OnceRoute
from openviking.server.pages.request import CurrentPage, PageRequest

router = APIRouter(route_class=OnceRoute)

_STATUS_OF = {InputError: 400, NotFoundError: 404, ConflictError: 409}


@router.api_route("/", methods=["GET", "HEAD"])
def handbook(current: CurrentPage, scope: str = "", changed: bool = False) -> Response:
    """With no scope named, an empty one gives way to the one that has the most cards."""
    engine = current.engine
    book = current.ov.handbook()
    every = [*book.lines, *book.left_out, *book.advice]
    elsewhere = {}
    if not any(each.origin != "personal" for each in every):
        elsewhere = scopes_with_cards(engine, current.account)
        has_cards = elsewhere.pop(engine.scope, None)
        projects = [e for e in elsewhere if e.account == engine.scope.account and not e.is_personal]
        if projects and not (scope or has_cards):
            return current.go("/", scope="/".join(vars(projects[0]).values()))
    return current.show(
        "handbook.html",
        book=book,
        every=every,
        only_changed=changed,
        rules=overview.rules(engine),
        stopped=stops.summed(stops.by_guard(engine).values()),
        elsewhere=elsewhere,
        is_empty=browse.is_empty(engine),
        blank=EditableLine(),
    )


@router.post("/ui/handbook/refresh")
def refresh(current: CurrentPage) -> Response:
    report = current.ov.handbook(refresh=True).refresh
    has_changed = report and (report.undo or report.reviews)
    return current.go("/", done="refreshed" if has_changed else "fresh")


@router.post("/ui/handbook/sign-off")
def sign_off(current: CurrentPage, version: str) -> Response:
    current.ov.sign_off(version)
    return current.go("/", done="signed_off")


@router.post("/ui/rules")
def add(current: CurrentPage) -> Response:
    line, reach = _typed(current.form), current.form.get("reach")
    try:
        done = lines.add(
            current.engine, line, share=reach == "users", everywhere=reach == "projects"
        )
    except (InputError, ConflictError) as error:
        return _editor(current, line, None, None, "", error)
    if done.replaced:
        return current.go("/ui/history", uri=done.uri, done="replaced")
    return current.go("/", done="conflict" if done.conflicts else "remembered")


@router.get("/ui/line")
def line_form(current: CurrentPage, uri: str, lesson: int) -> Response:
    line = lines.read(current.engine, uri, lesson)
    return _editor(current, line, uri, lesson, line.basis)


@router.post("/ui/line")
def change(
    current: CurrentPage, uri: str, lesson: int, basis: str, action: Literal["save", "remove"]
) -> Response:
    """Whatever goes wrong, what was typed comes back."""
    engine, line = current.engine, _typed(current.form)
    try:
        if action == "remove":
            lines.remove(engine, uri, lesson, basis)
            return current.go("/ui/history", uri=uri, done="line_removed")
        has_changed = lines.correct(engine, uri, lesson, line, basis)
    except (InputError, NotFoundError) as error:
        return _editor(current, line, uri, lesson, basis, error)
    except ConflictError as error:
        now = lines.read(engine, uri, lesson)
        return _editor(current, line if action == "save" else now, uri, lesson, now.basis, error)
    return current.go("/", done="saved" if has_changed else "unchanged")


def _typed(form: Mapping[str, str]) -> EditableLine:
    trigger = Trigger(**{name: form.get(f"on_{name}", "") for name in vars(Trigger())})
    guard = Guard(once=False, **{name: form.get(f"guard_{name}", "") for name in LABELS})
    return EditableLine(form.get("text", ""), trigger, form.get("before_call", ""), guard)


def _editor(
    current: PageRequest,
    line: EditableLine,
    uri: str | None,
    lesson: int | None,
    basis: str,
    error: Exception | None = None,
) -> Response:
    status = next((code for kind, code in _STATUS_OF.items() if isinstance(error, kind)), 200)
    shown = {"line": line, "uri": uri, "lesson": lesson, "basis": basis}
    return current.show("line.html", status, problem=str(error or ""), **shown)
