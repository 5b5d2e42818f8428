"""The operations that read or write the caller's files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path

from openviking import results
from openviking.client.base import BaseClient, PathLike
from openviking.client.declaration import in_client, operation
from openviking.client.skills import write_skills
from openviking.domain.skills import Skills
from openviking.errors import InputError
from openviking.results.memories import Export
from openviking.results.work import ImportReport


class FileOperations(BaseClient):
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
        from openviking.operations.imports.report import ImportOptions, digest_of_paths
        from openviking.operations.imports.run import run_import, screen_of
        from openviking.transcripts.dates import read_date
        from openviking.transcripts.sources import sources_at

        paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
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
            paths=digest_of_paths(paths),
        )
        if self._remote and not url:
            url, api_key = self._remote.link.url, self._remote.link.api_key
        with self._for_files() as engine, server_key.link_if_any(engine, url, api_key) as remote:
            sources = sources_at(paths, format, screen_of(engine, self._local_root()))
            return run_import(engine, sources, mode, options, remote, progress)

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
        against: PathLike | Sequence[PathLike] = (),
        progress: Callable[[results.evaluation.Replay], object] | None = None,
    ) -> results.evaluation.Replay:
        """What memory would have said in these histories, learning from each session as it ends.

        It works in a scratch workspace, with no model. `paths` are as for `import_transcripts`.
        With `against`, it learns nothing and asks one or two existing memories: "current", or the
        folder of a workspace or a backup.
        """
        from openviking.operations.evaluate.replay.run import replay
        from openviking.operations.evaluate.scratch import CURRENT, memories_named
        from openviking.operations.imports.run import screen_of
        from openviking.transcripts.sources import sources_at

        names = [against] if isinstance(against, str | os.PathLike) else against
        if self._remote and CURRENT in names:
            raise InputError("A replay cannot ask a server's memory. Name a backup of it.")
        with self._for_files() as engine, memories_named(engine, names) as memories:
            sources = sources_at(paths, format, screen_of(engine, self._local_root()))
            return replay(engine, sources, memories, progress or (lambda _: None))

    @in_client
    def compare(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        format: str | None = None,
        limit: int = 20,
        dry_run: bool = False,
        progress: Callable[[ImportReport], object] | None = None,
    ) -> list[results.evaluation.ModeTrial]:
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
