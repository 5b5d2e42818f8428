"""What learned guards stop, and what a hook that stops nothing costs.

python -m benchmarks.guards replay FOLDER...   # each history in time order; it prints every stop
python -m benchmarks.guards hook
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from openviking import OpenViking

KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
GUARDS = 1000
RUNS = 41


def replay(*folders: str) -> None:
    for folder in folders:
        with (
            tempfile.TemporaryDirectory() as scratch,
            OpenViking(scratch, config=KEYWORD_ONLY) as ov,
        ):
            report = ov.replay(folder)
        for stop in report.stops:
            print(f"  {stop.status}: {stop.call[:110]}  <-  {stop.lesson[:70]}")
        worked = sum(stop.status == "succeeded" for stop in report.stops)
        print(
            f"{Path(folder).name}: stopped {report.prevented} of {report.foreseeable} foreseeable "
            f"failures, and {worked} of {report.working_calls:,} calls that worked"
        )


def hook() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "data")
        cards = root / "default/shop/user/default/memories/experiences"
        cards.mkdir(parents=True)
        for card in range(GUARDS // 20):
            bullets = (
                f"- Rule {card}-{n}.\n  - never call: `tool{card} task{n} --hard`\n"
                for n in range(20)
            )
            (cards / f"job_{card}.md").write_text("## Reflect\n\n" + "".join(bullets))
        (config := Path(scratch, "ov.conf")).write_text('[embedding.dense]\nprovider = "none"\n')
        flags = ["--workspace", str(root), "--project", "shop"]
        default = [str(Path(sys.executable).with_name("ov")), "hook", "claude-code", *flags]
        command = [*default, "--config", str(config)]
        os.environ["HOME"] = scratch
        os.environ.pop("OPENVIKING_CONFIG_FILE", None)

        checkouts = {count: Path(scratch, f"checkout-{count}") for count in (100, GUARDS)}
        for count, checkout in checkouts.items():
            (folder := checkout / ".agents" / "memory").mkdir(parents=True)
            for n in range(count):
                text = f"## Project\n\n- Rule {n}.\n  - never call: `job{n} --hard`\n"
                (folder / f"{n}.md").write_text(text)

        def run(words: list[str], line: str = "", cwd: object = scratch) -> tuple[float, str]:
            event = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(cwd)}
            event |= {"tool_name": "Bash", "tool_input": {"command": line}}
            started = time.perf_counter()
            done = subprocess.run(words, input=json.dumps(event), capture_output=True, text=True)
            return time.perf_counter() - started, done.stdout

        run(command, "ls")
        stopping, answer = run(command, "tool7 task3 --hard")
        assert "deny" in answer
        bare = [sys.executable, "-c", "pass"]
        line = "git status && make test"
        times = [[run(each, line)[0] for each in (bare, default, command)] for _ in range(RUNS)]
        for count, checkout in checkouts.items():
            teammate = [*default[:-1], f"empty-{count}"]
            assert "deny" in run(teammate, "job7 --hard", checkout)[1]
            ratios = (run(teammate, line, checkout)[0] / run(bare)[0] for _ in range(RUNS))
            print(f"With {count:,} published guards, {statistics.median(ratios):.2f} times")
    start, plain, configured = map(statistics.median, zip(*times, strict=True))
    print(f"With no ov.conf, {plain * 1000:.0f} ms, or {plain / start:.2f} times a bare start")
    print(f"With one in TOML, {configured * 1000:.0f} ms, or {configured / start:.2f} times")
    print(f"A stop takes {stopping:.2f} s")


if __name__ == "__main__":
    {"replay": replay, "hook": hook}[sys.argv[1]](*sys.argv[2:])
