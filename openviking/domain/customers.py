"""Whether a lesson holds something of a customer's, by what a service's sessions hold.

Each session counts as one customer. What the service itself calls things is nobody's: the names of
its tools and fields, and the part of its system prompt that most sessions have.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from openviking.domain import mentions, particulars
from openviking.domain.messages import Message, ToolPart

# How much of a text is in doubt: all words, all but the commonest, or only its values and names.
Trust = Literal["learned", "comment", "vouched", "own"]

# One customer may have several sessions, so a word is private until more than a few have it.
_FEW = 2
_FEW_FOR_A_NAME = 7
_QUOTATION = re.compile(r"“[^”]+”|\"[^\"]+\"")


class Customers:
    """It keeps counts only for `wanted`, the pieces of the texts that it will be asked about."""

    def __init__(self, wanted: Collection[str]) -> None:
        self._wanted = frozenset(wanted)
        self.sessions = 0
        # The sessions that have each piece: from a customer or their records, in an error, and in
        # the system prompt.
        self._held: Counter[str] = Counter()
        self._in_errors: Counter[str] = Counter()
        self._names: set[str] = set()
        # What an agent or a learner has said where no customer had, which makes it plain language.
        self._unprompted: set[str] = set()
        self._in_prompts: Counter[str] = Counter()

    def add(self, messages: Sequence[Message], retold: Iterable[str], comment: str) -> None:
        """One session. `retold` is what a learner wrote about it, and about its comment."""
        self.sessions += 1
        held = self._among(each.text for each in messages if each.role == "user")
        tools = [tool for message in messages for tool in message.tools]
        if any(tool.shell_line is not None for tool in tools):
            # The work is on a machine, whose plain words and files are no customer's.
            self._held.update(filter(_is_unmistakable, held))
            return
        records, errors = list[str](), list[str]()
        for tool in tools:
            self._read(tool, records, errors)
        held |= {each for each in self._among(records) if not particulars.is_phrase(each)}
        held |= self._among(mentions.possible_names(comment))
        self._held.update(held)
        in_errors = self._among(errors)
        self._in_errors.update(in_errors)
        in_prompt = self._among(each.text for each in messages if each.role == "system")
        self._in_prompts.update(in_prompt)
        replies = (each.text for each in messages if each.role == "assistant")
        prompted = held | in_errors | in_prompt | self._among([comment])
        self._unprompted |= self._among([*replies, *retold]) - prompted

    def private_in(self, text: str, trust: Trust, *, is_traced: bool = True) -> str | None:
        """The first such piece. If not `is_traced`, the text's own sessions are gone."""
        marked = particulars.in_operators_text(text)
        pieces = marked if trust in ("vouched", "own") else particulars.in_text(text)
        quotations = _QUOTATION.findall(text)
        if trust == "own":
            quoted = particulars.in_text(" ".join(quotations))
            pieces = {each for each in pieces if each in quoted or not particulars.is_phrase(each)}
        # These may be a customer's though no session shows it. A comment's writer may know one
        # from elsewhere, and so may the service that wrote an error.
        suspects = mentions.possible_names(text) if trust == "comment" else []
        if trust == "learned":
            suspects = [name for e in quotations for name in mentions.possible_names(e[1:-1])]
            suspects += [] if is_traced else mentions.identifiers(text)
        unsure = particulars.in_words(suspects)
        for piece in sorted(pieces - self._names):
            if self._in_prompts[piece] > max(_FEW, self.sessions / 2):
                continue
            is_suspect = piece in unsure and not self._is_common(piece)
            if is_suspect or self._is_private(piece, trust, is_marked=piece in marked):
                return piece
        return None

    def _is_common(self, piece: str) -> bool:
        return (
            piece in self._unprompted
            or self._is_in_a_usual_error(piece)
            or self._held[piece] > _FEW
        )

    def _is_in_a_usual_error(self, piece: str) -> bool:
        """An error may name the customer, or repeat what they said."""
        return self._in_errors[piece] > min(_FEW, max(self._held[piece], 1))

    def _is_private(self, piece: str, trust: Trust, *, is_marked: bool) -> bool:
        is_plain = piece in self._unprompted or self._is_in_a_usual_error(piece)
        if particulars.is_phrase(piece):
            return self._held[piece] > 0 and not is_plain
        held = self._held[piece] + self._in_prompts[piece]
        if not is_marked:
            return not is_plain and 0 < held <= (1 if trust == "comment" else _FEW)
        if not held:
            return self._in_errors[piece] == 1
        if trust == "own":
            return held <= _FEW
        return held <= _FEW_FOR_A_NAME or particulars.is_identifier(piece)

    def _read(self, tool: ToolPart, records: list[str], errors: list[str]) -> None:
        names = [tool.name]
        given = list(_values(_parsed(tool.input), names))
        answer = list(_values(_parsed(tool.output), names))
        records += given
        if tool.went_wrong:
            errors.append(_without(" ".join(answer), given))
        else:
            records += answer
        # A record may be filed under its id.
        plain = [each for each in names if re.fullmatch(r"[^\W\d]+", each)]
        self._names |= self._among([tool.name, *plain])
        records += set(names).difference(plain)

    def _among(self, texts: Iterable[str]) -> set[str]:
        return particulars.in_text("\n".join(texts)) & self._wanted


def _is_unmistakable(piece: str) -> bool:
    """Whether it is a quotation, a full name or an address."""
    return bool(re.search(r"[ @]", piece))


def _parsed(value: Any) -> Any:
    with suppress(TypeError, ValueError, RecursionError):
        return json.loads(value)
    return value


def _values(value: Any, keys: list[str]) -> Iterator[str]:
    """Those of some JSON. Its keys are added to `keys`."""
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            keys += map(str, item)
            waiting += item.values()
        elif isinstance(item, list):
            waiting += item
        elif item is not None:
            yield str(item)


def _without(error: str, arguments: Iterable[str]) -> str:
    """An error may repeat what the call gave."""
    for each in filter(None, arguments):
        error = re.sub(rf"(?i)(?<!\w){re.escape(each)}(?!\w)", " ", error)
    return error
