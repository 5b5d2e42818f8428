"""Prompts that were typed while Claude Code worked, and that only its queue's records keep."""

from collections import deque
from typing import Any

from openviking.domain.base import text_at
from openviking.domain.messages import Message
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.reading import read_message

# Commands for the program, and notices from it.
_NOT_TYPED_TO_THE_AGENT = ("/", "!", "<", '{"')


class PromptQueue:
    """One that is dequeued gets a record of its own. One that is removed went into the turn."""

    def __init__(self) -> None:
        self._queued: deque[dict[str, Any]] = deque()
        self._absorbed: list[Message] = []
        self._delivered: list[str] = []

    def note(self, record: dict[str, Any]) -> None:
        operation = record.get("operation")
        if operation == "enqueue":
            self._queued.append(record)
        elif operation == "popAll":
            self._queued.clear()
        elif self._queued and operation in ("dequeue", "remove"):
            named = (each for each in self._queued if each.get("content") == record.get("content"))
            taken = next(named, self._queued[0]) if record.get("content") else self._queued[0]
            self._queued.remove(taken)
            if operation == "remove" and "absorb" in str(record.get("reason") or "absorbed"):
                self._absorb(taken)

    def note_delivered(self, text: str) -> None:
        """Newer versions also write such a prompt as an attachment."""
        if text:
            self._delivered.append(text)

    def take_absorbed(self) -> list[Message]:
        """For when the agent next speaks."""
        new = [each for each in self._absorbed if each.text not in self._delivered]
        self._absorbed, self._delivered = [], []
        return new

    def _absorb(self, record: dict[str, Any]) -> None:
        text = text_at(record, "content") or ""
        message = read_message({"role": "user", "content": text}).message
        if text.lstrip().startswith(_NOT_TYPED_TO_THE_AGENT):
            message = message.but(parts=tuple(message.tools))
        self._absorbed.append(message.but(created_at=date_if_any(record.get("timestamp"))))
