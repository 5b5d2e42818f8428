"""One event of an agent, and the flags of the hook that got it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from openviking.advice.moments import ToolUse


class HookOptions(NamedTuple):
    format: str
    workspace: str | None = None
    config: str | None = None
    account: str = "default"
    project: str | None = None
    user: str = "default"
    url: str | None = None
    budget: int | None = None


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
