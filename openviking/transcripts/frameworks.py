"""The message objects of SDKs and frameworks, and their dumps, as the chat messages that we read.

It knows them by their fields, and imports none of them.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from openviking.domain.digests import digest
from openviking.errors import InputError

Chat = dict[str, Any]

_LANGCHAIN_ROLES = {"human": "user", "ai": "assistant", "system": "system", "tool": "tool"}
# The answers to a call that only carries the agent's own structured reply.
_OUTPUT_TAKEN = ("Final result processed.", "Returning structured response:")
# Openings that `domain/verdicts.py` knows, for what became of a call.
_DENIALS = ("The tool call was denied", "Tool execution was not approved")


def dumped(messages: Iterable[object]) -> list[Any]:
    """Plain data. One of a framework's messages may become several, or none."""
    is_one_message = isinstance(messages, str | bytes | Mapping | BaseModel)
    if is_one_message or not isinstance(messages, Iterable):
        raise InputError("It takes a list of messages.")
    return _without_output_calls([item for each in messages for item in _items(each)])


def as_denied(reason: str) -> str:
    """The result of a call that a person rejected with these words."""
    return reason if reason.startswith(_DENIALS) else f"{_DENIALS[0]} with reason: {reason}"


def as_not_run(message: str) -> str:
    return f"Tool not executed. {message}"


def as_blocked(message: str) -> str:
    """The result of a call that a program's check stopped."""
    return f"Tool call blocked: {message}"


def _items(message: Any) -> Iterable[Any]:
    if _get(message, "kind") in ("request", "response") and _get(message, "parts") is not None:
        return _from_pydantic_ai(message)
    if hasattr(message, "to_input_item"):
        # An approval in the OpenAI Agents SDK repeats its call.
        return [] if message.type == "tool_approval_item" else [message.to_input_item()]
    if hasattr(message, "to_input_items"):
        return list(message.to_input_items())
    if isinstance(message, BaseModel):
        message = message.model_dump(mode="json", exclude_none=True, fallback=str)
    if not isinstance(message, Mapping) or (chat := _from_langchain(message)) is None:
        return [message]
    return [chat] if chat else []


def _get(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def _from_langchain(dump: Mapping[str, Any]) -> Chat | None:
    """From `model_dump`, `messages_to_dict` or `dumpd`. None if it is none of those.

    It is empty for what the harness wrote in the user's role, such as a summary.
    """
    fields = dump.get("kwargs") if dump.get("lc") else dump.get("data", dump)
    if not isinstance(fields, Mapping) or "role" in fields:
        return None
    kind = str(fields.get("type") or dump.get("type")).lower().removesuffix("messagechunk")
    if not (role := _LANGCHAIN_ROLES.get(kind)) or "content" not in fields:
        return None
    marks = fields.get("additional_kwargs")
    if role == "user" and _get(marks, "lc_source"):
        return {}
    chat = {"role": role, "content": fields["content"], "id": fields.get("id")}
    if role == "tool":
        if _get(_get(marks, "lc_data"), "decision") == "respond":
            # A person answered in the tool's place.
            chat["content"] = as_not_run(str(chat["content"]))
        return chat | {name: fields.get(name) for name in ("tool_call_id", "name", "status")}
    if role == "assistant" and isinstance(chat["content"], list):
        # A provider's blocks for calls repeat what `tool_calls` has.
        blocks = chat["content"]
        chat["content"] = [e for e in blocks if isinstance(e, str) or _get(e, "type") == "text"]
    calls = [*_listed(fields.get("tool_calls")), *_listed(fields.get("invalid_tool_calls"))]
    return chat | {
        "tool_calls": [_call(*(_get(e, k) for k in ("id", "name", "args"))) for e in calls]
    }


def _call(call_id: object, name: object, arguments: object) -> Chat:
    return {"id": call_id, "function": {"name": name, "arguments": arguments}}


def _from_pydantic_ai(message: object) -> Iterator[Chat]:
    """Its parts have no ids, so each gets one from its time, which a dump keeps."""
    said: list[str] = []
    calls: list[Chat] = []
    results: list[Chat] = []
    for part in _listed(_get(message, "parts")):
        kind = str(_get(part, "part_kind")).removeprefix("builtin-")
        content = _get(part, "content")
        if kind == "text":
            said.append(str(content))
        elif kind == "tool-call":
            calls.append(_call(*(_get(part, k) for k in ("tool_call_id", "tool_name", "args"))))
        elif kind == "user-prompt":
            results.append({"role": "user", "content": _prompt(content), **_stamp(part)})
        elif kind in ("tool-return", "retry-prompt") and _get(part, "tool_name"):
            results.append({**_result(part, kind), **_stamp(part)})
    if said or calls:
        reply = {"role": "assistant", "content": "\n".join(said), "tool_calls": calls}
        yield reply | _stamp(message)
    yield from results


def _stamp(part: object) -> Chat:
    time = _get(part, "timestamp")
    if isinstance(time, str):
        with suppress(ValueError):
            time = datetime.fromisoformat(time)
    if not isinstance(time, datetime):
        return {}
    return {"id": digest(repr(time.timestamp())), "created_at": time.isoformat()}


def _prompt(content: object) -> object:
    if not isinstance(content, list | tuple):
        return content
    texts = (_get(e, "content") if _get(e, "kind") == "text-content" else e for e in content)
    return [each if isinstance(each, str) else "[file]" for each in texts]


def _result(part: object, kind: str) -> Chat:
    content, outcome = _get(part, "content"), _get(part, "outcome") or "success"
    if not isinstance(content, str):
        content = to_json(content, fallback=str, bytes_mode="base64").decode()
    if outcome == "denied":
        content = as_denied(content)
    elif outcome in ("interrupted", "skipped"):
        content = as_not_run(content)
    result = {"role": "tool", "tool_call_id": _get(part, "tool_call_id"), "content": content}
    has_failed = kind == "retry-prompt" or outcome in ("failed", "retried")
    return result | {"name": _get(part, "tool_name"), "is_error": has_failed or None}


def _without_output_calls(items: list[Any]) -> list[Any]:
    """A framework may have the model give its answer as a call. That is a reply, and no action."""

    def is_taken(item: object) -> bool:
        content = _get(item, "content")
        is_result = _get(item, "role") == "tool" and isinstance(content, str)
        return is_result and content.startswith(_OUTPUT_TAKEN)

    taken = [_get(item, "tool_call_id") for item in items if is_taken(item)]
    if not taken:
        return items
    kept = []
    for item in (each for each in items if not is_taken(each)):
        calls = _listed(_get(item, "tool_calls"))
        if replies := [each for each in calls if _get(each, "id") in taken]:
            given = _get(_get(replies[0], "function"), "arguments")
            text = given if isinstance(given, str) else to_json(given, fallback=str).decode()
            others = [each for each in calls if each not in replies]
            kept.append({**item, "content": text, "tool_calls": others})
        else:
            kept.append(item)
    return kept
