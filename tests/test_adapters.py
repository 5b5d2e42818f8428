"""Real agents of three frameworks, with memory added in one line."""

import asyncio
import json
import socket
import threading
from itertools import pairwise

import pytest

from openviking import AsyncOpenViking, OpenViking
from openviking.adapters.conversation import Participants
from openviking.adapters.memory import GuardedMemory
from tests.framework_agents import ERROR, PROMPT, LangChain, OpenAiAgents, PydanticAi, model
from tests.helpers import KEYWORD_ONLY, PATIENCE, chat, learn, tool, until, user

FRAMEWORKS = pytest.mark.parametrize("framework", [OpenAiAgents, LangChain, PydanticAi])
DONE = "It is on its way."


@pytest.fixture(autouse=True)
def scripted(server, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    server.script = model


def stored(ov, session_id):
    """Its prompts, and the verdict on each call."""
    from openviking.operations.sessions.lifecycle import read_archive

    archives = [e for e in ov.ls("archive") if f"/{session_id}/" in e.uri]
    numbers = range(1, len(archives) + 1)
    messages = [m for n in numbers for m in read_archive(ov._engine, session_id, n)[1]]
    prompts = [each.text for each in messages if each.role == "user"]
    return prompts, [part.status for each in messages for part in each.tools]


@FRAMEWORKS
@pytest.mark.parametrize("is_remote", [False, True])
def test_a_fix_from_one_run_is_told_in_a_later_one(framework, is_remote, server, builtin, request):
    ov = OpenViking(url=request.getfixturevalue("serve")().url) if is_remote else builtin
    anns = builtin.for_user("ann")
    anns.remember("Never promise a delivery date.")
    with ov:
        agent = framework(server, ov, timeout=60)
        assert agent.run("first", "ann") == DONE
        builtin.quiesce()
        assert stored(anns, "first") == ([PROMPT], ["failed", "succeeded"])
        server.requests.clear()
        assert [agent.run("second", "ann") for _ in range(2)] == [DONE] * 2
        builtin.quiesce()
        assert stored(anns, "second") == ([PROMPT] * 2, ["succeeded"] * 2)
        assert builtin.ls("session") == []
    sent = [request.body["messages"] for request in server.requests]
    for told in (ERROR.removeprefix("Error: "), "Never promise"):
        assert [json.dumps(messages).count(told) for messages in sent] == [1] * 4
    # A provider's cache holds as long as each request begins with the one before.
    for earlier, later in pairwise(sent):
        assert later[: len(earlier)] == earlier


@FRAMEWORKS
@pytest.mark.parametrize("trouble", ["down", "silent"])
def test_the_agent_goes_on_without_its_memory(framework, trouble, server, caplog, monkeypatch):
    monkeypatch.setattr("openviking.connection.RETRY_SECONDS", ())
    monkeypatch.setattr("openviking.adapters.patience.REST_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ov = OpenViking(url=f"http://127.0.0.1:{silent.getsockname()[1]}")
        if trouble == "down":
            silent.close()
        assert framework(server, ov, timeout=0.2).run("a") == DONE
    ov.close()
    # It is asked once, and then left alone for a while.
    said = [
        record.getMessage() for record in caplog.records if record.name == "openviking.adapters"
    ]
    assert said[0].startswith("Memory's advice") and "goes on" in said[0]
    assert sum("advice took" in each for each in said) <= 1
    assert any(each.startswith("Memory's commit") for each in said)


@FRAMEWORKS
def test_a_frameworks_own_messages_and_their_dumps_are_stored_once(framework, server, builtin):
    agent = framework(server, builtin.for_user("other"), timeout=60)
    agent.run("a")
    forms = [agent.messages]
    if framework is LangChain:
        from langchain_core.load import dumpd
        from langchain_core.messages import messages_to_dict

        forms += [messages_to_dict(agent.messages), dumpd(agent.messages)]
        forms.append([each.model_dump() for each in agent.messages])
    elif framework is PydanticAi:
        from pydantic_ai.messages import ModelMessagesTypeAdapter as dumps

        forms += [dumps.dump_python(agent.messages), json.loads(dumps.dump_json(agent.messages))]
    for number, form in enumerate(forms):
        for name in (f"form{number}", "all"):
            builtin.session(name).add_messages(form)
    for name in ("all", *(f"form{number}" for number in range(len(forms)))):
        builtin.session(name).commit()
        assert stored(builtin, name) == ([PROMPT], ["failed", "succeeded"])


def test_a_graph_of_ones_own_has_two_nodes_and_may_be_async(server, workspace):
    from langgraph.graph import MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    from openviking.adapters.langchain import MemoryMiddleware

    parts = LangChain(server)

    async def think(state):
        return {"messages": [await parts.llm.bind_tools([parts.tool]).ainvoke(state["messages"])]}

    async def main():
        async with AsyncOpenViking(workspace, config=KEYWORD_ONLY) as ov:
            memory = MemoryMiddleware(ov, timeout=60)
            graph = StateGraph(MessagesState)
            graph.add_sequence([("advise", memory.before_model), ("think", think)])
            graph.add_node("tools", ToolNode([parts.tool])).add_node("commit", memory.after_agent)
            graph.add_conditional_edges(
                "think", tools_condition, {"tools": "tools", "__end__": "commit"}
            )
            compiled = graph.add_edge("tools", "advise").set_entry_point("advise").compile()
            states = []
            for _ in range(2):
                states.append(await compiled.ainvoke({"messages": [("user", PROMPT)]}))
                await ov.quiesce()
            return [sum(each.type == "tool" for each in state["messages"]) for state in states]

    assert asyncio.run(main()) == [2, 1]


def test_a_tool_that_ends_the_run_with_an_exception_is_stored(server, builtin):
    agent = LangChain(server, builtin, timeout=60)
    agent.tool.handle_tool_error = False
    with pytest.raises(Exception, match="needs a weight"):
        agent.run("a")
    assert stored(builtin, "a") == ([PROMPT], ["failed"])


def test_an_answer_that_is_given_as_a_call_is_no_action(builtin):
    from pydantic_ai import Agent
    from pydantic_ai.models.test import TestModel

    from openviking.adapters.pydantic_ai import MemoryCapability

    agent = Agent(
        TestModel(), output_type=int, capabilities=[MemoryCapability(builtin, timeout=60)]
    )
    asyncio.run(agent.run("Count the parcels.", conversation_id="a"))
    assert stored(builtin, "a") == (["Count the parcels."], [])


def test_a_runs_own_hooks_and_filter_still_work(server, builtin):
    import agents

    from openviking.adapters.openai_agents import with_memory
    from tests.framework_agents import sdk

    heard = []

    class Hooks(agents.RunHooks):
        async def on_tool_start(self, context, agent, tool):
            heard.append(tool.name)

    @agents.function_tool(strict_mode=False)
    def ship_parcel(parcel: str) -> str:
        return "sent"

    def own(data):
        return agents.run_config.ModelInputData(data.model_data.input, "Filtered.")

    llm = agents.OpenAIChatCompletionsModel("scripted", sdk(server))
    agent = agents.Agent(
        "a", model=llm, tools=[ship_parcel], tool_use_behavior="stop_on_first_tool"
    )
    config = {"call_model_input_filter": own, "tracing_disabled": True, "group_id": "a"}
    options = with_memory(builtin, hooks=Hooks(), run_config=config, timeout=60)
    asyncio.run(agents.Runner.run(agent, PROMPT, **options))
    assert (heard, server.requests[0].body["messages"][0]["content"]) == (
        ["ship_parcel"],
        "Filtered.",
    )
    assert stored(builtin, "a") == ([PROMPT], ["succeeded"])
    assert {e for e in dir(agents.RunHooks) if e.startswith("on_")} <= set(
        vars(type(options["hooks"]))
    )


def test_advice_that_came_too_late_is_told_at_the_next_turn(builtin, monkeypatch):
    monkeypatch.setattr("openviking.adapters.patience.REST_SECONDS", 0)
    learn(
        builtin, "a", [user("Cancel it."), *tool("cancel_booking", result="Error: it is too late")]
    )
    may_answer, advise = threading.Event(), builtin.advise
    monkeypatch.setattr(builtin, "advise", lambda *a, **k: may_answer.wait() and advise(*a, **k))
    memory = GuardedMemory(builtin, 0.05)
    listener, asked = memory.conversation(Participants("b")), [[user("Cancel my booking.")]]
    assert memory.insertions(listener, asked) == {}
    may_answer.set()
    assert "cancel_booking" in until(lambda: memory.insertions(listener, asked))[0]


def test_a_commit_that_failed_goes_with_the_next(builtin, workspace):
    memory = GuardedMemory(builtin, PATIENCE)

    def run(name, action):
        conversation = memory.conversation(Participants(name))
        memory.keep(conversation, [{**each, "id": n} for n, each in enumerate(chat(action), 1)])
        memory.send(conversation, has_ended=True)

    workspace.touch()
    run("first", "ship_parcel")
    workspace.unlink()
    run("second", "track_parcel")
    assert stored(builtin, "first") == (["Please ship parcel."], ["succeeded"])
