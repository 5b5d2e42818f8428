"""Which of a card's lessons matter most, and how one reads when it is told."""

import re
from typing import Protocol

# A lesson with no more sources than this says so.
_THIN_SUPPORT = 2
_PLAIN = 5

_DECIDES = re.compile(
    r"\b(?:declin\w+|refus\w+|reject\w*|deny|denied|must|cannot|can't|not allowed|forbidden"
    r"|eligib\w+|ineligible|requires?|at most|no more than|only (?:if|when|for|after)|unless"
    r"|treat\b.{1,60}\bas)\b",
    re.IGNORECASE,
)
_FORBIDS = re.compile(r"\b(?:do not|don't|never|avoid)\b|不要|不得|禁止", re.IGNORECASE)
_NAMES_A_FAILURE = re.compile(r"\bfail(?:s|ed)? with\b", re.IGNORECASE)
_CONDITIONAL = re.compile(r"(?:if|when|before|after)\b|如果", re.IGNORECASE)


class Worded(Protocol):
    @property
    def section(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def support(self) -> int: ...
    @property
    def protected(self) -> bool: ...


def precedence(lesson: Worded) -> tuple[int, int]:
    """Lower is told first. Last come the steps that any agent would take."""
    text = lesson.text
    tests = (
        lesson.protected,
        is_condition(lesson),
        _NAMES_A_FAILURE.search(text) or _DECIDES.search(text),
        _FORBIDS.search(text),
        _CONDITIONAL.match(text) or lesson.section == "Reflect",
    )
    return next((rank for rank, holds in enumerate(tests) if holds), _PLAIN), -lesson.support


def is_condition(lesson: Worded) -> bool:
    """Whether it is a step that decides if the job may be done."""
    text = lesson.text
    return lesson.section == "Approach" and bool(_DECIDES.search(text) or _FORBIDS.search(text))


def is_plain(lesson: Worded) -> bool:
    """Whether it is a step with no condition."""
    return precedence(lesson)[0] == _PLAIN


def bullet(lesson: Worded) -> str:
    """A person's word needs no support, and 0 means that the support is not known."""
    is_learned = lesson.section in ("Approach", "Reflect") and not lesson.protected
    if is_learned and 0 < lesson.support <= _THIN_SUPPORT:
        return f"- {lesson.text} (seen only {'once' if lesson.support == 1 else 'twice'})"
    return f"- {lesson.text}"
