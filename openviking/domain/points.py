"""Whether two remarks make one point, take opposite sides on it, or are about two cases.

When unsure they are about two cases, so that neither replaces the other.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from openviking.domain.edits import decisive
from openviking.domain.instructions.stances import NEVER
from openviking.domain.phrasing import NOT, is_quantity, phrasing, split_conditions
from openviking.domain.text import terms

_BAN = re.compile(rf"(?:\b|(?=[^a-z])){NEVER}", re.IGNORECASE)
_NEGATIONS = frozenset({NOT, "no", "t"})


class Point(NamedTuple):
    # Its words, with the numbers that name a case, as in "Tier 2".
    subject: frozenset[str]
    # Its amounts, and the words that turn or bound it.
    stance: frozenset[str]
    # The subject less its first word, which may be an "always" that we do not know.
    rest: frozenset[str]


@lru_cache(maxsize=50_000)
def point_of(text: str) -> Point:
    text = _BAN.sub(" never ", text)
    said = phrasing(text)
    amounts = {each for place, each in enumerate(said.tokens) if is_quantity(said, place)}
    others = " ".join(each for each in said.tokens if each not in amounts)
    found = terms(others)
    turning = decisive(others)
    stance = {each for each in turning if each.isalpha() and each in found}
    # A negation in a condition makes another case.
    if NOT in split_conditions(text)[0]:
        stance.discard(NOT)
    subject = frozenset({*found, *turning} - stance)
    if stance & _NEGATIONS:
        stance = stance - _NEGATIONS | {NOT}
    return Point(subject, frozenset(stance | amounts), subject - set(found[:1]))


def agree(a: Point, b: Point) -> bool:
    """One may have a word more. A word in place of another, or a number more, names a case."""
    differing = a.subject ^ b.subject
    is_named = any(each == NOT or not each.isalpha() for each in differing)
    return a.stance == b.stance and len(differing) <= 1 and not is_named


def conflict(a: Point, b: Point) -> bool:
    if a.stance == b.stance:
        return False
    ban, other = (a, b) if NOT in a.stance else (b, a)
    is_turned = ban.stance - other.stance == {NOT} and ban.rest == ban.subject == other.rest
    return a.subject == b.subject or is_turned
