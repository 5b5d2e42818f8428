"""What every reader of a tool call agrees on. A hook loads this module, so it imports little."""

import re

# The arguments that name a call's file.
PATH_KEYS = (
    "file_path",
    "filePath",
    "absolute_path",
    "path",
    "filename",
    "file",
    "notebook_path",
    "target_file",
)
# Of a longer command or output, the middle is not read.
MAX_CHARS = 60_000


def without_server(tool: str) -> str:
    """An MCP tool's name begins with its server's."""
    return tool.rpartition("__")[2]


def is_tool_name(call: str) -> bool:
    """Whether it is shaped as only a service's tool is, like `get_order` or `getOrder`."""
    tool = without_server(call)
    return tool.isidentifier() and bool(re.search(r"[^\W_]_[^\W_]|[a-z][A-Z]", tool))


def both_ends(text: str) -> str:
    if len(text) <= MAX_CHARS:
        return text
    return f"{text[: MAX_CHARS // 2]}\n{text[-MAX_CHARS // 2 :]}"
