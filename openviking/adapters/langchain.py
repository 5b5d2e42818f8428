"""Memory for LangChain's agents, as middleware, and for any LangGraph graph.

The middleware only wraps calls. It adds no node, so it takes no step, and leaves the state alone.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, cast

from openviking.adapters.conversation import (
    Conversation,
    Participants,
    answered_by,
    places_of,
    with_insertions,
)
from openviking.adapters.memory import TIMEOUT_SECONDS, Client, GuardedMemory, as_subagent, calling
from openviking.domain.recalled import OPEN
from openviking.errors import needing
from openviking.transcripts.frameworks import Chat, as_blocked, dumped

with needing("langchain"):
    from langchain.agents.middleware import (
        AgentMiddleware,
        ModelRequest,
        ModelResponse,
        ToolCallRequest,
    )
    from langchain_core.messages import (
        AIMessage,
        AnyMessage,
        HumanMessage,
        SystemMessage,
        ToolMessage,
        convert_to_messages,
    )
    from langgraph.config import get_config
    from langgraph.errors import GraphBubbleUp
    from langgraph.runtime import Runtime, get_runtime

__all__ = ["MemoryMiddleware"]

# Where `HumanInTheLoopMiddleware` keeps the calls that a person has changed.
_EDITED_CALLS = "hitl_edited_tool_calls"
_CHECKPOINTER = "__pregel_checkpointer"


class MemoryMiddleware(AgentMiddleware[Any, Any]):
    """The session is the run's `thread_id`. The user is the `user_id` of its context or config.

    `user` names another, or is a function of the runtime. Past `timeout` seconds, the agent goes on
    without memory. In a graph of your own, call the model with `advised(messages)`, end with the
    node `after_agent`, and give a `ToolNode` `wrap_tool_call` and `awrap_tool_call`.
    `subagent` says that a node gives this agent its task. An agent that a tool starts needs none.
    """

    def __init__(
        self,
        client: Client,
        *,
        user: str | Callable[[Runtime[Any]], object] | None = None,
        timeout: float = TIMEOUT_SECONDS,
        subagent: bool = False,
    ) -> None:
        self._memory = GuardedMemory(client, timeout)
        self._user = user
        self._is_subagent = subagent
        # `create_agent` makes a node of each that the class has, and of none that an instance has.
        vars(self).update(before_model=self._advice_node, after_agent=self._last_node)

    def advised(self, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
        """The messages to send to the model, with the brief and the advice among them."""
        given = _as_messages(messages)
        return self._advised(self._observe(given), given)

    def wrap_model_call(self, request: ModelRequest[Any], handler: Callable[..., Any]) -> Any:
        conversation, advised = self._before_reply(request)
        response = handler(advised)
        self._after_reply(conversation, response)
        return response

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[..., Awaitable[Any]]
    ) -> Any:
        conversation, advised = await asyncio.to_thread(self._before_reply, request)
        response = await handler(advised)
        await asyncio.to_thread(self._after_reply, conversation, response)
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        conversation, result = self._before_call(request)
        try:
            with calling(conversation.who, str(request.tool_call["id"])):
                result = result or handler(request)
        except Exception as error:
            self._after_error(conversation, request, error)
            raise
        self._after_call(conversation, request, result)
        return result

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[..., Awaitable[Any]]
    ) -> Any:
        conversation, result = await asyncio.to_thread(self._before_call, request)
        try:
            with calling(conversation.who, str(request.tool_call["id"])):
                result = result or await handler(request)
        except Exception as error:
            await asyncio.to_thread(self._after_error, conversation, request, error)
            raise
        await asyncio.to_thread(self._after_call, conversation, request, result)
        return result

    def _advice_node(self, state: Any, runtime: Runtime[Any]) -> dict[str, Any] | None:
        """For a graph that cannot call `advised`. The advice joins the state's messages."""
        messages = _messages(state)
        conversation = self._observe(messages)
        has_ours = any(each.text.startswith(OPEN) for each in messages)
        if conversation.has_brief != has_ours:
            conversation.has_brief = conversation.was_asked = has_ours
        text = self._memory.due(conversation, dumped(messages), is_whole=True).text
        # The stream of messages leaves out one that is given as a dict.
        return {"messages": [{"role": "user", "content": text}]} if text else None

    def _last_node(self, state: Any, runtime: Runtime[Any]) -> None:
        conversation = self._observe(messages := _messages(state))
        self._memory.link(conversation, _reply_ids(messages)[:1], for_good=False)
        self._memory.send(conversation, has_ended=True)

    def _before_reply(self, request: ModelRequest[Any]) -> tuple[Conversation, ModelRequest[Any]]:
        conversation = self._observe(_messages(request.state))
        return conversation, request.override(
            messages=self._advised(conversation, request.messages)
        )

    def _after_reply(self, conversation: Conversation, response: ModelResponse[Any]) -> None:
        self._keep(conversation, response.result)
        self._memory.link(conversation, _reply_ids(response.result), for_good=False)
        calls = [
            str(c["id"]) for e in response.result if isinstance(e, AIMessage) for c in e.tool_calls
        ]
        conversation.notes |= dict.fromkeys((f"untried {each}" for each in calls), True)
        if get_config().get("configurable", {}).get(_CHECKPOINTER) is None:
            # With no checkpoint, no call can wait for a person.
            conversation.started.update(calls)
        if not (calls and conversation.is_waiting) and not _is_retry(response):
            self._memory.send(conversation, has_ended=True)
            conversation.notes.clear()

    def _before_call(self, request: ToolCallRequest) -> tuple[Conversation, Any]:
        """With the result of a call that a guard stops."""
        messages, call = _messages(request.state), request.tool_call
        conversation = self._conversation(messages)
        edited = request.state.get(_EDITED_CALLS) if isinstance(request.state, Mapping) else None
        made = (edited or {}).get(call["id"]) or call
        conversation.notes.pop(f"untried {call['id']}", None)
        if made is not call:
            conversation.notes[str(call["id"])] = {"name": made["name"], "arguments": made["args"]}
        self._keep(conversation, _turn(messages))
        if reason := self._memory.objection(conversation.who, made["name"], made["args"], messages):
            stop = ToolMessage(reason, tool_call_id=call["id"], name=call["name"], status="error")
            return conversation, stop
        return conversation, None

    def _after_call(
        self, conversation: Conversation, request: ToolCallRequest, result: Any
    ) -> None:
        call_id = str(request.tool_call["id"])
        update = getattr(result, "update", None)
        given = [result]
        if isinstance(update, Mapping):
            given = _as_messages(update.get("messages", ()))
        conversation.notes |= {
            f"a tool's {e.text}": True for e in given if isinstance(e, HumanMessage)
        }
        own = [e for e in given if isinstance(e, ToolMessage) and e.tool_call_id == call_id]
        if conversation.notes.pop(f"raised {call_id}", None):
            # Another middleware has tried it again. The first try is stored already.
            again = AIMessage("", tool_calls=[request.tool_call], id=f"{call_id} again")
            self._keep(conversation, [again])
        self._keep(conversation, own)
        if request.tool and request.tool.return_direct and not conversation.is_waiting:
            self._memory.send(conversation, has_ended=True)

    def _after_error(
        self, conversation: Conversation, request: ToolCallRequest, error: Exception
    ) -> None:
        """A tool's exception may end the run. An interrupt only pauses it."""
        if not isinstance(error, GraphBubbleUp):
            call_id = str(request.tool_call["id"])
            conversation.notes[f"raised {call_id}"] = True
            said = f"{type(error).__name__}: {error}"
            self._keep(conversation, [ToolMessage(said, tool_call_id=call_id, status="error")])
            self._memory.send(conversation, has_ended=True)

    def _observe(self, messages: Sequence[AnyMessage]) -> Conversation:
        conversation = self._conversation(messages)
        # The state no longer has what a new summary stands for, should the run go on elsewhere.
        if messages and not dumped(messages[:1]) and conversation.notes.get("") != messages[0].id:
            conversation.notes[""] = messages[0].id
            self._memory.send(conversation, has_ended=False)
        self._keep(conversation, _turn(messages))
        return conversation

    def _keep(self, conversation: Conversation, messages: Sequence[Any]) -> None:
        chat: list[Chat] = dumped([_as_it_was(each, conversation) for each in messages])
        for message, (place,) in zip(chat, places_of([[each] for each in chat]), strict=True):
            if not (message.get("id") or answered_by(message)):
                message["id"] = place
            for call in message.get("tool_calls") or ():
                call["function"] = conversation.notes.get(call["id"], call["function"])
        self._memory.keep(conversation, chat)

    def _advised(
        self, conversation: Conversation, messages: Sequence[AnyMessage]
    ) -> list[AnyMessage]:
        # A summary is not stored, but the model may be about to answer it.
        parts = [dumped([each]) or [{"role": "user", "content": each.id}] for each in messages]
        after = self._memory.insertions(conversation, parts, dumped(messages))
        return with_insertions(messages, after, HumanMessage)

    def _conversation(self, messages: Sequence[AnyMessage]) -> Conversation:
        configured = get_config().get("configurable", {})
        user = self._user_in(configured)
        if who := as_subagent(user):
            return self._memory.conversation(who)
        session = configured.get("thread_id")
        if session is None:
            # A conversation is then known by a reply in it, or else by its newest prompt.
            session = self._memory.session_of(user, _reply_ids(messages), for_good=False)
            prompts = (each for each in reversed(_turn(messages)) if each.type == "human")
            session = session or next((each.id or each.text for each in prompts), "empty")
        who = Participants(session, user)
        # The agent that calls it may have no memory.
        *outer, _ = str(configured.get("checkpoint_ns", "")).split("|")
        if self._is_subagent or any(each.startswith("tools:") for each in outer):
            who = who.of_subagent(*outer)
        return self._memory.conversation(who)

    def _user_in(self, configured: Mapping[str, Any]) -> object:
        runtime: Runtime[Any] = get_runtime()
        user = self._user(runtime) if callable(self._user) else self._user
        context = runtime.context
        in_context = (
            context.get("user_id")
            if isinstance(context, Mapping)
            else getattr(context, "user_id", None)
        )
        users = (each for each in (user, in_context, configured.get("user_id")) if each is not None)
        return next(users, None)


