"""The folders and sessions that this machine's user has switched off.

They hold for every workspace and server, so they are kept in `ov.conf.off/`. A hook loads this
module before every tool call, so it uses `os` and not `pathlib`.

| File | Means |
| --- | --- |
| `folders` | These are off, one on each line. |
| `sessions/KEY` | The variable switched this session off, for good. |
| `visits/FOLDER/KEY` | This session worked in that folder. It is off while the folder is. |
"""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from openviking.config.file import DEFAULT_FILE, MAX_BYTES, ConfigSource, file_name
from openviking.domain.digests import digest
from openviking.errors import ConfigError
from openviking.transcripts.layouts import linked_git_folder, main_of, upwards

VARIABLE = "OPENVIKING_OFF"
LIST = "folders"
_MEANS_ON = ("", "0", "false", "no")
_DEEPEST = 100


def is_variable_set() -> bool:
    return os.environ.get(VARIABLE, "").strip().lower() not in _MEANS_ON


def stores(config: ConfigSource) -> list[str]:
    """All are read. The first is written, since commands with any `--config` read that one."""
    given = config if isinstance(config, str | os.PathLike) else None
    files = map(file_name, (None, DEFAULT_FILE, given))
    return list(dict.fromkeys(f"{os.path.abspath(file)}.off" for file in files))


def visits_of(store: str, folder: str) -> str:
    return f"{store}/visits/{digest(folder)}"


def listed_in(store: str) -> list[str]:
    path = f"{store}/{LIST}"
    if not _exists(path):
        return []
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_BYTES:
            raise _broken(path, f"it is not a file of at most {MAX_BYTES:,} bytes")
        with open(path, "rb") as file:
            lines = file.read().decode().removeprefix("\ufeff").splitlines()
    except OSError as error:
        raise _broken(path, str(error.strerror)) from None
    except UnicodeDecodeError:
        raise _broken(path, "it is not UTF-8 text") from None
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and ("\0" in line or not os.path.isabs(os.path.expanduser(line))):
            raise _broken(path, f"line {number} is not a full path")
    return [os.path.expanduser(line.strip()) for line in lines if line.strip()]


def mark_for_good(config: ConfigSource, keys: Iterable[str]) -> None:
    """ov.conf may be in a folder that this user cannot write to."""
    first, *others = stores(config)
    keys = list(keys)
    try:
        _mark(first, f"{first}/sessions", keys)
    except OSError:
        if not others:
            raise
        _mark(others[0], f"{others[0]}/sessions", keys)


def prepare_store(store: str) -> None:
    os.makedirs(os.path.dirname(store), 0o700, exist_ok=True)
    os.makedirs(store, 0o700, exist_ok=True)
    with suppress(FileExistsError), open(f"{store}/.gitignore", "xb") as file:
        file.write(b"*\n")


class Off:
    """What is off now. It raises ConfigError if that cannot be told."""

    def __init__(self, config: ConfigSource = None, only: list[str] | None = None) -> None:
        """With `only`, the other listed folders count as on."""
        self._stores = list(filter(os.path.lexists, stores(config)))
        # The store of each folder that is off.
        self.folders = {each: store for store in self._stores for each in listed_in(store)}
        if only is not None:
            self.folders = {each: self.folders[each] for each in only}
        self._names: dict[str, set[str]] = {}
        self._by_name = {
            _compared(name): folder for folder in self.folders for name in self.names_of(folder)
        }

    def __bool__(self) -> bool:
        """Whether anything may be off."""
        return bool(self._stores)

    def covering(self, *paths: str) -> str | None:
        """The listed folder that has any of these in it."""
        for path in paths if self.folders else ():
            for name in self.names_of(path):
                for above in upwards(_compared(name)):
                    if above in self._by_name:
                        return self._by_name[above]
        return None

    def names_of(self, path: str) -> set[str]:
        """A path as it is written, with its links followed, and in its main checkout."""
        if not os.path.isabs(path) or "\0" in path:
            return set()
        names = set(self._names_of(os.path.normpath(path)))
        if ".." in path:
            with suppress(ValueError):
                names |= self._names_of(os.path.realpath(path))
        return names

    def _names_of(self, path: str) -> set[str]:
        if path in self._names:
            return self._names[path]
        if path.count(os.sep) > _DEEPEST:
            return self._names_of(os.sep.join(path.split(os.sep)[:_DEEPEST]))
        # It is stored first, so that a circle of links ends.
        names = self._names[path] = {path}
        parent, last = os.path.split(path)
        if last:
            names |= {os.path.join(each, last) for each in self._names_of(parent)}
        if os.path.islink(path):
            names |= self._names_of(os.path.realpath(path))
        elif linked_git_folder(path):
            names |= self._names_of(main_of(path))
        return names

    def is_for_good(self, keys: Iterable[str]) -> bool:
        return any(_exists(f"{store}/sessions/{key}") for key in keys for store in self._stores)

    def has_visited(self, keys: Iterable[str]) -> bool:
        visits = [visits_of(store, folder) for folder, store in self.folders.items()]
        return any(_exists(f"{each}/{key}") for key in keys for each in visits)

    def note_visit(self, folder: str, keys: Iterable[str]) -> None:
        """If that fails, the session's transcript still shows the visit."""
        store = self.folders[folder]
        with suppress(OSError):
            _mark(store, visits_of(store, folder), keys)


def why_off(folder: str | os.PathLike[str] = ".", config: ConfigSource = None) -> str | None:
    """Why memory is off for this process if it works in `folder`, or None if memory is on."""
    if is_variable_set():
        return f"Memory is off in this session, because {VARIABLE} is set."
    try:
        listed = Off(config).covering(os.path.abspath(folder))
    except ConfigError as error:
        return str(error)
    except FileNotFoundError:  # The current folder has been deleted.
        return None
    return listed and f"Memory is off here, because {listed} is. Its user can run `ov on`."


def _compared(path: str) -> str:
    """The usual disks of macOS and Windows have one folder for several spellings."""
    if sys.platform == "linux":
        return path
    from unicodedata import normalize

    return normalize("NFC", path).casefold()


def _mark(store: str, folder: str, keys: Iterable[str]) -> None:
    if not os.path.isdir(folder):
        prepare_store(store)
        os.makedirs(folder, 0o700, exist_ok=True)
    for key in keys:
        open(f"{folder}/{key}", "ab").close()


def _exists(path: str) -> bool:
    try:
        os.lstat(path)
    except FileNotFoundError:
        return False
    except OSError as error:
        raise _broken(path, str(error.strerror)) from None
    return True


def _broken(path: str, reason: str) -> ConfigError:
    return ConfigError(
        f"{path} says what is off, but {reason[:1].lower()}{reason[1:]}. Until it is mended or "
        "deleted, memory is off everywhere."
    )
