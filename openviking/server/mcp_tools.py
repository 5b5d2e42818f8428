"""The MCP tools, for either transport: those that operations declare, and `commit_session`."""

import inspect
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from inspect import Parameter
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field
from pydantic_core import to_jsonable_python

from openviking.client.declaration import Declaration, Tool, declarations
from openviking.client.sync import OpenViking, Operations
from openviking.domain.trajectories import Outcome
from openviking.errors import OpenVikingError

MAX_WAIT_SECONDS = 120

_HINTS = {
    "reads": ToolAnnotations(read_only_hint=True, open_world_hint=False),
    "adds": ToolAnnotations(destructive_hint=False, open_world_hint=False),
    "changes": ToolAnnotations(open_world_hint=False),
}
_INSTRUCTIONS = (
    "Lessons learned from earlier sessions. Call recall with the task before starting it, and "
    "commit_session when it is finished."
)

Call = Context[Any, Any]


def mcp_server(
    client_for: Callable[[Call, bool], OpenViking],
    stopping: threading.Event,
    admit: Callable[[Sequence[object]], None],
) -> MCPServer[Any]:
    """`client_for` is told if an agent's key may make the call. `admit` may refuse a commit."""
    # Clients put this name before a tool's. `reads_memory` looks for it, so that a recalled lesson
    # is not learned again.
    server: MCPServer[Any] = MCPServer(
        "openviking",
        instructions=_INSTRUCTIONS,
        version=version("openviking-memory"),
        log_level="WARNING",
    )

    @contextmanager
    def client(call: Call, *, for_agents: bool) -> Iterator[OpenViking]:
        try:
            yield client_for(call, for_agents)
        except OpenVikingError as error:
            raise ToolError(str(error)) from None

    for declared in declarations(Operations):
        if declared.route and (tool := declared.route.tool):
            opening = partial(client, for_agents=declared.route.key == "agent")
            server.add_tool(
                _function_for(declared, tool, opening),
                description=tool.description or declared.summary,
                annotations=_HINTS[tool.effect],
            )

    @server.tool(annotations=_HINTS["adds"])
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
            admit(messages or [])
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


def _function_for(
    declared: Declaration,
    tool: Tool,
    client: Callable[[Call], AbstractContextManager[OpenViking]],
) -> Callable[..., Any]:
    """The MCP library makes a tool's schemas from its function's name and signature."""
    answer = tool.answer or _whole_result

    def run(call: Call, **given: Any) -> Any:
        with client(call) as ov:
            return answer(ov, declared.call(ov, {**given, **tool.fixed}))

    parameters = [Parameter("call", Parameter.KEYWORD_ONLY, annotation=Call)]
    parameters += _parameters(declared, tool)
    returns = inspect.signature(answer, eval_str=True).return_annotation
    run.__name__ = tool.name or declared.name
    vars(run)["__signature__"] = inspect.Signature(parameters, return_annotation=returns)
    return run


def _parameters(declared: Declaration, tool: Tool) -> Iterator[Parameter]:
    takes = tool.takes
    if takes is None:
        names = (each.name for each in declared.parameters if each.name not in tool.fixed)
        takes = {name: declared.description_of(name) for name in names}
    for name, description in takes.items():
        own = declared.signature.parameters[name]
        kind = tool.types.get(name, own.annotation)
        described: Any = Annotated[kind, Field(description=description)]
        default = tool.defaults.get(name, own.default)
        yield Parameter(name, own.KEYWORD_ONLY, default=default, annotation=described)


def _whole_result(_: OpenViking, result: object) -> dict[str, Any]:
    return {"result": to_jsonable_python(result)}
