"""Memory for the OpenAI Agents SDK, as a run's input filter and its hooks."""

import asyncio
import inspect
import json
import threading
import uuid
from collections import Counter, OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from openviking.adapters.memory import TIMEOUT_SECONDS, Client, GuardedMemory, Participants
from openviking.adapters.openai_tools import CHECKERS, fit
from openviking.domain.digests import digest
from openviking.errors import needing

with needing("openai-agents"):
    from agents import ModelResponse, RunConfig, RunHooks
    from agents.run_config import CallModelData, CallModelInputFilter, ModelInputData

__all__ = ["with_memory"]

# The advice of this many conversations is remembered. An older one is briefed again.
MOST_CONVERSATIONS = 10_000

Item = Any
# Advice, by the place in the conversation that it follows.
Insertions = dict[str, str]

# The SDK does not store what a filter adds, so it is added again to each later request.
_INSERTIONS: WeakKeyDictionary[Client, OrderedDict[Participants, Insertions]] = WeakKeyDictionary()
_GUARD = threading.Lock()


def with_memory(
    client: Client, *, user: str | None = None, timeout: float = TIMEOUT_SECONDS, **options: Any
) -> dict[str, Any]:
    """The options of one run, with memory added: `Runner.run(agent, text, **with_memory(ov))`.

    Pass the run's own options here, such as `session`, `hooks` and `run_config`. The memory's
    session is the `session`'s id, the `conversation_id` or the config's `group_id`. Past `timeout`
    seconds, the agent goes on without memory.
    """
    given = options.get("run_config") or {}
    config = given if isinstance(given, RunConfig) else RunConfig(**given)
    named = getattr(options.get("session"), "session_id", None) or options.get("conversation_id")
    who = Participants(named or config.group_id or uuid.uuid4().hex, user)
    run = _Run(GuardedMemory(client, timeout), who, _insertions_of(client, who))
    run.inner_hooks = options.get("hooks") or RunHooks()
    run.inner_filter = config.call_model_input_filter
    config = replace(config, call_model_input_filter=run.filter)
    return options | {"hooks": run, "run_config": config}


def _insertions_of(client: Client, who: Participants) -> Insertions:
    with _GUARD:
        known = _INSERTIONS.setdefault(client, OrderedDict())
        insertions = known.setdefault(who, {})
        known.move_to_end(who)
        if len(known) > MOST_CONVERSATIONS:
            known.popitem(last=False)
        return insertions


class _Run(RunHooks[Any]):
    """It passes every event on to the caller's own hooks."""

    inner_hooks: RunHooks[Any]
    inner_filter: CallModelInputFilter | None

    def __init__(self, memory: GuardedMemory, who: Participants, insertions: Insertions) -> None:
        self._memory = memory
        self._who = who
        self._insertions = insertions
        # What this run adds to the conversation, in order.
        self._items: list[Item] = []
        # What earlier runs have added, as far as this one was sent it.
        self._earlier: list[Item] = []
        # What each tool returned, by its call's id.
        self._results: dict[str, str] = {}

    async def filter(self, data: CallModelData[Any]) -> ModelInputData:
        # An agent that serves as a tool inherits this filter, but not the hooks.
        fit(data.agent)
        self._note_input(data.model_data.input)
        given = self.inner_filter(data) if self.inner_filter else data.model_data
        filtered = await given if inspect.isawaitable(given) else given
        places = list(_places(filtered.input))
        items = list(self._with_advice(filtered.input, places))
        if places and places[-1] not in self._insertions:
            # Where the provider keeps the history, a request holds only the newest results.
            is_whole = any(item.get("role") == "user" for item in items)
            seen = items if is_whole else self._items
            if text := await asyncio.to_thread(self._memory.due, self._who, seen):
                self._insertions[places[-1]] = text
                items.append({"role": "user", "content": text})
        return replace(filtered, input=items)

    async def objection(self, name: str, arguments: object, call_id: str | None) -> str:
        asked = (self._who, name, arguments, [*self._earlier, *self._items])
        reason = await asyncio.to_thread(self._memory.objection, *asked)
        if reason and call_id:
            # No hook hears of a stopped call, whose result may end the run.
            self._results[call_id] = reason
        return reason

    async def on_llm_end(self, context: Any, agent: Any, response: ModelResponse) -> None:
        self._items += response.to_input_items()
        await self.inner_hooks.on_llm_end(context, agent, response)

    async def on_agent_end(self, context: Any, agent: Any, output: Any) -> None:
        await asyncio.to_thread(self._memory.commit, self._who, self._ended())
        await self.inner_hooks.on_agent_end(context, agent, output)

    async def on_tool_end(self, context: Any, agent: Any, tool: Any, result: object) -> None:
        if call_id := getattr(context, "tool_call_id", None):
            self._results[call_id] = str(result)
        await self.inner_hooks.on_tool_end(context, agent, tool, result)

    async def on_llm_start(self, *event: Any, **named: Any) -> None:
        await self.inner_hooks.on_llm_start(*event, **named)

    async def on_agent_start(self, context: Any, agent: Any) -> None:
        await self.inner_hooks.on_agent_start(context, agent)
        fit(agent)

    async def on_handoff(self, *event: Any, **named: Any) -> None:
        await self.inner_hooks.on_handoff(*event, **named)

    async def on_tool_start(self, context: Any, agent: Any, tool: Any) -> None:
        CHECKERS[context] = self
        await self.inner_hooks.on_tool_start(context, agent, tool)

    def _note_input(self, items: Sequence[Item]) -> None:
        """The first request brings the turn so far. Later ones bring the results of its calls."""
        if not self._items:
            start = _start_of_turn(items)
            self._earlier, self._items = list(items[:start]), list(items[start:])
            return
        waiting = self._waiting()
        self._items += [e for e in items if _is_result(e) and e.get("call_id") in waiting]

    def _waiting(self) -> set[str]:
        """The ids of the calls that have no result yet."""
        waiting = set[str]()
        for item in (each for each in self._items if each.get("call_id")):
            (waiting.discard if _is_result(item) else waiting.add)(item["call_id"])
        return waiting

    def _ended(self) -> list[Item]:
        """A tool may end the run, and no request then brings its result."""
        last = [
            {"type": "function_call_output", "call_id": call_id, "output": self._results[call_id]}
            for call_id in sorted(self._waiting() & self._results.keys())
        ]
        ended, self._items = [*self._items, *last], []
        return ended

    def _with_advice(self, items: Sequence[Item], places: Sequence[str]) -> Iterator[Item]:
        for item, place in zip(items, places, strict=True):
            yield item
            if text := self._insertions.get(place):
                yield {"role": "user", "content": text}


def _is_result(item: Item) -> bool:
    return str(item.get("type")).endswith("_output")


def _start_of_turn(items: Sequence[Item]) -> int:
    """Earlier runs have committed everything up to the last reply before the latest prompt."""
    roles = [item.get("role") for item in items]
    prompt = max((n for n, role in enumerate(roles) if role == "user"), default=0)
    return max((n + 1 for n, role in enumerate(roles[:prompt]) if role == "assistant"), default=0)


def _places(items: Sequence[Item]) -> Iterator[str]:
    """A name for each item, which it keeps when a session has stored and loaded it."""
    counts = Counter[str]()
    for item in items:
        said = item.get("call_id") or item.get("content")
        name = digest(str(_is_result(item)), json.dumps(said, sort_keys=True, default=str))
        counts[name] += 1
        yield f"{name} {counts[name]}"
