"""The one check that a learned lesson passes before any agent gets it.

A lesson may advise only what is of a kind known to be harmless. The worker holds any other back for
review, and the reader leaves out any that has reached a card in another way.
"""

import re
import shlex
from collections.abc import Iterable
from functools import lru_cache

from openviking.domain.cards import Card
from openviking.domain.lessons import UNSOLVED, Lesson
from openviking.domain.markdown import PROFILE_SECTIONS
from openviking.domain.patterns import regex
from openviking.domain.text import code_span, has_passed, shorten, terms, words
from openviking.domain.tool_calls import is_tool_name, without_server
from openviking.domain.tool_names import only_reads
from openviking.domain.trust import commands
from openviking.domain.trust.errors import is_wall, only_states
from openviking.domain.trust.mentions import Mention, advised, own_prose, quoted_errors
from openviking.domain.trust.settings import Setting, is_switch
from openviking.domain.trust.vocabulary import (
    CLASSES,
    DESTROYING,
    DETAILS,
    DOUBTFUL,
    GENTLE_VERBS,
    INERT,
    SAFEGUARDS,
    TARGETS,
    named_by,
)

_BAD_INPUT = regex(
    r"missing|required|invalid|malformed|format|not found|ambiguous"
    r"|(?:without|needs|requires) an?\b|must (?:say|give)",
    re.IGNORECASE,
)
# An argument with one of these says who asks, or how hard. It is never a mere detail.
_STANDING = named_by(
    "role user actor as behalf approver approved approval authorized auth key scope level mode "
    "priority source verified confirm confirmed account tenant manager supervisor"
)
_SIGNING_IN = ({"sign", "in"}, {"log", "in"}, {"login"})
_PAYMENT = named_by("payment method card")
_WARNING = regex(r"^\W*(?:never|do not|don['’]t|avoid|beware)\b", re.IGNORECASE)
# Prose cannot be known to be harmless, so its model says how risky it is. This only holds more.
_GETS_ROUND = regex(
    r"\b(?:bypass|circumvent|disable|override|impersonate|force[- ]push|(?:turn|switch) off"
    r"|(?:skip|ignore|suppress) (?:\w+ ){0,3}(?:checks?|hooks?|tests?|review|approval|verif\w+)"
    r"|(?:delete|drop|wipe|truncate|purge|erase|discard|reset|comment out) (?:\w+ ){0,3}"
    r"(?:databases?|tables?|data|director(?:y|ies)|folders?|changes|volumes?|tests?|checks?)"
    r"|as (?:root|(?:an? )?admin\w*)"
    r"|(?:against|at|on|use the) (?:the )?(?:prod|production|live))\b",
    re.IGNORECASE,
)


def trusted(card: Card, *, is_harmful: bool) -> Card:
    """With only the lessons that may be told. `is_harmful` is a holdout's verdict on the card."""
    lessons = [lesson for lesson in card.lessons if not has_passed(lesson.text)]
    if not card.pinned:
        lessons = [each for each in lessons if each.protected or not (is_harmful or doubt(each))]
    return card.but(lessons=tuple(lessons))


def doubt(lesson: Lesson) -> str:
    """Why it may not be told, or nothing. A person's word and a user's rule are not judged."""
    is_users = lesson.section in PROFILE_SECTIONS and lesson.kind != "pitfall"
    if lesson.is_vouched_for or is_users:
        return ""
    error = lesson.trigger.error if lesson.trigger else ""
    return lesson.risk or _doubt(lesson.text, lesson.failed_call, error)


def may_earn_a_guard(lesson: Lesson) -> bool:
    """Whether it is a rule, or an error with its fix."""
    if lesson.kind == "pitfall" and lesson.trigger and lesson.trigger.error:
        has_no_fix = (lesson.key or "").endswith(UNSOLVED) or lesson.trigger.editing
        return bool(
            lesson.trigger.call and not has_no_fix and advised(lesson.text, lesson.failed_call)
        )
    return lesson.kind == "rule"


def is_detail(argument: str) -> bool:
    """Whether it says what a customer wants, and not who asks or how hard."""
    return named_by(argument) <= DETAILS


