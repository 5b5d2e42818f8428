"""The client's methods that tidy the memories and take them elsewhere."""

import os
from pathlib import Path

from openviking.client.sessions import at_least
from openviking.engine import Engine
from openviking.operations import delete, export, notes, reflect
from openviking.results.control import Reflection
from openviking.results.memories import Export

PathLike = str | os.PathLike[str]


class Keeping:
    _engine: Engine

    def move(self, uri: str, category: str) -> str:
        """Put a note into another category. Returns its new URI."""
        return notes.move_note(self._engine, uri, category)

    def delete(self, uri: str) -> str:
        """A memory, or a session with its trajectories, whose lessons stay. Returns its URI."""
        return delete.delete_one(self._engine, uri)

    def reflect(self, *, dry_run: bool = False) -> Reflection:
        """Merge cards of one intent, and mend contradictions. A dry run asks the model too."""
        return reflect.reflect(self._engine, dry_run=dry_run)

    def export(self, folder: PathLike) -> Export:
        """Back up the whole workspace, even in use. Importing the folder restores it."""
        return export.backup(self._engine, Path(folder).expanduser().absolute())

    def export_skills(self, folder: PathLike, min_sources: int = 3) -> Export:
        """Write each card that has this many sources as an Agent Skill."""
        least = at_least(0, "min_sources", min_sources)
        return export.skills(self._engine, Path(folder).expanduser().absolute(), least)
