"""The Python client. Each operation is declared once, here or in a class that it inherits.

A method imports its operation when it is called. So a remote client loads no database library, and
a command loads only what it uses.
"""

import asyncio
import inspect
import threading
import uuid
from collections.abc import Iterable
from datetime import date
from functools import partial
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from openviking.advice.handbook import BRIEF_BUDGET
from openviking.advice.selection import ADVICE_BUDGET
from openviking.client import tools
from openviking.client.base import BaseClient
from openviking.client.control import ControlOperations
from openviking.client.declaration import operation
from openviking.client.fields import (
    DATES,
    Count,
    Positive,
    with_action,
)
from openviking.client.files import FileOperations
from openviking.client.handbook import HandbookOperations
from openviking.client.learn import LearnOperations
from openviking.client.publishing import PublishOperations
from openviking.client.sessions import Session, Task
from openviking.client.switching import SwitchOperations, add_switches
from openviking.domain.access import Access
from openviking.results.memories import Checked, Entry, Hit, Memory, Recall, Status
from openviking.results.work import ApiKey, Event, Hook, IndexReport, TaskInfo

if TYPE_CHECKING:
    from openviking.engine import Engine

When = str | date | None

# This route serves three methods.
_indexing = partial(
    operation, "POST /index", "tasks", key="root", repeatable=True, long=True, handwritten=True
)


