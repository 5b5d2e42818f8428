"""Langfuse's traces and observations, from its API or its exports, as spans."""

from collections.abc import Mapping
from typing import Any

from openviking.domain.base import dig
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.otel.spans import Span, by_plain_name, nested, parsed, start_in

_TRACE_FIELDS = {"bookmarked", "htmlpath", "observations"}


def is_row(value: Mapping[str, Any]) -> bool:
    row = by_plain_name(value)
    if not row.get("id") or "role" in row:
        return False
    if {"traceid", "starttime", "type"} <= row.keys():
        return "spanid" not in row
    has_fields = bool(_TRACE_FIELDS & row.keys()) or {"tags", "release", "input"} <= row.keys()
    return "timestamp" in row and has_fields


def read_row(raw: Mapping[str, Any]) -> Span:
    """With the attributes that Langfuse's own SDK gives a span, and those that it came with."""
    row = {key: value for key, value in by_plain_name(raw).items() if value not in ("", None)}
    is_trace = "starttime" not in row and "traceid" not in row
    if not (trace := row.get("id" if is_trace else "traceid")):
        raise InputError("an observation in it has no trace id")
    metadata = parsed(row.get("metadata"))
    original = parsed(dig(metadata, "attributes"))
    fields = {
        "langfuse.observation.type": "trace" if is_trace else row.get("type"),
        "langfuse.observation.input": row.get("input"),
        "langfuse.observation.output": row.get("output"),
        "langfuse.observation.metadata": metadata,
        "langfuse.user.id": row.get("userid"),
        "langfuse.session.id": row.get("sessionid"),
    }
    attributes = nested({**original, **fields} if isinstance(original, Mapping) else fields)
    has_failed = str(row.get("level")).upper() == "ERROR"
    return Span(
        trace=str(trace),
        id="" if is_trace else str(row["id"]),
        parent=str(row.get("parentobservationid", "")),
        name=str(row.get("name", "")),
        start=start_in(row),
        end=date_if_any(row.get("endtime")),
        kind="",
        error=str(row.get("statusmessage", "")) if has_failed else None,
        attributes=attributes,
        resource=nested(parsed(dig(metadata, "resourceAttributes"))),
    )
