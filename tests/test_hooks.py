"""Agents' hooks: they never block, and lose nothing."""

import json
import os
import shlex
import socket
import subprocess
import sys
import time

import pytest

from openviking import LightClient, OpenViking
from openviking_cli.main import main
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    cards,
    chat,
    query,
    run_ov,
    take_inbox,
    until,
    user,
    write_card,
    write_config,
    write_sessions,
)
from tests.serving import serving


@pytest.fixture
def config(tmp_path, workspace):
    return write_config(
        tmp_path / "ov.conf", KEYWORD_ONLY | {"storage": {"workspace": str(workspace)}}
    )


@pytest.fixture
def hook(config, tmp_path):
    def fire(event, *flags, agent="claude-code", **fields):
        stdin = json.dumps(
            {"hook_event_name": event, "session_id": "s", "cwd": str(tmp_path), **fields},
            default=str,
        )
        done = run_ov("hook", agent, "--config", config, *flags, input=stdin)
        assert done.returncode == 0
        return done.stdout and json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]

    return fire


def settled(workspace, tasks):
    """Wait for the detached worker."""
    done = "SELECT count(*), sum(status = 'completed') FROM tasks"
    until(lambda: not list(workspace.glob(".inbox/[0-9]*.json")))
    until(lambda: query(workspace, done) == [(tasks, tasks)])


def claude_session(path, turns=1):
    records = []
    for turn in range(turns):
        call = {"type": "tool_use", "id": f"t{turn}", "name": "ship_parcel", "input": {}}
        result = {"type": "tool_result", "tool_use_id": f"t{turn}", "content": "ok"}
        records += [("user", f"Ship parcel {turn}."), ("assistant", [call]), ("user", [result])]
    lines = (
        json.dumps(
            {"type": role, "uuid": f"u{n}", "sessionId": "s", "message": {"content": content}}
        )
        for n, (role, content) in enumerate(records)
    )
    path.write_text("\n".join(lines) + "\n")
    return path


def test_a_real_session_turn_by_turn_is_learned_once_and_recalled(hook, data, workspace, tmp_path):
    whole = data / "transcripts/claude-code/recorder.jsonl"
    lines, growing = whole.read_bytes().splitlines(keepends=True), tmp_path / "session.jsonl"
    (repository := tmp_path / "app/.git").mkdir(parents=True)
    (inside := tmp_path / "app/web").mkdir()
    records = enumerate(map(json.loads, lines))
    prompts = [
        n
        for n, r in records
        if r["type"] == "user" and "toolUseResult" not in r and not r.get("isMeta")
    ]
    event = {"transcript_path": growing, "cwd": inside}
    for end in prompts[1::2]:
        growing.write_bytes(b"".join(lines[:end]))
        hook("UserPromptSubmit", prompt="Go on.", **event)
        hook("PreCompact", **event)
        until(lambda: not list(workspace.glob(".inbox/[0-9]*.json")))
    growing.write_bytes(b"".join(lines))
    for _ in range(2):
        hook("SessionEnd", **event)
    until(lambda: not list(workspace.glob(".inbox/[0-9]*.json")))
    ((tasks,),) = query(workspace, "SELECT count(*) FROM tasks")
    settled(workspace, tasks)

    with OpenViking(tmp_path / "at_once", config=KEYWORD_ONLY) as ov:
        ov.import_transcripts(whole)
    bodies = "SELECT body FROM messages ORDER BY session_id, seq"
    assert (tasks > 3, query(workspace, bodies)) == (True, query(tmp_path / "at_once", bodies))
    prompt = {"prompt": "Please install the dependencies"}
    assert "use pnpm" in hook("UserPromptSubmit", cwd=repository.parent, **prompt)
    assert hook("UserPromptSubmit", cwd=tmp_path, **prompt) == ""


def test_codex(hook, data, workspace):
    hook(
        "SessionEnd",
        "--project",
        "p",
        agent="codex",
        transcript_path=data / "transcripts/codex/v0.66.jsonl",
    )
    settled(workspace, 1)
    call = {"tool_name": "Bash", "tool_input": {"command": "python app.py"}}
    result = {"tool_response": "Error: target shim binary not found", "transcript_path": None}
    assert "python3" in hook("PostToolUse", "--project", "p", agent="codex", **call, **result)


@pytest.mark.parametrize(
    "flags",
    [
        ["--user-memory", "--project", "p"],
        ["--future", "codex", "--project=p", "--future=1"],
        ["--budget", "many", "--user", "--project", "p", "--account"],
    ],
)
def test_arguments_that_are_not_understood_are_ignored(flags, hook, workspace, tmp_path):
    hook("SessionEnd", *flags, transcript_path=claude_session(tmp_path / "s.jsonl"))
    settled(workspace, 1)
    assert query(workspace, "SELECT project, user FROM scopes") == [("p", "default")]
    assert query(workspace, "SELECT user_memory FROM tasks") == [(True,)]


