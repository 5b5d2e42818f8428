"""The identities that release 0.1.0 gave to the messages of a trace. They must never change.

That release read some traces wrongly. What it imported of them must not be imported again.
"""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from openviking.domain.digests import digest
from openviking.domain.messages import Message, ToolPart
from openviking.errors import InputError
from openviking.transcripts import chat
from openviking.transcripts.items import is_known_role, result
from openviking.transcripts.otel import conventions
from openviking.transcripts.otel.conventions import ToolRun
from openviking.transcripts.otel.pieces import Piece, PieceCache, identity_of, piece_of
from openviking.transcripts.otel.spans import Span
from openviking.transcripts.transcript import JsonRecord, Transcript, content_digest

_OPEN_THREADS = 64


class _FormerCall(NamedTuple):
    trace: str
    start: datetime
    system: str
    request: list[Piece]
    reply: list[Piece]


@dataclass(eq=False)
class _FormerThread:
    system: str = ""
    steps: list[tuple[Piece, _FormerCall]] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)

    @property
    def has_calls(self) -> bool:
        return any(piece.tool for piece, _ in self.steps)

    @property
    def is_answered(self) -> bool:
        last = self.steps[-1][0]
        return last.is_agents and not last.tool

    def add(self, piece: Piece, call: _FormerCall) -> None:
        if piece.is_agents:
            self.places[piece.key] = len(self.steps)
        self.steps.append((piece, call))

    def go_on(self, pieces: Sequence[Piece], place: int, call: _FormerCall) -> "_FormerThread":
        known = 0
        for piece, (held, _) in zip(pieces, self.steps[place : place + len(pieces)], strict=False):
            if piece.key != held.key:
                break
            known += 1
        for piece in pieces[known:]:
            self.add(piece, call)
        return self


class FormerReading:
    def __init__(self, pieces: PieceCache) -> None:
        self._pieces = pieces
        self._sessions: dict[str, tuple[datetime, str]] = {}
        self._calls: dict[str, list[_FormerCall]] = defaultdict(list)
        self._runs: dict[str, list[ToolRun]] = defaultdict(list)
        # By trace, the length and the last identity of its longest request log.
        self._logs: dict[str, tuple[int, str]] = {}
        # By trace and key.
        self._identities: dict[tuple[str, str], deque[str]] = defaultdict(deque)

    def add(self, span: Span) -> None:
        if name := conventions.session_id(span):
            named = (span.start, name)
            self._sessions[span.trace] = min(self._sessions.get(span.trace, named), named)
        with suppress(InputError):
            if run := conventions.tool_run(span):
                self._runs[span.trace].append(run)
            elif exchange := conventions.exchange(span):
                self._add_call(span, exchange)

    def _add_call(self, span: Span, exchange: conventions.RecordedCall) -> None:
        if all(is_known_role(each["role"]) for each in (*exchange.request, *exchange.reply)):
            sent, reply = self._pieces.read(exchange.request), self._pieces.read(exchange.reply)
            system = digest(*(each.key for each in sent if each.message.role == "system"))
            if request := [each for each in sent if each.message.role != "system"]:
                call = _FormerCall(span.trace, span.start, system, request, reply)
                self._calls[span.trace].append(call)

    def add_row(self, trace: str, row: Mapping[str, Any]) -> None:
        """A row of Langfuse whose input is a list of messages passed for a request log."""
        for log in chat.read(iter([JsonRecord(0, row)])) if chat.matches(row) else ():
            if isinstance(log, Transcript):
                found = (len(log.entries), log.entries[-1].identity)
                self._logs[trace] = max(self._logs.get(trace, found), found)

    def finish(self) -> None:
        sessions = defaultdict(list)
        for calls in self._calls.values():
            calls.sort(key=lambda call: call.start)
        for trace in sorted(self._calls, key=lambda trace: self._calls[trace][0].start):
            sessions[self._sessions[trace][1] if trace in self._sessions else trace].append(trace)
        for name, traces in sessions.items():
            main = _FormerThread()
            others = [thread for trace in traces for thread in _follow(main, self._calls[trace])]
            runs = _runs_by_call([main, *others], [r for t in traces for r in self._runs[t]])
            for thread in (main, *others):
                opening = digest(*(piece.key for piece, _ in thread.steps[:2]))[:8]
                identity = name if thread is main else f"{name}-agent-{opening}"
                for piece, call in _with_late_results(thread, runs):
                    identity = content_digest(identity, identity_of(piece))
                    self._identities[call.trace, piece.key].append(identity)

    def take(self, traces: Sequence[str], piece: Piece) -> str | None:
        """The identity that the next such piece in one of these traces had."""
        for trace in traces:
            if found := self._identities.get((trace, piece.key)):
                return found.popleft()
        return next((self._logs[trace][1] for trace in traces if trace in self._logs), None)


