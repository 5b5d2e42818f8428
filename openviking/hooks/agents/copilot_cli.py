"""Copilot CLI's hooks, and the hooks of a project's Claude Code settings, which it also runs."""

import json
import os
import re
import sys

from openviking.hooks.agents.agent import Agent, Fields, Translator
from openviking.hooks.event import HookReply

_KINDS = {"userPromptSubmitted": "UserPromptSubmit", "agentStop": "Stop"}
# It gives its own hooks the first names, and Claude Code's hooks the second.
_FIELDS = {
    "sessionId": "session_id",
    "agentId": "agent_id",
    "parentAgentId": "parent_agent_id",
    "toolName": "tool_name",
    "toolArgs": "tool_input",
    "toolResult": "tool_result",
}
_EVENTS = {
    "sessionStart": 20,
    "subagentStart": 20,
    "userPromptSubmitted": 20,
    "preToolUse": 10,
    "postToolUse": 20,
    "postToolUseFailure": 20,
    "agentStop": 10,
    "preCompact": 10,
    "sessionEnd": 10,
}


def _translate(given: Fields) -> Fields | None:
    event = {_FIELDS.get(key, key): value for key, value in given.items()}
    name = str(event.get("hook_event_name"))
    kind = event["hook_event_name"] = _KINDS.get(name, name[:1].upper() + name[1:])
    # A second check of a call changes nothing, and Copilot's own hooks may have another memory.
    if "session_id" in given and kind != "PreToolUse" and _has_own_hooks():
        return None
    if event.get("agent_id"):
        if kind in ("UserPromptSubmit", "Stop"):
            return None
        event["session_id"] = event.get("parent_agent_id") or event["session_id"]
    # The first prompt's hook may overtake the start's, so a start must not undo what was told.
    event["source"] = "resume"
    event["transcript_path"] = f"{_home()}/session-state/{event['session_id']}/events.jsonl"
    if isinstance(arguments := event.get("tool_input"), str) and arguments.startswith("{"):
        event["tool_input"] = json.loads(arguments)
    if kind != "PostToolUse":
        return event
    result = event["tool_result"]
    said = result.get("textResultForLlm") or result.get("text_result_for_llm") or ""
    if re.search(r"exit code -?[1-9]\d*>\s*$", said[-100:]):
        return event | {"hook_event_name": "PostToolUseFailure", "error": said}
    return event | {"tool_response": said}


def _home() -> str:
    return os.path.expanduser(os.environ.get(AGENT.folder_variable) or AGENT.folder)


def _has_own_hooks() -> bool:
    from pathlib import Path

    folders = (Path(_home()), Path(os.environ.get("COPILOT_PROJECT_DIR", ""), ".github"))
    files = (file for folder in folders for file in folder.glob("hooks/*.json"))
    return any(b" hook copilot-cli" in file.read_bytes() for file in files if file.is_file())


def _reply(kind: str, answer: HookReply) -> str:
    printed = {"additionalContext": answer.context} if answer.context else {}
    if answer.objection and kind == "PreToolUse":
        printed = {"permissionDecision": "deny", "permissionDecisionReason": answer.objection}
    elif answer.objection:
        printed = {"decision": "block", "reason": answer.objection}
    notices = [{"type": "progress", "message": answer.notice}] if answer.notice else []
    return "\n".join(map(json.dumps, [*notices, printed]))


def _entry(_event: str, command: str, seconds: int) -> Fields:
    shell = "powershell" if sys.platform == "win32" else "bash"
    return {"type": "command", shell: command, "timeoutSec": seconds}


TRANSLATOR = Translator(_translate, _reply)
AGENT = Agent(
    name="copilot-cli",
    program="copilot",
    folder_variable="COPILOT_HOME",
    folder="~/.copilot",
    settings_file="hooks/openviking.json",
    events=_EVENTS,
    stop_event="agentStop",
    strict_events=("preToolUse",),
    needs_event_flag=True,
    entry=_entry,
    required_settings={"version": 1},
    skills_folder="../skills",
)
