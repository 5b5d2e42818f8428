"""What only many machines have: jobs, dead and paused workers, and the move there and back."""

import asyncio
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest
from procrastinate.manager import JobManager

from openviking import ConfigError, OpenViking, WorkspaceError
from openviking.store.db.postgres import lock_key
from openviking.testing import Response
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    card,
    card_file,
    chat,
    found,
    learn,
    lessons,
    lineage,
    ov_command,
    until,
    working,
    write_config,
    write_sessions,
)
from tests.postgres import PASSWORD, sql


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def client(url, config=KEYWORD_ONLY, **scope):
    return OpenViking(config=config | {"storage": {"database_url": url}}, **scope)


def test_processes_that_start_at_once_make_one_schema(url, home):
    def start(number):
        with client(url) as ov:
            ov.session(f"s{number}").add_messages(chat("f"))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(start, range(6)))
    assert sql(url, "SELECT count(*) FROM sessions") == [(6,)] and not home.exists()
    sql(url, "UPDATE meta SET value = '99' WHERE key = 'format'")
    with pytest.raises(WorkspaceError, match="format version 99"), client(url) as ov:
        ov.status()


def test_each_failure_to_connect_names_its_fix_and_no_password(postgres, url):
    sql(url, f"CREATE ROLE plain LOGIN PASSWORD '{PASSWORD}'")
    fixes = {
        url.replace(str(postgres.port), "1", 1): "up and reachable",
        url.replace(PASSWORD, f"{PASSWORD}-2"): "Check the user and the password",
        postgres.url("missing"): "createdb",
        url.replace("//ov:", "//plain:"): "CREATE EXTENSION vector",
        url.replace(PASSWORD, f"{PASSWORD}@x"): "%40",
        url.replace("postgresql", "mysql"): "must be like postgresql://",
    }
    for wrong, fix in fixes.items():
        with pytest.raises((WorkspaceError, ConfigError)) as refusal, client(wrong) as ov:
            ov.status()
        assert fix in str(refusal.value) and PASSWORD not in str(refusal.value)


def test_a_workspace_moves_there_and_back_with_its_history_and_hand_edits(url, builtin, tmp_path):
    builtin.import_transcripts(EXAMPLES)
    builtin.export(tmp_path / "one")
    with client(url) as ov:
        ov.import_transcripts(tmp_path / "one")
        assert (lineage(ov), found(ov, "refund")) == (lineage(builtin), found(builtin, "refund"))
        learn(ov, "more", chat("refund_order"))
        ov.export(tmp_path / "two")
        history = ov.history("refund_order")
    file = card_file(tmp_path / "two", "refund_order")
    file.write_text(file.read_text() + "- Mine.\n")
    with OpenViking(tmp_path / "back", config=KEYWORD_ONLY) as ov:
        ov.import_transcripts(tmp_path / "two")
        assert ov.history("refund_order")[1:] == history and "Mine." in lessons(ov, "refund_order")


@pytest.mark.slow
def test_a_paused_worker_s_job_goes_on_elsewhere_and_its_late_answer_is_dropped(
    url, server, tmp_path, monkeypatch
):
    monkeypatch.setattr("openviking.worker.distributed.DEAD_SECONDS", 2)
    config, asked = (
        server.config(max_retries=0) | {"storage": {"database_url": url}},
        threading.Event(),
    )
    paused = threading.Event()

    def script(request):
        if request.kind == "single" and not asked.is_set():
            asked.set()
            paused.wait(PATIENCE)
            return Response.error(400, "A late failure.")
        return None

    server.script = script
    with client(url, config) as ov:
        ov.import_transcripts(
            write_sessions(tmp_path / "s.jsonl", [chat("ship_parcel")]), wait=False
        )
        command = ov_command("worker", "--config", write_config(tmp_path / "ov.conf", config))
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as worker:
            try:
                assert asked.wait(PATIENCE)
                worker.send_signal(signal.SIGSTOP)
                paused.set()
                (task,) = ov.retry()
                assert task.wait(PATIENCE).status == "completed"
                ov.close()
                worker.send_signal(signal.SIGCONT)
                with client(url, config) as again:
                    again.import_transcripts(
                        write_sessions(tmp_path / "t.jsonl", [chat("pay_bill")]), wait=False
                    )
                    until(lambda: again.status().pending == 0)
                    assert [(each.status, each.error) for each in again.tasks()] == [
                        ("completed", None)
                    ] * 2
                    assert len(again.history("ship_parcel")) == 1
            finally:
                worker.kill()


