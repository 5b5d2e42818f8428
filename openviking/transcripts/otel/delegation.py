"""Finds the model calls of subagents that stand under no tool's span."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from openviking.transcripts.otel.calls import TracedCall
from openviking.transcripts.otel.payloads import texts_in
from openviking.transcripts.otel.voices import is_same_voice

_OPEN_TASKS = 16


class _GivenTask(NamedTuple):
    giver: TracedCall
    key: str
    # When the giver's next call began, if it made one.
    until: datetime | None


def mark_delegated(calls: Sequence[TracedCall]) -> None:
    """Give each the `tool` that stands for its subagent's run."""
    _mark_by_task(calls)
    _mark_by_agent([call for call in calls if call.agents and not (call.tool or call.is_check)])


def _mark_by_agent(calls: Sequence[TracedCall]) -> None:
    """A subagent's span lies inside that of an agent who was asked something else."""
    openings = {(call.trace, call.agents[-1]): call for call in reversed(calls)}
    for call in calls:
        own = openings[call.trace, call.agents[-1]]
        above = filter(None, (openings.get((call.trace, agent)) for agent in call.agents[:-1]))
        if any(_works_for(own, lead) for lead in above):
            call.tool = call.agents[-1]


def _works_for(opening: TracedCall, lead: TracedCall) -> bool:
    prompts = [piece.text for piece in opening.request if piece.is_prompt]
    if opening.is_input or any(text in lead.prompt or lead.prompt in text for text in prompts):
        return False
    # A call that only comes afterwards may be a check of the answer.
    return lead.start <= opening.start or lead.is_input or lead.is_output


def _mark_by_task(calls: Sequence[TracedCall]) -> None:
    """A subagent's prompt is an argument of a tool call that still waits for its result.

    It then belongs to that call's trace, even if it began one of its own.
    """
    resumed: dict[tuple[str, str], list[datetime]] = defaultdict(list)
    for call in calls:
        for piece in call.request[-_OPEN_TASKS:]:
            if piece.is_agents and piece.tool:
                resumed[call.session or call.trace, piece.shape].append(call.start)
    tasks: dict[str, list[_GivenTask]] = defaultdict(list)
    for call in calls:
        waiting = reversed(tasks.get(call.request[0].text, [])[-_OPEN_TASKS:])
        if task := next((each for each in waiting if _is_given(call, each)), None):
            call.tool = call.tool or task.key
            call.trace, call.session = task.giver.trace, task.giver.session
            call.user = task.giver.user or call.user
        for piece in call.reply:
            times = resumed.get((call.session or call.trace, piece.shape), ())
            until = next((time for time in times if time > call.start), None)
            if piece.tool:
                for text in filter(None, map(str.strip, texts_in(piece.tool.input))):
                    tasks[text].append(_GivenTask(call, call.span + piece.key, until))


def _is_given(call: TracedCall, task: _GivenTask) -> bool:
    giver = task.giver
    if task.until is None:
        return call.trace == giver.trace and call.request[0].text not in (
            piece.text for piece in giver.request
        )
    if call.start >= task.until:
        return False
    if call.user and giver.user != call.user:
        return False
    if call.trace == giver.trace or (call.session and call.session == giver.session):
        is_own = call.request[0].key == giver.request[0].key
        return not (is_own and is_same_voice(call.system, giver.system))
    # Another user may type what a tool was just given, but would talk to the same agent.
    return not (call.session or is_same_voice(call.system, giver.system))
