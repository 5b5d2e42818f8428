"""The daily limit on tokens: work pauses at it, and goes on by itself after it."""

import sqlite3
import time
from contextlib import closing

import pytest

from openviking import LightClient, OpenViking
from tests.helpers import chat, files_holding, learn, query, take_inbox, user, write_sessions


def spent(server):
    return sum(len(str(each.body["messages"])) for each in server.requests) / 4


def next_day(workspace):
    with closing(sqlite3.connect(workspace / ".ledger/ledger.db")) as db, db:
        db.execute("UPDATE meta SET value = '[1, 999999]' WHERE key = 'spent'")
        db.execute("UPDATE tasks SET retry_at = 1 WHERE paused")
    (workspace / ".inbox/alarm").write_text("1")


@pytest.mark.usefixtures("both_back_ends")
def test_an_import_stops_at_the_limit_and_goes_on_once_it_is_raised(open_llm, server, tmp_path):
    history = write_sessions(tmp_path / "a.jsonl", [chat(f"tool_{n}") for n in range(16)])
    with open_llm(daily_tokens=12_000) as ov:
        report = ov.import_transcripts(history)
        assert (report.failed, report.pending > 6, 0 < spent(server) <= 12_000) == (0, True, True)
        assert "paused until" in report.notices[0]
        (notice,) = ov.status().notices
        assert "paused until" in notice and "vlm.daily_tokens" in notice
    with open_llm(daily_tokens=1_000_000) as ov:
        assert {task.wait().status for task in ov.retry()} == {"completed"}
        assert (ov.status().pending, ov.status().trajectories) == (0, 16)


def test_the_limit_is_the_workspace_s_and_the_next_hook_resumes_the_work(
    open_llm, server, workspace
):
    with open_llm(daily_tokens=5000) as earlier:
        learn(earlier, "a", chat("f"))
    ov = open_llm(daily_tokens=100)
    calls = len(server.requests)
    info = learn(ov, "b", chat("g")).info()
    assert (info.status, info.paused, info.cause) == ("pending", True, "daily_limit")
    ((until,),) = query(workspace, "SELECT max(retry_at) FROM tasks")
    assert (until % 86_400, 0 < until - time.time() <= 86_400) == (0, True)
    assert (len(server.requests), LightClient(workspace)._needs_worker(workspace)) == (calls, False)

    # Its own worker, with the lower limit, could take the task first.
    ov.close(wait=False)
    next_day(workspace)
    assert LightClient(workspace)._needs_worker(workspace)
    with open_llm(daily_tokens=50_000) as worker:
        take_inbox(worker)
    assert open_llm().status().pending == 0


def test_a_stopped_import_does_not_resume_by_itself(open_llm, workspace, tmp_path):
    ov = open_llm(daily_tokens=100)
    ov.import_transcripts(write_sessions(tmp_path / "a.jsonl", [chat("f"), chat("g")]))
    assert ov.stop_imports() == 2
    next_day(workspace)
    take_inbox(ov)
    assert (ov.status().paused, "was stopped" in ov.status().notices[0]) == (2, True)


LONG = [user(f"Case {n} of zanzibar: " + "a parcel went astray. " * 40) for n in range(40)]


def test_a_session_larger_than_the_limit_is_read_over_several_days_each_part_once(
    server, workspace
):
    with OpenViking(workspace, config=server.config(daily_tokens=7000, context_tokens=4000)) as ov:
        task = learn(ov, "a", LONG)
        days = 1
        while task.status != "completed" and days < 30:
            next_day(workspace)
            take_inbox(ov)
            task = ov.task(task.id).wait()
            days += 1
    read = "".join(each.text for each in server.requests if each.kind == "extraction")
    assert (task.status, days > 2) == ("completed", True)
    assert {read.count(f"] user: Case {n} of") for n in range(40)} == {1}
    assert query(workspace, "SELECT progress FROM tasks") == [(None,)]


def test_a_forget_erases_what_a_paused_extraction_had_read(server, workspace):
    with OpenViking(workspace, config=server.config(daily_tokens=7000, context_tokens=4000)) as ov:
        learn(ov, "a", LONG)
        assert "zanzibar" in query(workspace, "SELECT progress FROM tasks")[0][0]
        ov.forget("a")
    assert files_holding(workspace, "zanzibar") == []
