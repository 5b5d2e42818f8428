"""A publish's changes to the caller's files, before they are made."""

import difflib
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from openviking.domain.digests import digest
from openviking.errors import InputError
from openviking.results.publishing import Publication
from openviking.store.files.disk import partial_of


@dataclass
class Changes:
    report: Publication
    # The folder that the difference's paths start from.
    base: Path
    # By each file, what it holds and what it is to hold. None is no file.
    files: dict[Path, tuple[bytes | None, bytes | None]] = field(default_factory=dict)
    # By their marks, the files or lines that are this user's there, with their lessons.
    ours: dict[str, tuple[int, int]] = field(default_factory=dict)

    def described(self) -> Publication:
        lines: list[str] = []
        for file, versions in sorted(self.files.items()):
            name = file.relative_to(self.base).as_posix()
            old, new = ((each or b"").decode(errors="replace").splitlines() for each in versions)
            before, after = ("/dev/null" if each is None else name for each in versions)
            lines += difflib.unified_diff(old, new, before, after, lineterm="")
        self.report.diff = "\n".join(lines)
        self.report.version = digest(self.report.path, self.report.diff)[:8]
        return self.report

    def make(self) -> None:
        """Additions come first, so that a reader meanwhile misses no guard."""
        try:
            for file, (_, new) in self.files.items():
                if new is not None:
                    _write(file, new)
            for file, (_, new) in self.files.items():
                if new is None:
                    file.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Cannot publish to {self.report.path}: {error.strerror}.") from None


def _write(file: Path, data: bytes) -> None:
    """Unlike a workspace's files, these are for others to read."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = partial_of(file)
    partial.unlink(missing_ok=True)
    partial.write_bytes(data)
    with suppress(FileNotFoundError):
        shutil.copymode(file, partial)
    partial.replace(file)
