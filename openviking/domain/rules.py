"""Whether two rules say the same, or cannot both hold. When unsure, they are unrelated."""

import re
from dataclasses import dataclass
from functools import lru_cache

from openviking.domain.text import terms

_NEGATION = re.compile(
    r"\b(?:never|not|no more|no longer|no|don'?t|avoid|stop|instead of|rather than)\b"
)
_CLAUSE_END = re.compile(r"[,;:.!?] | - | but |\n")
_TOKEN = re.compile(r"[^\s`'\"“”(),;:]+")
# They say that a rule lasts, or where, and are no part of what it asks.
_EMPTY = re.compile(
    r"\b(?:from now on|(?:going|moving) forward|in (?:the )?future|make sure(?: to)?"
    r"|(?:in|for) (?:this|our) (?:repo(?:sitory)?|project|codebase)|remember(?: to| that)?"
    r"|always|ever|again|anymore|now|here|must|please|(?:the )?user (?:prefers|wants))\b"
)
_RELATIONS = ("to", "from", "for", "with", "in", "on")
_CHOOSING = ("use", "prefer", "with")
# A project has one of each set.
_ALTERNATIVES = [
    set(terms(names))
    for names in (
        "npm pnpm yarn bun",
        "pip uv poetry pipenv conda pdm",
        "tabs spaces",
        "single double",
        "jest vitest mocha",
        "pytest unittest",
        "maven gradle",
        "rebase merge squash",
    )
]

Clause = tuple[str, ...]


@dataclass(frozen=True)
class Demands:
    wanted: tuple[Clause, ...]
    unwanted: tuple[Clause, ...]


@lru_cache(maxsize=2048)
def demands(rule: str) -> Demands:
    wanted: list[Clause] = []
    unwanted: list[Clause] = []
    for clause in _CLAUSE_END.split(_EMPTY.sub("", rule.lower().replace("’", "'"))):
        first, *negated = _NEGATION.split(clause)
        wanted.append(_tokens(first))
        unwanted += map(_tokens, negated)
    return Demands(tuple(filter(None, wanted)), tuple(filter(None, unwanted)))


def says_the_same(a: str, b: str) -> bool:
    return a == b or (demands(a) == demands(b) != Demands((), ()))


def contradicts(a: str, b: str) -> bool:
    ours, theirs = demands(a), demands(b)
    if _forbids(ours, theirs) or _forbids(theirs, ours):
        return True
    return any(_is_other_choice(x, y) for x in ours.wanted for y in theirs.wanted)


def bears_out(said: str, rule: str) -> bool:
    """Whether the user's words hold all that the rule asks for, and all that it forbids."""
    ours, theirs = demands(rule), demands(said)

    def words(clauses: tuple[Clause, ...]) -> set[str]:
        return {token for clause in clauses for token in clause} - {*_RELATIONS, *_CHOOSING}

    is_enough = len(words(ours.wanted + ours.unwanted)) > 1 or ours == theirs != Demands((), ())
    return (
        is_enough
        and words(ours.wanted) <= words(theirs.wanted)
        and words(ours.unwanted) <= words(theirs.unwanted)
    )


def _tokens(text: str) -> Clause:
    """Words are stemmed. Names such as `.env.example` stay whole."""
    found: list[str] = []
    for token in _TOKEN.findall(text):
        name = token.rstrip(".!?")
        if name.isalpha():
            found += terms(name, keep=_RELATIONS)
        elif any(map(str.isalnum, name)):
            found.append(name)
    return tuple(found)


def _forbids(ours: Demands, theirs: Demands) -> bool:
    """Whether one forbids the very thing that the other opens by asking for."""
    for unwanted in map(_object, ours.unwanted):
        for wanted in map(_object, theirs.wanted):
            if unwanted and wanted[: len(unwanted)] == unwanted:
                return True
    return False


def _object(clause: Clause) -> Clause:
    return clause[1:] if clause[0] in _CHOOSING else clause


def _is_other_choice(a: Clause, b: Clause) -> bool:
    """Whether they are the same but for a number, or for one of some known alternatives."""
    differing = [place for place, pair in enumerate(zip(a, b, strict=False)) if pair[0] != pair[1]]
    if len(a) != len(b) or len(differing) != 1:
        return False
    place = differing[0]
    pair = {a[place], b[place]}
    if all(re.fullmatch(r"[\d.]+%?", each) for each in pair):
        return True
    return any(pair <= known for known in _ALTERNATIVES)
