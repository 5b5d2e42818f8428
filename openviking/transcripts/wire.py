"""Messages as the HTTP API carries them: a role, and typed parts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from openviking.domain.base import dig
from openviking.domain.messages import Message, TextPart, ToolPart, ToolStatus
from openviking.domain.text import one_line
from openviking.errors import InputError
from openviking.transcripts import items
from openviking.transcripts.reading import read_message

_FAILED = ("error", "failed", "failure")
_REFUSED = ("cancelled", "canceled", "rejected", "denied", "refused")
_UNANSWERED = ("pending", "running")


@dataclass(frozen=True)
class Received:
    message: Message
    # The sender's own id for it, by which a second delivery is known.
    id: str | None
    # The memories that it says were shown to the agent.
    contexts: list[str]


def read(raw: Mapping[str, Any]) -> Received:
    """One with no `parts` may be of any shape that `add_messages` takes."""
    own_id = id_of(raw)
    if not (parts := items.as_list(raw.get("parts"), "parts")):
        return Received(read_message(raw).message, own_id, [])
    shell = items.parse_message({"role": raw.get("role"), "created_at": raw.get("created_at")})
    found = [each for part in parts for each in _parts(part, shell.role)]
    uris = (dig(part, "uri") for part in parts if part["type"] == "context")
    contexts = [one_line(uri)[:1000] for uri in uris if isinstance(uri, str)]
    return Received(shell.but(parts=tuple(found)), own_id, contexts)


def id_of(raw: object) -> str | None:
    given = dig(raw, "message_id") or dig(raw, "id")
    return str(given) if isinstance(given, str | int) else None


def write(message: Message) -> dict[str, Any]:
    date = message.created_at and message.created_at.isoformat()
    return {"role": message.role, "parts": list(map(_written, message.parts)), "created_at": date}


def _parts(part: Any, role: str) -> Iterator[TextPart | ToolPart]:
    kind = dig(part, "type")
    if not isinstance(kind, str):
        raise InputError("each of its parts must be an object with a `type`")
    if kind == "tool" and not any(key.startswith("tool_") for key in part):
        raise InputError("a part of type `tool` needs `tool_name`, `tool_input` or `tool_output`")
    if kind == "tool":
        yield _tool(part, role)
    elif kind != "context":
        item = {"role": "user" if role == "user" else "assistant", "content": [part]}
        yield from read_message(item).message.parts


def _tool(part: Mapping[str, Any], role: str) -> ToolPart:
    state = str(part.get("tool_status") or "").lower()
    output = part.get("tool_output")
    call_id = part.get("tool_id")
    name = part.get("tool_name")
    arguments = part.get("tool_input")
    call = items.call(call_id, name, arguments)
    if (output is None and state in ("", *_UNANSWERED)) or (output == "" and state in _UNANSWERED):
        return call
    result = items.result(call_id, output, state in _FAILED or None, name)
    status: Any = part.get("tool_outcome")
    if status not in get_args(ToolStatus):
        status = "refused" if state in _REFUSED else result.status
    # Some clients send a call's result in a later message.
    is_call = arguments is not None or (role == "assistant" and bool(name))
    return (call if is_call else result).but(output=result.output, status=status)


def _written(part: TextPart | ToolPart) -> dict[str, Any]:
    if isinstance(part, TextPart):
        return {"type": "text", "text": part.text}
    state = "pending" if part.is_open else "error" if part.went_wrong else "completed"
    return {
        "type": "tool",
        "tool_id": part.call_id,
        "tool_name": part.name,
        "tool_input": part.input,
        "tool_output": part.output,
        "tool_status": state,
        "tool_outcome": part.status,
    }
