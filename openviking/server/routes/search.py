"""The search routes of other OpenViking servers' clients."""

from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from openviking.client.fields import Count
from openviking.operations.read import advice
from openviking.operations.read import search as searching
from openviking.operations.read.search import Targets, read_filter
from openviking.server.envelope import OUTCOMES, Body, Caller, CurrentCaller
from openviking.server.paths import read_path

router = APIRouter(tags=["search"])


class Finding(Body):
    query: str
    session_id: str | None = Field(default=None, description="A recall then counts in /effects.")
    outcome: str | None = Field(default=None, description=OUTCOMES)
    since: str | None = Field(default=None, description="A date.")
    until: str | None = Field(default=None, description="A date.")
    target_uri: str | Annotated[list[str], Field(max_length=100)] | None = None
    limit: Annotated[int, Field(ge=1)] | None = None
    kind: str | None = Field(default=None, description="As `ov find --kind`.")
    score_threshold: float | None = None


class Searching(Finding):
    mode: str | None = Field(default=None, description='"context" gives a block for a prompt.')
    max_tokens: Count | None = None


@router.post("/search/find")
def find(caller: CurrentCaller, body: Finding) -> Response:
    """The best experiences, notes and facts; other kinds if `kind` or `target_uri` asks."""
    targets = _targets(caller, body)
    only = read_filter(body.outcome, body.since, body.until)
    hits = searching.find_within(
        caller.engine, body.query, body.kind, body.limit or 10, only, targets
    )
    memories = [
        {
            "context_type": "memory",
            "uri": hit.uri,
            "level": 2,
            "score": hit.score,
            "abstract": hit.content,
        }
        for hit in hits
    ]
    result = {"memories": memories, "resources": [], "skills": [], "total": len(memories)}
    return caller.ok(result, body, "search.find")


@router.post("/search/search")
def search(caller: CurrentCaller, body: Searching) -> Response:
    """As find, or with `mode: "context"` as recall."""
    if body.mode != "context":
        return find(caller, body)
    budget = 800 if body.max_tokens is None else body.max_tokens
    targets = _targets(caller, body)
    found = advice.recall(
        caller.engine,
        body.query,
        budget,
        body.limit or 3,
        read_filter(body.outcome, body.since, body.until),
        session_id=body.session_id or None,
        explain=True,
        targets=targets,
    )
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
    return caller.ok(result, body, "search.search")


def _targets(caller: Caller, body: Finding) -> Targets:
    given = [body.target_uri] if isinstance(body.target_uri, str) else body.target_uri or []
    uris = [uri for uri in given if uri] or ["viking://"]
    return Targets([read_path(uri, caller.engine.scope) for uri in uris], body.score_threshold or 0)
