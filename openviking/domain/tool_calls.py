"""What every reader of a tool call agrees on. A hook loads this module, so it imports nothing."""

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


def both_ends(text: str) -> str:
    if len(text) <= MAX_CHARS:
        return text
    return f"{text[: MAX_CHARS // 2]}\n{text[-MAX_CHARS // 2 :]}"
