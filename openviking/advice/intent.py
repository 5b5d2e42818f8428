"""Which procedures and facts a user's prompt asks for.

It goes by words alone, since a hook can load no model. A card is named by a verb and its object,
and a request has both, close together.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openviking.advice.playbook import Page, Tip
from openviking.domain.text import MAX_QUERY_CHARS, SENTENCE_END, SMALL_TALK, terms, words

# A request comes early. What follows in a long prompt is a plan or a log, which names many jobs.
_MOST_SENTENCES = 12
_MOST_PROCEDURES = 3
# How many words may stand between a verb and its object.
_REACH = 5
# A word stands for a card's object if this share of its requests have it.
_USUAL_SHARE = 0.3
_NEGATIONS = frozenset(("not", "never", "don", "dont", "didn", "without", "no"))
_SAME_VERBS = [
    frozenset(terms(verbs))
    for verbs in (
        "update change modify edit adjust switch reschedule move correct rebook",
        "delete remove drop",
        "create new open",
        "add include",
        "book reserve",
        "run execute rerun",
        "send issue offer",
        "check verify",
    )
]
# In a card's name these say nothing, and the object alone decides.
_EMPTY_VERBS = frozenset(terms("request handle process get make do perform manage provide"))
# These are said of too many things to mean a card without its own object.
_COMMON_VERBS = _EMPTY_VERBS | frozenset(terms("check run use find add set fix write build"))


class _Intent(NamedTuple):
    card: int
    verb: str
    objects: frozenset[str]
    # Other words that its requests often have.
    usual: frozenset[str]
    requests: tuple[frozenset[str], ...]


class Intents:
    def __init__(self, pages: Iterable[Page]) -> None:
        self._all = [_intent(page) for page in pages if page.is_procedure and terms(page.name)]
        self._verbs = Counter(intent.verb for intent in self._all)
        self._objects = {term for intent in self._all for term in intent.objects}
        self._users = Counter(term for each in self._all for term in each.objects | each.usual)

    def of(self, prompt: str) -> list[int]:
        """The ids of the cards that it asks for, best first."""
        scores: dict[int, float] = {}
        for sentence in SENTENCE_END.split(prompt[:MAX_QUERY_CHARS])[:_MOST_SENTENCES]:
            asked = _asked(sentence)
            fits = [(each, score) for each in self._all if (score := self._fit(each, asked))]
            # One verb asks for one thing, so only its best reading counts.
            for intent, score in fits:
                if score >= max(s for other, s in fits if _are_alike(intent.verb, other.verb)):
                    scores[intent.card] = max(score, scores.get(intent.card, 0))
        return sorted(scores, key=lambda card: -scores[card])[:_MOST_PROCEDURES]

    def _fit(self, intent: _Intent, asked: Sequence[str]) -> float:
        """0 if the sentence does not ask for it."""
        held = frozenset(asked)
        if intent.verb in _EMPTY_VERBS:
            usual = intent.usual.intersection(term.lstrip("-") for term in asked)
            is_described = len(usual) > 3 and self._is_own(usual)
            if is_described or (intent.objects and intent.objects <= held):
                return 2
        places = (place for place, term in enumerate(asked) if _are_alike(intent.verb, term))
        if best := max((self._fit_at(intent, asked, place) for place in places), default=0):
            return best
        # This serves languages whose words are not set apart, and names that begin with no verb.
        return any(len(held & each) >= max(3, 0.7 * len(held | each)) for each in intent.requests)

    def _fit_at(self, intent: _Intent, asked: Sequence[str], place: int) -> float:
        """For the verb at `place`."""
        is_exact = asked[place] == intent.verb
        if not is_exact and asked[place] in self._objects:
            return 0
        near = {each.lstrip("-") for each in asked[max(0, place - 2) : place + 1 + _REACH]}
        named = len(near & intent.objects) / len(intent.objects) if intent.objects else 1
        usual = near & intent.usual - intent.objects
        # A verb that only this card has can take anything that the cards are about.
        is_sole = self._verbs[intent.verb] == 1 and (usual or self._objects.intersection(asked))
        is_telling = is_exact and intent.verb not in _COMMON_VERBS
        if named or (is_telling and (is_sole or self._is_own(usual))):
            return is_exact + 2 * named + min(len(usual), 3) / 4
        return 0

    def _is_own(self, usual: Iterable[str]) -> bool:
        """Whether no other card has one of these words."""
        return any(self._users[term] == 1 for term in usual)


def is_small_talk(prompt: str) -> bool:
    """Such as "yes" or "do 1, 2 and 5"."""
    return all(term in SMALL_TALK or term.isdigit() for term in terms(prompt[:MAX_QUERY_CHARS]))


def facts_for(prompt: str, facts: Iterable[Tip]) -> list[Tip]:
    """Those on the prompt's subject."""
    asked = set(terms(prompt[:MAX_QUERY_CHARS])) - SMALL_TALK
    return [
        fact
        for fact in facts
        if asked.intersection(terms(fact.about)) or len(asked.intersection(terms(fact.text))) > 1
    ]


def _intent(page: Page) -> _Intent:
    verb, *objects = terms(page.name)
    requests = tuple(frozenset(each.split()) - SMALL_TALK for each in page.requests)
    counts = Counter(term for request in requests for term in request)
    least = max(2, _USUAL_SHARE * len(requests))
    usual = frozenset(term for term, times in counts.items() if times >= least)
    return _Intent(page.id, verb, frozenset(objects), usual - {verb}, requests)


def _asked(sentence: str) -> list[str]:
    """Its terms, less those that tell of the past or are denied: "cancelled", "don't cancel"."""
    found: list[str] = []
    denied = 0
    for word in words(sentence):
        if word in _NEGATIONS:
            denied = 3
        elif own := terms(word):
            is_past = word.endswith("ed") and not word.endswith("eed")
            found.append(f"-{own[0]}" if is_past or denied > 0 else own[0])
            denied -= 1
    return found


def _are_alike(verb: str, other: str) -> bool:
    return verb == other or any(verb in verbs and other in verbs for verbs in _SAME_VERBS)
