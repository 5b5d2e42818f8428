"""An error's fixed part has gaps for whatever differs from one case to the next.

A hook loads this module after every tool call, so it imports nothing.
"""

GAP = "…"


def has_error(fixed_part: str, line: str) -> bool:
    """Whether the pieces between the gaps all stand in `line`, in order."""
    position = 0
    for piece in fixed_part.split(GAP):
        position = line.find(piece.strip(), position)
        if position < 0:
            return False
        position += len(piece.strip())
    return position > 0
