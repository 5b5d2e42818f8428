"""Groups the spans of a source into sessions, by their conversation id or else by their trace."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from openviking.domain.digests import digest
from openviking.errors import InputError
from openviking.transcripts.otel import langfuse
from openviking.transcripts.otel.calls import TracedCall
from openviking.transcripts.otel.delegation import mark_delegated
from openviking.transcripts.otel.former import FormerReading
from openviking.transcripts.otel.pieces import PieceCache, reading_of
from openviking.transcripts.otel.runs import completed, runs_by_call
from openviking.transcripts.otel.spans import is_span, read_span, unwrapped
from openviking.transcripts.otel.threads import follow
from openviking.transcripts.otel.traces import Trace, TraceSet
from openviking.transcripts.otel.views import distinct
from openviking.transcripts.transcript import (
    SUBAGENT,
    Item,
    JsonRecord,
    Parts,
    Problem,
    Transcript,
)

# Spans come in any order, so a source is held until its end. Each distinct message is held once.
MAX_SPANS = 2_000_000


def matches(value: Any) -> bool:
    return next(unwrapped(value, _is_read), None) is not None


def _is_read(value: Mapping[str, Any]) -> bool:
    return langfuse.is_row(value) or is_span(value)


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    pieces = PieceCache()
    traces, former = TraceSet(pieces), FormerReading(pieces)
    reported = set()
    spans = ((record, each) for record in records for each in unwrapped(record.value, _is_read))
    for count, (record, (raw, resource)) in enumerate(spans):
        if count == MAX_SPANS:
            yield record.problem(f"it has more than {MAX_SPANS:,} spans; export a shorter period")
            return
        try:
            if langfuse.is_row(raw):
                span = langfuse.read_row(raw)
                former.add_row(span.trace, raw)
            else:
                span = read_span(raw, resource)
                former.add(span)
            for reason in traces.add(span):
                # Every later request repeats the message.
                if reason not in reported:
                    reported.add(reason)
                    yield record.problem(reason)
        except InputError as error:
            yield record.problem(error)
    former.finish()
    sessions = _by_session(traces.by_id)
    for (name, user), calls in sessions.items():
        yield from _session(Transcript(name, keyed=True, user=user), calls, traces.by_id, former)
    if empty := [e for e in traces.by_id.values() if e.advice and not (e.calls or e.whole)]:
        which = f"{len(empty)} of its traces have" if sessions else "its traces have"
        yield Problem(f"{which} model calls but no message content. {empty[0].advice}")


def _by_session(traces: Mapping[str, Trace]) -> dict[tuple[str, str | None], list[TracedCall]]:
    """Two users may have one session id. A trace that names none goes with the one before it."""
    calls = distinct((call for trace in traces.values() for call in trace.placed_calls()), traces)
    mark_delegated(calls)
    users: dict[str, str | None] = {}
    owners = (node.owner for trace in traces.values() for node in trace.nodes.values())
    for session, user in [*((c.session, c.user) for c in calls), *(each[:2] for each in owners)]:
        if session and user:
            users.setdefault(session, user)
    sessions = defaultdict(list)
    for call in calls:
        user = call.user
        if call.session:
            user = users[call.session] = user or users.get(call.session)
        sessions[call.session or call.trace, user].append(call)
    return sessions


def _session(
    session: Transcript,
    calls: Sequence[TracedCall],
    traces: Mapping[str, Trace],
    former: FormerReading,
) -> Iterator[Transcript]:
    main, subagents = follow(calls)
    names = dict.fromkeys(name for call in calls for name in call.traces)
    # An export may have a span twice.
    spans = {(name, run.span): run for name in names for run in traces[name].runs}
    runs = runs_by_call([main, *subagents], list(spans.values()))
    for thread in (main, *subagents):
        own = session
        if thread is not main:
            opening = digest(*(step.piece.key for step in thread.steps[:2]))[:8]
            name = f"{session.name}{SUBAGENT}{opening}"
            own = Transcript(name, keyed=True, speaker="agent", user=session.user)
        parts = Parts(own)
        for piece, call in completed(thread, runs):
            reading = reading_of(piece).dated(call.start)
            yield from parts.chain(reading, formerly=former.take(call.traces, piece))
        yield from parts.finish()
