"""What a sentence forbids and what it asks for, in the words of a command.

Only an order in a known form counts. With a form that is missing here, a lesson is still told.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from openviking.domain.instructions.statements import SPAN, split_prose
from openviking.domain.phrasing import EMPTY
from openviking.domain.text import terms

# A command, a flag or a tool, as its words.
Call = tuple[str, ...]

NEVER = (
    r"(?:(?:never|do not|don['’]t|(?:must|should) (?:not|never)|avoid|niemals|nie|nunca|jamais"
    r"|no(?= us| ej)|não|non(?= us)|n['’](?=utilise)|никогда не|не)\b"
    r"|不要|禁止|切勿|不得|严禁|别|❌|🚫)"
)
USE = (
    r"(?:use|using|run|running|pass|call|us[ae]r?|uses|usare|ejecutes|execute|utilise[rz]?"
    r"|(?:ver|be)(?:wende|nutze)n?|использ\w+|запуска\w+|使用|运行|执行|用)"
    r"(?:\b|(?<![a-z]))"
)
_NAME = r"(?:`[^`]+`|(?a:-{0,2}[a-z][\w-]*))"
_NAMES = rf"(?P<names>{_NAME}(?:(?:,? (?:or|and|nor) |, (?=`)|/| ?[或、] ?){_NAME})*)"
_BANS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:^|[,，] ?|\band |\bbut )(?:you |we |请)?{NEVER} ?(?:ever |pas |jamais )?"
        rf"(?:{USE} ?(?:the |bare |plain )?|(?=`)){_NAMES}",
        rf"^{USE} (?:niemals|nie|nicht|kein\w*) {_NAMES}",
        rf"^{_NAMES} ?(?:[はを](?:使わない|使用しない|使用禁止|実行しない)\w*"
        r"|[을를은는] 사용하지 \w+"
        r"|(?:nicht|niemals|nie) (?:verwenden|benutzen)|is (?:forbidden|banned|not allowed))",
    )
]
_REPLACED = re.compile(
    rf"(?:\b(?:instead of|rather than|statt|anstatt|au lieu de|en lugar de|em vez de|вместо)"
    rf"|, not|而不是|而非) ?{_NAMES}",
    re.IGNORECASE,
)
_ORDER = re.compile(rf"(?:\b(?:{USE}|prefer|with|then)|使用|运行|执行) ?$", re.IGNORECASE)
_CLAUSE_END = r"[;；：（）()]|: | [-–] | ?— ?| (?=because |since |unless |except )"
_EXCEPTION = re.compile(r"\b(?:unless|except|only|without|until)\b|除非|除了", re.IGNORECASE)
# They add nothing to an order.
FILLER = frozenset(
    terms("use run running must directly here anymore again instead command code project repo")
)


class CallBan(NamedTuple):
    call: Call
    # The other words of its clause. It may hold only for the case that they describe.
    case: frozenset[str]


class Stance(NamedTuple):
    bans: tuple[CallBan, ...]
    # The code that it names with no warning, and the part of that which it says to run.
    named: tuple[Call, ...]
    ordered: tuple[Call, ...]


def clauses_of(sentence: str) -> list[str]:
    return split_prose(sentence, _CLAUSE_END)


def calls_in(code: str) -> list[Call]:
    """Each command of a line, without the variables that are set for it."""
    commands = (re.sub(r"^\s*(?:\w+=\S* +)+", "", each) for each in re.split(r"&&|[;|]", code))
    return [tuple(each.split()) for each in commands if each.strip()]


def is_case_of(call: Call, general: Call) -> bool:
    """Whether it runs that program, or has that flag, with those further words."""
    if general[0].startswith("-"):
        return set(general) <= set(call)
    if call[1:2] == ("-m",) and general[0] != call[0]:
        call = call[2:]
    rest = iter(call[1:])
    return call[:1] == general[:1] and all(word in rest for word in general[1:])


def is_warning(clause: str) -> bool:
    return bool(re.search(rf"(?:\b|(?=[^a-z])){NEVER}", SPAN.sub("", clause), re.IGNORECASE))


@lru_cache(maxsize=4096)
def stance(sentence: str) -> Stance:
    bans: list[CallBan] = []
    named: list[Call] = []
    ordered: list[Call] = []
    has_exception = _EXCEPTION.search(SPAN.sub("", sentence))
    # "In CI: never run it" holds only there.
    label = ""
    for clause in clauses_of(sentence):
        clause = " ".join(EMPTY.sub("", clause).split())
        found = next(filter(None, (each.search(clause) for each in _BANS)), None)
        replaced = None if found else _REPLACED.search(clause)
        rest = clause
        if found:
            rest = f"{clause[: found.start()]} {clause[found.end() :]}"
            # What follows a comma is most often what to do in its place.
            tail = re.split(r"[,，]", clause[found.end() :])[0]
            lead = "" if _ordered_in(clause[: found.start()]) else clause[: found.start()]
            bans += _bans(found["names"], f"{label} {lead} {tail}")
        elif replaced and not is_warning(clause):
            rest = clause[: replaced.start()]
            choice = re.search(rf"(?i)(?:^|[,，] ?)(?:we |请)?(?:{USE}|prefer|\w+ with)", rest)
            # After a bare word, the phrase may go on, as in "instead of make targets".
            tail = "" if replaced["names"].endswith("`") else clause[replaced.end() :]
            if choice:
                bans += _bans(replaced["names"], f"{label} {rest[: choice.start()]} {tail}")
        elif f"{clause}:" in sentence and " " in clause:
            label = clause
        for part in split_prose(rest, r"[,，]"):
            if not is_warning(part):
                named += [call for code in SPAN.findall(part) for call in calls_in(code)]
                ordered += _ordered_in(part)
    return Stance(() if has_exception else tuple(bans), tuple(named), tuple(ordered))


def _bans(names: str, case: str) -> list[CallBan]:
    words = frozenset(terms(case)) - FILLER
    spelled = (each.strip("`").split() for each in re.findall(_NAME, names, re.IGNORECASE))
    calls = (tuple(each) for each in spelled if each not in ([], ["or"], ["and"], ["nor"]))
    return [CallBan(call, words) for call in calls]


def _ordered_in(clause: str) -> list[Call]:
    spans = (each for each in SPAN.finditer(clause) if _ORDER.search(clause[: each.start()]))
    return [call for span in spans for call in calls_in(span[1])]
