"""One agent's side of a conversation, as this process has seen it. It calls no memory.

A framework's history is not the record: it may be trimmed or summarised, or stay with the provider.
So messages are kept as they happen, and advice is kept beside the history and never in it.
"""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from openviking.domain.base import dig
from openviking.domain.digests import digest
from openviking.domain.names import as_id, subagent_session
from openviking.transcripts.frameworks import Chat

# Advice whose message is summarised away moves on, up to this many characters of the newest.
_MOST_CARRIED = 6000
# The place before a request's first message.
START = "start"

T = TypeVar("T")


class Participants(NamedTuple):
    """A framework's ids for a conversation and for its user."""

    session: object
    user: object = None
    # A digest that stands for a subagent. The main agent's is empty.
    agent: str = ""

    @property
    def stored_as(self) -> str:
        session = as_id(self.session)
        return subagent_session(session, self.agent) if self.agent else session

    def of_subagent(self, *names: str) -> "Participants":
        return self._replace(agent=digest(self.agent, *names))


class Insertion(NamedTuple):
    """What memory adds after one message."""

    brief: str = ""
    advice: str = ""

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self))


class Conversation:
    def __init__(self, who: Participants) -> None:
        self.who = who
        self.touched = time.monotonic()
        # Held while its messages are sent, so that they arrive in order.
        self.storing = threading.Lock()
        self.is_uncommitted = False
        # Ids of the provider's by which a later run finds this session, until memory has them.
        self.marks: list[str] = []
        # What an adapter has learned of each call, by its id.
        self.notes: dict[str, Any] = {}
        # The places of prompts that got no reply, which a history gives to the next run again.
        self.unanswered: set[str] = set()
        # The calls that are known not to wait for a person.
        self.started: set[str] = set()
        # By the place of the message that each follows.
        self.insertions: dict[str, Insertion] = {}
        # Whether memory has answered since the history was last cut, and whether with a brief.
        self.was_asked = self.has_brief = False
        self.late: list[Future[Insertion | None]] = []
        self._guard = threading.Lock()
        self._unsent: dict[str, Chat] = {}
        self._sent: set[str] = set()
        self._callers: dict[str, str] = {}
        self._open_calls: set[str] = set()

    @property
    def is_waiting(self) -> bool:
        """Whether a call has no result yet, as while a person decides on it."""
        return bool(self._open_calls)

    @property
    def may_be_paused(self) -> bool:
        return bool(self._open_calls - self.started)

    def keep(self, chat: Iterable[Chat]) -> None:
        """Each needs an id, unless it is a result. A newer version replaces one not yet sent."""
        with self._guard:
            self.touched = time.monotonic()
            for message in chat:
                key = str(message.get("message_id") or message.get("id"))
                if call_id := answered_by(message):
                    key = f"{self._callers.setdefault(call_id, key)} {call_id}"
                    self._open_calls.discard(call_id)
                    self.started.discard(call_id)
                elif message.get("role") == "user":
                    self._open_calls.clear()
                self._callers |= dict.fromkeys(calls_in(message), key)
                self._open_calls.update(calls_in(message))
                if key not in self._sent:
                    self._unsent[key] = {**message, "message_id": key}

    def unsent(self) -> dict[str, Chat]:
        with self._guard:
            return dict(self._unsent)

    def note_sent(self, keys: Iterable[str]) -> None:
        with self._guard:
            for key in keys:
                self._unsent.pop(key, None)
                self._sent.add(key)

    def replace_brief(self, brief: str) -> None:
        for place, each in self.insertions.items():
            if each.brief:
                self.insertions[place] = each._replace(brief=brief)
                self.has_brief = bool(brief)

    def take_lost(self, places: Iterable[str]) -> Insertion:
        """Remove what followed the messages that are gone, and return it as one."""
        present = {START, *places}
        lost = [self.insertions.pop(each) for each in [*self.insertions] if each not in present]
        carried: list[str] = []
        for text in (each.advice for each in reversed(lost) if each.advice):
            if sum(map(len, carried)) + len(text) <= _MOST_CARRIED:
                carried.insert(0, text)
        return Insertion(next((each.brief for each in lost if each.brief), ""), "\n".join(carried))


def with_insertions(
    messages: Sequence[T], after: Mapping[int, str], as_message: Callable[[str], T]
) -> list[T]:
    woven = [as_message(after[-1])] if -1 in after else []
    for position, message in enumerate(messages):
        woven.append(message)
        if position in after:
            woven.append(as_message(after[position]))
    return woven


def as_harness_text(message: Chat) -> Chat:
    """A message in the user's role that the user did not type. It then teaches no rule."""
    return {**message, "role": "system"}


def answered_by(message: Chat) -> str | None:
    """The id of the call whose result it is."""
    if str(message.get("type")).endswith("_output"):
        return message.get("call_id")
    return message.get("tool_call_id")


def calls_in(message: Chat) -> list[str]:
    if message.get("call_id") and not answered_by(message):
        return [message["call_id"]]
    return [str(each["id"]) for each in message.get("tool_calls") or ()]


def is_input(message: Chat) -> bool:
    """Whether it is a prompt or a result, which the model is then to answer."""
    return message.get("role") == "user" or bool(answered_by(message))


def places_of(messages: Sequence[Sequence[Chat]]) -> list[list[str]]:
    """A name for each part of each message, which it keeps when the history is saved and loaded."""
    counts = Counter[str]()

    def place(part: Chat) -> str:
        said = answered_by(part) or calls_in(part) or dig(part, "content")
        name = digest(str(is_input(part)), json.dumps(said, sort_keys=True, default=str))
        counts[name] += 1
        return f"{name} {counts[name]}"

    return [list(map(place, parts)) for parts in messages]
