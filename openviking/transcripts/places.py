"""The places on disk that a tool call names. A hook loads this module before every call."""

import os
import re
from collections.abc import Iterator

from openviking.domain.tool_calls import PATH_KEYS, both_ends
from openviking.guarding.calls import values_in

_FOLDER_KEYS = ("workdir", "cwd", "dir_path", "directory")
_COMMAND_KEYS = ("command", "cmd", "commands")
# Text that is written, and not opened. Under any other key, a path counts.
_PROSE_KEYS = (
    *("content", "file_text", "description"),
    *("old_string", "new_string", "oldString", "newString", "old_str", "new_str"),
)
_MOVING = ("cd", "pushd", "-C")
# These are compiled at their first use, since most hooks need none.
_SHELL_WORD = r"""(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s"';&|<>()=])+"""
_FRAGMENT = r"""[^\s"'`;&|<>()\[\],=]+"""
_QUOTED = r'"([^"\n]*)"'
_PATCHED = r"\*\*\* \w+ File: (.+)"
_LONGEST_PATH = 4096


def place_of(given: object, folder: str) -> str:
    """Where a call with these arguments works, if the agent is in `folder`."""
    place = os.path.normpath(_named_place(_texts(given), folder))
    # An agent keeps its plans and notes in a hidden folder of the home, which may be a repository.
    return folder if place.startswith(os.path.join(os.path.expanduser("~"), ".")) else place


def _named_place(values: list[tuple[str, str]], folder: str) -> str:
    folder = _stated_folder(values, folder)
    for key, text in values:
        if key in PATH_KEYS:
            return _joined(folder, text)
        if key not in _PROSE_KEYS and "*** " in text and (file := re.search(_PATCHED, text)):
            return _joined(folder, file[1])
        if key in _COMMAND_KEYS and text.startswith("cd ") and (to := _words(text)[1:2]):
            return _joined(folder, to[0])
    return folder


def paths_in(given: object, folder: str) -> Iterator[str]:
    """All that may be a path in a call's arguments. It errs towards too many."""
    values = _texts(given)
    folder = _stated_folder(values, folder)
    yield folder
    for key, text in values:
        if key in _PROSE_KEYS:
            continue
        names = []
        here = folder
        if "/" in text or "\\" in text:
            pieces = [text, *re.findall(_FRAGMENT, text), *re.findall(_QUOTED, text)]
            names = [each for each in pieces if "/" in each or "\\" in each]
        if "*** " in text:
            names += re.findall(_PATCHED, text)
        if key in PATH_KEYS:
            names.append(text)
        if key in _COMMAND_KEYS:
            words = _words(text)
            for before, word in zip(["", *words], words, strict=False):
                yield _joined(here, word)
                if before in _MOVING:
                    here = _joined(here, word)
        yield from (_joined(folder, name) for name in dict.fromkeys(names))


def _texts(given: object) -> list[tuple[str, str]]:
    return [(key, both_ends(value)) for key, value in values_in(given) if isinstance(value, str)]


def _stated_folder(values: list[tuple[str, str]], folder: str) -> str:
    return next((_joined(folder, text) for key, text in values if key in _FOLDER_KEYS), folder)


def _words(command: str) -> list[str]:
    words = re.findall(_SHELL_WORD, command)
    return [word.replace('"', "").replace("'", "").replace("\\ ", " ") for word in words]


def _joined(folder: str, name: str) -> str:
    name = name.strip().removeprefix("file://").removeprefix("@")[:_LONGEST_PATH].replace("\0", "")
    if "$" in name:
        name = os.path.expandvars(name.replace("${PWD}", ".").replace("$PWD", "."))
    if name.startswith("~/") or name == "~":
        name = os.path.expanduser(name)
    return os.path.join(folder, name)[:_LONGEST_PATH]
