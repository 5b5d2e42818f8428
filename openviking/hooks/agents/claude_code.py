"""Claude Code's hooks. `handle_hook` takes every agent's events in this shape."""

import json
from collections.abc import Mapping
from typing import Any

from openviking.advice.moments import ToolUse, tool_use
from openviking.hooks.agents.agent import Agent

STARTING = ("SessionStart", "SubagentStart")
# `ov connect` installs no hook for the last two, but a user may.
COMMITTING = ("PreCompact", "SessionEnd", "Stop", "SubagentStop")
# These subagents are not given CLAUDE.md.
WITHOUT_INSTRUCTIONS = ("Explore", "Plan")


def tool_use_in(event: Mapping[str, Any]) -> ToolUse | None:
    """The finished call that the event reports, if it reports one."""
    kind = event.get("hook_event_name")
    name = str(event.get("tool_name"))
    arguments = event.get("tool_input")
    if kind == "PostToolUse":
        return tool_use(name, arguments, event.get("tool_response") or "", is_flagged=False)
    if kind == "PostToolUseFailure":
        return tool_use(name, arguments, event.get("error") or "", is_flagged=True)
    return None


def reply(event_name: str, text: str) -> str:
    context = {"hookEventName": event_name, "additionalContext": text}
    return json.dumps({"hookSpecificOutput": context})


AGENT = Agent(
    name="claude-code",
    program="claude",
    folder_variable="CLAUDE_CONFIG_DIR",
    folder="~/.claude",
    settings_file="settings.json",
    events={
        "SessionStart": 20,
        "SubagentStart": 20,
        "UserPromptSubmit": 20,
        "PostToolUse": 20,
        "PostToolUseFailure": 20,
        "PreCompact": 10,
        "SessionEnd": 3,
    },
    reply=reply,
)
