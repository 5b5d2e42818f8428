"""Endpoints and environments that differ from OpenAI's, as their makers and users report them."""

import base64
import json
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from openviking import OpenViking, diagnose
from openviking.index import embedders
from openviking.testing import Response, ScriptedServer, default_reply
from tests.helpers import PATIENCE, cards, chat, learn, until, user, write_config
from tests.serving import serving

QUOTA = "You exceeded your current quota, please check your plan and billing details."
THROTTLE = Response(status=429, body={"error": {"message": QUOTA, "code": "insufficient_quota"}})


def first(times, response):
    """A script that answers so many requests with `response`, and then as usual."""
    left = iter(range(times))
    return lambda request: response if next(left, None) is not None else None


def completion(message=None, **choice):
    return Response(body={"choices": [{"message": message or {"content": ""}, **choice}]})


@pytest.mark.parametrize(
    "throttle", [Response.error(402, "Insufficient credits in flight", retry_after="0"), THROTTLE]
)
def test_a_throttle_that_is_worded_as_billing_is_waited_out(open_llm, server, throttle):
    server.script = first(1, throttle)
    assert learn(open_llm(max_retries=1), "a", chat("f")).status == "completed"


def test_such_words_mean_no_credit_only_from_an_endpoint_that_has_never_answered(open_llm, server):
    ov = open_llm(max_retries=0)
    server.script = lambda request: THROTTLE
    assert learn(ov, "a", chat("f")).info().cause == "no_credit"
    server.script = lambda request: None
    assert [task.wait().status for task in ov.retry()] == ["completed"]
    server.script = lambda request: THROTTLE
    assert learn(ov, "b", chat("g")).info().cause == "rate_limit"


@pytest.mark.parametrize(
    ("unwelcome", "kept"),
    [("maxItems", "null"), ('["string", "null"]', "json_schema"), ("json_schema", "json_object")],
)
def test_a_refusal_that_names_nothing_is_stepped_down_from_and_remembered(
    open_llm, server, unwelcome, kept
):
    def script(request):
        if unwelcome in json.dumps(request.body.get("response_format")):
            return Response(status=400, body=[{"error": {"code": 400, "message": "Invalid."}}])
        return None

    server.script = script
    assert learn(open_llm(), "a", chat("f")).status == "completed"
    server.requests.clear()
    assert learn(open_llm(), "b", chat("g")).status == "completed"
    assert len(server.requests) == 2
    assert kept in json.dumps(server.requests[-1].body["response_format"])


def test_a_guess_that_did_not_help_is_not_remembered(open_llm, server):
    ov = open_llm()
    server.script = lambda request: Response.error(400, "Nope.")
    assert learn(ov, "a", chat("f")).info().cause == "rejected"
    server.script = lambda request: None
    ov.retry()[0].wait()
    assert "maxItems" in json.dumps(server.requests[-1].body)


RAW = json.dumps({"error": {"message": "Incorrect API key provided", "code": 401}})
WRAPPED = {"message": "Provider returned error", "code": 400, "metadata": {"raw": RAW}}
SLOW_DOWN = {"code": 429, "message": "Slow down"}


@pytest.mark.parametrize(
    ("response", "cause", "words"),
    [
        (Response(status=400, body={"error": WRAPPED}), "unauthorized", "Incorrect API key"),
        (Response(body={"error": SLOW_DOWN}), "rate_limit", "Slow down"),
        (
            completion({"content": "{"}, finish_reason="error", error=SLOW_DOWN),
            "rate_limit",
            "Slow",
        ),
        (completion({"content": "{"}, finish_reason="error"), "server_error", "mid-reply"),
        (Response(status=502, body="<html><h1>Bad Gateway</h1></html>"), "server_error", ": Bad G"),
        (
            completion({"reasoning_content": 'Maybe {"trajectories": []}'}),
            "empty_reply",
            "reasoning",
        ),
    ],
)
def test_the_real_error_is_the_one_classified(open_llm, server, response, cause, words):
    server.script = lambda request: response
    info = learn(open_llm(max_retries=0), "a", chat("f")).info()
    assert (info.cause, words in info.error) == (cause, True)


def test_a_model_whose_server_ignores_the_schema_is_shown_it(open_llm, server):
    def script(request):
        sees_it = "additionalProperties" in request.body["messages"][0]["content"]
        return None if sees_it else {"answer": "Gladly."}

    server.script = script
    ov = open_llm()
    assert [learn(ov, name, chat(name)).status for name in "fg"] == ["completed"] * 2
    assert len(server.requests) == 4 + 2


def test_an_answer_in_the_reasoning_is_used(open_llm, server):
    server.script = lambda request: completion(
        {"content": "", "reasoning_content": json.dumps(default_reply(request))}
    )
    ov = open_llm()
    assert (learn(ov, "a", chat("ship_parcel")).status, cards(ov)) == ("completed", ["ship_parcel"])


def test_a_prompt_that_was_cut_in_silence_is_sent_again_in_parts(open_llm, server):
    read = []

    def script(request):
        tokens = sum(len(message["content"]) for message in request.body["messages"]) // 4
        read.append(request.text if tokens <= 4096 else "")
        body = completion({"content": json.dumps(default_reply(request))}).body
        return Response(body=body | {"usage": {"prompt_tokens": min(tokens, 4096)}})

    server.script = script
    turns = [user(f"Case {n}: " + "the parcel went to the wrong door. " * 15) for n in range(100)]
    assert learn(open_llm(), "a", turns).status == "completed"
    assert [n for n in range(100) if f"Case {n}:" not in "".join(read)] == []
    assert read.count("") == 1


