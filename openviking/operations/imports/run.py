"""Starting and stopping imports, and one import's loop from its sources to its report.

The loop runs in the caller's thread. `prefetch` reads ahead in another.
"""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from openviking.domain.names import folded
from openviking.domain.notes import Note, feedback_in
from openviking.domain.text import well_formed
from openviking.domain.uris import SHARED_USER, Scope
from openviking.engine import TICK_SECONDS, Engine
from openviking.errors import ConflictError, InputError, NotFoundError
from openviking.operations.curate.notes import drop_renamed, redacted_note
from openviking.operations.curate.relearn import relearn
from openviking.operations.erase.forget import forget_session
from openviking.operations.imports.dedupe import Placement
from openviking.operations.imports.local import (
    Destination,
    DryRunDestination,
    LocalDestination,
    Offer,
    RefusedError,
    StoppedError,
)
from openviking.operations.imports.prefetch import prefetched
from openviking.operations.imports.remote import RemoteDestination
from openviking.operations.imports.report import ImportOptions, count_content, note_unread
from openviking.operations.imports.reread import Rereader
from openviking.operations.imports.routing import Router
from openviking.results.work import ImportReport
from openviking.store.scopes import sessions_by_project
from openviking.store.sessions import imports
from openviking.transcripts.memories import Backup, Installation, origin_of
from openviking.transcripts.off import Off
from openviking.transcripts.projects import Projects, folder_encoded_as, projects_in
from openviking.transcripts.screening import OffScreen
from openviking.transcripts.sources import Found, SourceFile, Sources
from openviking.transcripts.transcript import Problem, Transcript
from openviking.transport import HttpCall

if TYPE_CHECKING:
    from openviking.connection import ServerLink


class _LimitReachedError(Exception):
    pass


def run_import(
    engine: Engine,
    sources: Sources,
    mode: str | None,
    options: ImportOptions,
    remote: "ServerLink | None" = None,
    progress: Callable[[ImportReport], object] | None = None,
) -> ImportReport:
    engine.require_open()
    plan = engine.plan(mode)
    destination: Destination
    if remote and options.dry_run:
        raise InputError("A dry run is made against a workspace. Leave out the server's URL.")
    if options.reread and (remote or options.dry_run):
        raise InputError("To read again changes a workspace. Leave out --url and --dry-run.")
    if remote:
        destination = RemoteDestination(engine, remote, mode and plan.mode, options)
    elif options.dry_run:
        destination = DryRunDestination(engine, plan, options)
    else:
        destination = LocalDestination(engine, plan, options)
    report = ImportReport(plan.learner, plan.mode, options.dry_run)
    # A hook makes its choices on this machine, also for a server.
    is_remote = bool(remote) and not options.follows_folder
    projects = projects_of(engine, dry_run=options.dry_run, is_remote=is_remote)
    tell = progress or (lambda _: None)
    return _ImportRun(engine, sources, destination, projects, options, report, tell).run()


def projects_of(engine: Engine, *, dry_run: bool, is_remote: bool = False) -> Projects:
    """Which projects a server has is not known here, so only earlier choices are followed."""
    sessions = None if is_remote else partial(_sessions_by_project, engine)
    return Projects(engine.ledger.workspace.root, engine.scope.account, sessions, dry_run=dry_run)


def screen_of(engine: Engine, root: Path | None = None) -> OffScreen:
    """`root` is the workspace that knows this machine's checkouts, if that is not the engine's."""
    root = root or engine.ledger.workspace.root
    return OffScreen(Off(engine.config.file), projects_in(root, engine.scope.account, dry_run=True))


def redacted(engine: Engine, transcript: Transcript) -> Transcript:
    messages = iter(engine.redact(each for entry in transcript.entries for each in entry.messages))
    return replace(
        transcript, entries=[each.with_messages(messages) for each in transcript.entries]
    )


def _scope_of_user(importer: Scope, transcript: Transcript) -> Scope:
    """Only the default user imports for others. Any other would then reach past their memory."""
    user = transcript.user
    if user is None or user == importer.user:
        return importer
    if folded(user) == SHARED_USER:
        raise RefusedError(f"a session names {SHARED_USER} as its user, which is no user")
    if importer != importer.default:
        raise RefusedError(
            f"a session is of the user {user!r}, and this import is for {importer.user!r}. "
            "Import it with no --user"
        )
    return replace(importer, user=user)


def _sessions_by_project(engine: Engine) -> dict[str, int]:
    if not engine.ledger.exists:
        return {}
    with engine.ledger.read() as db:
        return sessions_by_project(db, engine.scope.account)


def stop_imports(engine: Engine, remote: "ServerLink | None") -> int:
    """Returns the number of tasks that were paused."""
    if remote:
        call = HttpCall("POST", "/imports/stop", {}, is_repeatable=True)
        return int(remote.send(engine.scope, call)["paused"])
    with engine.ledger.write() as db:
        return imports.stop_all(db, engine.scope)


