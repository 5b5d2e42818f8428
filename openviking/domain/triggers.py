"""A lesson's trigger: the moment at which it is worth telling.

A trigger is literal text, never a pattern.
"""

import re
from dataclasses import dataclass

MAX_TRIGGER_CHARS = 200
# The form in which a model is asked to write a pitfall.
_QUOTED_ERROR = re.compile(
    r"""`([^`]{2,80})` fail(?:s|ed) with (?:'([^']{10,200})'|["“]([^"”]{10,200})["”])"""
)


@dataclass(frozen=True, kw_only=True)
class Trigger:
    # A tool's name, or the first words of a command.
    call: str = ""
    # The fixed part of an error.
    error: str = ""
    # Endings of file names, with spaces between them. The lesson helps before such an edit.
    editing: str = ""
    # Words of a prompt, a call or an error.
    words: str = ""


def quoted_trigger(text: str) -> Trigger | None:
    """The call and the error that a pitfall quotes."""
    found = _QUOTED_ERROR.search(text)
    return Trigger(call=found[1], error=found[2] or found[3]) if found else None
