"""Kills an import at seeded random moments, and checks that every rerun ends as a clean run does.

python -m benchmarks.crash [--kills 50] [--seed 1]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.workload import write_sessions
from openviking import OpenViking
from openviking.testing import Response, ScriptedServer, default_reply

SESSIONS = 24


def end_state(workspace: Path, config: Path) -> tuple[object, ...]:
    """What the ledger, the files and the index each hold."""
    with OpenViking(workspace, config=config) as ov:
        status = ov.status()
        cards = [ov.show(entry.uri) for entry in ov.ls("experience")]
        sources = sorted(uri for card in cards for uri in card.source_trajectories)
        trajectories = sorted(entry.uri for entry in ov.ls("trajectory"))
        assert sources == trajectories == sorted(set(trajectories)), "a source is lost or doubled"
        assert len(trajectories) == SESSIONS
        listed = sorted(
            len(path.read_text().split("viking://")) for path in workspace.rglob("*.md")
        )
        found = sorted(hit.uri for hit in ov.find("case", 1000, kind="trajectory"))
        by_card = {card.uri: sorted(card.source_trajectories) for card in cards}
    return status.sessions, status.pending, status.failed, by_card, listed, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, phases = random.Random(args.seed), Counter()
    server = ScriptedServer(lambda request: Response(default_reply(request), delay=0.02))
    with server, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        config = folder / "ov.conf"
        config.write_text(json.dumps(server.config(max_concurrent=4)))
        source = write_sessions(folder / "sessions.jsonl", SESSIONS)

        def start(workspace: Path, mode: str) -> subprocess.Popen[bytes]:
            """Returns once the process has begun to write."""
            flags = ["--mode", mode, "--workspace", workspace, "--config", config]
            command = [sys.executable, "-m", "openviking_cli", "import", source, *flags]
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            while not workspace.exists():
                time.sleep(0.002)
            return process

        process, began = start(folder / "clean", "batch"), time.monotonic()
        process.wait()
        span, clean = time.monotonic() - began, end_state(folder / "clean", config)
        attempt = 0
        while phases.total() < args.kills:
            attempt += 1
            workspace, mode = folder / str(attempt), ("per_trajectory", "batch")[attempt % 2]
            process = start(workspace, mode)
            time.sleep(chance.uniform(0, span))
            process.kill()
            if process.wait() == 0:
                continue
            with OpenViking(workspace, config=config) as ov:
                reached = {task.phase for task in ov.tasks()}
                phases[" ".join(sorted(reached)) or "nothing stored"] += 1
                ov.import_transcripts(source, mode=mode)
            assert end_state(workspace, config) == clean, f"attempt {attempt} ended differently"
    print(f"{args.kills} kills, all ending as the clean run. Phases of the tasks at the kill:")
    for reached, times in phases.most_common():
        print(f"{times:4}  {reached}")


if __name__ == "__main__":
    main()
