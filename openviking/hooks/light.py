"""A client for programs that live for one call, such as an agent's hook.

It loads neither the ledger nor a model, so nothing that it imports may.

It leaves files, since opening the ledger takes longer than a hook may. It asks a server only what a
prompt is near, so what a session was told stays in one place.
"""

import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

from openviking.config.file import read_source, share_setting, text_setting
from openviking.config.paths import waiting_room, workspace_of
from openviking.domain.digests import Holdout
from openviking.domain.names import id_problem
from openviking.domain.text import MAX_QUERY_CHARS, well_formed
from openviking.domain.uris import Scope, check_url
from openviking.errors import ConfigError, ServerError
from openviking.hooks.origin import Origin
from openviking.recall.reader import Listener
from openviking.recall.sources.source import Search
from openviking.store.files import inbox
from openviking.store.files.inbox import SERVER_FILE, SERVER_LOCK, Event
from openviking.store.files.privacy import prepare_waiting_room, prepare_workspace
from openviking.transcripts import kin, off

log = logging.getLogger("openviking")

SERVER_SECONDS = 1.2
_RECALLED_CARDS = 3
_MAX_LOG_BYTES = 1_000_000


class LightClient:
    """It asks the server at `url`, or one that is serving the workspace, or else the files.

    Closing it starts a worker in the background, if there is work and no server to do it.
    """

    def __init__(
        self,
        workspace: str | os.PathLike[str] | None = None,
        *,
        config: str | os.PathLike[str] | None = None,
        account: str = "default",
        project: str = "default",
        user: str = "default",
        url: str | None = None,
    ) -> None:
        self._scope = Scope(account, project, user)
        self._url = url and check_url(url)
        self._config = str(config or "")
        self._has_database = False
        self._holdout = Holdout()
        self._key = os.environ.get("OPENVIKING_API_KEY")
        given = workspace or os.environ.get("OPENVIKING_WORKSPACE")
        self._root = Path(given).expanduser().absolute() if given else None
        self._waiting_room = waiting_room(config)
        try:
            raw, path = read_source(config)
            self._root = workspace_of(raw, path, workspace)
            self._has_database = bool(text_setting(raw, "storage", "database_url"))
            self._key = self._key or text_setting(raw, "server", "root_api_key")
            self._holdout = Holdout(
                share_setting(raw, "memory", "holdout_rate"),
                share_setting(raw, "memory", "holdout_all_rate"),
            )
        except ConfigError as error:
            log.warning("%s", error)

    def recall(self, query: str, budget: int = 800, *, session_id: str | None = None) -> str:
        """The block for a prompt, or nothing. Without a server, the search is by keyword."""
        if not (query := well_formed(query[:MAX_QUERY_CHARS]).strip()):
            return ""
        if off.why_off(os.curdir, self._config):
            return ""
        session_id = None if id_problem(session_id) else session_id
        if url := self._url or self._local_server():
            from openviking.hooks.server import WatchedServer

            body = {"query": query, "budget": budget, "session_id": session_id}
            server = WatchedServer(self._root, url, self._key, self._scope)
            try:
                return str(server.ask("POST /recall", body, SERVER_SECONDS)["text"])
            except ServerError as error:
                log.warning("%s", error)
        if self._has_database:
            log.warning("With PostgreSQL, a hook recalls only through a server: see `ov serve`.")
            return ""
        if not ((origin := self._origin()) and origin.root.exists()):
            return ""
        try:
            return _recall_from_files(origin._replace(url=None), query, budget, session_id)
        except OSError as error:
            log.warning("%s", error)
            return ""

    def commit_transcript(
        self,
        path: str | os.PathLike[str],
        format: str,
        *,
        when_idle: bool = False,
        session_id: str | None = None,
    ) -> None:
        """Leave word, durably, that what is new in the file is to be committed.

        With `session_id`, it goes to the project where that session worked, and stays there.
        """
        transcript = str(Path(path).expanduser().absolute())
        if off.is_variable_set():
            off.mark_for_good(self._config, kin.own_keys(transcript))
            return
        mark = inbox.key_mark(self._key)
        about = (self._scope.account, self._scope.project, self._scope.user, self._url)
        event = Event(transcript, format, *about, when_idle, self._url and mark, session_id)
        if not self._root:
            prepare_waiting_room(self._waiting_room)
            inbox.leave(self._waiting_room, event)
            return
        prepare_workspace(self._root)
        folder = self._root / inbox.FOLDER
        for waiting, earlier in inbox.due(self._waiting_room).items():
            inbox.leave(folder, earlier)
            waiting.unlink(missing_ok=True)
        inbox.leave(folder, event)

    def close(self) -> None:
        if self._root and self._needs_worker(self._root):
            _start_worker(self._root, self._config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _origin(self) -> Origin | None:
        """None while ov.conf cannot be read, and no workspace is given."""
        if not self._root:
            return None
        return Origin(
            self._root,
            self._config,
            self._scope,
            self._url,
            self._local_server(),
            self._key,
            self._has_database,
            self._holdout,
        )

    def _needs_worker(self, root: Path) -> bool:
        events = inbox.due(root / inbox.FOLDER).values()
        is_alone = not self._local_server()
        is_ours = (each.goes_with(self._key) if each.url else is_alone for each in events)
        has_chore = inbox.take_alarm(root / inbox.FOLDER)
        return any(is_ours) or (has_chore and is_alone)

    def _local_server(self) -> str | None:
        if not self._root or os.name != "posix":
            return None
        import fcntl

        with suppress(OSError), (self._root / SERVER_LOCK).open("rb") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return (self._root / SERVER_FILE).read_text(encoding="utf-8")
        return None


def _recall_from_files(origin: Origin, query: str, budget: int, session_id: str | None) -> str:
    reader = origin.reader(origin.load(origin.name).cards)
    listener = Listener(session_id, holdout=origin.holdout)
    answer = reader.recall(Search(query, ["experience"], _RECALLED_CARDS), budget, listener)
    if session_id and answer.receipt.lessons:
        origin.leave(answer.receipt)
    return answer.text


def _start_worker(root: Path, config: str) -> None:
    """Detached, and holding none of the pipes that the agent waits on."""
    import subprocess

    file = root / inbox.FOLDER / "worker.log"
    if file.exists() and file.stat().st_size > _MAX_LOG_BYTES:
        file.replace(file.with_suffix(".old"))
    # -P keeps the agent's working folder off the import path.
    command = [sys.executable, "-P", "-m", "openviking.hooks.worker", str(root), config]
    with file.open("ab") as output:
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
