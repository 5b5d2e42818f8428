"""Fits an agent's tools in the OpenAI Agents SDK, whose hooks can stop no call and see no failure.

Many runs share a tool. So it is fitted once, and each call finds the record of its own run. In a
run without memory there is none, and the tool works as it did.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from openviking.adapters.memory import CALLER
from openviking.adapters.openai_calls import GUARDRAIL
from openviking.adapters.openai_record import RunRecord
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
        ToolOutputGuardrailData,
        tool_input_guardrail,
        tool_output_guardrail,
    )
    from agents.tool import (
        default_tool_error_function,
        resolve_function_tool_failure_error_function,
        set_function_tool_failure_error_function,
    )

# A shell and an editor are given only their run's context.
RECORDS: WeakKeyDictionary[RunContextWrapper[Any], RunRecord] = WeakKeyDictionary()


def fit(agent: Any) -> None:
    # An MCP server hands its guardrails to the tools that it lists.
    functions = (tool for tool in agent.tools if isinstance(tool, FunctionTool))
    for owner in (*functions, *agent.mcp_servers):
        own = getattr(owner, "tool_input_guardrails", None) or []
        if _guardrail not in own:
            owner.tool_input_guardrails = [*own, _guardrail]
    for server in agent.mcp_servers:
        extractor = getattr(server, "custom_data_extractor", None)
        if not isinstance(extractor, _McpResult):
            server.custom_data_extractor = _McpResult(extractor)
    for tool in agent.tools:
        fit_tool(tool)


def fit_tool(tool: Any) -> None:
    if isinstance(tool, ShellTool) and tool.executor and not isinstance(tool.executor, _Shell):
        tool.executor = _Shell(tool.executor)
    elif isinstance(tool, ApplyPatchTool) and not isinstance(tool.editor, _Editor):
        tool.editor = _Editor(tool.editor)
    elif isinstance(tool, FunctionTool):
        # The SDK's own wording of a failure is known by itself.
        wording = resolve_function_tool_failure_error_function(tool)
        if wording not in (None, default_tool_error_function) and not isinstance(wording, _Failure):
            set_function_tool_failure_error_function(tool, _Failure(wording))
        if tool.timeout_error_function and not isinstance(tool.timeout_error_function, _Failure):
            tool.timeout_error_function = _Failure(tool.timeout_error_function)
        if tool.tool_output_guardrails and _last_guardrail not in tool.tool_output_guardrails:
            tool.tool_output_guardrails = [*tool.tool_output_guardrails, _last_guardrail]


def noting_failure(formatter: Callable[[Any], Any], record: RunRecord) -> Callable[[Any], Any]:
    """A run's `tool_error_formatter`, which may reword a failure."""

    def format_error(error: Any) -> Any:
        if error.kind != "approval_rejected":
            record.fate(error.call_id).has_failed = True
        return formatter(error)

    return format_error


def _record_of(call: Any) -> RunRecord | None:
    """With memory, a run's input filter is a method of what has its record."""
    own_filter = getattr(getattr(call, "run_config", None), "call_model_input_filter", None)
    record = getattr(getattr(own_filter, "__self__", None), "record", None)
    return record if isinstance(record, RunRecord) else None


@tool_input_guardrail(name=GUARDRAIL)
async def _guardrail(data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
    call = data.context
    if not (record := _record_of(call)):
        return ToolGuardrailFunctionOutput.allow()
    asked = (call.tool_name, call.tool_arguments, call.tool_call_id)
    if reason := await asyncio.to_thread(record.objection, *asked):
        return ToolGuardrailFunctionOutput.reject_content(reason)
    record.fate(call.tool_call_id).has_started = True
    # Each call has a task of its own, from which its tool inherits this.
    CALLER.set((record.who, call.tool_call_id))
    return ToolGuardrailFunctionOutput.allow()


@tool_output_guardrail(name=GUARDRAIL)
def _last_guardrail(data: ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
    if record := _record_of(data.context):
        record.fate(data.context.tool_call_id).has_passed = True
    return ToolGuardrailFunctionOutput.allow()


@dataclass
class _Failure:
    inner: Any

    def __call__(self, context: Any, error: Exception) -> Any:
        if record := _record_of(context):
            record.fate(context.tool_call_id).has_failed = True
        return self.inner(context, error)


@dataclass
class _McpResult:
    """The model is given an MCP tool's error as any other result. Only this sees its flag."""

    inner: Any

    def __call__(self, result: Any) -> Any:
        if result.is_error and (record := _record_of(result.run_context)):
            record.fate(result.run_context.tool_call_id).has_failed = True
        return self.inner(result) if self.inner else None


@dataclass
class _Shell:
    inner: Callable[[ShellCommandRequest], Any]

    async def __call__(self, request: ShellCommandRequest) -> Any:
        line = "\n".join(request.data.action.commands)
        reason = await _objection(
            request.ctx_wrapper, "shell", {"command": line}, request.data.call_id
        )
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


async def _objection(
    context: RunContextWrapper[Any] | None, name: str, arguments: object, call_id: str | None = None
) -> str:
    if not (record := RECORDS.get(context) if context else None):
        return ""
    if call_id:
        record.note_start(call_id)
    return await asyncio.to_thread(record.objection, name, arguments, None)


async def _settled(result: object) -> Any:
    return await result if inspect.isawaitable(result) else result
