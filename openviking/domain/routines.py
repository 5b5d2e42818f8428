"""What a user asks for again and again, in their own words.

Sentences are grouped by a phrase that they share, which needs no knowledge of the language. What a
request means shows in what the agent then did: that tells it from a mere "go on", and shows when
two wordings are one request. Vectors would need a download: the default model is English, and the
smallest multilingual one that was tried has 470 MB.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, lru_cache
from itertools import pairwise

from openviking.domain.digests import digest
from openviking.domain.handbook import RepeatedRequest
from openviking.domain.instructions.comparison import has_negation
from openviking.domain.lessons import Lesson
from openviking.domain.sentences import without_lead_in
from openviking.domain.text import terms, word_count
from openviking.domain.trajectories import Asked, Source

_CLAUSE_END = re.compile(r"[,;:.!?] |[，；、：。！？]| [-–—] |[()（）]")
_PATH = re.compile(r"[!-~]*/[!-~]*[./][!-~]*\w")
_NOT = re.compile(r"(?i:\b(?:not|nicht|kein\w*|pas|non|não|niet|nie|не)\b)|[不别勿]|ない|ません")
FEWEST_SESSIONS = 3
_MOST_WORDINGS = 3
_MOST_PHRASES = 500
# In a long history, anything is said a few times. A habit shows in one of this many sessions.
_RARE = 50
# A word belongs to a request if it stood near its phrase in this share of the sessions.
_USUAL = 0.3
# A wording is worth the shares of its usual words, less this for each word.
_WORD_COST = 0.2
# A clause with fewer words may be any acknowledgement, unless it leads to calls of its own.
_WORDS_OF_A_REQUEST = 2.5
# A call is a request's own if it followed that so often that chance would do so this seldom.
_BY_CHANCE = 0.001
# It takes this many sentences to know that a user does not begin them with a capital.
_KNOWN_STYLE = 30

Phrase = frozenset[str]


@dataclass(frozen=True)
class _Sentence:
    # Its place among all, the oldest first.
    number: int
    asked: Asked
    source: Source
    is_negated: bool
    clauses: Sequence[Phrase]
    phrases: frozenset[Phrase]

    @cached_property
    def terms(self) -> Phrase:
        return frozenset[str]().union(*self.clauses)


@dataclass(frozen=True)
class _History:
    """How many sentences there are, over what time, and how many have each word or call."""

    sentences: int
    span: timedelta
    terms: Counter[str]
    after: Counter[str]
    led_to: Counter[str]


@dataclass
class _Group:
    """The sentences that have one phrase, all with a "not" or all without."""

    phrase: Phrase
    sentences: Sequence[_Sentence]
    opposites: Sequence[_Sentence]
    history: _History

    @cached_property
    def _times(self) -> Counter[str]:
        """The sessions that had each word."""
        said = {(term, each.source.session) for each in self.sentences for term in each.terms}
        return Counter(term for term, _ in said)

    def _usual(self, fewest: int) -> Phrase:
        least = max(fewest, _USUAL * _sessions(self.sentences))
        return frozenset(term for term, times in self._times.items() if times >= least)

    @cached_property
    def direct(self) -> list[_Sentence]:
        """Those that ask for it. First comes the one with most usual words, and least else."""
        usual, sessions = self._usual(2), _sessions(self.sentences)
        firm = self._usual(FEWEST_SESSIONS)

        def is_direct(clause: Phrase) -> bool:
            """Whether it is the request itself, and no remark that happens to have its phrase."""
            return self.phrase <= clause and 3 * len(clause & usual) >= 2 * len(clause)

        def worth(sentence: _Sentence) -> tuple[float, int]:
            shares = sum(self._times[term] for term in sentence.terms & firm) / sessions
            numbers = len(re.findall(r"\d+", sentence.asked.text))
            return shares - _WORD_COST * len(sentence.terms) - numbers, -len(sentence.asked.text)

        found = (each for each in self.sentences if any(map(is_direct, each.clauses)))
        return sorted(found, key=worth, reverse=True)

    @property
    def wording(self) -> Phrase:
        return self.direct[0].terms

    @cached_property
    def own_calls(self) -> list[str]:
        return self._own([each.asked.led_to for each in self.direct], self.history.led_to)

    @cached_property
    def size(self) -> float:
        """The usual words of its longest clause. Two short ones may be "all good, carry on"."""
        core = self._usual(FEWEST_SESSIONS)
        longest = max(word_count(clause & core) for each in self.direct for clause in each.clauses)
        return max(longest, word_count(self.wording & core) - 2)

    @property
    def is_short(self) -> bool:
        return self.size < _WORDS_OF_A_REQUEST

    def is_a_request(self, fewest: int) -> bool:
        if _sessions(self.direct) < max(fewest, _sessions(self.sentences) / 3):
            return False
        if 3 * len(self.wording & self._usual(FEWEST_SESSIONS)) <= 2 * len(self.wording):
            return False
        # In a history of weeks, what was asked for on one day was that day's chore.
        if _span(self.direct) < timedelta(days=1) and self.history.span > timedelta(weeks=1):
            return False
        if any(e.number > self.sentences[-1].number and self._is_alike(e) for e in self.opposites):
            return False
        is_answer = 2 * sum(each.asked.is_answer for each in self.direct) > len(self.direct)
        if not self.is_short:
            return bool(self.own_calls) or not is_answer
        if self.size > 1:
            return bool(self.own_calls)
        # One word is worth keeping only as shorthand, and "commit" says what it means.
        is_plain = any(self.phrase.intersection(terms(name)) for name in self.own_calls)
        has_an_object = bool(_PATH.search(self.direct[0].asked.text))
        return bool(self.own_calls) and not (is_answer or is_plain or has_an_object)

    def is_said_by(self, other: "_Group") -> bool:
        """Whether the other, which is commoner, says this too or is this in other words."""
        ours, theirs = self.wording, other.wording
        if self.phrase <= theirs or 2 * len(ours & theirs) >= len(ours | theirs):
            return True
        if 2 * sum(other.phrase <= each.terms for each in self.direct) < len(self.direct):
            return self.is_short and 2 * len({*self.own_calls} & {*other.own_calls}) > len(
                self.own_calls
            )
        # It says how the user wants the other done, if they say so often enough.
        adds_a_word = any(map(self._is_own_word, self.phrase - theirs)) and not self.is_short
        is_often = 3 * _sessions(self.sentences) >= _sessions(other.sentences)
        return not (other.is_short and adds_a_word and is_often)

    def as_request(self) -> RepeatedRequest:
        # The last of a session stands for it, so the one that is quoted is among the sources.
        said = (*filter(self._is_alike, self.sentences), *reversed(self.direct))
        sources = list({each.source.session: each.source for each in said}.values())
        jobs = Counter(each.trajectory.name for each in sources).most_common(_MOST_WORDINGS)
        before = self._own([each.asked.after for each in self.direct], self.history.after)
        return RepeatedRequest(
            list(dict.fromkeys(each.asked.text for each in self.direct))[:_MOST_WORDINGS],
            [name for name, _ in jobs],
            [each.id for each in sources],
            max(each.occurred_at for each in sources),
            self.phrase,
            "".join(before[-1:]),
            self.own_calls if self.size <= 1 else (),
        )

    def _is_alike(self, sentence: _Sentence) -> bool:
        return 2 * len(sentence.terms & self.wording) >= len(self.wording)

    def _own(self, calls: Sequence[Sequence[str]], overall: Counter[str]) -> list[str]:
        """Those that went with half of its sentences, and not by chance."""
        total = len(calls)
        found = []
        for name, times in Counter(name for each in calls for name in each).items():
            # With few other sentences, a call is taken to go with one in twenty.
            elsewhere = (overall[name] - times + 0.2) / (self.history.sentences - total + 4)
            chance = math.log(math.comb(total, times)) + times * math.log(elsewhere)
            if 2 * times >= total and chance < math.log(_BY_CHANCE):
                found.append(name)
        return found

    def _is_own_word(self, term: str) -> bool:
        """Whether the user has it for this request, and not for all kinds."""
        return 3 * len(self.sentences) >= self.history.terms[term]


def repeated_requests(sources: Sequence[Source]) -> list[RepeatedRequest]:
    """The most repeated first."""
    in_order = sorted(sources, key=lambda each: (each.occurred_at, each.id))
    said = enumerate(_joined(in_order))
    typed = _without_canned([_Sentence(n, e, source, *_read(e.text)) for n, (e, source) in said])
    fewest = max(FEWEST_SESSIONS, _sessions(typed) // _RARE)
    history = _History(
        len(typed),
        _span(typed),
        Counter(term for each in typed for term in each.terms),
        Counter(name for each in typed for name in each.asked.after),
        Counter(name for each in typed for name in each.asked.led_to),
    )
    holding: dict[tuple[Phrase, bool], list[_Sentence]] = defaultdict(list)
    for sentence in typed:
        for phrase in sentence.phrases:
            holding[phrase, sentence.is_negated].append(sentence)
    common = [each for each in holding if _sessions(holding[each]) >= fewest]
    common.sort(key=lambda each: (-_sessions(holding[each]), sorted(each[0]), each[1]))
    groups = (
        _Group(phrase, holding[phrase, is_negated], holding[phrase, not is_negated], history)
        for phrase, is_negated in common[:_MOST_PHRASES]
    )
    requests = [each for each in groups if each.is_a_request(fewest)]
    kept: list[_Group] = []
    for group in requests:
        if not any(map(group.is_said_by, kept)):
            kept.append(group)
    # A longer request may say all that a commoner, short one does.
    longer = [each.wording for each in kept if not each.is_short]
    kept = [e for e in kept if not (e.is_short and any(e.phrase <= each for each in longer))]
    return sorted(map(_Group.as_request, kept), key=lambda each: -len(each.trajectories))


def quotation_in(lesson: Lesson) -> str:
    """The user's sentence, if the lesson is a routine that only quotes it."""
    found = re.match("“[^“”]*”(?=$|, (?:usually after|which meant) `)", lesson.text)
    return found[0] if found and lesson.kind == "routine" else ""


