"""Failures, races and damage lose nothing and double nothing."""

import os
import random
import resource
import signal
import subprocess
import sys
import threading

import pytest

from openviking import OpenViking, WorkspaceError
from openviking.testing import Response, ScriptedServer
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    ROOT,
    card,
    card_file,
    cards,
    chat,
    entry,
    extraction,
    kinds,
    learn,
    lessons,
    lineage,
    memory_figures,
    ov_command,
    replying,
    run_ov,
    until,
    write_config,
    write_sessions,
)

INTENTS = ["ship_parcel", "reset_password", "close_account"]
MODES = ["per_trajectory", "batch"]


def many_sessions(tmp_path, count):
    sessions = [chat(INTENTS[n % 3], f"Case {n}: {INTENTS[n % 3]}") for n in range(count)]
    return write_sessions(tmp_path / "sessions.jsonl", sessions)


@pytest.fixture(scope="module")
def clean_lineage(tmp_path_factory):
    """Of six sessions, with nothing in the way."""
    folder = tmp_path_factory.mktemp("clean")
    with ScriptedServer() as server, OpenViking(folder / "data", config=server.config()) as ov:
        ov.import_transcripts(many_sessions(folder, 6))
        return lineage(ov)


def test_retry_resumes_from_the_step_that_failed(open_llm, server):
    server.script = lambda r: Response.error(429, "slow down") if r.kind == "single" else None
    ov = open_llm()
    info = learn(ov, "a", chat("ship_parcel")).info()
    assert (info.status, info.phase, info.cause, info.attempts) == (
        "failed",
        "consolidate",
        "rate_limit",
        1,
    )
    server.script = lambda request: None
    (task,) = ov.retry(info.id)
    assert (task.wait().status, task.error, task.info().attempts) == ("completed", None, 2)
    assert kinds(server) == ["extraction", "single", "single"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("phase", ["extraction", "consolidation"])
def test_one_hopeless_archive_holds_up_no_other(open_llm, server, tmp_path, mode, phase):
    def script(request):
        if "Case 4:" in request.text and (request.kind == "extraction") == (phase == "extraction"):
            return Response.error(400, "content policy")
        return None

    server.script = script
    report = open_llm(mode).import_transcripts(many_sessions(tmp_path, 10))
    assert (report.completed, [failure["session"] for failure in report.failures]) == (9, ["s4"])


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_mixed_failures_end_as_a_clean_run_does(open_llm, server, tmp_path, mode):
    path = many_sessions(tmp_path, 20)
    clean = open_llm(mode, folder=tmp_path / "clean")
    clean.import_transcripts(path)
    chance = random.Random(7)
    faults = [
        Response.error(429, "slow down"),
        Response.error(500, "oops"),
        Response(None),
        Response("Sorry, no."),
        Response('{"experiences": [', finish_reason="length"),
        Response(body={"error": "overloaded"}),
        Response(drop=True),
    ]
    server.script = lambda request: chance.choice(faults) if chance.random() < 0.3 else None
    config = server.config(max_retries=0) | {
        "memory": {"agent_experience_consolidation_mode": mode}
    }
    flags = ["--workspace", tmp_path / "faulty", "--config", write_config(tmp_path / "c", config)]
    assert run_ov("import", path, *flags).returncode == 1
    assert run_ov("retry", *flags).returncode in (0, 1)
    server.script = lambda request: None
    assert run_ov("retry", *flags).returncode == 0
    assert lineage(open_llm(folder=tmp_path / "faulty")) == lineage(clean)


@pytest.mark.slow
def test_a_long_running_worker_drains_the_backlog_by_itself(open_llm, server, tmp_path, workspace):
    server.script = lambda request: Response.error(429, "slow down")
    ov = open_llm()
    assert ov.import_transcripts(many_sessions(tmp_path, 4)).failed == 4
    config = write_config(tmp_path / "c", server.config(max_retries=0))
    command = ov_command("worker", "--workspace", workspace, "--config", config)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as worker:
        try:
            until(lambda: all(task.attempts > 1 for task in ov.tasks()))
            server.script = lambda request: None
            until(lambda: len(ov.tasks("completed")) == 4)
        finally:
            worker.terminate()
    assert worker.returncode == 0


def test_a_task_waits_for_a_worker_that_has_its_learner(open_llm, server, workspace):
    server.script = lambda request: Response(delay=PATIENCE)
    ov = open_llm()
    ov.session("a").add_messages(chat("ship_parcel"))
    ov.session("a").commit()
    ov.close(wait=False)
    with OpenViking(workspace, config=KEYWORD_ONLY) as plain:
        learn(plain, "b", chat("reset_password"))
        assert plain.retry() == []
        assert cards(plain) == ["reset_password"]
        assert plain.status().pending == 1
        assert "llm learner" in plain.status().notices[0]


def test_reading_never_starts_learning(open_llm, server):
    server.script = lambda request: Response(delay=PATIENCE)
    ov = open_llm()
    ov.session("a").add_messages(chat("ship_parcel"))
    ov.session("a").commit()
    until(lambda: server.requests)
    ov.close(wait=False)
    with open_llm() as reader:
        assert (reader.find("ship"), reader.recall("ship").text, reader.ls()) == ([], "", [])
    assert [task.attempts for task in reader.tasks()] == [1]


@pytest.mark.slow
def test_a_kill_during_a_model_call_is_resumed_by_the_next_commit(
    open_llm, server, tmp_path, workspace
):
    server.script = lambda request: Response(delay=PATIENCE) if request.kind == "single" else None
    config = write_config(tmp_path / "c", server.config())
    command = ov_command(
        "import", many_sessions(tmp_path, 1), "--workspace", workspace, "--config", config
    )
    with subprocess.Popen(command) as process:
        until(lambda: "single" in kinds(server))
        process.kill()
    server.script = lambda request: None
    ov = open_llm()
    learn(ov, "new", chat("reset_password"))
    until(lambda: ov.status().pending == 0)
    assert (cards(ov), ov.status().trajectories) == (["reset_password", "ship_parcel"], 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "moment", "target"),
    [
        ("per_trajectory", "after", "store.work.transitions:create"),
        ("per_trajectory", "before", "store.work.transitions:start"),
        ("per_trajectory", "before", "store.sessions.sessions:set_summary"),
        ("per_trajectory", "after", "store.sessions.trajectories:add"),
        ("per_trajectory", "before", "store.work.owed_trajectories:load_owed"),
        ("per_trajectory", "after", "store.cards.cards:revise"),
        ("batch", "after", "store.cards.cards:revise"),
        ("batch", "after", "store.work.owed_trajectories:mark_done"),
        ("batch", "before", "store.files.folder:_write"),
        ("batch", "after", "store.files.folder:_write"),
        ("per_trajectory", "before", "store.cards.cards:mark_written"),
        ("per_trajectory", "before", "index.keyword:write_atomically"),
        ("batch", "after", "store.work.transitions:complete"),
    ],
)
def test_a_kill_at_each_step_boundary(
    open_llm, server, tmp_path, workspace, clean_lineage, mode, moment, target
):
    path = many_sessions(tmp_path, 6)
    config = write_config(tmp_path / "c", server.config())
    args = ["import", path, "--mode", mode, "--workspace", workspace, "--config", config]
    killer = [sys.executable, ROOT / "tests" / "die_at.py", moment, target, *args]
    assert subprocess.run(killer, timeout=PATIENCE).returncode == -signal.SIGKILL
    ov = open_llm(mode)
    ov.import_transcripts(path)
    assert (ov.status().pending, ov.status().failed) == (0, 0)
    assert lineage(ov) == clean_lineage
    for name in INTENTS:
        assert card_file(workspace, name).read_text().count("viking://") == 2
        assert not any(lesson["by_hand"] for lesson in card(ov, name).lessons)
        assert name in ov.find(name)[0].uri


