"""Tells the model calls of one agent from another's by their system prompts."""

import re
from functools import lru_cache

# A system prompt often changes a little between calls: it has the time, or what was recalled.
_SHARED_WORDS = 0.7
_SHARED_OPENING = 200


@lru_cache(4096)
def is_same_voice(first: str, second: str) -> bool:
    if not (first and second):
        return first == second
    if first.startswith(second[:_SHARED_OPENING]) or second.startswith(first[:_SHARED_OPENING]):
        return True
    one, other = (set(re.findall(r"[^\W\d]+", each)) for each in (first, second))
    return len(one & other) >= _SHARED_WORDS * len(one | other)
