"""One event of an agent, and the flags of the hook that got it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from openviking.advice.moments import ToolUse, tool_use


class HookOptions(NamedTuple):
    format: str
    workspace: str | None = None
    config: str | None = None
    account: str = "default"
    project: str | None = None
    user: str = "default"
    url: str | None = None
    budget: int | None = None
    # Whether a stop leaves the transcript to be committed once the session is idle, or at its end.
    when_idle: bool = False


class HookReply(NamedTuple):
    # Text for the agent's context.
    context: str = ""
    # Why the call must not run, or why the agent must go on and not stop.
    objection: str = ""
    # One line for the person, which the model does not get.
    notice: str = ""


class HookEvent(NamedTuple):
    kind: str
    session_id: str
    # A digest of the subagent's id, or nothing for the main agent.
    agent: str
    # A digest of all that decides the scope.
    place: str
    use: ToolUse | None
    fields: Mapping[str, Any]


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
