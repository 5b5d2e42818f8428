"""The backend of a client that has opened a workspace.

A method imports its operation when it is called, so that a client that only reads loads none.
"""

import os
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from openviking.config.file import ConfigSource
from openviking.config.loading import load_config
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.operations.handlers import handlers
from openviking.results.context import Context
from openviking.results.event_hooks import Tracking
from openviking.results.work import TaskInfo
from openviking.telemetry.otel import Telemetry

if TYPE_CHECKING:
    from opentelemetry.metrics import MeterProvider
    from opentelemetry.trace import TracerProvider


def open_engine(
    workspace: str | os.PathLike[str] | None,
    config: ConfigSource,
    scope: Scope,
    tracer_provider: "TracerProvider | None" = None,
    meter_provider: "MeterProvider | None" = None,
) -> Engine:
    loaded = load_config(config, workspace)
    telemetry = Telemetry(loaded.telemetry, tracer_provider, meter_provider)
    return Engine(loaded, scope, telemetry, handlers)


@dataclass(frozen=True)
class LocalBackend:
    is_remote: ClassVar[bool] = False
    engine: Engine

    @property
    def scope(self) -> Scope:
        return self.engine.scope

    @property
    def tracker(self) -> Tracking:
        return self.engine.tracker

    def within(self, scope: Scope) -> "LocalBackend":
        return LocalBackend(self.engine.within(scope))

    def append(
        self, session_id: str, messages: Iterable[object], auto_commit_tokens: int | None
    ) -> str | None:
        """Returns the task's id, if the session then committed by itself."""
        from openviking.operations.sessions import lifecycle

        self.engine.require_open()
        received = lifecycle.read_chat(messages)
        if not any(each.message.parts for each in received):
            return None
        return lifecycle.append(
            self.engine, session_id, received, auto_commit_tokens=auto_commit_tokens, follow=True
        ).task_id

    def commit(self, session_id: str, outcome: str | None, keep_recent_count: int) -> str | None:
        """Returns the task's id, unless nothing was new."""
        from openviking.operations.sessions import lifecycle

        return lifecycle.commit(
            self.engine, session_id, outcome, keep_recent_count, follow=True
        ).task_id

    def context(self, session_id: str, budget: int) -> Context:
        from openviking.operations.sessions import context

        return context.context(self.engine, session_id, budget)

    def info(self, task_id: str) -> TaskInfo:
        from openviking.operations.sessions import tasks

        return tasks.details(self.engine, task_id).info

    def retry(self, task_ids: Iterable[str], *, paused: bool) -> dict[str, str]:
        """Returns the resumed tasks' sessions, by the tasks' ids."""
        from openviking.operations.sessions import tasks

        return tasks.retry(self.engine, task_ids, paused=paused)

    def follow(self, task_id: str) -> Future[None]:
        self.engine.require_open()
        return self.engine.follow(task_id)

    def close(self, *, wait: bool) -> None:
        self.engine.close(finish=wait, after_learning=self._expire)

    def _expire(self) -> None:
        from openviking.operations.erase.delete import expire

        expire(self.engine)
