"""Which cards and facts a prompt asks for, by its words and by its meaning.

No word is special here. A word counts for a card as far as that card, and no other, has it in its
name or in the requests that led to it.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Sized
from functools import partial
from typing import NamedTuple

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import CardId, LessonId, ReadLesson
from openviking.domain.entries import IndexEntry
from openviking.domain.text import MAX_QUERY_CHARS, SENTENCE_END, terms, word_count
from openviking.domain.tool_calls import is_tool_name

# The meaning of a prompt is that of its start.
MOST_EMBEDDED_CHARS = 1000
# A request comes early. What follows in a long prompt is a plan or a log, which names many jobs.
_MOST_SENTENCES = 12
_MOST_CARDS = 3
_MOST_FACTS = 3
# What a sentence's words must weigh to count for a card, and to be a hint of it. A word that only
# this card's name has weighs 1.
_LEAST_WEIGHT, _HINT_WEIGHT = 0.3, 0.6
# The share of a prompt's words that a card must have anywhere, to be on the prompt's subject.
_ON_SUBJECT = 0.25
# A prompt repeats an earlier request if that has this share of its words, and at least this many.
# They must be a quarter of that request.
_REPEATED_SHARE, _REPEATED_WORDS = 2 / 3, 3
_NEAR_CARD, _NEAR_RULE, _NEAR_FACT = 0.4, 0.55, 0.35
# Where all cards are on one subject, any talk of it is near them all. The nearest must then lead
# the card that is this many places behind it, by this much.
_BACKGROUND, _LEAD = 5, 0.2
# The more cards or rules there are, the likelier one matches by chance. For each crowd of this
# many, a match takes one more word, or this much more similarity, up to a limit.
_CROWD, _NEARER, _MOST_CROWDS = 32, 0.13, 3


class Nearness(NamedTuple):
    """How near a prompt is in meaning to the nearest cards and facts, from 0 to 1."""

    cards: Mapping[CardId, float]
    facts: Mapping[LessonId, float]


class Fit(NamedTuple):
    weight: float
    # Whether the words leave little doubt, or only point to the card.
    is_clear: bool


class PromptWords:
    def __init__(self, prompt: str) -> None:
        sentences = SENTENCE_END.split(prompt[:MAX_QUERY_CHARS])
        every = [own for each in sentences if (own := frozenset(terms(each)))]
        self.sentences = every[:_MOST_SENTENCES]
        self.all = frozenset[str]().union(*every)
        self._size = word_count(self.all)

    def fits(self, entries: Sequence[IndexEntry]) -> dict[int, Fit]:
        """By their places in `entries`, the cards that the words point to."""
        weights = _weights(entries, frozenset[str]().union(*self.sentences))
        taken: dict[int, set[str]] = {}
        for sentence in self.sentences:
            for place, words in _shared_out(sentence, weights).items():
                taken[place] = max(
                    words, taken.get(place, set()), key=partial(_sum, weights[place])
                )
        found = {}
        for place, own in weights.items():
            entry, words = entries[place], taken.get(place, set())
            weight = _sum(own, words)
            is_named = not words.isdisjoint(entry.name_terms.split())
            is_mostly_it = is_named and 2 * len(words) >= self._size
            if self._names_whole(entry) and self._is_on_subject(entry):
                found[place] = Fit(weight + 1, is_clear=True)
            elif self._repeats_request(entry) and max(weight, 1) >= _crowds(entries):
                found[place] = Fit(max(weight, 1), is_clear=True)
            elif is_mostly_it and weight >= _crowds(entries):
                found[place] = Fit(weight, is_clear=True)
            elif weight >= _HINT_WEIGHT and self._is_on_subject(entry):
                found[place] = Fit(weight, is_clear=False)
        return found

    def is_about(self, fact: ReadLesson, crowds: float) -> bool:
        """Whether a sentence has much in common with a rule or a fact, or names its subject."""
        own = set(terms(fact.text))
        if _is_learned_rule(fact):
            least = 2 + int(crowds)
            return any(len(e & own) >= max(least, _REPEATED_SHARE * len(e)) for e in self.sentences)
        # A policy's rule has many subjects, which `subjects.py` weighs.
        subjects = set() if fact.protected and fact.kind == "rule" else set(terms(fact.about))
        return any(
            sentence & subjects or len(sentence & own) >= max(2, min(len(sentence), len(own)) / 2)
            for sentence in self.sentences
        )

    def restates(self, fact: ReadLesson) -> bool:
        """Whether the user has just said most of a learned rule again, so the agent has it."""
        own = set(terms(fact.text))
        return _is_learned_rule(fact) and 2 * len(self.all & own) > len(own)

    def _is_on_subject(self, entry: IndexEntry) -> bool:
        held = "".join([entry.name_terms, entry.text_terms, *entry.requests])
        known = sum(f" {word} " in held for word in self.all)
        return known >= max(2, _ON_SUBJECT * self._size)

    def _names_whole(self, entry: IndexEntry) -> bool:
        name = set(entry.name_terms.split())
        return len(name) > 1 and any(name <= sentence for sentence in self.sentences)

    def _repeats_request(self, entry: IndexEntry) -> bool:
        least = max(_REPEATED_WORDS, _REPEATED_SHARE * len(self.all))
        requests = (each.split() for each in entry.requests)
        return any(len(self.all.intersection(e)) >= max(least, len(e) / 4) for e in requests)


def cards_asked_for(
    prompt: PromptWords, cards: Sequence[ReadCard], similarities: Mapping[CardId, float]
) -> dict[CardId, bool]:
    """Best first, each with whether it is clearly asked for.

    A hint is enough for a card that must precede a service's call. A command that goes wrong can
    be run again with its fix, but a refund cannot be taken back.
    """
    fits = prompt.fits([card.entry for card in cards])
    if (place := _nearest([similarities.get(card.id, 0) for card in cards])) is not None:
        weight = similarities[cards[place].id]
        fits[place] = Fit(weight + fits.get(place, Fit(0, False)).weight, is_clear=True)
    asked = [
        (cards[place].id, fit.is_clear)
        for place, fit in sorted(fits.items(), key=lambda each: -each[1].weight)
        if fit.is_clear or any(map(is_tool_name, cards[place].calls))
    ]
    return dict(asked[:_MOST_CARDS])


def facts_asked_for(
    prompt: PromptWords, facts: Sequence[ReadLesson], similarities: Mapping[LessonId, float]
) -> list[ReadLesson]:
    """The rules and facts on the prompt's subject, best first."""
    crowds = _crowds(facts)

    def is_near(fact: ReadLesson) -> bool:
        least = _NEAR_FACT if fact.kind == "fact" else _NEAR_RULE
        if not fact.protected:
            least += _NEARER * crowds
        return similarities.get(fact.id, 0) >= least

    def likeness(fact: ReadLesson) -> tuple[int, float]:
        return len(prompt.all.intersection(terms(fact.text))), similarities.get(fact.id, 0)

    found = [fact for fact in facts if is_near(fact) or prompt.is_about(fact, crowds)]
    found = [fact for fact in found if not prompt.restates(fact)]
    return sorted(found, key=likeness, reverse=True)[:_MOST_FACTS]


