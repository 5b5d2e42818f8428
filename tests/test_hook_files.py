"""What a forget leaves with the hooks, and how they bear a server that is silent or elsewhere."""

import json
import os
import socket
from pathlib import Path

import pytest

from openviking import LightClient, OpenViking, handle_hook
from openviking.domain.digests import session_key
from openviking.hooks.server import GLANCE_SECONDS, Silence
from openviking.store.files import inbox
from openviking.transport import HttpTransport
from tests.helpers import KEYWORD_ONLY, files_holding, learn, user, write_config
from tests.serving import serving

RULE = "From now on, always format with quillfmt."
SERVER = {**KEYWORD_ONLY, "memory": {"user_memory": True}}


@pytest.fixture
def config(tmp_path, workspace):
    settings = KEYWORD_ONLY | {"storage": {"workspace": str(workspace)}}
    return write_config(tmp_path / "ov.conf", settings)


@pytest.fixture
def fire(config):
    def fire(kind, url=None, **fields):
        event = {"hook_event_name": kind, "session_id": "s", "prompt": "Go on.", **fields}
        return handle_hook(event, "claude-code", config=str(config), project="default", url=url)

    return fire


@pytest.fixture
def waiting(tmp_path, config):
    """Leaves an event for a transcript, as a prompt's hook does."""

    def leave(session, file=None, **scope):
        row = {"type": "user", "uuid": session, "sessionId": session, "message": user(RULE)}
        (path := tmp_path / f"{file or session}.jsonl").write_text(json.dumps(row) + "\n")
        LightClient(config=config, **scope).commit_transcript(path, "claude-code", when_idle=True)
        return path

    return leave


@pytest.fixture
def url(tmp_path):
    with serving(tmp_path / "served", SERVER) as api:
        address = str(api.base_url).partition("/api")[0]
        with OpenViking(url=address) as ov:
            learn(ov, "heron", [user(RULE)])
        yield address


@pytest.mark.parametrize("fate", ["waits", "failed", "transcript deleted", "other name"])
def test_a_forget_removes_the_sessions_events_and_no_others(builtin, workspace, waiting, fate):
    path = waiting("heron", "heron-log" if fate == "other name" else None)
    builtin.import_transcripts(path)
    if fate == "failed":
        inbox.set_aside(next(workspace.glob(".inbox/*.json")))
    if fate == "transcript deleted":
        path.unlink()
    waiting("grey-heron")
    builtin.forget("heron")
    left = inbox.every_event(workspace / ".inbox").values()
    assert [Path(each.transcript).name for each in left] == ["grey-heron.jsonl"]


def test_a_session_can_be_forgotten_before_it_is_committed(builtin, workspace, waiting):
    path = waiting("heron")
    assert builtin.forget("heron").done
    assert files_holding(workspace, "heron") == []
    assert builtin.import_transcripts(path).sessions == 0


@pytest.mark.parametrize(
    ("erase", "left"), [("forget_user", {"bob", "far"}), ("forget_project", {"far"})]
)
def test_a_waiting_event_does_not_bring_a_forgotten_scope_back(
    builtin, workspace, waiting, erase, left
):
    learn(builtin, "first", [user("Hello.")])
    waiting("own")
    waiting("bob", user="bob")
    waiting("far", project="other")
    getattr(builtin, erase)()
    assert {
        name for name in ("own", "bob", "far") if files_holding(workspace, f"{name}.jsonl")
    } == left


def test_a_forget_removes_what_the_hooks_of_format_4_named_after_the_session(builtin, workspace):
    learn(builtin, "heron", [user("Hello.")])
    (shown := workspace / ".inbox/shown").mkdir(parents=True)
    (file := shown / f"{session_key('heron')}.7").touch()
    builtin.forget("heron")
    assert not file.exists()


@pytest.mark.slow
@pytest.mark.parametrize("erase", ["forget", "forget_user", "forget_project"])
def test_a_forget_on_a_server_clears_this_machines_hooks(
    url, fire, config, workspace, waiting, erase
):
    assert "quillfmt" in fire("SessionStart", url)
    waiting("heron", url=url)
    arguments = ["heron"] if erase == "forget" else []
    with OpenViking(url=url, config=config) as ov:
        getattr(ov, erase)(*arguments, dry_run=True)
        assert files_holding(workspace, "quillfmt")
        getattr(ov, erase)(*arguments)
    assert files_holding(workspace, "quillfmt") + files_holding(workspace, "heron") == []


@pytest.mark.slow
def test_a_prompt_renews_an_old_copy_of_a_servers_lessons(url, fire, workspace):
    fire("SessionStart", url)
    with OpenViking(url=url) as on_another_machine:
        on_another_machine.forget("heron")
    (copy,) = files_holding(workspace, "quillfmt")
    os.utime(workspace / copy, (0, 0))
    fire("UserPromptSubmit", url)
    assert files_holding(workspace, "quillfmt") == []


@pytest.mark.slow
def test_hooks_stop_waiting_for_a_silent_server(fire, monkeypatch):
    waits = []
    send = HttpTransport.send

    def noting(transport, call, seconds):
        waits.append(seconds)
        return send(transport, call, seconds)

    monkeypatch.setattr(HttpTransport, "send", noting)
    monkeypatch.setattr("openviking.hooks.origin.SERVER_SECONDS", 0.3)
    monkeypatch.setattr("openviking.hooks.server._FIRST_REST_SECONDS", 300)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for session in "ab":
            fire(
                "UserPromptSubmit",
                f"http://127.0.0.1:{silent.getsockname()[1]}",
                session_id=session,
            )
    assert waits[:2] == [0.3, 0.3]
    assert set(waits[2:]) == {GLANCE_SECONDS}


@pytest.mark.parametrize(
    ("silence", "now", "patience"),
    [
        (Silence(1, 3, 100), 101, 3),
        (Silence(2, 3, 100), 101, GLANCE_SECONDS),
        (Silence(2, 3, 100), 131, 3),
        (Silence(3, 3, 100), 131, GLANCE_SECONDS),
        (Silence(50, 3, 100), 401, 3),
        # The clock was put back.
        (Silence(2, 3, 100), 50, 3),
        # Only a request with less time has failed.
        (Silence(2, 1.2, 100), 101, 3),
    ],
)
def test_a_silent_server_is_waited_for_again_after_a_rest(silence, now, patience):
    assert silence.patience(3, now) == patience
