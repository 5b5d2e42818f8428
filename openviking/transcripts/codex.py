"""Codex CLI rollouts. The event stream repeats the `response_item` records, except in code mode."""

import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig, text_at
from openviking.domain.messages import Message, TextPart
from openviking.errors import InputError
from openviking.transcripts.codex_scripts import Scripts
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.items import is_item
from openviking.transcripts.reading import Reading, read_message
from openviking.transcripts.transcript import Item, JsonRecord, Parts, Problem, Transcript, Unknown

_BOOKKEEPING = ("event_msg", "compacted", "world_state", "token_usage_record")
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
    folder = None
    scripts = Scripts()
    for record in records:
        value = record.value
        kind = dig(value, "type")
        payload = dig(value, "payload")
        item = payload if kind == "response_item" else value
        date = date_if_any(dig(value, "timestamp") or dig(headers, 0, "timestamp"))
        try:
            if kind == "session_meta" or _is_bare_header(value):
                headers.append(payload or value)
                if dig(headers, 0, "source", "subagent", "other") == "guardian":
                    name = text_at(headers, 0, "id")
                    yield Problem("it is an approval review, not a session", None, True, name)
                    return
            elif kind == "turn_context":
                folder = text_at(payload, "cwd")
            elif parts and dig(payload, "type") == "thread_rolled_back":
                turns = payload.get("num_turns")
                parts.retract(turns if isinstance(turns, int) else 0)
            elif parts and dig(payload, "type") == "item_completed":
                parts.add_without_identity(scripts.read_event(payload.get("item"), date))
            elif is_item(item):
                parts = parts or _session(headers)
                parts.move_to(folder)
                message, parsed = (_typed_only(m).but(created_at=date) for m in read_message(item))
                yield from parts.chain(Reading(scripts.unwrapped(message, item), parsed))
            elif kind not in _BOOKKEEPING and not dig(value, "record_type"):
                yield Unknown(str(dig(item, "type")))
        except InputError as error:
            yield record.problem(error)
    if parts:
        yield from parts.finish()


def _session(headers: list[Any]) -> Parts:
    """A fork repeats its ancestor's history, so identities start from the oldest one named."""
    name = str(dig(headers, 0, "id") or "")
    root = dig(headers, -1, "forked_from_id") or dig(headers, -1, "id") or ""
    session = Transcript(
        name,
        keyed=bool(name),
        folder=text_at(headers, 0, "cwd"),
        remote=text_at(headers, 0, "git", "repository_url"),
        branch=text_at(headers, 0, "git", "branch"),
        speaker="agent" if dig(headers, 0, "source", "subagent") else "owner",
    )
    return Parts(session, seed=str(root))


def _typed_only(message: Message) -> Message:
    if message.role != "user":
        return message
    typed = (p for p in message.parts if isinstance(p, TextPart) and not _INJECTED.match(p.text))
    return message.but(parts=tuple(typed))
