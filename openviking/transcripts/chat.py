"""Files of OpenAI chat, OpenAI Responses or Anthropic messages, bare or in a wrapper."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from openviking.domain.base import dig
from openviking.domain.messages import Message, TextPart
from openviking.domain.trajectories import read_outcome
from openviking.errors import InputError
from openviking.transcripts.dates import read_date
from openviking.transcripts.items import as_list, is_item, is_known_role
from openviking.transcripts.reading import Reading, read_message, read_messages
from openviking.transcripts.shapes import UnknownShapeError
from openviking.transcripts.transcript import (
    UNKNOWN_FORMAT,
    Item,
    JsonRecord,
    Parts,
    Transcript,
    Unknown,
    chained,
    content_digest,
)
from openviking.transcripts.users import user_in

_HISTORIES = ("messages", "input", "data", "conversation", "contents")
_LISTS = (*_HISTORIES, "output")
_OPEN_LOGS = 32
# Cline and mini-swe-agent keep results in the user's text, where they would pass for prompts.
_RESULT_AS_TEXT = re.compile(
    r"\[\w+(?: for '.{0,2000}?')?\] Result:|<returncode>-?\d+</returncode>", re.DOTALL
)

# Request logs, by their user and their last message's identity.
_Logs = dict[tuple[str | None, str | None], Transcript]


def matches(value: Any) -> bool:
    return is_item(value) or _is_session(value)


def read(records: Iterator[JsonRecord]) -> Iterator[Item]:
    # By a session's id: that session, or one for each user who has that id, the latest last.
    loose: dict[str, list[Parts]] = defaultdict(list)
    # Successive request logs repeat the whole history, so each waits for a longer one.
    logs: _Logs = {}
    # By session, the last identity that release 0.1.0 gave, which skipped the lines of some roles.
    former: dict[Parts, str] = {}
    for record in records:
        try:
            if is_item(record.value):
                name = _session_id(record.value)
                parts = _continued(loose[name], name, user_in(record.value))
                reading = _checked(read_message(record.value))
                formerly = None
                if _was_read(record.value, reading):
                    formerly = content_digest(former.get(parts, name), reading.parsed)
                    former[parts] = formerly
                yield from parts.chain(reading, formerly)
            elif _is_session(record.value):
                for found in _session(record.value):
                    is_log = isinstance(found, Transcript) and found.is_log and not found.after
                    yield from _hold(logs, found) if is_log else _after(logs, found)
            elif dig(record.value, "type"):
                yield Unknown(str(record.value["type"]))
            else:
                raise InputError("it is neither a message nor a session with `messages`")
        except UnknownShapeError as error:
            yield record.problem(f"{error}. {UNKNOWN_FORMAT}")
            # The other messages of its session would tell a false story.
            if is_item(record.value):
                return
        except InputError as error:
            yield record.problem(error)
    yield from logs.values()
    for same_id in loose.values():
        for parts in same_id:
            yield from parts.finish()


def _was_read(item: Any, reading: Reading) -> bool:
    is_chained = bool(reading.parsed.parts) and reading.parsed.role != "system"
    return is_chained and is_known_role(item.get("role", "assistant"))


def _continued(same_id: list[Parts], name: str, user: str | None) -> Parts:
    """A message that names no user goes with the one before it."""
    own = (each for each in reversed(same_id) if user is None or each.user in (user, None))
    if parts := next(own, None):
        same_id.remove(parts)
    else:
        parts = Parts(Transcript(name))
    if user:
        parts.give_to(user)
    same_id.append(parts)
    return parts


def _checked(reading: Reading) -> Reading:
    texts = (part.text for part in reading.message.parts if isinstance(part, TextPart))
    if reading.message.role == "user" and any(map(_RESULT_AS_TEXT.match, texts)):
        raise UnknownShapeError("a tool's result is written as the user's text")
    return reading


def _session_id(value: Any) -> str:
    return str(value.get("session_id") or value.get("conversation_id") or "")


def _request(wrapper: Any) -> Any:
    inner = dig(wrapper, "request")
    return inner if isinstance(inner, dict) else wrapper


def _hold(logs: _Logs, log: Any) -> Iterator[Transcript]:
    for entry in log.entries:
        logs.pop((log.user, entry.identity), None)
    logs[log.user, log.entries[-1].identity] = log
    if len(logs) > _OPEN_LOGS:
        yield logs.pop(next(iter(logs)))


def _after(logs: _Logs, found: Item) -> Iterator[Item]:
    """A later part must follow the part that it continues."""
    if isinstance(found, Transcript) and (found.user, found.after) in logs:
        yield logs.pop((found.user, found.after))
    yield found


def _is_session(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(is_item, value))
    request = _request(value)
    lists = (dig(request, key) for key in _LISTS)
    return dig(request, "messages") is not None or any(
        isinstance(each, list) and any(map(is_item, each)) for each in lists
    )


def _session(value: Any) -> Iterator[Item]:
    wrapper = value if isinstance(value, dict) else {"messages": value}
    request = _request(wrapper)
    history = next(filter(None, (request.get(key) for key in _HISTORIES)), None)
    if isinstance(history, str) and not request.get("messages"):
        history = [{"role": "user", "content": history}]
    items = as_list(history, "messages")
    known = [item for item in items if is_item(item) or not dig(item, "type")]
    yield from (Unknown(str(i["type"])) for i in items if dig(i, "type") and not is_item(i))
    messages = list(map(_checked, read_messages(known)))
    if "data" in request and _is_newest_first([m.parsed for m in messages if m.parsed.parts]):
        messages.reverse()
    response = dig(wrapper, "response") or wrapper
    messages += _reply(response, has_history=bool(messages))
    dates = (wrapper.get(key) for key in ("created_at", "timestamp", "created", "date"))
    if date := read_date(next(filter(None, dates), None)):
        messages = [message.dated(date) for message in messages]
    # In a log, `id` names one request and not the session.
    is_log = request is not wrapper or any(k in wrapper for k in ("response", "choices", "output"))
    is_log = is_log or ("model" in wrapper and "id" not in wrapper)
    name = _session_id(wrapper) or (None if is_log else wrapper.get("id"))
    outcome = read_outcome(wrapper.get("outcome"))
    user = user_in(wrapper, request, *known)
    session = Transcript(str(name or ""), outcome=outcome, is_log=is_log, user=user)
    parts = chained(session, messages)
    if not parts:
        raise InputError("a session in it has no messages")
    yield from parts


def _reply(response: Any, *, has_history: bool) -> list[Reading]:
    """A log's last reply. One that asks for a tool belongs to the next log, with its result."""
    output = dig(response, "output")
    items = (
        output if isinstance(output, list) else [dig(response, "choices", 0, "message"), response]
    )
    reply = read_messages(filter(is_item, items))
    tools = [tool for each in reply for tool in each.parsed.tools]
    answered = {tool.call_id for tool in tools if not tool.is_open}
    waits = any(tool.call_id not in answered for tool in tools)
    return [] if waits and has_history else reply


def _is_newest_first(messages: list[Message]) -> bool:
    tools = [tool for message in messages for tool in message.tools]
    if len({tool.is_open for tool in tools}) == 2:
        return not tools[0].is_call
    spoken = [message.role for message in messages if message.role != "system"]
    return spoken[:1] == ["assistant"] and spoken[-1:] == ["user"]
