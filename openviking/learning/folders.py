"""Names files from the project's root, which a transcript's messages do not state."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence

from openviking.learning.calls import Call

_WORKTREE = re.compile(r"\S*/\.(?:claude/worktrees|worktrees)/[^/\s]+")
_ELSEWHERE = re.compile(r"(?:/private)?/(?:tmp|var/folders)/|/(?:Users|home)/[^/]+/\.|/root/\.")
# A session that stayed in one source folder still names its files from the project's top.
_SOURCE_FOLDER = re.compile(
    r"^((?:/[^/]+){3,}?)/(?:src|lib|apps?|tests?|docs|cmd|pkg|internal|packages|crates|scripts"
    r"|\.github)(?:/.*)?$"
)


class Root:
    def __init__(self, calls: Sequence[Call]) -> None:
        named = [call.arguments.get(key) for call in calls for key in ("workdir", "cwd")]
        named += [each.folder for call in calls for each in call.runs]
        named += [posixpath.dirname(file) for call in calls if call.worked for file in call.files]
        folders = [each for each in named if isinstance(each, str) and each.startswith("/")]
        folders = [each for each in folders if not _ELSEWHERE.match(f"{each}/")] or folders
        # A few files of another project must not move the root up.
        tops = Counter(map(_top, folders))
        top = max(tops, key=lambda each: tops[each], default="")
        ours = [each for each in folders if _top(each) == top]
        common = posixpath.commonpath(ours) if ours else ""
        self._path = _SOURCE_FOLDER.sub(r"\1", common) if common != "/" else ""

    def local(self, text: str) -> str:
        """`text` with its paths in the project made relative. The root itself is "."."""
        if "/" not in text:
            return text
        text = _WORKTREE.sub(self._path or ".", text)
        if not self._path:
            return text
        root = rf"(?<![\w/.-]){re.escape(self._path)}"
        return re.sub(rf"{root}(?![\w.-])", ".", re.sub(rf"{root}/(?=[\w.])", "", text))


def _top(folder: str) -> str:
    """A folder in a home folder, or else a folder at the top."""
    depth = 3 if folder.startswith(("/home/", "/Users/")) else 1
    return "/".join(folder.split("/")[: depth + 1])
