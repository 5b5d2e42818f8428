"""A hook's quick way out, when a finished call needs no answer.

An agent waits for this after every call, so what it imports must load in milliseconds.
"""

from collections.abc import Mapping
from typing import Any

from openviking.advice.matching import Due, due_after
from openviking.advice.moments import ToolUse, tool_use
from openviking.hooks.event import HookEvent
from openviking.recall import trigger_file
from openviking.store.files.hook_sessions import HookState, SessionFiles


def tool_use_in(event: Mapping[str, Any]) -> ToolUse:
    """The finished call that the event reports."""
    has_failed = event["hook_event_name"] == "PostToolUseFailure"
    result = event.get("error" if has_failed else "tool_response") or ""
    name = str(event.get("tool_name"))
    return tool_use(name, event.get("tool_input"), result, is_flagged=has_failed)


def passes_in_silence(
    event: HookEvent, root: str, files: SessionFiles, scope: str, state: HookState
) -> bool:
    """False if something is due, or if only the full path can tell."""
    triggers = trigger_file.triggers(root, state.trigger_file)
    if triggers is None or not event.use:
        return False
    due = due_after(triggers, event.use, state.told_to(event.agent))
    if any(due) and not _is_kept_back(due, files, event):
        return False
    files.count_silence(scope)
    return True


def _is_kept_back(due: Due, files: SessionFiles, event: HookEvent) -> bool:
    """Whether the checkout kept all of it back before, and has not changed since."""
    kept, stamps = files.read_kept_back(event.place, event.agent)
    lessons = (*due.fixes, *due.reminders, *due.policy)
    # Another fix may take the place of one that is kept back.
    if due.cards or len(due.fixes) > 1 or any(each.id not in kept for each in lessons):
        return False
    return all(trigger_file.stamp_at(path) == stamp for path, stamp in stamps.items())
