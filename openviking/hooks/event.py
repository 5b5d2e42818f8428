"""One event of an agent, and the flags of the hook that got it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from openviking.advice.moments import ToolUse


class HookOptions(NamedTuple):
    format: str
    workspace: str | None
    config: str | None
    account: str
    project: str | None
    user: str
    url: str | None
    budget: int | None


class HookEvent(NamedTuple):
    kind: str
    session_id: str
    # A digest of the subagent's id, or nothing for the main agent.
    agent: str
    # A digest of all that decides the scope.
    place: str
    use: ToolUse | None
    fields: Mapping[str, Any]
