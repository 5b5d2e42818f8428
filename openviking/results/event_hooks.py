"""The Python callbacks that a client has on its tasks."""

import logging
import threading
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Protocol, get_args

from openviking.errors import InputError
from openviking.results.work import Event, Hook, TaskInfo

log = logging.getLogger("openviking")

# While a hook runs, its client's other hooks wait, and so do the futures of its tasks.
IN_HOOK = ContextVar("in_hook", default=False)


class EventHooks:
    """A client's hooks, by their events."""

    def __init__(self) -> None:
        self._hooks: dict[str, list[Hook]] = {event: [] for event in get_args(Event)}

    def add(self, event: Event, hook: Hook) -> None:
        if event not in self._hooks:
            raise InputError(f"{event!r} is not an event. Use one of {', '.join(self._hooks)}.")
        self._hooks[event].append(hook)

    def of(self, event: str) -> list[Hook]:
        return list(self._hooks.get(event, ()))

    def call(self, event: str, info: TaskInfo) -> None:
        for hook in self.of(event):
            token = IN_HOOK.set(True)
            try:
                hook(info)
            except BaseException as error:
                is_main = threading.current_thread() is threading.main_thread()
                if isinstance(error, KeyboardInterrupt) and is_main:
                    raise
                log.exception("A hook for %r raised. The commit is not affected.", event)
            finally:
                IN_HOOK.reset(token)


class Tracking(Protocol):
    """What follows a client's tasks, and calls its hooks as they end."""

    hooks: EventHooks

    def tracked(self, task_id: str) -> Future[None] | None: ...

    def is_calling_hook(self) -> bool: ...
