"""What sessions and tasks need of a memory, whether it is in this process or on a server."""

from collections.abc import Iterable
from concurrent.futures import Future
from typing import TYPE_CHECKING, ClassVar, Protocol, Self

from openviking.domain.uris import Scope
from openviking.results.context import Context
from openviking.results.work import Event, Hook, TaskInfo

if TYPE_CHECKING:
    from openviking.engine import Engine


class ClientBackend(Protocol):
    is_remote: ClassVar[bool]

    @property
    def engine(self) -> "Engine":
        """A remote backend has none, and raises."""

    @property
    def scope(self) -> Scope: ...

    def within(self, scope: Scope) -> Self:
        """A view that shares every resource with this one."""

    def append(
        self, session_id: str, messages: Iterable[object], auto_commit_tokens: int | None
    ) -> str | None:
        """Returns the task's id, if the session then committed by itself."""

    def commit(self, session_id: str, outcome: str | None, keep_recent_count: int) -> str | None:
        """Returns the task's id, unless nothing was new."""

    def context(self, session_id: str, budget: int) -> Context: ...

    def info(self, task_id: str) -> TaskInfo:
        """Raises NotFoundError if the task is another scope's."""

    def retry(self, task_ids: Iterable[str], *, paused: bool) -> dict[str, str]:
        """Returns the resumed tasks' sessions, by the tasks' ids."""

    def future(self, task_id: str) -> Future[None] | None:
        """It resolves once the task has ended and its hooks have run. None if that is past."""

    def add_hook(self, event: Event, hook: Hook) -> None: ...

    def is_calling_hook(self) -> bool:
        """Whether this thread is inside a hook."""

    def close(self, *, wait: bool) -> None: ...