def test_only_ov_conf_decides_the_headers(workspace, server, monkeypatch):
    monkeypatch.setenv(
        "OPENAI_CUSTOM_HEADERS", "authorization: Bearer theirs\nX-Team: theirs\nX-A: theirs"
    )
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_API_KEY", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, "theirs")
    config = server.config(api_key="ours", extra_headers={"x-team": "ours"})
    with OpenViking(workspace, config=config) as ov:
        learn(ov, "a", chat("f"))
    headers = server.requests[0].headers
    assert (headers["authorization"], headers["x-team"]) == ("Bearer ours", "ours")
    assert "theirs" not in str(headers)


@pytest.fixture
def listener():
    """Records every request, and answers 404."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append((self.path, dict(self.headers)))
            self.send_error(404)

        do_HEAD = do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{http.server_port}", heard
        http.shutdown()


@pytest.fixture
def proxying(monkeypatch):
    def use(variable, url):
        for name in ("no_proxy", "http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setenv(variable, url)

    return use


@pytest.mark.parametrize(("variable", "scheme"), [("HTTP_PROXY", "http"), ("ALL_PROXY", "socks5")])
def test_loopback_is_reached_directly(workspace, server, listener, proxying, variable, scheme):
    proxying(variable, f"{scheme}://{listener[0]}")
    with OpenViking(workspace, config=server.config() | {"embedding": server.embedding()}) as ov:
        assert learn(ov, "a", chat("f")).status == "completed"
    assert (listener[1], bool(server.embedding_inputs)) == ([], True)


def test_another_host_goes_through_the_proxy_and_errors_name_it(workspace, listener, proxying):
    address, heard = listener
    vlm = {"model": "m", "api_base": "http://model.invalid/v1", "timeout": 1}
    config = {"vlm": vlm, "embedding": {"dense": {"provider": "none"}}}
    proxying("HTTP_PROXY", f"http://{address}")
    diagnose(workspace, config=config)
    assert heard[0][0] == "http://model.invalid/v1/chat/completions"
    for scheme in ("socks4", "socks5"):
        proxying("ALL_PROXY", f"{scheme}://kim:hunter2@{address}")
        (detail,) = (each.detail for each in diagnose(workspace, config=config) if not each.ok)
        assert (f"proxy {scheme}://{address}" in detail, "hunter2" in detail) == (True, False)


def test_embeddings_ask_for_no_encoding_and_take_either(workspace, server):
    bodies = []
    answer = server._http.answer
    server._http.answer = lambda path, request: bodies.append(request.body) or answer(path, request)
    packed = base64.b64encode(struct.pack("<3f", 1, 2, 3)).decode()
    server.embed = lambda texts: Response(body={"data": [{"embedding": packed} for _ in texts]})
    config = {"embedding": server.embedding()}
    assert diagnose(workspace, config=config)[3].detail == "scripted gives 3 dimensions"
    assert set(bodies[0]) == {"model", "input"}
    server.embed = lambda texts: Response(status=400, body={"detail": "Model m is not supported."})
    assert "HTTP 400: Model m is not supported." in diagnose(workspace, config=config)[3].detail


@pytest.mark.slow
def test_the_model_s_download_names_one_revision_and_sends_nothing_else(listener, tmp_path):
    address, heard = listener
    environment = {"HF_ENDPOINT": f"http://{address}", "HF_HOME": str(tmp_path), "HF_TOKEN": "hf_x"}
    code = "from openviking.index.embedders import fetch; fetch('tokenizer.json')"
    command = [sys.executable, "-c", code]
    subprocess.run(
        command, env=environment | {"CLAUDECODE": "1"}, timeout=PATIENCE, capture_output=True
    )
    assert {path.rpartition("/resolve/")[2] for path, _ in heard} == {
        f"{embedders._REVISION}/tokenizer.json"
    }
    assert ("hf_x" in str(heard), "agent/" in str(heard)) == (False, False)


def test_a_model_file_that_is_not_the_known_one_is_refused(tmp_path, monkeypatch):
    snapshot = tmp_path / "models--Xenova--all-MiniLM-L6-v2" / "snapshots" / embedders._REVISION
    snapshot.mkdir(parents=True)
    (file := snapshot / "tokenizer.json").write_text("{}")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert f"{file} is not the known file" in diagnose(tmp_path / "w", config={})[3].detail


def test_a_running_server_follows_a_mended_ov_conf(server, tmp_path, workspace, caplog):
    server.script = lambda request: Response.error(401, "Wrong key.")
    path = write_config(tmp_path / "ov.conf", server.config(api_key="wrong"))
    with serving(workspace, path) as api, ScriptedServer() as mended:
        assert api.learn("a", chat("f"))["status"] == "failed"
        path.write_text("[vlm")
        assert api.learn("b", chat("g"))["status"] == "failed"
        assert "earlier [vlm] settings stay in use" in caplog.text
        write_config(path, mended.config(api_key="right"))
        api.ok("POST", "/tasks/retry")
        until(lambda: {task["status"] for task in api.ok("GET", "/tasks")} == {"completed"})
        assert mended.requests[0].headers["authorization"] == "Bearer right"


def test_doctor_sends_the_largest_schema(workspace, server):
    def script(request):
        too_long = '"maxItems": 100' in json.dumps(request.body)
        return Response.error(400, "Request contains an invalid argument.") if too_long else None

    server.script = script
    assert "refuses maxItems" in diagnose(workspace, config=server.config())[2].detail
