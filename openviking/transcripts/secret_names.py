"""Whether a name, such as an argument's or a variable's, says that its value is a secret."""

import re
from functools import lru_cache
from typing import Literal

# "sure": any value is a secret. "likely": only a value that looks random is.
Certainty = Literal["sure", "likely"] | None

# Every name that `certainty` accepts holds one of these.
HINTS = ("pass", "pwd", "secret", "token", "key", "auth", "cookie", "credential", "cvv", "cvc")

_LONGEST = 100
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SUFFIXES = r"(?: (?:confirm|confirmation|value|base|b|prod|production|dev|staging|test|local))*$"
_SURE = re.compile(
    r"(?:passwords?|passwd|pass ?phrase|passcode|secret"
    r"|\b(?:cvv|cvc|authorization)|^(?:set )?cookie"
    r"|(?:api|access|secret|private|signing|encryption|master|account|subscription) ?keys?"
    r"|(?:^|access|auth|api|refresh|session|bot|github|gh|npm|hf|private|bearer|vault) ?token"
    r"|(?<=[a-z] )pwd|(?:store|key|ssh|db)pass"
    r"|\b(?:db|database|mysql|pg|postgres|mongo|redis|rabbitmq|smtp|mail|email|ftp|ssh|ldap|proxy"
    r"|admin|root|user|auth|login|docker|registry|keystore|sudo|become) pass"
    rf"){_SUFFIXES}"
)
_LIKELY = re.compile(rf"(?:token|\bauth|\bcredentials?|\bsecrets){_SUFFIXES}")
# These hold a position or a label, and an agent needs them back.
_HARMLESS = re.compile(
    r"\b(?:page|paging|pagination|next|prev|previous|continuation|continue|cursor|sync|resume"
    r"|starting|scroll|idempotency|request|change|cancellation|public|publishable|cache|primary"
    r"|foreign|sort|partition|object|routing) ?(?:token|key)$"
    r"|^(?:has|is|use|needs?|requires?|show|ask|prompt|no|allow|forgot) "
)


@lru_cache(10_000)
def certainty(name: str) -> Certainty:
    spaced = " ".join(_WORD.findall(name[-_LONGEST:])).lower()
    if _HARMLESS.search(spaced):
        return None
    if _SURE.search(spaced):
        return "sure"
    if _LIKELY.search(spaced) or (name.isupper() and " key" in spaced):
        return "likely"
    return None


def is_password_by_shape(name: str, value: str) -> bool:
    """For `pass` and `pwd`, which also name test results and folders."""
    if value.startswith(("/", "~", ".")) or "\\" in value:
        return False
    is_named = name in ("pass", "pwd", "Pwd", "PWD") or (name.isupper() and name.endswith("_PASS"))
    return is_named and is_mixed(value)


def is_mixed(value: str) -> bool:
    """Whether it has letters and digits and no space, as few ordinary words do."""
    return len(value) >= 6 and bool(re.fullmatch(r"(?=\S*\d)(?=\S*[A-Za-z])\S+", value))


def looks_random(value: str) -> bool:
    return len(value) >= 16 and bool(re.fullmatch(r"(?=.*\d)[\w.+/=:~-]+", value))
