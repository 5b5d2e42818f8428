"""One trace for each commit. Its task carries the trace to whichever process does the work."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from openviking.domain.steps import ModelCall, Step

_W3C = TraceContextTextMapPropagator()


def context_of(traceparent: str | None) -> Context:
    return _W3C.extract({"traceparent": traceparent or ""})


class Traces:
    def __init__(self, provider: trace.TracerProvider | None, capture_content: bool) -> None:
        self._tracer = trace.get_tracer("openviking", tracer_provider=provider)
        self._capture_content = capture_content

    @contextmanager
    def commit(self) -> Iterator[str | None]:
        """Yields the traceparent to store with the task."""
        # An error's text may name a session, so only its type is recorded.
        span = self._tracer.start_span("openviking.commit")
        carrier = dict[str, str]()
        _W3C.inject(carrier, trace.set_span_in_context(span))
        try:
            yield carrier.get("traceparent")
        except Exception as error:
            _fail(span, type(error).__name__)
            raise
        finally:
            span.end()

    def step(self, step: Step, commits: Sequence[str]) -> None:
        """A batch shows in each commit's trace, and its figures and calls in the first one only."""
        start = int(step.started_at * 1e9)
        links = list[trace.Link]()
        for commit in commits or [""]:
            span = self._tracer.start_span(
                f"openviking.{step.bucket}",
                context_of(commit),
                attributes={"phase": step.bucket},
                links=links,
                start_time=start,
            )
            if not links:
                span.set_attributes({f"openviking.{name}": v for name, v in step.figures.items()})
                for call in step.calls if span.is_recording() else ():
                    self._call(call, span)
                links = [trace.Link(span.get_span_context())]
            if step.cause:
                _fail(span, str(step.cause))
            span.end(start + int(step.figures.get("total_ms", 0) * 1e6))

    def published(self, commit: str | None, started_at: float) -> None:
        if commit:
            start = int(started_at * 1e9)
            self._tracer.start_span(
                "openviking.publish", context_of(commit), start_time=start
            ).end()

    def _call(self, call: ModelCall, parent: trace.Span) -> None:
        span = self._tracer.start_span(
            f"chat {call.attributes.get('gen_ai.request.model', '')}".strip(),
            trace.set_span_in_context(parent),
            trace.SpanKind.CLIENT,
            call.attributes,
            start_time=int(call.started_at * 1e9),
        )
        if self._capture_content:
            sent = [_message(each["role"], each["content"]) for each in call.chat]
            span.set_attribute("gen_ai.input.messages", json.dumps(sent, ensure_ascii=False))
            if call.reply is not None:
                reply = [_message("assistant", call.reply) | {"finish_reason": "stop"}]
                span.set_attribute("gen_ai.output.messages", json.dumps(reply, ensure_ascii=False))
        if "error.type" in call.attributes:
            span.set_status(trace.StatusCode.ERROR)
        span.end(int(call.ended_at * 1e9))


def _message(role: str, text: str) -> dict[str, object]:
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def _fail(span: trace.Span, kind: str) -> None:
    span.set_attribute("error.type", kind)
    span.set_status(trace.StatusCode.ERROR)
