"""Identity, projects, control and bad input in an import."""

import json
import os
import signal
import subprocess
import threading

import pytest

from openviking import OpenViking, project_for
from openviking.testing import Response
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    agent,
    chat,
    everything_stored,
    kinds,
    learn,
    lessons,
    ov_command,
    run_ov,
    tool,
    until,
    user,
    write_config,
    write_sessions,
)
from tests.samples import (
    SAMPLES,
    atif,
    chat_messages,
    claude,
    codex,
    responses_items,
    tau2_run,
    write_lines,
)


def counts(report):
    return report.sessions, report.already_imported, report.user_turns, report.tool_calls


def archives(ov):
    return [ov.show(entry.uri).content for entry in ov.ls("archive")]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_second_import_adds_nothing_whatever_the_name_or_the_timestamps(builtin, tmp_path, name):
    assert counts(builtin.import_transcripts(write_lines(tmp_path / "a.jsonl", SAMPLES[name]))) == (
        1,
        0,
        1,
        2,
    )
    before = archives(builtin)
    redated = json.loads(json.dumps(SAMPLES[name]).replace("2025-03-01", "2025-04-02"))
    assert counts(builtin.import_transcripts(write_lines(tmp_path / "b.json", redated))) == (
        0,
        1,
        0,
        0,
    )
    assert archives(builtin) == before


@pytest.mark.parametrize("name", ["claude-code", "codex", "copilot-cli", "openai-chat"])
def test_a_transcript_that_grows_line_by_line_adds_only_its_tail(builtin, tmp_path, name):
    records, path = SAMPLES[name], tmp_path / "a.jsonl"
    reports = [
        builtin.import_transcripts(write_lines(path, records[:n]))
        for n in range(1, len(records) + 1)
    ]
    assert [sum(counts(report)[n] for report in reports) for n in (2, 3)] == [1, 2]
    assert builtin.status().sessions == 1
    messages = "".join(text.partition("## Messages")[2] for text in archives(builtin))
    assert (messages.count("no module named"), messages.count("3 passed")) == (1, 1)


def test_a_long_session_goes_in_parts_and_the_part_size_changes_no_identity(
    builtin, tmp_path, monkeypatch
):
    messages = [message for n in range(12) for message in chat("ship_parcel", f"Case {n}")]
    path = write_lines(tmp_path / "a.jsonl", messages[:40])
    monkeypatch.setattr("openviking.transcripts.transcript.PART_CHARS", 5000)
    assert counts(builtin.import_transcripts(path)) == (1, 0, 10, 10)
    assert len(archives(builtin)) == 4
    monkeypatch.setattr("openviking.transcripts.transcript.PART_CHARS", 9000)
    assert counts(builtin.import_transcripts(write_lines(path, messages))) == (1, 0, 2, 2)
    assert builtin.status().sessions == 1


@pytest.mark.parametrize("order", [1, -1])
def test_sessions_that_open_alike_stay_apart(builtin, tmp_path, order):
    opening = [user("Hi"), agent("Hello!")]
    sessions = [opening, [*opening, user("Ship it")], [*opening, user("Refund it")]]
    paths = [
        write_lines(tmp_path / "chat.jsonl", sessions[::order]),
        *(write_lines(tmp_path / f"{n}.jsonl", codex(f"c{n}")) for n in range(2)),
        *(write_lines(tmp_path / f"s{n}.jsonl", claude(f"s{n}")) for n in range(2)),
    ]
    assert counts(builtin.import_transcripts(paths))[:3] == (7, 0, 9)
    assert counts(builtin.import_transcripts(paths))[:2] == (0, 7)


def test_a_resume_or_a_fork_adds_only_what_is_new_and_one_shared_record_proves_neither(
    builtin, tmp_path
):
    resumed = claude("s2", prefix="s1") + claude("s2", ask="More.")
    unrelated = claude("s3", prefix="s1")[:2] + claude("s3")[2:]
    fork = codex("c2", items=[*responses_items(), user("More.")], forked_from_id="c1")
    files = [claude(), resumed, unrelated, codex("c1"), fork]
    paths = [write_lines(tmp_path / f"{n}.jsonl", records) for n, records in enumerate(files)]
    found = [counts(builtin.import_transcripts(path)) for path in paths]
    assert found == [(1, 0, 1, 2)] * 4 + [(1, 0, 1, 0)]
    assert builtin.import_transcripts(paths).sessions == 0


