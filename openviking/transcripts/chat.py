"""Files of OpenAI chat messages: a bare list, or objects that wrap one."""

from collections.abc import Iterator
from typing import Any

from openviking.domain.trajectories import read_outcome
from openviking.errors import InputError
from openviking.transcripts.dates import read_date
from openviking.transcripts.items import as_list, read_messages
from openviking.transcripts.transcript import Problem, Record, Transcript, chained


def matches(value: Any) -> bool:
    return _is_message(value) or _is_session(value)


def read(records: Iterator[Record]) -> Iterator[Transcript | Problem]:
    loose = []
    for line, value in records:
        if _is_message(value):
            loose.append(value)
            continue
        try:
            yield _session(value)
        except InputError as error:
            yield Problem(str(error), line)
    if loose:
        yield chained("", read_messages(loose))


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and "role" in value


def _is_session(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_is_message, value))
    return isinstance(value, dict) and "messages" in value


def _session(value: Any) -> Transcript:
    if not _is_session(value):
        raise InputError("it is neither a message nor a session with `messages`")
    wrapper = value if isinstance(value, dict) else {"messages": value}
    messages = read_messages(as_list(wrapper["messages"], "messages"))
    if date := read_date(wrapper.get("created_at") or wrapper.get("timestamp")):
        messages = [message.but(created_at=message.created_at or date) for message in messages]
    name = wrapper.get("session_id") or wrapper.get("id") or ""
    return chained(str(name), messages, read_outcome(wrapper.get("outcome")))
