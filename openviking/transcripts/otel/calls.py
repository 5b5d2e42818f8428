"""What a span did: a model call, a tool's run, or the work of an agent or a guardrail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from openviking.domain.base import dig
from openviking.transcripts.otel import conventions
from openviking.transcripts.otel.conventions import Chat, RecordedCall, ToolRun
from openviking.transcripts.otel.payloads import reply_in, request_in
from openviking.transcripts.otel.pieces import Piece
from openviking.transcripts.otel.spans import Span, listed, parsed
from openviking.transcripts.roles import role_named

Kind = Literal["model", "tool", "agent", "check", "trace", "other"]

# Where each convention says what kind a span is.
_KIND_PATHS = (
    ("gen_ai", "operation", "name"),
    ("openinference", "span", "kind"),
    ("langfuse", "observation", "type"),
    ("traceloop", "span", "kind"),
    ("ai", "operationId"),
)
_KINDS: dict[str, Kind] = {
    "llm": "model",
    "generation": "model",
    "dogenerate": "model",
    "dostream": "model",
    "tool": "tool",
    "execute_tool": "tool",
    "toolcall": "tool",
    "agent": "agent",
    "invoke_agent": "agent",
    "guardrail": "check",
    "evaluator": "check",
    "trace": "trace",
    # The AI SDK's own span around its model calls, which Langfuse lists as a generation too.
    "generatetext": "other",
    "streamtext": "other",
}
_INPUTS = (
    ("langfuse", "observation", "input"),
    ("gen_ai", "input", "messages"),
    ("ai", "prompt", "messages"),
    ("ai", "toolCall", "args"),
    ("input", "value"),
    ("traceloop", "entity", "input"),
    ("gen_ai", "prompt"),
    ("tool_arguments",),
)
_OUTPUTS = (
    ("langfuse", "observation", "output"),
    ("gen_ai", "output", "messages"),
    ("ai", "toolCall", "result"),
    ("output", "value"),
    ("traceloop", "entity", "output"),
    ("gen_ai", "completion"),
    ("tool_response",),
    ("final_result",),
    ("ai", "response"),
)
_OFFERED_TOOLS = (
    ("llm", "tools"),
    ("llm", "request", "functions"),
    ("gen_ai", "tool", "definitions"),
    ("ai", "prompt", "tools"),
)
_HIDDEN = "__REDACTED__"
_LANGFUSE_ADVICE = "Export the observations, with their input and output."


@dataclass(eq=False)
class TracedCall:
    trace: str
    span: str
    # It tells one instrumentation's spans from another's.
    style: str
    start: datetime
    end: datetime | None
    system: str
    request: list[Piece]
    reply: list[Piece]
    offers_tools: bool
    # The traces in which it was recorded. A second instrumentation may have begun its own.
    traces: list[str] = field(default_factory=list)
    session: str | None = None
    user: str | None = None
    # What stands for the tool's run inside which it was made, if any.
    tool: str | None = None
    # The agents' spans around it, the outermost first.
    agents: tuple[str, ...] = ()
    is_check: bool = False
    # Whether its reply is the output of the whole trace, and its prompt the input.
    is_output: bool = False
    is_input: bool = False

    @property
    def answer(self) -> str:
        return "\n".join(piece.text for piece in self.reply if not piece.tool)

    @property
    def prompt(self) -> str:
        return next((piece.text for piece in reversed(self.request) if piece.is_prompt), "")

    @property
    def has_history(self) -> bool:
        return not all(piece.is_prompt for piece in self.request)


def kind_of(span: Span) -> Kind:
    names = [span.kind, *(dig(span.attributes, *path) for path in _KIND_PATHS)]
    kinds = {_KINDS.get(str(name).lower().rpartition(".")[2]) for name in names}
    order: Sequence[Kind] = ("check", "tool", "agent", "other", "model", "trace")
    return next((kind for kind in order if kind in kinds), "other")


def style_of(span: Span) -> str:
    paths = (*_KIND_PATHS, ("gen_ai", "input"), ("gen_ai", "prompt"))
    return span.name + "".join(str(int(bool(dig(span.attributes, *path)))) for path in paths)


def input_of(span: Span) -> Any:
    return _first(span, _INPUTS)


def output_of(span: Span) -> Any:
    return _first(span, _OUTPUTS)


def _first(span: Span, paths: Sequence[Sequence[str]]) -> Any:
    values = (dig(span.attributes, *path) for path in paths)
    return next((each for each in values if each not in (None, "", _HIDDEN)), None)


def offers_tools(span: Span) -> bool:
    return bool(parsed(_first(span, _OFFERED_TOOLS)) or dig(parsed(input_of(span)), "tools"))


def model_call(span: Span, kind: Kind) -> RecordedCall | None:
    """What the convention's own attributes lack is taken from the call's input and output."""
    found = conventions.exchange(span) if kind in ("model", "other") else None
    if not found and kind != "model":
        return None
    request, reply, advice = found or ([], [], _LANGFUSE_ADVICE)
    given, returned = input_of(span), output_of(span)
    messages = listed(parsed(dig(span.attributes, "gen_ai", "input", "messages")))
    if not _speaks(request) or any(dig(each, "content") for each in messages):
        sent = request_in(given)
        has_system = any(map(_is_system, sent))
        request = sent if has_system else [*filter(_is_system, request), *sent]
    if not _speaks(reply) and not (isinstance(returned, dict) and listed(returned)):
        reply = reply_in(returned)
    # Whatever it is called, a model wrote the reply.
    reply = [{**each, "role": "assistant"} if _is_unknown(each) else each for each in reply]
    return RecordedCall(list(_mended(request)), list(_mended(reply)), advice)


def whole_trace(span: Span) -> RecordedCall:
    """For a table of traces, which has each one's input and output and no observations."""
    given, returned = input_of(span), output_of(span)
    request = request_in(given)
    if isinstance(dig(parsed(returned), "messages"), list):
        return RecordedCall(request_in(returned), [], _LANGFUSE_ADVICE)
    return RecordedCall(request, reply_in(returned), _LANGFUSE_ADVICE)


