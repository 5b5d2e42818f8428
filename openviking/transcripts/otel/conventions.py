"""What a span's attributes say of a model call or a tool's run, in each convention.

These are OpenTelemetry's GenAI convention and its older form with numbered attributes,
OpenInference, and Google's Agent Development Kit.

`former.py` rests on what these functions give, so that must never change for a span that they
read. `calls.py` builds on them.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from openviking.domain.base import dig, json_or
from openviking.errors import InputError
from openviking.transcripts.otel.spans import Span, listed, nested

Chat = dict[str, Any]

_HIDDEN = "__REDACTED__"
_MODEL_OPERATIONS = ("chat", "generate_content", "text_completion")
ADK = ("gcp", "vertex", "agent")
_SESSION_IDS = (("gen_ai", "conversation", "id"), ("session", "id"), (*ADK, "session_id"))
_GENAI_ADVICE = (
    "Record it with OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY and "
    "OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental, or in pydantic-ai with "
    "include_content=True."
)
_OPENINFERENCE_ADVICE = (
    "Record it with OPENINFERENCE_HIDE_INPUTS, OPENINFERENCE_HIDE_OUTPUTS and the other "
    "OPENINFERENCE_HIDE_ settings off."
)


class RecordedCall(NamedTuple):
    """One model call, as chat messages."""

    request: list[Chat]
    reply: list[Chat]
    # Says which setting records the content, for a call that has none.
    advice: str


class ToolRun(NamedTuple):
    start: datetime
    call_id: str
    name: str
    arguments: Any
    output: Any
    failed: bool


def session_id(span: Span) -> str | None:
    found = next(filter(None, (dig(span.attributes, *path) for path in _SESSION_IDS)), None)
    return None if found is None else str(found)


def exchange(span: Span) -> RecordedCall | None:
    """None for any other span. An agent's own span only repeats what its model calls hold."""
    attributes = span.attributes
    genai, llm = attributes.get("gen_ai"), attributes.get("llm")
    operation = dig(genai, "operation", "name")
    kind = _kind(span)
    if kind == "LLM" and not dig(genai, "input", "messages"):
        request, reply = (listed(dig(llm, key)) for key in ("input_messages", "output_messages"))
        return RecordedCall(_openinference(request), _openinference(reply), _OPENINFERENCE_ADVICE)
    if operation and operation not in _MODEL_OPERATIONS:
        return None
    if dig(genai, "input", "messages"):
        request, reply = (_messages(dig(genai, key, "messages")) for key in ("input", "output"))
        system = {"role": "system", "parts": _parsed(dig(genai, "system_instructions"))}
        # Several replies are alternatives, of which programs take the first.
        return RecordedCall(_genai([system, *request]), _genai(reply[:1]), _GENAI_ADVICE)
    if request := listed(dig(genai, "prompt")):
        reply = listed(dig(genai, "completion"))[:1]
        return RecordedCall(_numbered(request), _numbered(reply), _GENAI_ADVICE)
    if contents := dig(_parsed(dig(attributes, *ADK, "llm_request")), "contents"):
        answer = dig(_parsed(dig(attributes, *ADK, "llm_response")), "content")
        return RecordedCall(_gemini(listed(contents)), _gemini([answer]), _GENAI_ADVICE)
    return RecordedCall([], [], _GENAI_ADVICE) if operation or dig(genai, "request") else None


def tool_run(span: Span) -> ToolRun | None:
    attributes = span.attributes
    if dig(attributes, "gen_ai", "operation", "name") == "execute_tool":
        tool = dig(attributes, "gen_ai", "tool")
        call_id, arguments = dig(tool, "call", "id"), dig(tool, "call", "arguments")
        output = dig(tool, "call", "result") or dig(attributes, *ADK, "tool_response")
    elif _kind(span) == "TOOL":
        tool = attributes.get("tool")
        call_id, arguments = dig(tool, "id"), dig(attributes, "input", "value")
        output = dig(attributes, "output", "value")
    else:
        return None
    return run_of(span, call_id, dig(tool, "name"), arguments, output)


