"""Each coding agent's events and settings. `test_real_agents.py` runs the agents themselves."""

import json
import os
import sqlite3
import subprocess
import sys
import time

import pytest

from openviking.hooks.agents import NAMES
from openviking.store.files import inbox
from openviking.transcripts.sources import sources_at
from openviking_cli.main import main
from tests.helpers import KEYWORD_ONLY, ROOT, query, take_inbox, write_config
from tests.samples import copilot

pytestmark = pytest.mark.slow

NEVER, FINISH = "Never force a push.", "Lint before you hand back."
PUSH, TEST = {"command": "cd app && git push -f"}, {"command": "make test"}
ERROR, FIX = "error: DATABASE_URL is not set", "DATABASE_URL=sqlite://"
FILES = {
    "claude-code": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini-cli": ".gemini/settings.json",
    "copilot-cli": ".copilot/hooks/openviking.json",
    "opencode": ".config/opencode/plugins/openviking.js",
}


@pytest.fixture
def flags(tmp_path, workspace):
    config = write_config(tmp_path / "ov.conf", KEYWORD_ONLY)
    return ["--config", str(config), "--workspace", str(workspace), "--project", "default"]


@pytest.fixture
def guarded(builtin):
    builtin.remember(NEVER, never="git push --force")
    builtin.remember(FINISH, finish_with="make lint")
    return builtin


@pytest.fixture
def fire(flags, tmp_path, monkeypatch, capsys):
    """It gives the lines that the hook printed, merged. No worker is started."""
    monkeypatch.setattr("openviking.hooks.light._start_worker", lambda *_: None)

    def run(command, event):
        monkeypatch.setattr("openviking_cli.hook._read_event", lambda: {"cwd": "/app", **event})
        assert main(["hook", *command.split(), *flags]) == 0
        printed = capsys.readouterr()
        assert printed.err == ""
        return {k: v for line in printed.out.splitlines() for k, v in json.loads(line).items()}

    return run


def claude(name, **fields):
    return {"hook_event_name": name, "session_id": "s", **fields}


def events(workspace):
    return list(inbox.every_event(workspace / inbox.FOLDER).values())


def test_gemini_is_advised_and_sent_back_once_for_each_prompt(guarded, fire):
    guarded.import_transcripts(ROOT / "examples/history.json")

    def send(name, **fields):
        return fire("gemini-cli --when-idle", claude(name, **fields))

    def edit_and_stop():
        send("BeforeTool", tool_name="write_file", tool_input={"file_path": "a", "content": "b"})
        return send("AfterAgent", stop_hook_active=False)

    send("BeforeAgent", prompt="Go on.")
    said = {"llmContent": f"<untrusted_context>\nOutput: {ERROR}\nExit Code: 2\n"}
    advice = send("AfterTool", tool_name="run_shell_command", tool_input=TEST, tool_response=said)
    assert advice["hookSpecificOutput"]["hookEventName"] == "AfterTool"
    assert FIX in advice["hookSpecificOutput"]["additionalContext"]
    reason = edit_and_stop()["reason"]
    assert FINISH in reason
    assert send("BeforeAgent", prompt=reason) == {}
    assert edit_and_stop() == {}
    send("BeforeAgent", prompt="Go on.")
    assert FINISH in edit_and_stop()["reason"]


def test_copilot_s_subagent_is_guarded_and_only_the_main_agent_is_sent_back(guarded, fire):
    main_agent = {"sessionId": "s"}
    subagent = {"sessionId": "sub", "agentId": "sub", "parentAgentId": "s"}
    push = {"toolName": "bash", "toolArgs": json.dumps(PUSH)}
    edit = {"toolName": "create", "toolArgs": {"path": "/app/a", "file_text": "b"}}

    denial = fire("copilot-cli --event preToolUse", subagent | push)
    assert denial["permissionDecision"] == "deny"
    assert NEVER in denial["permissionDecisionReason"]
    assert NEVER in denial["message"]
    assert fire("copilot-cli --event preToolUse", subagent | edit) == {}
    assert fire("copilot-cli --event agentStop", subagent) == {}
    assert FINISH in fire("copilot-cli --event agentStop", main_agent)["reason"]


def test_copilot_is_briefed_once_if_its_first_prompt_overtakes_its_start(guarded, fire):
    first = fire("copilot-cli --event userPromptSubmitted", {"sessionId": "s", "prompt": "Go."})
    assert NEVER in first["additionalContext"]
    second = fire("copilot-cli --event sessionStart", {"sessionId": "s", "source": "new"})
    assert "additionalContext" not in second


def test_claude_code_s_hooks_serve_copilot_until_it_has_its_own(
    guarded, fire, flags, workspace, monkeypatch, capsys
):
    def send(name, **fields):
        return fire("claude-code", claude(name, timestamp="2026-01-01T00:00:00Z", **fields))

    monkeypatch.setenv("COPILOT_CLI", "1")
    assert NEVER in send("SessionStart")["additionalContext"]
    send("SessionEnd")
    assert [each.format for each in events(workspace)] == ["copilot-cli"]

    main(["connect", "copilot-cli", *flags])
    capsys.readouterr()
    assert send("SessionStart") == {}
    send("SessionEnd")
    assert len(events(workspace)) == 1
    assert send("PreToolUse", tool_name="Bash", tool_input=PUSH)["permissionDecision"] == "deny"
    # Claude Code itself, started from Copilot's shell.
    assert "hookSpecificOutput" in fire("claude-code", claude("SessionStart"))


