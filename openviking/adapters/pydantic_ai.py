"""Memory for pydantic-ai's agents, as a capability."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from openviking.adapters.memory import TIMEOUT_SECONDS, Client, GuardedMemory, Participants
from openviking.errors import needing

with needing("pydantic-ai"):
    from pydantic_ai import AgentRunResult, DeferredToolRequests, RunContext, ToolDefinition
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.exceptions import ToolFailed
    from pydantic_ai.messages import ModelMessage, ModelRequest, ToolCallPart, UserPromptPart

__all__ = ["MemoryCapability"]


class MemoryCapability(AbstractCapability[Any]):
    """The session is the run's `conversation_id`, and the user is its `user_id`.

    `user` names another, or is a function of the run's context. Past `timeout` seconds, the agent
    goes on without memory.
    """

    def __init__(
        self,
        client: Client,
        *,
        user: str | Callable[[RunContext[Any]], object] | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        super().__init__()
        self._memory = GuardedMemory(client, timeout)
        self._user = user

    @classmethod
    def get_serialization_name(cls) -> None:
        """A client cannot be written into an agent's spec."""

    async def process_history(
        self, ctx: RunContext[Any], messages: list[ModelMessage]
    ) -> list[ModelMessage]:
        """Advice ends the new request, and stays in the history for every later one."""
        *earlier, request = messages
        if not isinstance(request, ModelRequest):
            return messages
        text = await asyncio.to_thread(self._memory.due, self._who(ctx), messages)
        if not text:
            return messages
        return [*earlier, replace(request, parts=[*request.parts, UserPromptPart(text)])]

    async def before_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
    ) -> dict[str, Any]:
        """`ToolFailed` spends none of the tool's retries, so a stop never ends the run."""
        asked = (self._who(ctx), call.tool_name, call.args, list(ctx.messages))
        if reason := await asyncio.to_thread(self._memory.objection, *asked):
            raise ToolFailed(reason)
        return args

    async def after_run(
        self, ctx: RunContext[Any], *, result: AgentRunResult[Any]
    ) -> AgentRunResult[Any]:
        # A run that waits for an approval is committed by the run that goes on with it.
        if not isinstance(result.output, DeferredToolRequests):
            await asyncio.to_thread(self._memory.commit, self._who(ctx), result.all_messages())
        return result

    async def on_run_error(
        self, ctx: RunContext[Any], *, error: BaseException
    ) -> AgentRunResult[Any]:
        if isinstance(error, Exception):
            await asyncio.to_thread(self._memory.commit, self._who(ctx), ctx.messages)
        raise error

    def _who(self, ctx: RunContext[Any]) -> Participants:
        user = self._user(ctx) if callable(self._user) else self._user
        return Participants(
            ctx.conversation_id or ctx.run_id, ctx.user_id if user is None else user
        )
