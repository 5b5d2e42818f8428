"""A lesson's trigger: the moment at which it is worth telling.

A trigger is literal text, never a pattern.
"""

import re
from dataclasses import dataclass

from openviking.domain.text import code_span, quoted

MAX_TRIGGER_CHARS = 200
_FILE_ENDINGS = re.compile(r"\*?\.\w+(?:[ ,]+\*?\.\w+)*")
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


def endings_in(typed: str) -> str:
    """`Trigger.editing` for such as "*.py, *.go". It is empty if they are not all endings."""
    return " ".join(re.findall(r"\.\w+", typed)) if _FILE_ENDINGS.fullmatch(typed) else ""


def occasion(trigger: Trigger | None, before_call: str = "") -> str:
    """All that brings a lesson up, in a few words. It is empty if nothing does."""
    trigger = trigger or Trigger()
    parts = (
        trigger.editing and f"on editing {trigger.editing}",
        trigger.error and f"on the error {quoted(trigger.error)}",
        trigger.words and f"on the words {quoted(trigger.words)}",
        trigger.call and f"with {code_span(trigger.call)}",
        before_call not in ("", trigger.call) and f"with {code_span(before_call)}",
    )
    return ", ".join(each for each in parts if each)


def quoted_trigger(text: str) -> Trigger | None:
    """The call and the error that a pitfall quotes."""
    found = _QUOTED_ERROR.search(text)
    return Trigger(call=found[1], error=found[2] or found[3]) if found else None
