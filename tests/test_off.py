"""`ov off` and OPENVIKING_OFF: nothing is stored, imported or told."""

import json
import shlex
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from openviking import (
    AsyncOpenViking,
    ConfigError,
    ConflictError,
    LightClient,
    OpenViking,
    project_for,
)
from openviking_cli.main import main
from tests.checkouts import AGENTS, bash, git, history, hooks_of, repository, rows, sample_of
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    chat,
    files_holding,
    ov_command,
    take_inbox,
    write_config,
)
from tests.samples import codex, write_lines

PUSH = bash("git push --force")


@pytest.fixture
def app(tmp_path):
    return repository(tmp_path / "code/app")


@pytest.fixture
def client(tmp_path):
    return repository(tmp_path / "code/my client")


@pytest.fixture
def fire(workspace, monkeypatch):
    return hooks_of(workspace, monkeypatch)


@pytest.fixture
def guarded(workspace):
    def guard(folder):
        with OpenViking(workspace, config=KEYWORD_ONLY, project=project_for(folder)) as ov:
            ov.remember("Never force a push.", never="git push --force")

    return guard


@pytest.fixture
def flags(workspace, tmp_path):
    config = write_config(tmp_path / "ov.conf", KEYWORD_ONLY)
    return ["--workspace", str(workspace), "--config", str(config)]


def imported(ov, source="claude-code", **options):
    report = ov.import_transcripts(source, **options)
    return report.sessions, report.off


def test_hooks_tell_and_leave_nothing(builtin, workspace, fire, guarded, client, home, tmp_path):
    guarded(client)
    git(client, "worktree", "add", tmp_path / "tree")
    (tmp_path / "link").symlink_to(client)
    builtin.off(client)
    path = history(home, "s", (client, "Heron."))
    events = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SessionEnd")
    for number, folder in enumerate((client / "src", tmp_path / "tree", tmp_path / "link")):
        for url in (None, "http://127.0.0.1:1"):
            fields = {"transcript_path": path, "prompt": "Push.", "url": url, **PUSH}
            assert {fire(kind, folder, f"s{number}", **fields) for kind in events} == {""}
    assert not (workspace / ".inbox").exists()
    builtin.on(tmp_path / "link")
    assert "Never force" in fire("SessionStart", client, "s0")


@pytest.mark.parametrize("agent", AGENTS)
def test_an_import_leaves_out_and_counts(agent, builtin, app, client, home):
    builtin.off(client)
    assert imported(builtin, sample_of(agent, home, client)) == (0, 1)
    assert imported(builtin, sample_of(agent, home, app, "cat '../my client/key'")) == (0, 1)
    assert builtin.replay(agent).off == 1
    builtin.on(client)
    assert imported(builtin, agent) == (1, 0)


def test_every_way_into_the_folder_counts(builtin, app, client, home, tmp_path):
    (app / "link").symlink_to(client)
    (home / "near").parent.mkdir(exist_ok=True)
    (home / "near").symlink_to(client)
    git(client, "worktree", "add", tmp_path / "tree")
    builtin.off(client)
    builtin.off(app / "private")
    git(app, "worktree", "add", tmp_path / "app-tree")
    visits = [
        (client, "Go on."),
        (app, "Read", {"file_path": f"{client}/key"}),
        (app, "Read", {"file_path": "link/key"}),
        (app, "Bash", {"command": "cd .. && cat my\\ client/key"}),
        (app, "Bash", {"command": "cat $HOME/near/key"}),
        (app, "Bash", {"command": "ls private"}),
        (app, "shell", {"command": "ls", "workdir": str(tmp_path / "tree")}),
        (tmp_path / "app-tree/private", "Go on."),
        (home / ".codex/worktrees/1f/my client", "It has been removed."),
    ]
    harmless = [
        (tmp_path / "code/my client 2", "Go on."),
        (app, "Write", {"file_path": ".gitignore", "content": "private/"}),
        (app, "Bash", {"command": "git commit -m 'Keep it private'"}),
    ]
    for number, step in enumerate([*visits, *harmless]):
        history(home, f"s{number}", (app, "Start."), step)
    assert imported(builtin) == (len(harmless), len(visits))


