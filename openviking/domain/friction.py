"""How much trouble an archive shows. It is counted from the shape of the talk, in any language."""

from collections.abc import Sequence

from openviking.domain.messages import Message

# Against a failed call, or a prompt after the first, which may or may not be a correction.
_WEIGHT_OF_A_STOP = 4


def friction_in(messages: Sequence[Message]) -> int:
    """A refusal weighs most, and so does a prompt that cuts in before the agent has answered."""
    total = 0
    last: Message | None = None
    for message in messages:
        if message.role == "user" and message.text:
            if last:
                total += _WEIGHT_OF_A_STOP if last.tools else 1
            last = None
        elif message.role != "system":
            last = message
        for part in message.tools:
            total += {"refused": _WEIGHT_OF_A_STOP, "failed": 1}.get(part.status, 0)
    return total
