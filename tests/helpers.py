"""Builders for sessions and scripted replies."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from openviking.operations.sessions.inbox import follow_inbox

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples" / "transcripts"
KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
PATIENCE = 120
# The user's own, since each test gets a new home folder.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def user(text, **more):
    return {"role": "user", "content": text, **more}


def agent(text):
    return {"role": "assistant", "content": text}


def tool(name, arguments=None, result="ok", call_id="c1"):
    function = {"name": name, "arguments": json.dumps(arguments or {})}
    return [
        {"role": "assistant", "tool_calls": [{"id": call_id, "function": function}]},
        {
            "role": "tool",
            "tool_call_id": call_id,
            "content": result if isinstance(result, str) else json.dumps(result),
        },
    ]


def chat(action, request=None, **more):
    """A session in which the agent calls one tool."""
    asked = request or f"Please {action.replace('_', ' ')}."
    return [user(asked, **more), *tool(action), agent("Done.")]


def learn(ov, session_id, messages, outcome="success"):
    session = ov.session(session_id)
    session.add_messages(messages)
    return session.commit(outcome=outcome).wait(PATIENCE)


def extraction(*names):
    made = [
        {"trajectory_name": n, "task": n.replace("_", " "), "outcome": "success"} for n in names
    ]
    return {"summary": "A summary.", "trajectories": made}


def entry(name, *lessons, labels=None, **more):
    sources = {} if labels is None else {"source_trajectory_ids": labels}
    add = [{"section": "Approach", "text": text} for text in lessons]
    return {"experience_name": name, "add": add, **sources, **more}


def condition(name, text, before_call=None):
    lesson = {"section": "Approach", "text": text, "kind": "condition", "before_call": before_call}
    return {"experience_name": name, "add": [lesson]}


def replying(found, *entries):
    """A script that extracts trajectories named `found`, and consolidates with `entries`."""
    replies = {"extraction": extraction(*found), "handbook": {"lines": []}}
    return lambda request: replies.get(request.kind, {"experiences": list(entries)})


def card(ov, name):
    return ov.show(f"viking://~/memories/experiences/{name}.md")


def card_file(workspace, name):
    return workspace / "default/default/user/default/memories/experiences" / f"{name}.md"


def names(uris):
    """Memories' names, sorted, without the suffix that makes a trajectory's unique."""
    return sorted(re.sub(r"-[0-9a-f]{12}$", "", Path(uri).stem) for uri in uris)


def cards(ov):
    return names(each.uri for each in ov.ls("experience"))


def lessons(ov, name):
    return [lesson["text"] for lesson in card(ov, name).lessons]


def lineage(ov):
    """Everything that must come out the same however the work was interrupted."""
    shown = (ov.show(each.uri) for each in ov.ls("experience"))
    sources = {memory.uri: sorted(memory.source_trajectories) for memory in shown}
    return sorted(each.uri for each in ov.ls("trajectory")), sources


def memory_figures(task):
    return task.result["telemetry"]["summary"]["memory"]


def kinds(server):
    return [request.kind for request in server.requests]


def write_sessions(path, sessions):
    lines = (json.dumps({"id": f"s{n}", "messages": each}) for n, each in enumerate(sessions))
    path.write_text("\n".join(lines))
    return path


def write_config(path, config):
    path.write_text(json.dumps(config))
    return path


def ov_command(*args):
    return [sys.executable, "-m", "openviking_cli", *map(str, args)]


def run_ov(*args, **options):
    return subprocess.run(
        ov_command(*args), capture_output=True, text=True, timeout=PATIENCE, **options
    )


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def query(workspace, sql):
    with closing(sqlite3.connect(workspace / ".ledger" / "ledger.db")) as db:
        return db.execute(sql).fetchall()


def everything_stored(workspace):
    return b"".join(path.read_bytes() for path in workspace.rglob("*") if path.is_file())


def files_holding(workspace, word):
    """In their bytes or their path, in any letter case."""
    return [
        str(path.relative_to(workspace))
        for path in workspace.rglob("*")
        if word in str(path.relative_to(workspace)).lower()
        or (path.is_file() and word.encode() in path.read_bytes().lower())
    ]


def teach(ov, server, session, *entries, request=None):
    """Commit a session with one trajectory, which the model answers with these entries."""
    server.script = replying([entries[0]["experience_name"]], *entries)
    return learn(ov, session, chat("f", request or f"Case {session}."))


def write_card(workspace, name, *bullets, project="default"):
    path = workspace / f"default/{project}/user/default/memories/experiences/{name}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("## Approach\n\n" + "".join(f"- {each}\n" for each in bullets))
    return path


def found(ov, text, **options):
    """The names of the hits, best first."""
    return [names([hit.uri])[0] for hit in ov.find(text, **options)]


@contextmanager
def working(ov):
    stop = threading.Event()
    thread = threading.Thread(target=ov.work, args=[stop])
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def take_inbox(ov):
    """As the worker that a hook starts does."""
    return follow_inbox(ov._engine)


def real_agents(scenario, folder):
    """Run a shell scenario in the real Claude Code and Codex, and return what it printed."""
    runner = ROOT.parent / "shared" / "tools" / "real-agent"
    if not (runner.exists() and shutil.which("npm")):
        pytest.skip("../shared/tools/real-agent, or the npm that it needs, is not here")
    (folder / "scenario.sh").write_text(scenario)
    command = [runner, Path(sys.executable).with_name("ov"), folder / "scenario.sh"]
    environment = os.environ | {"XDG_CACHE_HOME": str(CACHE)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