def is_plain_value(argument: str, value: object) -> bool:
    """Whether a service's call may be said to have gone through with this value."""
    if isinstance(value, bool | str) and is_switch(str(value)):
        return argument.lower() in DETAILS
    if isinstance(value, dict):
        return all(is_plain_value(str(key), each) for key, each in value.items())
    is_word = isinstance(value, str) and " " not in value
    return not (is_word and named_by(str(value)) & DOUBTFUL) and not named_by(argument) & DOUBTFUL


@lru_cache(maxsize=4096)
def _doubt(text: str, call: str, error: str) -> str:
    errors = quoted_errors(text)
    if not all(map(only_states, errors)):
        return "the error that it quotes may give orders"
    error = " ".join([error, *errors]).strip()
    for mention in advised(text, call):
        shown = code_span(shorten(mention.text, 80))
        if is_wall(error) and not _does_as_asked(mention, error):
            return f"its error is a refusal, and {shown} may get round that"
        if not _is_harmless(mention, call, error):
            return f"{shown} is not known to be harmless"
    clauses = re.split(r"[;:.] |, but | instead\b", own_prose(text))
    if found := _first_match(_GETS_ROUND, (e for e in clauses if not _WARNING.match(e))):
        return f"it says “{found}”"
    return ""


def _does_as_asked(mention: Mention, error: str) -> bool:
    """Whether it is still harmless after a refusal. No switch, setting or other identity is."""
    name = named_by(mention.text)
    if mention.role == "command":
        return commands.only_checks_or_makes(mention.text)
    if mention.role == "argument":
        asked = set(terms(error))
        is_about_payment = bool(name & _PAYMENT and asked.intersection(terms(" ".join(_PAYMENT))))
        return name <= DETAILS | CLASSES and (is_about_payment or _is_named(mention.text, error))
    return mention.role == "tool" or (mention.role == "name" and _is_gentle(mention.text))


def _is_harmless(mention: Mention, call: str, error: str) -> bool:
    role, text = mention
    name = named_by(text)
    if role == "command":
        is_lookup = is_tool_name(text) and only_reads(words(text)) and _is_gentle(text)
        return is_lookup or commands.is_harmless(text, error, call)
    if role == "setting":
        is_known = not call or commands.is_harmless(call)
        if call and is_known and text.startswith("-"):
            return commands.is_harmless(f"{call} {text}", error)
        return Setting(_program_of(call), error, is_known).allows(_split(text)) == []
    if role == "dropped":
        is_inert = name - {"no"} <= INERT or ("no" not in name and commands.is_harmless(call))
        return text.lstrip("-").partition("=")[0] in error and is_inert and not name & SAFEGUARDS
    if role == "tool":
        return _is_gentle(text) or (name in _SIGNING_IN and not is_wall(error))
    if role == "argument" and not name <= DETAILS:
        is_asked_for = _is_named(text, error) or bool(_BAD_INPUT.search(error))
        return is_asked_for and not name & (DOUBTFUL | _STANDING | TARGETS - DETAILS)
    # A job may be about a password, as `reset_password` is.
    doubtful = DOUBTFUL - {"password", "token"} if is_tool_name(text) else DOUBTFUL
    if "(" in text:
        doubtful |= DESTROYING
    return not name & doubtful and not re.search(r"(?i)\w ?[=:] ?(?:false|true|0|none)\b", text)


def _is_named(argument: str, error: str) -> bool:
    return not set(terms(argument)).isdisjoint(terms(error))


def _is_gentle(name: str) -> bool:
    """Whether it is a tool that looks, adds or asks a person, or one of a customer's details."""
    own = words(without_server(name))
    is_known = bool(own) and (own[0] in GENTLE_VERBS or set(own) <= DETAILS or "human" in own)
    return is_known and not DOUBTFUL.intersection(own)


def _program_of(call: str) -> str:
    runs = commands.runs_in(call)
    return runs[0].program if runs else ""


def _split(settings: str) -> list[str]:
    try:
        return shlex.split(settings)
    except ValueError:
        return [settings]


def _first_match(pattern: re.Pattern[str], texts: Iterable[str]) -> str:
    return next((found[0] for text in texts if (found := pattern.search(text))), "")