def test_an_event_with_a_field_of_another_release_is_committed(builtin, workspace, tmp_path):
    event = {
        "transcript": str(claude_session(tmp_path / "s.jsonl")),
        "format": "claude-code",
        **dict.fromkeys(["account", "project", "user"], "default"),
        "user_memory": True,
    }
    (workspace / ".inbox").mkdir(parents=True)
    (workspace / ".inbox" / "1-1.json").write_text(json.dumps(event))
    take_inbox(builtin)
    assert query(workspace, "SELECT user_memory FROM tasks") == [(True,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["claude-code"], ""),
        (["claude-code"], "[1]"),
        (["claude-code"], '{"hook_event_name": "UserPromptSubmit", "prompt": {}, "cwd": 4}'),
        (["claude-code"], '{"hook_event_name": "SessionEnd", "transcript_path": 7}'),
        (["claude-code", "--nonsense", "--json"], "{}"),
        (["claude-code", "--user", "a/b"], "{}"),
        (["emacs"], "{}"),
        ([], "{}"),
    ],
)
def test_it_always_exits_0_and_says_nothing_to_the_agent(arguments, stdin):
    done = run_ov("hook", *arguments, input=stdin)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.slow
def test_it_loads_neither_the_ledger_nor_a_model(builtin, workspace, config):
    write_card(workspace, "ship_parcel", "Tape it.")
    code = "import sys, openviking_cli.main as m; m.main(); print(*sys.modules, file=sys.stderr)"
    command = [
        sys.executable,
        "-c",
        code,
        "hook",
        "claude-code",
        "--config",
        config,
        "--project=default",
    ]
    stdin = json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": "ship a parcel"})
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE)
    told = json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]
    assert told == builtin.advise([user("ship a parcel")]).text
    assert not {"sqlalchemy", "pydantic", "numpy", "asyncio"} & set(done.stderr.split())


@pytest.mark.slow
def test_an_event_outlives_a_broken_config(hook, config, workspace, tmp_path):
    good = config.read_text()
    config.write_text("[storage")
    hook("SessionEnd", transcript_path=claude_session(tmp_path / "s.jsonl"))
    assert not workspace.exists()
    config.write_text(good)
    hook("UserPromptSubmit", prompt="Hello.", transcript_path=tmp_path / "next.jsonl")
    settled(workspace, 1)


@pytest.mark.slow
def test_a_silent_server_is_given_up_on_and_keywords_answer(hook, workspace):
    write_card(workspace, "ship_parcel", "Tape it.")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        flags = ["--project=default", f"--url=http://127.0.0.1:{silent.getsockname()[1]}"]
        assert "ship_parcel" in hook("UserPromptSubmit", *flags, prompt="ship a parcel")


def test_a_server_of_the_workspace_answers_and_takes_the_events(
    serve, config, tmp_path, workspace, monkeypatch
):
    monkeypatch.setattr("openviking.hooks.light.SERVER_SECONDS", PATIENCE)
    monkeypatch.setenv("OPENVIKING_API_KEY", "root-secret")
    api, light = serve(root_api_key="root-secret"), LightClient(config=config, project="проект")
    light.commit_transcript(claude_session(tmp_path / "s.jsonl"), "claude-code")
    assert not light._needs_worker(workspace)
    until(lambda: light.recall("ship a parcel"))
    assert 'operation="recall"' in api.get(f"{api.url}/metrics").text


def test_events_for_another_server_wait_until_it_answers(serve, tmp_path, workspace):
    api, home = serve(root_api_key="root-secret"), tmp_path / "laptop"
    LightClient(home, url=api.url).commit_transcript(
        claude_session(tmp_path / "s.jsonl"), "claude-code"
    )
    for settings, taken in (({}, 0), ({"root_api_key": "root-secret"}, 1)):
        with OpenViking(home, config={"server": settings}) as ov:
            assert take_inbox(ov) == taken
    settled(workspace, 1)
    assert query(workspace, "SELECT bulk FROM tasks") == [(0,)]


def test_a_session_that_never_ended_is_committed_once_it_is_idle(builtin, workspace, tmp_path):
    light, transcript = LightClient(workspace), claude_session(tmp_path / "s.jsonl")
    light.commit_transcript(transcript, "claude-code", when_idle=True)
    assert (light._needs_worker(workspace), take_inbox(builtin)) == (False, 0)
    for path in (transcript, *workspace.glob(".inbox/*")):
        os.utime(path, (time.time() - 4000,) * 2)
    assert "Hooks have left 1" in builtin.status().notices[0]
    assert (light._needs_worker(workspace), builtin.quiesce().pending, cards(builtin)) == (
        True,
        [],
        ["ship_parcel"],
    )


def test_an_event_that_cannot_be_read_holds_up_no_other(builtin, workspace, tmp_path, caplog):
    light = LightClient(workspace)
    light.commit_transcript(tmp_path / "gone.jsonl", "claude-code")
    light.commit_transcript(write_sessions(tmp_path / "s.jsonl", [chat("f")]), "openai-chat")
    assert (take_inbox(builtin), builtin.status().sessions, "gone.jsonl" in caplog.text) == (
        2,
        1,
        True,
    )


