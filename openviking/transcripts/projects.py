"""The project that a working folder belongs to."""

import os
import re
from contextlib import suppress
from pathlib import Path

from openviking.domain.names import digest, safe_name

_CLAUDE_WORKTREE = re.compile(r"/\.claude/worktrees/.*")


def project_for(folder: str | os.PathLike[str]) -> str:
    """One name for a git repository, its subfolders and its worktrees, and another for each other.

    A folder that is in no repository, or is gone, is a project of its own.
    """
    root = Path(_CLAUDE_WORKTREE.sub("", os.fspath(folder)))
    # A path from another system, or a damaged one, is only a name here.
    with suppress(OSError, ValueError, RuntimeError):
        if root.is_absolute() or root.exists():
            root = root.resolve()
            root = next(filter(None, map(_repository_at, (root, *root.parents))), root)
    name = re.split(r"[/\\]", str(root))[-1]
    return f"{safe_name(name or 'root')}-{digest(str(root))[:8]}"


def _repository_at(folder: Path) -> Path | None:
    marker = folder / ".git"
    if not marker.is_file():
        return folder if marker.is_dir() else None
    # A worktree's .git file points into the main repository; a submodule's is its own.
    git_dir = (
        folder / marker.read_text(errors="replace").removeprefix("gitdir:").strip()
    ).resolve()
    if git_dir.parent.name != "worktrees":
        return folder
    common = git_dir.parent.parent
    return common.parent if common.name == ".git" else common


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
