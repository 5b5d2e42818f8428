"""The HTTP API, as existing clients use it."""

import json
import re
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from openviking_sdk import SyncHTTPClient, TextPart, ToolPart

from openviking import OpenViking
from openviking.testing import Response
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    card_file,
    chat,
    everything_stored,
    ov_command,
    run_ov,
    until,
    user,
    write_config,
)
from tests.serving import Api, serving

HOME = "viking://user/default"
CARD = f"{HOME}/memories/experiences/ship_parcel.md"


def test_the_sdk_s_seventeen_methods(serve, workspace):
    api = serve(root_api_key="root-secret")
    sdk = SyncHTTPClient(url=api.url, api_key="root-secret")
    sdk.initialize()
    assert sdk.health() is True
    assert sdk.create_session("s") == {
        "session_id": "s",
        "uri": f"{HOME}/sessions/s",
        "user": {"account_id": "default", "user_id": "default"},
    }
    with pytest.raises(Exception, match="Session already exists: s") as raised:
        sdk.create_session("s")
    assert type(raised.value).__name__ == "AlreadyExistsError"
    assert sdk.add_message("s", "user", "Please ship my parcel.")["message_count"] == 1
    calls = [
        ToolPart(tool_id=f"c{n}", tool_name="ship_parcel", tool_input={"box": n}, **outcome)
        for n, outcome in enumerate(
            [
                {"tool_output": "too heavy", "tool_status": "error"},
                {"tool_output": "sent", "tool_status": "completed"},
            ]
        )
    ]
    sdk.add_message("s", "assistant", parts=[TextPart(text="On it."), *calls])
    added = sdk.batch_add_messages("s", [user("Thanks."), {"role": "assistant", "content": "Bye."}])
    assert (added["added"], added["message_count"], added["pending_tokens"] > 0) == (2, 4, True)
    parts = sdk.get_session_context("s")["messages"][1]["parts"]
    assert [p.get("tool_status") or p["text"] for p in parts] == ["On it.", "error", "completed"]
    assert [each["session_id"] for each in sdk.list_sessions()] == ["s"]

    committed = sdk.commit_session("s", keep_recent_count=1)
    assert (committed["status"], committed["archived"]) == ("accepted", True)
    assert committed["archive_uri"] == f"{HOME}/sessions/s/history/archive_001"
    task = until(lambda: (t := sdk.get_task(committed["task_id"]))["status"] == "completed" and t)
    assert (task["task_type"], task["resource_id"], task["error"]) == ("session_commit", "s", None)
    assert task["result"]["memories_extracted"] == {"trajectories": 1, "experiences": 1}
    assert task["result"]["telemetry"]["summary"]["memory"]["agent"]["trajectories_created"] == 1
    session = sdk.get_session("s")
    assert [session[f"{n}_count"] for n in ("message", "total_message", "commit")] == [1, 4, 1]
    context = sdk.get_session_context("s")
    assert ("parcel" in context["latest_archive_overview"], len(context["messages"])) == (True, 1)

    for found in (sdk.find("ship a parcel"), sdk.search("ship a parcel", session_id="s")):
        (hit,) = found["memories"]
        assert (hit["uri"], "too heavy" in hit["abstract"], found["total"]) == (CARD, True, 1)
    (entry,) = sdk.ls(f"{HOME}/memories/experiences")
    text = card_file(workspace, "ship_parcel").read_text()
    assert (entry["name"], entry["isDir"], entry["size"]) == (
        "ship_parcel.md",
        False,
        len(text.encode()),
    )
    paths = [each["rel_path"] for each in sdk.tree("viking://~/memories")]
    assert paths[:3] == ["experiences", "experiences/ship_parcel.md", "trajectories"]
    assert (sdk.read(CARD, limit=1), sdk.read_raw(CARD)) == ("## Situation", text)
    sdk.rm(CARD)
    assert (sdk.find("parcel")["total"], card_file(workspace, "ship_parcel").exists()) == (0, False)
    sdk.delete_session("s")
    assert (sdk.list_sessions(), sdk.get_task("nope")) == ([], None)
    sdk.close()


