"""Atomic, durable file writes. Hooks load this module, so it uses only the standard library."""

import os
from collections.abc import Iterable
from pathlib import Path


def partial_of(path: Path) -> Path:
    """Return the temporary file through which `path` is written.

    The name is fixed, so that the next write replaces what a crash left behind. Callers must
    therefore not write the same path at the same time.
    """
    return path.with_name(f".{path.name}.tmp")


def make_folder(folder: Path) -> None:
    """With any parents that are missing. Only this user may enter those that are new."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except FileNotFoundError:
        if folder.parent == folder:
            raise
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_atomically(path: Path, text: str) -> None:
    make_folder(path.parent)
    partial = partial_of(path)
    try:
        partial.unlink(missing_ok=True)  # never write through a link that was left here
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def sync_folders(folders: Iterable[Path]) -> None:
    """Make the renames in these folders durable, except on Windows, which has no call for it."""
    if os.name != "posix":
        return
    for folder in folders:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
