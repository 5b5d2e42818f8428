"""Whether a flag, a variable or an argument is of a kind that is known to be harmless."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from openviking.domain.patterns import regex
from openviking.domain.text import words
from openviking.domain.trust.vocabulary import (
    COSMETIC,
    DOUBTFUL,
    FLAG_LISTS,
    INERT,
    LOCAL,
    PARTS,
    TARGETS,
    WORK,
    named_by,
)

_ON = ("1", "true", "yes", "on", "y")
_OFF = ("0", "false", "no", "off", "n", "none", "")
_PLACES = named_by("path dir directory folder out output")
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
# A word, a number, or a path in the project or among the system's programs. It is no host.
_PLAIN = regex(r"(?:/(?:usr|opt|tmp)/)?(?!/|~|.*\.\./\.\.)[\w.,:/@+*=\[\]{} -]+")
_HOST = regex(r"://|\w@[a-zA-Z]|\b\d+\.\d+\.\d+\.\d+\b|\w\.(?:com|net|org|io|internal|example)\b")
_MISSING = regex(
    r"not set|unset|missing|required|requires|must (?:be set|specify|provide|set)|not defined"
    r"|undefined|not provided|not specified|not configured|KeyError|unbound",
    re.IGNORECASE,
)
_ASSIGNMENT = regex(r"(?:-[DP](?=\w+[\w.-]*=))?([\w.-]+)=(.*)", re.DOTALL)
# One letter means another thing to each program, so these count only for the programs named.
_SHORT_FLAGS = {
    "": "vqjh",
    r"pytest|unittest|tox": "xkmnspcrlo",
    r"g?make|ninja|cmake": "CBSGk",
    r"go|cargo|tsc|mypy|dotnet|ruff|eslint|prettier|gofmt|goimports|black|shfmt": "pwlobrc",
    r"npm|pnpm|yarn|bun|turbo|jest|vitest|rollup": "rwCFDtic",
    r"pip[\d.]*|uv|apt|apt-get|dnf|conda|poetry": "reyUE",
    r"mvnw?": "BTU",
    r"docker|docker-compose|podman": "dtT",
    r"git": "ubmCAa",
    r"alembic": "m",
    r"gh": "tbBR",
    r"mkdir|nvm|rustup|protoc": "pI",
}


@dataclass(frozen=True)
class Setting:
    """The command that some settings are for, and the error that they answer."""

    program: str = ""
    error: str = ""
    # Whether the command itself is known to be harmless. If not, no switch may widen what it does.
    is_harmless: bool = True

    def allows(self, arguments: Sequence[str]) -> list[str] | None:
        """Returns the operands among them, or None unless every flag and variable is harmless."""
        operands = []
        waiting = list(arguments)
        while waiting:
            word = waiting.pop(0)
            if found := _ASSIGNMENT.fullmatch(word):
                is_allowed = self._allows_value(found[1], found[2])
            elif not re.match(r"--?[A-Za-z]", word):
                operands += [word] if word != "--" else []
                continue
            elif waiting and not waiting[0].startswith("-") and self._allows_pair(word, waiting[0]):
                del waiting[0]
                continue
            else:
                is_allowed = self._allows_switch(word)
            if not is_allowed:
                return None
        return operands

    def _allows_pair(self, flag: str, value: str) -> bool:
        """A flag that is harmless alone may take no value, so what follows is then an operand."""
        is_long = len(flag.lstrip("-")) > 1
        return is_long and not self._allows_switch(flag) and self._allows_value(flag, value)

    def _allows_switch(self, flag: str) -> bool:
        if not self.is_harmless:
            return False
        name = named_by(flag)
        if name and len(flag.strip("-0123456789")) > 1 and name - {"no"} <= INERT:
            return "no" not in name or name - {"no"} <= COSMETIC
        if re.fullmatch(r"-X(?:mx|ms|ss)\d+[kmg]?", flag, re.IGNORECASE):
            return True
        known = (
            own for name, own in _SHORT_FLAGS.items() if re.fullmatch(name or ".*", self.program)
        )
        letters = re.fullmatch(r"-([A-Za-z]{1,3})\d*", flag)
        return bool(letters and set(letters[1]) <= set("".join(known)))

    def _allows_value(self, given: str, value: str) -> bool:
        name = named_by(given)
        if not name or name & DOUBTFUL:
            return False
        if name & FLAG_LISTS and value.startswith("-"):
            return self.allows(value.split()) == []
        if value.lower() in _OFF:
            return bool(value) and name <= COSMETIC
        if value.lower() in _ON:
            return name - {"no"} <= COSMETIC or (self.is_harmless and name <= INERT)
        if name <= INERT and not name <= TARGETS | {"target", "project", "root", "remote"}:
            return is_plain(value)
        if name & _PLACES and name <= (INERT | WORK | PARTS) - TARGETS:
            return is_plain(value)
        is_asked_for = bool(_MISSING.search(self.error)) and name <= named_by(self.error)
        is_minor = (name & INERT and self.is_harmless) or words(given)[-1] in COSMETIC
        if is_asked_for and is_minor and not name & TARGETS:
            return is_plain(value)
        return (is_asked_for or name <= TARGETS | INERT) and self._is_local(value, name)

    def _is_local(self, value: str, name: set[str]) -> bool:
        if "://" in value or value.startswith(("sqlite:", "file:")):
            return _is_local_address(value)
        own = named_by(value)
        if re.fullmatch(r"(?:localhost|127\.0\.0\.1)(?::\d+)?", value):
            return True
        if not is_plain(value):
            return False
        is_file = bool(re.search(r"[./]", value)) and not name & {"host", "hostname", "server"}
        return bool(own & LOCAL) or (is_file and own <= WORK | PARTS | {self.program})


def is_switch(value: str) -> bool:
    return len(value) > 1 and value.lower() in _ON + _OFF


def is_plain(value: str) -> bool:
    is_shaped = (value == "/dev/null" or _PLAIN.fullmatch(value)) and not _HOST.search(value)
    return bool(is_shaped) and not named_by(value) & DOUBTFUL


def _is_local_address(url: str) -> bool:
    """Its query could turn a check off, so it may have none."""
    try:
        parts = urlsplit(url.removeprefix("jdbc:"))
        host = parts.hostname
    except ValueError:
        return False
    is_here = host in _THIS_MACHINE or (not host and parts.scheme.startswith(("sqlite", "file")))
    return is_here and not parts.query and not named_by(url) & DOUBTFUL - {"password"}