class _ImportRun:
    def __init__(
        self,
        engine: Engine,
        sources: Sources,
        destination: Destination,
        projects: Projects,
        options: ImportOptions,
        report: ImportReport,
        progress: Callable[[ImportReport], object],
    ) -> None:
        self._engine = engine
        self._sources = sources
        self._destination = destination
        self._options = options
        self._report = report
        self._progress = progress
        self._started = time.time()
        self._ticked = 0.0
        self._heard_at = time.monotonic()
        self._first_progress: tuple[float, float] | None = None
        self._project_for = lru_cache(1000)(projects.of)
        self._router = Router(projects, destination.holder)
        self._rereader = Rereader(engine) if options.reread else None
        # Sessions that an older release made of sources that hold none.
        self._false_sessions: list[str] = []
        # By scope and folder, what became of each note's file.
        self._notes: dict[tuple[Scope, Path], dict[str, str]] = defaultdict(dict)
        # By an agent's own folder for a repository: the project that its memory files go to.
        self._projects: dict[str, str] = {}
        # Sessions that got new messages.
        self._grown: set[tuple[Scope, int]] = set()
        # Sessions that count towards the import's limit.
        self._taken: set[tuple[Scope, int]] = set()
        # Sessions that the current file has held so far.
        self._siblings: dict[Scope, set[int]] = defaultdict(set)
        # Sessions that were counted as already imported.
        self._repeated: set[tuple[Scope, int]] = set()

    def run(self) -> ImportReport:
        destination = self._destination
        report = self._report
        destination.begin(report, self._tick)
        try:
            with (
                closing(prefetched(self._redacted(), self._tick)) as items,
                suppress(_LimitReachedError),
            ):
                for source, item in items:
                    self._receive(source, item)
                    self._tick()
                self._drop_renamed_notes()
            self._replace_reread()
            destination.report_in("read")
            if self._options.wait and not self._options.dry_run:
                report.stage = "learning"
                destination.wait(report, self._tick)
            destination.report_in("done")
        except StoppedError:
            destination.stop()
            return self._finish(interrupted=True)
        except KeyboardInterrupt:
            destination.stop()
            self._finish(interrupted=True)
            raise
        return self._finish(interrupted=False)

    def _receive(self, source: SourceFile, item: Found | None) -> None:
        if isinstance(item, Transcript):
            self._take(source, item)
        elif isinstance(item, Note | Installation | Backup):
            try:
                self._take_memories(source, item)
            except (InputError, ConflictError) as error:
                self._receive(source, Problem(str(error)))
        elif item:
            if isinstance(item, Problem) and item.not_a_session:
                self._false_sessions.append(item.not_a_session)
            note_unread(self._report, well_formed(str(source.path)), item)
        else:
            self._report.files_read += 1
            self._siblings.clear()

    def _redacted(self) -> Iterator[tuple[SourceFile, Found | None]]:
        for source, item in self._sources:
            if isinstance(item, Transcript) and not self._options.dry_run:
                item = redacted(self._engine, item)
            elif isinstance(item, Note):
                item = redacted_note(self._engine, item)
            yield source, item

    def _take_memories(self, source: SourceFile, item: Note | Installation | Backup) -> None:
        report = self._report
        scope = self._engine.scope
        if not isinstance(item, Note):
            self._destination.move_in(item, report)
            return
        if source.by_repository and self._options.by_repository:
            home = source.home
            project = self._projects.get(home) or self._project_for(folder_encoded_as(home) or home)
            scope = replace(scope, project=self._projects.setdefault(home, project))
            report.projects.setdefault(scope.project, 0)
        if self._options.category is not None:
            item = replace(item, category=self._options.category)
        results = self._notes[scope, source.fence] if source.is_whole_folder else {}
        results[item.origin] = "refused"
        results[item.origin] = result = self._destination.take_note(scope, item)
        report.notes[result] = report.notes.get(result, 0) + 1
        is_agent_s = source.path.parent.name == "memory"
        wants_rules = self._engine.config.memory.user_memory is not False
        if is_agent_s and wants_rules and (rule := feedback_in(item.content)):
            report.proposed_rules += self._destination.propose(scope, rule)

    def _drop_renamed_notes(self) -> None:
        if not isinstance(self._destination, LocalDestination):
            return
        for (scope, folder), results in self._notes.items():
            added = {origin for origin, result in results.items() if result == "added"}
            engine = self._engine.within(scope)
            if dropped := drop_renamed(engine, origin_of(folder), set(results), added):
                self._report.notes["renamed"] = self._report.notes.get("renamed", 0) + dropped

    def _replace_reread(self) -> None:
        if not self._rereader:
            return
        self._report.reread = len(self._rereader.sessions)
        scopes = set(self._rereader.sessions.values())
        for scope in {self._engine.scope, *scopes}:
            engine = self._engine.within(scope)
            for name in self._false_sessions:
                with suppress(NotFoundError, InputError):
                    forget_session(engine, name, dry_run=False)
            if scope in scopes:
                mode, wait = self._report.mode, self._options.wait
                done = relearn(
                    engine, mode, dry_run=False, wait=wait, progress=None, only_reread=True
                )
                if not done.done:
                    self._report.notices.append(
                        f"The old lessons of {scope.project} serve until `ov relearn` has ended."
                    )

    def _take(self, source: SourceFile, transcript: Transcript) -> None:
        options = self._options
        report = self._report
        scope = self._engine.scope
        # A long session comes in parts. It is counted once, by its first.
        sessions = 0 if transcript.after else 1
        if source.by_repository and options.by_repository and transcript.folder:
            scope = self._router.scope_of(scope, transcript)
            if source.home not in self._projects:
                start = (transcript.folder, transcript.remote, transcript.branch)
                self._projects[source.home] = self._project_for(*start)
        elif options.follows_folder:
            scope = self._router.scope_of(scope, transcript, is_live=True)
        if options.only_successful and transcript.outcome != "success":
            report.not_successful += sessions
            return
        if options.since and transcript.date and transcript.date < options.since:
            report.too_old += sessions
            return
        try:
            scope = _scope_of_user(scope, transcript)
            placement, session_id = self._offer(scope, source, transcript)
            if placement.is_with_default_user:
                report.with_default_user += sessions
                scope = scope.default
                placement, session_id = self._offer(scope, source, transcript)
        except (RefusedError, InputError) as refusal:
            note_unread(report, well_formed(str(source.path)), Problem(str(refusal)))
            return
        if placement.forgotten:
            report.forgotten += sessions
            return
        self._siblings[scope].add(session_id)
        if self._rereader and placement.session_id:
            self._rereader.take(scope, session_id, transcript)
        report.new_outcomes += placement.has_new_outcome
        if not placement.entries:
            if not transcript.after:
                self._repeated.add((scope, session_id))
                report.already_imported += 1
            return
        count_content(report, placement)
        self._taken.add((scope, session_id))
        if (scope, session_id) not in self._grown:
            self._grown.add((scope, session_id))
            report.sessions += 1
            report.projects[scope.project] = report.projects.get(scope.project, 0) + 1
            if transcript.user:
                report.users[scope.user] = report.users.get(scope.user, 0) + 1
            # A long session's first parts may be known, and only its last new.
            if transcript.after and (scope, session_id) in self._repeated:
                report.already_imported -= 1

    def _offer(
        self, scope: Scope, source: SourceFile, transcript: Transcript
    ) -> tuple[Placement, int]:
        stem = source.path.name.partition(".")[0]
        admit = partial(self._admit, scope)
        is_for_other = scope.user != self._engine.scope.user
        offer = Offer(scope, transcript, stem, self._siblings[scope], admit, is_for_other)
        return self._destination.take(offer)

    def _admit(self, scope: Scope, placement: Placement, has_undone: bool) -> bool:
        if (scope, placement.session_id) in self._taken:
            return False
        is_full = len(self._taken) >= (self._options.limit or math.inf)
        if is_full and (placement.entries or has_undone):
            raise _LimitReachedError
        if has_undone and placement.session_id:
            self._taken.add((scope, placement.session_id))
        return has_undone

    def _tick(self) -> None:
        """Report progress, and notice a stop."""
        if time.monotonic() - self._ticked < 2 * TICK_SECONDS:
            return
        self._ticked = time.monotonic()
        self._engine.require_open()
        if self._count():
            raise StoppedError
        is_reading = self._report.stage == "reading"
        if is_reading and self._ticked - self._heard_at > imports.SILENT_SECONDS / 4:
            self._heard_at = self._ticked
            self._destination.report_in("reading")
        self._report.seconds_left = self._seconds_left()
        self._progress(self._report)

    def _seconds_left(self) -> int | None:
        report = self._report
        done = 1.0
        if report.stage == "reading":
            done = self._sources.bytes_read / max(1, self._sources.bytes)
        finished = report.completed + report.failed
        if self._options.wait and finished + report.pending:
            done *= finished / (finished + report.pending)
        if not done:
            return None
        # The first results come late, so the rate is measured from the first of them on.
        if not self._first_progress:
            self._first_progress = (self._ticked, done)
        since, done_then = self._first_progress
        if not done_then < done < 1:
            return None
        return round((self._ticked - since) * (1 - done) / (done - done_then))

    def _count(self) -> bool:
        self._report.files = self._sources.count
        self._report.off = self._sources.off
        return self._destination.count(self._report)

    def _finish(self, *, interrupted: bool) -> ImportReport:
        report = self._report
        self._destination.finish(report)
        stopped = self._count() or interrupted
        report.stage = "stopped" if stopped else "done"
        report.seconds_left = None
        report.learning_seconds = report.learning_seconds or round(time.time() - self._started, 2)
        self._progress(report)
        return report
