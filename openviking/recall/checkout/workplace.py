"""Where an agent works. A hook loads this module, and the others here only if it has a lesson."""

from typing import NamedTuple


class Workplace(NamedTuple):
    folder: str
    # The coding agent, which decides the instruction files. None if it is not known.
    agent: str | None = None
    # The folder that it was started in, if that is known.
    started_in: str = ""
    # Some subagents are not given the files.
    has_instructions: bool = True
