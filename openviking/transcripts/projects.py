"""The project that a working folder belongs to. Hooks load this module.

A project is named after the path of the first checkout that was used. Other clones and worktrees
join it, and each choice is kept in the workspace's `.projects/`, so that it never changes.
"""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from openviking.config.file import ConfigSource, read_source, text_setting
from openviking.config.paths import workspace_of
from openviking.domain.digests import digest
from openviking.domain.names import folder_name, safe_name
from openviking.errors import ConfigError
from openviking.store.files.disk import write_atomically
from openviking.transcripts import agents, repositories
from openviking.transcripts.off import Off

FOLDER = ".projects"
_MOST_NEIGHBOURS = 500

# The project and the origin of each checkout, by its path.
Checkouts = dict[Path, tuple[str, str | None]]


def project_for(
    folder: str | os.PathLike[str],
    *,
    workspace: str | os.PathLike[str] | None = None,
    config: ConfigSource = None,
    account: str = "default",
) -> str:
    """One name for a git repository, its subfolders, submodules, worktrees and clones.

    A clone that already has a project in the workspace keeps it. A new one joins the clone that has
    the most sessions. A folder that is in no repository is a project of its own.
    """
    try:
        raw, path = read_source(config)
        root = workspace_of(raw, path, workspace)
        has_files = not text_setting(raw, "storage", "database_url")
    except ConfigError:
        return _own_name(repositories.root_of(folder))
    # With PostgreSQL, the folder does not show which projects exist.
    return (projects_in(root, account) if has_files else Projects(root, account, None)).of(folder)


def has_project(
    folder: str | os.PathLike[str],
    *,
    workspace: str | os.PathLike[str] | None = None,
    config: ConfigSource = None,
    account: str = "default",
) -> bool:
    """Whether the workspace's files hold memory of this folder's repository. It writes nothing."""
    root = workspace_of(*read_source(config), workspace)
    names = projects_in(root, account, dry_run=True).possible_for(str(Path(folder).resolve()))
    return any((root / folder_name(account) / name).is_dir() for name in names)


def projects_in(workspace: Path, account: str, *, dry_run: bool = False) -> "Projects":
    """By the workspace's files, with no ledger."""
    sessions = partial(_sessions_on_disk, workspace / folder_name(account))
    return Projects(workspace, account, sessions, dry_run=dry_run)


def is_of_a_folder(project: str) -> bool:
    """Whether it has the shape of a name that is given here, and not by a person."""
    return bool(re.fullmatch(r".+-[0-9a-f]{8}", project))


