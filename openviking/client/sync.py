"""The Python client, and the one declaration of each operation.

A method imports its operation when it is called. So a remote client loads no database library, and
a command loads only what it uses.
"""

import asyncio
import inspect
import threading
import uuid
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import StrictFloat

from openviking.advice.selection import ADVICE_BUDGET, BRIEF_BUDGET
from openviking.client import tools
from openviking.client.base import BaseClient, PathLike
from openviking.client.declaration import in_client, operation
from openviking.client.fields import (
    DATES,
    Category,
    Count,
    Id,
    IdsOrAll,
    Positive,
    all_as_a_word,
    with_action,
    with_own,
)
from openviking.client.forgetting import clearing_hooks
from openviking.client.sessions import Session, Task
from openviking.client.skills import write_skills
from openviking.domain.access import Access
from openviking.domain.skills import Skills
from openviking.domain.triggers import Trigger
from openviking.errors import InputError
from openviking.results.control import (
    Decision,
    Effects,
    Feedback,
    Forgetting,
    Pin,
    Reflection,
    Relearning,
    Remembered,
    Review,
    Revision,
    Undone,
    Why,
)
from openviking.results.evaluation import ModeTrial, Replay
from openviking.results.memories import Entry, Export, Hit, Memory, Recall, Status
from openviking.results.work import ApiKey, Event, Hook, ImportReport, IndexReport, TaskInfo

if TYPE_CHECKING:
    from openviking.engine import Engine

When = str | date | None

# Each of these routes serves three methods.
_indexing = partial(
    operation, "POST /index", "tasks", key="root", repeatable=True, long=True, handwritten=True
)
_forgetting = partial(
    operation, "POST /forget", "control", long=True, needs_confirm=True, handwritten=True
)


