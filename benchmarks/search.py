"""Search speed and the index's health. Usage: python -m benchmarks.search NAME...

NAME is small, large, contention, sync, pickup or soak.
"""

import itertools
import json
import multiprocessing
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from benchmarks.workload import session
from openviking import OpenViking
from openviking.domain.text import terms
from openviking.index.embedders import LocalEmbedder, fetch, unit
from openviking.testing import ScriptedServer

FOLDER = "default/default/user/default/memories/experiences"
# Whole words that the local model knows, since invented ones would be several tokens each.
VOCABULARY = json.loads(Path(fetch("tokenizer.json")).read_bytes())["model"]["vocab"]
WORDS = [word for word in VOCABULARY if re.fullmatch("[a-z]{4,}", word) and terms(word)]
# They are drawn by Zipf's law, so the commonest are in nearly every card, as in real text.
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def text(rng: random.Random, words: int) -> str:
    return " ".join(rng.choices(WORDS, cum_weights=ZIPF, k=words))


def write_card(workspace: Path, number: int, rng: random.Random) -> None:
    bullets = "".join(f"- {text(rng, 14)}\n" for _ in range(6))
    content = f"## Situation\n\n- {text(rng, 14)}\n\n## Approach\n\n{bullets}"
    (workspace / FOLDER / f"{WORDS[number % 5000]}_{number}.md").write_text(content)


def fill(workspace: Path, count: int, config: dict[str, object]) -> None:
    """With the local model, the stored vectors are random. Queries still go through the model."""
    noise, rng = np.random.default_rng(0), random.Random(1)
    LocalEmbedder.embed = lambda self, texts, sink, stop: [
        sink(each, unit(noise.standard_normal(384, dtype=np.float32))) for each in texts
    ]
    LocalEmbedder.page = 500
    with OpenViking(workspace, config=config) as ov:
        ov.status()
        (workspace / FOLDER).mkdir(parents=True)
        for number in range(count):
            write_card(workspace, number, rng)
        started = time.perf_counter()
        report = ov.sync_index()
    assert (report.added, report.pending) == (count, []), report
    print(f"took in {count:,} new cards in {time.perf_counter() - started:.1f} s")


