"""JSON values: the base of those that the ledger stores, and a way into those from outside."""

import json
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    # Each validator is built at its first use, since most commands use few of them.
    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        if all(getattr(self, name) is value for name, value in changes.items()):
            return self
        return self.model_copy(update=changes)

    def to_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def json_or(text: str, otherwise: Any = None) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return otherwise


def dig(value: Any, *path: str | int) -> Any:
    """What is at `path` in a JSON value of unknown shape, or None."""
    try:
        for key in path:
            value = None if isinstance(value, str) else value[key]
    except (LookupError, TypeError):
        return None
    return value


def text_at(value: Any, *path: str | int) -> str | None:
    found = dig(value, *path)
    return found if isinstance(found, str) else None
