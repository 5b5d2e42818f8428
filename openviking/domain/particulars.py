"""The pieces of a text by which it could give a user away: words, values, names and phrases.

The shared scope counts the users whose sessions hold each piece, and checks every lesson by that.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from openviking.domain.lessons import Lesson
from openviking.domain.messages import Message
from openviking.domain.own_words import words_of_user
from openviking.domain.text import terms, visible, words
from openviking.domain.trajectories import Trajectory

# This many of a user's words in a row are a quotation.
PHRASE_WORDS = 6

_PHRASE = "“"
_TOKEN = re.compile(r"\w+(?:[-.@+]\w+)*")
_ESCAPED_SPACE = re.compile(r"\\[nrt]")
# A number or a code, an address, or letters that no word has in a row.
_VALUE = re.compile(r"(?=.*\d).{5,}|.*@.*|.*[bcdfghj-np-tv-xz]{5}.*|[A-Z_-]{5,}")
_INNER_NAME = re.compile(r"(?<=[\w,] )[^\W\d_]{2,}")
# Words of any procedure. While few users share, one of them alone may have used such a word.
_GENERAL = frozenset(
    terms(
        """action add after again agent all allow already always answer apply argument ask avoid
        before both call cannot change check choose command confirm correct customer decline detail
        done each else error every exact explain fail file find first follow get give go if instead
        keep know last list look make may miss more must name need never new next no not now number
        offer once one only other otherwise out pass provide put read refuse request require result
        retry return run same say see send set show start state status step still stop such take
        task tell through time tool try two under unless until up update use user valid value
        verify wait want whether while without work write wrong yes"""
    )
)


def is_phrase(piece: str) -> bool:
    return piece.startswith(_PHRASE)


def is_identifier(piece: str) -> bool:
    """Whether it is a number, a code, an address or a full name."""
    return bool(re.search(r"[\d@ ]", piece))


def in_archive(messages: Sequence[Message], trajectories: Iterable[Trajectory]) -> set[str]:
    """A trajectory counts too, since a model may have put a particular into other words."""
    texts = [message.text for message in messages]
    for tool in (tool for message in messages for tool in message.tools):
        texts += [_unescaped(tool.arguments), _unescaped(tool.output or "")]
    for each in trajectories:
        texts += [each.name, each.task, *each.steps, *each.errors]
    found = {piece for text in texts for piece in _pieces(text)}
    return found.union(*(_phrases(text) for _, text in words_of_user(messages)))


def in_text(text: str) -> set[str]:
    return {*_pieces(text), *_phrases(text)}


def in_lesson(lesson: Lesson) -> set[str]:
    """An operator has read a lesson that they vouch for, so its plain words do not count."""
    texts = [
        lesson.text,
        lesson.before_call,
        *(lesson.guard.literals.values() if lesson.guard else ()),
        *(vars(lesson.trigger).values() if lesson.trigger else ()),
    ]
    return set().union(*map(in_operators_text if lesson.is_vouched_for else in_text, texts))


def in_operators_text(text: str) -> set[str]:
    """Only its values, names and phrases."""
    plain = _plain(text)
    values = [token for token in _TOKEN.findall(plain) if _VALUE.fullmatch(token)]
    names = [word for word in _INNER_NAME.findall(plain) if word[0].isupper()]
    return {*in_words([*values, *names]), *_runs(plain), *_phrases(plain)}


def in_words(found: Iterable[str]) -> set[str]:
    return {piece for each in found for piece in _pieces(each)}


def _pieces(text: str) -> Iterator[str]:
    plain = _plain(text)
    for token in set(_TOKEN.findall(plain)):
        own = terms(token)
        yield from (term for term in own if term not in _GENERAL and not _is_small_number(term))
        # Each part of an id or an address may be common, while the whole is one person's.
        if len(own) != 1 and not token.isalpha():
            yield token.casefold()
    yield from _runs(plain)


def _runs(text: str) -> Iterator[str]:
    """Neighbours such as a first name and a surname, or the groups of a phone number."""
    for left, right in pairwise(_TOKEN.finditer(text)):
        is_marked = all(each[0][0].isupper() or each[0][0].isdigit() for each in (left, right))
        if is_marked and text[left.end() : right.start()] == " ":
            pair = terms(f"{left[0]} {right[0]}")
            if len(pair) > 1 and _GENERAL.isdisjoint(pair):
                yield " ".join(pair)


def _phrases(text: str) -> Iterator[str]:
    said = words(visible(text))
    for start in range(len(said) - PHRASE_WORDS + 1):
        yield _PHRASE + " ".join(said[start : start + PHRASE_WORDS])


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", visible(text))


def _is_small_number(term: str) -> bool:
    return term.isdigit() and len(term) < 3


def _unescaped(text: str) -> str:
    """A model reads a name in JSON as it is meant, and not as it is escaped."""
    if "\\" not in text:
        return text
    with suppress(ValueError, RecursionError):
        text = json.dumps(json.loads(text), ensure_ascii=False)
    return f"{text}\n{_ESCAPED_SPACE.sub(' ', text)}"
