"""What connecting to a coding agent, and answering it, needs to know of that agent."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from openviking.hooks.event import HookReply

Fields = dict[str, Any]


def claude_reply(event_name: str, answer: HookReply) -> str:
    printed: dict[str, object] = {"systemMessage": answer.notice} if answer.notice else {}
    own = {"additionalContext": answer.context} if answer.context else {}
    if answer.objection and event_name == "PreToolUse":
        own = {"permissionDecision": "deny", "permissionDecisionReason": answer.objection}
    elif answer.objection:
        printed |= {"decision": "block", "reason": answer.objection}
    if own:
        printed["hookSpecificOutput"] = {"hookEventName": event_name, **own}
    return json.dumps(printed)


class Translator(NamedTuple):
    """Between an agent and its hook. The default is for one that speaks as Claude Code does."""

    # Puts an event into Claude Code's shape. It gives None for one that needs no answer.
    translate: Callable[[Fields], Fields | None] = dict
    # Makes what a hook prints, from Claude Code's name for the event and the reply. It never says
    # "allow" or "ask": either would let a call run that the user might refuse.
    reply: Callable[[str, HookReply], str] = claude_reply


def _claude_entry(_event: str, command: str, seconds: int) -> Fields:
    return {"hooks": [{"type": "command", "command": command, "timeout": seconds}]}


class Agent(NamedTuple):
    # Its name in commands, which is also the format of its transcripts.
    name: str
    program: str
    # Its settings are this file in this folder, unless the environment variable names another.
    folder_variable: str
    folder: str
    settings_file: str
    # The events that get a hook, with their time-outs in seconds.
    events: Mapping[str, int]
    stop_event: str = "Stop"
    # At these events, a hook that cannot start would block the agent.
    strict_events: tuple[str, ...] = ()
    # Whether a hook's command must name its event, because the agent does not.
    needs_event_flag: bool = False
    # Makes a hook's entry in the settings, from its event, its command and its time-out.
    entry: Callable[[str, str, int], Fields] = _claude_entry
    # What a file with hooks must also have.
    required_settings: Mapping[str, object] = {}
    # For an agent that takes a plugin in place of settings: its text, from the hook's command.
    plugin: Callable[[list[str]], str] | None = None
    # From the folder of the settings.
    skills_folder: str = "skills"
    # Whether memory can learn with its model.
    is_provider: bool = False
    # What the user still has to do once the hooks are installed.
    next_step: str = ""
