"""Names that become file names: the caller's are checked, a model's are made safe."""

import re
import unicodedata

from openviking.domain.digests import digest
from openviking.domain.patterns import regex
from openviking.domain.text import is_printable, well_formed
from openviking.errors import InputError

MAX_ID_BYTES = 200
MAX_NAME_BYTES = 96

_SUBAGENT_INFIX, _SUBAGENT_DIGITS = "-agent-", 20
_DEVICE = regex(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_NOT_PORTABLE = regex(r'[<>:"|?*%]')


def folder_name(identifier: str) -> str:
    """The folder for a checked id. Characters that Windows forbids are percent-encoded."""
    return _NOT_PORTABLE.sub(lambda found: f"%{ord(found[0]):02X}", identifier)


def folded(identifier: str) -> str:
    """What a file system that ignores letter case sees."""
    return unicodedata.normalize("NFC", identifier).casefold()


def id_problem(value: object) -> str | None:
    if not isinstance(value, str) or not value:
        return "it must be a non-empty string"
    if "/" in value or "\\" in value:
        return "it must not contain a slash"
    if not is_printable(value):
        return "it must not contain control characters"
    if value != value.strip(". "):
        return "it must not start or end with a dot or a space"
    if _DEVICE.match(value):
        return "Windows reserves that name"
    if len(folder_name(value).encode()) > MAX_ID_BYTES:
        return f"it must be at most {MAX_ID_BYTES} bytes"
    return None


def check_id(what: str, value: str) -> str:
    if problem := id_problem(value):
        raise InputError(f"{ascii(value)[:60]} is not a valid {what}: {problem}.")
    return value


def as_id(given: object) -> str:
    """Another program's id may be any value, such as one with a slash."""
    name = str(given)
    return f"{safe_name(name)}-{digest(name)[:12]}" if id_problem(name) else name


def subagent_session(parent: str, mark: str) -> str:
    """The id of a live subagent's session. `mark` is a digest."""
    room = MAX_ID_BYTES - len(_SUBAGENT_INFIX) - _SUBAGENT_DIGITS
    start = parent if len(folder_name(parent).encode()) <= room else safe_name(parent)
    return f"{start}{_SUBAGENT_INFIX}{mark[:_SUBAGENT_DIGITS]}"


def is_subagent_session(name: str) -> bool:
    return bool(re.search(rf".{_SUBAGENT_INFIX}[0-9a-f]{{{_SUBAGENT_DIGITS}}}$", name))


def safe_name(proposed: str) -> str:
    """A snake_case name in any script that is a safe file name everywhere. Idempotent."""
    text = unicodedata.normalize("NFKC", well_formed(proposed)).strip().removesuffix(".md")
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", text).casefold())
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text)
    name = "_".join(kept.split()) or f"unnamed_{digest(proposed)[:8]}"
    if _DEVICE.match(name):
        return f"{name}_task"
    if len(name.encode()) <= MAX_NAME_BYTES:
        return name
    head = name.encode()[: MAX_NAME_BYTES - 9].decode(errors="ignore").rstrip("_")
    return f"{head}_{digest(name)[:8]}"
