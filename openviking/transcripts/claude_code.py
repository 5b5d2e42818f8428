"""Claude Code sessions and their subagents."""

import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig
from openviking.domain.messages import Message, TextPart
from openviking.domain.names import digest
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.items import clean, read_message
from openviking.transcripts.transcript import (
    Item,
    JsonRecord,
    Parts,
    Transcript,
    TranscriptEntry,
    Unknown,
    content_digest,
)

_BOOKKEEPING = re.compile(
    r"system|attachment|summary|progress|queue-operation|file-history-snapshot|last-prompt|mode"
    r"|permission-mode|ai-title|custom-title|agent-name|pr-link|worktree-state|result|started"
)
_NOT_THE_MODEL_OR_A_PERSON = ("isMeta", "isCompactSummary", "isApiErrorMessage")
_COMMAND = re.compile(r"<command-(name|args)>([^<]{0,2000})")


def matches(value: Any) -> bool:
    is_message = dig(value, "type") in ("user", "assistant") and dig(value, "message")
    return bool(is_message and ("uuid" in value or "sessionId" in value))


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    reader = _Reader()
    for record in records:
        kind = str(dig(record.value, "type"))
        try:
            if item := _conversation_item(record.value, kind):
                yield from reader.add(record.value, read_message(item))
            elif kind not in ("user", "assistant") and not _BOOKKEEPING.fullmatch(kind):
                yield Unknown(kind)
        except InputError as error:
            yield record.problem(error)
    for parts in reader.sessions.values():
        yield from parts.finish()


def _conversation_item(value: Any, kind: str) -> dict[str, Any] | None:
    if kind in ("user", "assistant"):
        if any(map(value.get, _NOT_THE_MODEL_OR_A_PERSON)):
            return None
        if dig(value, "message", "content") is None:
            raise InputError(f"a {kind} record has no message.content")
        return {"role": kind, "content": value["message"]["content"]}
    # A prompt typed while the agent was working. Other attachments are injected context.
    queued = dig(value, "attachment")
    if dig(queued, "type") == "queued_command" and not queued.get("isMeta"):
        typed = queued.get("commandMode", "prompt") == "prompt" and _is_from_a_person(queued)
        return {"role": "user", "content": queued.get("prompt")} if typed else None
    return None


def _is_from_a_person(value: Any) -> bool:
    return dig(value, "origin", "kind") in (None, "human", "cli")


def _slash_command(value: Any) -> str:
    content = dig(value, "message", "content")
    text = str(dig(content, 0, "text") or content)
    return clean(" ".join(found for _, found in _COMMAND.findall(text))).strip()


class _Reader:
    def __init__(self) -> None:
        self.sessions: dict[str, Parts] = {}
        self._commands: dict[str, TranscriptEntry] = {}
        self._sidechains: dict[str, str] = {}
        # Some versions replay turns under new uuids, with their parent and timestamp unchanged.
        self._originals: dict[str, str] = {}
        self._replays: dict[str, str] = {}

    def add(self, value: dict[str, Any], message: Message) -> Iterator[Transcript]:
        uuid = str(value.get("uuid") or "")
        parent = str(value.get("parentUuid") or "")
        name = self._session_name(value, uuid, parent)
        command = _slash_command(value) if message.role == "user" and not message.parts else ""
        content = content_digest(command, message)
        place = digest(
            name, self._replays.get(parent, parent), str(value.get("timestamp")), content
        )
        if uuid and place in self._originals:
            self._replays[uuid] = self._originals[place]
            return
        self._originals[place] = uuid
        if name not in self.sessions:
            folder = value.get("cwd") if isinstance(value.get("cwd"), str) else None
            self.sessions[name] = Parts(Transcript(name, keyed=bool(name), folder=folder))
        parts = self.sessions[name]
        message = message.but(created_at=date_if_any(value.get("timestamp")))
        identity = digest(uuid, content)
        if message.role == "user":
            if command:
                # It is the task if the agent goes on to answer it.
                said = message.but(parts=(TextPart(text=command),))
                self._commands[name] = TranscriptEntry(identity, said, typed=False)
                return
            if not _is_from_a_person(value):
                message = message.but(parts=tuple(message.tools))
            if message.text:
                self._commands.pop(name, None)
        elif name in self._commands:
            yield from parts.add(self._commands.pop(name))
        if uuid:
            yield from parts.add(
                TranscriptEntry(identity, message, str(dig(value, "message", "id") or "") or None)
            )
        else:
            yield from parts.chain(message)

    def _session_name(self, value: dict[str, Any], uuid: str, parent: str) -> str:
        """A subagent carries its parent's session id, and is a session of its own."""
        session = str(value.get("sessionId") or "")
        if not value.get("isSidechain"):
            return session
        if not (agent := value.get("agentId")):
            agent = self._sidechains[uuid] = self._sidechains.get(parent, uuid[:8])
        return f"{session}-agent-{agent}"
