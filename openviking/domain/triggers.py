"""A lesson's trigger: the moment at which it is worth telling.

A trigger is literal text, never a pattern.
"""

from dataclasses import dataclass

MAX_TRIGGER_CHARS = 200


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
