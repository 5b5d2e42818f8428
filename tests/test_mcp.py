"""The official client against both transports."""

from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from openviking import OpenViking
from tests.helpers import KEYWORD_ONLY, PATIENCE, cards, chat, ov_command, write_config


@pytest.fixture(params=["stdio", "stdio, for a server", "http", "http, by the older handshake"])
def connect(request, serve, workspace, tmp_path):
    @asynccontextmanager
    async def connecting():
        if request.param.startswith("stdio"):
            flags = ["--config", write_config(tmp_path / "c", KEYWORD_ONLY), "--account", "acme"]
            if request.param == "stdio":
                flags += ["--workspace", workspace]
            else:
                flags += ["--url", serve().url]
            command, *args = ov_command("mcp", *flags)
            async with Client(StdioServerParameters(command=command, args=args)) as client:
                yield client
            return
        url = serve(root_api_key="root-secret").url
        with OpenViking(workspace, account="acme") as ov:
            headers = {"Authorization": f"Bearer {ov.issue_key().key}"}
        mode = "auto" if request.param == "http" else "legacy"
        async with (
            httpx2.AsyncClient(headers=headers, timeout=PATIENCE, trust_env=False) as http,
            Client(streamable_http_client(f"{url}/mcp", http_client=http), mode=mode) as client,
        ):
            yield client

    return connecting


@pytest.mark.slow
async def test_commit_then_recall_find_and_read(connect, workspace):
    async with connect() as client:

        async def text(tool, **arguments):
            return (await client.call_tool(tool, arguments)).content[0].text

        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        learning = {"learn", "learn_next", "learn_read", "learn_reply"}
        reading = {"recall", "find", "read", "check"}
        assert set(tools) == {*reading, "remember", "commit_session", *learning}
        assert set(tools["recall"].input_schema["properties"]) == {"query", "budget", "session_id"}
        assert await text("recall", query="ship a parcel") == "No lesson is relevant."
        session = {"messages": chat("ship_parcel"), "outcome": "success", "wait": True}
        committed = (await client.call_tool("commit_session", session)).structured_content
        assert committed["status"] == "completed"
        (hit,) = (await client.call_tool("find", {"query": "parcel"})).structured_content["hits"]
        assert [hit["uri"]] == committed["experiences"]
        assert "- Call `ship_parcel`." in await text("recall", query="ship a parcel")
        assert "source_count: 1" in await text("read", uri=hit["uri"])
        refused = await client.call_tool("read", {"uri": "viking://~/memories/experiences/no.md"})
        assert refused.is_error
        assert "does not exist" in refused.content[0].text
        handout = (await client.call_tool("learn_next", {})).structured_content["result"]
        assert "Please ship parcel." in handout["text"]
        reply = {"id": handout["id"], "reply": {"summary": "Shipped.", "trajectories": []}}
        assert "Taken." in await text("learn_reply", **reply)
    with OpenViking(workspace, account="acme") as ov:
        assert cards(ov) == ["ship_parcel"]
