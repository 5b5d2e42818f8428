"""What a remote client does after its server has forgotten something."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from openviking import results
from openviking.client.base import BaseClient
from openviking.client.declaration import Fields


def clearing_hooks(
    extent: Literal["sessions", "user", "project"],
) -> Callable[[BaseClient, Fields, results.control.Forgetting], None]:
    """This machine's hooks keep copies of the server's lessons, which the server cannot reach."""

    def clear(client: BaseClient, arguments: Fields, report: results.control.Forgetting) -> None:
        from openviking.operations.erase.hook_files import HookFiles

        if arguments["dry_run"] or not (remote := client._remote):
            return
        files = HookFiles.for_server(client._config, remote.scope, remote.link.url)
        # The report does not list a session that was forgotten before.
        given = filter(None, [arguments.get("session"), *report.sessions])
        names = {each.strip().rstrip("/").rpartition("/")[2] for each in given}
        clearers = {
            "sessions": files.clear_sessions,
            "user": files.clear_user,
            "project": files.clear_project,
        }
        clearers[extent](names)

    return clear
