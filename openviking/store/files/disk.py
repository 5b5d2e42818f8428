"""Durable writes."""

import os
from collections.abc import Iterable
from pathlib import Path


def partial_of(path: Path) -> Path:
    """Only a lock's holder writes, so the name is fixed, and a replay takes over a leftover."""
    return path.with_name(f".{path.name}.tmp")


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = partial_of(path)
    try:
        partial.unlink(missing_ok=True)  # it may be a link
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def sync_folders(folders: Iterable[Path]) -> None:
    """Make renames durable. Windows has no call for it."""
    for folder in folders if os.name == "posix" else ():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