def test_the_other_routes(serve):
    api = serve()
    health = api.get(f"{api.url}/health").json()
    assert (health["status"], health["healthy"], health["auth_mode"]) == ("ok", True, "dev")
    assert api.ok("GET", "/sessions/new?auto_create=true&unknown=1")["message_count"] == 0
    skipped = api.post("/sessions/new/commit", json={"telemetry": True, "unknown": 1}).json()
    assert [skipped["result"][k] for k in ("status", "reason", "task_id")] == [
        "skipped",
        "no_messages",
        None,
    ]
    assert skipped["telemetry"]["summary"]["operation"] == "session.commit"

    task = api.learn("s", chat("ship_parcel"))
    assert api.ok("GET", "/tasks?status=completed&resource_id=s") == [task]
    assert (
        api.ok("GET", "/system/status").items() >= {"initialized": True, "experiences": 1}.items()
    )
    archive = api.ok("GET", "/sessions/s/archives/archive_001")
    assert [each["role"] for each in archive["messages"]] == ["user", "assistant", "assistant"]
    assert api.ok("POST", "/sessions/s/used", {"contexts": [CARD]})["contexts_used"] == 1
    assert api.ok("GET", "/sessions/s")["contexts_used"] == [CARD]

    recalled = api.ok("POST", "/recall", {"query": "ship a parcel"})
    context = api.ok("POST", "/search/search", {"query": "ship a parcel", "mode": "context"})
    assert (context["rendered"], context["entries"][0]["uri"]) == (recalled["text"], CARD)

    elsewhere = {"query": "ship a parcel", "mode": "context", "target_uri": "viking://resources"}
    assert api.ok("POST", "/search/search", elsewhere)["rendered"] == ""

    def kinds(target, **more):
        found = api.ok("POST", "/search/find", {"query": "parcel", "target_uri": target, **more})
        return sorted(each["uri"].split("/")[-2] for each in found["memories"])

    assert kinds("viking://user/memories") == kinds(CARD) == ["experiences"]
    assert kinds([CARD, "viking://~/memories/trajectories/"]) == ["experiences", "trajectories"]
    assert kinds("viking://resources") == kinds("", score_threshold=1) == []

    everything = api.ok("GET", "/fs/ls?uri=viking://&recursive=true&simple=true")
    assert f"{HOME}/sessions/s/history/archive_001/summary.md" in everything
    for uri in everything:
        is_folder = api.ok("GET", "/fs/stat", params={"uri": uri})["isDir"]
        assert api.get("/content/read", params={"uri": uri}).status_code == (
            400 if is_folder else 200
        )
    assert api.ok("POST", "/index/quiesce")["pending"] == []
    assert "/api/v1/recall" in api.get(f"{api.url}/openapi.json").json()["paths"]


def test_errors_have_their_codes(serve):
    api, bad = serve(max_body_bytes=20_000), (400, "INVALID_ARGUMENT")
    missing, batch = (404, "NOT_FOUND"), "/sessions/s/messages/batch"
    for request, expected in [
        (("GET", "/nothing"), missing),
        (("GET", "/sessions/none"), missing),
        (("POST", "/sessions/none/commit"), missing),
        (("POST", "/tasks/none/retry"), missing),
        (("GET", f"/content/read?uri={CARD}"), missing),
        (("GET", "/content/read?uri=/etc/passwd"), (400, "INVALID_URI")),
        (("GET", "/fs/ls?uri=viking://~/../.."), (400, "INVALID_URI")),
        (("GET", "/fs/stat?uri=viking://" + "a/" * 1200), (400, "INVALID_URI")),
        (("GET", "/fs/ls?uri=viking://user/other"), (403, "PERMISSION_DENIED")),
        (("DELETE", "/fs?uri=viking://~/memories"), bad),
        (("POST", "/search/find", {"query": " "}), bad),
        (("POST", "/sessions", {"session_id": "../up"}), bad),
        (("POST", "/sessions/s/messages", {"role": "user"}), bad),
        (("POST", batch, {"messages": [user("a"), {"role": "king", "content": "b"}]}), bad),
        (("POST", batch, {"messages": [user("a")] * 101}), bad),
        (("POST", batch, {"messages": [user("a" * 20_000)]}), (413, "INVALID_ARGUMENT")),
    ]:
        assert api.refused(*request) == expected, request
    assert api.refused("POST", batch, content=iter([b" " * 15_000] * 2))[0] == 413
    for content in (b"{", b"[" * 15_000, b"\xff"):
        assert api.refused("POST", batch, content=content) == bad
    assert api.ok("GET", "/sessions") == []
    assert (
        api.ok("POST", "/recall", content='{"query": "a"}', headers={"Content-Type": "x"})["text"]
        == ""
    )
    assert api.ok("DELETE", f"/fs?uri={CARD}")["estimated_deleted_count"] == 0


