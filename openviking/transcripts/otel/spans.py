"""The spans of an export: OTLP JSON, or a list such as the SDK's console and Phoenix write."""

import base64
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from openviking.domain.base import dig
from openviking.errors import InputError
from openviking.transcripts.dates import read_date
from openviking.transcripts.items import MAX_DEPTH, as_list

# The lists that lead from an export down to its spans.
_ENVELOPES = (
    "resourceSpans",
    "resource_spans",
    "batches",
    "scopeSpans",
    "scope_spans",
    "instrumentationLibrarySpans",
    "spans",
    "trace",
    "data",
)
_MOST_ENVELOPES = 6
_MOST_KEY_PARTS = 12
_BASE64_TRACE_ID = re.compile(r"[\w+/]{22}==", re.ASCII)


class Span(NamedTuple):
    trace: str
    start: datetime
    # Phoenix keeps OpenInference's kind of span here, and not among the attributes.
    kind: str
    # None unless it failed. It may have failed with no message.
    error: str | None
    # `a.b.c` is at ["a"]["b"]["c"].
    attributes: dict[str, Any]


def raw_spans(value: Any, depth: int = 0) -> Iterator[Mapping[str, Any]]:
    if depth > _MOST_ENVELOPES:
        return
    if isinstance(value, list):
        for each in value:
            if isinstance(each, Mapping):
                yield from raw_spans(each, depth)
    elif isinstance(value, Mapping):
        if _is_span(value):
            yield value
        for key in _ENVELOPES:
            yield from raw_spans(value.get(key), depth + 1)


def _is_span(value: Mapping[str, Any]) -> bool:
    has_id = any(key in value for key in ("spanId", "span_id", "context.span_id"))
    has_id = has_id or bool(dig(value, "context", "span_id"))
    return has_id and any(key.startswith(("startTime", "start_time")) for key in value)


def read_span(raw: Mapping[str, Any]) -> Span:
    span = nested(raw)
    given: dict[str, Any] = {}
    # An instrumentation may put the messages into an event of the span.
    for holder in (*as_list(span.get("events") or None, "a span's events"), span):
        given |= _attributes(dig(holder, "attributes"))
    attributes = nested(given)
    kind = str(span.get("span_kind"))
    return Span(_trace_id(span), _start(span), kind, _error(span, attributes), attributes)


def nested(flat: object) -> dict[str, Any]:
    """{"a.b": 1} as {"a": {"b": 1}}. Where `a` also has a value of its own, `a.b` wins."""
    tree: dict[str, Any] = {}
    for key, value in sorted(flat.items()) if isinstance(flat, Mapping) else ():
        *path, last = key.split(".", _MOST_KEY_PARTS)
        branch = tree
        for step in path:
            if not isinstance(branch.get(step), dict):
                branch[step] = {}
            branch = branch[step]
        branch[last] = value
    return tree


def listed(value: object) -> list[Any]:
    """A list, also one that was written as attributes with numbers in their names."""
    if isinstance(value, Mapping):
        numbers = sorted(filter(str.isdecimal, value), key=lambda key: (len(key), key))
        return [value[key] for key in numbers]
    return value if isinstance(value, list) else []


def _attributes(given: object, depth: int = 0) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    pairs = as_list(given, "a span's attributes")
    return {str(dig(each, "key")): _any_value(dig(each, "value"), depth) for each in pairs}


def _any_value(value: object, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise InputError(f"an attribute is nested more than {MAX_DEPTH} levels deep")
    if not isinstance(value, Mapping):
        return value
    kind, inner = next(iter(value.items()), ("", None))
    if kind.startswith("array"):
        return [_any_value(each, depth + 1) for each in listed(dig(inner, "values"))]
    if kind.startswith("kvlist"):
        return _attributes(dig(inner, "values"), depth + 1)
    return inner


def _trace_id(span: Mapping[str, Any]) -> str:
    """In hexadecimal, as a tracing tool shows it. Protobuf's own JSON has it in base64."""
    given = span.get("traceId") or span.get("trace_id") or dig(span, "context", "trace_id")
    if not given:
        raise InputError("a span in it has no trace id")
    if _BASE64_TRACE_ID.fullmatch(str(given)):
        return base64.b64decode(given.replace("_", "/")).hex()
    return str(given).lower().removeprefix("0x")


def _start(span: Mapping[str, Any]) -> datetime:
    nanoseconds = str(span.get("startTimeUnixNano") or span.get("start_time_unix_nano"))
    if nanoseconds.isdecimal() and len(nanoseconds) < 20:
        return datetime.fromtimestamp(int(nanoseconds) / 1e9, UTC)
    if start := read_date(span.get("start_time") or span.get("startTime")):
        return start
    raise InputError("a span in it has no start time")


def _error(span: Mapping[str, Any], attributes: Mapping[str, Any]) -> str | None:
    status = span.get("status")
    code = dig(status, "code") or dig(status, "status_code") or span.get("status_code")
    has_failed = code == 2 or str(code).upper().endswith("ERROR")
    if not (has_failed or dig(attributes, "error", "type")):
        return None
    message = dig(status, "message") or dig(status, "description") or span.get("status_message")
    return str(dig(attributes, "exception", "message") or message or "")
