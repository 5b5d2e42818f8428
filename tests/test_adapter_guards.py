"""Guards in real agents of three frameworks."""

import asyncio
import json
import socket
import sys
import threading

import pytest

from openviking import OpenViking, Stops
from openviking.adapters.conversation import Participants
from openviking.adapters.memory import GuardedMemory
from openviking.domain.recalled import STOPPED
from tests.framework_agents import PROMPT, LangChain, PydanticAi, completion
from tests.helpers import PATIENCE, cards, user
from tests.test_adapters import DONE, FRAMEWORKS, stored

RULE = "Never ship a bomb."
BAN = "ship_parcel parcel=bomb"


def shipping(*parcels):
    """A model that ships these in turn, whatever it is told."""

    def model(request):
        done = sum(each["role"] == "tool" for each in request.body["messages"])
        if done == len(parcels):
            return completion({"role": "assistant", "content": DONE})
        arguments = json.dumps({"parcel": parcels[done], "kilos": 2})
        function = {"name": "ship_parcel", "arguments": arguments}
        call = {"id": f"call_{done}", "type": "function", "function": function}
        return completion({"role": "assistant", "content": None, "tool_calls": [call]})

    return model


def results(server):
    return [e["content"] for e in server.requests[-1].body["messages"] if e["role"] == "tool"]


