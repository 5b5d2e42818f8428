"""The phase summary, and the same figures in OpenTelemetry."""

from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from openviking import OpenViking
from openviking.testing import Response, default_reply
from tests.helpers import chat, learn, memory_figures, write_sessions

BUCKETS = {"trajectory", "experience_single", "experience_batch", "other"}
FIGURES = {
    "count",
    "total_ms",
    "lock_wait_ms",
    "llm_ms",
    "memory_apply_ms",
    "post_apply_ms",
    "lock_retries",
}


def test_a_task_has_the_fixed_summary(open_llm, server):
    server.script = lambda request: Response(default_reply(request), delay=0.05)
    task = learn(open_llm(), "a", chat("ship_parcel"))
    agent = memory_figures(task)["agent"]
    assert set(agent) == {"trajectories_created", "experience_batch", "phase"}
    assert set(agent["phase"]) == BUCKETS | {"count"}
    assert all(set(agent["phase"][bucket]) == FIGURES for bucket in BUCKETS)
    assert (agent["trajectories_created"], agent["phase"]["count"]) == (1, 2)
    for bucket in ("trajectory", "experience_single"):
        phase = agent["phase"][bucket]
        parts = [
            phase[name] for name in ("llm_ms", "memory_apply_ms", "post_apply_ms", "lock_wait_ms")
        ]
        assert phase["llm_ms"] >= 50
        assert min(parts) > 0
        assert phase["total_ms"] >= sum(parts) - 1
    assert task.result["telemetry"]["summary"]["llm"]["calls"] == 2


def test_a_shared_batch_is_in_each_task_and_once_in_the_totals(server, workspace, tmp_path):
    reader, spans, tracer = InMemoryMetricReader(), InMemorySpanExporter(), TracerProvider()
    tracer.add_span_processor(SimpleSpanProcessor(spans))
    path = write_sessions(tmp_path / "s.jsonl", [chat(f"private_{name}") for name in "xyz"])
    providers = {"tracer_provider": tracer, "meter_provider": MeterProvider([reader])}
    with OpenViking(workspace, config=server.config(), user="private_user", **providers) as ov:
        total = ov.import_transcripts(path, mode="batch").telemetry["summary"]
        each = [memory_figures(task)["agent"] for task in ov.tasks()]
    batch = {"count": 1, "max_trajectories": 5, "input_trajectories": 3}
    assert [(a["experience_batch"], a["trajectories_created"]) for a in each] == [(batch, 1)] * 3
    assert total["memory"]["agent"]["experience_batch"] == batch
    assert total["llm"]["calls"] == len(server.requests) == 4

    data = reader.get_metrics_data()
    points = {
        (metric.name, point.attributes.get("phase")): point
        for metric in data.resource_metrics[0].scope_metrics[0].metrics
        for point in metric.data.data_points
    }
    assert points["openviking.phase.count", "experience_batch"].value == 1
    assert points["openviking.trajectories.created", "trajectory"].value == 3
    tokens = (
        point.value for key, point in points.items() if key[0] == "openviking.llm.input_tokens"
    )
    assert sum(tokens) == total["llm"]["input_tokens"]
    seconds = points["openviking.phase.total.duration", "experience_batch"].sum
    assert abs(seconds * 1000 - each[0]["phase"]["experience_batch"]["total_ms"]) < 0.01
    finished = spans.get_finished_spans()
    traces = {s.context.trace_id for s in finished}
    phases = {f"openviking.{n}" for n in ("commit", "trajectory", "experience_batch", "publish")}
    assert [{s.name for s in finished if s.context.trace_id == t} for t in traces] == [
        {*phases, "chat scripted"}
    ] * 3
    calls = [s.attributes for s in finished if s.name == "chat scripted"]
    assert sum(each["gen_ai.usage.input_tokens"] for each in calls) == total["llm"]["input_tokens"]
    assert all(set(point.attributes) <= {"phase"} for point in points.values())
    assert "private" not in data.to_json() + "".join(span.to_json() for span in finished)