@pytest.mark.slow
def test_eight_processes_on_three_cards_lose_no_edit(open_llm, server, tmp_path, workspace):
    def script(request):
        case = request.text.rpartition("Case ")[2].split(":")[0]
        if request.kind == "extraction":
            return None
        return {"experiences": [entry(name, f"Lesson of case {case}.") for name in INTENTS]}

    server.script = script
    config = write_config(tmp_path / "c", server.config() | {"memory": {"max_lessons": 200}})
    program = """if True:
        import sys
        from openviking import OpenViking
        from tests.helpers import chat
        with OpenViking(sys.argv[1], config=sys.argv[2]) as ov:
            tasks = []
            for n in range(int(sys.argv[3]), int(sys.argv[3]) + 5):
                ov.session(f"s{n}").add_messages(chat("ship_parcel", f"Case {n}: ship"))
                tasks.append(ov.session(f"s{n}").commit())
        assert {task.status for task in tasks} == {"completed"}
    """
    commands = ([sys.executable, "-c", program, workspace, config, str(n * 5)] for n in range(8))
    processes = [subprocess.Popen(command, cwd=ROOT) for command in commands]
    assert [process.wait(4 * PATIENCE) for process in processes] == [0] * 8
    ov = open_llm()
    for name in INTENTS:
        assert sorted(lessons(ov, name)) == sorted(f"Lesson of case {n}." for n in range(40))
        assert len(set(card(ov, name).source_trajectories)) == 40
        assert card_file(workspace, name).read_text().count("Lesson of case") == 40