class Projects:
    """`sessions` counts each existing project's. Without it, only earlier choices are followed."""

    def __init__(
        self,
        workspace: Path,
        account: str,
        sessions: Callable[[], Mapping[str, int]] | None,
        *,
        dry_run: bool = False,
    ) -> None:
        self._workspace = workspace
        self._account = account
        self._count_sessions = sessions
        self._dry_run = dry_run
        self._chosen: Checkouts = {}

    def of(
        self, folder: str | os.PathLike[str], remote: str | None = None, branch: str | None = None
    ) -> str:
        """`remote` and `branch` are what a transcript recorded, for a folder that is gone."""
        root = repositories.root_of(folder)
        origin = self._origin(root) or (remote and digest(repositories.normal_url(remote)))
        if not (project := self._former(folder, root) or self._kept(root)):
            if not self._count_sessions:
                return _own_name(root)
            project = self._choose(root, origin, branch)
            self._keep(root, project, origin)
        # A worktree may be removed before its transcripts are imported.
        if (
            (checkout := _checkout_of(Path(folder)))
            and checkout != root
            and not self._kept(checkout)
        ):
            self._keep(checkout, project, origin)
        return project

    def possible_for(self, folder: str) -> list[str]:
        """The projects that any release may have given this folder. It chooses none."""
        roots = dict.fromkeys([repositories.root_of(folder), repositories.former_root_of(folder)])
        return [name for root in roots for name in (self._kept(root), _own_name(root)) if name]

    def within(self, off: Off) -> set[str]:
        """The projects of the known checkouts that are off."""
        return {project for at, project in self._known(off) if off.covering(str(at))}

    def wholly_within(self, off: Off) -> set[str]:
        """Those of them that no other checkout uses."""
        are_on = ((at, name) for at, name in self._known(off) if not off.covering(str(at)))
        used = {name for at, name in are_on if os.path.exists(at)}  # noqa: PTH110 - never raises
        return self.within(off) - used

    def _known(self, off: Off) -> list[tuple[Path, str]]:
        roots = {*map(repositories.root_of, off.folders), *self._used_by_agents}
        known = {root: self._kept(root) or _own_name(root) for root in roots}
        known |= {at: project for at, (project, _) in (self._kept_before | self._chosen).items()}
        return list(known.items())

    def _former(self, folder: str | os.PathLike[str], root: Path) -> str | None:
        """A submodule, for one, keeps the project in which it has memory from an older release."""
        former = repositories.former_root_of(folder)
        if former == root:
            return None
        kept = self._kept(former)
        if (project := kept or _own_name(former)) in self._sessions:
            if not kept:
                self._keep(former, project, self._origin(former))
            return project
        # With no project here at all, the memory may be on a server.
        return None if self._sessions else kept

    def _choose(self, root: Path, origin: str | None, branch: str | None) -> str:
        own = _own_name(root)
        if own in self._sessions:
            return own
        is_there = os.path.exists(root)  # noqa: PTH110 - never raises
        if origin:
            known = self._known_near(root)
            clones = {project for project, theirs in known.values() if theirs == origin}
            chosen = (project for project, _ in (self._kept_before | self._chosen).values())
            used = clones & {*self._sessions, *chosen}
            if used:
                return max(sorted(used), key=lambda project: self._sessions.get(project, 0))
            if not is_there:
                there = (
                    at for at, (_, theirs) in known.items() if theirs == origin and at.exists()
                )
                return self.of(first) if (first := next(there, None)) else own
        if is_there:
            return own
        candidates = filter(repositories.is_repository, self._known_near(root))
        owners = {self.of(at) for at in candidates if repositories.had_worktree(at, root, branch)}
        return owners.pop() if len(owners) == 1 else own

    @cached_property
    def _sessions(self) -> Mapping[str, int]:
        return self._count_sessions() if self._count_sessions else {}

    @cached_property
    def _used_by_agents(self) -> Checkouts:
        roots = sorted(set(map(repositories.root_of, set(agents.working_folders()))))
        return {root: (_own_name(root), self._origin(root)) for root in roots}

    @cached_property
    def _kept_before(self) -> Checkouts:
        files = sorted((self._workspace / FOLDER).glob("*.json"))
        ours = (kept for kept in map(_read, files) if kept and kept["account"] == self._account)
        return {Path(kept["root"]): (kept["project"], kept["origin"]) for kept in ours}

    def _known_near(self, root: Path) -> Checkouts:
        """Clones are often side by side, and an agent deletes its old transcripts."""
        beside: list[Path] = []
        with suppress(OSError, ValueError):
            beside = sorted(root.parent.iterdir())[:_MOST_NEIGHBOURS] if root.is_absolute() else []
        checkouts = filter(repositories.is_repository, beside)
        near = {each: (_own_name(each), self._origin(each)) for each in checkouts}
        return near | self._used_by_agents | self._kept_before | self._chosen

    def _origin(self, root: Path) -> str | None:
        """A digest, since an address may hold a password."""
        if not repositories.is_repository(root):
            return None
        return digest(repositories.origin_of(root) or str(root))

    def _file(self, root: Path) -> Path:
        return self._workspace / FOLDER / f"{digest(self._account, str(root))}.json"

    def _kept(self, root: Path) -> str | None:
        if root in self._chosen:
            return self._chosen[root][0]
        kept = _read(self._file(root))
        # Another repository may have been put at the same path.
        is_same = kept and (
            kept["project"] == _own_name(root) or self._origin(root) in (None, kept["origin"])
        )
        return kept["project"] if kept and is_same else None

    def _keep(self, root: Path, project: str, origin: str | None) -> None:
        self._chosen[root] = (project, origin)
        if self._dry_run or not self._workspace.is_dir():
            return
        kept = {"account": self._account, "root": str(root), "project": project, "origin": origin}
        with suppress(OSError):
            write_atomically(self._file(root), json.dumps(kept))


def _own_name(root: Path) -> str:
    name = re.split(r"[/\\]", str(root))[-1]
    return f"{safe_name(name or 'root')}-{digest(str(root))[:8]}"


def _checkout_of(folder: Path) -> Path | None:
    with suppress(OSError, ValueError, RuntimeError):
        folder = folder.resolve()
        return next((at for at in (folder, *folder.parents) if (at / ".git").exists()), None)
    return None


def _read(file: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        kept = json.loads(file.read_bytes())
        return {key: kept[key] for key in ("account", "root", "project", "origin")}
    return None


def _sessions_on_disk(account: Path) -> dict[str, int]:
    projects = (each for each in account.glob("*") if any(each.glob("user/*/*/*")))
    return {each.name: sum(1 for _ in each.glob("user/*/sessions/*")) for each in projects}


def folder_encoded_as(name: str, within: Path | None = None) -> Path | None:
    """Claude Code names a project's folder by its path, with a hyphen for each other character."""
    within = within or Path(Path.cwd().anchor)
    with suppress(OSError):
        for child in within.iterdir():
            own = re.sub(r"[^A-Za-z0-9]", "-", str(child))
            if own == name:
                return child
            if name.startswith(f"{own}-") and (found := folder_encoded_as(name, child)):
                return found
    return None