@lru_cache(maxsize=20_000)
def _read(text: str) -> tuple[bool, Sequence[Phrase], frozenset[Phrase]]:
    """A phrase is two near words, or the only word of a sentence."""
    is_negated = has_negation(without_lead_in(text)) or bool(_NOT.search(text))
    # A path is one word, and an address differs each time.
    text = _PATH.sub(lambda found: "" if "://" in found[0] else f" x{digest(found[0])[:8]} ", text)
    clauses = [terms(without_lead_in(each.strip())) for each in _CLAUSE_END.split(text)]
    clauses = [own for each in clauses if (own := [term for term in each if not term.isdecimal()])]
    pairs = {
        frozenset(pair)
        for clause in clauses
        for distance in (1, 2)
        for pair in zip(clause, clause[distance:], strict=False)
        if pair[0] != pair[1]
    }
    words = tuple(frozenset(each) for each in clauses)
    return is_negated, words, frozenset(pairs or words[:1])


def _joined(sources: Sequence[Source]) -> Iterator[tuple[Asked, Source]]:
    """Sentences that keep coming together stay together, since one may be the other's condition."""

    def pair(first: Asked, second: Asked) -> tuple[Sequence[Phrase], ...]:
        return (
            (_read(first.text)[1], _read(second.text)[1]) if first.message == second.message else ()
        )

    pairs = {(pair(*each), e.session) for e in sources for each in pairwise(e.trajectory.asked)}
    sessions = Counter(each for each, _ in pairs if each)
    for source in sources:
        own = source.trajectory.asked
        joined = list(own[:1])
        for last, asked in pairwise(own):
            if sessions[pair(last, asked)] > 1:
                joined[-1] = joined[-1].but(text=f"{joined[-1].text} {asked.text}")
            else:
                joined.append(asked)
        yield from ((each, source) for each in joined)


def _without_canned(sentences: Sequence[_Sentence]) -> list[_Sentence]:
    """What a button sends is the same to the letter each time, and is not in the user's style."""
    times = Counter(each.asked.text for each in sentences)
    firsts = [text[0] for text, n in times.items() if n == 1 and text[0].lower() != text[0].upper()]
    if len(firsts) < _KNOWN_STYLE or 2 * sum(map(str.islower, firsts)) < len(firsts):
        return list(sentences)
    spellings = Counter(text.casefold() for text in times)

    def is_canned(text: str) -> bool:
        return times[text] > 2 and text[0].isupper() and spellings[text.casefold()] == 1

    return [each for each in sentences if not is_canned(each.asked.text)]


def _span(sentences: Sequence[_Sentence]) -> timedelta:
    dates = [each.source.occurred_at for each in sentences]
    return max(dates) - min(dates) if dates else timedelta()


def _sessions(sentences: Iterable[_Sentence]) -> int:
    return len({each.source.session for each in sentences})
