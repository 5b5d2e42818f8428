"""Where a conversation can be cut, so that what is kept still makes sense."""

from collections.abc import Sequence

from openviking.domain.messages import Message
from openviking.domain.text import estimate_tokens

# A call that is this near the end may still get its result.
_MAY_BE_ANSWERED = 10


def count_recent(messages: Sequence[Message], tokens: int) -> int:
    """How many of the last messages to keep: whole turns within `tokens`, and at least one."""
    start = len(messages) - 1
    used = estimate_tokens(messages[start].to_json()) if messages else 0
    while start > 0 and (used := used + estimate_tokens(messages[start - 1].to_json())) <= tokens:
        start -= 1
    places = range(max(start, 0), len(messages))
    start = next((n for n in places if messages[n].role == "user"), start)
    last = range(max(0, len(messages) - _MAY_BE_ANSWERED), len(messages))
    waiting = (n for n in last if any(tool.is_open for tool in messages[n].tools))
    return len(messages) - max(0, min(start, next(waiting, start)))
