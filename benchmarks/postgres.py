"""Many workers on one PostgreSQL. Usage: python -m benchmarks.postgres FILE NAME...

NAME is chaos, scaling, cost or search. FILE has τ-bench transcripts. It needs `make postgres`.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from sqlalchemy import text

from benchmarks import search as words
from benchmarks.tau2 import workload
from benchmarks.tau2.workload import Script, endpoint, numbered
from openviking import OpenViking
from openviking.domain.entries import Filter
from openviking.index.embedders import LocalEmbedder, unit
from openviking.index.position import Position
from openviking.index.vector_file import Row
from openviking.store.db import schema
from openviking.store.db.rows import insert
from openviking.store.scopes import ensure_scope
from tests.postgres import Postgres, sql

_DONE = "SELECT count(*) FROM tasks WHERE status = 'completed'"


def load(config: dict[str, Any], file: Path, sessions: int, scopes: int, *, live: bool) -> None:
    """Stored and owed, with no worker yet."""
    samples = workload.sessions(file)
    with tempfile.TemporaryDirectory() as folder:
        for scope in range(scopes):
            numbers = range(scope, sessions, scopes)
            lines = ({"id": f"s{n}", "messages": numbered(samples[n % 21], n)} for n in numbers)
            (source := Path(folder, "s.jsonl")).write_text("\n".join(map(json.dumps, lines)))
            with OpenViking(config=config, project=f"p{scope}") as ov:
                ov.import_transcripts(source, wait=False)
    if live:
        sql(config["storage"]["database_url"], "UPDATE tasks SET bulk = false")


@contextmanager
def workers(config: dict[str, Any], count: int) -> Iterator[list[subprocess.Popen[bytes]]]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "ov.conf")).write_text(json.dumps(config))
        command = [*words.OV, "worker", "--config", str(path), "--workspace", folder]
        running = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(count)]
        try:
            yield running
        finally:
            for worker in running:
                worker.kill()
                worker.wait()


def wait_until(url: str, done: int) -> float:
    while sql(url, _DONE)[0][0] < done:
        time.sleep(0.2)
    return time.monotonic()


def chaos(file: Path) -> None:
    luck = random.Random(0)
    with Postgres() as postgres, endpoint(Script(delay=0.05)) as model:
        config = model.config | {"storage": {"database_url": (url := postgres.new_database())}}
        config["vlm"] |= {"max_concurrent": 4}
        load(config, file, 1000, 40, live=False)
        resumed = []
        with workers(config, 4) as running:
            for done in range(100, 1000, 100):
                wait_until(url, done)
                print(f"{done} at {time.strftime('%X')}", file=sys.stderr)
                if done % 300 == 0:
                    postgres.crash()
                    postgres.start()
                    continue
                doing = "SELECT id FROM procrastinate_jobs WHERE status = 'doing' AND worker_id IN "
                silent = "(SELECT id FROM procrastinate_workers "
                silent += "WHERE last_heartbeat < now() - interval '2.5s')"
                victim = running.pop(luck.randrange(4))
                victim.kill()
                killed = time.monotonic()
                victim.wait()
                running.append(subprocess.Popen(victim.args, stderr=subprocess.DEVNULL))
                time.sleep(3)
                while sql(url, doing + silent):
                    time.sleep(0.1)
                resumed.append(time.monotonic() - killed)
            wait_until(url, 1000)
        counts = {
            "completed tasks": _DONE,
            "trajectories": "SELECT count(*) FROM trajectories",
            "cited once": "SELECT count(*) FROM (SELECT FROM revision_trajectories "
            "WHERE role = 'source' GROUP BY trajectory_id HAVING count(*) = 1) once",
            "indexed": "SELECT count(*) FROM search_entries JOIN trajectories USING (id)",
        }
        found = {name: sql(url, query)[0][0] for name, query in counts.items()}
    print(f"{len(resumed)} kills, 3 crashes of PostgreSQL: {found}")
    print(f"a dead worker's jobs were queued again within {max(resumed):.1f} s (target 15)")
    assert list(found.values()) == [1000, 2000, 2000, 2000]


def scaling(file: Path) -> None:
    rates = []
    with Postgres() as postgres, endpoint(Script(delay=1)) as model:
        for count in (1, 4):
            config = model.config | {"storage": {"database_url": (url := postgres.new_database())}}
            config["vlm"] |= {"max_concurrent": 4}
            load(config, file, 64 * count, 16 * count, live=True)
            with workers(config, count):
                # The middle of the run, in which every worker is up and has work.
                wait_until(url, 12 * count)
                calls, started = model.calls, time.monotonic()
                seconds = wait_until(url, 48 * count) - started
                rates.append((36 * count / seconds, (model.calls - calls) / seconds))
            print(f"{count}: {rates[-1][0]:.2f} sessions and {rates[-1][1]:.1f} calls a second")
    sessions, calls = (four / one for one, four in zip(*rates, strict=True))
    print(f"4 against 1: {sessions:.2f} times the sessions (target 3.4), {calls:.2f} the calls")


def cost(file: Path) -> None:
    """What one session takes of the write lock, the processors and the disk."""
    samples, sessions, held = workload.sessions(file), 200, [0.0]
    with Postgres() as postgres, endpoint(Script(delay=0)) as model:
        config = model.config | {"storage": {"database_url": (url := postgres.new_database())}}
        with OpenViking(
            config=config | {"memory": {"agent_experience_consolidation_mode": "batch"}}
        ) as ov:
            write = ov._engine.ledger.write

            @contextmanager
            def timed(*args: Any, **options: Any) -> Iterator[Any]:
                with write(*args, **options) as db:
                    started = time.perf_counter()
                    yield db
                held[0] += time.perf_counter() - started

            ov._engine.ledger.write = timed
            ov.status()
            size = "SELECT pg_database_size(current_database())"
            empty, cpu, tasks = sql(url, size)[0][0], time.process_time(), []
            for number in range(sessions):
                (session := ov.session(f"s{number}")).add_messages(
                    numbered(samples[number % 21], number)
                )
                tasks.append(session.commit("success"))
            assert {task.wait().status for task in tasks} == {"completed"}
            cpu, grown = time.process_time() - cpu, sql(url, size)[0][0] - empty
    print(
        f"a session in batch mode: {held[0] / sessions * 1000:.0f} ms of the write lock, "
        f"{cpu / sessions * 1000:.0f} ms of a worker's processor, {grown / sessions / 1000:.0f} kB"
    )


def search(file: Path, count: int = 100_000) -> None:
    """Each card's vector is the centroid of three of the model's vectors for real sentences."""
    said = (
        m.get("content") or ""
        for run in json.loads(file.read_bytes())
        for m in run["traj"]
        if m["role"] != "tool"
    )
    sentences = sorted(
        {s for each in said for s in re.split(r"(?<=[.?!])\s+", each) if 30 < len(s) < 150}
    )
    random.Random(0).shuffle(sentences)
    model, luck = LocalEmbedder(), np.random.default_rng(0)
    real = np.array([model.embed_query(each) for each in sentences[:2700]])
    vectors = np.array([unit(real[luck.choice(2500, 3)].mean(axis=0)) for _ in range(count)])
    with Postgres("shared_buffers=1GB", "maintenance_work_mem=1GB") as postgres:
        config = {"storage": {"database_url": (url := postgres.new_database())}}
        with OpenViking(config=config) as ov:
            _fill(ov, url, vectors)
            median, p95 = words.latencies(ov, 300)
            index, position = ov._engine.index, Position.of(ov._engine.ledger)
            state = index.vectors().state(position, index.keyword.state(position).build)
            partition = index.vectors().partition(state, 1, "experience")
            recalls = [
                len(
                    {*(np.argsort(vectors @ query)[-10:] + 1)}
                    & _best(partition.nearest(query, Filter(), 20, ()))
                )
                / 10
                for query in real[2500:]
            ]
    print(f"find at {count:,}: median {median:.1f} ms, p95 {p95:.1f} ms (target 50)")
    print(f"recall@10 against exact search: {statistics.mean(recalls):.3f} (target 0.95)")


def _best(cosines: dict[int, float]) -> set[int]:
    return set(sorted(cosines, key=cosines.get)[-10:])


def _fill(ov: OpenViking, url: str, vectors: Any) -> None:
    """Rows are loaded first and indexed afterwards, as `pg_restore` does."""
    ledger, index, luck = ov._engine.ledger, ov._engine.index, random.Random(1)
    index.keyword.catch_up()
    sql(url, "DROP INDEX search_entries_terms_idx")
    for start in range(0, len(vectors), 1000):
        rows = [
            {
                "kind": "experience",
                "name": f"{words.WORDS[n % 5000]}_{n}",
                "change": n + 1,
                "cues": "[]",
                "dirty": False,
            }
            | {
                "content": "## Approach\n\n"
                + "".join(f"- {words.text(luck, 14)}\n" for _ in range(7))
            }
            for n in range(start, start + 1000)
        ]
        with ledger.write() as db:
            scope_id = ensure_scope(db, ov._engine.scope)
            insert(db, schema.documents, [row | {"scope_id": scope_id} for row in rows])
    sql(url, f"INSERT INTO tallies VALUES ('change', {len(vectors)})")
    index.keyword.catch_up()
    sql(url, "CREATE INDEX ON search_entries USING gin (terms) WITH (fastupdate = off)")
    position, store = Position.of(ledger), index.vectors()._file
    index.vectors()._prepared(position, index.keyword.state(position).build)
    for start in range(0, len(vectors), 1000):
        rows = [
            Row(n + 1, 1, "experience", n + 1, 0, 0, vectors[n].tobytes())
            for n in range(start, start + 1000)
        ]
        store.put(rows, {}, store.state(), start + 1000)
    with ledger.aside() as db:
        db.execute(text(f"UPDATE {store._table}_state SET size = {vectors[0].nbytes}"))
        store.build_hnsw(db, vectors[0].nbytes)
    sql(url, "VACUUM ANALYZE")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for name in sys.argv[2:]:
        {each.__name__: each for each in (chaos, scaling, cost, search)}[name](Path(sys.argv[1]))
