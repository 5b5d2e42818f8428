"""Memory for LangChain's agents, as middleware, and for any LangGraph graph, as two nodes."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from openviking.adapters.memory import TIMEOUT_SECONDS, Client, GuardedMemory, Participants
from openviking.errors import needing

with needing("langchain"):
    from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
    from langchain_core.messages import AnyMessage, HumanMessage, ToolMessage
    from langgraph.config import get_config
    from langgraph.errors import GraphBubbleUp
    from langgraph.runtime import Runtime, get_runtime

__all__ = ["MemoryMiddleware"]

Update = dict[str, Any] | None


class MemoryMiddleware(AgentMiddleware[Any, Any]):
    """The session is the run's `thread_id`. The user is the `user_id` of its context or config.

    `user` names another, or is a function of the runtime. Past `timeout` seconds, the agent goes on
    without memory. In a graph of your own, `before_model` and `after_agent` serve as nodes,
    and a `ToolNode` takes `wrap_tool_call` and `awrap_tool_call`.
    """

    def __init__(
        self,
        client: Client,
        *,
        user: str | Callable[[Runtime[Any]], object] | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._memory = GuardedMemory(client, timeout)
        self._user = user

    def before_model(self, state: Any, runtime: Runtime[Any]) -> Update:
        """Advice joins the state's messages, so that every later request has it in its place."""
        messages = _messages(state)
        text = self._memory.due(self._who(messages, runtime), messages)
        return {"messages": [HumanMessage(text)]} if text else None

    def after_agent(self, state: Any, runtime: Runtime[Any]) -> Update:
        messages = _messages(state)
        self._memory.commit(self._who(messages, runtime), messages)
        return None

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        if stopped := self._stopped(request):
            return stopped
        try:
            return handler(request)
        except Exception as error:
            self._commit_crash(request, error)
            raise

    async def abefore_model(self, state: Any, runtime: Runtime[Any]) -> Update:
        return await asyncio.to_thread(self.before_model, state, runtime)

    async def aafter_agent(self, state: Any, runtime: Runtime[Any]) -> Update:
        return await asyncio.to_thread(self.after_agent, state, runtime)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[..., Awaitable[Any]]
    ) -> Any:
        if stopped := await asyncio.to_thread(self._stopped, request):
            return stopped
        try:
            return await handler(request)
        except Exception as error:
            await asyncio.to_thread(self._commit_crash, request, error)
            raise

    def _stopped(self, request: ToolCallRequest) -> ToolMessage | None:
        """The result of a call that a guard stops."""
        call, messages = request.tool_call, _messages(request.state)
        who = self._who(messages, get_runtime())
        if reason := self._memory.objection(who, call["name"], call["args"], messages):
            return ToolMessage(reason, tool_call_id=call["id"], name=call["name"], status="error")
        return None

    def _commit_crash(self, request: ToolCallRequest, error: Exception) -> None:
        """A tool's exception may end the run, which then has no `after_agent`."""
        if isinstance(error, GraphBubbleUp):
            return
        said = f"{type(error).__name__}: {error}"
        result = ToolMessage(said, tool_call_id=request.tool_call["id"], status="error")
        messages = _messages(request.state)
        self._memory.commit(self._who(messages, get_runtime()), [*messages, result])

    def _who(self, messages: Sequence[AnyMessage], runtime: Any) -> Participants:
        configured = get_config().get("configurable", {})
        user = self._user(runtime) if callable(self._user) else self._user
        context = runtime.context
        in_context = (
            context.get("user_id")
            if isinstance(context, Mapping)
            else getattr(context, "user_id", None)
        )
        users = (each for each in (user, in_context, configured.get("user_id")) if each is not None)
        # With no thread, a conversation is known by its first message.
        session = configured.get("thread_id", messages[0].id if messages else "empty")
        return Participants(session, next(users, None))


def _messages(state: Any) -> Sequence[AnyMessage]:
    found: Sequence[AnyMessage] = (
        state["messages"] if isinstance(state, Mapping) else state.messages
    )
    return found
