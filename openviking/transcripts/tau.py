"""τ-bench and τ²-bench results. Only messages and rewards are read: the rest holds the answers."""

import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig
from openviking.domain.messages import Message, TextPart
from openviking.domain.trajectories import Outcome
from openviking.errors import InputError
from openviking.transcripts.dates import read_date
from openviking.transcripts.items import as_list, parse_messages
from openviking.transcripts.transcript import Item, JsonRecord, Reference, Transcript, chained

_SIGNAL = re.compile(r"###(?:STOP|TRANSFER|OUT-OF-SCOPE)###")


def matches(value: Any) -> bool:
    return _is_results(value) or _is_run(value)


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    for record in records:
        if not _is_results(record.value):
            yield from _guarded(record, record.value, None)
        elif isinstance(runs := record.value.get("simulations"), list) and runs:
            for number, run in enumerate(runs, 1):
                yield from _guarded(
                    record._replace(item=number), run, record.value.get("timestamp")
                )
        else:
            # In the folder layout, the results file is only a header.
            yield Reference("simulations", "it holds no simulations; they may be in the folder")


def _is_results(value: Any) -> bool:
    return isinstance(value, dict) and ("simulations" in value or {"info", "tasks"} <= set(value))


def _is_run(value: Any) -> bool:
    return isinstance(value, dict) and ("traj" in value or {"task_id", "reward_info"} <= set(value))


def _guarded(record: JsonRecord, run: Any, date: object) -> Iterator[Item]:
    try:
        yield from _run(run, date)
    except InputError as error:
        yield record.problem(error)


def _run(run: Any, date: object) -> list[Transcript]:
    if not isinstance(run, dict):
        raise InputError("it is not a τ-bench run")
    if "traj" in run:
        name = f"tau-{run.get('task_id')}-{run.get('trial', 0)}"
        items = as_list(run["traj"], "traj")
        reward = run.get("reward")
    else:
        name = str(run.get("id") or f"tau2-{run.get('task_id')}-{run.get('trial', 0)}")
        items = list(_agent_side(as_list(run.get("messages"), "messages")))
        reward = dig(run, "reward_info", "reward")
    when = read_date(run.get("end_time") or run.get("timestamp") or date)
    messages = (m.but(created_at=m.created_at or when) for m in _spoken(parse_messages(items)))
    parts = chained(Transcript(name, outcome=_outcome(reward)), messages)
    if not parts:
        raise InputError(
            "the run has no messages" + (" (voice runs are not read)" * bool(run.get("ticks")))
        )
    return parts


def _agent_side(items: list[Any]) -> Iterator[Any]:
    """τ²'s messages as chat messages, without the calls that the simulated user made."""
    for item in items:
        for each in as_list(dig(item, "tool_messages"), "tool_messages") or [item]:
            if dig(each, "role") == "user":
                yield {**each, "tool_calls": None}
            elif dig(each, "role") != "tool":
                yield each
            elif each.get("requestor") != "user":
                yield {**each, "tool_call_id": each.get("id"), "is_error": each.get("error")}


def _outcome(reward: object) -> Outcome | None:
    if reward is None:
        return None
    if not isinstance(reward, int | float):
        raise InputError(f"the reward {ascii(reward)[:40]} is not a number")
    return "success" if 1 - 1e-6 <= reward <= 1 + 1e-6 else "failure"


def _spoken(messages: list[Message]) -> Iterator[Message]:
    """Without the signals with which the simulated user ends a run."""
    for message in messages:
        if message.role != "user" or not _SIGNAL.search(message.text):
            yield message
        elif text := _SIGNAL.sub("", message.text).strip():
            yield message.but(parts=(TextPart(text=text),))