def _messages(state: Any) -> list[AnyMessage]:
    """A graph of one's own may have them under another name, or as plain data."""
    is_mapping = isinstance(state, Mapping)
    return _as_messages(state.get("messages", ()) if is_mapping else getattr(state, "messages", ()))


def _as_messages(given: Any) -> list[AnyMessage]:
    return cast(
        list[AnyMessage], convert_to_messages(given if isinstance(given, list | tuple) else [given])
    )


def _turn(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """From the user's latest words on. Earlier runs have stored what came before."""
    # A supervisor's graph gives each worker's report as a human message with the worker's name.
    name = next((each.name for each in messages if each.type == "human"), None)
    turn: list[AnyMessage] = []
    has_prompt = False
    for message in reversed(messages):
        if has_prompt and message.type != "human":
            break
        if message.type == "human" and message.name != name:
            turn.append(SystemMessage(message.content, id=message.id))
        elif message.type != "system":
            turn.append(message)
            is_added = message.additional_kwargs.get("lc_source") or message.text.startswith(OPEN)
            has_prompt |= message.type == "human" and not is_added
    return turn[::-1]


def _as_it_was(message: AnyMessage, conversation: Conversation) -> AnyMessage:
    """A tool may write in the user's role, and a middleware may answer in a tool's."""
    if isinstance(message, HumanMessage) and f"a tool's {message.text}" in conversation.notes:
        return SystemMessage(message.content, id=message.id)
    if isinstance(message, ToolMessage) and f"untried {message.tool_call_id}" in conversation.notes:
        is_decided = "decision" in (message.additional_kwargs.get("lc_data") or {})
        if message.status == "error" and not is_decided:
            return message.model_copy(update={"content": as_blocked(message.text)})
    return message


def _reply_ids(messages: Sequence[Any]) -> list[str]:
    """The newest first."""
    return [each.id for each in reversed(messages) if isinstance(each, AIMessage) and each.id]


def _is_retry(response: ModelResponse[Any]) -> bool:
    """Whether the model gave its structured answer wrongly, and is to try again."""
    is_answered = any(isinstance(each, ToolMessage) for each in response.result)
    return is_answered and response.structured_response is None
