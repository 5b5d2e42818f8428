"""Does a form that is sent twice, as by a double click, only once."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from openviking.domain.digests import digest
from openviking.server.auth import page_key
from openviking.server.pages.request import own_form

_MOST_PAGES = 1000

Handle = Callable[[Request], Coroutine[Any, Any, Response]]


@dataclass
class Submission:
    """The last form that was sent from one loaded page, and its answer."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    form: str | None = None
    answer: Response = field(default_factory=Response)


class OnceRoute(APIRoute):
    def get_route_handler(self) -> Handle:
        handle = super().get_route_handler()
        return partial(_once, handle) if "POST" in (self.methods or ()) else handle


async def _once(handle: Handle, request: Request) -> Response:
    by_page: OrderedDict[str, Submission] = request.app.state.submissions
    # Each loaded page has a token of its own.
    token = (await own_form(request)).get("token", "")
    page = digest(page_key(request), token)
    form = digest(str(request.url), repr(request.state.form))
    last = by_page.setdefault(page, Submission())
    by_page.move_to_end(page)
    if len(by_page) > _MOST_PAGES:
        by_page.popitem(last=False)
    async with last.lock:
        if last.form != form:
            answer = await handle(request)
            if answer.status_code >= 400:
                return answer
            last.form, last.answer = form, answer
        return Response(last.answer.body, last.answer.status_code, last.answer.headers)