def _is_learned_rule(fact: ReadLesson) -> bool:
    """A project's rules are about its daily work, so these take more to bring up."""
    return fact.kind != "fact" and not fact.protected


def _crowds(rivals: Sized) -> float:
    return min(len(rivals) / _CROWD, _MOST_CROWDS)


def _nearest(similarities: Sequence[float]) -> int | None:
    """The place of the card that stands out, if one does."""
    ranked = sorted(similarities, reverse=True)
    if not ranked or ranked[0] < _NEAR_CARD + _NEARER * _crowds(ranked):
        return None
    if len(ranked) > _BACKGROUND and ranked[0] - ranked[_BACKGROUND] < _LEAD:
        return None
    return similarities.index(ranked[0])


def _sum(weights: Mapping[str, float], words: Collection[str]) -> float:
    return sum(weight for word, weight in weights.items() if word in words)


def _weights(entries: Sequence[IndexEntry], words: Collection[str]) -> dict[int, dict[str, float]]:
    """For each card with any of the words: how usual each is for it, times its part of all use."""
    usual: dict[int, dict[str, float]] = {}
    everywhere: dict[str, float] = dict.fromkeys(words, 0)
    for place, entry in enumerate(entries):
        counts = Counter(word for word in "".join(entry.requests).split() if word in words)
        # The first request that has a word may have it by chance.
        shares = {word: (times - 1) / len(entry.requests) for word, times in counts.items()}
        shares |= {word: 1 for word in entry.name_terms.split() if word in words}
        if shares:
            usual[place] = shares
        for word, share in shares.items():
            everywhere[word] += share
    return {
        place: {word: share * share / everywhere[word] for word, share in own.items() if share}
        for place, own in usual.items()
    }


def _shared_out(
    sentence: frozenset[str], weights: Mapping[int, Mapping[str, float]]
) -> dict[int, set[str]]:
    """Give the words to the card that they weigh most for, and what is left to the next.

    A card leaves each word that would be enough for another card on its own.
    """
    taken: dict[int, set[str]] = {}
    left = set(sentence)
    waiting = {place for place, own in weights.items() if not sentence.isdisjoint(own)}

    def weight(place: int) -> float:
        return _sum(weights[place], left)

    while waiting and weight(best := max(sorted(waiting), key=weight)) >= _LEAST_WEIGHT:
        waiting.remove(best)
        taken[best] = left.intersection(weights[best])
        for word in taken[best]:
            if all(weights[other].get(word, 0) < _LEAST_WEIGHT for other in waiting):
                left.remove(word)
    return taken
