"""What a commit and a recall cost as more users share. `python -m benchmarks.users [USERS]`"""

import json
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.workload import session
from openviking import OpenViking

TARGET = 1.5
FEW = 100
TIMED = 60
CONFIG = {"embedding": {"dense": {"provider": "none"}}, "memory": {"shared_experience": True}}


def commit(ov: OpenViking, number: int):
    """Each user has a name and an order that no other has."""
    messages = session(number)
    messages[0]["content"] += f" I am Customer{number}x, with order Z{number}K."
    own = ov.for_user(f"user{number}").session("ticket")
    own.add_messages(messages)
    return own.commit("success")


def fill(folder: Path, first: int, last: int) -> None:
    with OpenViking(folder, config=CONFIG) as ov:
        for number in range(first, last):
            task = commit(ov, number)
            if number % 200 == 0:
                task.wait()
        ov.quiesce()


def seconds(work: Callable[[], object]) -> float:
    """Of the processor, in every thread, so that a commit's learning counts."""
    started = time.process_time()
    work()
    return time.process_time() - started


def main() -> int:
    many = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as root:
        small, large = Path(root, "small"), Path(root, "large")
        fill(small, 0, FEW)
        shutil.copytree(small, large)
        fill(large, FEW, many)
        costs = {what: ([], []) for what in ("commit", "recall")}
        with OpenViking(small, config=CONFIG) as a, OpenViking(large, config=CONFIG) as b:
            # The two take turns, so that the machine's load falls on both alike.
            for number in range(many, many + TIMED):
                query = session(number)[0]["content"]
                for side, ov in enumerate((a, b)):
                    view = ov.for_user(f"user{number}")
                    assert view.recall(query).text
                    recall = seconds(lambda: view.recall(query, session_id="s"))  # noqa: B023
                    costs["recall"][side].append(recall)
                    costs["commit"][side].append(seconds(lambda: commit(ov, number).wait()))  # noqa: B023
    report = {}
    for what, sides in costs.items():
        few, lots = map(statistics.median, sides)
        report[what] = {
            f"{FEW} users, ms": round(few * 1000, 1),
            f"{many} users, ms": round(lots * 1000, 1),
        }
        report[what]["ratio"] = round(lots / few, 2)
    print(json.dumps(report, indent=2))
    return int(any(each["ratio"] > TARGET for each in report.values()))


if __name__ == "__main__":
    sys.exit(main())