def test_a_message_that_is_sent_again_adds_nothing(serve):
    api, path = serve(), "/sessions/s/messages/batch"
    with_ids, plain = (
        {"messages": [user("a", id="1"), user("a", id="2")]},
        {"messages": [user("b")]},
    )
    assert [api.ok("POST", path, with_ids)["added"] for _ in range(2)] == [2, 0]
    key = {"headers": {"Idempotency-Key": "k"}}
    assert [api.ok("POST", path, plain, **given)["added"] for given in (key, key, {})] == [1, 0, 1]


def test_a_result_in_a_later_message_joins_its_call_and_secrets_are_removed(serve, workspace):
    api, secret = serve(), "password=hunter2hunter2"
    call = {"type": "tool", "tool_id": "1", "tool_name": "f", "tool_status": "pending"}
    result = {"type": "tool", "tool_id": "1", "tool_output": secret, "tool_status": "error"}
    shown = {"type": "context", "uri": CARD, "abstract": "A recalled lesson."}
    for role, parts in (("assistant", [call]), ("user", [result, shown])):
        api.ok("POST", "/sessions/s/messages", {"role": role, "parts": parts})
    (message,) = api.ok("GET", "/sessions/s/context")["messages"]
    assert [(p["tool_name"], p["tool_status"]) for p in message["parts"]] == [("f", "error")]
    assert not re.search(b"hunter2|recalled lesson", everything_stored(workspace))


def test_a_call_that_is_sent_again_with_its_result_is_one_and_recall_is_not_stored(serve):
    api = serve()
    call = {"type": "tool", "tool_id": "1", "tool_name": "openviking_read", "tool_input": {"a": 1}}
    done = call | {"tool_status": "completed", "tool_output": "A lesson."}
    for part in (call | {"tool_status": "running"}, done, done | {"tool_id": "2"}):
        api.ok("POST", "/sessions/s/messages", {"role": "assistant", "parts": [part]})
    messages = api.ok("GET", "/sessions/s/context")["messages"]
    assert [part["tool_output"] for m in messages for part in m["parts"]] == [
        "[recalled memory]"
    ] * 2


@pytest.mark.slow
def test_blocked_requests_starve_no_other_and_are_answered_at_shutdown(workspace):
    with ThreadPoolExecutor(60) as pool, ExitStack() as stack:
        with serving(workspace, KEYWORD_ONLY) as api:
            db = stack.enter_context(
                closing(sqlite3.connect(workspace / ".ledger/ledger.db", PATIENCE))
            )
            db.execute("BEGIN IMMEDIATE")
            other, bulk = stack.enter_context(Api(api.url)), user("a", metadata={"bulk": True})
            sent = [
                pool.submit(other.refused, "POST", "/sessions/s/messages", bulk) for _ in range(50)
            ]
            until(lambda: sum("AnyIO" in each.name for each in threading.enumerate()) >= 50)
            assert api.ok("GET", "/sessions") == []
        assert {each.result() for each in sent} == {(503, "UNAVAILABLE")}


def test_deleting_a_session_leaves_its_lessons_with_the_source_marked(serve, workspace):
    api = serve()
    (source,) = api.learn("s", chat("ship_parcel"))["result"]["trajectories"]
    api.ok("DELETE", "/sessions/s")
    assert f"deleted_sources:\n- {source}" in card_file(workspace, "ship_parcel").read_text()
    assert list(workspace.glob("*/*/user/*/sessions/*")) == []
    again = api.learn("s", chat("ship_parcel"))["result"]
    assert (again["archive_uri"][-3:], source in again["trajectories"]) == ("001", False)
    deleted = api.ok("DELETE", "/fs?uri=viking://~&recursive=true")["estimated_deleted_count"]
    assert (deleted, [p for p in (workspace / "default").rglob("*") if p.is_file()]) == (3, [])


@pytest.mark.parametrize("held", ["extraction", "single"])
@pytest.mark.parametrize("answer", [None, Response.error(400, "no")])
def test_deleting_a_session_cancels_its_work_in_flight(serve, server, held, answer):
    release = threading.Event()
    server.script = lambda r: release.wait(PATIENCE) and answer if r.kind == held else None
    api = serve(server.config())
    task_id = api.commit("s", chat("ship_parcel"))["task_id"]
    until(lambda: held in [request.kind for request in server.requests])
    api.ok("DELETE", "/sessions/s")
    release.set()
    api.ok("POST", "/index/quiesce")
    assert api.ok("GET", f"/tasks/{task_id}")["status"] == "cancelled"
    status = api.ok("GET", "/system/status")
    assert [status[n] for n in ("trajectories", "experiences", "pending", "failed")] == [0] * 4


