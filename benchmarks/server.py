"""The server and the hooks. Usage: python -m benchmarks.server NAME...

NAME is start, hooks, load, flood or series.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from benchmarks.workload import session
from openviking import OpenViking

OV = str(Path(sys.executable).with_name("ov"))
EXAMPLES = Path(__file__).parent.parent / "examples" / "transcripts"


@contextmanager
def learned() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [OV, "import", EXAMPLES, "--workspace", folder], check=True, capture_output=True
        )
        yield Path(folder)


@contextmanager
def serving(workspace: Path) -> Iterator[tuple[str, int]]:
    """The address and the process id, once /ready says so."""
    command = [OV, "serve", "--port", "0", "--workspace", workspace]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://(\S+)", server.stderr.readline())[1]
            assert json.loads(get(address, "/ready"))["status"] == "ready"
            yield address, server.pid
        finally:
            server.terminate()


def get(address: str, path: str) -> str:
    (connection := HTTPConnection(address)).request("GET", path)
    return connection.getresponse().read().decode()


def post(connection: HTTPConnection, path: str, body: object) -> Any:
    connection.request(
        "POST", f"/api/v1{path}", json.dumps(body), {"Content-Type": "application/json"}
    )
    return json.load(connection.getresponse())["result"]


def megabytes(pid: int) -> float:
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def start() -> None:
    with learned() as workspace:
        times = []
        for _ in range(7):
            started = time.perf_counter()
            with serving(workspace):
                times.append(time.perf_counter() - started)
        print(f"ready in {statistics.median(times):.2f} s, median of 7 (target 2)")
        with serving(workspace) as (address, pid):
            time.sleep(5)
            print(f"idle at {megabytes(pid):.0f} MB (target 200)")
            post(HTTPConnection(address), "/recall", {"query": "refund an order"})
            time.sleep(2)
            print(f"and at {megabytes(pid):.0f} MB once a search has loaded the model")


def hooks() -> None:
    def timed(event: str, pause: float = 0, **fields: str) -> float:
        stdin, times = json.dumps({"hook_event_name": event, **fields}).encode(), []
        for _ in range(15):
            started = time.perf_counter()
            done = subprocess.run(command, input=stdin, capture_output=True, check=True)
            times.append(time.perf_counter() - started)
            assert bool(done.stdout) == ("prompt" in fields), done
            time.sleep(pause)
        return statistics.median(times)

    with learned() as workspace:
        command = [OV, "hook", "claude-code", "--workspace", workspace, "--project", "default"]
        record = {"type": "user", "uuid": "1", "sessionId": "s", "message": {"content": "Hello."}}
        (transcript := workspace / "s.jsonl").write_text(json.dumps(record))
        prompt = {"prompt": "Please refund my order", "transcript_path": str(transcript)}
        print(f"prompt, no server: {timed('UserPromptSubmit', **prompt):.2f} s (target 0.6)")
        ended = timed("SessionEnd", 4, transcript_path=str(transcript))
        print(f"session end, starting a worker: {ended:.2f} s (target 0.3)")
        with serving(workspace):
            print(
                f"prompt, with a server: {timed('UserPromptSubmit', **prompt):.2f} s (target 0.3)"
            )


def clients(pause: float) -> None:
    """50 clients for 60 s. Each appends and commits a session every `pause` seconds on average."""

    def client(number: int) -> None:
        rng, connection = random.Random(number), HTTPConnection(address)
        for own in range(number, 10**9, 50):
            time.sleep(max(0, min(rng.uniform(0, 2 * pause), deadline - time.monotonic())))
            if time.monotonic() > deadline:
                return
            sent.append(own)
            post(connection, f"/sessions/s{own}/messages/batch", {"messages": session(own, 500)})
            started = time.perf_counter()
            assert post(connection, f"/sessions/s{own}/commit", {"outcome": "success"})["task_id"]
            times.append((time.perf_counter() - started) * 1000)

    with learned() as workspace, serving(workspace) as (address, _):
        deadline, times, sent = time.monotonic() + 60, [], []
        threads = [threading.Thread(target=client, args=[number]) for number in range(50)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        post(HTTPConnection(address), "/system/wait", {})
        drained = time.monotonic() - deadline
        with OpenViking(workspace, config={}) as ov:
            cited = {uri for card in ov.ls() for uri in ov.show(card.uri).source_trajectories}
            archives = (re.search(r"/sessions/s(\d+)/", ov.show(uri).content) for uri in cited)
            sources = sorted(int(found[1]) for found in archives if found)
    p95 = statistics.quantiles(times, n=20)[-1]
    median = statistics.median(times)
    print(f"{len(times):,} commits: median {median:.0f} ms, p95 {p95:.0f} ms (target 100)")
    print(f"all learned {drained:.0f} s later; each a source once: {sources == sorted(sent)}")


def series() -> None:
    with learned() as workspace, serving(workspace) as (address, _):
        for first, last in ((0, 10), (10, 1000)):
            connection = HTTPConnection(address)
            for number in range(first, last):
                post(
                    connection, f"/sessions/s{number}/messages/batch", {"messages": session(number)}
                )
                post(connection, f"/sessions/s{number}/commit", {})
                post(connection, "/recall", {"query": f"ship parcel {number}"})
            post(connection, "/system/wait", {})
            lines = get(address, "/metrics").splitlines()
            print(f"{sum(line[0] != '#' for line in lines)} series after {last:,} sessions")


BENCHMARKS = {
    "load": lambda: clients(5),
    "flood": lambda: clients(0),
    **{each.__name__: each for each in (start, hooks, series)},
}

if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        BENCHMARKS[name]()
