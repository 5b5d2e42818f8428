"""Steps as OpenTelemetry spans and metrics. No attribute names a URI, session, task or user."""

from opentelemetry import metrics, trace

from openviking.domain.steps import Figure, Step
from openviking.telemetry.summary import TIMES

_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 360)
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


class Telemetry:
    """With no providers given, it uses the host application's, or else does nothing."""

    def __init__(
        self,
        tracer_provider: trace.TracerProvider | None,
        meter_provider: metrics.MeterProvider | None,
    ) -> None:
        self._tracer = trace.get_tracer("openviking", tracer_provider=tracer_provider)
        meter = metrics.get_meter("openviking", meter_provider=meter_provider)
        self._steps = meter.create_counter("openviking.phase.count")
        self._counters = {figure: meter.create_counter(name) for figure, name in _COUNTERS.items()}
        self._times = {
            figure: meter.create_histogram(
                f"openviking.phase.{figure.removesuffix('_ms')}.duration",
                unit="s",
                explicit_bucket_boundaries_advisory=_SECONDS,
            )
            for figure in TIMES
        }

    def record(self, step: Step) -> None:
        phase: dict[str, str] = {"phase": step.bucket}
        outcome = {**phase, "error.type": step.cause} if step.cause else phase
        self._steps.add(1, outcome)
        for figure, counter in self._counters.items():
            if figure in step.figures:
                counter.add(step.figures[figure], phase)
        figures = {str(name): value for name, value in step.figures.items()}
        for name, histogram in self._times.items():
            histogram.record(figures.get(name, 0) / 1000, phase)
        start = int(step.started_at * 1e9)
        span = self._tracer.start_span(f"openviking.{step.bucket}", start_time=start)
        span.set_attributes({f"openviking.{name}": value for name, value in figures.items()})
        span.set_attributes(outcome)
        if step.cause:
            span.set_status(trace.StatusCode.ERROR)
        span.end(start + int(figures.get("total_ms", 0) * 1e6))
