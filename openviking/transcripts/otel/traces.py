"""Collects spans, which come in any order, and says what stands around each model call."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from sys import intern
from typing import NamedTuple

from openviking.errors import InputError
from openviking.transcripts.otel import calls
from openviking.transcripts.otel.calls import Kind, TracedCall
from openviking.transcripts.otel.conventions import RecordedCall, ToolRun
from openviking.transcripts.otel.owners import SpanOwner, owner_of
from openviking.transcripts.otel.payloads import texts_in
from openviking.transcripts.otel.pieces import Piece, PieceCache
from openviking.transcripts.otel.spans import Span, parsed

_MOST_ANCESTORS = 200


class SpanNode(NamedTuple):
    id: str
    parent: str
    kind: Kind
    start: datetime
    owner: SpanOwner


class RunView(NamedTuple):
    span: str
    style: str
    tool: ToolRun


@dataclass
class Trace:
    nodes: dict[str, SpanNode] = field(default_factory=dict)
    calls: list[TracedCall] = field(default_factory=list)
    # Model calls that recorded a reply and no request.
    replies: list[TracedCall] = field(default_factory=list)
    runs: list[RunView] = field(default_factory=list)
    # The trace's own input and output as one call, for want of any other.
    whole: TracedCall | None = None
    # Hashes of the texts in the input and in the output of its outermost spans.
    inputs: set[int] = field(default_factory=set)
    outputs: set[int] = field(default_factory=set)
    # How to record the content that a model call lacked.
    advice: str | None = None

    def around(self, span: str) -> list[SpanNode]:
        """The span and its ancestors, the outermost first."""
        path: dict[str, SpanNode] = {}
        while span in self.nodes and span not in path and len(path) < _MOST_ANCESTORS:
            path[span] = self.nodes[span]
            span = path[span].parent
        return list(reversed(path.values()))

    def _with_replies(self) -> list[TracedCall]:
        """A reply with no request follows the last call of its kind under the same span."""
        found = []
        last: dict[tuple[str, str], TracedCall] = {}
        for call in sorted([*self.calls, *self.replies], key=lambda call: call.start):
            kind = (self.nodes[call.span].parent, call.style)
            if not call.request and kind in last:
                call.request, call.system = last[kind].reply, last[kind].system
            if call.request:
                last[kind] = call
                found.append(call)
        return found

    def placed_calls(self) -> Iterator[TracedCall]:
        owners = [node.owner for node in sorted(self.nodes.values(), key=lambda node: node.start)]
        session = next((owner.session for owner in owners if owner.session), None)
        users = {owner.user for owner in owners} - {None}
        fallbacks = {owner.fallback for owner in owners} - {None}
        for call in self._with_replies() or filter(None, [self.whole]):
            path = self.around(call.span)
            tools = [node for node in path if node.kind == "tool"]
            # A subagent's spans may have a user and a conversation of their own.
            outer = path[: path.index(tools[0])] if tools else path
            named = [node.owner for node in (*reversed(outer), *path[len(outer) :])]
            if users:
                call.user = next((each.user for each in named if each.user), _only(users))
            else:
                call.user = next((e.fallback for e in named if e.fallback), _only(fallbacks))
            call.session = session
            if len(users or fallbacks) > 1:
                call.session = next((each.session for each in named if each.session), None)
            call.tool = tools[-1].id if tools else None
            call.agents = tuple(node.id for node in path if node.kind == "agent")
            call.is_check = any(node.kind == "check" for node in path)
            call.is_input = hash(call.prompt) in self.inputs
            call.is_output = hash(call.answer) in self.outputs
            yield call


def _only(names: set[str | None]) -> str | None:
    return next(iter(names)) if len(names) == 1 else None


class TraceSet:
    def __init__(self, pieces: PieceCache) -> None:
        self.by_id: dict[str, Trace] = {}
        self._pieces = pieces

    def add(self, span: Span) -> list[str]:
        """Returns why any of its messages was left out."""
        trace = self.by_id.setdefault(span.trace, Trace())
        kind = calls.kind_of(span)
        trace.nodes[span.id] = SpanNode(span.id, span.parent, kind, span.start, owner_of(span))
        problems: list[str] = []
        if run := calls.tool_run(span, kind):
            trace.runs.append(RunView(span.id, calls.style_of(span), run))
        elif recorded := calls.model_call(span, kind):
            call = self._call(span, recorded, problems)
            if call.request:
                trace.calls.append(call)
            else:
                trace.advice = recorded.advice
                trace.replies += [call] if call.reply else []
        elif not span.parent and kind != "check":
            trace.inputs |= _hashes(calls.input_of(span))
            trace.outputs |= _hashes(calls.output_of(span))
            if kind == "trace":
                recorded = calls.whole_trace(span)
                whole = self._call(span, recorded, [])
                trace.whole = whole if whole.request else None
                trace.advice = trace.advice or (None if trace.whole else recorded.advice)
        return problems

    def _call(self, span: Span, recorded: RecordedCall, problems: list[str]) -> TracedCall:
        sent: list[Piece] = []
        reply: list[Piece] = []
        for pieces, chats in ((sent, recorded.request), (reply, recorded.reply)):
            for chat in chats:
                try:
                    pieces += self._pieces.read([chat])
                except InputError as error:
                    problems.append(f"a message in a span was left out: {error}")
        system = intern("\n".join(each.text for each in sent if each.message.role == "system"))
        request = [each for each in sent if each.message.role != "system"]
        style, offers = intern(calls.style_of(span)), calls.offers_tools(span)
        return TracedCall(
            span.trace,
            span.id,
            style,
            span.start,
            span.end,
            system,
            request,
            reply,
            offers,
            [span.trace],
        )


def _hashes(payload: object) -> set[int]:
    return {hash(text.strip()) for text in texts_in([payload, parsed(payload)]) if text.strip()}
