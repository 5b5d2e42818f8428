"""The baseline's workload: real sessions, and an endpoint that answers them from a script."""

import json
import multiprocessing
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from openviking.testing import Request, Response, ScriptedServer

SESSIONS = 21
SESSION_CHARS = 7300
TRAJECTORY_CHARS = 900

Messages = list[dict[str, Any]]

# Three wordings of each intent, which share no more words than a model's would. Each has its task.
INTENTS = [
    [tuple(wording.split(": ")) for wording in block.splitlines()]
    for block in Path(__file__).with_name("intents.txt").read_text().split("\n\n")
]
INTENT_OF = {name: number for number, wordings in enumerate(INTENTS) for name, _ in wordings}


def size(messages: Messages) -> int:
    calls = (call["function"] for each in messages for call in each.get("tool_calls") or ())
    said = sum(len(each.get("content") or "") for each in messages)
    return said + sum(len(call["name"]) + len(call["arguments"]) for call in calls)


def characters(request: Request) -> int:
    """Its messages and its schema."""
    sent = sum(len(each["content"]) for each in request.body["messages"])
    return sent + len(json.dumps(request.body["response_format"]))


def sessions(file: Path) -> list[Messages]:
    """The 21 successful sessions, adjacent in size, whose mean is nearest to the baseline's."""
    won = (run["traj"] for run in json.loads(file.read_bytes()) if run["reward"] == 1)
    ordered = sorted(([m for m in each if m["role"] != "system"] for each in won), key=size)
    windows = (ordered[n : n + SESSIONS] for n in range(len(ordered) - SESSIONS + 1))
    return min(windows, key=lambda window: abs(sum(map(size, window)) / SESSIONS - SESSION_CHARS))


def numbered(messages: Messages, number: int) -> Messages:
    """The same session as a new case."""
    return [messages[0] | {"content": f"Case {number}. {messages[0]['content']}"}, *messages[1:]]


@dataclass(frozen=True)
class Script:
    """Two trajectories for a session, and one edit for each, over 12 intents."""

    delay: float = 1
    # If set, it words an intent differently from call to call, and reuses only a card that it sees.
    varies: bool = False
    seed: int = 0

    def __call__(self, request: Request) -> Response:
        luck = zlib.crc32(f"{self.seed} {request.text}".encode())
        answer = self._extract if request.kind == "extraction" else self._consolidate
        return Response(answer(request, luck), delay=self.delay)

    def _extract(self, request: Request, luck: int) -> dict[str, Any]:
        first = luck % 12
        lines = re.findall(r"^\[\d+\] (?:agent: |call )(.*)", request.text, re.MULTILINE)
        text, width = " ".join(lines * 20), (TRAJECTORY_CHARS - 100) // 6
        trajectories = []
        for half, intent in enumerate((first, (first + 1 + luck // 12 % 11) % 12)):
            name, task = INTENTS[intent][luck // 200 % 3 if self.varies else 0]
            steps = [text[n * width : (n + 1) * width] for n in range(half * 6, half * 6 + 6)]
            task = f"{task}, as the user asked, within the airline's rules."
            trajectories.append(
                {"trajectory_name": name, "task": task, "steps": steps, "outcome": "success"}
            )
        return {"summary": text[:400], "trajectories": trajectories}

    def _consolidate(self, request: Request, luck: int) -> dict[str, Any]:
        """A new card gets four lessons, and each later edit adds one and confirms one."""
        shown = {INTENT_OF[name]: name for name in reversed(request.cards)}
        named, entries = dict(shown), []
        words = re.findall(r"[A-Za-z]{3,}", request.text.partition("\n# New ")[2])
        for position, (label, name) in enumerate(request.trajectories):
            intent = INTENT_OF[name]
            lessons = [
                " ".join((words * 9)[(luck + position * 97 + n * 31) % len(words) :][:18])
                for n in range(3)
            ]
            add = [{"section": "Approach", "text": text} for text in lessons]
            if intent in named:
                add = add[:1]
            else:
                add.append({"section": "Situation", "text": dict(INTENTS[intent])[name] + "."})
            entries.append(
                {
                    "experience_name": named.setdefault(intent, name),
                    "add": add,
                    "confirm": re.findall(rf"## {shown.get(intent)}\n.*\n(L\d+)", request.text),
                    **({"source_trajectory_ids": [label]} if label else {}),
                }
            )
        return {"experiences": entries}


class Endpoint:
    """A scripted server in a process of its own, so that its work is not counted as ours."""

    def __init__(self, config: dict[str, Any], counts: Any) -> None:
        self.config, self._counts = config, counts

    @property
    def characters(self) -> int:
        return int(self._counts[0])

    @property
    def calls(self) -> int:
        return int(self._counts[1])


@contextmanager
def endpoint(script: Script) -> Iterator[Endpoint]:
    context = multiprocessing.get_context("spawn")
    configs, counts = context.Queue(), context.Array("q", 2)
    process = context.Process(target=_serve, args=(script, configs, counts))
    process.start()
    try:
        yield Endpoint(configs.get(), counts)
    finally:
        process.terminate()


def _serve(script: Script, configs: Any, counts: Any) -> None:
    def counting(request: Request) -> Response:
        with counts.get_lock():
            counts[0] += characters(request)
            counts[1] += 1
        server.requests.clear()
        return script(request)

    with ScriptedServer(counting) as server:
        configs.put(server.config())
        threading.Event().wait()
