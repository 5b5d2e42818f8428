"""What became of a run's calls in the OpenAI Agents SDK, whose results carry no sign of that."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from openviking.adapters.conversation import answered_by
from openviking.domain.base import dig
from openviking.domain.recalled import STOPPED
from openviking.errors import needing
from openviking.transcripts.frameworks import Chat, as_blocked, as_denied

with needing("openai-agents"):
    from agents import FunctionTool, Handoff, ShellTool
    from agents.tool import default_tool_timeout_error_message


# The name of the guardrails that memory adds to a tool.
GUARDRAIL = "openviking"


@dataclass
class Fate:
    """As far as this process has seen it."""

    name: str = ""
    # Whether it would have been seen to start. If not, nothing shows that it never ran.
    is_watched: bool = False
    has_started: bool = False
    has_failed: bool = False
    # Whether its result got past all of its tool's output guardrails.
    has_passed: bool = False
    result: str | None = None


def marked(result: Chat, fate: Fate, tools: Iterable[Any]) -> Chat:
    """The result as a chat message that says if its call failed, was rejected or was blocked."""
    kind, output = result.get("type"), result.get("output")
    if kind in ("shell_call_output", "apply_patch_call_output"):
        return _of_a_local_tool(result, fate)
    if kind != "function_call_output":
        return result
    tool = tool_named(tools, fate.name)
    has_failed = fate.has_failed or _has_timed_out(tool, output)
    if isinstance(output, str) and not (has_failed or output.startswith(STOPPED)):
        if fate.is_watched and not fate.has_started:
            # With a guardrail of its own, the words may be a program's and not a person's.
            is_personal = not fate.name or bool(tool and tool.needs_approval and not _own(tool))
            output = as_denied(output) if is_personal else as_blocked(output)
        elif fate.is_watched and tool and tool.tool_output_guardrails and not fate.has_passed:
            output = as_blocked(output)
    chat = {"role": "tool", "tool_call_id": answered_by(result), "content": output}
    return chat | {"is_error": has_failed or None}


def _of_a_local_tool(result: Chat, fate: Fate) -> Chat:
    """The shell's or the editor's. Its executor is known to have started only in this process."""
    output = result.get("output")
    entries = output if isinstance(output, list) else [{"stdout": output}]
    streams = (each.get(name) for each in entries for name in ("stdout", "stderr"))
    text = "\n".join(filter(None, streams))
    codes = [dig(each, "outcome", "exit_code") for each in entries]
    has_failed = result.get("status") == "failed" or fate.has_failed
    has_failed |= any(dig(each, "outcome", "type") == "timeout" for each in entries)
    if text.startswith(STOPPED):
        has_failed = False
    elif fate.is_watched and not fate.has_started:
        text, has_failed = as_denied(text), False
    elif not has_failed and None not in codes:
        text = f"{text}\nExit code: {max(codes, key=abs, default=0)}"
    chat = {"role": "tool", "tool_call_id": answered_by(result), "content": text}
    return chat | {"is_error": has_failed or None}


def tool_named(tools: Iterable[Any], name: str) -> FunctionTool | None:
    return next((e for e in tools if isinstance(e, FunctionTool) and e.name == name), None)


def is_fitted(tool: FunctionTool | None) -> bool:
    return bool(tool and len(tool.tool_input_guardrails or ()) > len(_own(tool)))


def handoff_names(agent: Any) -> set[str]:
    return {
        each.tool_name if isinstance(each, Handoff) else Handoff.default_tool_name(each)
        for each in agent.handoffs
    }


def has_local_shell(agent: Any) -> bool:
    return any(isinstance(each, ShellTool) and each.executor for each in agent.tools)


def _own(tool: FunctionTool) -> list[Any]:
    return [each for each in tool.tool_input_guardrails or () if each.name != GUARDRAIL]


def _has_timed_out(tool: FunctionTool | None, output: object) -> bool:
    if not (tool and tool.timeout_seconds):
        return False
    return output == default_tool_timeout_error_message(
        tool_name=tool.name, timeout_seconds=tool.timeout_seconds
    )
