"""The marks around recalled text, which keep it from being learned a second time."""

import re

OPEN, CLOSE = "<openviking-memory>", "</openviking-memory>"

# The brackets may be escaped if the block passed through JSON or HTML on its way back.
_MARK = re.compile(r"(?:<|&lt;|\\u003c)(\\?/)?openviking-memory(?:>|&gt;|\\u003e)", re.IGNORECASE)


_OWN_TOOL = re.compile(r"openviking.{0,20}(?:recall|find|search|read)", re.IGNORECASE)
_OWN_COMMAND = re.compile(r'(?:^|["/;&|\s]|\\n)ov (?:recall|find|show) ')


def reads_memory(tool: str, arguments: str) -> bool:
    return bool(_OWN_TOOL.search(tool) or _OWN_COMMAND.search(arguments[:300]))


def mark(text: str) -> str:
    """Wrap `text` so that nothing in it can end the block early."""
    inert = _MARK.sub("[openviking-memory]", text)
    return f"{OPEN}\n{inert}\n{CLOSE}"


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
