"""The MCP tools, for either transport."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from openviking.client.sync import OpenViking
from openviking.domain.trajectories import Outcome
from openviking.errors import OpenVikingError

MAX_WAIT_SECONDS = 120

_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(destructive_hint=False, open_world_hint=False)
_INSTRUCTIONS = (
    "Lessons learned from earlier sessions. Call recall with the task before starting it, and "
    "commit_session when it is finished."
)

Call = Context[Any, Any]


def mcp_server(
    client_for: Callable[[Call], OpenViking],
    stopping: threading.Event,
    admit: Callable[[], None] = lambda: None,
    is_agent: Callable[[Call], bool] = lambda _: False,
) -> MCPServer[Any]:
    """`admit` raises if there is no room for another commit. `is_agent` is of the caller's key."""
    # Clients put this name before a tool's. `reads_memory` looks for it, so that a recalled lesson
    # is not learned again.
    server: MCPServer[Any] = MCPServer(
        "openviking",
        instructions=_INSTRUCTIONS,
        version=version("openviking-memory"),
        log_level="WARNING",
    )

    @contextmanager
    def client(call: Call, *, for_agents: bool = False) -> Iterator[OpenViking]:
        try:
            if is_agent(call) and not for_agents:
                raise ToolError("An agent's key can only call recall and commit_session.")
            yield client_for(call)
        except OpenVikingError as error:
            raise ToolError(str(error)) from None

    @server.tool(annotations=_READS)
    def recall(
        query: Annotated[str, Field(description="The task at hand, in the user's words.")],
        call: Call,
        budget: Annotated[int, Field(description="The most tokens to return.")] = 800,
        session_id: Annotated[
            str | None, Field(description="The id that this session will be committed under.")
        ] = None,
    ) -> str:
        """What worked and what failed in earlier sessions with a task like this one."""
        with client(call, for_agents=True) as ov:
            return ov.recall(query, budget, session_id=session_id).text or _nothing(ov)

    @server.tool(annotations=_READS)
    def find(
        query: str,
        call: Call,
        limit: int = 5,
        kind: Literal[
            "experience", "trajectory", "episode", "note", "profile", "all"
        ] = "experience",
    ) -> dict[str, Any]:
        """Search experiences, single runs (trajectory), sessions' summaries (episode) or notes."""
        with client(call) as ov:
            hits = ov.find(query, limit, kind=kind)
        return {"hits": [{k: v for k, v in vars(hit).items() if v is not None} for hit in hits]}

    @server.tool(annotations=_READS)
    def read(uri: str, call: Call) -> str:
        """The whole of a memory, a session or an archive, by its viking:// URI."""
        with client(call) as ov:
            return ov.show(uri).content

    @server.tool(annotations=_ADDS)
    def remember(
        text: Annotated[str, Field(description="One rule that makes sense alone.")],
        call: Call,
        when: Annotated[
            str | None, Field(description="Words or file endings that should bring it to mind.")
        ] = None,
    ) -> dict[str, Any]:
        """Propose a lasting rule that the user gave. Use their words.

        It holds once a person approves it, or the user's own words in a session bear it out.
        """
        with client(call) as ov:
            done = ov.remember(text, when, propose=True)
        return {"uri": done.uri, "status": done.status, "review": done.review}

    @server.tool(annotations=_ADDS)
    def commit_session(
        call: Call,
        messages: Annotated[
            list[dict[str, Any]] | None,
            Field(description="OpenAI or Anthropic messages, with their tool calls and results."),
        ] = None,
        session_id: Annotated[str | None, Field(description="Left out, a new session.")] = None,
        outcome: Outcome | None = None,
        wait: Annotated[bool, Field(description="Return only once it has been learned.")] = False,
    ) -> dict[str, Any]:
        """Store a finished session, so that later ones can recall its lessons.

        Include the tool calls and their results: with no model, only those are learned from.
        """
        with client(call, for_agents=True) as ov:
            admit()
            session = ov.session(session_id)
            session.add_messages(messages or [])
            task = session.commit(outcome)
            deadline = time.monotonic() + (MAX_WAIT_SECONDS if wait else 0)
            while time.monotonic() < deadline and not stopping.is_set():
                with suppress(TimeoutError):
                    task.wait(0.2)
                    break
            info = task.info()
        result = info.result or {}
        return {
            "session_id": session.id,
            "task_id": info.id,
            "status": info.status,
            "archive_uri": info.archive_uri,
            "error": info.error,
            **{key: result[key] for key in ("experiences", "reason") if key in result},
        }

    return server


def _nothing(ov: OpenViking) -> str:
    status = ov.status()
    others = [name for name in status.projects if name != status.project]
    if status.experiences or not others:
        return "No lesson is relevant."
    return (
        f"The project {status.project!r} has no lessons. Other projects: {', '.join(others[:20])}."
    )