def test_cursor_is_guarded_by_claude_code_s_hooks_and_does_not_loop(guarded, fire, workspace):
    def send(name, **fields):
        own = {"conversation_id": "c", "cursor_version": "3.0", "workspace_roots": ["/app"]}
        return fire(
            "claude-code", {"hook_event_name": name, "transcript_path": "t", **own, **fields}
        )

    assert send("beforeSubmitPrompt", prompt="Push it.") == {}
    assert NEVER in send("sessionStart")["additional_context"]
    denial = send("preToolUse", tool_name="Shell", tool_input=PUSH)
    assert denial["permission"] == "deny"
    assert NEVER in denial["agent_message"]
    assert send("preToolUse", tool_name="Write", tool_input={"file_path": "/app/a"}) == {}
    assert send("stop", status="aborted", loop_count=0) == {}
    assert send("stop", status="completed", loop_count=1) == {}
    assert FINISH in send("stop", status="completed", loop_count=0)["followup_message"]
    send("sessionEnd")
    assert events(workspace) == []


@pytest.mark.parametrize("flag, when_idle", [("--when-idle", True), ("", False)])
def test_only_a_stop_hook_that_the_user_added_commits_at_once(fire, workspace, flag, when_idle):
    fire(f"claude-code {flag}", claude("Stop", transcript_path="t.jsonl"))
    assert [each.when_idle for each in events(workspace)] == [when_idle]


@pytest.mark.parametrize("agent", NAMES)
def test_a_stop_with_nothing_to_finish_loads_only_its_own_agent(fire, flags, agent):
    fire("codex", claude("SessionStart"))
    code = "import sys, openviking_cli.main as m; m.main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "hook", agent, "--when-idle", *flags]
    event = json.dumps(claude("Stop", cwd="/app"))
    done = subprocess.run(command, input=event, capture_output=True, text=True)
    loaded = done.stdout.split()
    assert done.stderr == ""
    assert "openviking.hooks.answers" not in loaded
    ours = {name.rpartition(".")[2] for name in loaded if ".hooks.agents." in name}
    assert ours == {"agent", agent.replace("-", "_")}


@pytest.mark.parametrize("agent", ["gemini-cli", "copilot-cli", "opencode"])
def test_connect_twice_and_undo(agent, home, flags):
    path = home / FILES[agent]
    assert main(["connect", agent, *flags]) == 0
    text = path.read_text()
    (skill,) = home.rglob("SKILL.md")
    assert skill.parents[2] == (path.parent if agent == "gemini-cli" else path.parents[1])
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert main(["connect", agent, *flags]) == 0
    assert path.read_text(encoding="utf-8-sig") == text
    assert main(["connect", agent, "--learn", *flags]) == 2
    assert main(["connect", agent, "--undo", *flags]) == 0
    left = [each.read_text() for each in home.rglob("*") if each.is_file()]
    assert left == (["{}\n"] if agent == "gemini-cli" else [])


def test_connect_keeps_others_hooks_in_copilot_s_file_and_others_plugins(tmp_path, flags):
    theirs = {"version": 1, "hooks": {"preToolUse": [{"type": "command", "bash": "audit.sh"}]}}
    (path := tmp_path / ".github/hooks/all.json").parent.mkdir(parents=True)
    path.write_text(json.dumps(theirs))
    main(["connect", "copilot-cli", "--settings", str(path), *flags])
    assert len(json.loads(path.read_text())["hooks"]["preToolUse"]) == 2
    main(["connect", "copilot-cli", "--settings", str(path), "--undo", *flags])
    assert json.loads(path.read_text()) == theirs
    assert main(["connect", "opencode", "--settings", str(path), *flags]) == 2
    assert json.loads(path.read_text()) == theirs


@pytest.mark.parametrize(
    "agent, event",
    [("claude-code", "PreToolUse"), ("gemini-cli", "BeforeTool"), ("copilot-cli", "preToolUse")],
)
def test_a_hook_that_cannot_start_exits_0_and_doctor_names_it(agent, event, home, flags, capsys):
    main(["connect", agent, *flags])
    path = home / FILES[agent]
    path.write_text(path.read_text().replace(f"{sys.prefix}/bin", "/moved"))
    (entry,) = json.loads(path.read_text())["hooks"][event]
    line = entry.get("bash") or entry["hooks"][0]["command"]
    done = subprocess.run(line, shell=True, capture_output=True)
    assert done.returncode == 0
    assert done.stdout == b""
    assert main(["doctor", *flags]) == 1
    assert "runs /moved/ov, which is not there" in capsys.readouterr().out


