"""Timing whole processes by the clock, and by CPU time, which a busy machine alters less."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

BARE = [sys.executable, "-c", "pass"]


class Seconds(NamedTuple):
    wall: float
    # User and system time, of all its threads.
    cpu: float

    def against(self, bare: "Seconds") -> str:
        return (
            f"{self.wall * 1000:.0f} ms, {self.wall / bare.wall:.1f} times a bare start; "
            f"CPU {self.cpu * 1000:.0f} ms, {self.cpu / bare.cpu:.1f} times"
        )


def timed(command: Sequence[Any], **options: Any) -> tuple[Seconds, str]:
    """Also returns its output. Bytecode is cached, as it is in an installed package."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    started, used = time.perf_counter(), _cpu_of_children()
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True, **options
    )
    return Seconds(time.perf_counter() - started, _cpu_of_children() - used), done.stdout


def against_bare(command: Sequence[Any], runs: int, **options: Any) -> str:
    """The medians of the command and of `python -c pass`, which are run in turn."""
    pairs = [(timed(command, **options)[0], timed(BARE)[0]) for _ in range(runs)]
    ours, bare = map(median, zip(*pairs, strict=True))
    return ours.against(bare)


def median(times: Sequence[Seconds]) -> Seconds:
    return Seconds(*map(statistics.median, zip(*times, strict=True)))


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