class Operations(BaseClient):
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
            self._engine, query, budget, limit, only, session_id=session_id, explain=explain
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
        return search.find(self._engine, query, kind, limit, only, explain=explain)

    @operation("POST /brief", "advice", types={"budget": Count}, key="agent", repeatable=True)
    def brief(
        self,
        budget: int = BRIEF_BUDGET,
        *,
        session_id: str | None = None,
        agent_id: str | None = None,
        compacted: bool = False,
    ) -> Recall:
        """The rules and the costliest pitfalls, for the start of an agent's context.

        Args:
            session_id: It is then told nothing twice.
            agent_id: A subagent's, which is told apart.
            compacted: The agent has lost what it was told.
        """
        from openviking.operations.read import advice

        return advice.brief(self._engine, budget, session_id, agent_id, compacted=compacted)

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

        return advice.advise(self._engine, messages, budget, session_id, agent_id)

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

        return browse.entries(self._engine, kind)

    @operation("GET /memory", "memories", tool=tools.READ)
    def show(self, uri: str) -> Memory:
        """As `ov show`."""
        from openviking.operations.read import browse

        return browse.show(self._engine, uri)

    @operation("DELETE /memory", "memories", result_name="uri", long=True)
    def delete(self, uri: str) -> str:
        """As `ov rm`.

        Deletes a memory, or a session with its trajectories, whose lessons stay. Returns the URI.
        """
        from openviking.operations.erase import delete

        return delete.delete_one(self._engine, uri)

    @operation("GET /status", "memories", handwritten=True)
    def status(self) -> Status:
        from openviking.operations.admin.status import status

        return status(self._engine)

    # Explaining and correcting what was learned

    @operation(
        "GET /why", "control", names={"card": "uri"}, types={"lesson": str | None, "limit": Count}
    )
    def why(
        self, card: str, *, lesson: int | str | None = None, limit: int = 3, full: bool = False
    ) -> Why:
        """Each lesson of a card, with the sessions and messages behind it.

        A lesson has up to `limit` sources. Each has its best messages, or all if `full`.
        """
        from openviking.operations.read.why import why

        return why(self._engine, card, lesson, limit, full=full)

    @operation("GET /history", "control", names={"card": "uri"}, types={"limit": Count})
    def history(self, card: str, limit: int = 20) -> list[Revision]:
        """A card's revisions as diffs, newest first.

        A card that was deleted or superseded has them too.
        """
        from openviking.operations.read.history import history

        return history(self._engine, card, limit)

    @operation("POST /undo", "control", types={"target": Id | str}, long=True)
    def undo(self, target: int | str) -> Undone:
        """Take something back, as new revisions.

        Of a card, that is its newest revision. Of a task or an import, it is all that it did.

        Args:
            target: A revision, a card, a task or an import.
        """
        from openviking.operations.curate.undo import undo

        return undo(self._engine, target)

    @operation(
        "POST /pin",
        "control",
        names={"card": "uri"},
        types={"lesson": Id | str | None},
        repeatable=True,
    )
    def pin(self, card: str, lesson: int | str | None = None, *, pinned: bool = True) -> Pin:
        """Keep learners from changing a card or a lesson, or let them again."""
        from openviking.operations.curate import edit

        return edit.pin(self._engine, card, lesson, pinned=bool(pinned))

    @operation("POST /rules", "control", repeatable=True, tool=tools.REMEMBER)
    def remember(
        self,
        text: str,
        when: str | Trigger | None = None,
        *,
        propose: bool = False,
        share: bool = False,
    ) -> Remembered:
        """Add a rule to the profile. It replaces one that differs only in an amount or a negation.

        Args:
            when: Some words, or endings of file names.
            propose: It is an agent's, and waits for review.
            share: It holds for every user of the project.
        """
        from openviking.operations.curate import rules

        if propose and share:
            raise InputError("A proposed rule is for one user, and cannot be shared.")
        if propose:
            return rules.propose(self._engine, text, when)
        return rules.remember(self._engine, text, when, share=share)

    @operation(
        "POST /feedback",
        "control",
        types={"score": StrictFloat | None},
        defaults={"wait": False},
        repeatable=True,
        long=True,
    )
    def feedback(
        self,
        session_id: str,
        *,
        outcome: str | None = None,
        score: float | None = None,
        comment: str | None = None,
        share: bool = False,
        wait: bool = True,
    ) -> Feedback:
        """Give a verdict on a session, named by its id or its URI, which is then learned again.

        The latest holds. A `score` alone implies an outcome. The comment "" takes a comment back.

        Args:
            outcome: `success`, `failure`, `partial` or `unknown`.
            score: From 0 to 1.
            comment: It becomes a lesson.
            share: The comment is for every user of the project.
            wait: Answer once the session is learned again.
        """
        from openviking.operations.feedback.give import Given, give

        given = Given(outcome, score, comment, share)
        return give(self._engine, session_id, given, wait=wait, follow=not self._is_serving)

    @operation(
        "GET /reviews",
        "control",
        types={"ids": list[int] | None, "limit": Count},
        defaults={"ids": None},
    )
    def reviews(self, *ids: int, limit: int = 20) -> list[Review]:
        """These edits that wait for approval, or the oldest."""
        from openviking.operations.curate import review

        return review.waiting(self._engine, ids, limit)

    @operation(
        "POST /reviews/approve",
        "control",
        types={"ids": IdsOrAll},
        long=True,
        prepare=all_as_a_word,
    )
    def approve(self, *ids: int | Literal["all"]) -> Decision:
        """Apply all of these edits, or on an error none."""
        from openviking.operations.curate import review

        return review.decide(self._engine, ids, approve=True)

    @operation(
        "POST /reviews/reject", "control", types={"ids": IdsOrAll}, long=True, prepare=all_as_a_word
    )
    def reject(self, *ids: int | Literal["all"]) -> Decision:
        """Drop these edits.

        The lessons that they add are not proposed again.
        """
        from openviking.operations.curate import review

        return review.decide(self._engine, ids, approve=False)

    @_forgetting(names={"session": "uri"}, afterwards=clearing_hooks("sessions"))
    def forget(self, session: str, *, dry_run: bool = False) -> Forgetting:
        """Erase a session, by its URI or id, and every lesson that it had a part in writing."""
        from openviking.operations.erase import forget

        return forget.forget_session(self._engine, session, dry_run=dry_run)

    @_forgetting(prepare=with_own("user"), afterwards=clearing_hooks("user"))
    def forget_user(self, *, dry_run: bool = False) -> Forgetting:
        """Erase this client's user from its project. Other users keep their lessons."""
        from openviking.operations.erase import forget

        return forget.forget_user(self._engine, dry_run=dry_run)

    @_forgetting(prepare=with_own("project"), afterwards=clearing_hooks("project"))
    def forget_project(self, *, dry_run: bool = False) -> Forgetting:
        """Erase this client's project, for every user of its account."""
        from openviking.operations.erase import forget

        return forget.forget_project(self._engine, dry_run=dry_run)

    @operation("POST /relearn", "control", defaults={"wait": False}, long=True, needs_confirm=True)
    def relearn(
        self,
        *,
        mode: str | None = None,
        dry_run: bool = False,
        wait: bool = True,
        progress: Callable[[Relearning], object] | None = None,
    ) -> Relearning:
        """Learn the archives again with the current learner, or go on doing so.

        Args:
            mode: `per_trajectory` or `batch`.
            wait: Answer once it has ended.
        """
        from openviking.operations.curate.relearn import relearn

        report = relearn(self._engine, mode, dry_run=dry_run, wait=wait, progress=progress)
        if self._is_serving:
            self._engine.worker.wake()
        return report

    @operation("GET /effects", "control")
    def effects(self) -> Effects:
        """Each card's uses and success rate, and with a holdout its lift."""
        from openviking.operations.evaluate.effects import effects

        return effects(self._engine)

    @operation("PATCH /notes", "notes", types={"category": Category}, result_name="uri")
    def move(self, uri: str, category: str) -> str:
        """Put a note into another category.

        Returns its new URI.
        """
        from openviking.operations.curate import notes

        return notes.move_note(self._engine, uri, category)

    @operation("POST /reflect", "notes", long=True, needs_body=False)
    def reflect(self, *, dry_run: bool = False) -> Reflection:
        """Merge and mend the scope's cards. It answers when that is done.

        A dry run asks the model too.
        """
        from openviking.operations.curate.reflect import reflect

        return reflect(self._engine, dry_run=dry_run)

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

        With the role "agent", it can only append, commit, recall, brief and advise.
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

    # Reading and writing the caller's files

    @in_client
    def import_transcripts(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        format: str | None = None,
        mode: str | None = None,
        only_successful: bool = False,
        since: str | date | None = None,
        limit: int | None = None,
        dry_run: bool = False,
        wait: bool = True,
        by_repository: bool = True,
        include_forgotten: bool = False,
        category: str | None = None,
        progress: Callable[[ImportReport], object] | None = None,
        url: str | None = None,
        api_key: str | None = None,
        reread: bool = False,
    ) -> ImportReport:
        """Import files, folders, "-" for stdin, or an agent's history by its name, as "codex".

        Markdown becomes notes, and a backup or another OpenViking's workspace is moved in.
        The histories give each repository its own project, unless `by_repository` is false. With
        `wait`, it returns when everything is learned and has its vectors, or when it is stopped.
        Without, the work is left for a worker. With `url`, the sessions go to that server.
        With `reread`, sessions that an older release imported are read and learned again.
        """
        from openviking.operations import lookup, server_key
        from openviking.operations.imports.report import ImportOptions
        from openviking.operations.imports.run import run_import
        from openviking.transcripts.dates import read_date
        from openviking.transcripts.sources import sources_at

        options = ImportOptions(
            only_successful,
            read_date(since.isoformat() if isinstance(since, date) else since),
            None if limit is None else lookup.at_least(1, "limit", limit),
            dry_run,
            wait,
            by_repository,
            revive=include_forgotten,
            category=category,
            reread=reread,
        )
        if self._remote and not url:
            url, api_key = self._remote.link.url, self._remote.link.api_key
        with self._for_files() as engine, server_key.link_if_any(engine, url, api_key) as remote:
            return run_import(engine, sources_at(paths, format), mode, options, remote, progress)

    @in_client
    def stop_imports(self, *, url: str | None = None, api_key: str | None = None) -> int:
        """Stop this user's imports, in whichever process and project. Returns the tasks paused."""
        if self._remote and not url:
            return self._remote.stop_imports()
        from openviking.operations import server_key
        from openviking.operations.imports.run import stop_imports

        with self._for_files() as engine, server_key.link_if_any(engine, url, api_key) as remote:
            return stop_imports(engine, remote)

    @in_client
    def replay(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        format: str | None = None,
        progress: Callable[[Replay], object] | None = None,
    ) -> Replay:
        """What memory would have said in these histories, learning from each session as it ends.

        It works in a scratch workspace, with no model. `paths` are as for `import_transcripts`.
        """
        from openviking.operations.evaluate.replay.run import replay
        from openviking.transcripts.sources import sources_at

        with self._for_files() as engine:
            return replay(engine, sources_at(paths, format), progress or (lambda _: None))

    @in_client
    def compare(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        format: str | None = None,
        limit: int = 20,
        dry_run: bool = False,
        progress: Callable[[ImportReport], object] | None = None,
    ) -> list[ModeTrial]:
        """Learn the first `limit` of these sessions in each consolidation mode, and keep nothing.

        It spends model calls, which a `dry_run` estimates. `paths` are as for `import_transcripts`.
        """
        from openviking.operations.evaluate.compare import compare

        with self._for_files() as engine:
            return compare(engine, paths, format, limit, progress, dry_run=dry_run)

    @in_client
    def export(self, folder: PathLike) -> Export:
        """Back up the whole workspace, even in use. Importing the folder restores it."""
        from openviking.operations.admin import export

        return export.backup(self._engine, Path(folder).expanduser().absolute())

    @in_client
    def export_skills(self, folder: PathLike, min_sources: int = 3) -> Export:
        """Write each card that has this many sources as an Agent Skill."""
        return write_skills(self._skills(min_sources), Path(folder).expanduser().absolute())

    @operation("GET /skills", "memories")
    def _skills(self, min_sources: int = 3) -> Skills:
        """The texts that `ov export --skills` writes."""
        from openviking.operations.admin import export

        return export.skills(self._engine, min_sources)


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
    client._is_view = True
    client._is_serving = True
    return client
