"""Whose span it is, and of which conversation."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from openviking.domain.base import dig
from openviking.transcripts.otel.conventions import ADK, session_id
from openviking.transcripts.otel.spans import Span, by_plain_name, parsed
from openviking.transcripts.users import user_in

# Where a program names its user, as in `user.id`, `enduser.id` or `langfuse.user.id`.
_HOLDERS = (
    ("langfuse",),
    (),
    ("gen_ai",),
    ("llm",),
    ("langsmith",),
    ("traceloop", "association", "properties"),
    ("ai", "telemetry"),
    ("langfuse", "trace"),
    ("langfuse", "observation"),
    ADK,
)
# What was sent to the provider, which may have the user too, often as a hash.
_REQUESTS = (("gen_ai", "request"), ("llm", "invocation_parameters"), ("llm", "request"))
_OTHER_NAMES = (("user", "hash"), ("user", "name"), ("enduser", "pseudo", "id"))
_SESSION_NAMES = ("sessionid", "conversationid", "threadid")


class SpanOwner(NamedTuple):
    session: str | None
    user: str | None
    # It counts only where no span names a `user`.
    fallback: str | None


def owner_of(span: Span) -> SpanOwner:
    holders = list(_holders(span.attributes))
    others = [*_other_holders(span.attributes), *_holders(span.resource)]
    fallback = user_in(*others, *_other_holders(span.resource))
    return SpanOwner(_session(span, holders), user_in(*holders), fallback)


def _other_holders(attributes: Mapping[str, Any]) -> Iterator[Any]:
    yield from ({"user": dig(attributes, *path)} for path in _OTHER_NAMES)
    yield from (parsed(dig(attributes, *path)) for path in _REQUESTS)


def _holders(attributes: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for path in _HOLDERS:
        holder = dig(attributes, *path)
        for fields in (holder, parsed(dig(holder, "metadata"))):
            if isinstance(fields, dict):
                yield fields
                if own := fields.get("langfuse_user_id"):
                    yield {"user": own}


def _session(span: Span, holders: list[Mapping[str, Any]]) -> str | None:
    if found := dig(span.attributes, "langfuse", "session", "id") or session_id(span):
        return str(found)
    every = [by_plain_name(holder) for holder in holders]
    names = (each.get(name) for name in ("langfusesessionid", *_SESSION_NAMES) for each in every)
    return next((str(name) for name in names if name and type(name) in (str, int)), None)
