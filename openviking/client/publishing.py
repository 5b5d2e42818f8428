"""Publishing: the memory says what may go, and the client writes its own machine's files."""

from __future__ import annotations

from pathlib import Path

from openviking import results
from openviking.client.base import BaseClient, PathLike
from openviking.client.declaration import in_client, operation
from openviking.client.fields import Id
from openviking.errors import ConflictError


class PublishOperations(BaseClient):
    @in_client
    def publish(
        self,
        folder: PathLike | None = None,
        *,
        agents_md: bool = False,
        dry_run: bool = False,
        version: str | None = None,
    ) -> results.publishing.Publication:
        """Write the lessons, and no transcript, as files to commit or deploy.

        Args:
            folder: By default, `.agents/memory/` of the checkout or of the current repository.
            agents_md: Keep the handbook in a block of the folder's or the repository's AGENTS.md.
            version: That of a dry run. It is refused if the difference is no longer the same.
        """
        from openviking.operations.publish.target import changes_for

        named = None if folder is None else Path(folder).expanduser().absolute()
        checkout = self._workplace.folder if self._workplace else str(Path.cwd())
        changes = changes_for(self._offer(), named, checkout, agents_md=agents_md)
        report = changes.described()
        if version not in (None, report.version):
            raise ConflictError("The memory or the files have changed since. Look at it again.")
        if not dry_run:
            # It is noted first, so that no forget can miss a file.
            if changes.ours:
                self._note_published(report.path, changes.ours)
            changes.make()
            report.done = True
        return report

    @operation("GET /publication", "handbook", long=True)
    def _offer(self) -> results.publishing.Publishable:
        """The texts that `ov publish` writes, and the lessons that it withholds."""
        from openviking.operations.publish.offer import offer

        return offer(self._engine)

    @operation(
        "POST /publication",
        "handbook",
        types={"lessons": dict[str, tuple[Id, Id]]},
        result_name="recorded",
        repeatable=True,
    )
    def _note_published(self, place: str, lessons: dict[str, tuple[int, int]]) -> int:
        """Record where `ov publish` has written, so that a forget can say so.

        Args:
            lessons: By the mark of each file, its card's id and its lesson's.
        """
        from openviking.operations.publish.offer import note

        return note(self._engine, place, lessons)
