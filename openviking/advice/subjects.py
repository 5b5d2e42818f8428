"""Finds the rules of a long policy that a request or a lookup concerns.

No word is special here. A word counts for a rule as far as the policy's other rules lack it.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from openviking.advice.lessons import ReadLesson
from openviking.domain.text import MAX_QUERY_CHARS, terms

# By a word: each rule that has it, as its place in a list of lessons and the word's share of it.
Subjects = dict[str, list[tuple[int, float]]]

_LEAST_SCORE = 0.25
_NEAR_THE_BEST = 0.4
# What a similarity in meaning adds, for each tenth above the first of these.
_NEAR, _FOR_NEARNESS = 0.25, 2.5


def subjects_of(rules: Mapping[int, ReadLesson]) -> Subjects:
    words = {place: _words(rule.text) for place, rule in rules.items()}
    holders: dict[str, list[int]] = defaultdict(list)
    for place, own in words.items():
        for word in own:
            holders[word].append(place)
    rarity = {word: math.log((len(rules) + 1) / len(own)) for word, own in holders.items()}
    sizes = {place: math.hypot(*(rarity[word] for word in own)) for place, own in words.items()}
    return {
        word: [(place, round(rarity[word] / sizes[place], 3)) for place in own]
        for word, own in sorted(holders.items())
    }


def rules_on(
    text: str,
    subjects: Subjects,
    lessons: Sequence[ReadLesson],
    similarities: Mapping[int, float],
) -> list[ReadLesson]:
    """Best first. `similarities` are in meaning, by the rules' places."""
    scores: dict[int, float] = defaultdict(float)
    for word in _words(text[:MAX_QUERY_CHARS]):
        for place, share in subjects.get(word, ()):
            scores[place] += share
    for place, similarity in similarities.items():
        scores[place] += max(0, similarity - _NEAR) * _FOR_NEARNESS
    least = max(_LEAST_SCORE, _NEAR_THE_BEST * max(scores.values(), default=0))
    best = sorted(scores, key=lambda place: (-round(scores[place], 3), place))
    return [lessons[place] for place in best if scores[place] >= least]


def _words(text: str) -> set[str]:
    return {term for term in terms(text) if len(term) > 1 and not term.isdecimal()}
