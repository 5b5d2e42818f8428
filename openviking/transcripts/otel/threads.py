"""Rebuilds conversations from model calls, which each repeat some or all of the history."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from openviking.transcripts.otel.asides import OuterCalls
from openviking.transcripts.otel.calls import TracedCall
from openviking.transcripts.otel.pieces import Piece
from openviking.transcripts.otel.voices import is_same_voice

# A call is compared with this many of a trace's latest threads.
_OPEN_THREADS = 64


class ThreadStep(NamedTuple):
    piece: Piece
    # The model call that first held it.
    call: TracedCall


@dataclass(eq=False)
class Thread:
    calls: list[TracedCall] = field(default_factory=list)
    steps: list[ThreadStep] = field(default_factory=list)
    # Where each of the agent's pieces last stood, by its key and by its shape.
    places: dict[str, int] = field(default_factory=dict)

    @property
    def has_calls(self) -> bool:
        return any(step.piece.tool for step in self.steps)

    def add(self, steps: Iterable[ThreadStep]) -> None:
        for step in steps:
            if step.piece.is_agents:
                self.places[step.piece.key] = self.places[step.piece.shape] = len(self.steps)
            self.steps.append(step)

    def place_of(self, piece: Piece) -> int | None:
        for place in map(self.places.get, (piece.call_id and piece.key, piece.shape)):
            if place is not None and piece.is_same(self.steps[place].piece):
                return place
        return None

    def go_on(self, pieces: Sequence[Piece], place: int, call: TracedCall) -> "Thread":
        """Add the pieces, but for those that it already has from `place` on."""
        known = 0
        for piece, step in zip(pieces, self.steps[place : place + len(pieces)], strict=False):
            if not piece.is_same(step.piece):
                break
            known += 1
        self.add(ThreadStep(piece, call) for piece in pieces[known:])
        self.calls.append(call)
        return self

    def expects(self, call: TracedCall) -> bool:
        """Whether a request that has none of the history may be its next."""
        last = self.steps[-1].piece
        if call.request and call.request[0].is_result:
            wanted = call.request[0].call_id
            asked = (piece for piece in self.calls[-1].reply if piece.tool)
            return any(not wanted or piece.call_id in ("", wanted) for piece in asked)
        is_waiting = not call.request or (last.is_agents and not last.tool)
        return is_waiting and is_same_voice(self.calls[-1].system, call.system)


def follow(calls: Sequence[TracedCall]) -> tuple[Thread, list[Thread]]:
    """A session's conversation, and the threads of its subagents.

    A thread on the side that called no tool is left out, since its prompt is the program's.
    """
    outer = OuterCalls([call for call in calls if not call.tool])
    spoken = set(outer.without_asides())
    turns, inner = defaultdict(list), defaultdict(list)
    for call in calls:
        if call in spoken:
            turns[call.trace].append(call)
        elif call.tool and not call.is_check:
            inner[call.trace, call.tool].append(call)
    main = Thread()
    others = []
    for turn in turns.values():
        threads = _threads(turn, main)
        if main not in threads:
            leaders = [each for each in threads if not _is_delegated(each, threads)] or threads
            lead = max(leaders, key=lambda each: _rank(each, outer))
            main.add(lead.steps)
            main.calls += lead.calls
            threads.remove(lead)
        others += [each for each in threads if each is not main]
    others += [thread for run in inner.values() for thread in _threads(run, Thread())]
    return main, [each for each in others if each.has_calls]


def _rank(thread: Thread, outer: OuterCalls) -> tuple[object, ...]:
    is_output = any(call.is_output for call in thread.calls)
    # The first of those that used tools.
    best = () if thread.has_calls else max(map(outer.rank, thread.calls))
    return is_output, thread.has_calls, best


def _is_delegated(thread: Thread, threads: Sequence[Thread]) -> bool:
    """Whether it ran while another thread waited, on a task that the user did not write."""
    first, last = thread.calls[0], thread.calls[-1]
    return not first.is_input and any(
        other.calls[0].start < first.start
        and last.start < other.calls[-1].start
        and first.prompt not in other.calls[0].prompt
        for other in threads[-_OPEN_THREADS:]
    )


def _threads(calls: Sequence[TracedCall], main: Thread) -> list[Thread]:
    threads: list[Thread] = []
    for call in calls:
        thread = _join(call, [e for e in reversed(threads[-_OPEN_THREADS:]) if e is not main], main)
        if thread not in threads[-_OPEN_THREADS:]:
            threads.append(thread)
    return list(dict.fromkeys(threads))


def _join(call: TracedCall, open_threads: Sequence[Thread], main: Thread) -> Thread:
    pieces = [*call.request, *call.reply]
    every = [*open_threads, main] if main.steps else open_threads
    # Usually the request has something that the agent is known to have said, and then what is new.
    for at in reversed(range(len(call.request))):
        for thread in every if pieces[at].is_agents else ():
            if (place := thread.place_of(pieces[at])) is not None:
                return thread.go_on(pieces[at:], place, call)
    # The same opening means a second attempt, or another agent that was handed the conversation.
    for thread in every if call.has_history else open_threads:
        is_attempt = call.has_history or is_same_voice(thread.calls[0].system, call.system)
        if is_attempt and pieces[0].is_prompt and thread.steps[0].piece.key == pieces[0].key:
            return thread.go_on(pieces, 0, call)
    # Where the provider keeps the history, a request has only a result, or only the next prompt.
    is_same_turn = bool(main.calls) and main.calls[-1].trace == call.trace
    is_going_on = call.has_history or not call.request or is_same_turn
    expecting = (each for each in (every if is_going_on else open_threads) if each.expects(call))
    thread = next(expecting, None) or Thread()
    return thread.go_on(pieces, len(thread.steps), call)
