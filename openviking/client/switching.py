"""Switching this machine's folders off and on."""

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from openviking.client.base import BaseClient, PathLike
from openviking.client.declaration import in_client
from openviking.errors import OpenVikingError
from openviking.results.memories import HeldProject, Status, Switched


class SwitchOperations(BaseClient):
    if TYPE_CHECKING:

        @property
        def status(self) -> Callable[[], Status]: ...

    @in_client
    def off(self, folder: PathLike = ".") -> Switched:
        """Store, import and tell nothing of this folder, those below it, and its git worktrees.

        It holds for this machine's user, with any workspace or server. It erases nothing: the
        result lists what memory already holds.
        """
        from openviking.operations.admin import switching

        folders = switching.switch_off(folder, self._config)
        try:
            return Switched(folders, is_off=True, held=self._held(folders))
        except OpenVikingError as error:
            return Switched(folders, is_off=True, error=str(error))

    @in_client
    def on(self, folder: PathLike = ".") -> Switched:
        """Take back `off`. A later import also takes the sessions of the time in between."""
        from openviking.operations.admin import switching

        return Switched(switching.switch_on(folder, self._config), is_off=False)

    def _held(self, folders: list[str]) -> list[HeldProject]:
        from openviking.operations.admin import switching

        scope = self._backend.scope
        projects = switching.leave_behind(self._local_root(), scope.account, folders, self._config)
        held = []
        for project in sorted(projects.keys() & set(self.status().projects)):
            view = copy.copy(self)
            view._backend = self._backend.within(replace(scope, project=project))
            view._workplace = None
            has = view.status()
            held.append(
                HeldProject(project, has.sessions, has.experiences, has.notes, projects[project])
            )
        return held


def add_switches(client: BaseClient, _: object, status: Status) -> None:
    """They are the caller's. A server does not show its own."""
    from openviking.operations.admin.switching import state_here

    if not client._is_serving:
        folders, reason = state_here(client._config)
        status.off.extend(folders)
        status.notices.extend(filter(None, [reason]))
