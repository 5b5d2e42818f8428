"""Other programs' messages, put into the shapes that `items.parse_message` knows."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from openviking.domain.base import dig
from openviking.errors import InputError
from openviking.transcripts.items import Item, as_list, is_known_role
from openviking.transcripts.roles import role_named

_CALL_LIKE = re.compile(
    r"tool[-_]?(?:call|result|return|invocation)|^tool-|function", re.IGNORECASE
)
_STRAY_KEYS = ("value", "parts", "message", "body")
_RESULT_KEYS = ("result", "output", "response")
# The AI SDK's parts that only its interface shows.
_DISPLAYED = ("step-start", "source", "data-")


class UnknownShapeError(InputError):
    """It is some other program's message, and to read it as ours would lose what it holds."""


def parsable(item: Item) -> Item:
    """A message that the parser accepts comes back as it is, so it keeps its identity."""
    if not dig(item, "role"):
        return item
    if not is_known_role(item["role"]):
        item = {**item, "role": role_named(item["role"]) or item["role"]}
    if item.get("content") is None:
        if item.get("parts") and isinstance(item["parts"], list):
            return translated(item)
        if stray := next(filter(item.get, _STRAY_KEYS), None):
            raise UnknownShapeError(f"it has `{stray}` where `content` is expected")
    return item


def translated(item: Item) -> Item:
    """The same message with all that it holds."""
    changes: dict[str, Any] = {}
    is_result = str(item.get("role")).lower() in ("tool", "function")
    content = _content(item)
    if isinstance(content, list):
        has_parts = content is item.get("parts")
        blocks = [block for each in content for block in _blocks(each, is_result, has_parts)]
        changes["content"] = blocks
        if has_parts:
            changes |= {"parts": None, "toolInvocations": None}
        if is_result and any(dig(each, "type") == "tool_result" for each in blocks):
            changes["role"] = "user"
    if is_result and str(item.get("status")).lower() == "error":
        changes["is_error"] = True
    if isinstance(calls := item.get("tool_calls"), list):
        changes["tool_calls"] = [
            _call(each) if isinstance(each, Mapping) else each for each in calls
        ]
    if (
        isinstance(space := item.get("namespace"), str)
        and item.get("name")
        and space != "functions"
    ):
        changes["name"] = f"{space.rstrip('_')}__{item['name']}"
    return _with_held_results({**item, **changes})


def _content(item: Item) -> Any:
    """Version 4 of the AI SDK has both: `content` is then only the text of the `parts`."""
    content, parts = item.get("content"), item.get("parts")
    if isinstance(parts, list) and parts:
        has_calls = any(dig(each, "type") == "tool-invocation" for each in parts)
        if content is None or has_calls:
            return parts
    return content


def _with_held_results(item: Item) -> Item:
    """Calls that hold their results were made before the message's text was written."""
    key = next((key for key in ("toolInvocations", "toolCalls") if item.get(key)), "tool_calls")
    calls = item.get(key)
    if not isinstance(calls, list) or not all(isinstance(each, Mapping) for each in calls):
        return item
    if key == "tool_calls" and not any(map(_held_result, calls)):
        return item
    content = item.get("content")
    said = [content] if isinstance(content, str | Mapping) else as_list(content, "content")
    blocks = [block for each in calls for block in _call_and_result(each)]
    return {**item, "content": [*blocks, *said], key: None}


def _call(call: Item) -> Item:
    """LangChain has the arguments in `args`."""
    return {"arguments": call["args"], **call} if "args" in call else call


def _call_id(call: Item) -> Any:
    return call.get("toolCallId") or call.get("id")


def _call_and_result(call: Item) -> Iterator[Item]:
    function = call["function"] if isinstance(call.get("function"), Mapping) else call
    named = str(call.get("type")).partition("tool-")[2]
    name = function.get("toolName") or function.get("name") or named
    given = (function.get(key) for key in ("arguments", "input", "args", "rawInput", "parameters"))
    yield _use(_call_id(call), name, next(filter(None, given), None))
    if result := _held_result(call):
        yield result


