"""Copilot CLI's `events.jsonl`: one session, with its subagents' events among its own."""

import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig, text_at
from openviking.domain.digests import digest
from openviking.domain.messages import Message, ToolPart
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.items import as_list, call, result, text_parts
from openviking.transcripts.reading import read_message
from openviking.transcripts.transcript import (
    SUBAGENT,
    Item,
    JsonRecord,
    Parts,
    Transcript,
    TranscriptEntry,
)

_GUIDANCE = re.compile(r'\n\n(?:Tool "[^"\n]*" \w+\. )?Additional guidance from \w+ hooks:\n')
_ENDING = re.compile(r"\n?<[^<>\n]{0,100} with exit code (-?\d{1,9})>\s*$")


def matches(value: Any) -> bool:
    return dig(value, "type") == "session.start" and dig(value, "data", "sessionId") is not None


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    name, folder = "", None
    # By the subagent's id. The main agent has none.
    sessions: dict[str, Parts] = {}
    for record in records:
        value = record.value
        if matches(value):
            for parts in sessions.values():
                yield from parts.finish()
            name = text_at(value, "data", "sessionId") or ""
            folder = text_at(value, "data", "context", "cwd")
            sessions = {}
        elif dig(value, "type") in ("session.context_changed", "session.resume"):
            moved = text_at(value, "data", "cwd") or text_at(value, "data", "context", "cwd")
            folder = moved or folder
        agent = text_at(value, "agentId") or text_at(value, "data", "parentToolCallId") or ""
        try:
            message = _message(dig(value, "type"), dig(value, "data"), is_subagent=bool(agent))
        except InputError as error:
            yield record.problem(error)
            continue
        if not (message and message.parts):
            continue
        if agent not in sessions:
            own = f"{name}{SUBAGENT}{agent}" if agent else name
            sessions[agent] = Parts(
                Transcript(
                    own, keyed=bool(name), folder=folder, speaker="agent" if agent else "owner"
                )
            )
        identity = digest(text_at(value, "id") or f"{name} {record.line} {message.to_json()}")
        dated = message.but(created_at=date_if_any(value.get("timestamp")))
        sessions[agent].move_to(folder)
        yield from sessions[agent].add(TranscriptEntry(identity, dated))
    for parts in sessions.values():
        yield from parts.finish()


def _message(kind: object, data: Any, *, is_subagent: bool) -> Message | None:
    if kind == "user.message":
        # A skill, a hook or the autopilot may also speak in the user's role.
        is_typed = dig(data, "source") in (None, "user") and not dig(
            data, "isAutopilotContinuation"
        )
        said = read_message({"role": "user", "content": text_at(data, "content") or ""}).message
        return said if is_typed or is_subagent else None
    if kind == "assistant.message":
        asked = as_list(dig(data, "toolRequests"), "toolRequests")
        calls = (call(dig(e, "toolCallId"), dig(e, "name"), dig(e, "arguments")) for e in asked)
        return Message(role="assistant", parts=(*text_parts(dig(data, "content")), *calls))
    # A command that the user ran answers no call.
    if kind == "tool.execution_complete" and not dig(data, "isUserRequested"):
        return Message(role="tool", parts=(_result(data),))
    return None


def _result(data: Any) -> ToolPart:
    """`success` is true even for a command that failed."""
    call_id = dig(data, "toolCallId")
    said = text_at(data, "error", "message") or text_at(data, "result", "content") or ""
    said = _GUIDANCE.split(said)[0]
    if ending := _ENDING.search(said):
        code = int(ending[1])
        head = f"Exit code: {code}\n" if code else ""
        return result(call_id, head + said[: ending.start()], bool(code))
    answer = result(call_id, said, dig(data, "success") is False or None)
    is_refused = dig(data, "error", "code") in ("denied", "rejected")
    return answer.but(status="refused") if is_refused else answer
