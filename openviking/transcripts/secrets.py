"""Takes secrets out of messages before they are stored or sent."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any

from openviking.domain.messages import Message, TextPart, ToolPart
from openviking.transcripts.secret_names import HINTS, certainty, is_mixed
from openviking.transcripts.secret_patterns import (
    Span,
    is_card_number,
    is_secret_value,
    secret_spans,
)

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

REDACTED = "[REDACTED]"

# Compiling the scanner's rules takes seconds the first time on a machine, and a third of one after
# that. Text with no long random run cannot hold a provider's token, and does not pay for it.
_RANDOM_RUN = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z0-9]{12})[A-Za-z]*+\d++[A-Za-z]")
# A secret is looked for again in the rest of its messages, if it is too odd to be there by chance.
_SHORTEST_ECHO = 8
_MOST_ECHOES = 200
_LONGEST_ARGV = 200
_NAME_KEY = re.compile(r"(?:name|key|field|label|variable|header|selector|element)$", re.IGNORECASE)
_VALUE_KEY = re.compile(r"(?:value|^val|^text|^content)$", re.IGNORECASE)
# Inside an object that has a secret's name, these only describe it.
_DESCRIBING_KEY = re.compile(r"(?:type|description|title|format|name|label|_at|id)$", re.IGNORECASE)
_ID_KEY = re.compile(r"(?:^|_)id$|Id$|order|tracking|invoice|ticket")


class Redactor:
    """One may be shared between threads."""

    def __init__(self, patterns: Sequence[re.Pattern[str]] = ()) -> None:
        self._patterns = patterns

    def messages(self, messages: Iterable[Message], found: set[str] | None = None) -> list[Message]:
        """The secrets that are found are added to `found`."""
        found = set() if found is None else found
        # A session repeats its arguments' names, its paths and many of its outputs.
        redact_text = cache(partial(self.text, found=found))
        redacted = [
            _map_texts(_with_structure(message, found), redact_text, self._by_patterns)
            for message in messages
        ]
        if not (echo := echo_pattern(found)):
            return redacted
        without_echoes = partial(echo.sub, REDACTED)
        return [_map_texts(message, without_echoes, str) for message in redacted]

    def text(self, text: str, found: set[str] | None = None) -> str:
        found = set() if found is None else found
        text = self._by_patterns(text)
        text = _without(text, secret_spans(text), found)
        text = self._json_text(text, found)
        if _RANDOM_RUN.search(text):
            text = _without(text, self._scanned(text), found)
        return text

    def _by_patterns(self, text: str) -> str:
        for pattern in self._patterns:
            # A pattern must not match inside an earlier mark, or each redaction would add to it.
            pieces = (pattern.sub(_mark_unless_empty, piece) for piece in text.split(REDACTED))
            text = REDACTED.join(pieces)
        return text

    def _json_text(self, text: str, found: set[str]) -> str:
        """Text that is JSON has structure too. Its secrets are replaced where they stand."""
        if not text.lstrip().startswith(("{", "[")):
            return text
        lowered = text.lower()
        secrets: set[str] = set()
        if any(hint in lowered for hint in HINTS):
            with suppress(ValueError, RecursionError):
                _by_structure(json.loads(text), secrets)
        if not secrets:
            return text
        found |= secrets
        return re.sub(
            r'"(?:[^"\\]|\\.)*+"',
            lambda string: f'"{REDACTED}"' if json.loads(string[0]) in secrets else string[0],
            text,
        )

    def _scanned(self, text: str) -> Iterator[Span]:
        data = text.encode()
        places = (finding.location for finding in self._scanner.scan(data) if finding.visible)
        offset = position = 0
        for start, end in sorted((place["start_offset"], place["end_offset"]) for place in places):
            position += len(data[offset:start].decode(errors="ignore"))
            offset = start
            yield position, position + len(data[start:end].decode(errors="ignore"))

    @cached_property
    def _scanner(self) -> "Scanner":
        # Only Scanner: the package's Validator would send each key to its issuer.
        from kingfisher_sdk import Scanner

        return Scanner()


def _with_structure(message: Message, found: set[str]) -> Message:
    """Redact what the structure of each call's arguments shows to be secret."""
    parts = tuple(
        part.but(input=_by_structure(part.input, found)) if isinstance(part, ToolPart) else part
        for part in message.parts
    )
    return message.but(parts=parts)


