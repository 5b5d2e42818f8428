"""One message as it is stored: parsed, and corrected for what the parser does not know."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from openviking.domain.base import dig
from openviking.domain.messages import BACKGROUND_END, Message, ToolPart
from openviking.transcripts.injected import without_new_injections
from openviking.transcripts.items import (
    Part,
    as_item,
    clean,
    parse_message,
    read_each,
    typed_only,
)
from openviking.transcripts.shapes import parsable, translated

_NOTICE = re.compile(r"\s*<task-notification>")
_NOTICE_FIELD = re.compile(r"<(task-id|status|summary)>([^<]{0,500})<")
_ENDINGS = {"completed": 0, "failed": 1}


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
    given = as_item(raw)
    item = parsable(given)
    parsed = message = parse_message(item)
    if (whole := translated(item)) != given:
        message = _with_results_in_calls(parse_message(whole))
    if message.role == "user":
        typed = typed_only(message.parts, without_new_injections)
        message = message.but(parts=(*typed, *_notices(item.get("content"))))
    return Reading(message, parsed)


def _with_results_in_calls(message: Message) -> Message:
    """`pair_results` joins a result only with a call of an earlier message."""
    parts: list[Part] = []
    for part in message.parts:
        call = parts[-1] if parts else None
        if isinstance(call, ToolPart) and isinstance(part, ToolPart) and _answers(part, call):
            parts[-1] = call.but(output=part.output, status=part.status)
        else:
            parts.append(part)
    return message.but(parts=tuple(parts))


def _answers(result: ToolPart, call: ToolPart) -> bool:
    return call.is_open and not result.is_call and call.call_id == result.call_id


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
