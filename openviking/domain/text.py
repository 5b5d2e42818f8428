"""Measuring, cutting and splitting text."""

import math
import re
import unicodedata
from collections.abc import Container, Iterable
from datetime import UTC, date, datetime
from functools import lru_cache

from py_rust_stemmers import SnowballStemmer

from openviking.domain.patterns import regex

BYTES_PER_TOKEN = 3.5
MAX_QUERY_CHARS = 20_000

SENTENCE_END = regex(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")

_CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\u0e00-\u0e7f"
# Combining marks are not \w, and without them Indic words would fall apart into letters.
_WORD = regex(f"([{_CJK}]+)|((?:[^\\W_{_CJK}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+)")
_UNSPACED = regex(f"[{_CJK}]")
_ACCENT = regex("[\u0300-\u036f]")
_STRUCK_LETTERS = str.maketrans("øłđħı", "oldhi")
_CAMEL = regex(r"(?<=[a-z])(?=[A-Z])")
_CONTROL = regex(r"[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = regex(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
)
_FIXED_SPACE = regex("[\u00a0\u2007\u202f]")
_COLOUR = regex(r"\x1b\[[\d;]*m")
_DOUBLE_QUOTE = regex("[“”„‟〝〞＂]")
_CLOSING_TAG = regex(r"[<＜](?= ?[/|])")
_UNTIL = regex(r"\(until (\d{4}-\d\d-\d\d)\)\W*$", re.IGNORECASE)
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about also am an and any are as at be been being but by can could d did do does for
        from had has have he hello her hi his how i in into is it its just like ll m me my of on
        or our please re s she should so some than that the their them then there these they this
        those to us ve was we were what when where which who will with would you your""",
    )
)


def estimate_tokens(text: str) -> int:
    """A tokenizer-free estimate that errs high on English prose."""
    return math.ceil(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)


def well_formed(text: str) -> str:
    """Replace what no file or database can hold: lone surrogates and NUL."""
    return text.encode(errors="replace").decode().replace("\x00", "\ufffd")


def one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else _CONTROL.sub(" ", well_formed(text))).split())


def shorten(text: str, limit: int) -> str:
    """The start of `text` on one line, in at most `limit` characters."""
    text = one_line(text)
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    space = head.rfind(" ")
    return (head[:space] if space > limit * 0.7 else head) + "…"


def head_and_tail(text: str, limit: int) -> str:
    """About `limit` characters of `text`, with the size of the gap named."""
    if len(text) <= limit + 30:
        return text
    head, tail = limit * 2 // 3, limit // 3
    return f"{text[:head]} [… {len(text) - head - tail} cut …] {text[len(text) - tail :]}"


def whole_sentences(text: str, limit: int) -> str:
    """As `head_and_tail`, but the gap begins and ends between two sentences where it can."""
    if len(text) <= limit + 30:
        return text
    head, tail = text[: limit * 2 // 3], text[len(text) - limit // 3 :]
    ends = [each.start() for each in SENTENCE_END.finditer(head) if each.start() > len(head) // 3]
    starts = [e.end() for e in SENTENCE_END.finditer(tail) if e.end() < len(tail) * 3 // 4]
    head = head[: max(ends, default=None)]
    tail = tail[min(starts, default=0) :]
    return f"{head} [… {len(text) - len(head) - len(tail)} cut …] {tail}"


def words(text: str) -> list[str]:
    """Lower-case words without accents. Identifiers are split, and unspaced text into bigrams."""
    found: list[str] = []
    spaced = _CAMEL.sub(" ", unicodedata.normalize("NFKC", text)).casefold()
    if not spaced.isascii():
        bare = _ACCENT.sub("", unicodedata.normalize("NFD", spaced))
        spaced = unicodedata.normalize("NFC", bare).translate(_STRUCK_LETTERS)
    for unspaced, word in _WORD.findall(spaced):
        if word:
            found.append(word)
        else:
            found.extend(unspaced[i : i + 2] for i in range(max(1, len(unspaced) - 1)))
    return found


def word_count(found: Iterable[str]) -> float:
    """About how many words these terms stand for. Every other bigram straddles two words."""
    return sum(0.5 if _UNSPACED.match(term) else 1 for term in found)


def terms(text: str, *, keep: Container[str] = ()) -> list[str]:
    """The stemmed content words of `text`, in order. `keep` names common words that count too."""
    kept = (word for word in words(text) if word not in _STOP_WORDS or word in keep)
    return [_stem(word) for word in kept if len(word) <= 64]


def without_filler(text: str) -> str:
    """`text` less its punctuation and its commonest English words."""
    return " ".join(content_words(text)) or text


def content_words(text: str) -> list[str]:
    """Each is a part of `caseless(text)`."""
    spaced = _CAMEL.sub(" ", unicodedata.normalize("NFKC", text)).casefold()
    found = (unspaced or word for unspaced, word in _WORD.findall(spaced))
    return [word for word in found if word not in _STOP_WORDS]


def caseless(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return str(SnowballStemmer("english").stem_word(word))


def iso_date(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def dated(text: str, until: date | None) -> str:
    """A fact's last day is in its text, so that its file shows it and a person can change it."""
    return f"{_UNTIL.sub('', text).rstrip()} (until {until})" if until else text


def has_passed(text: str) -> bool:
    return bool(
        (found := _UNTIL.search(text)) and found[1] < datetime.now().astimezone().date().isoformat()
    )


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def visible(text: str) -> str:
    """Without the characters that a model reads and a person cannot see."""
    return _INVISIBLE.sub("", text)


def as_typed(text: str) -> str:
    """Without what pasting adds: spaces that do not break, and a terminal's colours."""
    return _COLOUR.sub("", _FIXED_SPACE.sub(" ", text))


def quoted(text: str) -> str:
    """Someone else's words, on one line, in quotation marks that they cannot close.

    They cannot close a tag around the quotation either.
    """
    inert = _CLOSING_TAG.sub("‹", _DOUBLE_QUOTE.sub("'", visible(one_line(text))))
    return f"“{inert}”"


def code_span(text: str) -> str:
    """Markdown code whose backticks are longer than any run inside it."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    pad = " " if "`" in text else ""
    return f"{fence}{pad}{visible(one_line(text))}{pad}{fence}"


def is_printable(text: str) -> bool:
    """As `str.isprintable`, but any space character counts, such as a no-break or a wide one."""
    return text.isprintable() or all(
        c.isprintable() or unicodedata.category(c) == "Zs" for c in text
    )