@contextmanager
def filled(count: int, config: dict[str, object]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        process = spawn(fill, Path(folder), count, config)
        process.join()
        assert process.exitcode == 0
        yield Path(folder)


def spawn(function: Callable[..., object], *arguments: object) -> multiprocessing.Process:
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    return process


def latencies(ov: OpenViking, count: int) -> tuple[float, float]:
    """The median and the 95th percentile, in milliseconds."""
    rng, times = random.Random(2), []
    for _ in range(count + 20):
        query, started = text(rng, 12), time.perf_counter()
        hits = ov.find(query)
        times.append((time.perf_counter() - started) * 1000)
        assert hits
    assert any(hit.explanation.similarity for hit in ov.find(query, explain=True))
    return statistics.median(times[20:]), statistics.quantiles(times[20:], n=20)[-1]


def megabytes(field: str = "VmRSS") -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1000


def warm_find(count: int, target: int) -> None:
    with filled(count, {}) as workspace, OpenViking(workspace, config={}) as ov:
        median, p95 = latencies(ov, 500)
    print(f"find at {count:,}: median {median:.1f} ms, p95 {p95:.1f} ms (target {target})")
    print(f"peak memory {megabytes('VmHWM'):.0f} MB (target 600)")


def serve_slowly(addresses: multiprocessing.Queue, served: multiprocessing.Value) -> None:
    def embed(texts: list[str]) -> None:
        served.value += "##" in texts[0]
        time.sleep(0.2)

    with ScriptedServer() as server:
        server.embed = embed
        addresses.put(server.embedding())
        threading.Event().wait()


def contention() -> None:
    """The writers share the searcher's client, so only its budgets keep them apart."""
    context = multiprocessing.get_context("spawn")
    addresses, served = context.Queue(), context.Value("i", 0)
    server, stop = spawn(serve_slowly, addresses, served), threading.Event()
    config = {"embedding": addresses.get() | {"batch_size": 1}}

    def write(writer: int) -> None:
        rng = random.Random(writer)
        for start in itertools.count(1000 + writer * 10**6, 60):
            for number in range(start, start + 60):
                write_card(workspace, number, rng)
            ov.session(f"s{start}").add_messages(session(start))
            ov.session(f"s{start}").commit()
            ov.sync_index()
            if stop.is_set():
                return

    try:
        with filled(500, config) as workspace, OpenViking(workspace, config=config) as ov:
            idle = latencies(ov, 80)[1]
            writers = [threading.Thread(target=write, args=[n]) for n in range(3)]
            for writer in writers:
                writer.start()
            before, started = served.value, time.monotonic()
            busy = latencies(ov, 80)[1]
            at_once = (served.value - before) * 0.2 / (time.monotonic() - started)
            stop.set()
            for writer in writers:
                writer.join()
    finally:
        server.terminate()
    print(f"p95 idle {idle:.0f} ms, busy {busy:.0f} ms: {busy / idle:.2f} times (target 1.5)")
    print(f"background requests in flight, on average: {at_once:.1f} of 10")


def sync() -> None:
    with (
        ScriptedServer() as server,
        filled(10_000, config := {"embedding": server.embedding()}) as at,
    ):
        server.embedding_inputs.clear()
        times = []
        for _ in range(5):
            started = time.perf_counter()
            with OpenViking(at, config=config) as ov:
                assert ov.sync_index().files == 10_000
            times.append(time.perf_counter() - started)
        (at / "ov.conf").write_text(json.dumps(config))
        command = ["index", "sync", "--workspace", at, "--config", at / "ov.conf"]
        started = time.perf_counter()
        subprocess.run([*OV, *command], check=True, capture_output=True)
    print(
        f"sync of 10,000 unchanged files, new client, slowest of 5: {max(times):.2f} s (target 1)"
    )
    print(f"as a command: {time.perf_counter() - started:.2f} s with start-up")
    print(f"embedding requests: {len(server.embedding_inputs)}")


def pickup() -> None:
    with filled(10_000, {}) as workspace, OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        worker, times = subprocess.Popen([*OV, "worker", "--workspace", workspace]), []
        try:
            for number, file in enumerate(sorted((workspace / FOLDER).iterdir())[:21]):
                started = time.perf_counter()
                file.write_text(file.read_text() + f"- marker{number}\n")
                while not ov.find(f"marker{number}"):
                    time.sleep(0.02)
                times.append(time.perf_counter() - started)
        finally:
            worker.terminate()
            worker.wait()
    print(
        f"from a save to a hit in another process, slowest of 20: {max(times[1:]):.2f} s (target 2)"
    )


def soak() -> None:
    rng, stop = random.Random(3), threading.Event()
    with (
        ScriptedServer() as server,
        filled(1000, config := {"embedding": server.embedding()}) as at,
    ):
        ov = OpenViking(at, config=config)
        (worker := threading.Thread(target=ov.work, args=[stop])).start()
        print("updates  descriptors  threads  memory MB  index MB  index files")
        for done in range(20, 20_001, 20):
            for number in [0, *rng.sample(range(1, 1000), 19)]:
                write_card(at, number, rng)
            assert ov.sync_index().pending == []
            assert all(ov.find(text(rng, 12)) for _ in range(3))
            server.embedding_inputs.clear()
            if done % 2000 == 0:
                ov.quiesce()
                sizes = [p.stat().st_size for p in (at / ".index").rglob("*") if p.is_file()]
                descriptors = len(list(Path(f"/proc/{os.getpid()}/fd").iterdir()))
                print(
                    f"{done:7,}  {descriptors:11}  {threading.active_count():7}  "
                    f"{megabytes():9.0f}  {sum(sizes) / 1e6:8.1f}  {len(sizes):11}",
                    flush=True,
                )
        stop.set()
        worker.join()
        ov.close()


OV = [sys.executable, "-m", "openviking_cli"]
KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
BENCHMARKS = {
    "small": lambda: warm_find(1000, 15),
    "large": lambda: warm_find(100_000, 50),
    **{each.__name__: each for each in (contention, sync, pickup, soak)},
}

if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        BENCHMARKS[name]()