def test_appends_wait_for_no_model_and_a_full_queue_refuses_at_once(serve, server):
    release = threading.Event()
    server.script = lambda request: release.wait(PATIENCE) and None
    api = serve(server.config(), max_pending_tasks=2, stuck_seconds=0.2)
    for name in "ab":
        api.commit(name, chat("ship_parcel"))
    api.ok("POST", "/sessions/a/messages", user("More."))
    assert api.refused("POST", "/sessions/a/commit") == (429, "RESOURCE_EXHAUSTED")
    assert api.refused("POST", "/system/wait", {"timeout": 0.3}) == (504, "DEADLINE_EXCEEDED")
    assert "none has moved" in api.get(f"{api.url}/ready").json()["checks"]["backlog"]
    release.set()
    assert api.ok("POST", "/system/wait")["session_commit"]["processed"] == 2
    assert api.ok("POST", "/sessions/a/commit")["archived"]


def test_an_append_has_a_budget_and_a_bulk_one_a_longer(serve, workspace, monkeypatch):
    monkeypatch.setattr("openviking.server.routes.messages.append_seconds", lambda messages: 0.1)
    api, path = serve(), "/sessions/s/messages"
    file = workspace / ".ledger/ledger.db"
    with closing(sqlite3.connect(file, PATIENCE, check_same_thread=False)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert api.refused("POST", path, user("Lost?")) == (504, "DEADLINE_EXCEEDED")
        assert "locked" in api.get(f"{api.url}/ready").json()["checks"]["ledger"]
        threading.Timer(0.5, db.rollback).start()
        assert api.ok("POST", path, user("Bulk.", metadata={"bulk": True}))["message_count"] == 1


def test_readiness_follows_the_endpoint(serve, server):
    api = serve(server.config(max_retries=0))
    server.script = lambda request: "Not JSON."
    assert api.learn("poison", chat("f"))["status"] == "failed"
    ready = api.get(f"{api.url}/ready")
    assert (ready.status_code, ready.json()["checks"]["failed"]) == (200, 1)
    server.script = lambda request: Response.error(429, "slow down")
    assert "slow down" in api.learn("s", chat("ship_parcel"))["error"]
    ready = api.get(f"{api.url}/ready")
    assert (ready.status_code, "rate_limit" in ready.json()["checks"]["backlog"]) == (503, True)
    server.script = lambda request: None
    until(lambda: api.ok("GET", "/tasks?status=completed"))
    assert api.get(f"{api.url}/ready").json()["status"] == "ready"
    (failed,) = api.ok("GET", "/tasks?status=failed")
    api.ok("POST", f"/tasks/{failed['task_id']}/retry")
    assert api.ok("POST", "/system/wait")["session_commit"]["error_count"] == 0


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Origin": "https://evil.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_with_no_key_no_web_page_can_drive_it(serve, headers):
    api = serve()
    for path in ("/sessions", f"{api.url}/mcp"):
        assert api.refused("POST", path, headers=headers) == (403, "PERMISSION_DENIED")
    assert api.ok("GET", "/sessions", headers={"Origin": api.url}) == []


@pytest.mark.slow
def test_with_no_key_it_binds_to_loopback_only(workspace):
    done = run_ov("serve", "--host", "0.0.0.0", "--port", 0, "--workspace", workspace)
    assert (done.returncode, "root_api_key" in done.stderr) == (2, True)


def test_every_data_route_needs_a_key(serve):
    api = serve(root_api_key="root-secret")
    paths = api.get(f"{api.url}/openapi.json").json()["paths"] | {"/mcp": ["post"]}
    open_ones = {
        path
        for path, methods in paths.items()
        for method in methods
        for key in ({}, {"X-API-Key": "root-secre"})
        if api.request(method, api.url + path, headers=key).status_code != 401
    }
    assert open_ones == {"/health", "/ready", "/metrics"}
    assert api.ok("GET", "/sessions", headers={"Authorization": "Bearer root-secret"}) == []


def test_a_key_opens_one_account_until_it_is_revoked(serve, workspace):
    api = serve(root_api_key="root-secret")
    theirs = {"headers": {"X-API-Key": "root-secret", "X-OpenViking-Account": "other"}}
    task = api.learn("s", chat("ship_parcel"), **theirs)
    import_id = api.ok("POST", "/imports", {}, **theirs)["import_id"]
    flags = ["--workspace", workspace, "--json"]
    issued = json.loads(run_ov("keys", "issue", "--account", "acme", *flags).stdout)
    assert issued["key"].encode() not in everything_stored(workspace)
    api.headers["X-API-Key"] = issued["key"]

    assert api.ok("POST", "/sessions", {"session_id": "mine"})["user"]["account_id"] == "acme"
    assert api.ok("POST", "/search/find", {"query": "parcel"})["total"] == 0
    assert api.ok("DELETE", f"/fs?uri={CARD}")["estimated_deleted_count"] == 0
    own_import = api.ok("POST", "/imports", {})["import_id"]
    for request, headers, status in [
        (("GET", "/sessions"), {"X-OpenViking-Account": "other"}, 403),
        (("GET", "/sessions/s"), {"X-OpenViking-Project": "../other/default"}, 400),
        (("GET", "/sessions/s"), {"X-OpenViking-User": ".."}, 400),
        (("GET", "/sessions/s"), {}, 404),
        (("GET", f"/tasks/{task['task_id']}"), {}, 404),
        (("POST", f"/tasks/{task['task_id']}/retry"), {}, 404),
        (("GET", f"/content/read?uri={CARD}"), {}, 404),
        (("GET", f"/content/read?uri={HOME}/../../../other/default/user"), {}, 400),
        (("POST", f"/imports/{import_id}", {"state": "stopped"}), {}, 404),
        (("POST", f"/imports/{own_import}/adopt", {"session": 1}), {}, 404),
        (("POST", "/index/quiesce"), {}, 403),
    ]:
        assert api.refused(*request, headers=headers)[0] == status, request
    with OpenViking(workspace) as ov:
        assert list(map(vars, ov.keys())) == [issued | {"key": None}]
    assert run_ov("keys", "revoke", issued["id"], *flags).returncode == 0
    assert api.refused("GET", "/sessions") == (401, "UNAUTHENTICATED")


@pytest.mark.slow
def test_an_existing_json_config_serves_and_sigterm_loses_nothing(server, workspace, tmp_path):
    server.script = lambda request: Response(delay=PATIENCE)
    config = {
        "storage": {"workspace": str(workspace), "vectordb": {"backend": "local"}},
        "log": {"level": "INFO"},
        "vlm": {
            "provider": "volcengine",
            "model": "m",
            "api_base": server.api_base,
            "api_key": "k",
        },
        "embedding": {
            "dense": server.embedding()["dense"] | {"provider": "jina", "dimension": 256}
        },
        "server": {"port": 0, "root_api_key": None, "cors_origins": ["*"]},
    }
    command = ov_command("serve", "--config", write_config(tmp_path / "ov.conf", config))
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        said = ""
        while not (url := re.search(r"The web page is (\S+)/ ", said)):
            said += process.stderr.readline() or pytest.fail(said)
        with Api(url[1]) as api:
            api.commit("s", chat("ship_parcel"))
            until(lambda: server.requests)
            process.send_signal(signal.SIGTERM)
            assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
    assert all(name in said for name in ("vectordb", "cors_origins", "jina", "dimension"))
    server.script = lambda request: None
    with OpenViking(workspace, config=server.config()) as ov:
        assert [task.wait().status for task in ov.retry()] == ["completed"]


@pytest.mark.slow
def test_a_missing_extra_names_its_install_command(workspace):
    code = "import sys; sys.modules['uvicorn'] = None; import openviking_cli.__main__"
    command = [sys.executable, "-c", code, "serve", "--workspace", workspace]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, "openviking-memory[server]" in done.stderr) == (2, True)


def test_schemathesis_finds_no_500(serve, tmp_path, caplog):
    api = serve(KEYWORD_ONLY)
    api.learn("0", chat("ship_parcel"))
    command = ["schemathesis", "run", f"{api.url}/openapi.json", "--checks", "not_a_server_error"]
    command += ["--phases", "fuzzing", "--max-examples", "5", "--generation-deterministic"]
    # These two answer a time-out with 504, as they are meant to.
    command += ["--exclude-path-regex", "/wait$|/quiesce$"]
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=tmp_path, timeout=5 * PATIENCE
    )
    assert (done.returncode, "unexpectedly" in caplog.text) == (0, False), done.stdout