class Operations(
    PublishOperations,
    LearnOperations,
    HandbookOperations,
    ControlOperations,
    FileOperations,
    SwitchOperations,
):
    """The methods that `OpenViking` has as they are, and `AsyncOpenViking` as coroutines.

    The first paragraph of a method's docstring describes its route, and "Args:" its fields.
    """

    # What an agent is told, and search

    @operation(
        "POST /recall",
        "search",
        types={"budget": Count, "limit": Positive, **DATES},
        key="agent",
        repeatable=True,
        tool=tools.RECALL,
    )
    def recall(
        self,
        query: str,
        budget: int = 800,
        *,
        limit: int = 3,
        session_id: str | None = None,
        outcome: str | None = None,
        since: When = None,
        until: When = None,
        explain: bool = False,
    ) -> Recall:
        """The relevant lessons as a block for a prompt, or an empty `text`.

        It has at most `budget` tokens. With `session_id`, some cards may be held out.

        Args:
            session_id: A recall then counts in /effects.
            outcome: `success`, `failure`, `partial` or `unknown`.
            since: A date.
            until: A date.
        """
        from openviking.operations.read import advice, search

        only = search.read_filter(outcome, since, until)
        return advice.recall(
            self._engine,
            query,
            budget,
            limit,
            only,
            session_id=session_id,
            explain=explain,
            workplace=self._workplace,
        )

    @operation("POST /find", "search", types=DATES, repeatable=True, tool=tools.FIND)
    def find(
        self,
        query: str,
        limit: int = 10,
        *,
        kind: str = "experience",
        outcome: str | None = None,
        since: When = None,
        until: When = None,
        explain: bool = False,
    ) -> list[Hit]:
        """As `ov find`.

        `kind` may also be "trajectory", "episode", "note", "profile" or "all".

        Args:
            outcome: `success`, `failure`, `partial` or `unknown`.
            since: A date.
            until: A date.
        """
        from openviking.operations.read import search

        only = search.read_filter(outcome, since, until)
        return search.find(
            self._engine, query, kind, limit, only, explain=explain, workplace=self._workplace
        )

    @operation("POST /brief", "advice", types={"budget": Count}, key="agent", repeatable=True)
    def brief(
        self,
        budget: int = BRIEF_BUDGET,
        *,
        session_id: str | None = None,
        agent_id: str | None = None,
        compacted: bool = False,
        only_new: bool = False,
    ) -> Recall:
        """The handbook, for the start of an agent's context.

        Args:
            session_id: It is then told nothing twice.
            agent_id: A subagent's, which is told apart.
            compacted: The agent has lost what it was told.
            only_new: Leave out what the session has been told, as when a provider has the history.
        """
        from openviking.operations.read import advice

        return advice.brief(
            self._engine,
            budget,
            session_id,
            agent_id,
            compacted=compacted,
            only_new=only_new,
            workplace=self._workplace,
        )

    @operation(
        "POST /advise",
        "advice",
        types={"messages": list[dict[str, Any]], "budget": Count},
        key="agent",
        repeatable=True,
    )
    def advise(
        self,
        messages: Iterable[object],
        budget: int = ADVICE_BUDGET,
        *,
        session_id: str | None = None,
        agent_id: str | None = None,
    ) -> Recall:
        """The lessons that are due after the last message, or an empty `text`.

        Call it after each user message or tool result, with the conversation or its tail. Without
        `session_id`, a lesson counts as told only if the messages hold it.

        Args:
            messages: OpenAI or Anthropic messages.
            session_id: It is then told nothing twice, unless the same messages are sent again.
            agent_id: A subagent's, which is told apart.
        """
        from openviking.operations.read import advice

        return advice.advise(self._engine, messages, budget, session_id, agent_id, self._workplace)

    @operation(
        "POST /check",
        "advice",
        types={"arguments": Any, "messages": list[dict[str, Any]] | None},
        key="agent",
        tool=tools.CHECK,
    )
    def check(
        self,
        name: str,
        arguments: object = None,
        *,
        messages: Iterable[object] | None = None,
        session_id: str | None = None,
    ) -> Checked:
        """Whether a guard stops a call. Ask before the call is made.

        Args:
            name: The tool's.
            arguments: The call's, as an object or as JSON text.
            messages: The conversation so far, which shows the calls that came first.
            session_id: A learned guard then stops a call only once, and stops are counted.
        """
        from openviking.operations.read.check import check

        return check(self._engine, name, arguments, messages, session_id, self._workplace)

    @operation("POST /links", "advice", key="agent", repeatable=True, result_name="session_id")
    def _link(self, marks: list[str], session_id: str | None = None) -> str | None:
        """Tie some of a provider's ids to a session, or with none given find theirs."""
        from openviking.operations.sessions.links import link

        return link(self._engine, marks, session_id)

    # Tasks and the index

    @operation("GET /work", "tasks")
    def tasks(self, status: str | None = None) -> list[TaskInfo]:
        """All of the scope's tasks, as `ov tasks` gives them.

        Cancelled ones, whose sessions are gone, are listed only if they are asked for.
        """
        from openviking.operations.sessions import tasks

        return tasks.in_scope(self._engine, status)

    @_indexing(prepare=with_action("sync"))
    def sync_index(self, *, force_all: bool = False) -> IndexReport:
        """Take in the whole workspace's hand edits. `force_all` also re-checks every entry."""
        from openviking.operations.admin import index

        return index.Indexing(self._engine).sync("rechecks" if force_all else None)

    @_indexing(prepare=with_action("rebuild"))
    def rebuild_index(self) -> IndexReport:
        """Make the index again from the files, with every vector embedded anew."""
        from openviking.operations.admin import index

        return index.Indexing(self._engine).sync("rebuilds")

    @_indexing(prepare=with_action("quiesce"))
    def quiesce(self, timeout: float | None = None) -> IndexReport:
        """Do or wait for all that is pending, in every scope. The report lists what is left."""
        from openviking.operations.admin import index

        return index.Indexing(self._engine, timeout).quiesce()

    # What is stored

    @operation("GET /memories", "memories")
    def ls(self, kind: str = "experience") -> list[Entry]:
        """As `ov ls`."""
        from openviking.operations.read import browse

        return browse.entries(self._engine, kind, self._workplace)

    @operation("GET /memory", "memories", tool=tools.READ)
    def show(self, uri: str) -> Memory:
        """As `ov show`."""
        from openviking.operations.read import browse

        return browse.show(self._holder_of(uri), uri, self._workplace)

    @operation("DELETE /memory", "memories", result_name="uri", long=True)
    def delete(self, uri: str) -> str:
        """As `ov rm`.

        Deletes a memory, or a session with its trajectories, whose lessons stay. Returns the URI.
        """
        from openviking.operations.erase import delete

        return delete.delete_one(self._holder_of(uri), uri)

    @operation(
        "GET /status",
        "memories",
        handwritten=True,
        beforehand=BaseClient._report_checks,
        afterwards=add_switches,
    )
    def status(self) -> Status:
        from openviking.operations.admin.status import status

        found = status(self._engine, self._workplace)
        add_switches(self, {}, found)
        return found

    # A server's keys

    @operation("POST /keys", "keys", key="root")
    def issue_key(
        self,
        name: str = "",
        *,
        project: str | None = None,
        user: str | None = None,
        role: str | None = None,
    ) -> ApiKey:
        """A key for the caller's account, or for one project, user or role in it.

        With the role "agent", it can only append, commit, recall, brief, advise and check.
        """
        from openviking.operations.admin import keys

        return keys.issue(self._engine, name, Access(project, user, role))

    @operation("GET /keys", "keys", key="root")
    def keys(self) -> list[ApiKey]:
        """Those of every account."""
        from openviking.operations.admin import keys

        return keys.listed(self._engine)

    @operation("POST /keys/revoke", "keys", result_name="revoked", key="root")
    def revoke_key(self, key_id: str) -> None:
        """It opens nothing from the next request on."""
        from openviking.operations.admin import keys

        keys.revoke(self._engine, key_id)


