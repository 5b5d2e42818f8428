"""The entry point of a hook, and its quick way out when no guard is concerned.

An agent waits for this before every call. What it imports at the top must load in milliseconds.
"""

import os
from collections.abc import Mapping
from typing import Any

from openviking.config.file import LEARNING_VARIABLE, read_source, workspace_name
from openviking.domain.digests import digest, session_key
from openviking.errors import ConfigError
from openviking.guarding.calls import ANY_EDIT, haystack_of, might_match
from openviking.hooks.event import HookEvent, HookOptions, HookReply
from openviking.hooks.published import listings_for
from openviking.recall import trigger_file
from openviking.store.files.hook_sessions import EDITED, HookState, SessionFiles


def handle_hook(
    event: Mapping[str, Any],
    format: str,
    *,
    workspace: str | None = None,
    config: str | None = None,
    account: str = "default",
    project: str | None = None,
    user: str = "default",
    url: str | None = None,
    budget: int | None = None,
) -> str:
    """Act on one event of an agent's hooks. Returns the text to add to its context, if any.

    Before a call or at a stop, the text is the reason to block that. `format` is that of the
    agent's transcripts. With no `project`, it is the repository's.
    """
    options = HookOptions(format, workspace, config, account, project, user, url, budget)
    reply = reply_to(event, options)
    return reply.objection or reply.context


def reply_to(event: Mapping[str, Any], options: HookOptions) -> HookReply:
    """The event is in Claude Code's shape."""
    if os.environ.get(LEARNING_VARIABLE):
        return HookReply()
    kind = str(event.get("hook_event_name"))
    agent = digest(str(event["agent_id"])) if event.get("agent_id") else ""
    place = digest(
        str(event.get("cwd")),
        options.account,
        options.project or "",
        options.user,
        options.url or "",
    )
    session_id = str(event.get("session_id") or "")
    parsed = HookEvent(kind, session_id, agent, place, None, event)
    if kind == "PreToolUse" and _is_unguarded(parsed, options):
        return HookReply()
    if kind == "Stop" and options.when_idle and _may_finish(parsed, options):
        return HookReply()
    if kind in ("PostToolUse", "PostToolUseFailure"):
        from openviking.hooks.silence import passes_in_silence, tool_use_in

        parsed = parsed._replace(use=tool_use_in(event))
        if (known := _known_session(parsed, options)) and passes_in_silence(parsed, *known):
            return HookReply()
    from openviking.hooks.answers import answer

    return answer(parsed, options)


def _is_unguarded(event: HookEvent, options: HookOptions) -> bool:
    """False if a guard may be about the event, or if only the full path can tell."""
    if not (known := _known_session(event, options)):
        return False
    root, files, scope, state = known
    if not (quick := trigger_file.needles(root, state.trigger_file)):
        return False
    needles, has_finish = quick
    log = files.guarded(scope) if has_finish else []
    name, given, folder = map(event.fields.get, ("tool_name", "tool_input", "cwd"))
    haystack = haystack_of(str(name), given, str(folder or ""))
    is_first_edit = has_finish and haystack.endswith(ANY_EDIT) and log[-1:] != [EDITED]
    return not (is_first_edit or might_match(needles, haystack))


def _may_finish(event: HookEvent, options: HookOptions) -> bool:
    """False if a guard may send the agent back, or if only the full path can tell."""
    if not (known := _known_session(event, options)):
        return False
    _, files, scope, _ = known
    # Only a guard about finishing has an edit noted.
    return EDITED not in files.guarded(scope)


def _known_session(
    event: HookEvent, options: HookOptions
) -> tuple[str, SessionFiles, str, HookState] | None:
    """The workspace, and what an earlier hook of this session has left there."""
    try:
        settings = read_source(options.config)
        root = workspace_name(*settings, options.workspace)
        listings = listings_for(settings, options.url, str(event.fields.get("cwd") or ""))
    except ConfigError:
        return None
    files = SessionFiles(root, session_key(event.session_id))
    if (scope := files.scope_at(event.place)) and (state := files.read(scope)):
        name = trigger_file.name_with(root, state.trigger_file, listings)
        return root, files, scope, state._replace(trigger_file=name)
    return None
