"""Claude Code sessions and their subagents."""

import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig, text_at
from openviking.domain.digests import digest
from openviking.domain.messages import TextPart, ToolPart
from openviking.errors import InputError
from openviking.transcripts.branches import Branches
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.items import clean
from openviking.transcripts.prompt_queue import PromptQueue
from openviking.transcripts.reading import Reading, read_message
from openviking.transcripts.transcript import (
    SUBAGENT,
    Item,
    JsonRecord,
    Parts,
    Speaker,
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
                yield from reader.add(record.value, _trusting_flags(read_message(item), item))
            elif kind in ("user", "assistant") or _BOOKKEEPING.fullmatch(kind):
                reader.pass_over(record.value)
            else:
                yield Unknown(kind)
        except InputError as error:
            yield record.problem(error)
    for session in reader.sessions.values():
        yield from session.parts.finish()


def _trusting_flags(reading: Reading, item: dict[str, Any]) -> Reading:
    """Claude Code flags every refusal. A page or a file that reads like one is only text."""
    message = reading.message
    if not any(tool.status == "refused" for tool in message.tools):
        return reading
    flagged = {dig(block, "tool_use_id") for block in item["content"] if dig(block, "is_error")}
    parts = tuple(
        part.but(status="succeeded")
        if isinstance(part, ToolPart) and part.call_id not in flagged
        else part
        for part in message.parts
    )
    return reading._replace(message=message.but(parts=parts))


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


class _Session:
    def __init__(self, name: str, first: dict[str, Any]) -> None:
        folder, branch = (text_at(first, key) for key in ("cwd", "gitBranch"))
        speaker: Speaker = "agent" if first.get("isSidechain") else "owner"
        session = Transcript(name, keyed=bool(name), folder=folder, branch=branch, speaker=speaker)
        self.branches = Branches()
        self.parts = Parts(session, branches=self.branches)
        self.queue = PromptQueue()
        # A slash command. It is the task if the agent goes on to answer it.
        self.command: TranscriptEntry | None = None


class _Reader:
    def __init__(self) -> None:
        self.sessions: dict[str, _Session] = {}
        self._sidechains: dict[str, str] = {}
        # Some versions replay turns under new uuids, with their parent and timestamp unchanged.
        self._originals: dict[str, str] = {}
        self._replays: dict[str, str] = {}

    def pass_over(self, value: dict[str, Any]) -> None:
        if not (session := self.sessions.get(str(value.get("sessionId") or ""))):
            return
        session.parts.move_to(text_at(value, "cwd"))
        if value["type"] == "queue-operation":
            session.queue.note(value)
        elif uuid := text_at(value, "uuid"):
            session.branches.pass_over(uuid, self._parent_of(value))

    def add(self, value: dict[str, Any], reading: Reading) -> Iterator[Transcript]:
        message, parsed = reading
        uuid = str(value.get("uuid") or "")
        name = self._session_name(value, uuid, str(value.get("parentUuid") or ""))
        command = _slash_command(value) if parsed.role == "user" and not parsed.parts else ""
        content = content_digest(command, parsed)
        parent = self._parent_of(value)
        place = digest(name, parent, str(value.get("timestamp")), content)
        if uuid and place in self._originals:
            self._replays[uuid] = self._originals[place]
            return
        self._originals[place] = uuid
        session = self.sessions[name] = self.sessions.get(name) or _Session(name, value)
        session.parts.move_to(text_at(value, "cwd"))
        message = message.but(created_at=date_if_any(value.get("timestamp")))
        identity = digest(uuid, content)
        if message.role == "user" and not (command or _is_from_a_person(value)):
            message, parsed = (each.but(parts=tuple(each.tools)) for each in (message, parsed))
        is_prompt = message.role == "user" and bool(message.text or command)
        session.branches.add(
            uuid, parent, identity, is_prompt=is_prompt and value["type"] == "user"
        )
        if command:
            said = message.but(parts=(TextPart(text=command),))
            session.command = TranscriptEntry(identity, said, typed=False)
            return
        if message.role == "user":
            session.queue.note_delivered(message.text)
            session.command = None if parsed.text else session.command
        else:
            if session.command:
                yield from session.parts.add(session.command)
                session.command = None
            for absorbed in session.queue.take_absorbed():
                session.parts.add_without_identity(absorbed)
        if uuid and parsed.parts:
            reply_id = str(dig(value, "message", "id") or "") or None
            yield from session.parts.add(TranscriptEntry(identity, message, reply_id))
        else:
            yield from session.parts.chain(Reading(message, parsed))

    def _parent_of(self, value: dict[str, Any]) -> str:
        parent = str(value.get("parentUuid") or "")
        return self._replays.get(parent, parent)

    def _session_name(self, value: dict[str, Any], uuid: str, parent: str) -> str:
        """A subagent carries its parent's session id, and is a session of its own."""
        session = str(value.get("sessionId") or "")
        if not value.get("isSidechain"):
            return session
        if not (agent := value.get("agentId")):
            agent = self._sidechains[uuid] = self._sidechains.get(parent, uuid[:8])
        return f"{session}{SUBAGENT}{agent}"
