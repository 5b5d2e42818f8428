"""The route that takes a note's text."""

from fastapi import APIRouter, Response
from pydantic import Field

from openviking.operations.curate.notes import put_text
from openviking.server.envelope import CurrentCaller, StrictBody

router = APIRouter(tags=["notes"])


class NewNote(StrictBody):
    name: str = Field(max_length=1000)
    content: str
    category: str | None = Field(default=None, max_length=1000)
    origin: str | None = Field(
        default=None,
        description="A note sent again with the same origin is updated. Default: its name.",
    )
    dated: float | None = Field(default=None, ge=0, le=2e11)


@router.post("/notes")
def put(caller: CurrentCaller, body: NewNote) -> Response:
    """Make or update a note."""
    address, result = put_text(
        caller.engine, body.name, body.content, body.category, body.origin, body.dated
    )
    return caller.ok({"uri": address.uri, "result": result}, body, "notes.put")
