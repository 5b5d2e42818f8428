"""A client's metrics and traces, and where they go."""

import logging
import os
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from openviking.config.settings import TelemetrySettings
from openviking.domain.once import Once
from openviking.domain.steps import Step
from openviking.errors import ConfigError

if TYPE_CHECKING:
    from opentelemetry import trace
    from opentelemetry.metrics import MeterProvider as MeterProviderApi
    from opentelemetry.sdk.metrics.export import MetricReader
    from opentelemetry.sdk.resources import Resource

    from openviking.telemetry.metrics import Metrics
    from openviking.telemetry.traces import Traces

log = logging.getLogger("openviking")

# Closing sends what is left, so a collector that is down must not hold that up for long.
_EXPORT_SECONDS = 2


class Telemetry:
    """A provider that is given, or that the application has set, is used as it is.

    Otherwise one is made if there is somewhere to export to, or there are `readers`.
    With neither, OpenTelemetry is not loaded until something is recorded.
    """

    def __init__(
        self,
        settings: TelemetrySettings,
        tracer_provider: "trace.TracerProvider | None",
        meter_provider: "MeterProviderApi | None",
        readers: Sequence["MetricReader"] = (),
    ) -> None:
        self._settings = settings
        self._shutdowns: list[Callable[[], object]] = []
        asked = os.environ.get("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "").lower()
        capture = settings.capture_content or asked in ("true", "span_only", "span_and_event")
        self._traces = Once(partial(_traces, tracer_provider or self._tracer_provider(), capture))
        self._metrics = Once(partial(_metrics, meter_provider or self._meter_provider([*readers])))

    @property
    def traces(self) -> "Traces":
        return self._traces()

    @property
    def metrics(self) -> "Metrics":
        return self._metrics()

    def record(self, step: Step, commits: Sequence[str]) -> None:
        self.metrics.record(step)
        self.traces.step(step, commits)

    def close(self) -> None:
        while self._shutdowns:
            self._shutdowns.pop()()

    def _tracer_provider(self) -> "trace.TracerProvider | None":
        if not self._is_exported("traces"):
            return None
        from opentelemetry import trace

        is_hosted = hasattr(trace.get_tracer_provider(), "force_flush")
        if is_hosted or not (exporter := self._exporter("traces", "trace_exporter", "Span")):
            return None
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor

        provider = TracerProvider(resource=_resource())
        provider.add_span_processor(BatchSpanProcessor(exporter))
        self._shutdowns.append(provider.shutdown)
        return provider

    def _meter_provider(self, readers: list["MetricReader"]) -> "MeterProviderApi | None":
        if not (readers or self._is_exported("metrics")):
            return None
        from opentelemetry import metrics

        if hasattr(metrics.get_meter_provider(), "force_flush") and not readers:
            return None
        if not ((exporter := self._exporter("metrics", "metric_exporter", "Metric")) or readers):
            return None
        from opentelemetry.sdk.metrics import MeterProvider
        from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader

        readers += [PeriodicExportingMetricReader(exporter)] if exporter else []
        provider = MeterProvider(readers, _resource())
        self._shutdowns.append(provider.shutdown)
        return provider

    def _is_exported(self, signal: str) -> bool:
        if chosen := os.environ.get(f"OTEL_{signal.upper()}_EXPORTER"):
            return "otlp" in chosen
        return bool(self._settings.otlp_endpoint or _variable(signal, "ENDPOINT"))

    def _exporter(self, signal: str, module: str, noun: str) -> Any:
        if not self._is_exported(signal):
            return None
        variable = partial(_variable, signal)
        base = self._settings.otlp_endpoint
        options: dict[str, Any] = {} if variable("TIMEOUT") else {"timeout": _EXPORT_SECONDS}
        if base:
            headers = {k: v.get_secret_value() for k, v in self._settings.otlp_headers.items()}
            options |= {"endpoint": f"{base}/v1/{signal}", "headers": headers}
        protocol = "grpc" if variable("PROTOCOL") == "grpc" and not base else "http"
        try:
            home = import_module(f"opentelemetry.exporter.otlp.proto.{protocol}.{module}")
        except ModuleNotFoundError:
            package = "opentelemetry-exporter-otlp-proto-grpc" if protocol == "grpc" else None
            fix = f"Exporting {signal} needs: pip install '{package or 'openviking-memory[otlp]'}'"
            if base:
                raise ConfigError(fix) from None
            # The variables may be meant for the program that started this one.
            log.warning("%s", fix)
            return None
        return getattr(home, f"OTLP{noun}Exporter")(**options)


def _traces(provider: "trace.TracerProvider | None", capture_content: bool) -> "Traces":
    from openviking.telemetry.traces import Traces

    return Traces(provider, capture_content)


def _metrics(provider: "MeterProviderApi | None") -> "Metrics":
    from openviking.telemetry.metrics import Metrics

    return Metrics(provider)


def _variable(signal: str, name: str) -> str | None:
    own = os.environ.get(f"OTEL_EXPORTER_OTLP_{signal.upper()}_{name}")
    return own or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}")


def _resource() -> "Resource":
    from opentelemetry.sdk.resources import Resource

    resource = Resource.create()
    is_named = not str(resource.attributes["service.name"]).startswith("unknown_service")
    return resource if is_named else resource.merge(Resource({"service.name": "openviking"}))
