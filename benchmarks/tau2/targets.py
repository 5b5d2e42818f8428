"""The write path against its baseline and its floor, with a scripted endpoint.

Usage: python -m benchmarks.tau2.targets FILE NAME...
NAME is baseline, overhead, granularity or flat.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.tau2 import workload
from benchmarks.tau2.workload import Endpoint, Messages, Script, endpoint, numbered
from openviking import OpenViking

MODES = ("per_trajectory", "batch")
# For each figure: the other system's in each mode, our targets, and the floor.
BASELINE = {
    "characters per session": ((77_000, 51_000), (25_000, 13_900), None),
    "calls per session": ((3, 2), (3.2, 1.7), 1.4),
    "seconds for 21 sessions": ((58, 36), (6, 3.3), 2),
    "seconds for one commit": ((4.0, 2.9), (2.3, 2.3), 2),
}
RUNS = 5


@contextmanager
def warm(
    server: Endpoint, mode: str, sample: Messages, *, vectors: bool = False
) -> Iterator[OpenViking]:
    """A client in a new workspace, which has made its first calls and left no memory of them."""
    config = server.config | {"memory": {"agent_experience_consolidation_mode": mode}}
    config |= {"embedding": {}} if vectors else {}
    with tempfile.TemporaryDirectory() as folder, OpenViking(folder, config=config) as ov:
        commit_all(ov, [sample], -1)
        ov.quiesce()
        for file in Path(folder).glob("*/*/user/*/memories/*/*.md"):
            file.unlink()
        ov.sync_index()
        yield ov


def commit_all(ov: OpenViking, sessions: list[Messages], first: int = 0) -> float:
    """The seconds from the first commit until every task has completed."""
    opened = [ov.session(f"s{first + n}") for n in range(len(sessions))]
    for number, (session, messages) in enumerate(zip(opened, sessions, strict=True), first):
        session.add_messages(numbered(messages, number))
    started = time.perf_counter()
    tasks = [session.commit("success") for session in opened]
    for task in tasks:
        task.wait()
    seconds = time.perf_counter() - started
    assert not ov.tasks("failed")
    return seconds


def baseline(sessions: list[Messages]) -> None:
    print(
        f"{statistics.mean(map(workload.size, sessions)):,.0f} characters a session; "
        f"median (worst) of {RUNS} seeds"
    )
    for column, mode in enumerate(MODES):
        runs = []
        for seed in range(RUNS):
            with (
                endpoint(Script(seed=seed)) as server,
                warm(server, mode, sessions[0], vectors=True) as ov,
            ):
                characters, calls = server.characters, server.calls
                together, learned = commit_all(ov, sessions), time.perf_counter()
                ov.quiesce()
                vectors = time.perf_counter() - learned
                cost = [(server.characters - characters) / 21, (server.calls - calls) / 21]
                runs.append([*cost, together, commit_all(ov, sessions[10:11], 21), vectors])
        print(mode)
        *figures, vectors = zip(*runs, strict=True)
        for (name, (theirs, target, floor)), values in zip(BASELINE.items(), figures, strict=True):
            ours = statistics.median(values)
            print(
                f"  {name}: {ours:,.2f} ({max(values):,.2f}), target {target[column]:,}; "
                f"{ours / theirs[column]:.2f} of the baseline"
                + (f", {ours / floor:.2f} of the floor" if floor else "")
            )
        print(f"  further seconds until every vector is in: {statistics.median(vectors):.2f}")


def overhead(sessions: list[Messages]) -> None:
    for mode in MODES:
        with endpoint(Script(delay=0)) as server, warm(server, mode, sessions[0]) as ov:
            seconds = [commit_all(ov, sessions, 21 * run) / 21 for run in range(RUNS)]
        print(f"{mode}: {statistics.median(seconds) * 1000:.0f} ms a session (target 50)")


def granularity(sessions: list[Messages]) -> None:
    for seed in range(RUNS):
        cards = []
        for mode in MODES:
            with endpoint(Script(0.3, True, seed)) as server, warm(server, mode, sessions[0]) as ov:
                commit_all(ov, sessions)
                cards.append(ov.status().experiences)
        print(
            f"12 intents: {cards[0]} cards singly, {cards[1]} in batches: "
            f"{cards[1] / cards[0] - 1:+.0%} (target 20%)"
        )


def flat(sessions: list[Messages]) -> None:
    """The same 100 commits after 100 sessions and after 10,000, in turns, so that drift cancels."""
    hundred = (sessions * 5)[:100]

    def cost(ov: OpenViking, held: int) -> list[float]:
        before = (server.characters, server.calls, time.process_time() * 1000)
        wall = commit_all(ov, hundred, held) * 10
        after = (server.characters, server.calls, time.process_time() * 1000)
        return [*((b - a) / 100 for a, b in zip(before, after, strict=True)), wall]

    with endpoint(Script(delay=0)) as server, warm(server, "batch", sessions[0]) as large:
        for held in range(0, 10_000, 100):
            print(f"{held:,}: {cost(large, held)[-1]:.0f} ms", end="\r", file=sys.stderr)
        early, late = [], []
        for held in range(10_000, 10_300, 100):
            with warm(server, "batch", sessions[0]) as small:
                cost(small, 0)
                early.append(cost(small, 100))
            late.append(cost(large, held))
    for n, name in enumerate(("characters", "calls", "ms of CPU", "ms")):
        first, last = (statistics.median(run[n] for run in runs) for runs in (early, late))
        print(f"{name} a session: {first:,.2f}, then {last:,.2f}: {last / first - 1:+.0%}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    chosen = workload.sessions(Path(sys.argv[1]))
    for name in sys.argv[2:]:
        {each.__name__: each for each in (baseline, overhead, granularity, flat)}[name](chosen)
