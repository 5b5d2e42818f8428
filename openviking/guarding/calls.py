"""A call that is about to be made, and the cheap test of whether a guard might be about it.

A hook loads this module before every tool call, so it imports nothing that Python has not loaded.
"""

_MOST_VALUES = 2000
_EDITORS = ("edit", "write", "patch", "replace", "create", "insert")
# A word this short may stand in another spelling, as `-rf` does for `-r -f`.
_SHORTEST_NEEDLE = 3
# The needle of a guard that any edit may concern.
ANY_EDIT = "\0edit"


def values_in(given: object) -> list[tuple[str, object]]:
    """Each plain value of some JSON with its nearest key, in order."""
    found: list[tuple[str, object]] = []
    stack: list[tuple[str, object]] = [("", given)]
    while stack and len(found) < _MOST_VALUES:
        key, item = stack.pop()
        if isinstance(item, dict):
            stack += reversed([(str(name), each) for name, each in item.items()])
        elif isinstance(item, list | tuple):
            stack += reversed([(key, each) for each in item])
        else:
            found.append((key, item))
    return found


def is_editor(tool: str) -> bool:
    return any(word in tool.lower() for word in _EDITORS)


def haystack_of(tool: str, given: object, folder: str) -> str:
    """All of the call's text, in lower case and with no quotes. An edit's has its folder too."""
    text = " ".join([tool, *(f"{key} {value}" for key, value in values_in(given))]).lower()
    may_edit = is_editor(tool) or any(each in text for each in (">", " -i", "tee ", "patch"))
    return _bare(text) + (f" {_bare(folder.lower())}{ANY_EDIT}" if may_edit else "")


def needles_of(literal: str) -> list[str]:
    """A call that matches a guard's literal has all of these. A flag may have a short form."""
    words = _bare(literal.lower()).replace("=", " ").replace("*", " ").split()
    names = [word.rstrip("/").rpartition("/")[2] for word in words if not word.startswith("-")]
    return [each for each in names if len(each) >= _SHORTEST_NEEDLE] or names[:1] or ["-"]


def might_match(needles: list[list[str]], haystack: str) -> bool:
    return any(all(word in haystack for word in each) for each in needles)


def _bare(text: str) -> str:
    return text.replace('"', "").replace("'", "").replace("\\", "")
