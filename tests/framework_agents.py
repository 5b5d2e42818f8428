"""One small agent in each framework, and a scripted model that plays it.

It ships a parcel. Its first try lacks a weight, unless it has been told better.
"""

import asyncio
import json
import uuid

from openviking.testing import Response

ERROR = "Error: a label needs a weight"
PROMPT = "Please ship my parcel."


def model(request):
    """It mends its call after an error, and avoids the error if memory has named it."""
    messages = request.body["messages"]
    prompts = [n for n, each in enumerate(messages) if PROMPT in str(each.get("content"))[:40]]
    results = [str(e["content"]) for e in messages[prompts[-1] :] if e["role"] == "tool"]
    is_told = any(
        "openviking-memory>" in (t := str(e.get("content"))) and "kilos" in t for e in messages
    )
    reply = {"role": "assistant", "content": "It is on its way."}
    if not results or ERROR in results[-1]:
        arguments = {"parcel": "box", **({"kilos": 2} if results or is_told else {})}
        function = {"name": "ship_parcel", "arguments": json.dumps(arguments)}
        call = {"id": f"call_{uuid.uuid4().hex[:8]}", "type": "function", "function": function}
        reply = {"role": "assistant", "content": None, "tool_calls": [call]}
    return completion(reply)


def completion(reply):
    choice = {
        "index": 0,
        "message": reply,
        "finish_reason": "stop" if reply["content"] else "tool_calls",
    }
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    about = {"id": uuid.uuid4().hex, "object": "chat.completion", "created": 1, "model": "scripted"}
    return Response(body={**about, "choices": [choice], "usage": usage})


def sdk(server):
    from openai import AsyncOpenAI

    return AsyncOpenAI(base_url=server.api_base, api_key="none", max_retries=0)


class OpenAiAgents:
    def __init__(self, server, ov=None, **memory):
        import agents

        @agents.function_tool(
            failure_error_function=lambda _, error: str(error),
            strict_mode=False,
        )
        def ship_parcel(parcel: str, kilos: int = 0) -> str:
            if not kilos:
                raise ValueError(ERROR)
            return "sent"

        self._server, self._ov, self._memory, self._tool = server, ov, memory, ship_parcel
        self._sessions = {}

    def run(self, session_id, user=None):
        return asyncio.run(self._run(session_id, user))

    async def _run(self, session_id, user):
        import agents

        from openviking.adapters.openai_agents import with_memory

        session = self._sessions.setdefault(session_id, agents.SQLiteSession(session_id))
        config = agents.RunConfig(tracing_disabled=bool(self._ov), group_id=session_id)

        def options():
            given = {"session": session, "run_config": config}
            return with_memory(self._ov, user=user, **self._memory, **given) if self._ov else given

        async with sdk(self._server) as client:
            llm = agents.OpenAIChatCompletionsModel("scripted", client)
            agent = agents.Agent("clerk", instructions="Help.", model=llm, tools=[self._tool])
            result = await agents.Runner.run(agent, PROMPT, **options())
        self.messages = [{"role": "user", "content": PROMPT}, *result.new_items]
        return result.final_output


class LangChain:
    def __init__(self, server, ov=None, **memory):
        from langchain.agents import create_agent
        from langchain_core.tools import ToolException, tool
        from langchain_openai import ChatOpenAI
        from langgraph.checkpoint.memory import InMemorySaver

        from openviking.adapters.langchain import MemoryMiddleware

        @tool
        def ship_parcel(parcel: str, kilos: int = 0) -> str:
            """Ship a parcel."""
            if not kilos:
                raise ToolException(ERROR)
            return "sent"

        ship_parcel.handle_tool_error = True
        middleware = [MemoryMiddleware(ov, **memory)] if ov else []
        self.tool = ship_parcel
        self.llm = ChatOpenAI(model="scripted", base_url=server.api_base, api_key="none")
        self.agent = create_agent(
            self.llm,
            [ship_parcel],
            system_prompt="Help.",
            middleware=middleware,
            checkpointer=InMemorySaver(),
        )

    def run(self, session_id, user=None):

        config = {"configurable": {"thread_id": session_id, "user_id": user}}
        state = self.agent.invoke({"messages": [("user", PROMPT)]}, config)
        self.messages = state["messages"]
        return self.messages[-1].content


class PydanticAi:
    def __init__(self, server, ov=None, *, capabilities=(), **memory):
        from openviking.adapters.pydantic_ai import MemoryCapability

        self._server, self._histories = server, {}
        self._capabilities = [MemoryCapability(ov, **memory)] if ov else list(capabilities)

    def run(self, session_id, user=None):
        return asyncio.run(self._run(session_id, user))

    async def _run(self, session_id, user):
        from pydantic_ai import Agent, ModelRetry
        from pydantic_ai.models.openai import OpenAIChatModel
        from pydantic_ai.providers.openai import OpenAIProvider

        def ship_parcel(parcel: str, kilos: int = 0) -> str:
            if not kilos:
                raise ModelRetry(ERROR)
            return "sent"

        async with sdk(self._server) as client:
            agent = Agent(
                OpenAIChatModel("scripted", provider=OpenAIProvider(openai_client=client)),
                instructions="Help.",
                tools=[ship_parcel],
                capabilities=self._capabilities,
            )
            ids = {"conversation_id": session_id, "user_id": user}
            result = await agent.run(PROMPT, message_history=self._histories.get(session_id), **ids)
        self.messages = self._histories[session_id] = result.all_messages()
        return result.output
