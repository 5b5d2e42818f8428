"""Messages cut into pieces, which can be compared however an instrumentation grouped them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from openviking.domain.digests import digest
from openviking.domain.messages import Message, TextPart, ToolPart
from openviking.transcripts.otel.conventions import Chat
from openviking.transcripts.reading import Reading, read_message


class Piece(NamedTuple):
    """A message with one part: a text, a call or a result."""

    # Identities rest on it, so it must never change.
    key: str
    # The same with a call's id and without it.
    shape: str
    message: Message

    @property
    def is_agents(self) -> bool:
        return self.message.role == "assistant" and not self.is_result

    @property
    def is_prompt(self) -> bool:
        return self.message.role == "user" and not self.tool

    @property
    def is_result(self) -> bool:
        return self.tool is not None and not self.tool.is_call

    @property
    def tool(self) -> ToolPart | None:
        part = self.message.parts[0]
        return part if isinstance(part, ToolPart) else None

    @property
    def call_id(self) -> str:
        return self.tool.call_id if self.tool else ""

    @property
    def text(self) -> str:
        return self.message.text.strip()

    def is_same(self, other: "Piece") -> bool:
        has_ids = self.call_id and other.call_id
        return self.key == other.key if has_ids else self.shape == other.shape


def piece_of(message: Message, part: TextPart | ToolPart) -> Piece:
    if isinstance(part, TextPart):
        key = shape = digest(message.role, part.text.strip())
    elif part.is_call:
        key = digest("call", part.call_id or part.name + part.arguments)
        shape = digest("call", part.name, json.dumps(part.input, sort_keys=True))
    else:
        key, shape = digest("result", part.call_id or part.output or ""), "result"
    return Piece(key, shape, message.but(parts=(part,)))


def identity_of(piece: Piece) -> Message:
    """It rests on the key, since a later export may lack the span that said that a call failed."""
    return Message(role=piece.message.role, parts=(TextPart(text=piece.key),))


def reading_of(piece: Piece) -> Reading:
    return Reading(piece.message, identity_of(piece))


class PieceCache:
    """Each request repeats the history, so each distinct message is read and held once."""

    def __init__(self) -> None:
        self._read: dict[str, list[Piece]] = {}

    def read(self, chats: Sequence[Chat]) -> list[Piece]:
        pieces = []
        for chat in chats:
            key = digest(json.dumps(chat))
            if key not in self._read:
                message = read_message(chat).message
                self._read[key] = [piece_of(message, part) for part in message.parts]
            pieces += self._read[key]
        return pieces
