"""What worked with a service's tool: the calls before it, and where its arguments came from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from openviking.domain.text import code_span
from openviking.domain.trajectories import Finding
from openviking.learning.builtin.reading import CallLog
from openviking.learning.builtin.wording import names_an_id
from openviking.learning.calls import Call, leaves

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MOST_VALUES = 50
_MOST_CITED = 3


class _Use(NamedTuple):
    argument: str
    # Where the earlier call is that gave its value, or was given it too.
    message: int


def identifiers(arguments: dict[str, Any]) -> list[tuple[tuple[str, ...], str]]:
    """The arguments that pick out one thing, so that meeting them elsewhere is no coincidence."""
    found = []
    for keys, value in leaves(arguments):
        text = str(value)
        if isinstance(value, bool) or value is None or not 2 <= len(text) <= 80:
            continue
        coded = isinstance(value, str) and re.fullmatch(r"(?=.*\d)(?=.*[^\d.,:])\S{4,}", value)
        if names_an_id(keys[-1]) or (coded and not _DATE.match(text)):
            found.append((keys, text))
    return found[:_MOST_VALUES]


def approach(log: CallLog, call: Call) -> Iterator[Finding]:
    """What one call that worked shows, in the order in which to do it."""
    earlier = [c for c in log.before(call) if c.worked and c.is_api and c.tool != call.tool]
    supplies: dict[str, list[_Use]] = defaultdict(list)
    shares: dict[str, list[_Use]] = defaultdict(list)
    for keys, value in identifiers(call.arguments):
        name = code_span(keys[-1] if len(keys) == 1 else f"{keys[0]}.{keys[-1]}")
        origin, where = _origin(earlier, value)
        turns = log.requests.texts
        if origin and not any(n < origin.message and _holds(text, value) for n, text in turns):
            under = f" (under {code_span(where)})" if where not in ("", keys[0]) else ""
            supplies[origin.tool].append(_Use(name + under, origin.message))
        for other in earlier:
            if other.kind == "lookup" and _was_given(other, value):
                shares[other.tool].append(_Use(name, other.message))

    def finding(key: str, text: str, uses: Sequence[_Use] = ()) -> Finding:
        items = tuple(dict.fromkeys(use.argument for use in uses))
        shown = (*sorted({use.message for use in uses})[-_MOST_CITED:], call.message)
        return Finding(section="Approach", key=key, text=text, items=items, messages=shown)

    for tool in dict.fromkeys(other.tool for other in earlier):
        if tool in shares:
            yield finding(f"check:{tool}", f"First call `{tool}` with the same ", shares[tool])
        if tool in supplies:
            yield finding(f"supply:{tool}", f"Use `{tool}` to find ", supplies[tool])
    if call.kind == "action" and (consent := log.requests.consent(call.message)):
        step = finding("confirm", "Tell the user what will happen, and wait for their yes.")
        yield step.but(messages=(*consent, call.message))
    yield finding("call", f"Call `{call.tool}`.")


def _holds(text: str, value: str) -> bool:
    pattern = rf"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])"
    return value in text and bool(re.search(pattern, text))


def _was_given(call: Call, value: str) -> bool:
    return any(str(leaf) == value for _, leaf in leaves(call.arguments))


def _origin(earlier: Sequence[Call], value: str) -> tuple[Call | None, str]:
    """The first call that returned `value` without being given it, and the field that held it."""
    for call in earlier:
        if value not in (call.part.output or "") or _was_given(call, value):
            continue
        if isinstance(call.result, str):
            if _holds(call.result, value):
                return call, ""
            continue
        for keys, leaf in leaves(call.result):
            # A bare number is the same thing only under a name that says so.
            named = not value.isdigit() or (keys and names_an_id(keys[-1].rstrip("s")))
            if (str(leaf) == value and named) or value in keys:
                outer = keys[0] if keys and not re.search(r"\d", keys[0]) else ""
                return call, "" if names_an_id(outer) or outer == value else outer
    return None, ""
