"""Puts a check before an agent's tools in the OpenAI Agents SDK, whose hooks can stop no call.

Many runs share a tool. So it is fitted once, and each call finds the check of its own run. In a
run without memory there is none, and the tool works as it did.
"""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable
from weakref import WeakKeyDictionary

from openviking.errors import needing

with needing("openai-agents"):
    from agents import (
        ApplyPatchOperation,
        ApplyPatchResult,
        ApplyPatchTool,
        FunctionTool,
        RunContextWrapper,
        ShellCommandRequest,
        ShellTool,
        ToolGuardrailFunctionOutput,
        ToolInputGuardrailData,
        tool_input_guardrail,
    )


@runtime_checkable
class Checker(Protocol):
    async def objection(self, name: str, arguments: object, call_id: str | None) -> str:
        """Why a call must not run, or nothing."""


# A shell and an editor are given only their run's context.
CHECKERS: WeakKeyDictionary[RunContextWrapper[Any], Checker] = WeakKeyDictionary()


def fit(agent: Any) -> None:
    # An MCP server hands its guardrails to the tools that it lists.
    functions = (tool for tool in agent.tools if isinstance(tool, FunctionTool))
    for owner in (*functions, *agent.mcp_servers):
        own = getattr(owner, "tool_input_guardrails", None) or []
        if _guardrail not in own:
            owner.tool_input_guardrails = [*own, _guardrail]
    for tool in agent.tools:
        if isinstance(tool, ShellTool) and tool.executor and not isinstance(tool.executor, _Shell):
            tool.executor = _Shell(tool.executor)
        elif isinstance(tool, ApplyPatchTool) and not isinstance(tool.editor, _Editor):
            tool.editor = _Editor(tool.editor)


@tool_input_guardrail(name="openviking")
async def _guardrail(data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
    call = data.context
    # With memory, a run's input filter is a method of its checker.
    own_filter = call.run_config and call.run_config.call_model_input_filter
    checker = getattr(own_filter, "__self__", None)
    if not isinstance(checker, Checker):
        return ToolGuardrailFunctionOutput.allow()
    if reason := await checker.objection(call.tool_name, call.tool_arguments, call.tool_call_id):
        return ToolGuardrailFunctionOutput.reject_content(reason)
    return ToolGuardrailFunctionOutput.allow()


@dataclass
class _Shell:
    inner: Callable[[ShellCommandRequest], Any]

    async def __call__(self, request: ShellCommandRequest) -> Any:
        line = "\n".join(request.data.action.commands)
        reason = await _objection(request.ctx_wrapper, "shell", {"command": line})
        return reason or await _settled(self.inner(request))


@dataclass
class _Editor:
    inner: Any

    def create_file(self, operation: ApplyPatchOperation) -> Awaitable[Any]:
        return self._apply(self.inner.create_file, operation)

    def update_file(self, operation: ApplyPatchOperation) -> Awaitable[Any]:
        return self._apply(self.inner.update_file, operation)

    def delete_file(self, operation: ApplyPatchOperation) -> Awaitable[Any]:
        return self._apply(self.inner.delete_file, operation)

    async def _apply(self, method: Callable[..., Any], operation: ApplyPatchOperation) -> Any:
        lines = [f"*** Update File: {operation.path}"]
        if operation.move_to:
            lines.append(f"*** Move to: {operation.move_to}")
        patch = "\n".join([*lines, operation.diff or ""])
        if reason := await _objection(operation.ctx_wrapper, "apply_patch", {"patch": patch}):
            return ApplyPatchResult("failed", reason)
        return await _settled(method(operation))


async def _objection(context: RunContextWrapper[Any] | None, name: str, arguments: object) -> str:
    checker = CHECKERS.get(context) if context else None
    return await checker.objection(name, arguments, None) if checker else ""


async def _settled(result: object) -> Any:
    return await result if inspect.isawaitable(result) else result
