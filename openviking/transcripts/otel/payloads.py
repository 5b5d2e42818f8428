"""The messages in a model call's input and output, where a span holds those as they were sent."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from openviking.domain.base import dig
from openviking.transcripts.items import is_item
from openviking.transcripts.otel.conventions import Chat
from openviking.transcripts.otel.spans import parsed
from openviking.transcripts.roles import role_named

_SYSTEM_KEYS = ("system", "instructions", "system_instruction", "systemInstruction")
_REQUEST_KEYS = ("messages", "contents", "input", "prompt", "kwargs", "args")
_REPLY_PATHS = (
    ("choices", 0, "message"),
    ("candidates", 0, "content"),
    ("generations", 0, 0, "message"),
    ("message",),
    ("output",),
    ("content",),
    ("completion",),
    ("text",),
)
_MOST_WRAPPERS = 5
_ROLE_LINE = re.compile(r"^(system|developer|user|assistant|tool): ", re.MULTILINE)


def request_in(payload: Any, depth: int = 0) -> list[Chat]:
    value = parsed(payload)
    if isinstance(payload, str) and not isinstance(value, Mapping | list):
        return _spoken(value)
    if depth > _MOST_WRAPPERS:
        return []
    if message := _message(value, "user"):
        return [] if _is_tool_definition(message) else [message]
    if isinstance(value, list):
        if dig(value, 0, "type") == "text":
            return [{"role": "user", "content": value}]
        if len(value) == 2 and isinstance(value[0], str) and role_named(value[0]):
            return [{"role": value[0], "content": value[1]}]
        return [chat for each in value for chat in request_in(each, depth + 1)]
    held = (request_in(dig(value, key), depth + 1) for key in _REQUEST_KEYS)
    chats = next(filter(None, held), [])
    systems = (dig(each, key) for each in (value, dig(value, "config")) for key in _SYSTEM_KEYS)
    if chats and (system := next(filter(None, systems), None)):
        return [{"role": "system", "content": "\n".join(texts_in(system))}, *chats]
    return chats


def reply_in(payload: Any, depth: int = 0) -> list[Chat]:
    value = parsed(payload)
    if not value or depth > _MOST_WRAPPERS:
        return []
    if message := _message(value, "assistant"):
        return [message]
    if isinstance(value, list):
        if messages := list(filter(None, (_message(each, "assistant") for each in value))):
            return messages
        if all(dig(each, "toolName") for each in value):
            return [{"role": "assistant", "toolCalls": value}]
        if all(dig(each, "type") for each in value):
            return [{"role": "assistant", "content": value}]
    elif isinstance(value, Mapping):
        if value.get("tool_calls") or value.get("toolCalls"):
            return [_with_calls({**value, "role": "assistant"})]
        for path in _REPLY_PATHS:
            if chats := reply_in(dig(value, *path), depth + 1):
                return chats
    # What is left is text, or an answer in a structure that the program asked for.
    text = value if isinstance(value, str) else payload
    return [{"role": "assistant", "content": text if isinstance(text, str) else str(value)}]


def texts_in(value: Any) -> Iterator[str]:
    """Every string in a JSON value."""
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, str):
            yield each
        elif isinstance(each, Mapping | list):
            waiting += reversed(list(each.values()) if isinstance(each, Mapping) else each)


def _spoken(text: str) -> list[Chat]:
    """OpenLIT writes a request as one text, with each message after its role."""
    before, *parts = _ROLE_LINE.split(text)
    if before or not parts:
        return [{"role": "user", "content": text}]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [{"role": role, "content": content.strip()} for role, content in pairs]


def _message(value: Any, usual_role: str) -> Chat | None:
    if not isinstance(value, Mapping):
        return None
    if is_item(value):
        return _with_calls(value)
    if "parts" in value:
        return {**value, "role": usual_role}
    # LangChain dumps a message with its role as its `type`, or as the name of its class.
    fields = value.get("kwargs") or value.get("data") or value
    role = role_named(dig(value, "id", -1)) or role_named(value.get("type"))
    if role and dig(fields, "content") is not None:
        return _with_calls({**fields, "role": role})
    return None


def _with_calls(message: Mapping[str, Any]) -> Chat:
    """A time is left out, since the span's own is used."""
    calls = message.get("tool_calls") or dig(message, "additional_kwargs", "tool_calls")
    return {**message, "tool_calls": parsed(calls), "created_at": None, "timestamp": None}


def _is_tool_definition(message: Chat) -> bool:
    """Langfuse's handler for LangChain adds the tools that were offered to the messages."""
    is_answer = message.get("tool_call_id") or message.get("name")
    content = message.get("content")
    is_schema = any(dig(content, key) for key in ("function", "input_schema", "parameters"))
    return message.get("role") == "tool" and is_schema and not is_answer