def _follow(main: _FormerThread, calls: Sequence[_FormerCall]) -> list[_FormerThread]:
    threads: list[_FormerThread] = []
    for call in calls:
        thread = _join(call, [*reversed(threads[-_OPEN_THREADS:]), main])
        if thread not in threads[-_OPEN_THREADS:]:
            threads.append(thread)
    if main not in threads:
        longest = max(threads, key=lambda thread: len(thread.steps))
        first = next((thread for thread in threads if thread.has_calls), longest)
        for step in first.steps:
            main.add(*step)
        threads.remove(first)
    return [each for each in dict.fromkeys(threads) if each is not main and each.has_calls]


def _join(call: _FormerCall, threads: Sequence[_FormerThread]) -> _FormerThread:
    pieces = [*call.request, *call.reply]
    for at in reversed(range(len(call.request))):
        for thread in threads if pieces[at].is_agents else ():
            if (place := thread.places.get(pieces[at].key)) is not None:
                return thread.go_on(pieces[at:], place, call)
    has_history = any(piece.is_agents for piece in call.request)
    for thread in threads if has_history else threads[:-1]:
        if thread.steps and thread.steps[0][0].key == pieces[0].key:
            return thread.go_on(pieces, 0, call)
    answered = pieces[0].tool and digest("call", pieces[0].call_id)
    owners = (each for each in threads if answered in each.places)
    alike = (each for each in threads[:-1] if each.system == call.system and each.is_answered)
    thread = next(owners, None) or next(alike, None) or _FormerThread(call.system)
    return thread.go_on(pieces, len(thread.steps), call)


def _runs_by_call(threads: Sequence[_FormerThread], runs: Sequence[ToolRun]) -> dict[str, ToolRun]:
    calls: dict[str, dict[datetime, list[ToolPart]]] = defaultdict(lambda: defaultdict(list))
    for piece, call in (step for thread in threads for step in thread.steps):
        if piece.is_agents and piece.tool:
            calls[piece.tool.name][call.start].append(piece.tool)
    times = {name: sorted(by_time) for name, by_time in calls.items()}
    found = {}
    for run in sorted(runs, key=lambda run: run.start):
        if run.call_id:
            found[run.call_id] = run
        elif earlier := bisect_right(times.get(run.name, []), run.start):
            latest = calls[run.name][times[run.name][earlier - 1]]
            if len(latest) > 1:
                latest = [tool for tool in latest if tool.input == run.arguments]
            if len(latest) == 1 and latest[0].call_id:
                found[latest[0].call_id] = run
    return found


def _with_late_results(
    thread: _FormerThread, runs: dict[str, ToolRun]
) -> Iterator[tuple[Piece, _FormerCall]]:
    answered = {piece.call_id for piece, _ in thread.steps if piece.is_result}
    for piece, call in thread.steps:
        yield piece, call
        run = runs.get(piece.call_id)
        if run and run.output is not None and piece.call_id not in answered:
            yield piece_of(Message(role="tool", parts=()), result(piece.call_id, "")), call