@pytest.fixture(autouse=True)
def scripted(server, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    server.script = shipping("bomb", "box")


@FRAMEWORKS
@pytest.mark.parametrize("is_remote", [False, True])
def test_a_stopped_call_does_not_run_and_the_next_does(
    framework, is_remote, server, builtin, request
):
    server.script = shipping("bomb", "bomb", "bomb", "box")
    anns = builtin.for_user("ann")
    anns.remember(RULE, never=BAN)
    with OpenViking(url=request.getfixturevalue("serve")().url) if is_remote else builtin as ov:
        assert framework(server, ov, timeout=60).run("a", "ann") == DONE
        builtin.quiesce()
        *stopped, last = results(server)
        assert [RULE in each for each in stopped] == [True] * 3
        assert last == "sent"
        assert stored(anns, "a") == ([PROMPT], ["refused"] * 3 + ["succeeded"])
        assert anns.status().stops == Stops(calls=3, tried_again=1)
        learned = "".join(anns.show(name).content for name in cards(anns))
        assert "bomb" not in learned
        assert STOPPED not in learned


@FRAMEWORKS
def test_a_call_waits_for_the_one_that_must_come_first(framework, server, builtin):
    server.script = shipping("box", "sample", "box")
    first = "ship_parcel parcel=sample"
    builtin.remember("Send a sample first.", when="ship_parcel parcel=box", first=first)
    framework(server, builtin, timeout=60).run("a")
    assert stored(builtin, "a")[1] == ["refused", "succeeded", "succeeded"]


@FRAMEWORKS
def test_a_tool_that_serves_two_users_has_each_ones_guards(framework, server, builtin):
    builtin.for_user("ann").remember(RULE, never=BAN)
    agent = framework(server, builtin, timeout=60)
    agent.run("a", "ann")
    agent.run("b", "bob")
    assert results(server) == ["sent", "sent"]


@FRAMEWORKS
@pytest.mark.parametrize("trouble", ["down", "silent"])
def test_the_call_runs_without_memory(framework, trouble, server, caplog, monkeypatch):
    monkeypatch.setattr("openviking.connection.RETRY_SECONDS", ())
    monkeypatch.setattr("openviking.adapters.patience.REST_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ov = OpenViking(url=f"http://127.0.0.1:{silent.getsockname()[1]}")
        if trouble == "down":
            silent.close()
        framework(server, ov, timeout=0.1).run("a")
    ov.close()
    assert results(server) == ["sent", "sent"]
    assert caplog.text.count("check took") <= 1


def test_slow_advice_does_not_lift_the_guards(builtin, monkeypatch):
    builtin.remember(RULE, never=BAN)
    may_answer = threading.Event()
    monkeypatch.setattr(builtin, "brief", lambda **_: may_answer.wait())
    hasty = GuardedMemory(builtin, 0.01)
    assert hasty.insertions(hasty.conversation(Participants("a")), [[user(PROMPT)]]) == {}
    memory = GuardedMemory(builtin, PATIENCE)
    assert RULE in memory.objection(Participants("a"), "ship_parcel", {"parcel": "bomb"}, [])
    may_answer.set()


def test_the_tool_node_of_ones_own_graph_is_guarded(server, builtin):
    from langgraph.graph import MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    from openviking.adapters.langchain import MemoryMiddleware

    builtin.remember(RULE, never=BAN)
    parts, memory = LangChain(server), MemoryMiddleware(builtin, timeout=60)
    tools = ToolNode(
        [parts.tool], wrap_tool_call=memory.wrap_tool_call, awrap_tool_call=memory.awrap_tool_call
    )
    graph = StateGraph(MessagesState)
    graph.add_node("think", lambda state: {"messages": [parts.llm.invoke(state["messages"])]})
    graph.add_node("tools", tools).add_conditional_edges("think", tools_condition)
    compiled = graph.add_edge("tools", "think").set_entry_point("think").compile()
    asyncio.run(compiled.ainvoke({"messages": [("user", PROMPT)]}))
    assert [RULE in each for each in results(server)] == [True, False]


def test_a_stop_spends_none_of_a_tools_retries(server, builtin):
    server.script = shipping(*["bomb"] * 4)
    builtin.remember(RULE, never=BAN)
    assert PydanticAi(server, builtin, timeout=60).run("a") == DONE


def run_scripted(ov, calls, *, is_streamed=False, **agent):
    """Run an agent of the OpenAI Agents SDK that makes these calls. Returns their results."""
    import agents
    from agents.testing import ScriptedModel, assistant_message

    from openviking.adapters.openai_agents import with_memory

    async def main():
        config = {"tracing_disabled": True, "group_id": "a"}
        options = with_memory(ov, run_config=config, timeout=60) if ov else {"run_config": config}
        model = ScriptedModel([*([each] for each in calls), [assistant_message(DONE)]])
        clerk = agents.Agent("clerk", model=model, **agent)
        if not is_streamed:
            return await agents.Runner.run(clerk, PROMPT, **options)
        result = agents.Runner.run_streamed(clerk, PROMPT, **options)
        async for _ in result.stream_events():
            pass
        return result

    async def with_servers():
        servers = agent.get("mcp_servers", [])
        for each in servers:
            await each.connect()
        try:
            return await main()
        finally:
            for each in servers:
                await each.cleanup()

    items = asyncio.run(with_servers()).new_items
    return [str(each.output) for each in items if each.type == "tool_call_output_item"]


@pytest.mark.parametrize("is_streamed", [False, True])
def test_a_tool_keeps_its_own_guardrail_and_works_without_memory(is_streamed, builtin):
    import agents
    from agents.testing import function_call

    builtin.remember(RULE, never=BAN)
    seen, shipped = [], []

    @agents.tool_input_guardrail
    def own(data):
        seen.append(data.context.tool_name)
        return agents.ToolGuardrailFunctionOutput.allow()

    @agents.function_tool(tool_input_guardrails=[own])
    def ship_parcel(parcel: str) -> str:
        shipped.append(parcel)
        return "sent"

    calls = [function_call("ship_parcel", {"parcel": "bomb"}, call_id="c1")]
    options = {"tools": [ship_parcel], "tool_use_behavior": "stop_on_first_tool"}
    run_scripted(builtin, calls, is_streamed=is_streamed, **options)
    assert shipped == []
    assert stored(builtin, "a")[1] == ["refused"]
    run_scripted(None, calls, is_streamed=is_streamed, **options)
    assert shipped == ["bomb"]
    assert seen == ["ship_parcel"] * 2
    assert len(ship_parcel.tool_input_guardrails) == 2


def test_the_sdks_shell_and_editor_are_guarded(builtin):
    import agents
    from openai.types.responses import ResponseApplyPatchToolCall, ResponseFunctionShellToolCall

    builtin.remember("Never force a push.", never="git push --force")
    builtin.remember("Leave generated code alone.", never_edit="dist/")
    done = []

    class Editor:
        def update_file(self, operation):
            done.append(operation.path)
            return "Updated."

        create_file = delete_file = update_file

    def execute(request):
        done.extend(request.data.action.commands)
        return "Pushed."

    def ids(name):
        return {"id": name, "call_id": name, "status": "completed"}

    def shell(name, *commands):
        action = {"commands": list(commands)}
        return ResponseFunctionShellToolCall(type="shell_call", action=action, **ids(name))

    def patch(name, path):
        operation = {"type": "update_file", "path": path, "diff": "@@\n-a\n+b"}
        return ResponseApplyPatchToolCall(type="apply_patch_call", operation=operation, **ids(name))

    calls = [shell("c1", "ls", "git push -f"), shell("c2", "git push")]
    calls += [patch("c3", "dist/a.js"), patch("c4", "src/a.js")]
    tools = [agents.ShellTool(execute), agents.ApplyPatchTool(Editor())]
    answers = run_scripted(builtin, calls, tools=tools)
    assert done == ["git push", "src/a.js"]
    assert [STOPPED in each for each in answers] == [True, False] * 2
    assert [each == "refused" for each in stored(builtin, "a")[1]] == [True, False] * 2


@pytest.mark.slow
def test_the_tools_of_an_mcp_server_are_guarded(builtin):
    from agents.mcp import MCPServerStdio
    from agents.testing import function_call

    builtin.remember(RULE, never=BAN)
    code = (
        "from mcp.server.mcpserver import MCPServer\n"
        "server = MCPServer('depot')\n"
        "@server.tool()\n"
        "def ship_parcel(parcel: str) -> str: return 'sent'\n"
        "server.run()"
    )
    command = {"command": sys.executable, "args": ["-c", code]}
    depot = MCPServerStdio(command, client_session_timeout_seconds=PATIENCE)
    calls = [function_call("ship_parcel", {"parcel": e}, call_id=e) for e in ("bomb", "box")]
    stopped, sent = run_scripted(builtin, calls, mcp_servers=[depot])
    assert RULE in stopped
    assert "sent" in sent
