"""The moments of a conversation, as an agent's hooks would have reported them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openviking.advice.moments import Moment, Prompt, tool_use
from openviking.domain.messages import BACKGROUND_END, Message


class Turn(NamedTuple):
    # Its message's number, from 1.
    number: int
    moment: Moment


def turns_of(messages: Sequence[Message]) -> Iterator[Turn]:
    """Each result must be paired with its call already."""
    for number, message in enumerate(messages, 1):
        for part in message.tools:
            if not (part.uses_memory or part.is_script or part.name == BACKGROUND_END):
                given = part.input
                if (line := part.shell_line) is not None:
                    given = {"command": line}
                is_flagged = part.went_wrong
                yield Turn(number, tool_use(part.name, given, part.output, is_flagged=is_flagged))
        if message.role == "user" and message.text:
            yield Turn(number, Prompt(message.text))


def latest_moments(messages: Sequence[Message]) -> list[Moment]:
    """Those that the agent has not answered yet."""
    replies = [number for number, each in enumerate(messages, 1) if each.role == "assistant"]
    start = replies[-1] if replies else 1
    # Some formats give each of several parallel calls a message of its own. Pairing leaves an
    # empty message where each result stood, so calls with none between them were made together.
    while start > 1 and messages[start - 1].tools and messages[start - 2].tools:
        start -= 1
    return [turn.moment for turn in turns_of(messages[start - 1 :])]
