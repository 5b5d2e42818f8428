"""What the sync and the async client share: opening a workspace or a server, for one scope."""

import copy
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self, cast

from openviking.client.sessions import ClientBackend
from openviking.config.file import ConfigSource, is_url, key_to_send, read_source
from openviking.config.paths import workspace_of
from openviking.domain.names import folded
from openviking.domain.uris import SHARED_USER, Scope
from openviking.errors import InputError
from openviking.recall.checkout.workplace import Workplace

if TYPE_CHECKING:
    from opentelemetry.metrics import MeterProvider
    from opentelemetry.trace import TracerProvider

    from openviking.client.remote.backend import RemoteBackend
    from openviking.engine import Engine

TIMEOUT_SECONDS = 60

PathLike = str | os.PathLike[str]


class BaseClient:
    # A view shares its engine with the client that it came from, and does not close it.
    _is_view = False
    # A server's client waits for no task when it closes, and leaves the learning to the server.
    _is_serving = False
    _workplace: Workplace | None = None

    def __init__(
        self,
        workspace: PathLike | None = None,
        *,
        config: ConfigSource = None,
        account: str = "default",
        project: str = "default",
        user: str = "default",
        tracer_provider: "TracerProvider | None" = None,
        meter_provider: "MeterProvider | None" = None,
        url: str | None = None,
        api_key: str | None = None,
        timeout: float = TIMEOUT_SECONDS,
        checkout: PathLike | None = None,
        agent: str | None = None,
    ) -> None:
        scope = Scope(account, project, user)
        if url is None and is_url(workspace):
            url, workspace = str(workspace), None
        if url is not None and workspace is not None:
            raise InputError("Give either a workspace or a server's URL.")
        if url is None and api_key is not None:
            raise InputError("An `api_key` is for a server. Give its `url` too.")
        if url is not None and checkout is not None:
            raise InputError("A server cannot read a `checkout`. Only its hooks can, with --url.")
        self._workplace = _workplace(checkout, agent)
        self._config = config
        # What adapters keep for this client and its views. Each is closed before the client is.
        self._attached: dict[str, Any] = {}
        self._backend: ClientBackend
        # Each kind of client loads only its own libraries.
        if url is None:
            from openviking.client.local import LocalBackend, open_engine

            engine = open_engine(workspace, config, scope, tracer_provider, meter_provider)
            self._backend = LocalBackend(engine)
        else:
            from openviking.client.remote.backend import RemoteBackend
            from openviking.connection import ServerLink

            link = ServerLink(url.strip(), key_to_send(api_key, config), timeout)
            self._backend = RemoteBackend(link, scope)

    def for_user(self, user: str) -> Self:
        """A view of this client for another user. It costs nothing, and needs no closing."""
        scope = replace(self._backend.scope, user=user)
        if folded(scope.user) == SHARED_USER:
            raise InputError(f"{SHARED_USER} is no user. It holds the cards that the users share.")
        view = copy.copy(self)
        view._backend = self._backend.within(scope)
        view._is_view = True
        return view

    @property
    def _remote(self) -> "RemoteBackend | None":
        return cast("RemoteBackend", self._backend) if self._backend.is_remote else None

    @property
    def _engine(self) -> "Engine":
        return self._backend.engine

    def _local_root(self) -> Path:
        """The workspace. With a server, that in which this machine's hooks keep their files."""
        if self._remote:
            return workspace_of(*read_source(self._config), None)
        return self._engine.config.storage.workspace.absolute()

    def _holder_of(self, card: object) -> "Engine":
        from openviking.operations.personal.reach import holder_of

        return holder_of(self._engine, card)

    def _report_checks(self) -> None:
        """Before a server counts stops, since this machine's hooks may have left some for it."""
        from openviking.operations.admin.reporting import report_checks

        if remote := self._remote:
            report_checks(self._config, remote.link, remote.scope)

    @contextmanager
    def _for_files(self) -> Iterator["Engine"]:
        """An engine that reads this machine's files. A remote client's keeps nothing."""
        if not self._remote:
            yield self._engine
            return
        from openviking.client.local import open_engine

        with TemporaryDirectory() as folder:
            engine = open_engine(folder, self._config, self._backend.scope)
            try:
                yield engine
            finally:
                engine.close(finish=False)


def _workplace(checkout: PathLike | None, agent: str | None) -> Workplace | None:
    if checkout is None:
        if agent is not None:
            raise InputError("An `agent` needs a `checkout`, whose instruction files it reads.")
        return None
    folder = Path(checkout).expanduser().absolute()
    if not folder.is_dir():
        raise InputError(f"The checkout {folder} is not a folder.")
    if agent is not None:
        from openviking.recall.checkout.instruction_files import FILES_OF

        if agent not in FILES_OF:
            raise InputError(f"{agent!r} is not a known agent. Use one of {', '.join(FILES_OF)}.")
    return Workplace(str(folder), agent)
