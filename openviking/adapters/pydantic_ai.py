"""Memory for pydantic-ai's agents, as a capability."""

import asyncio
import copy
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from openviking.adapters.conversation import Conversation, Participants, as_harness_text
from openviking.adapters.memory import TIMEOUT_SECONDS, Client, GuardedMemory, as_subagent, calling
from openviking.domain.digests import digest
from openviking.errors import needing
from openviking.transcripts.frameworks import as_not_run, dumped

with needing("pydantic-ai"):
    from pydantic_ai import AgentRunResult, DeferredToolRequests, RunContext, ToolDefinition
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.exceptions import ToolFailed
    from pydantic_ai.messages import (
        ModelMessage,
        ModelRequest,
        ModelResponse,
        ToolCallPart,
        UserPromptPart,
    )
    from pydantic_ai.models import ModelRequestContext

__all__ = ["MemoryCapability"]


class MemoryCapability(AbstractCapability[Any]):
    """The session is the run's `conversation_id`, and the user is its `user_id`.

    `user` names another, or is a function of the run's context. Past `timeout` seconds, the agent
    goes on without memory.
    """

    # Each run has a copy of the capability, with these.
    _conversation: Conversation
    _has_begun = False
    # By a call's id: its exception, or the id under which it ran with a person's arguments.
    _errors: dict[str, Exception]
    _changed: dict[str, str]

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

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return copy.copy(self)

    async def before_run(self, ctx: RunContext[Any]) -> None:
        user = self._user(ctx) if callable(self._user) else self._user
        user = ctx.user_id if user is None else user
        who = as_subagent(user) or Participants(ctx.conversation_id or ctx.run_id, user)
        self._conversation = self._memory.conversation(who)
        self._errors, self._changed = {}, {}

    async def wrap_model_request(
        self,
        ctx: RunContext[Any],
        *,
        request_context: ModelRequestContext,
        handler: Callable[[ModelRequestContext], Awaitable[ModelResponse]],
    ) -> ModelResponse:
        """It sees each message before a processor can trim the history or summarise it."""
        self._keep_newest(request_context.messages, has_prompt=ctx.prompt is not None)
        self._has_begun = True
        return await handler(request_context)

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        """What it adds is in this request alone, and not in the run's history."""
        messages = list(request_context.messages)
        parts = [dumped([each]) for each in messages]
        asked = (self._conversation, parts, dumped(messages))
        for position, text in (await asyncio.to_thread(self._memory.insertions, *asked)).items():
            if isinstance(request := messages[max(position, 0)], ModelRequest):
                messages[position] = replace(request, parts=[*request.parts, UserPromptPart(text)])
        request_context.messages = messages
        return request_context

    async def before_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
    ) -> dict[str, Any]:
        """`ToolFailed` spends none of the tool's retries, so a stop never ends the run."""
        asked = (self._conversation.who, call.tool_name, call.args, list(ctx.messages))
        if reason := await asyncio.to_thread(self._memory.objection, *asked):
            raise ToolFailed(reason)
        return args

    async def wrap_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        handler: Callable[[dict[str, Any]], Awaitable[Any]],
    ) -> Any:
        self._keep_newest(ctx.messages)
        if ctx.tool_call_approved:
            self._note_changes(call, ctx.messages)
        try:
            with calling(self._conversation.who, call.tool_call_id):
                return await handler(args)
        except Exception as error:
            self._errors[call.tool_call_id] = error
            raise

    async def wrap_output_process(
        self,
        ctx: RunContext[Any],
        *,
        output_context: Any,
        output: Any,
        handler: Callable[[Any], Awaitable[Any]],
    ) -> Any:
        """An output function may hand over to another agent."""
        with calling(self._conversation.who, f"{ctx.run_id} {ctx.run_step}"):
            return await handler(output)

    async def after_run(
        self, ctx: RunContext[Any], *, result: AgentRunResult[Any]
    ) -> AgentRunResult[Any]:
        # A run that waits for an approval is committed by the run that goes on with it.
        is_paused = isinstance(result.output, DeferredToolRequests)
        await self._send(result.all_messages(), has_ended=not is_paused)
        return result

    async def on_run_error(
        self, ctx: RunContext[Any], *, error: BaseException
    ) -> AgentRunResult[Any]:
        if isinstance(error, Exception) and hasattr(self, "_conversation"):
            self._keep_newest(ctx.messages)
            for call_id in (each for each, raised in self._errors.items() if raised is error):
                said = f"{type(error).__name__}: {error}"
                result = {
                    "role": "tool",
                    "tool_call_id": call_id,
                    "content": said,
                    "is_error": True,
                }
                self._memory.keep(self._conversation, [result])
            await self._send([], has_ended=True)
        raise error

    async def _send(self, messages: Sequence[ModelMessage], *, has_ended: bool) -> None:
        self._keep_newest(messages)
        await asyncio.to_thread(self._memory.send, self._conversation, has_ended=has_ended)

    def _note_changes(self, call: ToolCallPart, messages: Sequence[ModelMessage]) -> None:
        """A person may approve a call with other arguments. The model's own then never ran."""
        replies = (each for each in reversed(messages) if isinstance(each, ModelResponse))
        call_id = call.tool_call_id
        asked = next(
            (e for reply in replies for e in reply.tool_calls if e.tool_call_id == call_id), call
        )
        if asked.args_as_dict() == call.args_as_dict():
            return
        self._changed[call_id] = new_id = f"{call_id} changed"
        made = {"id": new_id, "function": {"name": call.tool_name, "arguments": call.args}}
        unmade = {"role": "tool", "tool_call_id": call_id, "content": as_not_run("It was changed.")}
        self._memory.keep(
            self._conversation, [unmade, {"role": "assistant", "id": new_id, "tool_calls": [made]}]
        )

    def _keep_newest(self, messages: Sequence[ModelMessage], *, has_prompt: bool = False) -> None:
        """The last reply and what follows it. Anything earlier may be a processor's work."""
        replies = [n for n, each in enumerate(messages) if isinstance(each, ModelResponse)]
        if self._has_begun and not replies:
            return
        start = replies[-1] if replies else 0
        reply = messages[start] if replies else None
        is_resumed = isinstance(reply, ModelResponse) and reply.tool_calls
        if replies and not (self._has_begun or is_resumed):
            start += 1
        chat = dumped(messages[start:])
        prompts = [n for n, each in enumerate(chat) if each["role"] == "user"]
        # Only a run's own prompt is the user's. A tool's content comes in that role too.
        has_prompt = not self._has_begun and (has_prompt or not is_resumed)
        for n in prompts:
            # An id is made from a time, which two parts may share.
            chat[n]["id"] = digest(str(chat[n].get("id")), str(chat[n]["content"]))
            if not (has_prompt and n == prompts[-1]):
                chat[n] = as_harness_text(chat[n])
        for each in (each for each in chat if each.get("tool_call_id") in self._changed):
            each["tool_call_id"] = self._changed[each["tool_call_id"]]
        self._memory.keep(self._conversation, chat)