def _held_result(call: Item) -> Item | None:
    state = call.get("state") or call.get("status")
    if state == "output-denied" or dig(call, "approval", "approved") is False:
        return _denial(_call_id(call), dig(call, "approval", "reason"))
    if call.get("preliminary"):
        return None
    outputs = (dig(holder, key) for holder in (call, call.get("function")) for key in _RESULT_KEYS)
    output = next((each for each in outputs if each is not None), None)
    error = call.get("errorText") or call.get("error")
    is_flagged = state in ("output-error", "error", "failed")
    if error or is_flagged or call.get("isError") or call.get("is_error"):
        return _result(_call_id(call), output if error in (None, True) else error, True)
    if output is None and state not in ("output-available", "result"):
        return None
    return _result(_call_id(call), output, None)


def _blocks(block: Any, is_result: bool, is_part: bool) -> Iterator[Any]:
    if not isinstance(block, Mapping):
        yield block
        return
    kind = str(block.get("type"))
    if isinstance(block.get("toolInvocation"), Mapping):  # Version 4 of Vercel's AI SDK
        yield from _call_and_result(block["toolInvocation"])
    elif kind == "tool-call" or ("toolCallId" in block and "state" in block):
        yield from _call_and_result(block)
    elif not is_part:
        yield _block(block, is_result)
    elif not (block.get("thought") or kind.startswith(_DISPLAYED)):
        yield from _part(block, is_result)


def _part(part: Item, is_result: bool) -> Iterator[Item]:
    """One of Gemini's, or of OpenTelemetry's GenAI convention."""
    kind = part.get("type")
    call = part.get("functionCall") or part.get("function_call")
    answer = part.get("functionResponse") or part.get("function_response")
    if isinstance(call, Mapping) or kind == "tool_call":
        yield from _call_and_result(call if isinstance(call, Mapping) else part)
    elif answer or kind == "tool_call_response":
        answer = answer or part
        output = dig(answer, "response")
        yield _result(dig(answer, "id"), dig(answer, "result") if output is None else output, None)
    elif not kind and part.get("content"):
        raise UnknownShapeError("a part with no `type` has fields that are not known")
    elif kind:
        yield _block(part, is_result and kind != "text")
    else:
        yield _block({key: value for key, value in part.items() if value is not None}, is_result)


def _block(block: Item, is_result: bool) -> Item:
    kind = block.get("type")
    if kind == "tool-result":  # Vercel's AI SDK
        output = block.get("output", block.get("result"))
        form = str(dig(output, "type"))
        if form == "execution-denied":
            return _denial(block.get("toolCallId"), output.get("reason"))
        value = output["value"] if dig(output, "value") is not None else output
        return _result(
            block.get("toolCallId"), value, form.startswith("error") or block.get("isError")
        )
    if isinstance(use := block.get("toolUse"), Mapping):  # Bedrock's Converse API
        return _use(use.get("toolUseId"), use.get("name"), use.get("input"))
    if isinstance(result := block.get("toolResult"), Mapping):
        said = [dig(e, "json") or dig(e, "text") for e in as_list(result.get("content"), "content")]
        content = said if len(said) > 1 else next(iter(said), None)
        return _result(result.get("toolUseId"), content, result.get("status") == "error")
    if is_result or "text" in block:
        return block
    if kind == "text" and isinstance(block.get("content"), str):
        return {"type": "text", "text": block["content"]}
    is_known = str(kind).endswith(("tool_use", "tool_result"))
    looks_like_call = _CALL_LIKE.search(str(kind)) or (
        not kind and any(map(_CALL_LIKE.search, map(str, block)))
    )
    if (looks_like_call and not is_known) or (kind == "text" and any(map(block.get, _STRAY_KEYS))):
        shape = f"of type {ascii(kind)[:40]}" if kind else "with no `type`"
        raise UnknownShapeError(f"a block {shape} has fields that are not known")
    return block


def _use(call_id: object, name: object, arguments: object) -> dict[str, Any]:
    return {"type": "tool_use", "id": call_id, "name": name, "input": arguments}


def _result(call_id: object, content: object, is_error: object) -> dict[str, Any]:
    flag = True if is_error else None
    return {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": flag}


def _denial(call_id: object, reason: object) -> dict[str, Any]:
    return _result(call_id, f"The user denied it. {reason or ''}", True)
