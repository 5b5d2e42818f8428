"""The marks around recalled text, which keep it from being learned a second time."""

import re

from openviking.domain.patterns import regex
from openviking.domain.text import visible

OPEN, CLOSE = "<openviking-memory>", "</openviking-memory>"
# What a guard answers begins with this.
STOPPED = "Memory stopped this call."

# The brackets may be escaped if the block passed through JSON or HTML on its way back.
_MARK = regex(r"(?:<|&lt;|\\u003c)(\\?/)?openviking-memory(?:>|&gt;|\\u003e)", re.IGNORECASE)
# A model takes much more for a mark than this program does: any spacing, attributes, or no end.
_LIKE_A_MARK = regex(
    r"(?:[<＜]|&lt;|&#x?\w{2,6};|\\u003c)[\s\\/]*+openviking[\W_]{0,3}memory"
    r"(?:[^<>\n]{0,100}?(?:[>＞]|&gt;|\\u003e))?",
    re.IGNORECASE,
)
_READING = regex(r"(?:^|[\W_])(?:recall|find|search|read|brief|advise)$", re.IGNORECASE)
_WRITING = regex(r"(?:^|[\W_])(?:commit_session|remember)$", re.IGNORECASE)
_OWN_COMMAND = regex(r"(?:^|[/\s])ov (?:recall|find|show|why|brief|check|history|ls)\b")
# Every page that `ov learn` hands out has such an id, and so has every call that answers one.
HANDOUT_PREFIX, HANDOUT_DIGITS = "ov-learn-", 10
HANDOUT_ID = regex(rf"{HANDOUT_PREFIX}[0-9a-f]{{{HANDOUT_DIGITS}}}")
_QUOTED = regex(r""""[^"]*"|'[^']*'""")
_LONGEST_COMMAND = 2000
_URI_WITHIN = 500


def is_own_tool(tool: str, output: str) -> bool:
    """Its server may have been given any name, so a tool is also known by what it returns."""
    if "openviking" in tool.lower() or tool.endswith("commit_session"):
        return True
    # An agent's own Read or Search may meet a memory's URI in a file.
    is_ours_by_name = not tool.istitle() and (_READING.search(tool) or _WRITING.search(tool))
    return bool(is_ours_by_name) and "viking://" in output[:_URI_WITHIN]


def reads_memory(tool: str, command_line: str | None, output: str) -> bool:
    """Whether all of a call's output is from this memory. Other work beside it is worth keeping."""
    if is_own_tool(tool, output) and not _WRITING.search(tool):
        return True
    if not command_line or "ov " not in command_line:
        return False
    commands = re.split(r"&&|[;\n]", _QUOTED.sub("_", command_line[:_LONGEST_COMMAND]))
    work = [each for each in commands if each.split()[:1] not in ([], ["cd"], ["echo"])]
    return bool(work) and all(map(_OWN_COMMAND.search, work))


def mark(text: str) -> str:
    """Wrap `text` so that nothing in it can end the block early."""
    return f"{OPEN}\n{without_marks(text)}\n{CLOSE}"


def without_marks(text: str) -> str:
    return _LIKE_A_MARK.sub("[openviking-memory]", visible(text))


def without_recalled(text: str) -> str:
    kept, position, opened = [], 0, None
    for found in _MARK.finditer(text):
        if not found[1]:
            opened = found
        elif opened:
            kept.append(text[position : opened.start()])
            position, opened = found.end(), None
    # A block that was cut short has lost its end mark. A mark quoted in a sentence is not a block.
    if opened and text.startswith("\n", opened.end()):
        return "".join([*kept, text[position : opened.start()]]).strip()
    return "".join([*kept, text[position:]]).strip() if position else text
