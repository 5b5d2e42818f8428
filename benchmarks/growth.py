"""What one item costs at ten times the size. `python -m benchmarks.growth NAME`"""

import json
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.workload import session, write_sessions
from openviking import OpenViking

TARGET = 2


@contextmanager
def client(**memory: bool) -> Iterator[OpenViking]:
    config = {"embedding": {"dense": {"provider": "none"}}, "memory": memory}
    with tempfile.TemporaryDirectory() as folder, OpenViking(folder, config=config) as ov:
        yield ov


def backlog(commits: int) -> float:
    """CPU seconds for each commit of one session that is committed faster than it is learned."""
    with client() as ov:
        started = time.process_time()
        for number in range(commits):
            ov.session("long").add_messages(session(number))
            task = ov.session("long").commit()
        task.wait()
        return (time.process_time() - started) / commits


def unanswered(calls: int) -> float:
    """CPU seconds to append a turn to a session with this many calls that were never answered."""
    with client() as ov:
        function = {"name": "f", "arguments": json.dumps({"text": "x" * 200})}
        made = ([{"id": f"open{n}", "function": function}] for n in range(calls))
        ov.session("a").add_messages([{"role": "assistant", "tool_calls": each} for each in made])
        started = time.process_time()
        for number in range(200):
            ov.session("a").add_messages(session(number))
        return (time.process_time() - started) / 200


def nested(depth: int) -> float:
    """Peak bytes to learn from 1 MB of JSON text that is nested this deep."""
    inner = json.dumps({f"{n:x}": 0 for n in range(100_000)}, separators=(",", ":"))
    messages = session(0)
    messages[2]["content"] = '{"a":' * depth + inner + "}" * depth
    with client() as ov:
        tracemalloc.start()
        ov.session("a").add_messages(messages)
        ov.session("a").commit().wait()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak


def forget(sessions: int) -> float:
    """Trajectories learned again for each erased lesson, on forgetting a card's first session."""
    with client() as ov, tempfile.TemporaryDirectory() as folder:
        ov.import_transcripts(write_sessions(Path(folder, "sessions.jsonl"), sessions))
        report = ov.forget("s0")
        return report.consolidated_again / len(report.lessons)


def _seconds_to_learn(calls: list[tuple[str, dict[str, object], str]]) -> float:
    messages: list[dict[str, object]] = [{"role": "user", "content": "Go on."}]
    for number, (name, arguments, output) in enumerate(calls):
        function = {"name": name, "arguments": json.dumps(arguments)}
        messages += [
            {"role": "assistant", "tool_calls": [{"id": str(number), "function": function}]},
            {"role": "tool", "tool_call_id": str(number), "content": output},
        ]
    with client() as ov:
        started = time.process_time()
        ov.session("a").add_messages(messages)
        ov.session("a").commit().wait()
        return time.process_time() - started


def script(lines: int) -> float:
    """CPU seconds for each line of a shell script that failed eight times."""
    command = "\n".join(f"convert {n}.png {n}.jpg" for n in range(lines))
    failure = "convert: unable to open the image\nExit code: 1"
    return _seconds_to_learn([("Bash", {"command": command}, failure)] * 8) / lines


def polls(count: int) -> float:
    """CPU seconds for each look at the output of a command that runs in the background."""
    running = "Process running with session ID 7\nOutput:\n"
    poll = ("write_stdin", {"session_id": 7}, running + "a line of the log\n" * 100)
    start = ("exec_command", {"cmd": "make dev"}, running)
    return _seconds_to_learn([start, *[poll] * count]) / count


def habits(sessions: int) -> float:
    """CPU seconds to import a coding session, where requests and errors recur among new ones."""
    chance = random.Random(1)

    def phrase() -> str:
        return " ".join("".join(chance.choices("bcdfgklm", k=4)) for _ in range(4))

    def call(command: str, output: str) -> list[dict]:
        function = {"name": "Bash", "arguments": json.dumps({"command": command})}
        return [
            {"role": "assistant", "tool_calls": [{"id": "1", "function": function}]},
            {"role": "tool", "tool_call_id": "1", "content": output},
        ]

    requests, errors = ([phrase() for _ in range(8)] for _ in range(2))
    made = [
        [
            *(
                {"role": "user", "content": e}
                for e in (phrase(), phrase(), chance.choice(requests))
            ),
            *call("make test", f"error: no {chance.choice(errors)}\nExit code: 1"),
            *call(f"make test -j{number}" if number % 2 else "make", "Exit code: 0"),
        ]
        for number in range(sessions)
    ]
    with tempfile.TemporaryDirectory() as folder, client(user_memory=True) as ov:
        lines = (json.dumps({"messages": each}) + "\n" for each in made)
        (path := Path(folder, "s.jsonl")).write_text("".join(lines))
        started = time.process_time()
        ov.import_transcripts(path)
        return (time.process_time() - started) / sessions


RUNS: dict[str, tuple[Callable[[int], float], int]] = {
    "backlog": (backlog, 300),
    "unanswered": (unanswered, 1000),
    "nested": (nested, 90),
    "forget": (forget, 200),
    "script": (script, 60),
    "polls": (polls, 200),
    "habits": (habits, 60),
}

if __name__ == "__main__":
    ratios = []
    for name in sys.argv[1:] or RUNS:
        cost, size = RUNS[name]
        cost(size // 10)  # so that neither size pays for the imports
        small, large = cost(size), cost(10 * size)
        ratios.append(large / small)
        print(f"{name}: {small:.4g} at {size}, {large:.4g} at {10 * size}, {ratios[-1]:.2f} times")
    sys.exit(max(ratios) > TARGET)
