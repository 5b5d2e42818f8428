"""What hooks keep of a running session, in `.inbox/sessions/KEY/`. None of it holds a lesson.

A hook loads this module after every tool call, so it uses `os` and not `pathlib`.

| File | Holds |
| --- | --- |
| `SCOPE.json` | A `HookState` |
| `SCOPE.silences` | One byte for each time that there was nothing to say |
| `SCOPE.guarded` | A line for each edit, and for each time that a guard stopped or was satisfied |
| `PLACE.place` | The name SCOPE, for one working folder and one set of the hook's flags |
| `PLACE-AGENT.kept` | The lessons that the checkout keeps back, and the stamps of its paths |
| `home` | The first repository that the session was in, or else its first folder |
| `sent-back` | Nothing. It is there while the last prompt is a guard's, and not the user's. |
"""

import json
import os
from typing import NamedTuple

from openviking.advice.lessons import LessonId
from openviking.advice.told import Told

FOLDER = ".inbox/sessions"
# Receipts of what was told wait here, in a folder for each session, until a worker takes them in.
RECEIPTS = ".inbox/told"
TRIGGER_FILES = ".index/playbooks"
# The line of `SCOPE.guarded` for an edit.
EDITED = "edited"


class HookState(NamedTuple):
    # The name of the file that the session is advised from.
    trigger_file: str
    # By agent, what is not due again.
    told: dict[str, list[LessonId]]
    # The agents that have had the brief.
    briefed: list[str]

    def told_to(self, agent: str) -> Told:
        return Told(LessonId(*each) for each in self.told.get(agent, ()))


class SessionFiles:
    def __init__(self, root: str, session: str) -> None:
        self.folder = f"{root}/{FOLDER}/{session}"

    def home(self) -> str | None:
        try:
            with open(f"{self.folder}/home", "rb") as file:
                return os.fsdecode(file.read()) or None
        except OSError:
            return None

    def note_home(self, folder: str) -> None:
        partial = f"{self.folder}/home-{os.getpid()}"
        with open(partial, "wb") as file:
            file.write(os.fsencode(folder))
        os.replace(partial, f"{self.folder}/home")

    def scope_at(self, place: str) -> str | None:
        try:
            with open(f"{self.folder}/{place}.place", encoding="ascii") as file:
                return file.read()
        except (OSError, ValueError):
            return None

    def read(self, scope: str) -> HookState | None:
        try:
            with open(f"{self.folder}/{scope}.json", "rb") as file:
                return HookState(*json.load(file))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, scope: str, place: str, state: HookState) -> None:
        """The caller holds the session's lock."""
        self._replace(f"{scope}.json", json.dumps(state))
        self._replace(f"{place}.place", scope)

    def read_kept_back(self, place: str, agent: str) -> tuple[set[LessonId], dict[str, int]]:
        try:
            with open(f"{self.folder}/{place}-{agent}.kept", "rb") as file:
                lessons, stamps = json.load(file)
            return {LessonId(*each) for each in lessons}, dict(stamps)
        except (OSError, ValueError, TypeError):
            return set(), {}

    def write_kept_back(
        self, place: str, agent: str, lessons: list[LessonId], stamps: dict[str, int]
    ) -> None:
        """The caller holds the session's lock."""
        self._replace(f"{place}-{agent}.kept", json.dumps([lessons, stamps if lessons else {}]))

    def _replace(self, name: str, text: str) -> None:
        with open(f"{self.folder}/partial", "w", encoding="ascii") as file:
            file.write(text)
        os.replace(f"{self.folder}/partial", f"{self.folder}/{name}")

    def note_guarded(self, scope: str, *lines: str) -> None:
        with open(f"{self.folder}/{scope}.guarded", "a", encoding="ascii") as file:
            file.write("".join(f"{line}\n" for line in lines))

    def guarded(self, scope: str) -> list[str]:
        try:
            with open(f"{self.folder}/{scope}.guarded", encoding="ascii") as file:
                return file.read().splitlines()
        except (OSError, ValueError):
            return []

    def note_sent_back(self, is_so: bool) -> None:
        if self.is_sent_back() and not is_so:
            os.unlink(f"{self.folder}/sent-back")
        elif is_so and os.path.isdir(self.folder):
            open(f"{self.folder}/sent-back", "wb").close()

    def is_sent_back(self) -> bool:
        return os.path.exists(f"{self.folder}/sent-back")

    def count_silence(self, scope: str) -> None:
        with open(f"{self.folder}/{scope}.silences", "ab") as file:
            file.write(b".")

    def take_silences(self, scope: str) -> int:
        path = f"{self.folder}/{scope}.silences"
        try:
            silences = os.stat(path).st_size
            os.unlink(path)
        except OSError:
            return 0
        return silences
