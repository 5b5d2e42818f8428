"""One message of OpenAI chat, OpenAI Responses or Anthropic, parsed by its shape.

An imported message's identity is a digest of what `parse_message` gives. So that must never change
for an input that it accepts, or a transcript would be imported twice. `reading.py` builds on it.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from openviking.domain.base import dig
from openviking.domain.messages import Message, Role, TextPart, ToolPart
from openviking.domain.recalled import without_recalled
from openviking.domain.text import well_formed
from openviking.errors import InputError
from openviking.transcripts.dates import read_date
from openviking.transcripts.injected import typed_text, without_tag
from openviking.transcripts.results import status_of

Part = TextPart | ToolPart
Item = Mapping[str, Any]
T = TypeVar("T")

MAX_DEPTH = 100

_ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
_DATA_URL = re.compile(r"data:[\w.+/-]{1,80};base64,[A-Za-z0-9+/=]{64,}")
_MEDIA = ("image", "audio", "file", "document", "video", "screenshot")
_STRAY_KEYS = ("text", "parts", "message", "value", "body")
_OUTPUTS = ("_call_output", "tool_search_output")
_NO_CONTENT = (
    "reasoning",
    "item_reference",
    "compaction",
    "ghost_snapshot",
    "mcp_list_tools",
    "mcp_approval_request",
    "mcp_approval_response",
)


def is_item(value: Any) -> bool:
    kind = str(dig(value, "type"))
    return (
        dig(value, "role") is not None or kind.endswith(("_call", *_OUTPUTS)) or kind in _NO_CONTENT
    )


def is_known_role(name: object) -> bool:
    return str(name).strip().lower() in _ROLES


def read_each(items: Iterable[Any], read: Callable[[Any], T]) -> list[T]:
    """An error gives the number of the message that it is about."""
    found = []
    for number, item in enumerate(items, 1):
        try:
            found.append(read(item))
        except InputError as error:
            raise type(error)(f"message {number}: {error}") from None
    return found


def parse_messages(items: Iterable[object]) -> list[Message]:
    """Results come back as parts of their own, to be joined with `pair_results`."""
    return [message for message in read_each(items, parse_message) if message.parts]


def parse_message(raw: object) -> Message:
    item = as_item(raw)
    kind = str(item.get("type") or "")
    date = item.get("created_at") or item.get("timestamp")
    role: Role | None
    parts: Iterable[Part]
    if "role" in item:
        role = _ROLES.get(str(item["role"]).strip().lower())
        if role is None:
            given = ascii(item["role"])[:40]
            raise InputError(f"the role {given} is not one of {', '.join(_ROLES)}")
        parts = [_chat_result(item)] if role == "tool" else _chat_parts(item)
        parts = typed_only(parts, typed_text) if role == "user" else parts
    elif kind.endswith(_OUTPUTS):
        role = "tool"
        parts = [result(item.get("call_id") or item.get("id"), item.get("output"))]
    elif kind.endswith("_call"):
        role = "assistant"
        parts = [_responses_call(item, kind)]
    elif kind in _NO_CONTENT:
        role, parts = "assistant", []
    else:
        raise InputError("it has no role, and is not a tool call or a tool's output")
    return Message(role=role, parts=tuple(parts), created_at=read_date(date))


def clean(text: str) -> str:
    """Text as it is stored: well formed, with no embedded files and no injected context."""
    text = without_tag(_DATA_URL.sub("[embedded file]", well_formed(text)), "system-reminder")
    return without_recalled(text)


def text_parts(text: object) -> list[Part]:
    cleaned = clean(text) if isinstance(text, str) else ""
    return [TextPart(text=cleaned)] if cleaned.strip() else []


def call(call_id: object, name: object, arguments: object) -> ToolPart:
    if isinstance(arguments, str):
        try:
            parsed = _plain(json.loads(arguments))
        except (ValueError, RecursionError):
            parsed = None
        arguments = parsed if isinstance(parsed, dict) else arguments.strip()
    return ToolPart(
        call_id=_label(call_id), name=_label(name) or "tool", input=_plain(arguments or {})
    )


def result(
    call_id: object, content: object, is_error: object = None, name: object = ""
) -> ToolPart:
    output = clean(_flat(_plain(content)))
    status = status_of(output, is_error)
    return ToolPart(call_id=_label(call_id), name=_label(name), output=output, status=status)


def as_list(value: object, what: str) -> list[Any]:
    if value is not None and not isinstance(value, list | tuple):
        raise InputError(f"{what} must be a list")
    return list(value or ())


def as_item(raw: object) -> Item:
    if isinstance(raw, BaseModel):
        return raw.model_dump(mode="json", exclude_none=True)
    if not isinstance(raw, Mapping):
        raise InputError(f"expected an object, found {type(raw).__name__}")
    return raw


def _label(value: object) -> str:
    return well_formed(str(value))[:200] if isinstance(value, str | int) else ""


def _plain(value: object, depth: int = 0) -> Any:
    """A JSON value with every string cleaned."""
    if depth > MAX_DEPTH:
        raise InputError(f"a value is nested more than {MAX_DEPTH} levels deep")
    if isinstance(value, BaseModel | Mapping):
        return {clean(str(key)): _plain(item, depth + 1) for key, item in as_item(value).items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    return value if value is None or isinstance(value, int | float) else clean(str(value))


def _placeholder(block: Item) -> str:
    kind = str(block.get("type"))
    return next((f"[{medium}]" for medium in _MEDIA if medium in kind), "")


def _flat(content: Any) -> str:
    """A result as text. It may be a string, content blocks or any JSON value."""
    if content is None or isinstance(content, str):
        return content or ""
    blocks = content if isinstance(content, list) else [content]
    texts = [
        block.get("text") if "text" in str(block["type"]) else _placeholder(block) or None
        for block in blocks
        if isinstance(block, dict) and "type" in block
    ]
    if blocks and len(texts) == len(blocks) and all(isinstance(text, str) for text in texts):
        return "\n".join(map(str, texts))
    return json.dumps(content, ensure_ascii=False)


def typed_only(parts: Iterable[Part], typed: Callable[[str], str]) -> Iterator[Part]:
    """Block by block, since injected context and a real prompt can share a message."""
    for part in parts:
        if not isinstance(part, TextPart):
            yield part
        elif text := typed(part.text):
            yield TextPart(text=text)


def _chat_result(item: Item) -> ToolPart:
    name = item.get("name")
    # The old function role has no call ids, so the name stands in for one.
    call_id = item.get("tool_call_id") or (name if item["role"] == "function" else "")
    return result(call_id, item.get("content"), item.get("is_error"), name)


def _chat_parts(item: Item) -> Iterator[Part]:
    content = item.get("content")
    if content is None and (stray := next(filter(item.get, _STRAY_KEYS), None)):
        raise InputError(f"it has `{stray}` where `content` is expected")
    blocks = [content] if isinstance(content, str | Mapping) else as_list(content, "content")
    for block in blocks:
        yield from text_parts(block) if isinstance(block, str) else _block(as_item(block))
    yield from text_parts(item.get("refusal"))
    for each in map(as_item, as_list(item.get("tool_calls"), "tool_calls")):
        function = as_item(each.get("function") or each.get("custom") or each)
        arguments = function.get("arguments", function.get("input"))
        yield call(each.get("id"), function.get("name"), arguments)
    if item.get("function_call"):
        function = as_item(item["function_call"])
        yield call(function.get("name"), function.get("name"), function.get("arguments"))


def _block(block: Item) -> list[Part]:
    kind = str(block.get("type") or "text")
    if kind.endswith("tool_use"):
        return [call(block.get("id"), block.get("name"), block.get("input"))]
    if kind.endswith("tool_result"):
        return [result(block.get("tool_use_id"), block.get("content"), block.get("is_error"))]
    if "thinking" in kind or "reasoning" in kind:
        return []
    return text_parts(block.get("text") or block.get("refusal") or _placeholder(block))


def _responses_call(item: Item, kind: str) -> ToolPart:
    given = (item[key] for key in ("arguments", "input", "action", "operation") if key in item)
    call_id = item.get("call_id") or item.get("id")
    made = call(call_id, item.get("name") or kind.removesuffix("_call"), next(given, None))
    # A hosted call carries its own result, and no output item follows.
    if hosted := item.get("error") or item.get("output") or item.get("results"):
        answer = result(call_id, hosted, bool(item.get("error")) or None)
        return made.but(output=answer.output, status=answer.status)
    return made