def test_split_replies_are_one_message_and_source_dates_survive(builtin, tmp_path):
    undated = write_sessions(tmp_path / "undated.jsonl", [chat("ship_parcel")])
    os.utime(undated, (1_700_000_000, 1_700_000_000))
    builtin.import_transcripts([write_lines(tmp_path / "a.jsonl", claude()), undated])
    assert "[2] assistant: On it.\nBash(" in archives(builtin)[0]
    tests, parcel, _ = (builtin.show(entry.uri).content for entry in builtin.ls("trajectory"))
    assert "2025-03-01T10:00" in tests
    assert "2023-11-14" in parcel


def test_what_the_agent_read_from_this_memory_is_left_out(builtin, tmp_path, workspace):
    reads = [
        *tool("mcp__openviking__find", None, "OLD-LESSON"),
        *tool("bash", {"command": "ov show x"}, "OLD-LESSON"),
    ]
    builtin.import_transcripts(write_sessions(tmp_path / "a.jsonl", [[user("Hi"), *reads]]))
    assert b"OLD-LESSON" not in everything_stored(workspace)


@pytest.mark.slow
def test_each_repository_is_one_project(tmp_path, home, workspace, monkeypatch):
    def git(*args):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
        subprocess.run(["git", *identity, *map(str, args)], check=True, capture_output=True)

    app, web, tree, other = (tmp_path / name for name in ("a/app", "a/app/web", "a/tree", "b/app"))
    for repository in (app, other):
        git("init", repository)
    web.mkdir()
    git("-C", app, "commit", "--allow-empty", "-m", "first")
    git("-C", app, "worktree", "add", tree)
    for number, folder in enumerate((app, web, tree, app / "since/deleted", other)):
        write_lines(home / f".claude/projects/p{number}/s.jsonl", claude(f"s{number}", folder))
    write_lines(tmp_path / "codex/sessions/2025/03/01/rollout-1.jsonl", codex(cwd=web))
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    flags = [
        "--workspace",
        workspace,
        "--config",
        write_config(tmp_path / "c", KEYWORD_ONLY),
        "--json",
    ]
    report = json.loads(run_ov("import", "claude-code", "codex", *flags).stdout)
    assert report["projects"] == {project_for(app): 5, project_for(other): 1}
    assert json.loads(run_ov("status", "--project", ".", *flags, cwd=tree).stdout)["sessions"] == 5
    report = json.loads(run_ov("import", "claude-code", "--project", "all", *flags).stdout)
    assert report["projects"] == {"all": 5}


def test_files_that_belong_to_a_source_are_followed_but_only_inside_the_folder(builtin, tmp_path):
    inside = tmp_path / "in"
    write_lines(inside / "results.json", [{"info": {}, "tasks": []}])
    write_lines(inside / "simulations/1.json", [tau2_run()])
    write_lines(inside / "first.json", [atif(continued_trajectory_ref="second.json")])
    write_lines(
        inside / "second.json", [atif(session_id="a2", continued_trajectory_ref="../out.json")]
    )
    write_lines(tmp_path / "out.json", [atif(session_id="outside")])
    write_lines(inside / "s1.jsonl", claude())
    subagent = [record | {"isSidechain": True, "agentId": "x"} for record in claude(prefix="x")]
    write_lines(inside / "s1/subagents/agent-x.jsonl", subagent)
    report = builtin.import_transcripts(
        inside / name for name in ("results.json", "first.json", "s1.jsonl")
    )
    found = {entry.uri.rpartition("/")[2] for entry in builtin.ls("session")}
    assert found == {"run1", "a1", "a2", "s1", "s1-agent-x"}
    (skipped,) = report.skipped
    assert "../out.json" in skipped["reason"]


@pytest.mark.slow
def test_one_bad_file_never_stops_the_rest(tmp_path, workspace):
    folder = tmp_path / "in"
    write_lines(folder / "b.jsonl", claude())
    (folder / "a.json").write_text('{\n"messages": oops}')
    (folder / "empty.jsonl").touch()
    flags = ["--workspace", workspace, "--config", write_config(tmp_path / "c", KEYWORD_ONLY)]
    piped = json.dumps(chat_messages())
    done = run_ov("import", folder, tmp_path / "missing", "-", "--json", *flags, input=piped)
    report = json.loads(done.stdout)
    assert (done.returncode, report["sessions"], report["completed"]) == (1, 2, 2)
    assert [(s["path"], s["line"]) for s in report["skipped"]] == [
        (str(folder / "a.json"), 2),
        (str(tmp_path / "missing"), None),
    ]
    assert "a.json:2: it is not JSON" in done.stderr
    assert "empty.jsonl: it is empty" in done.stderr
    assert run_ov("import", folder / "b.jsonl", "--format", "codex", *flags).returncode == 1
    assert run_ov("import", folder, "--format", "csv", *flags).returncode == 2


