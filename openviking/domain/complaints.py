"""What an endpoint says in an error's body, however deeply a gateway has wrapped it."""

import html
import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import json_or

_KEYS = ("error", "detail", "message", "msg", "loc", "param", "code", "type", "metadata", "raw")
_DEEPEST = 10
_LONGEST = 2000


def words_of(body: Any) -> str:
    """Without the copy of the request that some servers attach, and without HTML's tags."""
    said = " ".join(dict.fromkeys(str(leaf)[: 10 * _LONGEST] for _, leaf in _leaves("", body, 0)))
    return " ".join(without_html(said).split())[:_LONGEST]


def without_html(said: str) -> str:
    """The words of a gateway's error page. Other text keeps its angle brackets."""
    if not re.search(r"(?i)<!doctype html|<(?:html|head|body|title|h1)\b", said):
        return said
    return html.unescape(re.sub(r"(?is)<(style|script)\b.*?(?:</\1>|$)|<[^<>]*>", " ", said))


def innermost_status(body: Any) -> int | None:
    """The HTTP status that the body reports for the provider behind a gateway."""
    codes = [str(leaf) for key, leaf in _leaves("", body, 0) if key == "code"]
    return next((int(code) for code in reversed(codes) if re.fullmatch(r"[45]\d\d", code)), None)


def _leaves(key: str, value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        value = json_or(value, value)
    if depth > _DEEPEST or value is None:
        return
    if isinstance(value, dict):
        for name in _KEYS:
            yield from _leaves(name, value.get(name) or None, depth + 1)
    elif isinstance(value, list):
        for item in value[:10]:
            yield from _leaves(key, item, depth + 1)
    else:
        yield key, value
