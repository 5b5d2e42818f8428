"""Rebuilds conversations from model calls, which each repeat some or all of the history."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from openviking.domain.digests import digest
from openviking.domain.messages import Message, TextPart, ToolPart

# A call is compared with this many of a trace's latest threads.
_OPEN_THREADS = 64


class Piece(NamedTuple):
    """A message with one part: a text, a call or a result."""

    # The same however an instrumentation wrote the piece.
    key: str
    message: Message

    @property
    def is_agents(self) -> bool:
        return self.message.role == "assistant"


def pieces_of(message: Message) -> list[Piece]:
    return [Piece(_key(message, part), message.but(parts=(part,))) for part in message.parts]


def _key(message: Message, part: TextPart | ToolPart) -> str:
    if isinstance(part, TextPart):
        return digest(message.role, part.text.strip())
    if part.is_call:
        return digest("call", part.call_id or part.name + part.arguments)
    return digest("result", part.call_id or part.output or "")


class TracedCall(NamedTuple):
    start: datetime
    # A digest of the system prompt.
    system: str
    request: list[Piece]
    reply: list[Piece]


class TimedPiece(NamedTuple):
    piece: Piece
    # When the model call that first held it began.
    time: datetime


@dataclass(eq=False)
class Thread:
    system: str = ""
    steps: list[TimedPiece] = field(default_factory=list)
    # Where each of the agent's pieces last stood.
    places: dict[str, int] = field(default_factory=dict)

    @property
    def has_calls(self) -> bool:
        return any(step.piece.message.tools for step in self.steps)

    @property
    def is_answered(self) -> bool:
        last = self.steps[-1].piece
        return last.is_agents and not last.message.tools

    def add(self, steps: Iterable[TimedPiece]) -> None:
        for step in steps:
            if step.piece.is_agents:
                self.places[step.piece.key] = len(self.steps)
            self.steps.append(step)

    def go_on(self, pieces: Sequence[Piece], place: int, time: datetime) -> None:
        """Add the pieces, but for those that it already has from `place` on."""
        known = 0
        for piece, step in zip(pieces, self.steps[place : place + len(pieces)], strict=False):
            if piece.key != step.piece.key:
                break
            known += 1
        self.add(TimedPiece(piece, time) for piece in pieces[known:])


def follow(main: Thread, calls: Iterable[TracedCall]) -> list[Thread]:
    """Add one trace to its conversation, and return the threads of its subagents.

    A thread on the side that called no tool is left out. It wrote a title or checked an input, and
    its prompt is the program's.
    """
    threads: list[Thread] = []
    for call in sorted(calls, key=lambda call: call.start):
        thread = _join(call, main, threads[-_OPEN_THREADS:])
        if thread not in threads[-_OPEN_THREADS:]:
            threads.append(thread)
    if threads and main not in threads:
        longest = max(threads, key=lambda thread: len(thread.steps))
        first = next((thread for thread in threads if thread.has_calls), longest)
        main.add(first.steps)
        threads.remove(first)
    return [each for each in dict.fromkeys(threads) if each is not main and each.has_calls]


def _join(call: TracedCall, main: Thread, open_threads: Sequence[Thread]) -> Thread:
    pieces = [*call.request, *call.reply]
    candidates = [*reversed(open_threads), main]
    # Usually the request has something that the agent is known to have said, and then what is new.
    for at in reversed(range(len(call.request))):
        for thread in candidates if pieces[at].is_agents else ():
            if (place := thread.places.get(pieces[at].key)) is not None:
                thread.go_on(pieces[at:], place, call.start)
                return thread
    # The same opening means a second attempt, or a second instrumentation's view of one call.
    has_history = any(piece.is_agents for piece in call.request)
    for thread in candidates if has_history else candidates[:-1]:
        if thread.steps and thread.steps[0].piece.key == pieces[0].key:
            thread.go_on(pieces, 0, call.start)
            return thread
    # Where the provider keeps the history, a request has only a result, or only the next prompt.
    answered = [digest("call", tool.call_id) for tool in pieces[0].message.tools]
    owners = (each for each in candidates if answered and answered[0] in each.places)
    alike = (each for each in candidates[:-1] if each.system == call.system and each.is_answered)
    thread = next(owners, None) or next(alike, None) or Thread(call.system)
    thread.go_on(pieces, len(thread.steps), call.start)
    return thread
