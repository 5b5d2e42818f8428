"""The Agent Trajectory Interchange Format."""

from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig
from openviking.domain.messages import Message
from openviking.errors import InputError
from openviking.transcripts.dates import read_date
from openviking.transcripts.items import as_list, call, parse_message, result
from openviking.transcripts.transcript import Item, JsonRecord, Reference, Transcript, chained

_ROLES = {"system": "system", "user": "user", "agent": "assistant"}


def matches(value: Any) -> bool:
    return str(dig(value, "schema_version")).upper().startswith("ATIF")


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    for record in records:
        documents = [record.value]
        while documents:
            document = documents.pop()
            try:
                documents += as_list(dig(document, "subagent_trajectories"), "subagents")[::-1]
                yield from _document(document)
            except InputError as error:
                yield record.problem(error)


def _document(document: Any) -> Iterator[Item]:
    steps = as_list(dig(document, "steps"), "steps")
    name = dig(document, "trajectory_id") or dig(document, "session_id") or ""
    own = (step for step in steps if not dig(step, "is_copied_context"))
    parts = chained(Transcript(str(name)), [message for step in own for message in _step(step)])
    if not parts:
        raise InputError("a trajectory in it has no steps by a user or an agent")
    yield from parts
    paths = [dig(document, "continued_trajectory_ref")]
    for found in (found for step in steps for found in _results(step)):
        references = as_list(dig(found, "subagent_trajectory_ref"), "subagent_trajectory_ref")
        paths += [dig(reference, "trajectory_path") for reference in references]
    yield from (Reference(path) for path in paths if isinstance(path, str) and path)


def _results(step: Any) -> list[Any]:
    return as_list(dig(step, "observation", "results"), "observation.results")


def _step(step: Any) -> Iterator[Message]:
    role = _ROLES.get(str(dig(step, "source")).strip().lower())
    if not role:
        raise InputError(f"a step's source is not one of {', '.join(_ROLES)}")
    if role == "system":
        return
    date = read_date(step.get("timestamp"))
    said = parse_message({"role": role, "content": step.get("message")})
    calls = [
        call(dig(each, "tool_call_id"), dig(each, "function_name"), dig(each, "arguments"))
        for each in as_list(step.get("tool_calls"), "tool_calls")
    ]
    yield said.but(parts=(*said.parts, *calls), created_at=date)
    # Results that name no call answer the remaining calls in order.
    named = [dig(found, "source_call_id") for found in _results(step)]
    unanswered = (each.call_id for each in calls if each.call_id not in named)
    answers = [
        result(call_id or next(unanswered, "observation"), dig(found, "content"))
        for call_id, found in zip(named, _results(step), strict=True)
    ]
    yield Message(role="tool", parts=tuple(answers), created_at=date)
