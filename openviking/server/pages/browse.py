"""Pages that search, list and show."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from openviking.domain.front_matter import front_matter
from openviking.domain.uris import Address, parse_uri
from openviking.operations.evaluate.effects import effects
from openviking.operations.feedback import give
from openviking.operations.read import browse
from openviking.operations.read.history import history as history_of
from openviking.operations.read.overview import costliest_pitfalls
from openviking.operations.read.search import find_for_a_person
from openviking.operations.read.session_lessons import taught_by, told_to
from openviking.server.pages.request import PAGE, CurrentPage, PageRequest

router = APIRouter()

Page = Annotated[int, Query(ge=1, le=10**6)]
Kind = Literal["experience", "trajectory", "episode", "note", "profile", "session"]

_MESSAGES = 100
_SOURCES = 5


@router.get("/ui/memories")
def memories(
    current: CurrentPage, q: str = "", kind: Kind = "experience", page: Page = 1
) -> Response:
    start = (page - 1) * PAGE
    total = None
    if q.strip():
        items = find_for_a_person(current.engine, q, kind, start + PAGE + 1)[start:]
    else:
        total, items = browse.listing(current.engine, kind, start, PAGE + 1)
    is_front = kind == "experience" and page == 1 and not q.strip()
    return current.show(
        "memories.html",
        pitfalls=costliest_pitfalls(current.engine) if is_front else [],
        q=q,
        kind=kind,
        page=page,
        items=items[:PAGE],
        has_more=len(items) > PAGE,
        total=total,
    )


@router.get("/ui/recall")
def recall(
    current: CurrentPage, q: str = "", budget: Annotated[int, Query(ge=0, le=10**6)] = 800
) -> Response:
    recalled = current.ov.recall(q, budget, explain=True) if q.strip() else None
    return current.show("recall.html", q=q, budget=budget, recalled=recalled)


@router.get("/ui/memory")
def memory(current: CurrentPage, uri: str, page: Page = 1) -> Response:
    address = parse_uri(uri, current.engine.scope)
    if address.is_card:
        return _card(current, address)
    if address.kind in ("session", "archive"):
        return _session(current, address, page)
    content = current.ov.show(uri).content
    fields = front_matter(content) if address.kind == "trajectory" else {}
    return current.show("memory.html", address=address, content=content, fields=fields)


@router.get("/ui/evidence")
def evidence(
    current: CurrentPage, uri: str, lesson: int, page: Annotated[int, Query(ge=1, le=200)] = 1
) -> Response:
    why = current.ov.why(uri, lesson=lesson, limit=page * _SOURCES)
    (found,) = why.lessons
    shown = {
        "sources": found.sources[(page - 1) * _SOURCES :],
        "has_more": found.source_count > page * _SOURCES,
    }
    return current.show(
        "evidence.html", uri=why.uri, lesson=found, page=page, per_page=_MESSAGES, **shown
    )


@router.get("/ui/history")
def history(current: CurrentPage, uri: str, page: Page = 1, every: bool = False) -> Response:
    revisions = history_of(current.engine, uri, page * PAGE + 1, every=every)[(page - 1) * PAGE :]
    shown = {"revisions": revisions[:PAGE], "has_more": len(revisions) > PAGE, "every": every}
    return current.show(
        "history.html", uri=parse_uri(uri, current.engine.scope).uri, page=page, **shown
    )


def _card(current: PageRequest, address: Address) -> Response:
    view = browse.view_card(current.engine, address)
    if not view.exists and view.successor:
        return current.go("/ui/memory", uri=view.successor, done="moved")
    if not view.exists:
        return current.go("/ui/history", uri=address.uri, done="removed")
    return current.show(
        "card.html",
        uri=address.uri,
        card=view.card,
        sources=view.sources,
        report=None if view.is_published else effects(current.engine, view.id),
        broken=view.broken,
        is_shared=view.is_shared,
        is_published=view.is_published,
        standings=view.standings,
    )


def _session(current: PageRequest, address: Address, page: int) -> Response:
    view = browse.view_session(current.engine, address)
    # Asked first, so that a page which does not refresh has all that was learned.
    is_learning = give.is_being_learned(current.engine, address.name)
    numbered = list(enumerate(view.messages, 1))[(page - 1) * _MESSAGES :]
    return current.show(
        "session.html",
        session=Address(address.scope, "session", address.name),
        feedback=give.current(current.engine, address.name),
        is_learning=is_learning,
        is_paused=give.is_paused(current.engine, address.name),
        taught=taught_by(current.engine, address.name),
        told=told_to(current.engine, address.name),
        archives=view.archives,
        archive=view.archive,
        messages=numbered[:_MESSAGES],
        has_more=len(numbered) > _MESSAGES,
        page=page,
    )
