"""Metrics and traces, as a real Prometheus and an OTLP collector receive them."""

import json
import re
import shutil
import socket
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
import yaml
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from openviking import OpenViking
from tests.conftest import lacking
from tests.helpers import ROOT, chat, learn, until

RULES = ROOT / "deploy/prometheus-alerts.yml"


@pytest.fixture
def collector():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            http.received.append((self.path, self.headers.get("X-Team"), body))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        http.received, http.url = [], f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=[0.02]).start()
        yield http
        http.shutdown()


def spans(collector):
    sent = (
        ExportTraceServiceRequest.FromString(b)
        for p, _, b in collector.received
        if p == "/v1/traces"
    )
    return [
        s
        for each in sent
        for r in each.resource_spans
        for scope in r.scope_spans
        for s in scope.spans
    ]


@pytest.mark.parametrize("by", ["ov.conf", "variables"])
def test_one_trace_follows_a_commit_to_another_client(
    collector, server, workspace, monkeypatch, by
):
    config = server.config()
    if by == "ov.conf":
        config["telemetry"] = {"otlp_endpoint": collector.url, "otlp_headers": {"X-Team": "a"}}
    else:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "X-Team=a")
    source = workspace.with_name("s.json")
    source.write_text(json.dumps(chat("private_call")))
    with OpenViking(workspace, config=config, user="private_user") as ov:
        ov.import_transcripts(source, wait=False)
    with OpenViking(workspace, config=config) as ov:
        ov.quiesce()
    by_id = {span.span_id: span for span in spans(collector)}
    tree = sorted(
        (s.name, getattr(by_id.get(s.parent_span_id), "name", "")) for s in by_id.values()
    )
    assert tree == [
        ("chat scripted", "openviking.experience_single"),
        ("chat scripted", "openviking.trajectory"),
        ("openviking.commit", ""),
        ("openviking.experience_single", "openviking.commit"),
        ("openviking.publish", "openviking.commit"),
        ("openviking.trajectory", "openviking.commit"),
    ]
    assert len({span.trace_id for span in by_id.values()}) == 1
    call = next(span for span in by_id.values() if span.name == "chat scripted")
    wanted = {"operation.name", "provider.name", "request.model", "usage.output_tokens"}
    assert wanted <= {each.key.removeprefix("gen_ai.") for each in call.attributes}
    everything = b"".join(body for _, _, body in collector.received)
    assert (b"openviking.llm.input_tokens" in everything, b"private" in everything) == (True, False)
    assert {team for _, team, _ in collector.received} == {"a"}


def test_content_is_exported_only_on_request(collector, server, workspace):
    telemetry = {"otlp_endpoint": collector.url, "capture_content": True}
    with OpenViking(workspace, config=server.config() | {"telemetry": telemetry}) as ov:
        learn(ov, "a", chat("private_call"))
    found = {e.key: e.value.string_value for span in spans(collector) for e in span.attributes}
    assert "private_call" in json.loads(found["gen_ai.input.messages"])[1]["parts"][0]["content"]


def test_a_commit_joins_its_caller_s_trace(collector, serve, server):
    api, trace_id = (
        serve(server.config() | {"telemetry": {"otlp_endpoint": collector.url}}),
        "ab" * 16,
    )
    api.learn("s", chat("f"), headers={"traceparent": f"00-{trace_id}-{'cd' * 8}-01"})
    until(lambda: len(spans(collector)) == 6)
    assert {span.trace_id.hex() for span in spans(collector)} == {trace_id}


def run(api, numbers):
    for number in numbers:
        scope = {"headers": {"X-OpenViking-User": f"private{number}"}}
        api.learn(f"private{number}", chat(f"private_{number}"), **scope)
        api.ok("POST", "/recall", {"query": f"private {number}"}, **scope)
        api.get(f"/private{number}")


def test_the_series_do_not_grow_with_use(serve, server):
    api, seen = serve(server.config()), []
    for numbers in (range(2), range(2, 12)):
        run(api, numbers)
        lines = api.get(f"{api.url}/metrics").text.splitlines()
        seen.append({line.rpartition(" ")[0] for line in lines if not line.startswith("#")})
    assert seen[0] == seen[1]
    assert all(name.startswith("openviking_") and "private" not in name for name in seen[1])


def test_prometheus_has_data_for_every_panel_and_every_rule(serve, server, tmp_path):
    if not (shutil.which("prometheus") and shutil.which("promtool")):
        lacking("prometheus is not installed")
    subprocess.run(["promtool", "check", "rules", RULES], check=True)
    api = serve(server.config())
    job = {
        "job_name": "openviking",
        "static_configs": [{"targets": [api.url.removeprefix("http://")]}],
    }
    settings = {
        "global": {"scrape_interval": "300ms"},
        "rule_files": [str(RULES)],
        "scrape_configs": [job],
    }
    (tmp_path / "prometheus.yml").write_text(yaml.dump(settings))
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = ["prometheus", f"--web.listen-address={address}", "--log.level=error"]
    command += [f"--config.file={tmp_path}/prometheus.yml", f"--storage.tsdb.path={tmp_path}/tsdb"]

    def values(expression):
        with suppress(httpx.TransportError, ValueError):
            asked = {"query": expression.replace("$__rate_interval", "5m")}
            answer = httpx.get(
                f"http://{address}/api/v1/query", params=asked, trust_env=False
            ).json()
            assert answer["status"] == "success", (expression, answer)
            return [each["value"][1] for each in answer["data"]["result"]]
        return []

    with subprocess.Popen(command) as prometheus:
        try:
            for number in (1, 2):
                run(api, [number])
                until(
                    lambda n=number: values("openviking_recall_duration_seconds_count") == [str(n)]
                )
            panels = json.loads((ROOT / "deploy/grafana-dashboard.json").read_text())["panels"]
            queries = [target["expr"] for panel in panels for target in panel["targets"]]
            rules = yaml.safe_load(RULES.read_text())["groups"][0]["rules"]
            queries += [re.sub(r"(>|==) [\d.]+$", "", rule["expr"]) for rule in rules]
            assert [each for each in queries if not set(values(each)) - {"NaN"}] == []
            assert values("openviking_commits_total") == ["2"]
        finally:
            prometheus.terminate()
