"""τ-bench results. `info` holds each task's answer, so it is never read."""

import re
from collections.abc import Iterator
from typing import Any

from openviking.domain.messages import Message, TextPart
from openviking.domain.trajectories import Outcome
from openviking.errors import InputError
from openviking.transcripts.items import as_list, read_messages
from openviking.transcripts.transcript import Problem, Record, Transcript, chained

_SIGNAL = re.compile(r"###(?:STOP|TRANSFER|OUT-OF-SCOPE)###")


def matches(value: Any) -> bool:
    return isinstance(value, dict) and "traj" in value


def read(records: Iterator[Record]) -> Iterator[Transcript | Problem]:
    for line, run in records:
        try:
            if not matches(run):
                raise InputError("it is not a τ-bench run: `traj` is missing")
            messages = without_signals(read_messages(as_list(run["traj"], "traj")))
            name = f"tau-{run.get('task_id')}-{run.get('trial', 0)}"
            yield chained(name, messages, outcome_of(run.get("reward")))
        except InputError as error:
            yield Problem(str(error), line)


def outcome_of(reward: object) -> Outcome | None:
    if reward is None:
        return None
    if not isinstance(reward, int | float):
        raise InputError(f"the reward {ascii(reward)[:40]} is not a number")
    return "success" if 1 - 1e-6 <= reward <= 1 + 1e-6 else "failure"


def without_signals(messages: list[Message]) -> list[Message]:
    """Drop the words with which the simulated user ends a run."""
    kept = []
    for message in messages:
        if message.role == "user" and _SIGNAL.search(message.text):
            text = _SIGNAL.sub("", message.text).strip()
            kept += [message.but(parts=(TextPart(text=text),))] if text else []
        else:
            kept.append(message)
    return kept
