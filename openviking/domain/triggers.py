"""A lesson's trigger: the moment at which it is worth telling.

A trigger is literal text, never a pattern. Hooks import this module, so it uses the standard
library only.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

MAX_TRIGGER_CHARS = 200

# How each field is labelled in a card's file.
LABELS = {"call": "on call", "error": "on error", "editing": "on editing", "words": "on words"}

_LINE = re.compile(r"\s*[-*+]\s+on\s+(call|error|editing|words)\s*:\s*(\S.*)", re.IGNORECASE)
_CODE_SPAN = re.compile(r"(`+)(?!`)((?:(?!\1).)+)\1")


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


def split_trigger(lines: Sequence[str]) -> tuple[list[str], Trigger | None]:
    """Take the trigger out of a bullet's lines."""
    text = list(lines[:1])
    fields: dict[str, str] = {}
    for line in lines[1:]:
        found = _LINE.fullmatch(line)
        # A second line for one field stays in the text, so that nothing typed is lost.
        if not found or found[1].lower() in fields:
            text.append(line)
            continue
        span = _CODE_SPAN.fullmatch(found[2].strip())
        fields[found[1].lower()] = " ".join((span[2] if span else found[2]).split())
    return text, Trigger(**fields) if fields else None
