"""The Python client. Each method passes its arguments to one operation, in the caller's thread."""

import asyncio
import inspect
import os
import threading
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from types import TracebackType
from typing import Any, Literal, Self

from opentelemetry.metrics import MeterProvider
from opentelemetry.trace import TracerProvider
from pydantic import BaseModel

from openviking.advice.adviser import ADVICE_BUDGET, BRIEF_BUDGET
from openviking.client.sessions import Session, Task
from openviking.config.file import ConfigSource
from openviking.config.loading import load_config
from openviking.domain.access import Access
from openviking.domain.names import folded
from openviking.domain.triggers import Trigger
from openviking.domain.uris import POOL_USER, Scope
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.operations import (
    advice,
    browse,
    delete,
    edit,
    effects,
    export,
    forget,
    history,
    keys,
    notes,
    reflect,
    relearn,
    review,
    rules,
    search,
    status,
    tasks,
    undo,
    why,
)
from openviking.operations.feedback.give import Given, give
from openviking.operations.handlers import HANDLERS
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.run import run_import, stop_imports
from openviking.operations.index import Indexing
from openviking.operations.lookup import at_least
from openviking.operations.replay.run import replay
from openviking.operations.retention import expire
from openviking.operations.search import When, read_filter
from openviking.operations.server_key import transport_to
from openviking.operations.work import work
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
from openviking.results.memories import Entry, Export, Hit, Memory, Recall, Status
from openviking.results.replay import Replay
from openviking.results.work import ApiKey, Event, Hook, ImportReport, IndexReport, TaskInfo
from openviking.telemetry.otel import Telemetry
from openviking.transcripts.dates import read_date
from openviking.transcripts.formats import reader_named
from openviking.transcripts.sources import Sources

PathLike = str | os.PathLike[str]