def test_lost_jobs_and_broken_connections_change_nothing(url, server, tmp_path):
    source = write_sessions(
        tmp_path / "s.jsonl", [chat("ship_parcel", f"Case {n}.") for n in range(6)]
    )

    def script(request):
        if len(server.requests) == 3:
            sql(url, "DELETE FROM procrastinate_jobs")
        if len(server.requests) == 8:
            ours = "datname = current_database() AND pid != pg_backend_pid()"
            sql(url, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {ours}")
            is_cut.set()

    server.script, is_cut = script, threading.Event()
    with client(url, server.config(max_concurrent=2)) as ov:
        ov.import_transcripts(source, wait=False)
        with working(ov):
            # Before the cut, this test's own connection could be among those that are broken.
            assert is_cut.wait(PATIENCE)
            completed = "SELECT count(*) FROM tasks WHERE status = 'completed'"
            until(lambda: sql(url, completed) == [(6,)])
        assert len(card(ov, "ship_parcel").source_trajectories) == ov.status().trajectories == 6


def test_a_client_that_stalls_inside_a_write_loses_the_lock(url, monkeypatch):
    monkeypatch.setattr("openviking.store.db.postgres.FROZEN_SECONDS", 1)
    with client(url) as ov, psycopg.connect(url) as stalled:
        ov.status()
        stalled.execute(f"SELECT pg_advisory_xact_lock({lock_key('ledger')})")
        assert learn(ov, "a", chat("ship_parcel")).status == "completed"
        with pytest.raises(psycopg.OperationalError):
            stalled.execute("SELECT 1")


def test_a_live_commit_and_another_account_go_ahead_of_a_long_import(
    url, server, tmp_path, monkeypatch
):
    monkeypatch.setattr("openviking.worker.distributed.TURN_SECONDS", 0)
    config, ended = server.config(max_concurrent=1), threading.Event()
    source = write_sessions(tmp_path / "s.jsonl", [chat("big_job", f"Case {n}.") for n in range(8)])
    for project in "abc":
        with client(url, config, account="big", project=project) as ov:
            ov.import_transcripts(source, wait=False)
    with client(url, config, account="small") as ov:
        ov.import_transcripts(write_sessions(tmp_path / "t.jsonl", [chat("small_job")]), wait=False)

        def script(request):
            ended.wait(0.1)

        server.script = script
        learn(ov, "live", chat("live_job"))
        before_live = sum("big" in request.text for request in server.requests)
        until(lambda: ov.status().pending == 0)
        before_small = sum("big" in request.text for request in server.requests)
        ended.set()
    assert before_live <= before_small < 24


def test_a_small_scope_keeps_its_results_beside_a_large_one(url, server, tmp_path, monkeypatch):
    monkeypatch.setattr("openviking.index.postgres_vectors.EXACT_UP_TO", 0)
    config = {"embedding": server.embedding()}
    for project, number in (("large", 40), ("small", 2)):
        (folder := tmp_path / project).mkdir()
        for each in range(number):
            (folder / f"{each}.md").write_text(
                f"Ship parcel {each}." + " Unlike the rest." * (number == 2)
            )
        with client(url, config, project=project) as ov:
            ov.import_transcripts(folder)
            hits = ov.find("ship parcel", kind="note", explain=True)
            assert len(hits) == min(number, 10) and all(hit.explanation.vector_rank for hit in hits)


def test_no_row_holds_a_forgotten_word(url, server):
    with client(url, {"embedding": server.embedding()}) as ov:
        learn(ov, "quokka", chat("feed_quokka"))
        ov.quiesce()
        ov.forget("quokka")
    tables = [
        name for (name,) in sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    ]
    holding = [t for t in tables if sql(url, f"SELECT 1 FROM {t} t WHERE t::text ILIKE '%quokka%'")]
    (passages,) = (name for name in tables if name.endswith("_passages"))
    assert (holding, sql(url, f"SELECT digest FROM {passages}")) == ([], [])


def test_a_client_closes_though_a_starting_worker_loses_its_cancellation(url, monkeypatch):
    is_starting, register = threading.Event(), JobManager.register_worker

    async def lose_a_cancellation(manager):
        is_starting.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        return await register(manager)

    monkeypatch.setattr(JobManager, "register_worker", lose_a_cancellation)
    ov = client(url)
    ov.session("a").add_messages(chat("ship_parcel"))
    ov.session("a").commit()
    assert is_starting.wait(PATIENCE)
    closing = threading.Thread(target=ov.close, kwargs={"wait": False}, daemon=True)
    closing.start()
    closing.join(PATIENCE)
    assert not closing.is_alive()
