"""Gemini CLI's hooks. They have Claude Code's shape, under other names."""

import re

from openviking.hooks.agents.agent import Agent, Fields, Translator, claude_reply
from openviking.hooks.event import HookReply

_KINDS = {
    "BeforeAgent": "UserPromptSubmit",
    "BeforeTool": "PreToolUse",
    "AfterTool": "PostToolUse",
    "AfterAgent": "Stop",
    "PreCompress": "PreCompact",
}
_OWN_NAMES = {kind: own for own, kind in _KINDS.items()} | {"PostToolUseFailure": "AfterTool"}
_EVENTS = {
    "SessionStart": 20,
    "BeforeAgent": 20,
    "BeforeTool": 10,
    "AfterTool": 20,
    "AfterAgent": 10,
    "PreCompress": 10,
    "SessionEnd": 10,
}


def _translate(event: Fields) -> Fields:
    name = str(event.get("hook_event_name"))
    event = event | {"hook_event_name": _KINDS.get(name, name)}
    if event.get("tool_name") == "replace":
        # It describes the edit, and is not written to the file.
        event["tool_input"] = {k: v for k, v in event["tool_input"].items() if k != "instruction"}
    if name == "BeforeAgent":
        # The files that the user attached follow this line.
        event["prompt"] = event["prompt"].partition("--- Content from referenced files ---")[0]
    if name != "AfterTool":
        return event
    response = event["tool_response"]
    said = response.get("llmContent") or ""
    if error := response.get("error"):
        return event | {"hook_event_name": "PostToolUseFailure", "error": [error["message"], said]}
    is_shell = event["tool_name"] == "run_shell_command"
    if is_shell and re.search(r"(?m)^Exit Code: -?[1-9]", str(said)):
        return event | {"hook_event_name": "PostToolUseFailure", "error": said}
    return event | {"tool_response": said}


def _reply(kind: str, answer: HookReply) -> str:
    return claude_reply(_OWN_NAMES.get(kind, kind), answer)


def _entry(event: str, command: str, seconds: int) -> Fields:
    hook = {"name": "openviking", "type": "command", "command": command, "timeout": seconds * 1000}
    # An automatic PreCompress comes before every call of the model, whether it compresses or not.
    return {"matcher": "manual", "hooks": [hook]} if event == "PreCompress" else {"hooks": [hook]}


TRANSLATOR = Translator(_translate, _reply)
AGENT = Agent(
    name="gemini-cli",
    program="gemini",
    folder_variable="GEMINI_CLI_HOME",
    folder="~",
    settings_file=".gemini/settings.json",
    events=_EVENTS,
    stop_event="AfterAgent",
    strict_events=tuple(_EVENTS),
    entry=_entry,
)
