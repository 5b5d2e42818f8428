"""One request for a page: its key, its scope, and whether its form is our own."""

import hmac
import secrets
import time
from dataclasses import dataclass, replace
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlencode

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from openviking.domain.uris import owner_of
from openviking.engine import Engine
from openviking.operations.admin.keys import form_token, scopes_in_use
from openviking.operations.admin.status import config_notices, count_reviews
from openviking.operations.personal.reach import holder_of
from openviking.server.auth import COOKIE, check_route, identify, page_key
from openviking.server.envelope import ApiError, Caller
from openviking.server.forwarding import is_same_origin, path_prefix
from openviking.server.pages.render import TEMPLATES

PAGE = 25
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# The notice after a form. A link gives only the key, so it cannot put its own text on the page.
_DONE = {
    "saved": "Your edit is saved.",
    "unchanged": "You changed nothing.",
    "removed": "This card has no lessons any more, so it is removed. Undo brings it back.",
    "moved": "That card was renamed to this one, or superseded by it.",
    "undone": "It is undone, as a new revision.",
    "approve": "Approved.",
    "reject": "Rejected.",
    "restore": "The rejection is undone, and the edit waits again.",
    "remembered": "The rule is saved.",
    "replaced": "The rule is saved. It replaces an older one, as the newest revision shows.",
    "conflict": "The rule is saved. It may conflict with another, as marked below. Both stay.",
    "line_removed": "The line is removed, and no learner adds it back. Undo brings it back.",
    "prose": "Your edit is saved, but the agent won't get the text that is marked below. Only "
    "bullets under the card's own headings are lessons. Edit it again, or undo it in History.",
    "forgotten": "It is forgotten.",
    "relearning": "It is forgotten. Lessons that other sessions shared are missing until their "
    "tasks, below, have completed again.",
    "feedback": "Your feedback is saved.",
    "refreshed": "The learner has edited the handbook.",
    "fresh": "The learner has nothing to change.",
    "signed_off": "It is signed off. What changes from now on is marked.",
    "retried": "It is being tried again.",
}


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> Response:
    """A template begins each address with `prefix`, unless it has it from `link`."""
    html = TEMPLATES.get_template(template).render(values, prefix=path_prefix(request.headers))
    return HTMLResponse(html, status, _HEADERS)


@dataclass(frozen=True)
class PageRequest(Caller):
    request: Request
    # Every form carries it. Only a holder of the key who can read our pages knows it.
    # Its end differs each time that a page is loaded.
    token: str
    form: dict[str, str]

    @property
    def scope(self) -> str:
        return "/".join(vars(self.engine.scope).values())

    @property
    def account(self) -> str | None:
        """The one that it may open, or None for all."""
        return None if self.is_root else self.engine.scope.account

    def scope_for(self, **other: str) -> str:
        """The scope with another project or user, as a link has it."""
        return "/".join((vars(self.engine.scope) | other).values())

    def link(self, path: str, **query: object) -> str:
        # A shared scope's pages link to its users' sessions.
        owner = owner_of(str(query.get("uri")), self.engine.scope)
        # And a personal line's to the sessions of its projects.
        owner = replace(owner, project=str(query.pop("project", None) or owner.project))
        scope = "/".join(vars(owner).values())
        wanted = {
            "scope": query.pop("scope", scope),
            **{k: v for k, v in query.items() if v not in (None, "")},
        }
        return f"{path_prefix(self.request.headers)}{path}?{urlencode(wanted, doseq=True)}"

    def go(self, path: str, anchor: str = "", /, **query: object) -> Response:
        return RedirectResponse(self.link(path, **query) + (anchor and f"#{anchor}"), 303)

    def show(self, template: str, status: int = 200, /, **values: Any) -> Response:
        engine = self.engine
        known = scopes_in_use(engine, self.account)
        frame = {
            "current": self,
            "link": self.link,
            "waiting": count_reviews(engine),
            "problems": config_notices(engine),
            "done": _DONE.get(self.request.query_params.get("done", "")),
            "scopes": list(dict.fromkeys([*known, engine.scope])),
            "has_key": COOKIE in self.request.cookies,
        }
        return page(self.request, template, status, **frame, **values)


async def own_form(request: Request) -> dict[str, str]:
    """A POST's fields, unless a browser says that another site sent it."""
    if request.method != "POST":
        return {}
    if not is_same_origin(request.headers):
        raise ApiError("PERMISSION_DENIED", "A form from another site is refused.")
    fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    request.state.form = form = {name: value.replace("\r\n", "\n") for name, value in fields}
    return form


Form = Annotated[dict[str, str], Depends(own_form)]


def caller_for(engine: Engine, key: str, scope: str) -> Caller:
    """`scope` is as a link has it: account/project/user, or less."""
    named = [part or None for part in [*scope.split("/", 2), "", ""][:3]]
    return identify(engine, key, named, time.perf_counter())


def _page_request(request: Request, form: Form, scope: str = "") -> PageRequest:
    engine: Engine = request.app.state.engine
    key = page_key(request)
    caller = caller_for(engine, key, scope)
    check_route(caller, request.method, request.url.path)
    opened = caller.engine
    if not scope:
        # If only one scope of the account holds anything, open that one.
        known = scopes_in_use(opened, opened.scope.account)
        known = [each for each in known if not each.is_personal] or known
        if len(known) == 1:
            opened = opened.within(known[0])
    opened = holder_of(opened, request.query_params.get("uri"))
    token = form_token(engine, key)
    given = form.get("token", "").partition(".")[0]
    has_token = hmac.compare_digest(given.encode(), token.encode())
    if request.method == "POST" and not has_token:
        raise ApiError("PERMISSION_DENIED", "That form is out of date. Go back, and reload it.")
    page_token = f"{token}.{secrets.token_hex(8)}"
    return PageRequest(opened, caller.is_root, caller.started, request, page_token, form)


CurrentPage = Annotated[PageRequest, Depends(_page_request)]