def run_of(span: Span, call_id: object, name: object, arguments: object, output: Any) -> ToolRun:
    failed = span.error is not None
    # LangChain's output is a dump of its message.
    dump = _parsed(output)
    message = dig(dump, "data") or dump
    if dig(message, "tool_call_id"):
        call_id, output = message["tool_call_id"], message.get("content")
        failed = failed or message.get("status") == "error"
    if output in (None, _HIDDEN):
        output = span.error
    return ToolRun(
        span.start, str(call_id or ""), str(name or ""), _parsed(arguments), output, failed
    )


def _kind(span: Span) -> str:
    return str(dig(span.attributes, "openinference", "span", "kind") or span.kind).upper()


def _parsed(value: object) -> Any:
    return json_or(value, value) if isinstance(value, str) else value


def _messages(value: object) -> list[Any]:
    messages = _parsed(value) or []
    if not isinstance(messages, list):
        raise InputError(
            "a span's messages are not a JSON list; if they were cut short, raise "
            "OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT"
        )
    return messages


def _said(role: object, text: object) -> Chat:
    return {"role": role or "assistant", "content": None if text == _HIDDEN else text}


def _call(call_id: object, name: object, arguments: object) -> Chat:
    call = {"id": call_id, "function": {"name": name, "arguments": arguments}}
    return {"role": "assistant", "tool_calls": [call]}


def _result(call_id: object, content: object) -> Chat:
    return {"role": "tool", "tool_call_id": call_id, "content": content}


def _genai(messages: list[Any]) -> list[Chat]:
    return [chat for message in messages for chat in _genai_parts(message)]


def _genai_parts(message: object) -> Iterator[Chat]:
    for part in listed(dig(message, "parts")):
        kind = dig(part, "type")
        if kind == "text":
            yield _said(dig(message, "role"), part.get("content"))
        elif kind == "tool_call":
            yield _call(part.get("id"), part.get("name"), part.get("arguments"))
        elif kind == "tool_call_response":
            yield _result(part.get("id"), part.get("response", part.get("result")))


def _openinference(messages: list[Any]) -> list[Chat]:
    chats = []
    for message in (nested(nested(each).get("message")) for each in messages):
        blocks = (nested(each).get("message_content") for each in listed(message.get("contents")))
        texts = [str(dig(each, "text")) for each in blocks if dig(each, "type") == "text"]
        content = message.get("content") or "\n".join(filter(_HIDDEN.__ne__, texts))
        if message.get("tool_call_id") or message.get("role") == "tool":
            chats.append(_result(message.get("tool_call_id"), content))
        else:
            chats.append(_said(message.get("role"), content))
        for each in listed(message.get("tool_calls")):
            call = nested(nested(each).get("tool_call"))
            function = call.get("function")
            chats.append(_call(call.get("id"), dig(function, "name"), dig(function, "arguments")))
    return chats


def _numbered(messages: list[Any]) -> list[Chat]:
    chats = []
    for message in filter(lambda each: isinstance(each, Mapping), messages):
        content = message.get("content")
        if message.get("role") == "tool":
            chats.append(_result(message.get("tool_call_id"), content))
        else:
            blocks = _parsed(content)
            chats.append(_said(message.get("role"), blocks if dig(blocks, 0, "type") else content))
        for call in listed(message.get("tool_calls")):
            chats.append(_call(dig(call, "id"), dig(call, "name"), dig(call, "arguments")))
    return chats


def _gemini(contents: list[Any]) -> list[Chat]:
    chats = []
    for content in contents:
        for part in listed(dig(content, "parts")):
            if call := dig(part, "function_call"):
                chats.append(_call(dig(call, "id"), dig(call, "name"), dig(call, "args")))
            elif answer := dig(part, "function_response"):
                chats.append(_result(dig(answer, "id"), dig(answer, "response")))
            elif dig(part, "text") and not part.get("thought"):
                role = "user" if content.get("role") == "user" else "assistant"
                chats.append(_said(role, part["text"]))
    return chats
