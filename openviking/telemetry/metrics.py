"""OpenTelemetry metrics. No attribute names a URI, session, task or user."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import metrics

from openviking.advice.receipts import Receipt
from openviking.domain.steps import BUCKETS, Figure, Step
from openviking.errors import Cause
from openviking.telemetry.summary import TIMES

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 360)
_COUNTERS: dict[Figure, str] = {
    "lock_retries": "openviking.phase.lock_retries",
    "calls": "openviking.llm.calls",
    "input_tokens": "openviking.llm.input_tokens",
    "output_tokens": "openviking.llm.output_tokens",
    "cached_tokens": "openviking.llm.cached_tokens",
    "trajectories_created": "openviking.trajectories.created",
    "input_trajectories": "openviking.trajectories.consolidated",
    "experiences_created": "openviking.experiences.created",
    "experiences_updated": "openviking.experiences.updated",
    "unattributed_entries": "openviking.attribution.unattributed_entries",
    "unknown_labels": "openviking.attribution.unknown_labels",
    "fallback_sources": "openviking.attribution.fallback_sources",
}

_KIND_LABELS = {"rule": "rule", "fact": "rule", "pitfall": "pitfall"}


class Metrics:
    def __init__(self, provider: metrics.MeterProvider | None) -> None:
        self._meter = meter = metrics.get_meter("openviking", meter_provider=provider)
        self._steps = meter.create_counter("openviking.phase.count")
        self._failures = meter.create_counter("openviking.failures")
        self._commits = meter.create_counter("openviking.commits")
        self._answers = meter.create_counter("openviking.advice.answers")
        self._told = meter.create_counter("openviking.advice.lessons")
        self._told_tokens = meter.create_counter("openviking.advice.tokens")
        self._stopped = meter.create_counter("openviking.guards.stopped")
        self._overridden = meter.create_counter("openviking.guards.overridden")
        self._searches = self._histogram("openviking.recall.duration")
        self._requests = self._histogram("openviking.http.request.duration")
        self._counters = {figure: meter.create_counter(name) for figure, name in _COUNTERS.items()}
        self._times = {
            figure: self._histogram(f"openviking.phase.{figure.removesuffix('_ms')}.duration")
            for figure in TIMES
        }
        self._gauges: Callable[[], Mapping[str, float]] = dict

    def record(self, step: Step) -> None:
        phase: dict[str, str] = {"phase": step.bucket}
        self._steps.add(1, phase)
        if step.cause:
            self._failures.add(1, {"cause": str(step.cause)})
        for figure, counter in self._counters.items():
            if figure in step.figures:
                counter.add(step.figures[figure], phase)
        figures = {str(name): value for name, value in step.figures.items()}
        for name, histogram in self._times.items():
            histogram.record(figures.get(name, 0) / 1000, phase)

    def commit(self) -> None:
        self._commits.add(1)

    def search(self, operation: str, seconds: float) -> None:
        self._searches.record(seconds, {"operation": operation})

    def advice(self, receipt: Receipt) -> None:
        if receipt.operation == "check":
            self._stopped.add(int(bool(receipt.shown)))
            self._overridden.add(int(bool(receipt.overridden)))
        if receipt.operation in ("recall", "check"):
            return
        operation: dict[str, str] = {"operation": receipt.operation}
        self._answers.add(int(bool(receipt.shown)), operation | {"result": "told"})
        self._answers.add(receipt.silences, operation | {"result": "silent"})
        self._told_tokens.add(receipt.tokens, operation)
        labels = [_KIND_LABELS.get(each.kind, "procedure") for each in receipt.shown]
        for kind in ("rule", "pitfall", "procedure"):
            self._told.add(labels.count(kind), {"kind": kind})

    def request(self, route: str, status: int, seconds: float) -> None:
        self._requests.record(seconds, {"route": route, "status": f"{status // 100}xx"})

    @contextmanager
    def watching(self, gauges: Callable[[], Mapping[str, float]]) -> Iterator[None]:
        """For a long-running worker. Counters start at 0, so that their first rise shows."""

        def observe(*names: str) -> Callable[[object], list[metrics.Observation]]:
            return lambda _: [
                metrics.Observation(value, {"status": name} if len(names) > 1 else None)
                for name, value in self._gauges().items()
                if name in names
            ]

        create = self._meter.create_observable_gauge
        statuses = ("pending", "running", "paused", "failed")
        create("openviking.backlog.tasks", [observe(*statuses)])
        create("openviking.backlog.oldest_age", [observe("oldest_seconds")], unit="s")
        create("openviking.backlog.stuck", [observe("stuck")])
        create("openviking.index.embedder_down", [observe("embedder_down")])
        self._commits.add(0)
        self.advice(Receipt("brief", "", ""))
        self.advice(Receipt("advise", "", ""))
        self.advice(Receipt("check", "", ""))
        for cause in Cause:
            self._failures.add(0, {"cause": str(cause)})
        for counter in (self._steps, *self._counters.values()):
            for bucket in BUCKETS:
                counter.add(0, {"phase": bucket})
        self._gauges = gauges
        try:
            yield
        finally:
            self._gauges = dict

    def _histogram(self, name: str) -> metrics.Histogram:
        return self._meter.create_histogram(name, "s", explicit_bucket_boundaries_advisory=_SECONDS)
