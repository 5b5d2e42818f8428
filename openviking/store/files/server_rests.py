"""The rests that servers have asked for with Retry-After, shared by hooks and their workers."""

import time
from contextlib import suppress
from pathlib import Path

from openviking.domain.digests import digest
from openviking.store.files.disk import write_atomically
from openviking.store.files.privacy import prepare_workspace

_FOLDER = ".inbox/rests"


def begin(root: Path, url: str, part: str, seconds: float) -> None:
    """`part` names the calls that it is for."""
    if seconds > seconds_left(root, url, part):
        with suppress(OSError):
            prepare_workspace(root)
            write_atomically(_file(root, url, part), repr(time.time() + seconds))


def seconds_left(root: Path, url: str, *parts: str) -> float:
    left = 0.0
    for part in parts:
        with suppress(OSError, ValueError):
            left = max(left, float(_file(root, url, part).read_bytes()) - time.time())
    return left


def _file(root: Path, url: str, part: str) -> Path:
    return root / _FOLDER / digest(url.rstrip("/"), part)
