"""Sessions of the pi coding agent: a tree of entries, one a line."""

from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig, text_at
from openviking.domain.messages import Message
from openviking.errors import InputError
from openviking.transcripts.branches import Branches
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.items import as_list
from openviking.transcripts.reading import read_message
from openviking.transcripts.transcript import (
    Item,
    JsonRecord,
    Parts,
    Transcript,
    TranscriptEntry,
    Unknown,
    content_digest,
)

# A message of another role is injected by an extension, or is a command that the user ran.
_ROLES = ("user", "assistant", "toolResult")
_BOOKKEEPING = (
    *("message", "session", "session_info", "model_change", "thinking_level_change", "label"),
    *("compaction", "branch_summary", "custom", "custom_message"),
)


def matches(value: Any) -> bool:
    return bool(dig(value, "type") == "session" and {"id", "cwd"} <= value.keys())


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    branches = Branches()
    parts = Parts(Transcript(""), branches=branches)
    identity = ""
    for record in records:
        value = record.value
        kind = dig(value, "type")
        own, parent = (text_at(value, key) or "" for key in ("id", "parentId"))
        if matches(value):
            yield from parts.finish()
            folder = text_at(value, "cwd")
            session = Transcript(own, keyed=bool(own), folder=folder, speaker="owner")
            parts = Parts(session, branches=branches)
            identity = own
        elif kind == "message" and dig(value, "message", "role") in _ROLES:
            try:
                message = _message(value["message"])
            except InputError as error:
                yield record.problem(error)
                continue
            # A fork copies its entries with their ids. The oldest files have no ids.
            identity = content_digest(f"{own} {parent}" if own else identity, message)
            entry = TranscriptEntry(
                identity, message.but(created_at=date_if_any(value.get("timestamp")))
            )
            branches.add(own, parent, identity, is_prompt=entry.is_turn)
            yield from parts.add(entry)
        elif kind in _BOOKKEEPING:
            branches.pass_over(own, parent)
        else:
            yield Unknown(str(kind))
    yield from parts.finish()


def _message(item: dict[str, Any]) -> Message:
    content = item.get("content")
    if item["role"] == "toolResult":
        result = {"tool_call_id": item.get("toolCallId"), "is_error": bool(item.get("isError"))}
        return read_message({"role": "tool", "content": content, **result}).message
    if not isinstance(content, str):
        content = [
            {**block, "type": "tool_use", "input": block.get("arguments")}
            if dig(block, "type") == "toolCall"
            else block
            for block in as_list(content, "content")
        ]
    return read_message({"role": item["role"], "content": content}).message
