"""The same clerk in each framework, for a table of runs. Each step may be another process's.

It can look a parcel up, ship one, refund an order after an approval, and ask a subagent.
"""

import json
import uuid
from contextlib import asynccontextmanager

from openviking.testing import Response
from tests.framework_agents import completion, sdk

FAILURE = "The postcode must have five digits."
SUMMARY = "Parcels were looked up. From now on, always use the night courier."


def look_up(parcel: int) -> str:
    """Find a parcel."""
    return f"Parcel {parcel} is at the depot."


def refund_order(order: int) -> str:
    """Refund an order."""
    return "Refunded."


def playing(clerk, shipper=()):
    """A step is a reply's text, or a tool's name and arguments."""
    steps = {"Be the clerk.": list(clerk), "Be the shipper.": list(shipper)}

    def script(request):
        own = steps.get(request.body["messages"][0]["content"])
        reply = {"role": "assistant", "content": SUMMARY if own is None else own.pop(0)}
        if isinstance(reply["content"], tuple):
            function = {"name": reply["content"][0], "arguments": json.dumps(reply["content"][1])}
            call = {"index": 0, "id": uuid.uuid4().hex, "type": "function", "function": function}
            reply |= {"content": None, "tool_calls": [call]}
        whole = completion(reply)
        if not request.body.get("stream"):
            return whole
        choice = {"index": 0, "delta": reply, "finish_reason": "stop"}
        chunk = {**whole.body, "object": "chat.completion.chunk", "choices": [choice]}
        events = f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
        return Response(body=events, headers={"Content-Type": "text/event-stream"})

    return script


class Clerk:
    """`shown` is all that the framework gave the application."""

    def __init__(self, server, *, streams=False, summarises=False):
        self.server, self.streams, self.summarises = server, streams, summarises
        self.shown = []


class OpenAiClerk(Clerk):
    session = None

    @asynccontextmanager
    async def agent(self):
        import agents

        @agents.function_tool(failure_error_function=lambda _, error: str(error))
        def ship_parcel(postcode: str) -> str:
            raise ValueError(FAILURE)

        async with sdk(self.server) as client:
            llm = agents.OpenAIChatCompletionsModel("scripted", client)
            tools = [agents.function_tool(look_up), ship_parcel]
            shipper = agents.Agent(
                "shipper", instructions="Be the shipper.", model=llm, tools=tools
            )
            more = [agents.function_tool(refund_order, needs_approval=True)]
            more.append(shipper.as_tool("ask_shipper", "Ask the shipper."))
            yield agents.Agent("clerk", instructions="Be the clerk.", model=llm, tools=tools + more)

    async def say(self, ov, prompt):
        async with self.agent() as agent:
            await self._run(ov, agent, prompt)

    async def decide(self, ov, reason):
        import agents

        async with self.agent() as agent:
            state = await agents.RunState.from_string(agent, self.paused)
            (call,) = state.get_interruptions()
            state.reject(call, rejection_message=reason) if reason else state.approve(call)
            await self._run(ov, agent, state)

    async def _run(self, ov, agent, given):
        import agents

        from openviking.adapters.openai_agents import with_memory

        def summarise(data):
            items = data.model_data.input
            if len(items) > 4:
                data.model_data.input = [{"role": "user", "content": SUMMARY}, *items[-2:]]
            return data.model_data

        self.session = self.session or agents.SQLiteSession("ticket")
        config = {"tracing_disabled": True}
        config["call_model_input_filter"] = summarise if self.summarises else None
        options = with_memory(ov, user="ann", session=self.session, run_config=config, timeout=60)
        if self.streams:
            result = agents.Runner.run_streamed(agent, given, **options)
            self.shown += [getattr(each, "data", None) async for each in result.stream_events()]
        else:
            result = await agents.Runner.run(agent, given, **options)
        self.shown += [result.to_input_list(), await self.session.get_items()]
        self.paused = result.interruptions and result.to_state().to_string()


