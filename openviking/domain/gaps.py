"""An error's fixed part has gaps for whatever differs from one case to the next.

A hook loads this module after every tool call, so it imports little.
"""

import re

GAP = "…"
# A terminal's control sequences, and colours whose escape character has been dropped.
_COLOUR = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])|\x0f"
_BARE_COLOUR = r"(?<!\w)\[\d{1,2}(?:;\d{1,3})*m"


def without_colours(output: str) -> str:
    return re.sub(f"{_COLOUR}|{_BARE_COLOUR}", "", output)


def has_error(fixed_part: str, line: str) -> bool:
    """Whether the pieces between the gaps all stand in `line`, in order."""
    position = 0
    for piece in fixed_part.split(GAP):
        position = line.find(piece.strip(), position)
        if position < 0:
            return False
        position += len(piece.strip())
    return position > 0