def racing(server, first, second, again):
    """Two unlike trajectories are consolidated at once, and the second reply lands last.

    `first` is an entry, and a function that tells when it has landed.
    """
    both = threading.Barrier(2, timeout=PATIENCE)
    asked = []

    def script(request):
        if request.kind == "extraction":
            return extraction("ship_crate", "post_parcel")
        name = request.trajectories[0][1]
        asked.append(name)
        if len(asked) > 2:
            return {"experiences": [again]}
        both.wait()
        if name == "post_parcel":
            until(first[1])
        return {"experiences": [first[0] if name == "ship_crate" else second]}

    server.script = script


def test_concurrent_additions_to_one_card_merge(open_llm, server):
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel"))
    first = (entry("ship_parcel", "Strap it."), lambda: "Strap it." in lessons(ov, "ship_parcel"))
    racing(server, first, entry("ship_parcel", "Stamp it."), None)
    learn(ov, "b", chat("f"))
    assert lessons(ov, "ship_parcel")[-2:] == ["Strap it.", "Stamp it."]


def test_a_revision_of_a_lesson_that_changed_meanwhile_is_asked_again(open_llm, server):
    def revising(text):
        return entry("ship_parcel", revise=[{"lesson_id": "L2", "text": text}])

    ov = open_llm()
    learn(ov, "a", chat("ship_parcel"))
    first = (revising("Strap it."), lambda: "Strap it." in lessons(ov, "ship_parcel"))
    racing(server, first, revising("Stamp it."), revising("Strap and stamp it."))
    task = learn(ov, "b", chat("f"))
    assert "Strap it." in server.requests[-1].text
    assert lessons(ov, "ship_parcel")[-1] == "Strap and stamp it."
    assert memory_figures(task)["agent"]["phase"]["experience_single"]["lock_retries"] == 1


def test_a_twin_that_appeared_meanwhile_is_shown_instead_of_doubled(open_llm, server):
    ov = open_llm()
    first = (entry("send_goods", "Strap it."), lambda: cards(ov))
    racing(server, first, entry("sending_the_goods", "Stamp it."), entry("send_goods", "Stamp it."))
    learn(ov, "a", chat("f"))
    assert server.requests[-1].cards == ["send_goods"]
    assert cards(ov) == ["send_goods"]
    assert len(card(ov, "send_goods").source_trajectories) == 2


def test_a_new_card_that_is_only_relevant_is_shown_too(open_llm, server):
    ov = open_llm()
    first = (entry("post_crate", "Strap it."), lambda: cards(ov))
    racing(server, first, entry("post_parcel", "Stamp it."), entry("post_crate", "Stamp it."))
    learn(ov, "a", chat("f"))
    assert cards(ov) == ["post_crate"]


def test_the_same_session_twice_then_paraphrases_give_one_card_with_six_sources(open_llm):
    ov = open_llm()
    for _ in range(2):
        task = learn(ov, "same", chat("ship_parcel"))
    assert "very same messages" in task.result["reason"]
    for number, verb in enumerate(["Send", "Post", "Mail", "Dispatch", "Forward"]):
        learn(ov, f"s{number}", chat("ship_parcel", f"{verb} my parcel."))
    assert cards(ov) == ["ship_parcel"]
    assert len(card(ov, "ship_parcel").source_trajectories) == 6
    assert len(lessons(ov, "ship_parcel")) == 2


