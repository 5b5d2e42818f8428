"""Which sessions and notes of an import are off. A session goes whole, with its subagents."""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from openviking.domain.digests import session_key
from openviking.transcripts import kin
from openviking.transcripts.off import Off
from openviking.transcripts.places import paths_in
from openviking.transcripts.projects import Projects, folder_encoded_as
from openviking.transcripts.transcript import SUBAGENT, Transcript


class OffScreen:
    def __init__(self, off: Off, projects: Projects) -> None:
        self._off = off
        self._projects = projects
        # The keys of the sessions that were found to be off.
        self._found: set[str] = set()
        self._own_keys = lru_cache(1)(kin.own_keys)
        self._parent_keys = lru_cache(1)(kin.parent_keys)
        self._gone: dict[tuple[str, str | None, str | None], bool] = {}

    @property
    def has_folders(self) -> bool:
        return bool(self._off.folders)

    def stops_session(self, file: Path, transcript: Transcript) -> bool:
        """It remembers those that it stops, and then stops their other parts and their kin."""
        if not self._off:
            return False
        parent, _, subagent = transcript.name.partition(SUBAGENT)
        named = _keys(parent, transcript.name)
        parents = self._parent_keys(str(file)) if transcript.speaker != "unknown" else set()
        # A session with no name has only its entries to link its parts.
        keys = named | parents | self._own_keys(str(file)) | _keys(transcript.after)
        is_off = (
            bool(keys & self._found)
            or self._off.is_for_good(keys)
            or self._off.has_visited(keys)
            or (self.has_folders and self._worked_there(file, transcript))
        )
        if is_off:
            self._found |= named | _keys(subagent, transcript.entries[-1].identity)
            # What a subagent has read goes into its parent's transcript.
            self._found |= parents if transcript.speaker == "agent" else set()
        return is_off

    def stops_note(self, file: Path) -> bool:
        """Claude Code keeps a folder's notes in ENCODED_FOLDER/memory/."""
        if not self.has_folders:
            return False
        file = file.absolute()
        encoded = next((at.parent.name for at in file.parents if at.name == "memory"), "")
        if not re.match(r"(?:[A-Za-z]-)?-", encoded):
            return bool(self._off.covering(str(file)))
        names = (name for each in self._off.folders for name in self._off.names_of(each))
        listed = {re.sub(r"[^A-Za-z0-9]", "-", name) for name in names}
        if encoded not in listed and (folder := folder_encoded_as(encoded)):
            return bool(self._off.covering(str(folder)))
        return any(f"{encoded}-".startswith(f"{each}-") for each in listed)

    def _worked_there(self, file: Path, transcript: Transcript) -> bool:
        if not transcript.folder and self._lies_there(file):
            return True
        if self._off.covering(*set(_paths(transcript))):
            return True
        folders = filter(None, {transcript.folder, *transcript.folders})
        return any(self._was_worktree(each, transcript) for each in folders)

    def _lies_there(self, file: Path) -> bool:
        """Gemini CLI once kept a folder's chats under the digest of its path."""
        digests = {hashlib.sha256(os.fsencode(each)).hexdigest() for each in self._off.folders}
        if digests.intersection(file.parts):
            return True
        return file.is_file() and bool(self._off.covering(str(file.absolute())))

    @cached_property
    def _projects_that_are_off(self) -> set[str]:
        # No agent need have worked in the main checkout, so it may not be known yet.
        for folder in self._off.folders:
            self._projects.of(folder)
        return self._projects.within(self._off)

    def _was_worktree(self, folder: str, transcript: Transcript) -> bool:
        """A folder that is gone is known only by the project that it would go to."""
        if os.path.exists(folder):  # noqa: PTH110 - never raises
            return False
        checkout = (folder, transcript.remote, transcript.branch)
        if checkout not in self._gone:
            are_off = self._projects_that_are_off
            self._gone[checkout] = self._projects.of(*checkout) in are_off
        return self._gone[checkout]


def _keys(*names: str | None) -> set[str]:
    return {session_key(name) for name in names if name}


def _paths(transcript: Transcript) -> Iterator[str]:
    yield from (transcript.folder or "", *transcript.folders)
    for entry in transcript.entries:
        folder = entry.folder or transcript.folder or ""
        for message in entry.messages:
            for tool in message.tools:
                yield from paths_in(tool.input, folder)
