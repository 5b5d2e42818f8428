"""Taking one case's particulars out of requests and the errors of tools."""

import re
from collections.abc import Sequence
from functools import lru_cache

from openviking.domain.text import one_line, shorten, words
from openviking.domain.verdicts import cause_of, refusal_reason
from openviking.learning.calls import Call, leaves

_LONGEST = 2000
_QUOTED_CHARS = 160
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_NUMBER = r"\d+(?:[.,]\d+)*"
# A number after one of these is part of the lesson, not of the case.
_NOT_A_CONSTANT = "".join(
    f"(?<!(?i:{word}) )"
    for word in re.split(
        ", ",
        "HTTP, status, status code, ISO, RFC, max, maximum, maximum of, min, minimum, at most, "
        "at least, limit is, limit of, within, wait, up to",
    )
)


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    # ASCII word boundaries, so that an id is found in the middle of Chinese text too.
    return [(re.compile(pattern, re.ASCII), replacement) for pattern, replacement in rules]


_EVERYWHERE = _rules(
    (r"\b[\w.+-]{1,64}@[\w-]+\.[A-Za-z][\w.-]*[A-Za-z]\b(?!:\S)", "<email>"),
    (r"\b\d{4}[-/]\d\d?[-/]\d\d?(?:[T ]\d\d:\d\d(?::[\d.]+)?(?:Z|[+-]\d\d:?\d\d)?)?", "<date>"),
    (r"\b(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b", "<id>"),
    (r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{6,}\b", "<id>"),
    (r"(?:/private)?/(?:tmp|var/folders)/[^\s'\"]*/", "<tmp>/"),
    (r"/(?:Users|home)/[^/\s]+", "~"),
)
_PROSE = _rules(
    (rf"\b(?i:{_MONTH}\.? {_DAY}|{_DAY} (?:of )?{_MONTH})\b(?:,? \d{{4}})?", "<date>"),
    (
        r"\b\d\d?[/.]\d\d?[/.]\d{2,4}\b|(?:\d{4}年)?\d\d?月\d\d?[日号]|\b\d\d?(?:st|nd|rd|th)\b",
        "<date>",
    ),
    (r"\b\d\d?:\d\d(?: ?(?i:[ap]m))?|\b\d\d? ?(?i:[ap]m)\b", "<time>"),
    (rf"[$€£¥₹] ?{_NUMBER}|\b{_NUMBER} ?(?:[€元円]|(?:USD|EUR|GBP|dollars|euros)\b)", "<amount>"),
    (r"#?\b(?=[\w-]*[A-Za-z])(?=(?:[A-Za-z_-]*\d){3})\w[\w-]*|#\d+", "<id>"),
    (r"\b(?=[A-Z-]*\d)(?=[\d-]*[A-Z])[A-Z\d][A-Z\d-]{3,}\b", "<id>"),
    (r"\b((?i:my name is|name's|this is)|I'm|I am) [A-Z][a-z]+(?: [A-Z][a-z]+)?", r"\1 <name>"),
    (rf"(?<![\w.-]){_NOT_A_CONSTANT}{_NUMBER}(?:-\d+)*\b", "<n>"),
    (r"<name>(?: <name>)+", "<name>"),
)
_PARTICULAR = re.compile(r"(?=.*[A-Z\d])(?=.*[^\W\d]).{4,80}")
_MOST_DICTATED = 200
_TOKEN = re.compile(r"\w[\w-]*", re.ASCII)
_ID_KEYS = frozenset({"id", "ids", "number", "reference", "ref", "sku", "serial", "username"})
_PEOPLE = frozenset({"first", "last", "full", "given", "family", "customer", "user"})


@lru_cache(1000)
def names_an_id(key: str) -> bool:
    return bool(_ID_KEYS.intersection(words(key)[-1:]))


class Wording:
    """Knows one archive's ids and people's names."""

    def __init__(self, calls: Sequence[Call]) -> None:
        self._known: dict[str, str] = {}
        for call in calls:
            for keys, value in leaves([call.arguments, call.result]):
                if keys and isinstance(value, str) and 3 <= len(value) <= 60:
                    self._note(keys, value)
        # What the user dictated for an action, such as an address, is known by its argument.
        dictated = {
            value: f"<{keys[-1]}>"
            for call in calls
            if call.kind == "action"
            for keys, value in leaves(call.arguments)
            if isinstance(value, str) and _PARTICULAR.fullmatch(value) and not names_an_id(keys[-1])
        }
        self._dictated = list(dictated.items())[:_MOST_DICTATED]

    def prose(self, text: str) -> str:
        text = _apply(_EVERYWHERE, one_line(text[:_LONGEST]))
        text = _TOKEN.sub(lambda token: self._known.get(token[0], token[0]), text)
        for value, placeholder in self._dictated:
            if value in text:
                text = placeholder.join(re.split(rf"(?<!\w){re.escape(value)}(?!\w)", text))
        return shorten(_apply(_PROSE, text), _QUOTED_CHARS)

    def error(self, call: Call) -> str:
        text = re.sub(r"^(?i:error|错误)[:：]\s*", "", cause_of(call.part)).rstrip(".:")
        return self.prose(text)

    def refusal_reason(self, call: Call) -> str:
        return self.prose(refusal_reason(call.part))

    def _note(self, keys: tuple[str, ...], value: str) -> None:
        if names_an_id(keys[-1]):
            if not (value.isalpha() and value.islower()):
                self._known[value] = "<id>"
        elif value.istitle() and "name" in "".join(keys[-2:]).lower():
            key = words(" ".join(keys[-2:]))
            if _PEOPLE.intersection(key) or len(value.split()) == 2:
                self._known |= dict.fromkeys(value.split(), "<name>")


def _apply(rules: list[tuple[re.Pattern[str], str]], text: str) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text