def _map_texts(
    message: Message, change: Callable[[str], str], change_number: Callable[[str], str]
) -> Message:
    """Change every text in a message, those inside a call's arguments too.

    Whole numbers and ids made of digits go to `change_number`.
    """

    def changed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {change(name): changed(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [changed(item) for item in value]
        if type(value) is int or _is_plain_id(key, value):
            digits = change_number(str(value))
            return value if digits == str(value) else digits
        return change(value) if isinstance(value, str) else value

    parts: list[TextPart | ToolPart] = []
    for part in message.parts:
        if isinstance(part, TextPart):
            parts.append(TextPart(text=change(part.text)))
        else:
            parts.append(part.but(input=changed(part.input), output=changed(part.output)))
    return message.but(parts=tuple(parts))


def _is_plain_id(key: str, value: Any) -> bool:
    """Such a number may pass for a card's by chance."""
    return isinstance(value, str) and value.isdigit() and bool(_ID_KEY.search(key))


def echo_pattern(secrets: Iterable[str], most: int = _MOST_ECHOES) -> re.Pattern[str] | None:
    """Matches those of these secrets that can be recognised with no name beside them."""
    odd = sorted(each for each in secrets if _SHORTEST_ECHO <= len(each) <= 200 and is_mixed(each))
    longest_first = sorted(odd[:most], key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first))) if odd else None


def _mark_unless_empty(match: re.Match[str]) -> str:
    return REDACTED if match[0] else ""


def _without(text: str, spans: Iterable[Span], found: set[str]) -> str:
    kept = []
    position = 0
    for start, end in sorted(spans):
        found.add(text[start:end])
        if start >= position:
            kept += [text[position:start], REDACTED]
        position = max(position, end)
    return "".join([*kept, text[position:]]) if kept else text


def _by_structure(value: Any, found: set[str], name: str = "") -> Any:
    """Redact what the keys of a JSON value, or the flags in a list of arguments, call secret."""
    if isinstance(value, dict):
        beside = _secret_named_in(value)
        return {k: _by_structure(v, found, _name_for(k, beside, name)) for k, v in value.items()}
    if isinstance(value, list):
        if 1 < len(value) <= _LONGEST_ARGV and all(isinstance(item, str) for item in value):
            value = _argv(value, found)
        return [_by_structure(item, found, name) for item in value]
    if not isinstance(value, str | int) or isinstance(value, bool):
        return value
    text = str(value)
    is_card = isinstance(value, int) and is_card_number(text) and not _ID_KEY.search(name)
    if is_card or is_secret_value(name, text):
        found.add(text)
        return REDACTED
    return value


def _secret_named_in(entries: dict[str, Any]) -> str | None:
    """The secret's name, if this is a pair such as {"name": "PASSWORD", "value": ...}."""
    for key, named in entries.items():
        if isinstance(named, str) and _NAME_KEY.search(key) and certainty(named):
            return named
    return None


def _name_for(key: str, beside: str | None, outer: str) -> str:
    """The name to judge an entry by: its key, a name beside it, or that of the object around it."""
    if beside and _VALUE_KEY.search(key):
        return beside
    if certainty(outer) == "sure" and not _DESCRIBING_KEY.search(key):
        return outer
    return key


def _argv(words: list[str], found: set[str]) -> list[str]:
    """Read the list as the command line that it stands for."""
    is_pair = len(words) == 2 and words[0][:1].isupper() and not certainty(words[1])
    if is_pair and is_secret_value(*words):
        found.add(words[1])
        return [words[0], REDACTED]
    line = ""
    starts = []
    for word in words:
        quote = "'" if re.search(r"[\s;&|<>]", word) else ""
        starts.append(len(line) + len(quote))
        line += f"{quote}{word}{quote} "
    spans = list(secret_spans(line))
    redacted = []
    for start, word in zip(starts, words, strict=True):
        inside = [(a - start, b - start) for a, b in spans if start <= a < start + len(word)]
        redacted.append(_without(word, inside, found))
    return redacted
