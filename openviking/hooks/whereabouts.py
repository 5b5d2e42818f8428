"""Where a hook's session works: whether that is off, and which folder decides its project.

An agent waits for this before every call, so what it imports must load in milliseconds.
"""

import os
from collections.abc import Mapping
from typing import Any, Literal

from openviking.domain.digests import session_key
from openviking.errors import ConfigError
from openviking.transcripts import off
from openviking.transcripts.layouts import checkout_of

TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure")

Fields = Mapping[str, Any]
# A tainted session is elsewhere now, but has worked in a folder that is off.
Standing = Literal["on", "off", "tainted"]


def folder_of(event: Fields) -> str:
    return os.path.abspath(str(event.get("cwd") or "."))


def standing_of(event: Fields, config: str | None) -> Standing:
    try:
        return _standing_of(event, config)
    except ConfigError:
        return "off"


def _standing_of(event: Fields, config: str | None) -> Standing:
    keys = {session_key(str(event["session_id"]))} if event.get("session_id") else set()
    if off.is_variable_set():
        off.mark_for_good(config, keys | _transcript_keys(event, inherited=False))
        return "off"
    if not (switches := off.Off(config)):
        return "on"
    inherited = keys | _transcript_keys(event, inherited=True)
    if switches.is_for_good(inherited):
        # A fork's later calls are known by its own id.
        off.mark_for_good(config, keys)
        return "off"
    if not switches.folders:
        return "on"
    from openviking.transcripts.places import paths_in

    folder = folder_of(event)
    here = switches.covering(folder)
    if visited := here or switches.covering(*set(paths_in(event.get("tool_input"), folder))):
        switches.note_visit(visited, keys)
    if here:
        return "off"
    return "tainted" if visited or switches.has_visited(inherited) else "on"


def project_folder(event: Fields, home: str | None) -> str:
    """Outside any repository, a session has that of its call, or else stays with its `home`."""
    folder = folder_of(event)
    if is_in_repository(folder):
        return folder
    if home and is_in_repository(home):
        return home
    if event.get("tool_input"):
        from openviking.transcripts.places import place_of

        if checkout := checkout_of(place_of(event["tool_input"], folder)):
            return checkout
    return home or folder


def is_in_repository(folder: str) -> bool:
    return bool(checkout_of(os.path.realpath(folder)))


def _transcript_keys(event: Fields, *, inherited: bool) -> set[str]:
    """A call's hook has no time to read the transcript."""
    path = event.get("transcript_path")
    if not path or event.get("hook_event_name") in TOOL_EVENTS:
        return set()
    from openviking.transcripts import kin

    return kin.own_keys(str(path)) | (kin.parent_keys(str(path)) if inherited else set())
