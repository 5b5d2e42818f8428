"""What a reader yields, and how messages get their identities."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import Any, Literal, NamedTuple

from openviking.domain.digests import digest
from openviking.domain.messages import Message, TextPart
from openviking.domain.trajectories import Outcome
from openviking.transcripts.branches import Branches
from openviking.transcripts.reading import Reading

# A longer session is read, stored and learned in parts, so memory does not grow with it.
PART_CHARS = 2_000_000
_MESSAGE_CHARS = 500
# `formats.read_source` adds the names of those that are known.
UNKNOWN_FORMAT = "Its format is not known."
# It stands between a parent's name and a subagent's own.
SUBAGENT = "-agent-"

# Who has the user's role: the person whose history this is, an agent that delegated, or anyone.
Speaker = Literal["owner", "agent", "unknown"]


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
    # A session that an older release made of this source, and should not have.
    not_a_session: str | None = None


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
    """`message` has no parts if it is left out. Its identity then still marks its place."""

    identity: str
    message: Message
    # Entries with one reply id are blocks of one message.
    reply_id: str | None = None
    # False for words in the user's role that are not a prompt, such as a slash command.
    typed: bool = True
    # Messages that have no identity of their own, and are imported when this one is.
    before: tuple[Message, ...] = ()
    # The agent's working folder, if the source records it as the session goes on.
    folder: str | None = None
    # The identity that an older release gave it, if that was another.
    formerly: str | None = None

    @property
    def is_turn(self) -> bool:
        return self.typed and _is_prompt(self.message)

    @property
    def turns(self) -> int:
        return self.is_turn + sum(map(_is_prompt, self.before))

    @property
    def messages(self) -> tuple[Message, ...]:
        return (*self.before, self.message)

    def with_messages(self, messages: Iterator[Message]) -> "TranscriptEntry":
        """Take as many as it has, in their place."""
        before = tuple(islice(messages, len(self.before)))
        return self._replace(before=before, message=next(messages))

    def left_out(self) -> "TranscriptEntry":
        return TranscriptEntry(self.identity, self.message.but(parts=()))


def _is_prompt(message: Message) -> bool:
    return message.role == "user" and bool(message.text)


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
    # The folder in which the session started, and those that it has been in since.
    folder: str | None = None
    folders: tuple[str, ...] = ()
    # What the source recorded of the folder's git repository.
    remote: str | None = None
    branch: str | None = None
    speaker: Speaker = "unknown"
    # Whose session the source says that it is.
    user: str | None = None

    @property
    def date(self) -> datetime | None:
        return max(filter(None, (e.message.created_at for e in self.entries)), default=None)

    def as_imported(self, known_among: Callable[[list[str]], Collection[str]]) -> "Transcript":
        """Each entry that an older release imported takes the identity that it gave it."""
        own = {entry.identity for entry in self.entries}
        former = {entry.formerly for entry in self.entries if entry.formerly} - own
        if not former:
            return self
        known = set(known_among([*own, *former]))
        former &= known
        entries = [
            each._replace(identity=each.formerly)
            if each.formerly and each.formerly in former and each.identity not in known
            else each
            for each in self.entries
        ]
        return replace(self, entries=entries)


Item = Transcript | Problem | Unknown | Reference


def content_digest(seed: str, message: Message) -> str:
    return digest(seed, message.model_dump_json(exclude_defaults=True, exclude={"created_at"}))


class Parts:
    """Collects one session's entries, and hands them on in parts."""

    def __init__(
        self, session: Transcript, seed: str | None = None, branches: Branches | None = None
    ) -> None:
        self._branches = branches or Branches()
        self._part = replace(session, entries=[])
        self._last = session.name if seed is None else seed
        self._size = 0
        self._folder: str | None = None
        self._waiting: list[Message] = []
        # The places, in this part, of the entries that Codex counts as turns when it rolls back.
        self._turns: list[int] = []

    @property
    def user(self) -> str | None:
        return self._part.user

    def give_to(self, user: str) -> None:
        self._part = replace(self._part, user=user)

    def move_to(self, folder: str | None) -> None:
        """The entries that follow were made in this folder."""
        self._folder = folder or self._folder
        if folder and folder not in (part := self._part).folders:
            self._part = replace(
                part, folder=part.folder or folder, folders=(*part.folders, folder)
            )

    def add(self, entry: TranscriptEntry) -> Iterator[Transcript]:
        message = entry.message
        entry = entry._replace(folder=self._folder)
        if self._waiting:
            entry = entry._replace(before=(*self._waiting, *entry.before))
            self._waiting = []
        # A part ends before a prompt if one comes soon, and never between a call and its result.
        entries = self._part.entries
        answered = bool(entries) and not any(tool.is_open for tool in entries[-1].message.tools)
        is_result = any(not tool.is_call for tool in message.tools)
        if self._size > PART_CHARS * (
            1 if entry.is_turn else 2 if answered and not is_result else 8
        ):
            yield from self._hand_on()
        self._part.entries.append(entry)
        self._size += _MESSAGE_CHARS + sum(
            len(part.text) if isinstance(part, TextPart) else len(part.output or part.arguments)
            for part in message.parts
        )

    def add_without_identity(self, message: Message) -> None:
        """It goes with the next entry, so it is not imported again into a session that has that."""
        if message.parts:
            self._waiting.append(message)

    def chain(self, reading: Reading, formerly: str | None = None) -> Iterator[Transcript]:
        """Add a message that has no id. It is known by its content and all that came before it.

        System prompts do not count: they often differ between two logs of one session.
        """
        message, parsed = reading
        if parsed.role == "system":
            return
        if not parsed.parts:
            self.add_without_identity(message)
            return
        self._last = content_digest(self._last, parsed)
        formerly = None if formerly == self._last else formerly
        yield from self.add(TranscriptEntry(self._last, message, formerly=formerly))
        if _is_prompt(parsed):
            self._turns.append(len(self._part.entries) - 1)

    def retract(self, turns: int) -> None:
        if turns > 0 and self._turns:
            del self._part.entries[self._turns[-turns:][0] :]
            del self._turns[-turns:]
            self._waiting = []

    def finish(self) -> Iterator[Transcript]:
        """In a session that is known by its name, what still waits goes with what comes later."""
        if not self._part.keyed:
            waiting, self._waiting = self._waiting, []
            for message in waiting:
                yield from self.chain(Reading(message, message))
        yield from self._hand_on()

    def _hand_on(self) -> Iterator[Transcript]:
        part = self._part
        if part.entries:
            self._part = replace(part, entries=[], after=part.entries[-1].identity)
            self._size = 0
            self._turns = []
            gone = self._branches.abandoned()
            entries = [each.left_out() if each.identity in gone else each for each in part.entries]
            yield replace(part, entries=entries)


def chained(session: Transcript, messages: Iterable[Reading | Message]) -> list[Transcript]:
    parts = Parts(session)
    readings = (each if isinstance(each, Reading) else Reading(each, each) for each in messages)
    return [*(part for each in readings for part in parts.chain(each)), *parts.finish()]