def test_a_session_goes_whole_with_its_parts_subagents_and_notes(
    builtin, workspace, app, client, home, monkeypatch
):
    monkeypatch.setattr("openviking.transcripts.transcript.PART_CHARS", 10)
    builtin.off(client)
    history(home, "long", (app, "Heron."), (app, "More."), (client, "Last."))
    for parent, folder in (("s", client), ("t", app)):
        history(home, parent, (app, "Heron." if parent == "s" else "Hello."))
        helper = {"isSidechain": True, "agentId": "a", "sessionId": parent}
        records = [each | helper for each in rows(f"{parent}a", (folder, "Look."))]
        write_lines(home / f".claude/projects/p/{parent}/subagents/agent-a.jsonl", records)
    encoded = "".join(each if each.isalnum() else "-" for each in str(client))
    (note := home / f".claude/projects/{encoded}/memory/plan.md").parent.mkdir(parents=True)
    note.write_text("# Plan\n\nHeron.\n")
    assert imported(builtin) == (2, 4)
    assert imported(builtin, home / ".claude/projects") == (2, 4)
    assert files_holding(workspace, "heron") == []


def test_a_session_that_visits_keeps_only_its_guards(builtin, fire, guarded, app, client, home):
    guarded(app)
    builtin.off(client)
    path = history(home, "s", (app, "Hello."))
    assert "Never force" in fire("SessionStart", app)
    fire("UserPromptSubmit", app, prompt="Hello.", transcript_path=path)
    fire("PreToolUse", app, **bash("cat '../my client/key'"))
    assert fire("SubagentStart", app, agent_id="a") == ""
    assert "Never force" in fire("PreToolUse", app, **PUSH)
    assert fire("PreToolUse", client, **PUSH) == ""
    fire("SessionEnd", app, transcript_path=path)
    assert take_inbox(builtin) == 0
    assert imported(builtin) == (0, 1)


def test_what_waits_in_the_inbox_is_dropped(builtin, workspace, fire, guarded, app, client, home):
    guarded(client)
    fire("SessionStart", client, "a")
    fire("SessionEnd", client, "a", transcript_path=history(home, "a", (client, "Heron.")))
    path = history(home, "b", (app, "Heron."), (client, "More."))
    fire("SessionEnd", app, "b", transcript_path=path)
    builtin.off(client)
    assert list(workspace.glob(".inbox/told/*/*")) == []
    take_inbox(builtin)
    assert list(workspace.glob(".inbox/*.*[nd]")) == []
    assert files_holding(workspace, "heron") == []


def test_the_variable_outlasts_a_resume_and_a_fork(builtin, fire, guarded, app, home, monkeypatch):
    guarded(app)
    path = history(home, "s", (app, "Heron."))
    monkeypatch.setenv("OPENVIKING_OFF", "1")
    assert fire("SessionStart", app, transcript_path=path) == ""
    assert fire("SessionStart", app, "c1") == ""
    monkeypatch.setenv("OPENVIKING_OFF", "0")
    assert fire("SessionStart", app, source="resume") == ""
    copied = [each | {"sessionId": "fork"} for each in rows("s", (app, "Heron."), (app, "More."))]
    fork = write_lines(path.with_name("fork.jsonl"), copied)
    assert imported(builtin) == (0, 2)
    assert fire("SessionStart", app, "fork", transcript_path=fork) == ""
    write_lines(home / ".codex/sessions/1.jsonl", codex("c2", app, forked_from_id="c1"))
    assert imported(builtin, "codex") == (0, 1)
    assert "Never force" in fire("SessionStart", app, "another")


def test_the_light_client_obeys_the_variable(builtin, workspace, app, home, monkeypatch):
    builtin.remember("Never force a push.")
    monkeypatch.setenv("OPENVIKING_OFF", "yes")
    with LightClient(workspace) as light:
        light.commit_transcript(history(home, "s", (app, "Heron.")), "claude-code")
        assert light.recall("force a push") == ""
    assert imported(builtin) == (0, 1)


