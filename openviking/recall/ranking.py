"""Putting candidates in order, and judging which are relevant. It is pure.

Scores depend only on the query and its candidates, never on other scopes or on the index's past.

Keyword and vector scores are added. Fusing their ranks was right less often on the recall
benchmark, and says nothing of relevance.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from openviking.advice.requests import PromptWords
from openviking.domain.entries import IndexEntry
from openviking.domain.text import terms, words
from openviking.results.memories import Explanation

MAX_QUERY_TERMS = 200

# The keywords' share of a score. Similarity in meaning has the rest.
_KEYWORD_SHARE = 0.3
# The most that sources and successes can move a score.
_EVIDENCE_SHARE = 0.04
# What is left of the score of a card that a holdout has shown to do harm.
_HARMFUL_SHARE = 0.5
# For a word in the name, in the requests and in the text.
_FIELD_WEIGHTS = (0.5, 0.25, 0.25)
# What a word counts for when every candidate has it, against 1 when only one has.
_COMMON_WORD = 0.1
# Below this, a memory that shares no word with the query is not a hit at all.
_NEAR = 0.2
_RELEVANT_SIMILARITY = 0.4
# A hit that leads three or more others by this much is not doubted for sharing only one word.
_CLEAR_LEAD = 0.1
_BEARING = 0.25


class Candidate(NamedTuple):
    # Its source's place among the reader's.
    source: int
    entry: IndexEntry
    similarity: float | None

    @property
    def key(self) -> tuple[int, int]:
        return self.source, self.entry.id


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    score: float
    keyword: float

    @property
    def entry(self) -> IndexEntry:
        return self.candidate.entry

    @property
    def similarity(self) -> float | None:
        return self.candidate.similarity


class Query:
    def __init__(self, text: str) -> None:
        self._text = text
        # Each term, spaced as in an entry, with the word that it came from.
        self.words: dict[str, str] = {}
        for word in dict.fromkeys(words(text)):
            for term in terms(word) if len(self.words) < MAX_QUERY_TERMS else ():
                self.words.setdefault(f" {term} ", word)
        self.terms = [term.strip() for term in self.words]

    @cached_property
    def _prompt(self) -> PromptWords:
        return PromptWords(self._text)

    def rank(self, candidates: Sequence[Candidate]) -> list[Ranked]:
        ranked = []
        keywords = self._keyword_scores([each.entry for each in candidates])
        for candidate, keyword in zip(candidates, keywords, strict=True):
            _, entry, similarity = candidate
            if not keyword and (similarity or 0) < _NEAR:
                continue
            if similarity is None:
                match = math.sqrt(keyword)
            else:
                match = _KEYWORD_SHARE * keyword + (1 - _KEYWORD_SHARE) * similarity
            evidence = math.log1p(entry.sources + entry.successes) / math.log1p(40)
            score = match * (1 - _EVIDENCE_SHARE * (1 - evidence))
            score *= _HARMFUL_SHARE if entry.harmful else 1
            ranked.append(Ranked(candidate, round(score, 4), keyword))
        return sorted(
            ranked, key=lambda each: (-each.score, each.candidate.source, each.entry.name)
        )

    def explain(self, hit: Ranked, among: Sequence[Ranked], *, is_fact: bool) -> Explanation:
        entry, similarity = hit.entry, hit.similarity
        fields = zip(("name", "requests", "text"), _fields(entry), strict=True)
        nearer = (
            None if similarity is None else sum((o.similarity or 0) > similarity for o in among)
        )
        relevant, reason = self._relevance(hit, among)
        if not relevant and is_fact and self._bears_on(hit):
            relevant, reason = True, "it is a fact on the query's subject"
        return Explanation(
            keyword=round(hit.keyword, 4),
            keyword_rank=1 + sum(o.keyword > hit.keyword for o in among) if hit.keyword else None,
            similarity=similarity and round(similarity, 4),
            vector_rank=None if nearer is None else nearer + 1,
            matched={f: [w for t, w in self.words.items() if t in held] for f, held in fields},
            sources=entry.sources,
            successes=entry.successes,
            relevant=relevant,
            reason=reason,
            harmful=entry.harmful,
        )

    def _bears_on(self, hit: Ranked) -> bool:
        """A fact is one line, so it takes less likeness than a card to be worth showing."""
        shared = set(self.terms).intersection("".join(_fields(hit.entry)).split())
        if hit.similarity is None:
            return bool(shared)
        return hit.similarity >= (_NEAR if shared else _BEARING)

    def _keyword_scores(self, entries: Sequence[IndexEntry]) -> list[float]:
        """From 0 to 1: half for where the query's words stand, and half for having all of them."""
        total = len(entries)
        fields = [_fields(entry) for entry in entries]
        placed, held = [0.0] * total, [0.0] * total
        everything = 0.0
        for term in self.words:
            # A word that one request in twenty has says little, for or against.
            shares = [
                {n: 1.0 for n, own in enumerate(fields) if term in own[0]},
                {
                    n: found / len(entries[n].requests)
                    for n, own in enumerate(fields)
                    if (found := own[1].count(term))
                },
                {n: 1.0 for n, own in enumerate(fields) if term in own[2]},
            ]
            for weight, holders in zip(_FIELD_WEIGHTS, shares, strict=True):
                worth = weight * _rarity(sum(holders.values()), total)
                for n, share in holders.items():
                    placed[n] += worth * math.sqrt(share)
            anywhere = {*shares[0], *shares[1], *shares[2]}
            worth = _rarity(len(anywhere), total)
            everything += worth or 1
            for n in anywhere:
                held[n] += worth
        if not self.words:
            return placed
        # Only a memory with nearly all of them gains much, as when the query quotes an error.
        pairs = zip(placed, held, strict=True)
        return [(a + b * (b / everything) ** 4) / (2 * len(self.words)) for a, b in pairs]

    def _relevance(self, hit: Ranked, among: Sequence[Ranked]) -> tuple[bool, str]:
        entry = hit.entry
        similarity = hit.similarity
        ours = set(self.terms)
        shared = ours.intersection("".join(_fields(entry)).split())
        # One word in common, such as a verb, is enough to make two short texts look alike.
        margin = 0.1 if len(shared) == 1 and len(ours) > 2 else -0.05 if len(shared) > 2 else 0
        others = [each.similarity or 0 for each in among if each is not hit]
        if len(others) > 2 and (similarity or 0) > max(others) + _CLEAR_LEAD:
            margin = min(margin, 0)
        if not ours:
            return False, "the query has no word to go by"
        if (similarity or 0) >= _RELEVANT_SIMILARITY + margin:
            return True, "it is near the query in meaning"
        name = set(entry.name_terms.split())
        if len(ours) == 1:
            is_alone = sum(bool(other.keyword) for other in among) == 1
            if shared and (shared <= name or is_alone):
                return True, "the query's one word is in its name, or in no other memory"
        is_far = similarity is not None and similarity < _NEAR
        if len(shared) > 1 and (shared == ours or (len(shared) > len(ours) / 2 and not is_far)):
            return True, "it has most of the query's words"
        if len(name) > 1 and name <= ours:
            return True, "the query has all the words of its name"
        for request in (set(each.split()) for each in entry.requests):
            if len(request & ours) >= max(2, 0.6 * len(request)) and not is_far:
                return True, "the query has most of the words of a request that led to it"
        fit = self._prompt.fits([each.entry for each in among]).get(among.index(hit))
        if fit and fit.is_clear:
            return True, "the query asks for its job"
        return False, "it is neither near in meaning nor close in its words"


def _fields(entry: IndexEntry) -> tuple[str, str, str]:
    return entry.name_terms, "".join(entry.requests), entry.text_terms


def _rarity(holders: float, total: int) -> float:
    """BM25's inverse document frequency among the candidates, scaled to at most 1."""

    def idf(found: float) -> float:
        return math.log(1 + (total - found + 0.5) / (found + 0.5))

    return max(_COMMON_WORD, idf(max(1, holders)) / idf(1)) if holders else 0
