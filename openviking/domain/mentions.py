"""Whom a comment may mention, judged by its form alone.

A reviewer may know a customer from outside the session, where no count of words can see it.
"""

import re
import unicodedata

from openviking.domain.particulars import in_words
from openviking.domain.text import visible

_TOKEN = re.compile(r"\w+(?:[-.@+]\w+)*")
_FULL_NAME = re.compile(r"(?<!\w)(?=(([^\W\d_]{2,}) ([^\W\d_]{2,}))(?!\w))")
_GROUPED_NUMBER = re.compile(r"\b\d{2,}(?: \d{2,})+\b")
# A price, a small number, or a measure such as "30-day" or "500ml".
_QUANTITY = re.compile(
    r"[$€£¥]\s?\d[\d,.]*|(?<![\w.@+-])\d{1,3}(?:\.\d\d|(?:-?[a-z]{1,9}){1,2})?(?![\w@+]|[-.]\w)"
)
# A sentence's first word, and the word after it.
_OPENING = re.compile(r"(?:^|(?<=[.!?:;] ))([^\W\d_]+)(?=(?: (\w+))?)")
# These follow a verb that gives an order, and no name.
_OBJECTS = frozenset(
    """a all an any each every her him his it its no only our that the their them these this those
    us whether your""".split()  # noqa: SIM905
)
# Words that begin an instruction or a remark. One that is missing only sends a comment to review.
_OPENERS = frozenset(
    """accept address agents apologise apologize approve attach bad be book bookings cancel charge
    charges close collect confirm contact credit customers deny discounts double don email ensure
    escalate exchange exchanges fees forward good great greet hold include inform issue items leave
    let limit log mention note notify open orders payments prefer promise quote record redirect
    refer refund refunds reject remember remind repeat replace reply report rebook resend respond
    returns review route search ship speak state suggest summarise summarize thank too transfer
    treat upgrade validate waive warn well""".split()  # noqa: SIM905
)


def identifiers(text: str) -> list[str]:
    """Its addresses, codes, long numbers and full names."""
    plain = _without_openers(text)
    found = _GROUPED_NUMBER.findall(plain)
    for both, first, last in _FULL_NAME.findall(plain):
        if first.istitle() and last.istitle():
            found.append(both)
    for token in _tokens(plain):
        if "@" in token or (len(token) >= 5 and any(map(str.isdigit, token))):
            found.append(token)
    return found


def possible_names(text: str) -> list[str]:
    """Whatever is not a plain lower-case word. In a script with no capitals, that is every word."""
    tokens = _tokens(_without_openers(text))
    return [each for each in tokens if not (each.islower() and re.fullmatch(r"[^\d.@]+", each))]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_QUANTITY.sub(" ", text))


def _without_openers(text: str) -> str:
    """Lower the capital of each word that has it only because it begins a sentence."""

    def lowered(found: re.Match[str]) -> str:
        word = found[1].lower()
        is_common = word in _OPENERS or not in_words([word])
        return word if is_common or found[2] in _OBJECTS else found[1]

    return _OPENING.sub(lowered, unicodedata.normalize("NFKC", visible(text)))
