"""What learned guards stop, and what a hook that stops nothing costs.

python -m benchmarks.guards replay FOLDER...   # each history in time order; it prints every stop
python -m benchmarks.guards hook
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import against_bare, timed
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

        def call(line: str, cwd: object = scratch) -> str:
            event = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(cwd)}
            return json.dumps(event | {"tool_name": "Bash", "tool_input": {"command": line}})

        timed(command, input=call("ls"))
        stopping, answer = timed(command, input=call("tool7 task3 --hard"))
        assert "deny" in answer
        line = "git status && make test"
        print(f"With no ov.conf: {against_bare(default, RUNS, input=call(line))}")
        print(f"With one in TOML: {against_bare(command, RUNS, input=call(line))}")
        for count, checkout in checkouts.items():
            teammate = [*default[:-1], f"empty-{count}"]
            assert "deny" in timed(teammate, input=call("job7 --hard", checkout))[1]
            figures = against_bare(teammate, RUNS, input=call(line, checkout))
            print(f"With {count:,} published guards: {figures}")
    print(f"The target is 3 times. A stop takes {stopping.wall:.2f} s")


if __name__ == "__main__":
    {"replay": replay, "hook": hook}[sys.argv[1]](*sys.argv[2:])
