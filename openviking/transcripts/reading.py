"""One message as it is stored: parsed, and corrected for what the parser does not know."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from openviking.domain.base import dig
from openviking.domain.messages import BACKGROUND_END, Message, ToolPart
from openviking.errors import InputError
from openviking.transcripts.injected import without_new_injections
from openviking.transcripts.items import (
    as_item,
    as_list,
    clean,
    parse_message,
    read_each,
    typed_only,
)

_CALL_LIKE = re.compile(
    r"tool[-_]?(?:call|result|return|invocation)|^tool-|function", re.IGNORECASE
)
_STRAY_KEYS = ("value", "parts", "message", "body")
_NOTICE = re.compile(r"\s*<task-notification>")
_NOTICE_FIELD = re.compile(r"<(task-id|status|summary)>([^<]{0,500})<")
_ENDINGS = {"completed": 0, "failed": 1}


class UnknownShapeError(InputError):
    """It is some other program's message, and to read it as ours would lose what it holds."""


class Reading(NamedTuple):
    message: Message
    # What its identity is a digest of.
    parsed: Message

    def dated(self, date: Any) -> "Reading":
        return Reading(*(each.but(created_at=each.created_at or date) for each in self))


def read_messages(items: Iterable[object]) -> list[Reading]:
    """Results come back as parts of their own, to be joined with `pair_results`."""
    readings = read_each(items, read_message)
    return [each for each in readings if each.message.parts or each.parsed.parts]


def read_message(raw: object) -> Reading:
    item = as_item(raw)
    lacks_content = dig(item, "role") and dig(item, "content") is None
    if lacks_content and (stray := next((key for key in _STRAY_KEYS if dig(item, key)), None)):
        raise UnknownShapeError(f"it has `{stray}` where `content` is expected")
    parsed = message = parse_message(item)
    if (translated := _translated(item)) != item:
        message = parse_message(translated)
    if message.role == "user":
        typed = typed_only(message.parts, without_new_injections)
        message = message.but(parts=(*typed, *_notices(item.get("content"))))
    return Reading(message, parsed)


def background_end(text: str) -> ToolPart | None:
    """What Claude Code's notice says of a command that ran in the background."""
    fields = dict(_NOTICE_FIELD.findall(text)) if _NOTICE.match(text) else {}
    summary = clean(fields.get("summary", ""))
    if "task-id" not in fields or not summary.startswith("Background command"):
        return None
    stated = re.search(r"exit code:? (-?\d{1,9})\W*$", summary)
    code = stated[1] if stated else _ENDINGS.get(fields.get("status", ""))
    output = summary if code is None else f"Exit code: {code}"
    handle = clean(fields["task-id"])
    return ToolPart(call_id=handle, name=BACKGROUND_END, output=output, status="succeeded")


def _notices(content: Any) -> Iterator[ToolPart]:
    blocks = content if isinstance(content, list) else [content]
    texts = (each if isinstance(each, str) else dig(each, "text") for each in blocks)
    return filter(None, (background_end(text) for text in texts if isinstance(text, str)))


def _translated(item: Mapping[str, Any]) -> Mapping[str, Any]:
    """The same message in the shapes that the parser knows."""
    changes: dict[str, Any] = {}
    content = item.get("content")
    is_result = str(item.get("role")).lower() in ("tool", "function")
    if isinstance(content, list):
        blocks = [
            _block(each, is_result) if isinstance(each, Mapping) else each for each in content
        ]
        changes["content"] = blocks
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
    return {**item, **changes}


def _call(call: Mapping[str, Any]) -> Mapping[str, Any]:
    """LangChain has the arguments in `args`."""
    return {"arguments": call["args"], **call} if "args" in call else call


def _block(block: Mapping[str, Any], is_result: bool) -> Mapping[str, Any]:
    kind = block.get("type")
    if kind == "tool-call":  # Vercel's AI SDK
        return _use(
            block.get("toolCallId"), block.get("toolName"), block.get("input", block.get("args"))
        )
    if kind == "tool-result":
        output = block.get("output", block.get("result"))
        form = str(dig(output, "type"))
        if form == "execution-denied":
            return _result(
                block.get("toolCallId"), f"The user denied it. {output.get('reason') or ''}", True
            )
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
