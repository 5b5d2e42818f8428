"""Pages that search, list and show."""

from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from openviking.domain.front_matter import front_matter
from openviking.domain.uris import Address, card_address, parse_uri
from openviking.errors import NotFoundError
from openviking.operations.effects import effects
from openviking.operations.history import history as history_of
from openviking.operations.requests import card_named, sync_hand_edits
from openviking.operations.search import MAX_HITS
from openviking.server.pages.request import PAGE, CurrentPage, PageRequest
from openviking.store import documents, lineage, sessions
from openviking.store.files import folder, hand_edits
from openviking.store.scopes import find_scope

router = APIRouter()

Page = Annotated[int, Query(ge=1, le=10**6)]
Kind = Literal["experience", "trajectory", "episode", "note", "profile", "session"]

_MESSAGES = 100
_SOURCES = 5


class _Item(NamedTuple):
    uri: str
    content: str
    date: float | None = None
    score: float | None = None


@router.api_route("/", methods=["GET", "HEAD"])
def home(visit: CurrentPage, q: str = "", kind: Kind = "experience", page: Page = 1) -> Response:
    start, total = (page - 1) * PAGE, None
    with visit.engine.ledger.read() as db:
        scope_id = find_scope(db, visit.engine.scope)
        is_empty = not (documents.any_in(db, scope_id) or sessions.count_sessions(db, scope_id))
        if not q.strip():
            total, items = _listed(db, visit, kind, start)
    if q.strip():
        # Sessions are found by their archives' summaries.
        searched = "episode" if kind == "session" else kind
        hits = visit.ov.find(q, min(start + PAGE + 1, MAX_HITS), kind=searched)
        items = [_Item(hit.uri, hit.content, score=hit.score) for hit in hits[start:]]
    shown = {"items": items[:PAGE], "has_more": len(items) > PAGE, "total": total}
    return visit.show("home.html", q=q, kind=kind, page=page, is_empty=is_empty, **shown)


def _listed(db: Connection, visit: PageRequest, kind: Kind, start: int) -> tuple[int, list[_Item]]:
    """How many there are, and one more than a page of them."""
    scope, workspace = visit.engine.scope, visit.engine.ledger.workspace
    scope_id = find_scope(db, scope)
    if kind == "session":
        rows = sessions.listing(db, scope_id, start, PAGE + 1)
        items = [_Item(Address(scope, kind, name).uri, text, at) for name, at, text in rows]
        return sessions.count_sessions(db, scope_id), items
    listed = documents.listing(db, scope_id, kind, start, PAGE + 1)
    texts = ((each, folder.current_text(workspace, each)) for each in listed)
    items = [_Item(each.address.uri, text, each.dated) for each, text in texts if text]
    return documents.count(db, scope_id, kind), items


@router.get("/ui/recall")
def recall(
    visit: CurrentPage, q: str = "", budget: Annotated[int, Query(ge=0, le=10**6)] = 800
) -> Response:
    recalled = visit.ov.recall(q, budget, explain=True) if q.strip() else None
    return visit.show("recall.html", q=q, budget=budget, recalled=recalled)


@router.get("/ui/memory")
def memory(visit: CurrentPage, uri: str, page: Page = 1) -> Response:
    address = parse_uri(uri, visit.engine.scope)
    if address.is_card:
        return _card(visit, address)
    if address.kind in ("session", "archive"):
        return _session(visit, address, page)
    content = visit.ov.show(uri).content
    fields = front_matter(content) if address.kind == "trajectory" else {}
    return visit.show("memory.html", address=address, content=content, fields=fields)


@router.get("/ui/evidence")
def evidence(
    visit: CurrentPage, uri: str, lesson: int, page: Annotated[int, Query(ge=1, le=200)] = 1
) -> Response:
    why = visit.ov.why(uri, lesson=lesson, limit=page * _SOURCES)
    (found,) = why.lessons
    shown = {
        "sources": found.sources[(page - 1) * _SOURCES :],
        "has_more": found.source_count > page * _SOURCES,
    }
    return visit.show(
        "evidence.html", uri=why.uri, lesson=found, page=page, per_page=_MESSAGES, **shown
    )


@router.get("/ui/history")
def history(visit: CurrentPage, uri: str, page: Page = 1, every: bool = False) -> Response:
    revisions = history_of(visit.engine, uri, page * PAGE + 1, every=every)[(page - 1) * PAGE :]
    shown = {"revisions": revisions[:PAGE], "has_more": len(revisions) > PAGE, "every": every}
    return visit.show(
        "history.html", uri=parse_uri(uri, visit.engine.scope).uri, page=page, **shown
    )


def _card(visit: PageRequest, address: Address) -> Response:
    engine = visit.engine
    sync_hand_edits(engine, address.uri)
    with engine.ledger.read() as db:
        stored = card_named(db, engine, address.uri, gone_too=True)
        if not stored.exists and stored.successor:
            return visit.go(
                "/ui/memory", uri=card_address(address.scope, stored.successor).uri, done="moved"
            )
        if not stored.exists:
            return visit.go("/ui/history", uri=address.uri, done="removed")
        broken = [each.reason for each in hand_edits.broken(db, address.location)]
        sources = lineage.count_links(db, stored.id) + stored.card.unlisted
    report = effects(engine, stored.id)
    return visit.show(
        "card.html",
        uri=address.uri,
        card=stored.card,
        sources=sources,
        report=report,
        broken=broken,
    )


def _session(visit: PageRequest, address: Address, page: int) -> Response:
    with visit.engine.ledger.read() as db:
        session_id = sessions.find_session(db, find_scope(db, address.scope), address.name)
        archives = sessions.archives_of(db, session_id) if session_id else []
        chosen = [each for each in archives if address.number in (0, each.address.number)]
        if not session_id or (address.number and not chosen):
            raise NotFoundError(f"{address.uri} does not exist.")
        messages = (
            sessions.archived_messages(db, chosen[0].id)
            if chosen
            else sessions.live_messages(db, session_id)
        )
        if (
            chosen
            and address.kind == "session"
            and (live := sessions.live_messages(db, session_id))
        ):
            chosen, messages = [], live
    numbered = list(enumerate(messages, 1))[(page - 1) * _MESSAGES :]
    return visit.show(
        "session.html",
        session=Address(address.scope, "session", address.name),
        archives=archives,
        archive=chosen[0] if chosen else None,
        messages=numbered[:_MESSAGES],
        has_more=len(numbered) > _MESSAGES,
        page=page,
    )