@pytest.mark.parametrize("damage", [b"\xff\xfe/", b'{"folders": [', b"/a\0\0", None])
def test_a_broken_list_stores_nothing(damage, builtin, fire, guarded, app, client, home):
    guarded(app)
    builtin.off(client)
    fire("SessionEnd", app, transcript_path=history(home, "s", (app, "Hello.")))
    (file := home / ".openviking/ov.conf.off/folders").unlink()
    file.write_bytes(damage) if damage else file.mkdir()
    assert fire("SessionStart", app, "t") == ""
    assert take_inbox(builtin) == 0
    for refused in (lambda: imported(builtin), lambda: builtin.off(app)):
        with pytest.raises(ConfigError, match="folders says what is off"):
            refused()
    assert "off everywhere" in builtin.status().notices[-1]
    file.unlink() if damage else file.rmdir()
    file.write_bytes(f"\ufeff{client}/\r\n\r\n".encode())
    assert take_inbox(builtin) == 1
    assert builtin.status().sessions == 0
    assert fire("SessionStart", client, "u") == ""


def test_off_names_what_is_held_and_how_to_forget_it(
    builtin, workspace, flags, client, home, capsys, monkeypatch
):
    history(home, "s", (client, "Never name the heron."))
    imported(builtin)
    monkeypatch.chdir(client)
    assert main(["off", *flags]) == 0
    said = capsys.readouterr().out
    assert f"{project_for(client)}: 1 session" in said
    assert "use it too" not in said
    main(["status", *flags])
    assert str(client) in capsys.readouterr().out
    assert main(["learn", "--next", *flags]) == 1
    monkeypatch.chdir(home)
    assert main(["learn", "--next", "--project", project_for(client), *flags]) == 1
    (command,) = (line for line in said.splitlines() if line.startswith("  ov "))
    assert main([*shlex.split(command)[1:], "--yes"]) == 0
    assert files_holding(workspace, "heron") == []


async def test_subfolders(workspace, app, home):
    history(home, "s", (app, "Hello."))
    async with AsyncOpenViking(workspace, config=KEYWORD_ONLY) as ov:
        await ov.import_transcripts("claude-code")
        assert [each.is_shared for each in (await ov.off(app / "private")).held] == [True]
        assert [each.is_shared for each in (await ov.off(app.parent)).held] == [False]
        with pytest.raises(ConflictError, match="is off because"):
            await ov.on(app)
        await ov.on(app.parent)
        assert (await ov.status()).off == [str(app / "private")]


def test_with_a_server(serve, workspace, app, client, home):
    history(home, "a", (client, "Hello."))
    api = serve()
    with OpenViking(url=api.url) as ov:
        imported(ov)
        assert [each.sessions for each in ov.off(client).held] == [1]
        history(home, "b", (client, "Heron."))
        history(home, "c", (app, "Hello."))
        assert imported(ov) == (1, 2)
        assert ov.status().off == [str(client)]
    assert api.ok("GET", "/status")["off"] == []
    assert files_holding(workspace, "heron") == []


@pytest.mark.slow
async def test_the_mcp_server_refuses(builtin, flags, app, client):
    builtin.off(client)
    command, *args = ov_command("mcp", *flags)
    async with Client(StdioServerParameters(command=command, args=args, cwd=app)) as mcp:
        visit = {"messages": chat("read", arguments={"path": f"{client}/key"})}
        assert "which is off" in (await mcp.call_tool("commit_session", visit)).content[0].text
        assert not (await mcp.call_tool("recall", {"query": "push"})).is_error
        builtin.off(app)
        for tool, given in (("recall", {"query": "push"}), ("remember", {"text": "Be brief."})):
            assert "Memory is off" in (await mcp.call_tool(tool, given)).content[0].text
    assert builtin.status().sessions == 0


@pytest.mark.slow
def test_a_list_makes_a_silent_hook_load_nothing_slow(builtin, workspace, fire, app, client):
    builtin.off(client)
    fire("SessionStart", app)
    code = "import sys, openviking_cli.main as m; m.main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "hook", "claude-code", "--workspace", workspace]
    event = {"hook_event_name": "PostToolUse", "session_id": "s", "cwd": str(app), **bash("ls a/b")}
    done = subprocess.run(
        command, input=json.dumps(event), capture_output=True, text=True, timeout=PATIENCE
    )
    loaded = set(done.stdout.split())
    assert "openviking.transcripts.places" in loaded
    assert not loaded & {"dataclasses", "logging", "openviking.hooks.answers"}
