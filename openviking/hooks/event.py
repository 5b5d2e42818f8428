"""One event of an agent, and the flags of the hook that got it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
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
    use: "ToolUse | None"
    fields: Mapping[str, Any]
