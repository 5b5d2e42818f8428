"""The route that serves each method of the client, and how its arguments are named there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from openviking.client.remote.connection import HttpCall
from openviking.domain.uris import Scope

Fields = dict[str, Any]


def _unchanged(fields: Fields, _: Scope) -> Fields:
    return fields


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    # The route's names for the arguments that it names differently.
    names: Mapping[str, str] = field(default_factory=dict)
    prepare: Callable[[Fields, Scope], Fields] = _unchanged
    # The field of the answer that the method returns, if not all of it.
    returns: str | None = None
    is_repeatable: bool = False
    is_long: bool = False

    def call(self, arguments: Fields, scope: Scope) -> HttpCall:
        fields = {self.names.get(name, name): value for name, value in arguments.items()}
        is_repeatable = self.is_repeatable or self.method == "GET" or bool(fields.get("dry_run"))
        return HttpCall(
            self.method, self.path, self.prepare(fields, scope), is_repeatable, self.is_long
        )


def _with(**constant: object) -> Callable[[Fields, Scope], Fields]:
    return lambda fields, _: fields | constant


def _forgetting(part: str) -> Route:
    def prepare(fields: Fields, scope: Scope) -> Fields:
        return fields | {part: getattr(scope, part), "confirm": True}

    return Route("POST", "/forget", prepare=prepare, is_long=True)


def _indexing(action: str) -> Route:
    return Route("POST", "/index", prepare=_with(action=action), is_repeatable=True, is_long=True)


def _deciding(action: str) -> Route:
    def prepare(fields: Fields, _: Scope) -> Fields:
        return {"ids": "all"} if fields["ids"] == ("all",) else fields

    return Route("POST", f"/reviews/{action}", prepare=prepare, is_long=True)


_CARD = {"card": "uri"}

ROUTES = {
    "find": Route("POST", "/find", is_repeatable=True),
    "recall": Route("POST", "/recall", is_repeatable=True),
    "brief": Route("POST", "/brief", is_repeatable=True),
    "advise": Route("POST", "/advise", is_repeatable=True),
    "sync_index": _indexing("sync"),
    "rebuild_index": _indexing("rebuild"),
    "quiesce": _indexing("quiesce"),
    "ls": Route("GET", "/memories"),
    "show": Route("GET", "/memory"),
    "delete": Route("DELETE", "/memory", returns="uri", is_long=True),
    "status": Route("GET", "/status"),
    "issue_key": Route("POST", "/keys"),
    "keys": Route("GET", "/keys"),
    "revoke_key": Route("POST", "/keys/revoke"),
    "tasks": Route("GET", "/work"),
    "why": Route("GET", "/why", _CARD),
    "history": Route("GET", "/history", _CARD),
    "undo": Route("POST", "/undo", is_long=True),
    "pin": Route("POST", "/pin", _CARD, is_repeatable=True),
    "remember": Route("POST", "/rules", is_repeatable=True),
    "feedback": Route("POST", "/feedback", is_repeatable=True, is_long=True),
    "reviews": Route("GET", "/reviews"),
    "approve": _deciding("approve"),
    "reject": _deciding("reject"),
    "forget": Route("POST", "/forget", {"session": "uri"}, _with(confirm=True), is_long=True),
    "forget_user": _forgetting("user"),
    "forget_project": _forgetting("project"),
    "relearn": Route("POST", "/relearn", prepare=_with(confirm=True), is_long=True),
    "effects": Route("GET", "/effects"),
    "move": Route("PATCH", "/notes", returns="uri"),
    "reflect": Route("POST", "/reflect", is_long=True),
}
