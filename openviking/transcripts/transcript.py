"""What a reader yields, and how its messages get their identities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from openviking.domain.messages import Message
from openviking.domain.names import digest
from openviking.domain.trajectories import Outcome


class Record(NamedTuple):
    """One JSON value of a file, with the line that it starts on."""

    line: int
    value: Any


@dataclass(frozen=True)
class Problem:
    """A part of a source that could not be read. The rest of the source still is."""

    reason: str
    line: int | None = None


@dataclass(frozen=True)
class Transcript:
    # What the source calls the session, if anything.
    name: str
    messages: Sequence[Message]
    identities: Sequence[str]
    outcome: Outcome | None = None


def chained(name: str, messages: Sequence[Message], outcome: Outcome | None = None) -> Transcript:
    """A transcript whose messages have no ids: each is known by its content and all before it.

    System prompts are left out. They teach nothing, and often differ between logs of one session.
    """
    kept = [message for message in messages if message.role != "system"]
    identities, last = [], name
    for message in kept:
        last = digest(last, message.but(created_at=None).to_json())
        identities.append(last)
    return Transcript(name, kept, identities, outcome)
