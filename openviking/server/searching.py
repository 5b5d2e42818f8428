"""Routes that find and recall."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from openviking.client import searching
from openviking.client.effects import exposure_for
from openviking.client.searching import MAX_HITS, read_filter
from openviking.domain.uris import FOLDERS
from openviking.errors import InputError
from openviking.server.envelope import Body, Caller, Who
from openviking.server.places import Place, folder_of, home, read_place
from openviking.session.recall import Hit
from openviking.session.recall import recall as recalled

router = APIRouter(tags=["search"])

Budget = Annotated[int, Field(ge=0, le=1_000_000)]


class Asking(Body):
    query: str
    session_id: str | None = Field(default=None, description="A recall then counts in /effects.")
    outcome: str | None = None
    since: str | None = None
    until: str | None = None

    @property
    def filters(self) -> dict[str, Any]:
        return {"outcome": self.outcome, "since": self.since, "until": self.until}


class Finding(Asking):
    target_uri: str | Annotated[list[str], Field(max_length=100)] | None = None
    limit: Annotated[int, Field(ge=1)] | None = None
    score_threshold: float | None = None


class Searching(Finding):
    mode: str | None = Field(default=None, description='"context" gives a block for a prompt.')
    max_tokens: Budget | None = None


class Recalling(Asking):
    budget: Budget = 800
    limit: int = Field(default=3, ge=1)
    explain: bool = False


@router.post("/recall")
def recall(who: Who, body: Recalling) -> Response:
    """The relevant lessons as a block for a prompt, or an empty `text`."""
    found = who.ov.recall(
        body.query,
        body.budget,
        limit=body.limit,
        explain=body.explain,
        session_id=body.session_id,
        **body.filters,
    )
    return who.ok(found, body, "recall")


@router.post("/search/find")
def find(who: Who, body: Finding) -> Response:
    """The best experiences, notes and facts; trajectories and episodes if `target_uri` asks."""
    memories = [
        {
            "context_type": "memory",
            "uri": hit.uri,
            "level": 2,
            "score": hit.score,
            "abstract": hit.content,
        }
        for hit in _hits(who, body)
    ]
    result = {"memories": memories, "resources": [], "skills": [], "total": len(memories)}
    return who.ok(result, body, "search.find")


@router.post("/search/search")
def search(who: Who, body: Searching) -> Response:
    """As find, or with `mode: "context"` as recall."""
    if body.mode != "context":
        return find(who, body)
    budget = 800 if body.max_tokens is None else body.max_tokens
    limit, only = body.limit or 3, read_filter(body.outcome, body.since, body.until)
    results = searching.search(who.engine, "recall", body.query, "experience", limit + 2, only)
    targets = _targets(who, body)
    allowed = [m for m in results.matches if _is_wanted(m.address.uri, m.score, targets, body)]
    facts = [
        m
        for m in searching.facts_for(who.engine, body.query)
        if _is_wanted(m.address.uri, 1, targets, body)
    ]
    expose = exposure_for(who.engine, body.session_id or None)
    found = recalled(replace(results, matches=allowed), budget, limit, True, expose, facts)
    entries = [
        {
            "uri": hit.uri,
            "category": PurePosixPath(hit.uri).parent.name,
            "score": hit.score,
            "detail": "full",
            "text": hit.content,
            "origin": "self",
        }
        for hit in found.considered
        if hit.uri in found.uris
    ]
    stats = {
        "candidates": len(found.considered),
        "returned": len(entries),
        "used_tokens": found.tokens,
    }
    result = {"entries": entries, "rendered": found.text, "digest": "", "stats": stats}
    return who.ok(result, body, "search.search")


def _hits(who: Caller, body: Finding) -> list[Hit]:
    if not body.query.strip():
        raise InputError("The query is empty.")
    scope, limit, targets, kinds = (
        who.engine.scope,
        body.limit or 10,
        _targets(who, body),
        list[str](),
    )
    places = {kind: folder_of(scope, kind) for kind in FOLDERS}
    places |= {"profile": home(scope).child("memories", "profile.md")}
    for kind, place in (places | {"episode": home(scope).child("sessions")}).items():
        is_implied = kind not in ("trajectory", "episode")
        if any(place.holds(t) or (is_implied and t.holds(place)) for t in targets):
            kinds.append(kind)
    if not kinds:
        return []
    most = MAX_HITS if any(len(target.inside or ()) > 2 for target in targets) else limit
    only = read_filter(body.outcome, body.since, body.until)
    found = searching.search(who.engine, "find", body.query, kinds, most, only)
    hits = [Hit.of(match, explain=False) for match in found.matches]
    return [hit for hit in hits if _is_wanted(hit.uri, hit.score, targets, body)][:limit]


def _targets(who: Caller, body: Finding) -> list[Place]:
    given = [body.target_uri] if isinstance(body.target_uri, str) else body.target_uri or []
    return [read_place(uri, who.engine.scope) for uri in [*filter(None, given)] or ["viking://"]]


def _is_wanted(uri: str, score: float, targets: list[Place], body: Finding) -> bool:
    place = read_place(uri, targets[0].scope)
    return score >= (body.score_threshold or 0) and any(each.holds(place) for each in targets)
