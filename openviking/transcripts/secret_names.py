"""Whether a name, such as an argument's or a variable's, says that its value is a secret."""

import re
from functools import lru_cache
from typing import Literal

# "sure": any value is a secret. "likely": only a value that looks random is.
Certainty = Literal["sure", "likely"] | None

# Every name that says that its value is a secret holds one of these.
HINTS = tuple(
    "pass pw psw pssw psk pin secret token key auth cookie credential cvv cvc".split()  # noqa: SIM905
)

_LONGEST = 100
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SUFFIXES = r"(?: (?:confirm|confirmation|value|base|b|prod|production|dev|staging|test|local))*$"
# "password" with letters left out, as in pw, pwd, pswd and passw.
_SHORTENED = r"pa?s{0,2}w(?:o?r?d)?"
_SURE = re.compile(
    r"(?:passwords?|passwd|pass ?phrase|passcode|secret"
    r"|\b(?:cvv|cvc|authorization)|^(?:set )?cookie"
    r"|(?:api|access|secret|private|signing|encryption|master|account|subscription) ?keys?"
    r"|(?:^|access|auth|api|refresh|session|bot|github|gh|npm|hf|private|bearer|vault) ?token"
    rf"|(?<=[a-z] )(?:{_SHORTENED}|psk)|(?<=[a-z])pw|(?:store|key|ssh|db)pass"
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
_IDENTIFIER = re.compile(r"\b(?:id|name|tag|version|sha|hash|ref|branch|test|class|filter)$")
_AMBIGUOUS = re.compile(rf"(?:{_SHORTENED}|psk|(?:.* )?pass)")


def _spaced(name: str) -> str:
    return " ".join(_WORD.findall(name[-_LONGEST:])).lower()


@lru_cache(10_000)
def certainty(name: str) -> Certainty:
    spaced = _spaced(name)
    if _HARMLESS.search(spaced):
        return None
    if _SURE.search(spaced):
        return "sure"
    if _LIKELY.search(spaced) or (name.isupper() and " key" in spaced):
        return "likely"
    return None


def is_password_by_shape(name: str, value: str) -> bool:
    """For names such as `pass`, `pwd` and `pin`, which are also test results, folders and wires."""
    if value.startswith(("/", "~", ".")) or "\\" in value or name == "PASS":
        return False
    if value.isdigit():
        return 4 <= len(value) <= 8 and _spaced(name).rpartition(" ")[2] == "pin"
    if name.isupper() and is_password_under_any_name(name, value):
        return True
    return is_mixed(value) and bool(_AMBIGUOUS.fullmatch(_spaced(name)))


def is_password_under_any_name(name: str, value: str) -> bool:
    """Whether a variable's value looks like a password, so that its name need not say so.

    A version, a path, a hash or a word with a number on its end does not.
    """
    if _IDENTIFIER.search(_spaced(name)) or _HARMLESS.search(_spaced(name)):
        return False
    if not re.fullmatch(r"[A-Za-z\d!@#$%^&*]{8,64}", value) or not is_mixed(value):
        return False
    if re.fullmatch(r"(?:0x)?[\da-fA-F]+|\w+@\w+|[$%].*", value):
        return False
    if not value.isalnum():
        return True
    numbers = len(re.findall(r"\d+", value))
    has_both_cases = not (value.islower() or value.isupper())
    return numbers >= 2 if has_both_cases else numbers >= 3 and value.islower()


def is_mixed(value: str) -> bool:
    """Whether it has letters and digits and no space, as few ordinary words do."""
    return len(value) >= 6 and bool(re.fullmatch(r"(?=\S*\d)(?=\S*[A-Za-z])\S+", value))


def looks_random(value: str) -> bool:
    return len(value) >= 16 and bool(re.fullmatch(r"(?=.*\d)[\w.+/=:~-]+", value))
