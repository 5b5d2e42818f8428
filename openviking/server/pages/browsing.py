"""Pages that search, list and show."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from openviking.client import revising
from openviking.client.asking import card_named, take_in_edits
from openviking.client.effects import effects
from openviking.client.searching import MAX_HITS
from openviking.domain.front_matter import front_matter
from openviking.domain.uris import Address, card_address, parse_uri
from openviking.errors import NotFoundError
from openviking.server.pages.visit import PAGE, Visit, Visiting
from openviking.store import documents, folder, hand_edits, lineage, sessions
from openviking.store.scopes import find_scope

router = APIRouter()

Page = Annotated[int, Query(ge=1, le=10**6)]
Kind = Literal["experience", "trajectory", "episode", "note", "profile"]

_MESSAGES = 100
_SOURCES = 5


@router.get("/")
def home(visit: Visiting, q: str = "", kind: Kind = "experience", page: Page = 1) -> Response:
    engine, start, total = visit.engine, (page - 1) * PAGE, None
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        is_empty = not (documents.any_in(db, scope_id) or sessions.count_sessions(db, scope_id))
        if not q.strip():
            total = documents.count(db, scope_id, kind)
            listed = documents.listing(db, scope_id, kind, start, PAGE + 1)
    items: list[dict[str, Any]]
    if q.strip():
        hits = visit.ov.find(q, min(start + PAGE + 1, MAX_HITS), kind=kind)
        items = [vars(hit) for hit in hits[start:]]
    else:
        texts = ((each, folder.current_text(engine.ledger.workspace, each)) for each in listed)
        items = [
            {"uri": d.address.uri, "content": t, "date": d.dated, "score": None}
            for d, t in texts
            if t
        ]
    shown = {"items": items[:PAGE], "has_more": len(items) > PAGE, "total": total}
    return visit.show("home.html", q=q, kind=kind, page=page, is_empty=is_empty, **shown)


@router.get("/ui/recall")
def recall(
    visit: Visiting, q: str = "", budget: Annotated[int, Query(ge=0, le=10**6)] = 800
) -> Response:
    recalled = visit.ov.recall(q, budget, explain=True) if q.strip() else None
    return visit.show("recall.html", q=q, budget=budget, recalled=recalled)


@router.get("/ui/memory")
def memory(visit: Visiting, uri: str, page: Page = 1) -> Response:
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
    visit: Visiting, uri: str, lesson: int, page: Annotated[int, Query(ge=1, le=200)] = 1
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
def history(visit: Visiting, uri: str, page: Page = 1, every: bool = False) -> Response:
    revisions = revising.history(visit.engine, uri, page * PAGE + 1, every=every)[
        (page - 1) * PAGE :
    ]
    shown = {"revisions": revisions[:PAGE], "has_more": len(revisions) > PAGE, "every": every}
    return visit.show(
        "history.html", uri=parse_uri(uri, visit.engine.scope).uri, page=page, **shown
    )


def _card(visit: Visit, address: Address) -> Response:
    engine = visit.engine
    take_in_edits(engine, address.uri)
    with engine.ledger.read() as db:
        stored = card_named(db, engine, address.uri, gone_too=True)
        if not stored.stands and stored.successor:
            return visit.go(
                "/ui/memory", uri=card_address(address.scope, stored.successor).uri, done="moved"
            )
        if not stored.stands:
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


def _session(visit: Visit, address: Address, page: int) -> Response:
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
