"""What the files of a git repository say about it. Hooks load this module, so it runs no git."""

import os
import re
from contextlib import suppress
from pathlib import Path

_CLAUDE_WORKTREE = re.compile(r"/\.claude/worktrees/.*")
_REMOTE = re.compile(r'^\s*\[remote "([^"]+)"\][^\[]*?^\s*url\s*=\s*(.+?)\s*$', re.MULTILINE)
_URL = re.compile(r"(?:\w[\w+]*://)?(?:[^@/]*@)?([^:/]{2,})(?::\d+(?=/))?[:/]+(.+)")
_HOLDS_WORKTREES = re.compile(r"worktrees|workspaces", re.IGNORECASE)
_LONGEST_CHAIN = 5


def root_of(folder: str | os.PathLike[str]) -> Path:
    """The main checkout of the folder's repository, or the folder if it is in none or is gone."""
    root = Path(_CLAUDE_WORKTREE.sub("", os.fspath(folder)))
    # A path from another system, or a damaged one, is only a name here.
    with suppress(OSError, ValueError, RuntimeError):
        if root.is_absolute() or root.exists():
            root = root.resolve()
            root = next(filter(None, map(_repository_at, (root, *root.parents))), root)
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
        root = root_of(root / url.removeprefix("file://").removesuffix("/.git"))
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
    recorded = (Path(_read(file).strip()).parent for file in git.glob("worktrees/*/gitdir"))
    if any(each.is_absolute() and gone.is_relative_to(each) for each in recorded):
        return True
    # Tools keep them in places such as ~/.codex/worktrees/ID/NAME and NAME.worktrees/BRANCH.
    for place, part in enumerate(gone.parts):
        if _HOLDS_WORKTREES.search(part):
            owner = _HOLDS_WORKTREES.sub("", part).strip("._-")
            if root.name in (owner, *gone.parts[place + 1 : place + 3]):
                return True
    is_beside = gone.parent == root.parent and re.match(rf"{re.escape(root.name)}[-_.]", gone.name)
    return bool(is_beside and branch and branch not in ("main", "master") and _has(git, branch))


def _has(git: Path, branch: str) -> bool:
    """The log still names a branch that was merged and deleted."""
    listed = _read(git / "packed-refs") + _read(git / "logs" / "HEAD")
    is_named = re.search(rf"[/ ]{re.escape(branch)}(?:[\s:]|$)", listed)
    return bool(is_named or _read(git / "refs" / "heads" / branch))


def _git_folder(root: Path) -> Path:
    return root / ".git" if os.path.isdir(root / ".git") else root  # noqa: PTH112 - never raises


def _read(path: Path) -> str:
    with suppress(OSError, ValueError):
        return path.read_text(encoding="utf-8", errors="replace")
    return ""


def _repository_at(folder: Path) -> Path | None:
    marker = folder / ".git"
    if not marker.is_file():
        return folder if marker.is_dir() else None
    # A worktree's .git file points into the main repository; a submodule's is its own.
    git_dir = (folder / _read(marker).removeprefix("gitdir:").strip()).resolve()
    if git_dir.parent.name != "worktrees":
        return folder
    common = git_dir.parent.parent
    return common.parent if common.name == ".git" else common
