"""Proxies and Retry-After, for each of our clients. Every socket is on this machine."""

import base64
import socket
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from openviking import InputError, OpenViking, ServerError
from openviking.config.loading import load_config
from openviking.connection import ServerLink
from openviking.domain.retry_after import retry_after
from openviking.domain.uris import Scope
from openviking.errors import EmbeddingError
from openviking.hooks.server import WatchedServer
from openviking.index.remote_embedder import RemoteEmbedder
from openviking.operations.sessions.inbox import follow_inbox
from openviking.store.files import inbox
from openviking.store.work import transitions
from openviking.testing import Response
from openviking.transport import HttpCall
from tests.helpers import PATIENCE, chat, learn, write_sessions

FINE = (200, {}, b'{"result": "fine"}')
LOGIN = "Basic " + base64.b64encode(b"ann:p@ss").decode()


class Gateway(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.command, self.path, self.headers["Proxy-Authorization"]))
        self.server.times.append(time.monotonic())
        status, headers, body = self.server.answers.pop(0) if self.server.answers else FINE
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_CONNECT = answer


@pytest.fixture
def gateway(monkeypatch):
    look_up = socket.getaddrinfo

    def only_loopback(host, *rest, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(f"no look-up of {host}")
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Gateway) as server:
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        server.seen, server.times, server.answers = [], [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(params=["hook", "client"])
def ask(request, tmp_path, monkeypatch):
    monkeypatch.setattr("openviking.connection.RETRY_SECONDS", ())
    links = {}

    def send(url, path="/near"):
        if request.param == "hook":
            return WatchedServer(tmp_path, url, None, Scope()).ask(f"POST {path}", {}, PATIENCE)
        link = links.setdefault(url, ServerLink(url, None, PATIENCE))
        return link.send(Scope(), HttpCall("POST", path, {}, is_repeatable=True))

    yield send
    for link in links.values():
        link.close()


def test_a_proxy_gets_its_credentials_and_the_whole_path(ask, gateway, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"ann:p%40ss@{gateway.host}")
    assert ask("http://memory.invalid/my memory/") == "fine"
    assert gateway.seen == [("POST", "http://memory.invalid/my%20memory/api/v1/near", LOGIN)]


def test_https_goes_through_a_tunnel_and_an_error_hides_the_password(ask, gateway, monkeypatch):
    monkeypatch.setenv("https_proxy", f"http://ann:p%40ss@{gateway.host}")
    gateway.answers = [(403, {}, b"")]
    with pytest.raises(ServerError, match=f"proxy http://{gateway.host} "):
        ask("https://memory.invalid")
    assert gateway.seen == [("CONNECT", "memory.invalid:443", LOGIN)]


def test_no_proxy_and_this_machine_are_reached_directly(ask, gateway, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"http://ann:p%40ss@{gateway.host}")
    monkeypatch.setenv("NO_PROXY", "other.example, .invalid")
    with pytest.raises(ServerError, match=r"no look-up of memory\.invalid"):
        ask("http://memory.invalid")
    ask(gateway.url)
    assert gateway.seen == [("POST", "/api/v1/near", None)]


def test_a_socks_proxy_is_not_passed_by(ask, gateway, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks5://proxy.invalid:1080")
    with pytest.raises(ServerError, match=r"no look-up of proxy\.invalid"):
        ask("http://memory.invalid")


def test_a_url_has_no_query():
    with pytest.raises(InputError, match="must look like"):
        OpenViking(url="http://127.0.0.1:1933/?scope=a")


@pytest.mark.parametrize(
    ("said", "seconds"),
    [
        (" 120 ", 120),
        ("1.5", 1.5),
        ("5, 9", 9),
        ("9" * 400, 7 * 86_400),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 30),
        ("Sunday, 06-Nov-94 08:49:37 GMT", 30),
        ("Sun Nov  6 08:49:37 1994", 30),
        ("Sun, 06 Nov 1994 08:00:00 GMT", 0),
        *((unreadable, None) for unreadable in ("", "-1", "soon", "nan")),
    ],
)
def test_retry_after_in_every_form(said, seconds, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        read = retry_after({"Retry-After": said, "Date": "Sun, 06 Nov 1994 08:49:07 GMT"})
    time.tzset()
    assert read == seconds


def test_a_client_waits_out_a_short_rest(gateway):
    gateway.answers = [(503, {"Retry-After": "0.4"}, b"")]
    link = ServerLink(gateway.url, None, PATIENCE)
    assert link.send(Scope(), HttpCall("GET", "/tasks", {}, is_repeatable=True)) == "fine"
    link.close()
    assert gateway.times[1] - gateway.times[0] >= 0.4


def test_a_long_rest_holds_back_later_calls(ask, gateway):
    gateway.answers = [(429, {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}, b"")]
    for path in ("/near", "/recall"):
        with pytest.raises(ServerError) as refusal:
            ask(gateway.url, path)
        assert refusal.value.status == 429
    assert len(gateway.seen) == 1


def test_a_full_queue_does_not_hold_back_a_recall(ask, gateway):
    full = b'{"error": {"code": "RESOURCE_EXHAUSTED", "message": "Full."}}'
    gateway.answers = [(429, {"Retry-After": "3600"}, full)]
    for _ in range(2):
        with pytest.raises(ServerError):
            ask(gateway.url, "/sessions/a/commit")
    assert ask(gateway.url, "/recall") == "fine"
    assert len(gateway.seen) == 2


def test_a_hook_s_worker_keeps_a_rest_too(gateway, builtin, workspace, tmp_path):
    gateway.answers = [(503, {"Retry-After": "3600"}, b"")]
    transcript = write_sessions(tmp_path / "a.jsonl", [chat("f")])
    event = inbox.Event(str(transcript), "codex", "default", "default", "default", gateway.url)
    (workspace / inbox.FOLDER).mkdir(parents=True)
    inbox.leave(workspace / inbox.FOLDER, event)
    assert [follow_inbox(builtin._engine) for _ in range(2)] == [0, 0]
    assert len(gateway.seen) == 1


def test_the_embedder_waits_out_a_short_rest_and_keeps_a_long_one(gateway):
    gateway.answers = [(429, {"Retry-After": rest}, b"{}") for rest in ("0.2", "3600")]
    dense = {"provider": "openai", "model": "m", "api_base": gateway.url}
    embedder = RemoteEmbedder(load_config({"embedding": {"dense": dense}}).embedding)
    with pytest.raises(EmbeddingError, match="of rest"):
        embedder.embed(["a"], print, threading.Event())
    with pytest.raises(EmbeddingError, match="of rest"):
        embedder.embed_query("a")
    first, second = gateway.times
    assert second - first >= 0.2


def test_the_model_s_rest_outlasts_a_worker_s_retry_and_the_process(open_llm, server):
    server.script = lambda request: Response.error(429, "slow down", retry_after="3600")
    with open_llm() as ov:
        task = learn(ov, "a", chat("f"))
        with ov._engine.ledger.write() as db:
            transitions.requeue(db, [task.id])
        assert learn(ov, "b", chat("g")).info().cause == "rate_limit"
    assert learn(open_llm(), "c", chat("h")).info().cause == "rate_limit"
    assert len(server.requests) == 1
