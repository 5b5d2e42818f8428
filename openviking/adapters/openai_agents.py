"""Memory for the OpenAI Agents SDK, as a run's input filter and its hooks."""

import asyncio
import inspect
from dataclasses import replace
from typing import Any

from openviking.adapters.conversation import with_insertions
from openviking.adapters.memory import TIMEOUT_SECONDS, Client, GuardedMemory, as_subagent
from openviking.adapters.openai_record import RunRecord
from openviking.adapters.openai_tools import RECORDS, fit, fit_tool, noting_failure
from openviking.errors import needing

with needing("openai-agents"):
    from agents import ModelResponse, RunConfig, RunHooks
    from agents.run_config import CallModelData, ModelInputData

__all__ = ["with_memory"]


def with_memory(
    client: Client, *, user: str | None = None, timeout: float = TIMEOUT_SECONDS, **options: Any
) -> dict[str, Any]:
    """The options of one run, with memory added: `Runner.run(agent, text, **with_memory(ov))`.

    Pass the run's own options here, such as `session`, `hooks` and `run_config`. The memory's
    session is the `session`'s id, the `conversation_id` or the config's `group_id`, or else that of
    the run which this one continues. Past `timeout` seconds, the agent goes on without memory.
    """
    given = options.get("run_config") or {}
    config = given if isinstance(given, RunConfig) else RunConfig(**given)
    named = getattr(options.get("session"), "session_id", None) or options.get("conversation_id")
    kept = ("conversation_id", "previous_response_id", "auto_previous_response_id")
    record = RunRecord(
        GuardedMemory(client, timeout),
        user,
        named or config.group_id,
        as_subagent(user),
        options.get("previous_response_id"),
        is_whole=not any(map(options.get, kept)),
        has_history=options.get("session") is not None,
    )
    run = _Run(record, options.get("hooks") or RunHooks(), config)
    formatter = config.tool_error_formatter and noting_failure(config.tool_error_formatter, record)
    config = replace(config, call_model_input_filter=run.filter, tool_error_formatter=formatter)
    return options | {"hooks": run, "run_config": config}


class _Run(RunHooks[Any]):
    """It passes every event on to the caller's own hooks.

    An agent that serves as a tool inherits the filter, but not the hooks.
    """

    def __init__(self, record: RunRecord, hooks: RunHooks[Any], config: RunConfig) -> None:
        self.record = record
        self._hooks = hooks
        self._filter = config.call_model_input_filter
        self._guardrails = config.input_guardrails or []
        self._has_started = False
        self._running_tools = 0
        # The input guardrails that run beside the first model call, until they have passed.
        self._screening: asyncio.Task[Any] | None = None
        self._gate: Any = None

    async def filter(self, data: CallModelData[Any]) -> ModelInputData:
        items: list[Any] = data.model_data.input
        record = self.record
        if self._has_started and not self._running_tools:
            await self._await_screening()
            thread = await asyncio.to_thread(record.note_request, data.agent, items)
        else:
            thread = record.note_subagents_request(data.agent, items)
        fit(data.agent)
        given = self._filter(data) if self._filter else data.model_data
        filtered = await given if inspect.isawaitable(given) else given
        sent: list[Any] = filtered.input
        after = await asyncio.to_thread(record.insertions, thread, sent)
        advised = with_insertions(sent, after, lambda text: {"role": "user", "content": text})
        return replace(filtered, input=advised)

    async def on_agent_start(self, context: Any, agent: Any) -> None:
        await self._hooks.on_agent_start(context, agent)
        fit(agent)
        if not self._has_started:
            self._has_started = True
            guardrails = [*agent.input_guardrails, *self._guardrails]
            self.record.is_screened = bool(guardrails)
            if any(each.run_in_parallel for each in guardrails):
                self._gate = _screening_gate()
                self.record.is_admitted = False

    async def on_llm_start(self, *event: Any, **named: Any) -> None:
        await self._hooks.on_llm_start(*event, **named)

    async def on_llm_end(self, context: Any, agent: Any, response: ModelResponse) -> None:
        self.record.note_reply(agent, response)
        if self._gate and self._gate.task:
            self._screening = self._gate.task
            self._gate.task.add_done_callback(lambda _: self._note_screening())
        self._note_screening()
        await asyncio.to_thread(self.record.send, has_ended=False)
        await self._hooks.on_llm_end(context, agent, response)

    async def on_agent_end(self, context: Any, agent: Any, output: Any) -> None:
        await self._await_screening()
        await asyncio.to_thread(self.record.send, has_ended=True)
        await self._hooks.on_agent_end(context, agent, output)

    async def on_handoff(self, *event: Any, **named: Any) -> None:
        await self._hooks.on_handoff(*event, **named)

    async def on_tool_start(self, context: Any, agent: Any, tool: Any) -> None:
        RECORDS[context] = self.record
        self._running_tools += 1
        fit_tool(tool)
        if call_id := getattr(context, "tool_call_id", None):
            self.record.note_start(call_id)
        await self._hooks.on_tool_start(context, agent, tool)

    async def on_tool_end(self, context: Any, agent: Any, tool: Any, result: object) -> None:
        # A subagent that goes on after an approval ends with no start.
        self._running_tools = max(0, self._running_tools - 1)
        if call_id := getattr(context, "tool_call_id", None):
            await asyncio.to_thread(self.record.note_result, call_id, str(result))
        await self._hooks.on_tool_end(context, agent, tool, result)

    async def _await_screening(self) -> None:
        """The run cannot go on or end before them either."""
        if self._screening:
            await asyncio.wait([self._screening])
            self._note_screening()

    def _note_screening(self) -> None:
        if self.record.is_admitted or not self._gate:
            return
        task = self._screening
        has_passed = not task or (task.done() and not (task.cancelled() or task.exception()))
        if has_passed and not self._gate.rejection:
            self.record.admit()


def _screening_gate() -> Any:
    """The SDK has no public sign that a prompt has passed its guardrails.

    If a later release lacks this one, it is None, and such a run is not stored.
    """
    from agents.run_internal import guardrails

    variable = getattr(guardrails, "_input_guardrail_tool_gate", None)
    return variable.get() if variable else None
