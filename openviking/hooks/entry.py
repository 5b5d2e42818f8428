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
from openviking.hooks import whereabouts
from openviking.hooks.event import HookEvent, HookOptions, HookReply
from openviking.hooks.published import listings_for
from openviking.recall import trigger_file
from openviking.store.files.hook_sessions import EDITED, HookState, SessionFiles

# ov.conf's settings, and its path.
Settings = tuple[Mapping[str, Any], str | None]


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
    standing = whereabouts.standing_of(event, options.config)
    if standing == "off":
        return HookReply()
    workspace = _workspace(options)
    session_id = str(event.get("session_id") or "")
    files = SessionFiles(workspace[0], session_key(session_id)) if workspace else None
    home = files.home() if files and session_id else None
    if standing == "tainted":
        # It keeps the guards of the folder where it began, and gets nothing else.
        if not home or event.get("hook_event_name") not in ("PreToolUse", "Stop"):
            return HookReply()
        event = {**event, "transcript_path": None}
    folder = whereabouts.folder_of(event)
    if options.project in (None, "."):
        folder = whereabouts.project_folder(event, home)
    parsed = _parse(event, options, folder)
    if workspace and files and _needs_no_answer(parsed, options, workspace, files, folder):
        return HookReply()
    try:
        return _answer(parsed, options, folder)
    finally:
        if files and session_id:
            _note_home(files, home, folder)


def _parse(event: Mapping[str, Any], options: HookOptions, folder: str) -> HookEvent:
    """The session is answered as if it were in `folder`, but a guard needs the real one."""
    kind = str(event.get("hook_event_name"))
    if kind != "PreToolUse" and folder != whereabouts.folder_of(event):
        event = {**event, "cwd": folder}
    use = None
    if kind in ("PostToolUse", "PostToolUseFailure"):
        from openviking.hooks.silence import tool_use_in

        use = tool_use_in(event)
    agent = digest(str(event["agent_id"])) if event.get("agent_id") else ""
    place = digest(
        str(event.get("cwd")),
        folder,
        options.account,
        options.project or "",
        options.user,
        options.url or "",
    )
    return HookEvent(kind, str(event.get("session_id") or ""), agent, place, use, event)


def _answer(event: HookEvent, options: HookOptions, folder: str) -> HookReply:
    from openviking.hooks.answers import answer
    from openviking.transcripts.projects import project_for

    if folder != whereabouts.folder_of(event.fields):
        project = project_for(
            folder, workspace=options.workspace, config=options.config, account=options.account
        )
        options = options._replace(project=project)
    return answer(event, options, folder)


def _note_home(files: SessionFiles, home: str | None, folder: str) -> None:
    is_in_repository = whereabouts.is_in_repository
    is_new = not home or (is_in_repository(folder) and not is_in_repository(home))
    if is_new and os.path.isdir(files.folder):
        files.note_home(folder)


def _workspace(options: HookOptions) -> tuple[str, Settings] | None:
    try:
        settings = read_source(options.config)
        return workspace_name(*settings, options.workspace), settings
    except ConfigError:
        return None


def _needs_no_answer(
    event: HookEvent,
    options: HookOptions,
    workspace: tuple[str, Settings],
    files: SessionFiles,
    folder: str,
) -> bool:
    """By what an earlier hook of this session has left. False if only the full path can tell."""
    root, settings = workspace
    if not ((scope := files.scope_at(event.place)) and (state := files.read(scope))):
        return False
    if event.kind == "Stop":
        # Only a guard about finishing has an edit noted.
        return options.when_idle and EDITED not in files.guarded(scope)
    if event.kind not in whereabouts.TOOL_EVENTS:
        return False
    try:
        listings = listings_for(settings, options.url, folder)
    except ConfigError:
        return False
    state = state._replace(trigger_file=trigger_file.name_with(root, state.trigger_file, listings))
    if event.kind == "PreToolUse":
        return _is_unguarded(event, root, files, scope, state)
    from openviking.hooks.silence import passes_in_silence

    return passes_in_silence(event, root, files, scope, state)


def _is_unguarded(
    event: HookEvent, root: str, files: SessionFiles, scope: str, state: HookState
) -> bool:
    """False if a guard may be about the event, or if only the full path can tell."""
    if not (quick := trigger_file.needles(root, state.trigger_file)):
        return False
    needles, has_finish = quick
    log = files.guarded(scope) if has_finish else []
    name, given, folder = map(event.fields.get, ("tool_name", "tool_input", "cwd"))
    haystack = haystack_of(str(name), given, str(folder or ""))
    is_first_edit = has_finish and haystack.endswith(ANY_EDIT) and log[-1:] != [EDITED]
    return not (is_first_edit or might_match(needles, haystack))
