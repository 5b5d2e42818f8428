"""Whether a rule repeats another, takes its place, or may conflict with it.

When unsure, both rules stand.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from openviking.domain.patterns import regex
from openviking.domain.phrasing import (
    EMPTY,
    are_alternatives,
    differ_in_amount,
    differ_in_choice,
    differ_in_negation,
    family_of,
    is_chosen,
    is_number,
    phrasing,
    rejections,
    split_conditions,
    swapped_place,
)
from openviking.domain.text import terms

_NEGATION = regex(
    r"\b(?:never|not|no more|no longer|no|don'?t|avoid|stop|instead of|rather than)\b"
)
_CLAUSE_END = regex(r"[,;:.!?] | - | but |\n")
_TOKEN = regex(r"[^\s`'\"“”(),;:]+")
_EMPTY = regex(rf"{EMPTY.pattern}|\b(?:again|anymore|now|here|must)\b")
_RELATIONS = ("to", "from", "for", "with", "in", "on")
_CHOOSING = ("use", "prefer", "with")
_MOST_UNSHARED = 6
_ALLOWING = regex(r"^\W*(?:(?:you|we) (?:may|can)|it(?: is|'s) (?:ok|okay|fine) to)\b")
_CONTRAST = regex(r"\b(?:instead of|rather than)\b")
# With one of these, an order holds only in some cases.
_LIMITING = frozenset({"only", "if", "when", "unless", "except", "until", "after"})
_USING_WORDS = ("use", "prefer", "run")
_USING = regex(rf"\W*(?:{'|'.join(_USING_WORDS)}) (?!of\b)")

Clause = tuple[str, ...]


@dataclass(frozen=True)
class Demands:
    wanted: tuple[Clause, ...]
    unwanted: tuple[Clause, ...]


@dataclass(frozen=True)
class _Order:
    what: Clause = ()
    # Whether it says to use that, and whether only in some cases.
    is_choice: bool = False
    is_limited: bool = False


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
    return a == b or phrasing(a).tokens == phrasing(b).tokens != ()


def amends(new: str, old: str) -> bool:
    """Whether they differ in nothing but one amount or one negation."""
    ours, theirs = phrasing(new), phrasing(old)
    return differ_in_amount(ours, theirs) or differ_in_negation(ours, theirs)


def chooses_otherwise(new: str, old: str) -> bool:
    return differ_in_choice(phrasing(new), phrasing(old))


def overturns(new: str, old: str) -> bool:
    """Whether it amends the old rule, or makes another choice in the very same words."""
    ours, we_reject = rejections(phrasing(new))
    theirs, they_reject = rejections(phrasing(old))
    if amends(new, old) or differ_in_negation(ours, theirs) or differ_in_choice(ours, theirs):
        return True
    place = swapped_place(ours, theirs)
    return place is not None and (theirs.at(place) == we_reject or ours.at(place) == they_reject)


def are_for_other_cases(a: str, b: str) -> bool:
    """Whether they ask for different things under different conditions."""
    (our_case, ours), (their_case, theirs) = split_conditions(a), split_conditions(b)
    return our_case != their_case and ours != theirs


def may_conflict(a: str, b: str) -> bool:
    """It only ever shows a pair to a person, so it may be wrong."""
    ours, theirs = demands(a), demands(b)
    if _forbids(ours, theirs) or _forbids(theirs, ours):
        return True
    our_words, their_words = phrasing(a), phrasing(b)
    # A page compares every pair of rules, so the unlike ones must cost little.
    if len({*our_words.tokens} ^ {*their_words.tokens}) > _MOST_UNSHARED:
        return False
    if overturns(a, b):
        return True
    place = swapped_place(our_words, their_words)
    if place is not None and is_number(our_words.at(place)):
        return is_number(their_words.at(place))
    if place is not None and not ours.unwanted and is_chosen(our_words, place):
        return our_words.at(place - 1) != "in" or place == len(our_words.tokens) - 1
    is_other_choice = any(_is_other_choice(x, y) for x in ours.wanted for y in theirs.wanted)
    return is_other_choice and not are_for_other_cases(a, b)


def contradicts(a: str, b: str) -> bool:
    """Whether they surely cannot both be kept. One is then not told, so it must be right."""
    are_alike = len({*phrasing(a).tokens} ^ {*phrasing(b).tokens}) <= _MOST_UNSHARED
    if (are_alike and overturns(a, b)) or _asks_for_banned(a, b) or _asks_for_banned(b, a):
        return True
    ours, theirs = _order_in(a), _order_in(b)
    is_choice = ours.is_choice and theirs.is_choice and _is_other_choice(ours.what, theirs.what)
    return is_choice and not are_for_other_cases(a, b)


def topics(rule: str) -> set[str]:
    """Two rules that say the same, or contradict each other, have one of these in common."""
    stems = set(terms(_NEGATION.sub("", _EMPTY.sub("", rule.lower()))))
    return set(map(family_of, stems - {*_USING_WORDS} or stems))


def gist(rule: str) -> tuple[tuple[Clause, ...], ...]:
    """What it asks for and what it forbids. Two wordings of one rule may have the same."""
    own = demands(rule)
    both = (tuple(map(_object, own.wanted)), tuple(map(_object, own.unwanted)))
    return both if any(both) else ()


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


@lru_cache(maxsize=2048)
def _order_in(rule: str) -> _Order:
    """Its opening clause, unless that has a negation. A later one may depend on a condition."""
    first = _CLAUSE_END.split(_EMPTY.sub("", rule.lower().replace("’", "'")).lstrip(" ,:"))[0]
    order = _CONTRAST.split(_ALLOWING.sub("", first))[0]
    if _NEGATION.search(order):
        return _Order()
    using = _USING.match(order)
    what = _tokens(order[using.end() :] if using else order)
    return _Order(what, bool(using), not _LIMITING.isdisjoint(order.split()))


def _asks_for_banned(rule: str, other: str) -> bool:
    """A rule that only mentions the thing, as "npm is banned" does, does not ask for it."""
    order = _order_in(rule)
    is_for_all = order.is_choice and not order.is_limited
    for clause in demands(other).unwanted:
        banned = clause[1:] if clause[0] in _USING_WORDS else clause
        if banned and (order.what[: len(banned)] if is_for_all else order.what) == banned:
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
    return are_alternatives(*pair)
