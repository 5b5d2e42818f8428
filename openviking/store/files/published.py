"""Finding and listing a published folder, whose files may be a stranger's.

A hook loads this module before every tool call, so it uses `os` and not `pathlib`.
"""

import os
import stat
from typing import NamedTuple

from openviking.domain.digests import digest
from openviking.errors import InputError

IN_REPOSITORY = os.path.join(".agents", "memory")
README = "README.md"
MOST_FILES = 5000
MOST_FILE_BYTES = 64_000
MOST_BYTES = 4_000_000
_DEEPEST = 3


class Folder(NamedTuple):
    path: str
    # A repository's is its authors' choice, and any other is the user's own.
    is_in_repository: bool = False


class FileList(NamedTuple):
    folder: Folder
    # Their paths in the folder, with slashes.
    files: list[str]
    # By its path, why a file or a folder is not read. The whole folder's path is empty.
    refused: dict[str, str]
    # It changes when any of them does.
    stamp: str


def repository_root(start: str) -> str | None:
    """That of the nearest checkout, which may be a worktree or a submodule."""
    folder = os.path.realpath(start)
    while not os.path.lexists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    return folder


def folders_for(named: str | None, working_folder: str | None) -> list[Folder]:
    """The folder that the settings name, and the checkout's if it has one."""
    found = [Folder(named)] if named else []
    if working_folder and "\0" not in working_folder:
        own = os.path.join(repository_root(working_folder) or working_folder, IN_REPOSITORY)
        is_named = named and os.path.realpath(named) == os.path.realpath(own)
        if os.path.lexists(own) and not is_named:
            found.append(Folder(own, is_in_repository=True))
    return found


def leads_out(folder: Folder) -> bool:
    """Whether a repository's folder is a link to somewhere outside the repository."""
    if not folder.is_in_repository:
        return False
    return not _is_inside(folder.path, os.path.dirname(os.path.dirname(folder.path)))


def list_files(folder: Folder) -> FileList:
    """Past a limit on the whole folder, none of its files is read."""
    stamps: dict[str, str] = {}
    refused: dict[str, str] = {}
    try:
        if leads_out(folder):
            raise InputError("it is a link that leads out of the repository")
        _walk(folder.path, stamps, refused)
    except OSError as error:
        stamps, refused = {}, {"": f"it cannot be read ({error.strerror})"}
    except InputError as error:
        stamps, refused = {}, {"": str(error)}
    files = sorted(stamps)
    marks = [f"{name} {stamps[name]}" for name in files]
    return FileList(folder, files, refused, digest(folder.path, *marks, *sorted(refused)))


def read_file(folder: Folder, name: str) -> str:
    try:
        with open(os.path.join(folder.path, name), encoding="utf-8-sig") as file:
            return file.read(MOST_FILE_BYTES)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text") from None


def _walk(root: str, stamps: dict[str, str], refused: dict[str, str]) -> None:
    waiting = [""]
    seen = size = 0
    while waiting:
        inside = waiting.pop()
        with os.scandir(os.path.join(root, inside)) as entries:
            for entry in entries:
                seen += 1
                if seen > MOST_FILES:
                    raise InputError(f"it has more than {MOST_FILES:,} files")
                name = inside + entry.name
                if entry.name.startswith(".") or name.lower() == README.lower():
                    continue
                if problem := _problem_with(entry, root, name.count("/")):
                    refused[name] = problem
                elif entry.is_dir():
                    waiting.append(f"{name}/")
                elif name.lower().endswith(".md"):
                    found = entry.stat()
                    size += found.st_size
                    stamps[name] = f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"
    if size > MOST_BYTES:
        raise InputError(f"its files have more than {MOST_BYTES:,} bytes")


def _problem_with(entry: os.DirEntry[str], root: str, depth: int) -> str:
    if entry.is_symlink() and not _is_inside(entry.path, root):
        return "it is a link that leads out of the folder"
    try:
        found = entry.stat()
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
    if stat.S_ISDIR(found.st_mode):
        return f"it is more than {_DEEPEST} folders deep" if depth >= _DEEPEST else ""
    if not stat.S_ISREG(found.st_mode):
        return "it is no plain file"
    is_too_large = found.st_size > MOST_FILE_BYTES and entry.name.lower().endswith(".md")
    return f"it has more than {MOST_FILE_BYTES:,} bytes" if is_too_large else ""


def _is_inside(path: str, folder: str) -> bool:
    inside = os.path.join(os.path.realpath(folder), "")
    return os.path.join(os.path.realpath(path), "").startswith(inside)
