"""The limits of routes' fields, and the fields that a remote client adds or reshapes."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from openviking.client.declaration import Fields
from openviking.domain.uris import Scope

Count = Annotated[int, Field(ge=0, le=2**63)]
Positive = Annotated[int, Field(ge=1)]
Id = Annotated[int, Field(ge=1, le=2**52)]
IdsOrAll = Annotated[list[Id], Field(max_length=10_000)] | Literal["all"]
Category = Annotated[str, Field(max_length=1000)]
DATES = {"since": str | None, "until": str | None}

Prepare = Callable[[Fields, Scope], Fields]


def with_action(action: str) -> Prepare:
    return lambda fields, _: fields | {"action": action}


def with_own(part: Literal["user", "project"]) -> Prepare:
    """Name the client's own user or project."""
    return lambda fields, scope: fields | {part: getattr(scope, part)}


def all_as_a_word(fields: Fields, _: Scope) -> Fields:
    if fields["ids"] == ("all",):
        return {"ids": "all"}
    return fields
