"""Groups the spans of a source into sessions, by their conversation id or else by their trace."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from openviking.domain.digests import digest
from openviking.domain.messages import Message, TextPart, ToolPart
from openviking.errors import InputError
from openviking.transcripts.items import result
from openviking.transcripts.otel import conventions
from openviking.transcripts.otel.conventions import Chat, ToolRun
from openviking.transcripts.otel.spans import Span, raw_spans, read_span
from openviking.transcripts.otel.threads import Piece, Thread, TracedCall, follow, pieces_of
from openviking.transcripts.reading import Reading, read_message
from openviking.transcripts.transcript import Item, JsonRecord, Problem, Transcript, chained

# Spans come in any order, so a source is held until its end. Each distinct message is held once.
MAX_SPANS = 2_000_000


@dataclass
class Trace:
    id: str
    # Of its earliest span that has one. A subagent's spans may have another.
    session: tuple[datetime, str] | None = None
    user: str | None = None
    calls: list[TracedCall] = field(default_factory=list)
    runs: list[ToolRun] = field(default_factory=list)
    # How to record the content that a model call lacked.
    advice: str | None = None


def matches(value: Any) -> bool:
    return next(raw_spans(value), None) is not None


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    traces = TraceSet()
    spans = ((record, raw) for record in records for raw in raw_spans(record.value))
    for count, (record, raw) in enumerate(spans):
        if count == MAX_SPANS:
            yield record.problem(f"it has more than {MAX_SPANS:,} spans; export a shorter period")
            return
        try:
            traces.add(read_span(raw))
        except InputError as error:
            yield record.problem(error)
    sessions = traces.by_session()
    for name, same_id in sessions.items():
        for user, own in _by_user(same_id).items():
            yield from _session(name, user, own)
    if empty := [each for each in traces.by_id.values() if each.advice and not each.calls]:
        which = f"{len(empty)} of its traces have" if sessions else "its traces have"
        yield Problem(f"{which} model calls but no message content. {empty[0].advice}")


class TraceSet:
    def __init__(self) -> None:
        self.by_id: dict[str, Trace] = {}
        self._pieces: dict[str, list[Piece]] = {}

    def add(self, span: Span) -> None:
        trace = self.by_id.setdefault(span.trace, Trace(span.trace))
        if name := conventions.session_id(span):
            trace.session = min(trace.session or (span.start, name), (span.start, name))
        trace.user = trace.user or conventions.user(span)
        if run := conventions.tool_run(span):
            trace.runs.append(run)
        elif exchange := conventions.exchange(span):
            request, reply = self._read(exchange.request), self._read(exchange.reply)
            system = digest(*(each.key for each in request if each.message.role == "system"))
            request = [each for each in request if each.message.role != "system"]
            if request:
                trace.calls.append(TracedCall(span.start, system, request, reply))
            else:
                trace.advice = exchange.advice

    def by_session(self) -> dict[str, list[Trace]]:
        spoken = [trace for trace in self.by_id.values() if trace.calls]
        sessions = defaultdict(list)
        for trace in sorted(spoken, key=lambda trace: min(call.start for call in trace.calls)):
            sessions[trace.session[1] if trace.session else trace.id].append(trace)
        return sessions

    def _read(self, chats: Sequence[Chat]) -> list[Piece]:
        pieces = []
        for chat in chats:
            key = digest(json.dumps(chat))
            if key not in self._pieces:
                self._pieces[key] = pieces_of(read_message(chat).message)
            pieces += self._pieces[key]
        return pieces


def _by_user(traces: Sequence[Trace]) -> dict[str | None, list[Trace]]:
    """Two users may have one session id. A trace that names none goes with the one before it."""
    user = next((trace.user for trace in traces if trace.user), None)
    by_user = defaultdict(list)
    for trace in traces:
        user = trace.user or user
        by_user[user].append(trace)
    return by_user


def _session(name: str, user: str | None, traces: Sequence[Trace]) -> Iterator[Transcript]:
    main = Thread()
    subagents = [thread for trace in traces for thread in follow(main, trace.calls)]
    runs = _runs_by_call([main, *subagents], [run for trace in traces for run in trace.runs])
    yield from chained(Transcript(name, keyed=True, user=user), _readings(main, runs))
    for thread in subagents:
        opening = digest(*(step.piece.key for step in thread.steps[:2]))[:8]
        session = Transcript(f"{name}-agent-{opening}", keyed=True, speaker="agent", user=user)
        yield from chained(session, _readings(thread, runs))


def _runs_by_call(threads: Sequence[Thread], runs: Sequence[ToolRun]) -> dict[str, ToolRun]:
    """A run with no id belongs to the latest call of its tool, unless that is in doubt."""
    calls: dict[str, dict[datetime, list[ToolPart]]] = defaultdict(lambda: defaultdict(list))
    for step in (step for thread in threads for step in thread.steps if step.piece.is_agents):
        for tool in step.piece.message.tools:
            calls[tool.name][step.time].append(tool)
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


def _readings(thread: Thread, runs: dict[str, ToolRun]) -> Iterator[Reading]:
    """A tool's own span says whether it failed, and has the results that no model was sent."""
    tools = (tool for step in thread.steps for tool in step.piece.message.tools)
    answered = {tool.call_id for tool in tools if not tool.is_call}
    for piece, time in thread.steps:
        tool = next(iter(piece.message.tools), None)
        run = runs.get(tool.call_id) if tool else None
        if tool and run and run.failed and not tool.is_call:
            marked = result(tool.call_id, tool.output, is_error=True)
            piece = piece._replace(message=piece.message.but(parts=(marked,)))
        yield _reading(piece, time)
        if tool and run and run.output is not None and tool.call_id not in answered:
            late = result(tool.call_id, run.output, run.failed or None)
            yield _reading(pieces_of(Message(role="tool", parts=(late,)))[0], run.start)


def _reading(piece: Piece, time: datetime) -> Reading:
    """Its identity rests on its key, since a later export may lack the span that said it failed."""
    stand_in = Message(role=piece.message.role, parts=(TextPart(text=piece.key),))
    return Reading(piece.message, stand_in).dated(time)
