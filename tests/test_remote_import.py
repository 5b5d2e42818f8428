"""`ov import --url`, seen through a proxy that can hold or lose an answer."""

import json
import os
import signal
import subprocess
import threading
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking import OpenViking, ServerError
from openviking.domain.messages import Message, TextPart
from openviking.operations.imports.remote import batches
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    agent,
    chat,
    lineage,
    ov_command,
    query,
    until,
    user,
    write_sessions,
)

LONG = [(agent if n % 2 else user)(f"Line {n}.") for n in range(160)]


class Proxy(ThreadingHTTPServer):
    def __init__(self, api):
        super().__init__(("127.0.0.1", 0), Relay)
        self.api, self.url, self.writes = api, f"http://127.0.0.1:{self.server_port}", []
        # Given the number of a write that the server took, it says whether to hold the answer.
        self.holds, self.closing = lambda number: False, threading.Event()


class Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        proxy, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = proxy.api.post(proxy.api.url + urlsplit(self.path).path, json=body)
        if "/sessions/" in self.path:
            proxy.writes.append((self.path.rpartition("/")[2], body, answer.json().get("result")))
            if proxy.holds(len(proxy.writes)):
                proxy.closing.wait(PATIENCE)
                return
        with suppress(ConnectionError):
            self.send_response(answer.status_code)
            self.end_headers()
            self.wfile.write(answer.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def proxy(serve):
    with Proxy(serve()) as running:
        threading.Thread(target=running.serve_forever, args=[0.02]).start()
        yield running
        running.closing.set()
        running.shutdown()


@pytest.fixture
def sender(tmp_path, monkeypatch):
    monkeypatch.setattr("openviking.operations.imports.remote.FIRST_RETRY_SECONDS", 0.01)
    with OpenViking(tmp_path / "sender", config=KEYWORD_ONLY) as ov:
        yield ov


def stored(workspace):
    return query(
        workspace, "SELECT count(*), count(DISTINCT body), count(DISTINCT archive_id) FROM messages"
    )[0]


def test_160_messages_go_in_four_bulk_batches_and_one_commit(proxy, sender, tmp_path, workspace):
    source = write_sessions(tmp_path / "s.jsonl", [LONG])
    report = sender.import_transcripts(source, url=proxy.url)
    sent = [(route, len(body.get("messages", ()))) for route, body, _ in proxy.writes]
    assert sent == [("batch", 50)] * 3 + [("batch", 10), ("commit", 0)]
    assert all(body["metadata"]["bulk"] is True for _, body, _ in proxy.writes)
    assert (report.sessions, report.completed, stored(workspace)) == (1, 1, (160, 160, 1))
    assert (
        sender.import_transcripts(source, url=proxy.url).already_imported,
        len(proxy.writes),
    ) == (1, 5)
    write_sessions(source, [[*LONG, user("One more.")]])
    sender.import_transcripts(source, url=proxy.url)
    assert (stored(workspace), (tmp_path / "sender").exists()) == ((161, 161, 2), False)


@given(st.lists(st.sampled_from([1, 700, 14_000, 31_000]), max_size=120))
def test_batches_keep_their_order_and_their_limits(sizes):
    messages = [Message(role="user", parts=(TextPart(text="x" * size),)) for size in sizes]
    made = list(batches(messages))
    assert [message for batch in made for message in batch] == messages
    for batch in made:
        assert len(batch) == 1 or (
            1 < len(batch) <= 50 and sum(len(m.text) for m in batch) <= 30_000
        )


@pytest.mark.parametrize("lost", [2, 5])
def test_a_write_that_is_resent_after_a_time_out_adds_nothing(proxy, tmp_path, workspace, lost):
    proxy.holds = lambda number: number == lost
    with OpenViking(tmp_path / "sender", config={"vlm": {"timeout": 2}}) as ov:
        report = ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", [LONG]), url=proxy.url)
    (_, first, _), (_, second, answer) = proxy.writes[lost - 1 : lost + 1]
    assert (first == second, answer.get("added") or answer.get("task_id") or 0) == (True, 0)
    assert (report.completed, stored(workspace)) == (1, (160, 160, 1))


@pytest.mark.slow
@pytest.mark.parametrize("how", ["at the server", "at the sender", "Ctrl-C"])
def test_a_stop_during_a_batch_ends_it_and_a_rerun_goes_on(proxy, sender, tmp_path, workspace, how):
    source = write_sessions(tmp_path / "s.jsonl", [chat("ship_parcel"), LONG])
    proxy.holds = lambda number: number == 4
    command = ov_command("import", source, "--url", proxy.url, "--workspace", tmp_path / "sender")
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE) as process:
        until(lambda: len(proxy.writes) == 4)
        if how == "Ctrl-C":
            process.send_signal(signal.SIGINT)
        else:
            sender.stop_imports(url=proxy.url if how == "at the server" else None)
        assert (json.load(process.stdout)["stage"], process.wait(PATIENCE)) == ("stopped", 1)
    assert (len(proxy.writes), stored(workspace)[0]) == (4, 3)
    report = sender.import_transcripts(source, url=proxy.url)
    assert (report.already_imported, report.pending, stored(workspace)) == (1, 0, (163, 163, 2))
    assert proxy.api.ok("GET", "/system/status")["pending"] == 0


