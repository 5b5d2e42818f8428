"""Real git repositories, sessions that worked in them, and their hooks."""

import json
import subprocess

from openviking import handle_hook
from tests import samples
from tests.samples import write_lines

AGENTS = ("claude-code", "codex", "copilot-cli", "gemini-cli", "opencode", "pi")


def git(folder, *args):
    who = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
    command = ["git", *who, "-c", "protocol.file.allow=always", *map(str, args)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def repository(folder):
    folder.mkdir(parents=True)
    git(folder, "init", "-b", "main")
    git(folder, "commit", "--allow-empty", "-m", folder.name)
    return folder


def rows(session, *steps):
    """Claude Code's records. A step is a folder with a prompt, or with a tool and its arguments."""
    said = []
    for number, (folder, what, *arguments) in enumerate(steps):
        if not arguments:
            said += [(folder, "user", what), (folder, "assistant", "Understood.")]
            continue
        use = {"type": "tool_use", "id": f"t{number}", "name": what, "input": arguments[0]}
        result = {"type": "tool_result", "tool_use_id": f"t{number}", "content": "ok"}
        said += [(folder, "assistant", [use]), (folder, "user", [result])]
    return [
        {"type": role, "uuid": f"{session}-{n}", "parentUuid": f"{session}-{n - 1}"}
        | {"sessionId": session, "cwd": str(folder), "message": {"content": content}}
        for n, (folder, role, content) in enumerate(said)
    ]


def history(home, session, *steps):
    return write_lines(home / f".claude/projects/p/{session}.jsonl", rows(session, *steps))


def sample_of(agent, home, folder, command="pytest"):
    """The agent's sample session, as if it had run `command` twice. Returns what to import."""
    text = "".join(json.dumps(each) + "\n" for each in samples.SAMPLES[agent])
    text = text.replace("/work/app", str(folder)).replace("uv run pytest", f"{command} -x")
    places = {
        "claude-code": ".claude/projects/p/s.jsonl",
        "codex": ".codex/sessions/s.jsonl",
        "copilot-cli": ".copilot/session-state/c1/events.jsonl",
        "gemini-cli": ".gemini/tmp/app/chats/s.jsonl",
        "opencode": ".local/share/opencode/opencode.db",
        "pi": ".pi/agent/sessions/s.jsonl",
    }
    (path := home / places[agent]).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        text.replace("pytest" + '"', command + '"').replace('pytest\\"', f'{command}\\"')
    )
    if agent == "gemini-cli":
        (path.parents[1] / ".project_root").write_text(str(folder))
    return agent


def hooks_of(workspace, monkeypatch):
    """Fires hooks in this process. Their events wait for `take_inbox`."""
    monkeypatch.setattr("openviking.hooks.light._start_worker", lambda *_: None)

    def fire(kind, folder, session="s", url=None, **fields):
        event = {"hook_event_name": kind, "session_id": session, "cwd": str(folder), **fields}
        event = json.loads(json.dumps(event, default=str))
        return handle_hook(event, "claude-code", workspace=str(workspace), url=url)

    return fire


def bash(command):
    return {"tool_name": "Bash", "tool_input": {"command": command}}
