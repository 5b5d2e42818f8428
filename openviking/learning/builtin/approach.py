"""Rules for what worked: the calls that lead up to an action, and where its arguments came from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from openviking.domain.names import digest
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import Finding
from openviking.learning.builtin.calls import Call, leaves
from openviking.learning.builtin.reading import CallLog
from openviking.learning.builtin.wording import names_an_id

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MOST_VALUES = 50


def approach(reading: CallLog, call: Call) -> Iterator[Finding]:
    """What one call that worked shows, in the order in which to do it."""
    if call.kind == "edit":
        yield from _edit(reading, call)
    elif call.command:
        yield from _command(reading, call)
    elif not (call.kind == "lookup" and call.files):
        yield from _action(reading, call)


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


def _finding(key: str, text: str, items: Sequence[str] = ()) -> Finding:
    return Finding(section="Approach", key=key, text=text, items=tuple(dict.fromkeys(items)))


def _action(reading: CallLog, call: Call) -> Iterator[Finding]:
    earlier = [c for c in reading.before(call) if c.worked and c.tool != call.tool]
    supplies: dict[str, list[str]] = defaultdict(list)
    shares: dict[str, list[str]] = defaultdict(list)
    from_user = []
    for keys, value in identifiers(call.arguments):
        name = code_span(keys[-1] if len(keys) == 1 else f"{keys[0]}.{keys[-1]}")
        origin, where = _origin(earlier, value)
        last_turn = origin.message if origin else call.message
        if any(n < last_turn and _holds(text, value) for n, text in reading.requests.texts):
            from_user.append(name)
        elif origin:
            under = f" (under {code_span(where)})" if where not in ("", keys[0]) else ""
            supplies[origin.tool].append(name + under)
        for other in earlier:
            if other.kind == "lookup" and _was_given(other, value):
                shares[other.tool].append(name)
    if from_user:
        yield _finding("user", "The user can give ", from_user)
    for tool in dict.fromkeys(other.tool for other in earlier):
        if tool in shares:
            yield _finding(f"check:{tool}", f"First call `{tool}` with the same ", shares[tool])
        if tool in supplies:
            yield _finding(f"supply:{tool}", f"Use `{tool}` to find ", supplies[tool])
    previous = max((c.position for c in earlier if c.kind == "action"), default=0)
    others = [c.tool for c in earlier if c.position >= previous and c.tool not in supplies | shares]
    if others:
        yield _finding(
            "others", "Calls that sometimes come before it: ", [f"`{t}`" for t in others]
        )
    if call.kind == "action" and reading.requests.confirmed(call.message):
        yield _finding("confirm", "Tell the user what will happen, and wait for their yes.")
    names = [code_span(name) for name in call.arguments]
    yield _finding("call", f"Call `{call.tool}`" + (" with " if names else "."), names)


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


def _command(reading: CallLog, call: Call) -> Iterator[Finding]:
    label = reading.label(call)
    if not label.rstrip("` ").endswith("…"):
        yield _finding(f"command:{digest(label)[:8]}", f"{label} has worked here.")


def _edit(reading: CallLog, call: Call) -> Iterator[Finding]:
    request = reading.wording.prose(reading.requests.latest(call.message)[1])
    if request and not request.endswith("…"):
        key = f"change:{digest(request)[:8]}"
        yield _finding(
            key, f"For {quoted(request)}, the files to change were ", reading.files(call)
        )
    else:
        yield _finding("files", "Files that were changed for longer briefs: ", reading.files(call))
    following = (c for c in reading.after(call) if c.kind in ("edit", "command") and c.worked)
    check = next(following, None)
    if check and check.command and check.command.job not in (None, "install dependencies"):
        yield _finding("after", "Commands run after editing: ", [reading.label(check)])
