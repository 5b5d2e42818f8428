"""Measures imports against their targets.

    python -m benchmarks.imports [start] [real FILE] [scale FILE] [memory] [live] [stop]

FILE is a τ-bench results file. With no argument, everything that needs no file runs.
"""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from benchmarks.workload import session, write_sessions
from openviking import OpenViking
from openviking.testing import Response, ScriptedServer, default_reply

KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
OV = [sys.executable, "-m", "openviking_cli"]


def start_import(folder: Path, source: Path, config: object) -> subprocess.Popen[bytes]:
    (folder / "ov.conf").write_text(json.dumps(config))
    flags = ["--json", "--workspace", folder / f"{source.stem}-ws", "--config", folder / "ov.conf"]
    command = [*OV, "import", source, *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def timed_import(folder: Path, source: Path, config: object) -> tuple[dict, float, float]:
    """The report, the seconds for the whole process, and its peak memory in MB."""
    began, process = time.monotonic(), start_import(folder, source, config)
    report = json.loads(process.stdout.read())
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, report
    return report, time.monotonic() - began, usage.ru_maxrss / 1024


def start(folder: Path) -> None:
    def once() -> float:
        began = time.monotonic()
        subprocess.run([*OV, "--help"], capture_output=True, check=True)
        return time.monotonic() - began

    print(f"ov --help: {statistics.median(once() for _ in range(11)):.2f} s (target 0.3)")


def real(folder: Path, file: str) -> None:
    report, seconds, _ = timed_import(folder, Path(file), {})
    vectors, cards = (
        report["vector_seconds"],
        report["telemetry"]["summary"]["memory"]["experiences"],
    )
    print(
        f"{report['sessions']} sessions, {cards['created']} cards: {seconds - vectors:.1f} s",
        end="",
    )
    print(f" with start-up (target 10), then {vectors:.1f} s for vectors")


def scale(folder: Path, file: str) -> None:
    runs, seconds = json.loads(Path(file).read_text()), {}
    for copies in (1, 10):
        source = folder / f"x{copies}.jsonl"
        copied = ({**run, "trial": f"{run['trial']}.{n}"} for n in range(copies) for run in runs)
        source.write_text("\n".join(map(json.dumps, copied)))
        report, whole, _ = timed_import(folder, source, KEYWORD_ONLY)
        seconds[copies] = report["learning_seconds"]
        print(
            f"{report['sessions']:,} sessions: {seconds[copies]:.1f} s, {whole:.1f} s with start-up"
        )
    print(f"ratio without start-up: {seconds[10] / seconds[1]:.1f} (target 12)")


def memory(folder: Path) -> None:
    many = write_sessions(folder / "many.jsonl", 2300, padding=200_000)
    with (one := folder / "one.jsonl").open("w") as file:
        for number in range(23_000):
            file.writelines(json.dumps(message) + "\n" for message in session(number, 20_000))
    for source in (many, one):
        report, seconds, peak = timed_import(folder, source, {})
        size = source.stat().st_size / 1e6
        print(
            f"{size:.0f} MB, {report['sessions']:,} sessions: {peak:.0f} MB (target 400), "
            f"{seconds:.0f} s"
        )


def live(folder: Path) -> None:
    source = write_sessions(folder / "bulk.jsonl", 5000, padding=5000)
    with ScriptedServer(lambda request: Response(default_reply(request), delay=1)) as server:
        process, waits = start_import(folder, source, server.config()), []
        while len(server.requests) < 30:
            time.sleep(0.05)
        with OpenViking(folder / "bulk-ws", config=server.config()) as ov:
            for number in range(15):
                ov.session(f"live{number}").add_messages(session(number))
                began = time.monotonic()
                assert ov.session(f"live{number}").commit().wait().status == "completed"
                waits.append(time.monotonic() - began)
            assert ov.stop_imports(), "the import ended too soon to be measured against"
        process.communicate()
    print(
        f"live commit with 1 s calls: median {statistics.median(waits):.2f} s, "
        f"worst {max(waits):.2f} s (target 3)"
    )


def stop(folder: Path) -> None:
    for how in ("ov stop", "Ctrl-C"):
        source = write_sessions(folder / f"{how[:2]}.jsonl", 20_000, padding=2000)
        with ScriptedServer(lambda request: Response(delay=600)) as server:
            process = start_import(folder, source, server.config())
            while len(server.requests) < 20:
                time.sleep(0.05)
            time.sleep(3)
            began = time.monotonic()
            if how == "Ctrl-C":
                process.send_signal(signal.SIGINT)
            command = [*OV, "stop", "--workspace", folder / f"{source.stem}-ws"]
            with (
                subprocess.Popen(command, stdout=subprocess.DEVNULL)
                if how == "ov stop"
                else nullcontext()
            ):
                report = json.loads(process.communicate()[0])
                seconds = time.monotonic() - began
        assert report["stage"] == "stopped"
        print(f"{how}, mid-source with hanging calls: {seconds:.2f} s (target 2)")


def main() -> None:
    words = iter(sys.argv[1:] or ["start", "memory", "live", "stop"])
    benchmarks = {each.__name__: each for each in (start, real, scale, memory, live, stop)}
    for name in words:
        with tempfile.TemporaryDirectory() as folder:
            benchmarks[name](Path(folder), *([next(words)] if name in ("real", "scale") else []))


if __name__ == "__main__":
    main()
