"""Finds the rules of a long policy that a request or a lookup concerns.

No word is special here. A word counts for a rule as far as the policy's other rules lack it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from openviking.advice.lessons import ReadLesson
from openviking.domain.text import MAX_QUERY_CHARS, terms

# By a word: each rule that has it, as its place in a list of lessons and the word's share of it.
Subjects = dict[str, list[tuple[int, float]]]

# A rule is told if the words that a moment has make up this share of it, and of the best match.
_LEAST_SHARE, _NEAR_THE_BEST = 0.25, 0.4
# The share of a word that a learner chose for one rule alone.
_CHOSEN_WORD = 0.5
# Or if some rule is this near in meaning, and it is at least half as near. People's words are far
# from a policy's, so the right rule is among the ten nearest twice as often as it is the nearest.
_NEAR = 0.24
_WORDS_FOR_MEANING = 0.3


def subjects_of(rules: Mapping[int, ReadLesson]) -> Subjects:
    written = {place: _words(rule.text) for place, rule in rules.items()}
    chosen = {place: _words(rule.about) for place, rule in rules.items()}
    holders = Counter(word for place in rules for word in written[place] | chosen[place])
    rarity = {word: math.log((len(rules) + 1) / n, len(rules) + 1) for word, n in holders.items()}
    subjects: Subjects = defaultdict(list)
    for place in rules:
        size = math.hypot(*(rarity[word] for word in written[place]))
        shares = {word: rarity[word] * _CHOSEN_WORD for word in chosen[place]}
        for word in written[place]:
            shares[word] = max(rarity[word] / size, shares.get(word, 0))
        for word, share in sorted(shares.items()):
            subjects[word].append((place, round(share, 3)))
    return dict(subjects)


def rules_on(
    text: str,
    subjects: Subjects,
    lessons: Sequence[ReadLesson],
    similarities: Mapping[int, float],
) -> list[ReadLesson]:
    """Best first. `similarities` are in meaning, by the rules' places."""
    shares: dict[int, float] = defaultdict(float)
    for word in sorted(_words(text[:MAX_QUERY_CHARS])):
        for place, share in subjects.get(word, ()):
            shares[place] += share
    least = max(_LEAST_SHARE, _NEAR_THE_BEST * max(shares.values(), default=0))
    found = {place for place, share in shares.items() if share >= least}
    if (nearest := max(similarities.values(), default=0)) >= _NEAR:
        found |= {place for place, near in similarities.items() if 2 * near >= nearest}

    def rank(place: int) -> tuple[float, int]:
        return -similarities.get(place, 0) - _WORDS_FOR_MEANING * shares[place], place

    return [lessons[place] for place in sorted(found, key=rank)]


def _words(text: str) -> set[str]:
    return {term for term in terms(text) if len(term) > 1 and not term.isdecimal()}
