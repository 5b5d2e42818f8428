"""Gemini CLI's chats: one JSON document, or JSON Lines in which a later row replaces an earlier."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from openviking.domain.base import dig, text_at
from openviking.domain.digests import digest
from openviking.domain.messages import Message, ToolPart
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.injected import without_tag
from openviking.transcripts.items import as_list, call, result
from openviking.transcripts.reading import read_message
from openviking.transcripts.transcript import (
    Item,
    JsonRecord,
    Parts,
    Speaker,
    Transcript,
    TranscriptEntry,
    Unknown,
)

_ROLES = {"user": "user", "gemini": "assistant"}
_NOTICES = ("info", "warning", "error")
_WRAPPING = re.compile(r"\A<untrusted_context>\n|\n</untrusted_context>\Z")


def matches(value: Any) -> bool:
    return isinstance(value, dict) and {"sessionId", "projectHash"} <= value.keys()


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    header: Any = {}
    rows: dict[str, JsonRecord] = {}
    for record in records:
        value = record.value
        if matches(value):
            header = value
        listed = dig(value, "messages") or dig(value, "$set", "messages")
        if isinstance(listed, list):
            rows |= {str(dig(row, "id")): record._replace(value=row) for row in listed}
        elif rewound := dig(value, "$rewindTo"):
            rows = dict(takewhile(lambda pair: pair[0] != rewound, rows.items()))
        elif dig(value, "id"):
            rows[str(value["id"])] = record
    name = text_at(header, "sessionId") or ""
    speaker: Speaker = "agent" if text_at(header, "kind") == "subagent" else "owner"
    parts = Parts(Transcript(name, keyed=bool(name), speaker=speaker))
    for key, record in rows.items():
        kind = str(dig(record.value, "type"))
        try:
            if kind in _ROLES:
                for entry in _entries(digest(name, key), record.value):
                    yield from parts.add(entry)
            elif kind not in _NOTICES:
                yield Unknown(kind)
        except InputError as error:
            yield record.problem(error)
    yield from parts.finish()


def _entries(identity: str, row: dict[str, Any]) -> Iterator[TranscriptEntry]:
    """Its calls are added to a row later, so each has an identity of its own."""
    said = _said(row, "content")
    if said.parts and said.role == "user" and row.get("displayContent"):
        # `content` also has attached files and a custom command's body.
        said = _said(row, "displayContent")
    date = date_if_any(row.get("timestamp"))
    if said.parts:
        yield TranscriptEntry(identity, said.but(created_at=date), identity)
    for number, each in enumerate(as_list(row.get("toolCalls"), "toolCalls")):
        message = Message(role="assistant", parts=(_tool(each),), created_at=date)
        yield TranscriptEntry(digest(identity, str(number)), message, identity)


def _said(row: dict[str, Any], key: str) -> Message:
    content = row.get(key)
    if isinstance(content, list):
        content = [text_at(block, "text") or "" for block in content if not dig(block, "thought")]
    return read_message({"role": _ROLES[row["type"]], "content": content}).message


def _tool(item: Any) -> ToolPart:
    """`status` is "success" even for a command that failed, so it counts only when it is not."""
    made = call(dig(item, "id"), dig(item, "name"), dig(item, "args"))
    response = dig(item, "result", 0, "functionResponse", "response")
    status = dig(item, "status")
    if response is None and status not in ("error", "cancelled"):
        return made
    said = dig(response, "error") or dig(response, "output")
    if isinstance(said, str):
        said = _WRAPPING.sub("", without_tag(said, "hook_context"))
        said = said if made.shell_line is None else said.removeprefix("Output: ")
    answer = result("", response if said is None else said, status == "error" or None)
    if status == "success" and made.shell_line is not None and "Exit Code:" not in str(said):
        answer = answer.but(status="succeeded")
    return made.but(
        output=answer.output, status="refused" if status == "cancelled" else answer.status
    )
