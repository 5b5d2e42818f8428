"""What the files of a git repository say about it. Hooks load this module, so it runs no git."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from openviking.transcripts import layouts

_CLAUDE_WORKTREE = re.compile(r"/\.claude/worktrees/.*")
_REMOTE = re.compile(r'^\s*\[remote "([^"]+)"\][^\[]*?^\s*url\s*=\s*(.+?)\s*$', re.MULTILINE)
_URL = re.compile(r"(?:\w[\w+]*://)?(?:[^@/]*@)?([^:/]{2,})(?::\d+(?=/))?[:/]+(.+)")
_HOLDS_WORKTREES = re.compile(r"worktrees|workspaces", re.IGNORECASE)
_LONGEST_CHAIN = 5


def root_of(folder: str | os.PathLike[str]) -> Path:
    """The main checkout of the folder's repository, or the folder if it is in none or is gone.

    A submodule is a part of the repository around it.
    """
    return _root(folder, _outermost_at)


def former_root_of(folder: str | os.PathLike[str]) -> Path:
    """The root after which 0.1.0 named the folder's project."""
    return _root(folder, _former_repository_at)


def _root(folder: str | os.PathLike[str], find: Callable[[Path], Path | None]) -> Path:
    root = Path(_CLAUDE_WORKTREE.sub("", os.fspath(folder)))
    # A path from another system, or a damaged one, is only a name here.
    with suppress(OSError, ValueError, RuntimeError):
        if root.is_absolute() or root.exists():
            root = root.resolve()
            root = next(filter(None, map(find, (root, *root.parents))), root)
    return root


def origin_of(root: Path) -> str | None:
    """What all clones of one repository have in common, however each spells the address."""
    found = None
    for _ in range(_LONGEST_CHAIN):
        remotes = dict(_REMOTE.findall(_read(_git_folder(root) / "config")))
        if not (url := remotes.get("origin") or next(iter(remotes.values()), None)):
            break
        if not url.startswith(("/", ".", "file://")) and _URL.fullmatch(url):
            return normal_url(url)
        # It was cloned from a folder, which may be a clone itself.
        root = _root(root / url.removeprefix("file://").removesuffix("/.git"), _main_at)
        found = str(root)
    return found


def normal_url(url: str) -> str:
    found = _URL.fullmatch(url.strip())
    address = f"{found[1]}/{found[2]}" if found else url
    return address.rstrip("/").removesuffix(".git").lower()


def is_repository(root: Path) -> bool:
    return os.path.exists(_git_folder(root) / "HEAD")  # noqa: PTH110 - never raises


def had_worktree(root: Path, gone: Path, branch: str | None) -> bool:
    """Whether a folder that no longer exists was a worktree of this repository."""
    git = _git_folder(root)
    name = root.name.removesuffix(".git")
    links = (file for file in git.glob("worktrees/*/gitdir") if _read(file).strip())
    recorded = (os.path.normpath(file.parent / _read(file).strip() / "..") for file in links)
    if any(map(gone.is_relative_to, recorded)):
        return True
    # Tools keep them in places such as ~/.codex/worktrees/ID/NAME and NAME.worktrees/BRANCH.
    for place, part in enumerate(gone.parts):
        if _HOLDS_WORKTREES.search(part):
            owner = _HOLDS_WORKTREES.sub("", part).strip("._-")
            if name in (owner, *gone.parts[place + 1 : place + 3]):
                return True
    # Those of a bare repository often stand beside it, under their branches' names.
    is_branch = git == root and gone.name == (branch or "").rpartition("/")[2]
    is_named = is_branch or re.match(rf"{re.escape(name)}[-_.]", gone.name)
    is_beside = gone.parent == root.parent and is_named
    return bool(is_beside and branch and branch not in ("main", "master") and _has(git, branch))


def _has(git: Path, branch: str) -> bool:
    """The log still names a branch that was merged and deleted."""
    listed = _read(git / "packed-refs") + _read(git / "logs" / "HEAD")
    is_named = re.search(rf"[/ ]{re.escape(branch)}(?:[\s:]|$)", listed)
    return bool(is_named or _read(git / "refs" / "heads" / branch))


def _git_folder(root: Path) -> Path:
    linked = layouts.linked_git_folder(str(root))
    if linked and Path(linked).parent == root:
        return Path(linked)
    return root / ".git" if os.path.isdir(root / ".git") else root  # noqa: PTH112 - never raises


def _read(path: Path) -> str:
    with suppress(OSError, ValueError):
        return path.read_text(encoding="utf-8", errors="replace")
    return ""


def _outermost_at(folder: Path) -> Path | None:
    return Path(layouts.outermost_of(str(folder))) if layouts.is_top(str(folder)) else None


def _main_at(folder: Path) -> Path | None:
    return Path(layouts.main_of(str(folder))) if layouts.is_top(str(folder)) else None


def _former_repository_at(folder: Path) -> Path | None:
    marker = folder / ".git"
    if not marker.is_file():
        return folder if marker.is_dir() else None
    # A worktree's .git file points into the main repository; a submodule's is its own.
    git_dir = (folder / _read(marker).removeprefix("gitdir:").strip()).resolve()
    if git_dir.parent.name != "worktrees":
        return folder
    common = git_dir.parent.parent
    return common.parent if common.name == ".git" else common
