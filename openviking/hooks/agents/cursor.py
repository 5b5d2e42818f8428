"""Cursor, which runs Claude Code's hooks. Its transcripts are not read."""

# This follows Cursor's documentation, and has not been run in Cursor.

import json

from openviking.hooks.agents.agent import Fields, Translator
from openviking.hooks.event import HookReply

# At its other events Cursor takes no context, so a lesson would count as told and be lost.
_ANSWERED = ("SessionStart", "PreToolUse", "PostToolUse", "Stop", "PreCompact", "SessionEnd")


def _translate(event: Fields) -> Fields | None:
    name = str(event.get("hook_event_name"))
    kind = name[:1].upper() + name[1:]
    if kind not in _ANSWERED or (kind == "Stop" and event.get("status") in ("aborted", "error")):
        return None
    return {
        "hook_event_name": kind,
        "session_id": event.get("conversation_id") or event.get("session_id"),
        "cwd": next(iter(event.get("workspace_roots") or ()), event.get("cwd")),
        "tool_name": str(event.get("tool_name")).removeprefix("MCP:"),
        "tool_input": event.get("tool_input"),
        "tool_response": _decoded(event.get("tool_output")),
        # Cursor sets no limit on how often Claude Code's hooks send the agent back.
        "stop_hook_active": bool(event.get("loop_count")),
    }


def _decoded(output: object) -> object:
    try:
        return json.loads(output) if isinstance(output, str) else output
    except ValueError:
        return output


def _reply(kind: str, answer: HookReply) -> str:
    if answer.objection and kind == "PreToolUse":
        said = {"agent_message": answer.objection, "user_message": answer.notice}
        return json.dumps({"permission": "deny", **said})
    if answer.objection:
        return json.dumps({"followup_message": answer.objection})
    return json.dumps({"additional_context": answer.context} if answer.context else {})


TRANSLATOR = Translator(_translate, _reply)
