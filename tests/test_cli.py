"""The `ov` command."""

import json
import os
import pty
import re
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

from openviking.testing import Response
from openviking_cli.main import main
from tests.helpers import EXAMPLES, KEYWORD_ONLY, chat, ov_command, write_config, write_sessions


@pytest.fixture
def ov(capsys, tmp_path, workspace, monkeypatch):
    """Runs a command, and returns its exit status, its stdout (parsed if JSON) and its stderr."""
    monkeypatch.setenv("OPENVIKING_WORKSPACE", str(workspace))
    monkeypatch.setenv(
        "OPENVIKING_CONFIG_FILE", str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY))
    )

    def run(*args):
        status = main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in args else out, err

    return run


def test_the_main_job_as_json(ov):
    status, report, _ = ov("import", EXAMPLES, "--json")
    counts = [
        report[k] for k in ("sessions", "already_imported", "tool_calls", "failed_tool_calls")
    ]
    assert (status, counts, report["skipped"], report["learner"]) == (
        0,
        [6, 0, 27, 6],
        [],
        "builtin",
    )
    again = ov("import", EXAMPLES, "--json")[1]
    assert (again["sessions"], again["already_imported"]) == (0, 6)
    state = ov("status", "--json")[1]
    assert (state["sessions"], state["pending"], state["failed"]) == (6, 0, 0)
    for kind, key in (
        ("session", "sessions"),
        ("trajectory", "trajectories"),
        ("experience", "experiences"),
    ):
        listed = ov("ls", "--kind", kind, "--json")[1]
        assert len(listed) == state[key]
        assert ov("show", listed[0]["uri"], "--json")[1]["kind"] == kind
    hit = ov("find", "refund an order", "--json")[1][0]
    assert set(hit) == {"uri", "kind", "score", "content", "date", "explanation"}
    assert len(ov("show", hit["uri"], "--json")[1]["source_trajectories"]) == 2
    assert hit["uri"] in ov("recall", "refund an order", "--json")[1]["text"]
    _, listed, notice = ov("ls", "--project", "other", "--json")
    assert (listed, "'other'" in notice, "one of: default" in notice) == ([], True, True)


def test_the_main_job_as_text(ov):
    _, out, err = ov("import", EXAMPLES, "--only-successful", "--mode", "batch")
    for word in (
        "5 new, 1 left out",
        "trajectories",
        "cards",
        "calls",
        "tokens",
        "experience_batch",
    ):
        assert word in out
    assert "builtin learner" in err
    assert "## Approach" in ov("show", "viking://~/memories/experiences/refund_order.md")[1]
    assert (
        "[2] assistant: find_customer" in ov("show", ov("ls", "--kind", "archive")[1].split()[2])[1]
    )
    assert "refund_order" in ov("find", "refund")[1]
    assert "completed" in ov("tasks")[1]


@pytest.mark.parametrize(
    ("args", "status", "said"),
    [
        (["import", EXAMPLES, "--mode", "turbo"], 2, "per_trajectory, batch"),
        (["status", "--user", "../x"], 2, "slash"),
        (["status", "--config", "nowhere.conf"], 2, "nowhere.conf"),
        (["ls", "--kind", "cats"], 2, "experience, trajectory"),
        (["find"], 2, "QUERY"),
        (["show", "viking://~/memories/experiences/../../x.md"], 2, "not the URI"),
        (["show", "viking://~/memories/experiences/x.md"], 1, "does not exist"),
        (["show", "viking://user/eve/memories/experiences/x.md"], 1, "belongs to user"),
        (["retry", "nope"], 1, "no task"),
    ],
)
def test_errors_are_one_json_value_and_an_exit_status(ov, args, status, said):
    code, out, err = ov(*args, "--json")
    assert code == status
    assert said in out["error"]
    assert said in err


def test_stored_text_cannot_drive_the_terminal(ov, tmp_path):
    ov("import", write_sessions(tmp_path / "s.jsonl", [chat("f", "\x1b]0;title\x07 [bold]x")]))
    out = ov("show", "viking://~/sessions/s0/history/archive_001")[1]
    assert "\x1b" not in out
    assert "[bold]x" in out


def test_failures_are_listed_and_retried(ov, server, tmp_path):
    write_config(tmp_path / "ov.conf", server.config(max_retries=0))
    server.script = lambda r: None if r.kind == "extraction" else Response.error(429, "slow down")
    status, _, err = ov("import", EXAMPLES)
    assert (status, "6 failed" in err, "ov retry" in err) == (1, True, True)
    listed = ov("tasks", "--json")[1]
    assert {(t["status"], t["phase"], t["attempts"], t["cause"]) for t in listed} == {
        ("failed", "consolidate", 1, "rate_limit")
    }
    assert ov("retry")[0] == 1
    server.script = lambda request: None
    assert ov("retry", listed[0]["id"])[0] == 0
    assert ov("retry", "--json")[:2] == (
        0,
        {"retried": 5, "completed": 5, "failed": 0, "pending": 0},
    )


def test_init_writes_a_config_that_works_and_overwrites_nothing(ov, tmp_path, monkeypatch):
    path = tmp_path / "new" / "ov.conf"
    assert ov("init", "--config", path, "--workspace", tmp_path / 'my "data"')[0] == 0
    monkeypatch.delenv("OPENVIKING_WORKSPACE")
    assert ov("status", "--config", path, "--json")[1]["workspace"] == str(tmp_path / 'my "data"')
    path.write_text("# mine")
    assert (ov("init", "--config", path)[0], path.read_text()) == (2, "# mine")


def test_doctor_makes_one_call_each_and_names_the_fix(ov, server, tmp_path):
    dense = {"provider": "openai", "model": "m", "api_base": server.api_base}
    config = server.config(api_key="sk-very-secret") | {"embedding": {"dense": dense}}
    write_config(tmp_path / "ov.conf", config)
    status, out, _ = ov("doctor", "--json")
    assert (status, [c["name"] for c in out["checks"]]) == (
        0,
        ["config", "workspace", "llm", "embedder"],
    )
    assert (len(server.requests), len(server.embedding_inputs)) == (1, 1)

    server.script = lambda request: Response.error(401, "bad key sk-very-secret")
    dense["api_base"] += "/wrong"
    write_config(tmp_path / "ov.conf", config)
    status, out, err = ov("doctor", "--workspace", tmp_path / "ov.conf")
    assert (status, out.count("FAILED")) == (1, 3)
    assert all(fix in out for fix in ("vlm.api_key", "[embedding.dense]", "writable folder"))
    assert "very-secret" not in out + err
    assert ov("doctor", "--config", "nowhere.conf")[0] == 2


@pytest.mark.slow
def test_help_loads_no_third_party_module_and_no_client():
    code = """
import atexit, sys
before = set(sys.modules)
atexit.register(lambda: print(*set(sys.modules) - before, file=sys.stderr))
import openviking_cli.__main__
"""
    command = [sys.executable, "-c", code, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = set(done.stderr.split())
    packages = {name.partition(".")[0] for name in loaded}
    assert "recall" in done.stdout
    assert packages - sys.stdlib_module_names == {"openviking", "openviking_cli"}
    assert not loaded & {"openviking.client", "openviking.results"}


@pytest.mark.slow
def test_a_terminal_gets_a_progress_bar_that_goes_away(ov, tmp_path):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    with subprocess.Popen(ov_command("import", EXAMPLES), stdout=subprocess.DEVNULL, stderr=theirs):
        os.close(theirs)
        shown = b""
        # Linux ends a terminal with an error.
        with suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert re.search(rb"files, 6 sessions.*\r +\rThese cards", shown)