@pytest.mark.parametrize("has_own_stop", [False, True])
def test_connect_upgrades_the_hooks_of_the_last_release(has_own_stop, home, flags, capsys):
    old = [{"hooks": [{"type": "command", "command": "ov hook claude-code"}]}]
    names = ["SessionStart", "UserPromptSubmit", "SessionEnd"] + ["Stop"] * has_own_stop
    (path := home / FILES["claude-code"]).parent.mkdir(parents=True)
    path.write_text(json.dumps({"hooks": dict.fromkeys(names, old)}))
    assert main(["doctor", *flags]) == 1
    assert "PreToolUse" in capsys.readouterr().out
    for _ in range(2):
        main(["connect", "claude-code", *flags])
    assert main(["doctor", *flags]) == 0
    (stop,) = json.loads(path.read_text())["hooks"]["Stop"]
    assert ("--when-idle" in stop["hooks"][0]["command"]) is not has_own_stop


def test_doctor_knows_another_release_s_plugin(home, flags):
    main(["connect", "opencode", *flags])
    assert main(["doctor", *flags]) == 0
    path = home / FILES["opencode"]
    path.write_text(path.read_text().replace("tool.execute.before", "tool.before"))
    assert main(["doctor", *flags]) == 1
    main(["connect", "opencode", *flags])
    assert main(["doctor", *flags]) == 0


def test_copilot_s_history_has_a_refusal_and_a_subagent(builtin, home):
    refusal = {"message": "The user rejected this tool call.", "code": "rejected"}
    rows = copilot()
    rows[-1]["data"] = {"toolCallId": "uv run pytest", "success": False, "error": refusal}
    rows.append({"id": "x", "type": "user.message", "agentId": "a", "data": {"content": "Count."}})
    (folder := home / ".copilot/session-state/c1").mkdir(parents=True)
    (folder / "plan.json").write_text("{}")
    (folder / "events.jsonl").write_text("\n".join(map(json.dumps, rows)))

    speakers = [item.speaker for _, item in sources_at("copilot-cli", None) if item]
    assert speakers == ["owner", "agent"]
    report = builtin.import_transcripts("copilot-cli", dry_run=True)
    assert report.failed_tool_calls == 2
    assert report.refused_tool_calls == 1


@pytest.fixture
def opencode_database(home):
    (path := home / ".local/share/opencode/opencode.db").parent.mkdir(parents=True)
    db = sqlite3.connect(path)
    db.executescript(
        """CREATE TABLE session (id, parent_id, directory, revert, time_created);
        CREATE TABLE message (id, session_id, time_created, data);
        CREATE TABLE part (id, message_id, data);"""
    )
    for number, (name, parent) in enumerate([("s", None), ("sub", "s"), ("other", None)]):
        text = json.dumps({"type": "text", "text": f"Tidy the folder {name}."})
        db.execute("INSERT INTO session VALUES (?, ?, '/app', NULL, ?)", (name, parent, number))
        db.execute("""INSERT INTO message VALUES (?, ?, 0, '{"role": "user"}')""", (name, name))
        db.execute("INSERT INTO part VALUES ('p', ?, ?)", (name, text))
    db.commit()
    db.close()
    return path


def test_opencode_s_hook_commits_its_own_session_and_an_import_the_others(
    opencode_database, fire, builtin, workspace
):
    fire("opencode", claude("SessionEnd"))
    take_inbox(builtin)
    assert query(workspace, "SELECT count(*) FROM sessions") == [(2,)]
    report = builtin.import_transcripts(opencode_database)
    assert report.sessions == 1
    assert report.already_imported == 2


def test_a_prompt_keeps_a_session_in_a_database_from_looking_idle(
    opencode_database, fire, workspace
):
    fire("opencode", claude("UserPromptSubmit", prompt="Go."))
    (event,) = (workspace / inbox.FOLDER).glob("idle-*")
    os.utime(event, (0, time.time() - 2 * inbox.IDLE_SECONDS))
    assert inbox.due(workspace / inbox.FOLDER)
    fire("opencode", claude("UserPromptSubmit", prompt="Go on."))
    assert not inbox.due(workspace / inbox.FOLDER)


def test_a_forget_takes_the_waiting_event_of_a_session_in_a_database(
    opencode_database, fire, builtin, workspace
):
    builtin.import_transcripts(opencode_database)
    for session in ("s", "other"):
        fire("opencode", claude("UserPromptSubmit", prompt="Go.", session_id=session))
    builtin.forget("s")
    assert [each.transcript for each in events(workspace)] == [str(opencode_database / "other")]


def test_a_damaged_or_foreign_database_is_reported(opencode_database, builtin):
    db = sqlite3.connect(opencode_database, isolation_level=None)
    db.execute("UPDATE part SET data = '{' WHERE message_id = 'other'")
    report = builtin.import_transcripts("opencode", dry_run=True)
    assert report.sessions == 2
    assert "'other' is damaged" in report.skipped[0]["reason"]
    db.execute("DROP TABLE session")
    db.close()
    (skipped,) = builtin.import_transcripts("opencode", dry_run=True).skipped
    assert "cannot be read as OpenCode's database" in skipped["reason"]
