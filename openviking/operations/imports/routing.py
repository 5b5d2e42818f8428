"""Chooses the project of each session of a coding agent, for imports and for hooks' commits."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from openviking.domain.digests import session_key
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.store.sessions import imports
from openviking.transcripts.projects import Projects, is_of_a_folder
from openviking.transcripts.transcript import SUBAGENT, Transcript
from openviking.transcripts.workplaces import as_checkout, folders_worked_in

# Which project has some of a transcript already. It is given the likely ones, the best first.
Holder = Callable[[Scope, Transcript, Sequence[str]], str | None]


class Router:
    def __init__(self, projects: Projects, holder: Holder) -> None:
        self._project_for = lru_cache(1000)(projects.of)
        self._names_for = lru_cache(1000)(projects.possible_for)
        self._holder = holder
        # By a session's name, and by the identity that its next part follows.
        self._chosen: dict[str, str] = {}

    def scope_of(self, scope: Scope, transcript: Transcript, *, is_live: bool = False) -> Scope:
        """A session stays where it was imported before, and a subagent goes with its parent.

        If it `is_live`, `scope` is its hook's, which serves if the transcript's folder is gone.
        """
        is_known = os.path.isdir(transcript.folder or "")  # noqa: PTH112 - never raises
        default = scope.project if is_live and not is_known else None
        project = self._chosen.get(transcript.after or "")
        project = project or self._choose(scope, transcript, default)
        if project:
            self._chosen[transcript.name] = self._chosen[transcript.entries[-1].identity] = project
            self._chosen.pop("", None)
        return replace(scope, project=project or scope.project)

    def _choose(self, scope: Scope, transcript: Transcript, default: str | None) -> str | None:
        folders = folders_worked_in(transcript)
        parent, is_subagent, _ = transcript.name.partition(SUBAGENT)
        project = (self._chosen.get(parent) if is_subagent else None) or default
        if folders and not project:
            project = self._project_for(*as_checkout(folders[0], transcript))
        if not project:
            return None
        names = (name for folder in folders for name in self._names_for(folder))
        likely = dict.fromkeys([project, *filter(is_of_a_folder, [scope.project, *names])])
        return self._holder(scope, transcript, list(likely)) or project


def holder_in(
    engine: Engine, scope: Scope, transcript: Transcript, likely: Sequence[str], *, revive: bool
) -> str | None:
    """It looks only at folders' projects. One that a person has named may hold a copy."""
    if not engine.ledger.exists:
        return None
    # Unrelated sessions can share their first record by chance.
    opening = [entry.identity for entry in transcript.entries[:2]]
    barred = [] if revive else [session_key(transcript.name), opening[-1]]
    with engine.ledger.read() as db:
        found = imports.projects_holding(db, scope, transcript.name, opening, barred)
    ordered = [*(each for each in likely if each in found), *sorted(found)]
    return next(filter(is_of_a_folder, ordered), None)
