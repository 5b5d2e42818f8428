"""The backend of a client that calls a server."""

import uuid
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, ClassVar, NoReturn
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from openviking.client.declaration import Fields, Route
from openviking.client.remote.tracker import RemoteTracker
from openviking.connection import ServerLink
from openviking.domain.uris import Scope
from openviking.errors import InputError, ServerError
from openviking.results.context import Context
from openviking.results.work import TaskInfo
from openviking.transcripts.frameworks import dumped
from openviking.transport import HttpCall, RefusalError

# For what may wait on a model or on the worker, as a server's own waits do.
_LONG_SECONDS = 3600

_adapter = cache(TypeAdapter)


@dataclass(frozen=True)
class RemoteBackend:
    is_remote: ClassVar[bool] = True
    link: ServerLink
    scope: Scope
    tracker: RemoteTracker = field(default_factory=RemoteTracker)

    @property
    def engine(self) -> NoReturn:
        raise InputError("This needs the workspace itself. Run it on the server's machine.")

    def within(self, scope: Scope) -> "RemoteBackend":
        return replace(self, scope=scope)

    def call(self, route: Route, arguments: Fields, returns: Any) -> Any:
        """Have the server run one of the client's methods. `returns` is the type of its result."""
        progress = arguments.pop("progress", None)
        answer = self._send(self._call_for(route, arguments))
        if route.result_name:
            answer = answer[route.result_name]
        result = self._read(returns, answer)
        if progress:
            progress(result)
        return result

    def append(
        self, session_id: str, messages: Iterable[object], auto_commit_tokens: int | None
    ) -> str | None:
        body = {"messages": dumped(messages), "auto_commit_tokens": auto_commit_tokens}
        return self._write(session_id, "append", body)

    def commit(self, session_id: str, outcome: str | None, keep_recent_count: int) -> str | None:
        body = {"outcome": outcome, "keep_recent_count": keep_recent_count, "missing_ok": True}
        return self._write(session_id, "commit", body)

    def context(self, session_id: str, budget: int) -> Context:
        call = HttpCall(
            "GET", _path(session_id, "compressed"), {"budget": budget}, is_repeatable=True
        )
        found: Context = self._read(Context, self._send(call))
        return found

    def info(self, task_id: str) -> TaskInfo:
        call = HttpCall("GET", "/work/task", {"task_id": task_id}, is_repeatable=True)
        found: TaskInfo = self._read(TaskInfo, self._send(call))
        return found

    def retry(self, task_ids: Iterable[str], *, paused: bool) -> dict[str, str]:
        body = {"task_ids": list(task_ids), "paused": paused}
        call = HttpCall("POST", "/tasks/retry", body, is_repeatable=True)
        sessions: dict[str, str] = self._send(call)["sessions"]
        for task_id in sessions:
            self.tracker.note(task_id, partial(self.info, task_id))
        return sessions

    def stop_imports(self) -> int:
        return int(self._send(HttpCall("POST", "/imports/stop", {}, is_repeatable=True))["paused"])

    def follow(self, task_id: str) -> Future[None]:
        return self.tracker.track(task_id, partial(self.info, task_id))

    def close(self, *, wait: bool) -> None:
        try:
            if wait and not self.tracker.is_calling_hook():
                self.tracker.wait_for_all()
        finally:
            self.link.close()

    def _call_for(self, route: Route, arguments: Fields) -> HttpCall:
        fields = {route.field_name(name): value for name, value in arguments.items()}
        if fields.get("messages") is not None:
            fields["messages"] = dumped(fields["messages"])
        if route.needs_confirm:
            fields["confirm"] = True
        if route.prepare:
            fields = route.prepare(fields, self.scope)
        is_repeatable = route.repeatable or route.method == "GET" or bool(fields.get("dry_run"))
        call = HttpCall(route.method, route.path, fields, is_repeatable)
        if route.long:
            return call._replace(seconds=max(_LONG_SECONDS, self.link.timeout))
        return call

    def _write(self, session_id: str, action: str, body: dict[str, Any]) -> str | None:
        """With its key, the server does it once however often it arrives."""
        path = _path(session_id, action)
        answer = self._send(
            HttpCall("POST", path, body, is_repeatable=True, retry_key=uuid.uuid4().hex)
        )
        task_id: str | None = answer["task_id"]
        if task_id:
            if answer["archived"] and self.tracker.hooks.of("archived"):
                self.tracker.hooks.call("archived", self.info(task_id))
            self.tracker.note(task_id, partial(self.info, task_id))
        return task_id

    def _send(self, call: HttpCall) -> Any:
        try:
            return self.link.send(self.scope, call)
        except RefusalError as refusal:
            raise refusal.as_raised_there() from None

    def _read(self, kind: Any, answer: Any) -> Any:
        try:
            return None if kind is None else _adapter(kind).validate_python(answer)
        except ValidationError:
            raise ServerError(f"{self.link.url} answered as another release does.") from None


def _path(session_id: str, action: str) -> str:
    return f"/sessions/{quote(session_id, safe='')}/{action}"
