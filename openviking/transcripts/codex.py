"""Codex CLI rollouts. Only `response_item` records are read: the event stream repeats them."""

import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig
from openviking.domain.messages import Message, TextPart
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.items import is_item, read_message
from openviking.transcripts.transcript import Item, JsonRecord, Parts, Transcript, Unknown

_BOOKKEEPING = ("event_msg", "turn_context", "compacted", "world_state")
# Too plain to be taken for injected text in any other format.
_INJECTED = re.compile(r"\s*(?:<skill>|<INSTRUCTIONS>|</?image\b)")


def matches(value: Any) -> bool:
    enveloped = dig(value, "type") in ("session_meta", "response_item") and "payload" in value
    return enveloped or _is_bare_header(value)


def _is_bare_header(value: Any) -> bool:
    """The oldest files open with this, and have no envelope around their items."""
    keys = set(value) if isinstance(value, dict) else set()
    return {"id", "timestamp", "instructions"} <= keys and not keys & {"type", "messages", "output"}


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    headers: list[Any] = []
    parts = None
    for record in records:
        value = record.value
        kind = dig(value, "type")
        payload = dig(value, "payload")
        item = payload if kind == "response_item" else value
        if kind == "session_meta" or _is_bare_header(value):
            headers.append(payload or value)
        elif parts and dig(payload, "type") == "thread_rolled_back":
            turns = payload.get("num_turns")
            parts.retract(turns if isinstance(turns, int) else 0)
        elif is_item(item):
            parts = parts or _session(headers)
            date = date_if_any(value.get("timestamp") or dig(headers, 0, "timestamp"))
            try:
                yield from parts.chain(_typed_only(read_message(item)).but(created_at=date))
            except InputError as error:
                yield record.problem(error)
        elif kind not in _BOOKKEEPING and not dig(value, "record_type"):
            yield Unknown(str(dig(item, "type")))
    if parts:
        yield from parts.finish()


def _session(headers: list[Any]) -> Parts:
    """A fork repeats its ancestor's history, so identities start from the oldest one named."""
    name = str(dig(headers, 0, "id") or "")
    folder = dig(headers, 0, "cwd")
    root = dig(headers, -1, "forked_from_id") or dig(headers, -1, "id") or ""
    folder = folder if isinstance(folder, str) else None
    return Parts(Transcript(name, keyed=bool(name), folder=folder), seed=str(root))


def _typed_only(message: Message) -> Message:
    if message.role != "user":
        return message
    typed = (p for p in message.parts if isinstance(p, TextPart) and not _INJECTED.match(p.text))
    return message.but(parts=tuple(typed))
