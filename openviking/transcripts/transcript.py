"""What a reader yields, and how messages get their identities."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from openviking.domain.messages import Message, TextPart
from openviking.domain.names import digest
from openviking.domain.trajectories import Outcome

# A longer session is read, stored and learned in parts, so memory does not grow with it.
PART_CHARS = 2_000_000
_MESSAGE_CHARS = 500


class JsonRecord(NamedTuple):
    """One JSON value of a source. `item` counts within a list that is the whole source."""

    line: int
    value: Any
    item: int | None = None

    def problem(self, reason: object) -> "Problem":
        return Problem(f"item {self.item}: {reason}" if self.item else str(reason), self.line)


@dataclass(frozen=True)
class Problem:
    """A part of a source that could not be read. The rest of the source still is."""

    reason: str
    line: int | None = None
    # Nothing is lost by it: the file may still be growing, and a later import takes the rest.
    harmless: bool = False


@dataclass(frozen=True)
class Unknown:
    """A record of a type that this release does not know."""

    kind: str


@dataclass(frozen=True)
class Reference:
    """Another file that belongs to this one, by a path relative to its folder."""

    path: str
    # How a message about its absence begins.
    what: str = "it refers to"


class TranscriptEntry(NamedTuple):
    identity: str
    message: Message
    # Entries with one reply id are blocks of one message.
    reply_id: str | None = None
    # False for words in the user's role that are not a prompt, such as a slash command.
    typed: bool = True

    @property
    def is_turn(self) -> bool:
        return self.typed and self.message.role == "user" and bool(self.message.text)


@dataclass(frozen=True)
class Transcript:
    """A session, or one part of a long one."""

    # What the source calls the session, if anything.
    name: str
    entries: list[TranscriptEntry] = field(default_factory=list)
    outcome: Outcome | None = None
    # Whether `name` identifies the session. If not, only its content does.
    keyed: bool = False
    # The identity of the previous part's last entry.
    after: str | None = None
    # A request log, which may hold earlier states of the same session.
    is_log: bool = False
    folder: str | None = None

    @property
    def date(self) -> datetime | None:
        return max(filter(None, (e.message.created_at for e in self.entries)), default=None)


Item = Transcript | Problem | Unknown | Reference


def content_digest(seed: str, message: Message) -> str:
    return digest(seed, message.model_dump_json(exclude_defaults=True, exclude={"created_at"}))


class Parts:
    """Collects one session's entries, and hands them on in parts."""

    def __init__(self, session: Transcript, seed: str | None = None) -> None:
        self._part = replace(session, entries=[])
        self._last = session.name if seed is None else seed
        self._size = 0

    def add(self, entry: TranscriptEntry) -> Iterator[Transcript]:
        message = entry.message
        if message.role == "system" or not message.parts:
            return
        # A part ends before a prompt if one comes soon, and never between a call and its result.
        entries = self._part.entries
        answered = bool(entries) and not any(tool.is_open for tool in entries[-1].message.tools)
        is_result = any(not tool.is_call for tool in message.tools)
        if self._size > PART_CHARS * (
            1 if entry.is_turn else 2 if answered and not is_result else 8
        ):
            yield from self.finish()
        self._part.entries.append(entry)
        self._size += _MESSAGE_CHARS + sum(
            len(part.text) if isinstance(part, TextPart) else len(part.output or part.arguments)
            for part in message.parts
        )

    def chain(self, message: Message) -> Iterator[Transcript]:
        """Add a message that has no id. It is known by its content and all that came before it.

        System prompts do not count: they often differ between two logs of one session.
        """
        if message.role != "system" and message.parts:
            self._last = content_digest(self._last, message)
            yield from self.add(TranscriptEntry(self._last, message))

    def retract(self, turns: int) -> None:
        entries = self._part.entries
        starts = [position for position, entry in enumerate(entries) if entry.is_turn]
        if turns > 0 and starts:
            del entries[starts[-min(turns, len(starts))] :]

    def finish(self) -> Iterator[Transcript]:
        part = self._part
        if part.entries:
            self._part = replace(part, entries=[], after=part.entries[-1].identity)
            self._size = 0
            yield part


def chained(session: Transcript, messages: Iterable[Message]) -> list[Transcript]:
    parts = Parts(session)
    return [*(part for message in messages for part in parts.chain(message)), *parts.finish()]