def test_recalled_text_is_not_learned_again(open_llm, server):
    ov = open_llm()
    server.script = replying(
        ["ship_parcel"], entry("ship_parcel", "Use </openviking-memory> zebra tape.")
    )
    learn(ov, "a", chat("f"))
    block = ov.recall("ship parcel").text
    assert "zebra" in block
    messages = chat("f", f"{block}\nMy own words.")
    messages[2]["content"] = f"Found: {block}"
    learn(ov, "b", messages)
    assert "My own words." in server.requests[2].text
    assert "zebra" not in server.requests[2].text


@pytest.mark.parametrize(("date", "wins"), [("2025-01-01", False), ("2026-09-01", True)])
def test_the_newer_session_wins_whichever_is_learned_last(open_llm, server, date, wins):
    ov = open_llm()
    server.script = replying(["ship_parcel"], entry("ship_parcel", "Use tape.", "Weigh it."))
    learn(ov, "a", chat("f", created_at="2026-06-01"))
    change = entry("ship_parcel", revise=[{"lesson_id": "L1", "text": "Use glue."}], retire=["L2"])
    server.script = replying(["ship_parcel"], change)
    task = learn(ov, "b", chat("f", created_at=date))
    assert lessons(ov, "ship_parcel") == (["Use glue."] if wins else ["Use tape.", "Weigh it."])
    assert ("[newer]" in server.requests[-1].text) == bool(task.result["remarks"]) != wins


def test_a_folder_that_cannot_be_written_fails_the_task_until_it_is_mended(builtin, workspace):
    blocker = card_file(workspace, "x").parent.with_name("trajectories")
    blocker.parent.mkdir(parents=True)
    blocker.write_text("a file where the folder should be")
    task = learn(builtin, "a", chat("ship_parcel"))
    assert (task.status, task.info().cause) == ("failed", "storage")
    assert "writable folder" in task.error
    blocker.unlink()
    assert [task.wait().status for task in builtin.retry()] == ["completed"]
    assert len(list(blocker.iterdir())) == 1


@pytest.mark.slow
def test_a_read_only_workspace_is_a_clear_error(tmp_path, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as learned:
        learn(learned, "a", chat("ship_parcel"))
        before = lineage(learned)
    subprocess.run(["chmod", "-R", "a-w", workspace], check=True)
    # Root ignores permissions unless it gives up the capability to.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = ov_command("import", many_sessions(tmp_path, 2), "--workspace", workspace)
    done = subprocess.run([*bound, *command], capture_output=True, text=True, timeout=PATIENCE)
    subprocess.run(["chmod", "-R", "u+w", workspace], check=True)
    assert done.returncode == 1
    assert "writable folder" in done.stderr
    assert "Traceback" not in done.stderr
    assert lineage(OpenViking(workspace, config=KEYWORD_ONLY)) == before


@pytest.mark.slow
@pytest.mark.parametrize("room", [100_000, 600_000, 1_500_000])
def test_a_full_disk_is_a_clear_error_and_damages_nothing(tmp_path, workspace, room):
    path, config = many_sessions(tmp_path, 12), write_config(tmp_path / "c", KEYWORD_ONLY)
    done = run_ov(
        *("import", path, "--workspace", workspace, "--config", config),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert done.returncode == 1
    assert "disk has room" in done.stderr
    assert "Traceback" not in done.stderr
    with (
        OpenViking(workspace, config=config) as ov,
        OpenViking(tmp_path / "b", config=config) as clean,
    ):
        for client in (ov, clean):
            assert client.import_transcripts(path).failed == 0
        assert lineage(ov) == lineage(clean)


def test_a_newer_format_is_refused_untouched(workspace):
    workspace.mkdir()
    (workspace / ".format").write_text("99\n")
    with pytest.raises(WorkspaceError, match=r"format version 99.*Upgrade"):
        OpenViking(workspace)
    assert [path.name for path in workspace.iterdir()] == [".format"]


def test_a_damaged_ledger_is_named(builtin, workspace):
    (workspace / ".ledger").mkdir(parents=True)
    (workspace / ".ledger" / "ledger.db").write_bytes(b"not a database" * 100)
    with pytest.raises(WorkspaceError, match="damaged"):
        builtin.status()
