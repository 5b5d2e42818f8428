"""Clears what this machine's hooks keep of forgotten sessions, in the caller's thread.

The memory may be on a server or in PostgreSQL, so this needs no ledger.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from openviking.config.file import ConfigSource, read_source
from openviking.config.paths import waiting_room, workspace_of
from openviking.domain.digests import session_key
from openviking.domain.names import safe_name
from openviking.domain.uris import Scope
from openviking.errors import OpenVikingError
from openviking.store.files import inbox, receipts
from openviking.store.files.inbox import Event
from openviking.store.files.workspace import storage_error
from openviking.transcripts.formats import reader_named
from openviking.transcripts.sources import Sources
from openviking.transcripts.transcript import Transcript


@dataclass(frozen=True)
class HookFiles:
    root: Path
    # The ov.conf beside which events wait while it cannot be read.
    config_file: str | None
    scope: Scope
    # The server that holds the memory, if one does.
    url: str | None = None

    @classmethod
    def for_server(cls, config: ConfigSource, scope: Scope, url: str) -> "HookFiles":
        raw, path = read_source(config)
        return cls(workspace_of(raw, path, None), path, scope, url)

    def awaits(self, name: str) -> bool:
        """Whether a session's transcript still waits to be committed."""
        return any(self._events_of({name}))

    def clear_sessions(self, names: Collection[str]) -> None:
        self._clear(self._events_of(names), set(map(session_key, names)))

    def clear_user(self, names: Collection[str]) -> None:
        self._clear_scopes(names, lambda scope: scope == self.scope)

    def clear_project(self, names: Collection[str]) -> None:
        self._clear_scopes(names, lambda scope: replace(scope, user=self.scope.user) == self.scope)

    def _clear_scopes(self, names: Collection[str], is_gone: Callable[[Scope], bool]) -> None:
        """Also for sessions that were never committed, which would bring the scope back."""

        def goes(scope: Scope, url: str | None) -> bool:
            return is_gone(scope) and (url or "").rstrip("/") == (self.url or "").rstrip("/")

        events = (path for path, event, scope in self._events() if goes(scope, event.url))
        left = receipts.waiting(self.root).values()
        told = {each.receipt.session for each in left if goes(each.scope, each.url)}
        self._clear(events, told | set(map(session_key, names)))

    def _clear(self, events: Iterator[Path], sessions: Collection[str]) -> None:
        try:
            for path in events:
                path.unlink(missing_ok=True)
            receipts.remove_trigger_files(self.root)
            receipts.remove_sessions(self.root, sessions)
            inbox.empty_logs(self.root / inbox.FOLDER)
        except OSError as error:
            raise storage_error(self.root, error) from error

    def _events_of(self, names: Collection[str]) -> Iterator[Path]:
        ours = ((path, event) for path, event, scope in self._events() if scope == self.scope)
        return (path for path, event in ours if _is_about(event, names))

    def _events(self) -> Iterator[tuple[Path, Event, Scope]]:
        """Each with the scope that its transcript goes into."""
        own = self.root / inbox.FOLDER
        for folder in (own, waiting_room(self.config_file)):
            for path, event in inbox.every_event(folder).items():
                with suppress(OpenVikingError):
                    project = inbox.first_project(own, event) or event.project
                    yield path, event, Scope(event.account, project, event.user)


def _is_about(event: Event, names: Collection[str]) -> bool:
    """Not every event has its session's id. The transcript tells it, or else the file's name."""
    if event.session in names:
        return True
    file = Path(event.transcript)
    if named := _session_in(file, event.format):
        return named in names
    # An import names such a session by its file and a digest. Codex ends a file's name in the id.
    is_named_after = any(name.rpartition("-")[0] == safe_name(file.stem) for name in names)
    return is_named_after or any(f"-{file.stem}".endswith(f"-{name}") for name in names)


def _session_in(file: Path, format: str) -> str:
    with suppress(OpenVikingError, OSError):
        items = (item for _, item in Sources([file], reader_named(format)))
        return next((item.name for item in items if isinstance(item, Transcript)), "")
    return ""