def test_a_stop_between_batches_refuses_the_next(proxy, sender, tmp_path, workspace):
    proxy.holds = lambda number: number == 1 and proxy.api.ok("POST", "/imports/stop") and False
    report = sender.import_transcripts(write_sessions(tmp_path / "s.jsonl", [LONG]), url=proxy.url)
    assert (report.stage, stored(workspace)[0]) == ("stopped", 0)
    assert [answer for _, _, answer in proxy.writes[1:] if answer] == []


def test_real_transcripts_arrive_as_a_local_import_stores_them(
    serve, sender, data, workspace, tmp_path
):
    paths = [
        data / "transcripts" / name
        for name in ("claude-code", "codex", "atif", "tau2/results.json")
    ]
    api = serve(root_api_key="root-secret", max_pending_tasks=3)
    remote = sender.import_transcripts(paths, url=api.url, api_key="root-secret", mode="batch")
    local = sender.import_transcripts(paths, mode="batch")
    for name in (
        "sessions",
        "user_turns",
        "tool_calls",
        "failed_tool_calls",
        "completed",
        "skipped",
    ):
        assert getattr(remote, name) == getattr(local, name)
    bodies = "SELECT name, body FROM messages JOIN sessions ON id = session_id ORDER BY name, seq"
    assert query(workspace, bodies) == query(tmp_path / "sender", bodies)
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert lineage(ov)[0] == lineage(sender)[0]


def test_failures_come_back(serve, server, sender, tmp_path):
    server.script = lambda request: "Not JSON."
    api = serve(server.config(), root_api_key="root-secret", max_body_bytes=50_000)
    with pytest.raises(ServerError, match="401"):
        sender.import_transcripts(EXAMPLES, url=api.url)
    source = write_sessions(tmp_path / "s.jsonl", [[user("x " * 30_000)], chat("ship_parcel")])
    report = sender.import_transcripts(source, url=api.url, api_key="root-secret")
    assert ("50,000 bytes" in report.skipped[0]["reason"], report.learner) == (True, "llm")
    assert [failure["cause"] for failure in report.failures] == ["unusable_reply"]
    server.script = lambda request: None
    assert sender.import_transcripts(source, url=api.url, api_key="root-secret").completed == 1


@pytest.fixture
def set_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return partial(monkeypatch.setenv, "http_proxy")


def test_another_machine_is_reached_through_the_environment_s_proxy(
    proxy, set_proxy, sender, tmp_path
):
    set_proxy(proxy.url)
    source = write_sessions(tmp_path / "s.jsonl", [chat("ship_parcel")])
    # Only the proxy is connected to, and it passes everything to the test's server.
    assert sender.import_transcripts(source, url="http://memory.invalid").completed == 1


def test_a_proxy_that_cannot_be_used_is_named(set_proxy, sender):
    set_proxy("ftp://127.0.0.1")
    with pytest.raises(ServerError, match="through the environment's proxy ftp://"):
        sender.import_transcripts(EXAMPLES, url="http://memory.invalid")