def test_a_dry_run_counts_as_the_real_one_does_and_writes_nothing(
    open_llm, server, tmp_path, workspace
):
    path = write_sessions(tmp_path / "a.jsonl", [chat(f"f{n}") for n in range(10)])
    copy = tmp_path / "copy.jsonl"
    copy.write_text(path.read_text())
    ov = open_llm()
    dry = ov.import_transcripts([path, copy], dry_run=True)
    assert (workspace.exists(), server.requests) == (False, [])
    batch = ov.import_transcripts(path, dry_run=True, mode="batch")
    assert dry.estimate["calls"] > batch.estimate["calls"] > 10
    assert dry.estimate["input_tokens"] > batch.estimate["input_tokens"] > 0
    assert counts(dry) == counts(ov.import_transcripts([path, copy])) == (10, 10, 10, 10)
    again = ov.import_transcripts(path, dry_run=True)
    assert (counts(again), again.estimate["calls"]) == ((0, 10, 0, 0), 0)


def test_since_limit_and_no_wait(open_llm, server, tmp_path):
    sessions = [chat("f", f"Month {n}", created_at=f"2025-0{n}-15") for n in range(1, 8)]
    path, ov = write_sessions(tmp_path / "a.jsonl", sessions), open_llm()
    report = ov.import_transcripts(path, since="1 March 2025", limit=2, wait=False)
    assert (report.sessions, report.too_old, report.pending, server.requests) == (2, 2, 2, [])
    assert ov.import_transcripts(path, since="2025-03-01", limit=3).completed == 3
    assert ov.import_transcripts(path, since="2025-03-01", limit=3).sessions == 2
    assert all(task.bulk for task in ov.tasks())


def test_the_limit_and_the_estimate_cover_work_that_an_earlier_import_left(open_llm, tmp_path):
    path, ov = write_sessions(tmp_path / "a.jsonl", [chat(f"f{n}") for n in range(5)]), open_llm()
    first = ov.import_transcripts(path, dry_run=True).estimate
    ov.import_transcripts(path, wait=False)
    ov.stop_imports()
    assert ov.import_transcripts(path, dry_run=True).estimate == first
    assert (ov.import_transcripts(path, limit=2).completed, ov.status().paused) == (2, 3)


def test_a_stop_releases_everyone_who_waits_for_the_import_s_tasks(open_llm, server, tmp_path):
    server.script = lambda request: Response(delay=10 * PATIENCE)
    ov = open_llm()
    ov.import_transcripts(write_sessions(tmp_path / "a.jsonl", [chat("f")]), wait=False)
    (task,) = ov.retry()
    until(lambda: server.requests)
    open_llm().stop_imports()
    assert task.wait(PATIENCE).info().paused


def test_a_live_commit_takes_its_session_s_imported_part_along(open_llm, server, tmp_path):
    ov = open_llm(max_concurrent=1)
    sessions = [chat("f", f"Bulk {n}") for n in range(4)]
    ov.import_transcripts(write_sessions(tmp_path / "a.jsonl", sessions), wait=False)
    learn(ov, "s3", chat("ship_parcel", "Live"))
    asked = [request.text for request in server.requests if request.kind == "extraction"]
    assert ("user: Bulk 3" in asked[0], "user: Live" in asked[1]) == (True, True)


def test_a_live_commit_goes_ahead_of_an_import_whose_calls_hang(open_llm, server, tmp_path):
    server.script = lambda request: (
        Response(delay=10 * PATIENCE) if "Bulk" in request.text else None
    )
    ov, reports = open_llm(max_concurrent=4), []
    path = write_sessions(tmp_path / "a.jsonl", [chat("f", f"Bulk {n}") for n in range(20)])
    importing = threading.Thread(target=lambda: reports.append(ov.import_transcripts(path)))
    importing.start()
    until(lambda: len(server.requests) == 3 and ov.status().sessions == 20)
    assert learn(open_llm(), "live", chat("ship_parcel")).status == "completed"
    assert ov.stop_imports() == 20
    importing.join(PATIENCE)
    assert (reports[0].stage, reports[0].pending) == ("stopped", 20)