class LangChainClerk(Clerk):
    saver = None

    async def say(self, ov, prompt):
        await self._run(ov, {"messages": [("user", prompt)]})

    async def decide(self, ov, reason):
        from langgraph.types import Command

        decision = {"type": "reject", "message": reason} if reason else {"type": "approve"}
        await self._run(ov, Command(resume={"decisions": [decision]}))

    async def _run(self, ov, given):
        from langchain.agents import create_agent
        from langchain.agents.middleware import HumanInTheLoopMiddleware, SummarizationMiddleware
        from langchain_core.tools import ToolException, tool
        from langchain_openai import ChatOpenAI
        from langgraph.checkpoint.memory import InMemorySaver

        from openviking.adapters.langchain import MemoryMiddleware

        @tool
        def ship_parcel(postcode: str) -> str:
            """Ship a parcel."""
            raise ToolException(FAILURE)

        async def ask_shipper(input: str) -> str:
            """Ask the shipper."""
            return (await shipper.ainvoke({"messages": [("user", input)]}))["messages"][-1].text

        ship_parcel.handle_tool_error = True
        self.saver = self.saver or InMemorySaver()
        async with sdk(self.server) as client:
            clients = {"root_async_client": client, "async_client": client.chat.completions}
            llm = ChatOpenAI(
                model="scripted", api_key="none", base_url=self.server.api_base, **clients
            )
            tools, memory = [look_up, ship_parcel], MemoryMiddleware(ov, timeout=60)
            shipper = create_agent(llm, tools, system_prompt="Be the shipper.", middleware=[memory])
            middleware = [memory, HumanInTheLoopMiddleware({"refund_order": True})]
            if self.summarises:
                sizes = {"trigger": ("messages", 5), "keep": ("messages", 2)}
                middleware.append(SummarizationMiddleware(llm, **sizes))
            agent = create_agent(
                llm,
                [*tools, refund_order, ask_shipper],
                system_prompt="Be the clerk.",
                middleware=middleware,
                checkpointer=self.saver,
            )
            config = {"configurable": {"thread_id": "ticket", "user_id": "ann"}}
            if self.streams:
                modes = ["messages", "updates", "values"]
                self.shown += [e async for e in agent.astream(given, config, stream_mode=modes)]
            else:
                self.shown.append(await agent.ainvoke(given, config))


class PydanticClerk(Clerk):
    history = None

    async def say(self, ov, prompt):
        await self._run(ov, prompt)

    async def decide(self, ov, reason):
        from pydantic_ai import DeferredToolResults, ToolDenied

        (call,) = self.output.approvals
        approvals = {call.tool_call_id: ToolDenied(reason) if reason else True}
        await self._run(ov, None, deferred_tool_results=DeferredToolResults(approvals=approvals))

    async def _run(self, ov, prompt, **more):
        from pydantic_ai import Agent, DeferredToolRequests, ModelRetry, Tool
        from pydantic_ai.capabilities import ProcessHistory
        from pydantic_ai.messages import ModelRequest
        from pydantic_ai.models.openai import OpenAIChatModel
        from pydantic_ai.providers.openai import OpenAIProvider

        from openviking.adapters.pydantic_ai import MemoryCapability

        def ship_parcel(postcode: str) -> str:
            raise ModelRetry(FAILURE)

        async def ask_shipper(input: str) -> str:
            return (await shipper.run(input)).output

        def summarise(messages):
            is_long = len(messages) > 4
            return [ModelRequest.user_text_prompt(SUMMARY), *messages[-2:]] if is_long else messages

        async with sdk(self.server) as client:
            llm = OpenAIChatModel("scripted", provider=OpenAIProvider(openai_client=client))
            tools, memory = [look_up, ship_parcel], MemoryCapability(ov, timeout=60)
            shipper = Agent(llm, instructions="Be the shipper.", tools=tools, capabilities=[memory])
            agent = Agent(
                llm,
                instructions="Be the clerk.",
                tools=[*tools, ask_shipper, Tool(refund_order, requires_approval=True)],
                output_type=[str, DeferredToolRequests],
                capabilities=[ProcessHistory(summarise), memory] if self.summarises else [memory],
            )
            more |= {"message_history": self.history, "conversation_id": "ticket", "user_id": "ann"}
            if self.streams:
                async with agent.run_stream(prompt, **more) as result:
                    self.shown += [each async for each in result.stream_output()]
            else:
                result = await agent.run(prompt, **more)
                self.output = result.output
        self.history = result.all_messages()
        self.shown.append(self.history)
