"""Finding the user's words that led to a call."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from openviking.domain.messages import Message
from openviking.domain.text import SENTENCE_END, terms

_TURNS = 12
_SHORT_TURN = 100
_LONG_TURN = 160
_ASKS = re.compile(
    r"\b(?:want|need|like to|'d like|’d like|looking to|hoping|please|can you|could you|can i"
    r"|could i|let's|help)\b|请|想|要|ください",
    re.IGNORECASE,
)
_AGREES = re.compile(
    r"\W*(?:(?:yes|yep|yeah|sure|ok|okay|alright|correct|confirm(?:ed)?|go ahead|please proceed"
    r"|ja|oui|s[ií])\b|好|是|对|确认|はい)",
    re.IGNORECASE,
)
_CHATTER = re.compile(
    r"\b(?:thanks?|proceed|go ahead|let me know|appreciate|understand|sorry)\b", re.IGNORECASE
)
_ASSENT = re.compile(
    r"^(?:(?:yes|ok|okay|fine|sure|please|great|and|so|now)\b[ ,.!]*)+", re.IGNORECASE
)
_IMPERATIVE = re.compile(
    r"(?:please |can you |could you |let's )?(?:add|build|create|fix|write|make|implement|update"
    r"|change|remove|refactor|rename|migrate)\b",
    re.IGNORECASE,
)
_GREETING = re.compile(r"^(?:hi|hello|hey)(?: there)?\b\W*", re.IGNORECASE)
_VAGUE = frozenset(terms("help assist assistance need want hope look make get"))
_SAME_VERB = {
    verb: verbs[0]
    for verbs in map(
        terms,
        (
            "update change modify edit adjust switch upgrade downgrade reschedule",
            "delete remove drop",
            "create new",
        ),
    )
    for verb in verbs
}


class Requests:
    def __init__(self, messages: Sequence[Message]) -> None:
        self._messages = messages
        self._turns = [n for n, m in enumerate(messages, 1) if m.role == "user" and m.text]

    @property
    def texts(self) -> list[tuple[int, str]]:
        return [(number, self._messages[number - 1].text) for number in self._turns]

    def about(self, tool: str, message: int) -> tuple[int, str]:
        """The sentence before `message` that best asks for `tool`, and its message's number."""
        end = bisect_left(self._turns, message)
        turns = dict.fromkeys(self._turns[: min(1, end)] + self._turns[max(0, end - _TURNS) : end])
        found = [(number, text) for number in turns for text in self._sentences(number)]
        # What the agent said around the call tells which request it was serving.
        nearby = self._messages[max(0, message - 3) : message + 1]
        spoken = {t for m in nearby if m.role == "assistant" for t in terms(m.text[:1000])}
        name = _meanings(tool)
        if not found:
            return message, ""
        number, best = max(found, key=lambda pair: _fit(pair[1], name, spoken))
        turn = [text for n, text in found if n == number and not _is_aside(text)]
        return number, " ".join(turn) if best in turn and sum(
            map(len, turn)
        ) < _SHORT_TURN else best

    def latest(self, message: int) -> tuple[int, str]:
        """The last turn before `message` that asks for something of its own."""
        end = bisect_left(self._turns, message)
        for number in reversed(self._turns[max(0, end - _TURNS) : end]):
            sentences = self._sentences(number)
            if len(terms(" ".join(sentences))) > 2 or not _AGREES.match(" ".join(sentences)):
                text = " ".join(sentences)
                if len(text) > _LONG_TURN and _IMPERATIVE.match(text):
                    text = sentences[0]
                return number, _ASSENT.sub("", text) or text
        return message, ""

    def consent(self, message: int) -> tuple[int, ...]:
        """If the user had just agreed to something: the agent's question, and their yes."""
        end = bisect_left(self._turns, message)
        if not end or (number := self._turns[end - 1]) < 2:
            return ()
        asked, answer = self._messages[number - 2], self._messages[number - 1]
        question = re.search(r"[?？]|confirm", asked.text) and asked.role == "assistant"
        return (number - 1, number) if question and _AGREES.match(answer.text) else ()

    def between(self, first: int, last: int) -> str:
        """What the user said between these two messages."""
        turns = self._turns[bisect_left(self._turns, first) : bisect_left(self._turns, last)]
        return "\n".join(self._messages[number - 1].text for number in turns)

    def _sentences(self, number: int) -> list[str]:
        pieces = SENTENCE_END.split(self._messages[number - 1].text[:2000])
        return [text for piece in pieces if (text := _GREETING.sub("", piece.strip()))]


def has_verb_of(request: str, tool: str) -> bool:
    return bool(set(_meanings(tool)[:1]) & set(_meanings(request)))


def _is_aside(sentence: str) -> bool:
    return bool(_AGREES.match(sentence) or _CHATTER.search(sentence))


def _meanings(text: str) -> list[str]:
    return [_SAME_VERB.get(term, term) for term in terms(text)]


def _fit(sentence: str, name: list[str], spoken: set[str]) -> float:
    """Ties go to the earliest sentence, which is what a later session will open with."""
    plain = set(terms(sentence)) - _VAGUE
    said = {_SAME_VERB.get(term, term) for term in plain}

    def mentions(term: str) -> bool:
        return any(term.startswith(word) for word in said if len(word) > 2)

    # A tool's name usually starts with its verb and ends with its object.
    named = sum(
        weight for weight, part in ((4, name[:1]), (3, name[1:][-1:])) if any(map(mentions, part))
    )
    echoed = min(len(plain & spoken), 5) * (0.5 if named > 3 else 1)
    asks = 2 if _ASKS.search(sentence) else 0
    particulars = sum(any(c.isdigit() for c in word) for word in sentence.split())
    aside = 8 if _is_aside(sentence) else 0
    return named + echoed + asks - particulars / 2 - aside - (5 if len(said) < 2 else 0)
