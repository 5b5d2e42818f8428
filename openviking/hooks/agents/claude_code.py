"""Claude Code's hooks. `handle_hook` takes every agent's events in this shape."""

import json
from collections.abc import Mapping
from typing import Any

from openviking.advice.moments import ToolUse, tool_use
from openviking.hooks.agents.agent import Agent
from openviking.hooks.event import HookReply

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


def reply(event_name: str, answer: HookReply) -> str:
    """It never says "allow" or "ask": either would let a call run that the user might refuse."""
    printed: dict[str, object] = {"systemMessage": answer.notice} if answer.notice else {}
    own = {"additionalContext": answer.context} if answer.context else {}
    if answer.objection and event_name == "PreToolUse":
        own = {"permissionDecision": "deny", "permissionDecisionReason": answer.objection}
    elif answer.objection:
        printed |= {"decision": "block", "reason": answer.objection}
    if own:
        printed["hookSpecificOutput"] = {"hookEventName": event_name, **own}
    return json.dumps(printed)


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
        "PreToolUse": 10,
        "PostToolUse": 20,
        "PostToolUseFailure": 20,
        "PreCompact": 10,
        "SessionEnd": 3,
    },
    reply=reply,
)
