"""A tool's result as the model sees it.

Records repeat, and a few stand for all. A policy or a limit is said once, so that is what stays.
"""

import json
import re
from contextlib import suppress
from typing import Any

from openviking.domain.text import head_and_tail, well_formed, whole_sentences, word_count, words
from openviking.learning.calls import leaves

# The most characters that are shown: of a result of a new shape, of one like an earlier result,
# and of the sentences that a result holds.
_NEW_SHAPE = 2000
_KNOWN_SHAPE = 500
_PROSE = 4000
_SENTENCE_WORDS = 6
# Of a list's records with the same fields, this many are shown.
_EXAMPLES = 2
_NEEDS_QUOTES = re.compile(r'[,{}\[\]"]')


class ResultCutter:
    """Shortens the results of one session, in their order."""

    def __init__(self) -> None:
        self._shapes: set[frozenset[tuple[str, ...]]] = set()
        self._said: set[str] = set()

    def shortened(self, output: str) -> str:
        if output.startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                return well_formed(self._of_json(json.loads(output)))
        limit = _KNOWN_SHAPE if output in self._said else _PROSE
        self._said.add(output)
        return whole_sentences(output, limit)

    def _of_json(self, value: Any) -> str:
        found = list(leaves(value))
        shape = frozenset(keys[:1] for keys, _ in found)
        shown = head_and_tail(_bare(value), _KNOWN_SHAPE if shape in self._shapes else _NEW_SHAPE)
        self._shapes.add(shape)
        cut = []
        for keys, leaf in found:
            if _is_prose(leaf) and leaf not in self._said:
                self._said.add(leaf)
                if _bare(leaf) not in shown:
                    cut.append(": ".join([*keys[-1:], leaf]))
        if not cut:
            return shown
        return f"{shown}\nIn the part that was cut: " + whole_sentences("\n".join(cut), _PROSE)


def _is_prose(leaf: object) -> bool:
    return isinstance(leaf, str) and word_count(words(leaf[:200])) >= _SENTENCE_WORDS


def _bare(value: Any) -> str:
    """JSON without the quotes, spaces and repeated records that cost tokens and tell nothing."""
    if isinstance(value, dict):
        return "{" + ",".join([f"{key}:{_bare(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, list):
        kept = _examples(value)
        more = [f"({len(value) - len(kept)} more)"] if len(kept) < len(value) else []
        return "[" + ",".join([*map(_bare, kept), *more]) + "]"
    if type(value) is int or (isinstance(value, str) and value and not _NEEDS_QUOTES.search(value)):
        return str(value)
    return json.dumps(value, ensure_ascii=False)


def _examples(items: list[Any]) -> list[Any]:
    if len(json.dumps(items)) <= _NEW_SHAPE:
        return items
    seen: dict[frozenset[tuple[str, ...]], int] = {}
    kept = []
    for item in items:
        fields = frozenset(keys for keys, _ in leaves(item))
        seen[fields] = seen.get(fields, 0) + 1
        if seen[fields] <= _EXAMPLES or not isinstance(item, dict | list):
            kept.append(item)
    return kept
