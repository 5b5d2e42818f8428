"""A rule as a row of tokens, and the single changes that turn one rule into its successor.

The lists name what is known to be such a change. A word that they miss keeps both rules.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from openviking.domain.patterns import regex
from openviking.domain.text import terms

# They say that a rule lasts, or where, and are no part of what it asks.
EMPTY = regex(
    r"\b(?:from now on|(?:going|moving) forward|in (?:the )?future|make sure(?: to)?"
    r"|(?:in|for) (?:this|our) (?:repo(?:sitory)?|project|codebase)|remember(?: to| that)?"
    r"|always|ever|please|(?:the )?user (?:prefers|wants))\b",
    re.IGNORECASE,
)
NOT = "not"
_NEGATION = regex(
    r"\b(?:never|do(?:es)?(?: not|n'?t)|no (?:more(?! than)|longer(?! than))|instead of"
    r"|rather than)\b(?![-=])",
    re.IGNORECASE,
)
_SHORT_NOT = regex(r"\b(can)(?:not|'t)\b|\b(must|should|is|are)n't\b", re.IGNORECASE)
_NUMBER = regex(r"[$€£¥]?\d+(?:[.,:]\d+)*%?")
# A count, a price or a share. A larger bare number may be a year, a port or a code.
_SMALL = regex(r"\d\d?|[a-z]+|[$€£¥].*|.*%")
_TOKEN = regex(rf"{_NUMBER.pattern}|[,;:]|[.!?](?=\s|$)|[^\s`\"“”(),;:]*[^\s`\"“”(),;:.!?]")
_CLAUSE_ENDS = frozenset(",;:.!?")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ARTICLES = _set("a an the")
_NUMBER_WORDS = _set("one two three four five six seven eight nine ten twelve once twice")
_SUBORDINATING = _set("if when whenever unless until while where who whose which that because")
_PREPOSITIONS = _set("in on for at with to of by from per off before after")
# These open the part of a rule that says where it holds.
_PLACING = _SUBORDINATING | _set("in on for inside under during except")
# A rule's own "not" follows one of these, or opens a clause.
_BEFORE_NOT = _set("we you i must should may can will is are")
# Of two limits with one consequence, one leaves the other nothing to say.
_LIMITS = _set("within under over above below than least most max maximum min minimum < > <= >=")
_GIVING = _set(
    "is are be use get gets give allow charge cost costs wait retry keep require requires need"
    " needs offer take takes every ="
)
_UNITS = _set(
    "ms s seconds minute minutes hour hours day days week weeks month months year years times"
    " spaces characters chars columns lines words sentences percent dollars euros kb mb gb"
)
_CHOOSING = _set("use prefer with in target")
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


class Phrasing(NamedTuple):
    tokens: tuple[str, ...]
    # The positions of the tokens that open a clause.
    starts: frozenset[int]

    def at(self, place: int) -> str:
        return self.tokens[place] if 0 <= place < len(self.tokens) else ""

    def lead_up(self, place: int) -> tuple[str, ...]:
        """The tokens of its clause that precede this one."""
        return self.tokens[max(each for each in self.starts if each <= place) : place]

    def ends_phrase(self, place: int) -> bool:
        following = self.at(place + 1)
        return not following or place + 1 in self.starts or following in _PREPOSITIONS | _PLACING

    def without(self, place: int, count: int = 1) -> "Phrasing":
        starts = (each if each <= place else max(place, each - count) for each in self.starts)
        return Phrasing(self.tokens[:place] + self.tokens[place + count :], frozenset(starts))


@lru_cache(maxsize=2048)
def phrasing(rule: str) -> Phrasing:
    """Only articles, punctuation, the case of plain words and ways to say "not" are lost."""
    text = _SHORT_NOT.sub(r"\1\2 not", EMPTY.sub("", rule.replace("’", "'")))
    tokens: list[str] = []
    starts = {0}
    for token in _TOKEN.findall(_NEGATION.sub(NOT, text)):
        is_first = len(tokens) in starts
        # "Plan A" names something.
        is_name = token == "A" and not is_first
        if token in _CLAUSE_ENDS:
            starts.add(len(tokens))
        elif is_first and token.lower() == "no":
            tokens.append(NOT)
        elif is_name or token.lower() not in _ARTICLES:
            tokens.append(token.casefold() if token.isalpha() else token)
    return Phrasing(tuple(tokens), frozenset(starts))


def swapped_place(a: Phrasing, b: Phrasing) -> int | None:
    """The position of the only token in which they differ."""
    if len(a.tokens) != len(b.tokens):
        return None
    places = [n for n, pair in enumerate(zip(a.tokens, b.tokens, strict=True)) if len({*pair}) > 1]
    return places[0] if len(places) == 1 else None


def is_number(token: str) -> bool:
    return token in _NUMBER_WORDS or bool(_NUMBER.fullmatch(token))


def differ_in_amount(a: Phrasing, b: Phrasing) -> bool:
    place = swapped_place(a, b)
    return place is not None and _is_amount(a, place) and _is_amount(b, place)


def differ_in_negation(a: Phrasing, b: Phrasing) -> bool:
    """A "not" in a condition makes another case, as in "if the box is not open"."""
    shorter, longer = sorted((a, b), key=lambda each: len(each.tokens))
    for place, token in enumerate(longer.tokens):
        if token == NOT and longer.without(place).tokens == shorter.tokens:
            lead_up = longer.lead_up(place)
            is_own = not lead_up or lead_up[-1] in _BEFORE_NOT
            return is_own and _SUBORDINATING.isdisjoint(lead_up)
    return False


def differ_in_choice(a: Phrasing, b: Phrasing) -> bool:
    """Whether each asks for another of some known alternatives."""
    place = swapped_place(a, b)
    if place is None or NOT in a.lead_up(place) or not is_chosen(a, place):
        return False
    return are_alternatives(*terms(f"{a.at(place)} {b.at(place)}"))


def are_alternatives(*stems: str) -> bool:
    return len(stems) == 2 and any(known.issuperset(stems) for known in _ALTERNATIVES)


def family_of(stem: str) -> str:
    """It is the same for any two alternatives, and for any two numbers."""
    if is_number(stem):
        return "0"
    return next((min(known) for known in _ALTERNATIVES if stem in known), stem)


def is_chosen(rule: Phrasing, place: int) -> bool:
    """Whether the token is what the rule picks, and no part of a condition."""
    lead_up = rule.lead_up(place)
    return bool(lead_up) and lead_up[-1] in _CHOOSING and not _is_condition(lead_up)


@lru_cache(maxsize=2048)
def rejections(rule: Phrasing) -> tuple[Phrasing, str]:
    """Split "Use pnpm, not npm" into the rule "Use pnpm" and what it rejects."""
    for place in range(2, len(rule.tokens) - 1):
        is_contrast = rule.at(place) == NOT and rule.at(place - 1) not in _BEFORE_NOT
        if is_contrast and rule.ends_phrase(place + 1):
            return rule.without(place, 2), rule.at(place + 1)
    return rule, ""


def split_conditions(rule: str) -> tuple[frozenset[str], frozenset[str]]:
    """The stems that say where the rule holds, and the others."""
    said = phrasing(rule)
    where: set[str] = set()
    what: set[str] = set()
    for place, token in enumerate(said.tokens):
        is_placed = not _PLACING.isdisjoint(said.lead_up(place))
        (where if is_placed else what).update(terms(token))
    return frozenset(where), frozenset(what)


def opens_with_condition(text: str) -> bool:
    return phrasing(text).at(0) in _PLACING


def is_quantity(rule: Phrasing, place: int) -> bool:
    """Whether a number says how much, even in a report of what went wrong."""
    token = rule.at(place)
    has_unit = rule.at(place + 1) in _UNITS or token.strip("%$€£¥") != token
    return is_number(token) and (has_unit or _is_amount(rule, place))


def _is_condition(lead_up: tuple[str, ...]) -> bool:
    return lead_up[0] in _PLACING | _PREPOSITIONS or not _SUBORDINATING.isdisjoint(lead_up)


def _is_amount(rule: Phrasing, place: int) -> bool:
    """Whether a number says how much. In "Tier 2" or "for 2 guests" it says which case."""
    if not (place and is_number(rule.at(place))):
        return False
    before = rule.at(place - 1)
    if before in _LIMITS or (rule.at(place - 2), before) == ("up", "to"):
        return True
    lead_up = rule.lead_up(place)
    if NOT in lead_up or (lead_up and _is_condition(lead_up)):
        return False
    if rule.at(place + 1) in _UNITS:
        return rule.ends_phrase(place + 1)
    if before in _GIVING and not rule.at(place + 1).startswith("-"):
        return before in ("is", "are", "be", "=") or bool(_SMALL.fullmatch(rule.at(place)))
    has_sign = rule.at(place).strip("%$€£¥") != rule.at(place)
    is_version = rule.at(place - 2) in ("use", "target") and rule.at(place).count(".") in (1, 2)
    is_setting = before == "to" and not {"set", "limit", "default"}.isdisjoint(lead_up)
    return (has_sign or is_version or is_setting) and rule.ends_phrase(place)
