"""The spans of an export: OTLP JSON, or a list such as the SDK's console and Phoenix write."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from openviking.domain.base import dig, json_or
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any, read_date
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
    "traces",
    "observations",
)
_MOST_ENVELOPES = 6
_MOST_KEY_PARTS = 12
_PLAUSIBLE_YEARS = range(2015, 2100)
_NANOSECONDS = re.compile(r"[0-9]{1,19}")
_BASE64_TRACE_ID = re.compile(r"[\w+/]{22}==", re.ASCII)


class Span(NamedTuple):
    trace: str
    id: str
    parent: str
    name: str
    start: datetime
    end: datetime | None
    # Phoenix keeps OpenInference's kind of span here, and not among the attributes.
    kind: str
    # None unless it failed. It may have failed with no message.
    error: str | None
    # `a.b.c` is at ["a"]["b"]["c"].
    attributes: dict[str, Any]
    resource: dict[str, Any]


def unwrapped(
    value: Any, is_wanted: Callable[[Mapping[str, Any]], bool], resource: Any = None, depth: int = 0
) -> Iterator[tuple[Mapping[str, Any], Any]]:
    """Each span in an export, with the resource that it came from."""
    if depth > _MOST_ENVELOPES:
        return
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, Mapping):
            own = each.get("resource") or resource
            if is_wanted(each):
                yield each, own
            for key in filter(each.get, _ENVELOPES):
                yield from unwrapped(each[key], is_wanted, own, depth + 1)


def by_plain_name(fields: Mapping[str, Any]) -> dict[str, Any]:
    """`startTime`, `StartTime` and `start_time` are all "starttime"."""
    return {key.replace("_", "").lower(): value for key, value in fields.items()}


def is_span(value: Mapping[str, Any]) -> bool:
    span = by_plain_name(value)
    # The console exporter of the JavaScript SDK.
    if {"traceid", "id", "timestamp", "duration", "attributes"} <= span.keys():
        return True
    has_id = "spanid" in span or "context.spanid" in span or dig(value, "context", "span_id")
    return bool(has_id) and any(key.startswith("starttime") for key in span)


def read_span(raw: Mapping[str, Any], resource: Any) -> Span:
    span = nested(raw)
    fields = by_plain_name(span)
    given: dict[str, Any] = {}
    # An instrumentation may put the messages into an event of the span.
    for holder in (*as_list(span.get("events") or None, "a span's events"), span):
        given |= _attributes(dig(holder, "attributes"))
    attributes = nested(given)
    own = fields.get("spanid") or dig(span, "context", "span_id") or span.get("id")
    parent = fields.get("parentspanid") or fields.get("parentid")
    return Span(
        trace=_trace_id(fields),
        id=str(own),
        parent=str(parent or dig(span, "parentSpanContext", "spanId") or ""),
        name=str(span.get("name")),
        start=start_in(fields),
        end=_end_in(fields),
        kind=str(span.get("span_kind")),
        error=_error(span, attributes),
        attributes=attributes,
        resource=_resource(resource),
    )


def _resource(given: Any) -> dict[str, Any]:
    held = dig(given, "attributes") or given
    return nested(_attributes(held)) if isinstance(held, Mapping | list) else {}


def parsed(value: object) -> Any:
    """A value that may have been written as JSON text, even twice."""
    for _ in range(2):
        if isinstance(value, str) and value.lstrip().startswith(("{", "[", '"')):
            value = json_or(value, value)
    return value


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
    given = span.get("traceid") or dig(span, "context", "trace_id")
    if not given:
        raise InputError("a span in it has no trace id")
    if _BASE64_TRACE_ID.fullmatch(str(given)):
        return base64.b64decode(given.replace("_", "/")).hex()
    return str(given).lower().removeprefix("0x")


def start_in(fields: Mapping[str, Any]) -> datetime:
    if start := _time(fields, ("starttime", "timestamp")):
        return start
    raise InputError("a span in it has no start time")


def _end_in(fields: Mapping[str, Any]) -> datetime | None:
    with suppress(InputError):
        return _time(fields, ("endtime",))
    return None


def _time(fields: Mapping[str, Any], names: Sequence[str]) -> datetime | None:
    """Programs put any unit into any field, so the unit is told from the size of the number."""
    keys = (key for name in names for key in sorted(fields, reverse=True) if key.startswith(name))
    key = next((key for key in keys if fields[key] not in (None, "")), "")
    value = _joined(fields.get(key))
    date = date_if_any(value)
    is_plausible = date is not None and date.year in _PLAUSIBLE_YEARS
    if key.endswith("nano") and not is_plausible and _NANOSECONDS.fullmatch(str(value)):
        return datetime.fromtimestamp(int(value) / 1e9, UTC)
    return date or read_date(value)


def _joined(time: Any) -> Any:
    """JavaScript and protobuf write a time in two numbers."""
    with suppress(TypeError, ValueError, ArithmeticError):
        if isinstance(time, list):
            seconds, nanoseconds = time
            return int(seconds) + int(nanoseconds) / 1e9
        if dig(time, "seconds"):
            return int(time["seconds"]) + int(time.get("nanos") or 0) / 1e9
        if dig(time, "high"):
            return int(time["high"]) * 2**32 + int(time.get("low") or 0) % 2**32
    return time


def _error(span: Mapping[str, Any], attributes: Mapping[str, Any]) -> str | None:
    status = span.get("status")
    code = dig(status, "code") or dig(status, "status_code") or span.get("status_code")
    level = dig(attributes, "langfuse", "observation", "level")
    has_failed = code == 2 or str(code).upper().endswith("ERROR") or level == "ERROR"
    if not (has_failed or dig(attributes, "error", "type")):
        return None
    message = dig(status, "message") or dig(status, "description") or span.get("status_message")
    return str(dig(attributes, "exception", "message") or message or "")