@pytest.mark.slow
@pytest.mark.parametrize(("how", "hanging"), [("ov stop", "extraction"), ("ctrl-c", "single")])
def test_a_stopped_import_is_paused_for_everyone_and_goes_on_when_run_again(
    open_llm, server, tmp_path, workspace, how, hanging
):
    server.script = lambda request: (
        Response(delay=10 * PATIENCE) if request.kind == hanging else None
    )
    path = write_sessions(
        tmp_path / "a.jsonl", [chat("ship_parcel", f"Bulk {n}") for n in range(6)]
    )
    flags = [
        "--workspace",
        workspace,
        "--config",
        write_config(tmp_path / "c", server.config()),
        "--json",
    ]
    ov = open_llm()
    with subprocess.Popen(ov_command("import", path, *flags), stdout=subprocess.PIPE) as process:
        until(lambda: hanging in kinds(server) and ov.status().sessions == 6)
        if how == "ctrl-c":
            process.send_signal(signal.SIGINT)
        else:
            assert json.loads(run_ov("stop", *flags).stdout) == {"paused": 6}
        assert json.loads(process.communicate(timeout=PATIENCE)[0])["stage"] == "stopped"
    assert process.returncode == 1

    server.script, server.requests[:] = lambda request: None, []
    learn(ov, "live", chat("reset_password"))
    assert ov.retry() == []
    ov.close()
    assert kinds(server) == ["extraction", "single"]
    assert (ov.status().pending, ov.status().paused) == (6, 6)
    assert run_ov("import", path, *flags).returncode == 0
    assert (ov.status().pending, ov.status().trajectories) == (0, 7)


@pytest.mark.slow
def test_a_worker_cancels_a_stopped_import_s_calls_and_stays_up(
    open_llm, server, tmp_path, workspace
):
    server.script = lambda request: (
        Response(delay=10 * PATIENCE) if "Bulk" in request.text else None
    )
    config = write_config(tmp_path / "c", server.config(max_concurrent=1))
    ov = open_llm()
    ov.import_transcripts(write_sessions(tmp_path / "a.jsonl", [chat("f", "Bulk")]), wait=False)
    with subprocess.Popen(
        ov_command("worker", "--workspace", workspace, "--config", config)
    ) as worker:
        try:
            until(lambda: server.requests)
            ov.stop_imports()
            # The worker's only call was the import's, so this finishes only once it is cancelled.
            assert learn(ov, "live", chat("ship_parcel")).status == "completed"
            server.script = lambda request: None
            assert [task.wait(PATIENCE).status for task in ov.retry(paused=True)] == ["completed"]
            assert worker.poll() is None
        finally:
            worker.terminate()


@pytest.mark.slow
def test_a_stop_ends_an_import_that_is_waiting_on_its_source(builtin, tmp_path, workspace):
    command = ov_command(
        "import",
        "-",
        "--workspace",
        workspace,
        "--config",
        write_config(tmp_path / "c", KEYWORD_ONLY),
    )
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        process.stdin.write(json.dumps({"messages": chat("ship_parcel")}).encode() + b"\n")
        process.stdin.flush()
        until(lambda: builtin.status().experiences)
        builtin.stop_imports()
        assert process.wait(PATIENCE) == 1


def test_a_refusal_with_a_reason_becomes_a_lesson(data, builtin):
    builtin.import_transcripts(data / "transcripts/claude-code/recorder.jsonl")
    lesson = "The user refused `npm install`, and said “use pnpm”."
    assert lesson in lessons(builtin, "install_dependencies")


@pytest.mark.slow
def test_two_imports_of_one_file_at_once_add_it_once(tmp_path, workspace):
    path = write_sessions(
        tmp_path / "a.jsonl", [chat("ship_parcel", f"Case {n}") for n in range(30)]
    )
    config = write_config(tmp_path / "c", KEYWORD_ONLY)
    command = ov_command("import", path, "--workspace", workspace, "--config", config)
    assert [p.wait(PATIENCE) for p in [subprocess.Popen(command) for _ in range(2)]] == [0, 0]
    status = OpenViking(workspace).status()
    assert (status.sessions, status.trajectories, status.pending) == (30, 30, 0)