def tool_run(span: Span, kind: Kind) -> ToolRun | None:
    if kind != "tool":
        return None
    attributes = span.attributes
    run = conventions.tool_run(span) or conventions.run_of(span, None, None, None, output_of(span))
    holders = (dig(attributes, "gen_ai", "tool"), dig(attributes, "ai", "toolCall"))
    names = (
        *(dig(each, "name") for each in holders),
        dig(attributes, "traceloop", "entity", "name"),
    )
    call_id = dig(holders[0], "call", "id") or dig(holders[1], "id")
    if run.output is None or run.output == span.error:
        run = conventions.run_of(span, run.call_id, run.name, run.arguments, output_of(span))
    return run._replace(
        call_id=run.call_id or str(call_id or ""),
        name=run.name or str(next(filter(None, names), span.name)),
        arguments=run.arguments or parsed(input_of(span)),
    )


def _speaks(chats: Sequence[Chat]) -> bool:
    said = (each for each in chats if not _is_system(each))
    return any(each.get("content") or each.get("tool_calls") for each in said)


def _is_system(chat: Chat) -> bool:
    return role_named(chat.get("role")) == "system"


def _is_unknown(chat: Chat) -> bool:
    return "role" in chat and not role_named(chat["role"])


def _mended(chats: Sequence[Chat]) -> Iterator[Chat]:
    """Koog writes calls as content. LangChain.js gives a result its tool's name as its role."""
    called = []
    for given in chats:
        content = parsed(given.get("content"))
        is_call = dig(content, 0, "id") and dig(content, 0, "function", "arguments")
        chat = {"role": "assistant", "tool_calls": content} if is_call else given
        for call in listed(chat.get("tool_calls")):
            called.append(dig(call, "function", "name") or dig(call, "name"))
        yield {**chat, "role": "tool"} if _is_unknown(chat) and chat["role"] in called else chat
