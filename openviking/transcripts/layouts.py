"""How git lays out checkouts, worktrees, submodules and bare repositories.

A hook loads this module before every tool call, so it uses `os` and not `pathlib`, and runs no git.
"""

import os
from collections.abc import Iterator

_MOST_BYTES = 1_000_000
_DEEPEST_SUBMODULE = 10


def upwards(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        folder = parent
        yield folder


def checkout_of(folder: str) -> str | None:
    """The top of the nearest checkout or bare repository."""
    return next(filter(is_top, upwards(folder)), None)


def main_of(checkout: str) -> str:
    """What all worktrees of a repository share: its main checkout, or else its git folder."""
    if not (git := linked_git_folder(checkout)):
        return checkout
    if common := _read(f"{git}/commondir").strip():
        git = os.path.realpath(os.path.join(git, common))
    elif os.path.basename(os.path.dirname(git)) == "worktrees" and not _read(f"{git}/config"):
        # The repository has dropped its record of this worktree.
        git = os.path.dirname(os.path.dirname(git))
    if named := _values(f"{git}/config", "worktree"):
        return os.path.realpath(os.path.join(git, named[0]))
    parent = os.path.dirname(git)
    return parent if os.path.basename(git) == ".git" or linked_git_folder(parent) == git else git


def outermost_of(checkout: str) -> str:
    """The main checkout. For a submodule, that of the repository around it."""
    for _ in range(_DEEPEST_SUBMODULE):
        main = main_of(checkout)
        if not (around := _superproject(checkout) or _superproject(main)):
            break
        checkout = around
    return main


def linked_git_folder(checkout: str) -> str | None:
    """Where `.git` points, if it is a file."""
    label, _, target = _read(f"{checkout}/.git").partition(":")
    if label != "gitdir" or "\0" in target:
        return None
    return os.path.realpath(os.path.join(checkout, target.strip()))


def is_top(folder: str) -> bool:
    if os.path.exists(f"{folder}/.git"):
        return True
    is_git_folder = os.path.isfile(f"{folder}/HEAD") and os.path.isdir(f"{folder}/objects")
    if not is_git_folder or os.path.basename(folder) == ".git":
        return False
    return linked_git_folder(os.path.dirname(folder)) != folder


def _superproject(checkout: str) -> str | None:
    """A repository that merely lies inside another is no part of it."""
    if not (around := checkout_of(os.path.dirname(checkout))):
        return None
    paths = _values(f"{around}/.gitmodules", "path")
    is_listed = checkout in (os.path.normpath(os.path.join(around, each)) for each in paths)
    # The branch that is checked out may not list it.
    modules = os.path.join(linked_git_folder(around) or os.path.join(around, ".git"), "modules", "")
    is_absorbed = (linked_git_folder(checkout) or "").startswith(modules)
    return around if is_listed or is_absorbed else None


def _values(file: str, key: str) -> list[str]:
    """Of a file in git's configuration format, in any section."""
    pairs = (line.partition("=") for line in _read(file).splitlines())
    return [value.strip().strip('"') for name, _, value in pairs if name.strip().lower() == key]


def _read(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            return file.read(_MOST_BYTES).decode(errors="replace").removeprefix("\ufeff")
    except OSError:
        return ""
