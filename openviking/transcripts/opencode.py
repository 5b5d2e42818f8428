"""The JSON that `opencode export` writes. `opencode_database.py` makes it from the database."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from openviking.domain.base import dig, text_at
from openviking.domain.digests import digest
from openviking.domain.messages import Message, TextPart, ToolPart
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.items import as_list, call, result
from openviking.transcripts.reading import read_message
from openviking.transcripts.transcript import (
    SUBAGENT,
    Item,
    JsonRecord,
    Parts,
    Speaker,
    Transcript,
    TranscriptEntry,
)


def matches(value: Any) -> bool:
    return dig(value, "messages", 0, "info", "role") is not None


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    for record in records:
        try:
            yield from list(_session(record.value))
        except InputError as error:
            yield record.problem(error)


def _session(export: Any) -> Iterator[Transcript]:
    own = text_at(export, "info", "id") or ""
    parent = text_at(export, "info", "parentID")
    name = f"{parent}{SUBAGENT}{own}" if parent else own
    folder = text_at(export, "info", "directory")
    speaker: Speaker = "agent" if parent else "owner"
    parts = Parts(Transcript(name, keyed=bool(name), folder=folder, speaker=speaker))
    undone = text_at(export, "info", "revert", "messageID")
    rows = as_list(dig(export, "messages"), "messages")
    for number, row in enumerate(
        takewhile(lambda e: not undone or dig(e, "info", "id") != undone, rows)
    ):
        if dig(row, "info", "summary") is True:  # the recap of a compaction
            continue
        reply_id = digest(name, text_at(row, "info", "id") or str(number))
        role = read_message({"role": dig(row, "info", "role")}).message.role
        date = date_if_any(dig(row, "info", "time", "created"))
        parts.move_to(text_at(row, "info", "path", "cwd"))
        for place, item in enumerate(as_list(dig(row, "parts"), "parts")):
            if found := _parts(item, role):
                message = Message(role=role, parts=found, created_at=date)
                identity = digest(reply_id, str(place), "" if name else message.to_json())
                yield from parts.add(TranscriptEntry(identity, message, reply_id))
    yield from parts.finish()


def _parts(item: Any, role: str) -> tuple[TextPart | ToolPart, ...]:
    kind = dig(item, "type")
    if kind == "text" and not (item.get("synthetic") or item.get("ignored")):
        return read_message({"role": role, "content": text_at(item, "text") or ""}).message.parts
    state = dig(item, "state")
    # A call that is still running is read from a later export.
    if kind != "tool" or dig(state, "status") not in ("completed", "error"):
        return ()
    code = dig(state, "metadata", "exit")
    failed = state["status"] == "error"
    if isinstance(code, int) and code:
        answer = result("", f"Exit code: {code}\n{state.get('output') or ''}", True)
    else:
        answer = result("", state.get("error" if failed else "output"), failed)
    made = call(item.get("callID"), item.get("tool"), state.get("input"))
    return (made.but(output=answer.output, status=answer.status),)