class OpenViking:
    """One scope of one workspace. It may be shared between threads.

    `config` is the path of an ov.conf, or a mapping of the same shape.
    A card is given by its URI or its name, and a lesson as 3 or "L3".
    """

    # A view shares its engine with the client that it came from, and does not close it.
    _is_view = False

    def __init__(
        self,
        workspace: PathLike | None = None,
        *,
        config: ConfigSource = None,
        account: str = "default",
        project: str = "default",
        user: str = "default",
        tracer_provider: TracerProvider | None = None,
        meter_provider: MeterProvider | None = None,
    ) -> None:
        scope = Scope(account, project, user)
        loaded = load_config(config, workspace)
        telemetry = Telemetry(loaded.telemetry, tracer_provider, meter_provider)
        self._engine = Engine(loaded, scope, telemetry, HANDLERS)

    def for_user(self, user: str) -> "OpenViking":
        """A view of this client for another user. It costs nothing, and needs no closing."""
        scope = replace(self._engine.scope, user=user)
        if folded(scope.user) == POOL_USER:
            raise InputError(f"{POOL_USER} is no user. It holds the cards that the users share.")
        return client_of(self._engine.within(scope))

    def session(self, session_id: str | None = None) -> Session:
        """The session with this id, which exists from its first message on."""
        return Session(self._engine, uuid.uuid4().hex if session_id is None else session_id)

    def add_hook(self, event: Event, hook: Hook) -> None:
        """Call `hook(info)` when one of this client's commits is archived, completed or failed."""
        own = f"viking://user/{self._engine.scope.user}/" if self._is_view else ""

        def call(info: TaskInfo) -> None:
            if not (info.archive_uri or "").startswith(own):
                return
            if inspect.iscoroutinefunction(hook):
                asyncio.run(hook(info))
            else:
                hook(info)

        self._engine.tracker.add_hook(event, call)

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
        """`kind` may also be "trajectory", "episode", "note", "profile" or "all"."""
        only = read_filter(outcome, since, until)
        return search.find(self._engine, query, kind, limit, only, explain=explain)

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
        """The relevant cards as one block for a prompt, in at most `budget` tokens.

        With `session_id`, they count towards `effects`, and some may be held out.
        """
        only = read_filter(outcome, since, until)
        return search.recall(
            self._engine, query, budget, limit, only, session_id=session_id, explain=explain
        )

    def brief(
        self,
        budget: int = BRIEF_BUDGET,
        *,
        session_id: str | None = None,
        agent_id: str | None = None,
        compacted: bool = False,
    ) -> Recall:
        """The rules and the costliest pitfalls, for the start of an agent's context.

        With `session_id`, `advise` does not repeat them. `agent_id` names a subagent, which is
        told apart. Say `compacted` when the agent has lost what it was told before.
        """
        return advice.brief(self._engine, budget, session_id, agent_id, compacted=compacted)

    def advise(
        self,
        messages: Iterable[Mapping[str, Any] | BaseModel],
        budget: int = ADVICE_BUDGET,
        *,
        session_id: str | None = None,
        agent_id: str | None = None,
    ) -> Recall:
        """The lessons that are due after the last of these messages. Usually there are none.

        Call it after each user message or tool result, with the conversation or its tail. Without
        `session_id`, a lesson counts as told only if the messages hold it.
        """
        return advice.advise(self._engine, messages, budget, session_id, agent_id)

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
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        sources = Sources(listed, reader_named(format))
        return replay(self._engine, sources, progress or (lambda _: None))

    def sync_index(self, *, force_all: bool = False) -> IndexReport:
        """Take in the whole workspace's hand edits. `force_all` also re-checks every entry."""
        return Indexing(self._engine).sync("rechecks" if force_all else None)

    def rebuild_index(self) -> IndexReport:
        """Make the index again from the files, with every vector embedded anew."""
        return Indexing(self._engine).sync("rebuilds")

    def quiesce(self, timeout: float | None = None) -> IndexReport:
        """Do or wait for all that is pending, in every scope. The report lists what is left."""
        return Indexing(self._engine, timeout).quiesce()

    def ls(self, kind: str = "experience") -> list[Entry]:
        return browse.entries(self._engine, kind)

    def show(self, uri: str) -> Memory:
        return browse.show(self._engine, uri)

    def status(self) -> Status:
        return status.status(self._engine)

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
        engine = self._engine
        options = ImportOptions(
            only_successful,
            read_date(since.isoformat() if isinstance(since, date) else since),
            None if limit is None else at_least(1, "limit", limit),
            dry_run,
            wait,
            by_repository,
            revive=include_forgotten,
            category=category,
            reread=reread,
        )
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        sources = Sources(listed, reader_named(format))
        remote = transport_to(engine, url, api_key) if url else None
        return run_import(engine, sources, mode, options, remote, progress)

    def stop_imports(self, *, url: str | None = None, api_key: str | None = None) -> int:
        """Stop this user's imports, in whichever process and project. Returns the tasks paused."""
        remote = transport_to(self._engine, url, api_key) if url else None
        return stop_imports(self._engine, remote)

    def issue_key(
        self,
        name: str = "",
        *,
        project: str | None = None,
        user: str | None = None,
        role: str | None = None,
    ) -> ApiKey:
        """A key that opens this client's account on a server, or only one project or user of it.

        With the role "agent", it can only append, commit, recall, brief and advise.
        """
        return keys.issue(self._engine, name, Access(project, user, role))

    def keys(self) -> list[ApiKey]:
        """Those of every account."""
        return keys.listed(self._engine)

    def revoke_key(self, key_id: str) -> None:
        keys.revoke(self._engine, key_id)

    def tasks(self, status: str | None = None) -> list[TaskInfo]:
        """Cancelled ones, whose sessions are gone, are listed only if they are asked for."""
        return tasks.in_scope(self._engine, status)

    def task(self, task_id: str) -> Task:
        """One task of this scope, to look at or to wait for."""
        return Task(self._engine, task_id, tasks.session_of(self._engine, task_id))

    def retry(self, *task_ids: str, paused: bool = False) -> list[Task]:
        """Resume these tasks, or all failed and pending ones, from the step that they reached.

        A stopped import's tasks resume only if named, or with `paused`. A task whose learner this
        client lacks is left as it is, and is not returned.
        """
        retried = tasks.retry(self._engine, task_ids, paused=paused)
        return [Task(self._engine, task_id, session) for task_id, session in retried.items()]

    def why(
        self, card: str, *, lesson: int | str | None = None, limit: int = 3, full: bool = False
    ) -> Why:
        """Each lesson with up to `limit` sources. Each has its best messages, or all if `full`."""
        return why.why(self._engine, card, lesson, limit, full=full)

    def history(self, card: str, limit: int = 20) -> list[Revision]:
        """Newest first. A card that was deleted or superseded has one too."""
        return history.history(self._engine, card, limit)

    def undo(self, target: int | str) -> Undone:
        """Take back a revision, a card's newest one, or all that a task or an import did."""
        return undo.undo(self._engine, target)

    def pin(self, card: str, lesson: int | str | None = None, *, pinned: bool = True) -> Pin:
        """Keep learners from changing a card, or one of its lessons."""
        return edit.pin(self._engine, card, lesson, pinned=bool(pinned))

    def remember(
        self,
        text: str,
        when: str | Trigger | None = None,
        *,
        propose: bool = False,
        share: bool = False,
    ) -> Remembered:
        """Add a person's rule to the profile, in place of any that it contradicts.

        `when` is its trigger: some words, or endings of file names such as ".go". With `propose`
        the rule is an agent's, and waits for a person's approval. With `share` it is an operator's,
        and holds for every user of the project.
        """
        if propose and share:
            raise InputError("A proposed rule is for one user, and cannot be shared.")
        if propose:
            return rules.propose(self._engine, text, when)
        return rules.remember(self._engine, text, when, share=share)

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
        """Give a verdict on a session, which is then learned again. The latest holds.

        A `score` from 0 to 1 implies an outcome. A `comment` becomes a lesson, for the project's
        other users too if you `share` it, and "" takes it back.
        """
        given = Given(outcome, score, comment, share)
        return give(self._engine, session_id, given, wait=wait)

    def reviews(self, *ids: int, limit: int = 20) -> list[Review]:
        """These edits that wait for approval, or the oldest."""
        return review.waiting(self._engine, ids, limit)

    def approve(self, *ids: int | Literal["all"]) -> Decision:
        """All of these edits, or on an error none."""
        return review.decide(self._engine, ids, approve=True)

    def reject(self, *ids: int | Literal["all"]) -> Decision:
        """The lessons that they add are not proposed again."""
        return review.decide(self._engine, ids, approve=False)

    def forget(self, session: str, *, dry_run: bool = False) -> Forgetting:
        """Erase a session, by its URI or id, and every lesson that it had a part in writing."""
        return forget.forget_session(self._engine, session, dry_run=dry_run)

    def forget_user(self, *, dry_run: bool = False) -> Forgetting:
        """Erase this client's user from its project. Other users keep their lessons."""
        return forget.forget_user(self._engine, dry_run=dry_run)

    def forget_project(self, *, dry_run: bool = False) -> Forgetting:
        """Erase this client's project, for every user of its account."""
        return forget.forget_project(self._engine, dry_run=dry_run)

    def relearn(
        self,
        *,
        mode: str | None = None,
        dry_run: bool = False,
        wait: bool = True,
        progress: Callable[[Relearning], object] | None = None,
    ) -> Relearning:
        """Learn the archives again with the current learner, or go on doing so."""
        return relearn.relearn(
            self._engine, mode, dry_run=dry_run, wait=wait, progress=progress or (lambda _: None)
        )

    def effects(self) -> Effects:
        """How the sessions ended that each card was recalled for."""
        return effects.effects(self._engine)

    def move(self, uri: str, category: str) -> str:
        """Put a note into another category. Returns its new URI."""
        return notes.move_note(self._engine, uri, category)

    def delete(self, uri: str) -> str:
        """A memory, or a session with its trajectories, whose lessons stay. Returns its URI."""
        return delete.delete_one(self._engine, uri)

    def reflect(self, *, dry_run: bool = False) -> Reflection:
        """Merge cards of one intent, and mend contradictions. A dry run asks the model too."""
        return reflect.reflect(self._engine, dry_run=dry_run)

    def export(self, folder: PathLike) -> Export:
        """Back up the whole workspace, even in use. Importing the folder restores it."""
        return export.backup(self._engine, Path(folder).expanduser().absolute())

    def export_skills(self, folder: PathLike, min_sources: int = 3) -> Export:
        """Write each card that has this many sources as an Agent Skill."""
        least = at_least(0, "min_sources", min_sources)
        return export.skills(self._engine, Path(folder).expanduser().absolute(), least)

    def work(self, stop: threading.Event) -> None:
        """Do every scope's work, follow hand edits and hooks, and retry, until `stop` is set."""
        work(self._engine, stop)

    def close(self, wait: bool = True) -> None:
        """Wait for this client's tasks and their vectors. Without `wait`, they stay owed."""
        if not self._is_view:
            self._engine.close(finish=wait, after_learning=lambda: expire(self._engine))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        self.close(wait=kind is None or issubclass(kind, Exception))


def client_of(engine: Engine) -> OpenViking:
    client = OpenViking.__new__(OpenViking)
    client._engine = engine
    client._is_view = True
    return client