class OpenViking(Operations):
    """One scope of one workspace, or with `url` of a server. It may be shared between threads.

    `config` is the path of an ov.conf, or a mapping of the same shape. `api_key` and `timeout`,
    in seconds, are for a server.
    A card is given by its URI or its name, and a lesson as 3 or "L3".
    """

    def session(
        self, session_id: str | None = None, *, auto_commit_tokens: int | None = None
    ) -> Session:
        """The session with this id, which exists from its first message on.

        Past `auto_commit_tokens` of uncommitted messages, it commits all but its recent turns. The
        session keeps that threshold, until it is given 0.
        """
        name = uuid.uuid4().hex if session_id is None else session_id
        return Session(self._backend, name, auto_commit_tokens)

    def add_hook(self, event: Event, hook: Hook) -> None:
        """Call `hook(info)` when one of this client's commits is archived, completed or failed."""
        own = f"viking://user/{self._backend.scope.user}/" if self._is_view else ""

        def call(info: TaskInfo) -> None:
            if not (info.archive_uri or "").startswith(own):
                return
            if inspect.iscoroutinefunction(hook):
                asyncio.run(hook(info))
            else:
                hook(info)

        self._backend.tracker.hooks.add(event, call)

    def task(self, task_id: str) -> Task:
        """One task of this scope, to look at or to wait for."""
        return Task(self._backend, task_id, self._backend.info(task_id).session_id)

    def retry(self, *task_ids: str, paused: bool = False) -> list[Task]:
        """Resume these tasks, or all failed and pending ones, from the step that they reached.

        A stopped import's tasks resume only if named, or with `paused`. A task whose learner this
        client lacks is left as it is, and is not returned.
        """
        retried = self._backend.retry(task_ids, paused=paused)
        return [Task(self._backend, task_id, session) for task_id, session in retried.items()]

    def work(self, stop: threading.Event) -> None:
        """Do every scope's work, follow hand edits and hooks, and retry, until `stop` is set."""
        from openviking.operations.admin.work import work

        work(self._engine, stop)

    def close(self, wait: bool = True) -> None:
        """Wait for this client's tasks and their vectors. Without `wait`, they stay owed."""
        if not self._is_view:
            for each in list(self._attached.values()):
                each.close()
            self._backend.close(wait=wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        self.close(wait=kind is None or issubclass(kind, Exception))


def client_of(engine: "Engine") -> OpenViking:
    """A view, for a server's request."""
    from openviking.client.local import LocalBackend

    client = OpenViking.__new__(OpenViking)
    client._backend = LocalBackend(engine)
    client._attached = {}
    client._is_view = True
    client._is_serving = True
    return client