def test_a_bad_or_refused_event_is_set_aside_and_another_key_s_waits(
    serve, tmp_path, workspace, monkeypatch
):
    api, home = serve(root_api_key="root-secret"), tmp_path / "laptop"
    with OpenViking(workspace, account="acme") as ov:
        ours, theirs = ov.issue_key().key, ov.issue_key().key
    (junk := tmp_path / "junk.jsonl").write_text("not JSON\n")
    for key, account, path in [
        (ours, "typo", claude_session(tmp_path / "a.jsonl")),
        (theirs, "acme", claude_session(tmp_path / "b.jsonl", 2)),
        (ours, "acme", junk),
        (ours, "acme", tmp_path / "a.jsonl"),
    ]:
        monkeypatch.setenv("OPENVIKING_API_KEY", key)
        LightClient(home, account=account, url=api.url).commit_transcript(path, "claude-code")
    with OpenViking(home, account="acme") as ov:
        assert take_inbox(ov) == 1
        assert [notice.split()[:4] for notice in ov.status().notices] == [
            ["Hooks", "have", "left", "1"],
            ["1", "event", "of", "hooks"],
        ]
    assert query(workspace, "SELECT count(*) FROM messages") == [(2,)]


def test_a_session_keeps_its_project_and_no_stop_reaches_it(builtin, workspace, tmp_path):
    builtin.add_hook("archived", lambda info: builtin.stop_imports())
    for turns, project in enumerate(["first", "second"], 1):
        transcript = claude_session(tmp_path / "s.jsonl", turns)
        LightClient(workspace, project=project).commit_transcript(
            transcript, "claude-code", session_id="s"
        )
        take_inbox(builtin)
    settled(workspace, 2)
    assert builtin.status().projects == ["first"]


@pytest.mark.slow
def test_a_dead_server_is_not_counted_on(workspace, tmp_path):
    light = LightClient(workspace)
    with serving(workspace, KEYWORD_ONLY):
        pass
    light.commit_transcript(claude_session(tmp_path / "s.jsonl"), "claude-code")
    assert light._needs_worker(workspace)


def test_a_hook_after_every_turn_costs_tokens_in_proportion(open_llm, server, workspace, tmp_path):
    ov, light = open_llm(), LightClient(workspace)
    for turns in range(1, 21):
        light.commit_transcript(claude_session(tmp_path / "s.jsonl", turns), "claude-code")
        take_inbox(ov)
    ov.quiesce()
    sizes = [len(request.text) for request in server.requests if request.kind == "extraction"]
    assert (len(sizes), max(sizes) < sizes[1] * 1.2) == (20, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "file"), [("claude-code", ".claude/settings.json"), ("codex", ".codex/hooks.json")]
)
def test_connect_keeps_what_is_there_and_can_be_undone(
    agent, file, home, builtin, workspace, tmp_path, capsys
):
    theirs = {"type": "command", "command": f"backup.sh && ov hook {agent}"}
    before = {
        "model": "é",
        "hooks": {"SessionEnd": [{"matcher": "", "hooks": [theirs]}], "Notification": []},
    }
    (real := tmp_path / "dotfile").write_text(
        original := json.dumps(before, indent=4, ensure_ascii=False) + "\n"
    )
    (path := home / file).parent.mkdir(parents=True)
    path.symlink_to(real)
    (link := tmp_path / "it's $HOME").symlink_to(workspace)
    flags = ["connect", agent, "--workspace", str(link)]

    assert (main([*flags, "--dry-run"]), real.read_text()) == (0, original)
    assert f"hook {agent}" in capsys.readouterr().out
    assert [main([*flags, *more]) for more in ([], ["--project", "default"])] == [0, 0]
    hooks = json.loads(real.read_text())["hooks"]
    assert [len(hooks[event]) for event in ("UserPromptSubmit", "PreCompact", "SessionEnd")] == [
        1,
        1,
        2,
    ]
    command = hooks["UserPromptSubmit"][0]["hooks"][0]["command"]
    write_card(workspace, "ship_parcel", "Tape it.")
    stdin = json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": "ship a parcel"})
    done = subprocess.run(
        command, shell=True, input=stdin, capture_output=True, text=True, env={"HOME": str(home)}
    )
    assert ("ship_parcel" in done.stdout, str(link) in shlex.split(command)) == (True, True)
    assert (main([*flags, "--undo"]), real.read_text(), path.is_symlink()) == (0, original, True)


@pytest.mark.parametrize("text", ["{ // mine\n}", "[]", '{"hooks": {"SessionEnd": "x"}}'])
def test_connect_leaves_settings_that_it_cannot_read(text, tmp_path):
    (path := tmp_path / "settings.json").write_text(text)
    assert (main(["connect", "claude-code", "--settings", str(path)]), path.read_text()) == (
        2,
        text,
    )
