"""The files of a checkout, and what git knows of them. Nothing here raises."""

import os
import subprocess
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from openviking.domain.text import well_formed
from openviking.recall.trigger_file import stamp_at

# A larger file is not read.
MOST_FILE_BYTES = 256 * 1024
_GIT_SECONDS = 2
# A missing file counts as gone only if git's index or one of this many commits had it.
_MOST_COMMITS = 1000


class Tree:
    def __init__(self, folder: str, started_in: str = "") -> None:
        self.folder = Path(os.path.realpath(well_formed(folder)))
        upwards = (self.folder, *self.folder.parents)
        self.root = next((e for e in upwards if os.path.exists(e / ".git")), self.folder)  # noqa: PTH110
        start = Path(os.path.realpath(started_in or self.folder))
        # The folder that the agent took its instructions from. It may have moved since.
        self.start = start if start.is_relative_to(self.root) else self.folder
        # By each path that was looked at, what it was like then.
        self.stamps: dict[str, int] = {}

    @property
    def down_to_start(self) -> list[Path]:
        return [
            e for e in (*reversed(self.start.parents), self.start) if e.is_relative_to(self.root)
        ]

    def has(self, path: Path) -> bool:
        """What is missing is watched through its folder, so that no lesson's words are kept."""
        nearest = next((each for each in (path, *path.parents) if stamp_at(str(each))), self.root)
        if nearest.is_relative_to(self.root) or nearest == path:
            self.stamps[str(nearest)] = stamp_at(str(nearest))
        return nearest == path

    def read(self, path: Path) -> str:
        """Nothing, if it is missing, too large or no plain file."""
        self.stamps[str(path)] = stamp_at(str(path))
        with suppress(OSError, ValueError):
            if path.is_file() and path.stat().st_size <= MOST_FILE_BYTES:
                return path.read_text(encoding="utf-8-sig", errors="replace")
        return ""

    def find(self, ending: str) -> list[Path]:
        """The files whose paths end so, in any folder and any letter case."""
        found = (self.root / each for each in _ending_so(self._files or {}, ending))
        return list(filter(self.has, found))

    def had(self, ending: str) -> bool:
        """Whether such a file is in the index, or in a recent commit of any branch."""
        return bool(_ending_so(self._files or {}, ending) or _ending_so(self._past, ending))

    def is_ignored(self, path: Path) -> bool:
        return self._git("check-ignore", "--no-index", "--", str(path)) != ""

    @property
    def is_known(self) -> bool:
        """Whether git could list it."""
        return self._files is not None

    @cached_property
    def _files(self) -> dict[str, list[str]] | None:
        listed = self._git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return None if listed is None else _by_name(listed)

    @cached_property
    def _past(self) -> dict[str, list[str]]:
        options = ("--all", "-z", "--format=", "--name-only", "--no-renames", "--no-show-signature")
        return _by_name(self._git("log", f"-{_MOST_COMMITS}", *options) or "")

    def _git(self, *arguments: str) -> str | None:
        """None if it gave no answer. It starts no program of the repository's, and no download."""
        command = ["git", "-C", str(self.root), "-c", "core.fsmonitor=false", *arguments]
        variables = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_INDEX_FILE")}
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_GIT_SECONDS,
                env=variables | {"GIT_NO_LAZY_FETCH": "1"},
            )
        except (OSError, ValueError, subprocess.TimeoutExpired):
            return None
        return os.fsdecode(done.stdout) if done.returncode in (0, 1) else None


def _by_name(listed: str) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = defaultdict(list)
    for path in dict.fromkeys(listed.split("\0")):
        paths[path.rpartition("/")[2].casefold()].append(path)
    return paths


def _ending_so(paths: dict[str, list[str]], ending: str) -> list[str]:
    ending = f"/{ending.casefold()}"
    named = paths.get(ending.rpartition("/")[2], ())
    return [each for each in named if f"/{each.casefold()}".endswith(ending)]
