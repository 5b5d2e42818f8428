"""What a service's answer says of the request, when no flag or exit code does.

Services have endless words for "no". So the state that an action reports counts as a success only
if it reads as one, and is otherwise not known. The list of refusals only tells which of the others
are failures, from which a pitfall can be learned.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from openviking.domain.messages import ToolPart, ToolStatus
from openviking.domain.patterns import regex
from openviking.domain.text import words
from openviking.domain.tool_calls import without_server
from openviking.domain.tool_names import only_reads

_STATE_KEYS = frozenset(words("status state result outcome decision"))
_EXPLAINING_KEYS = frozenset(words("reason reasons why cause error errors violations"))
_ENVELOPE_KEYS = _STATE_KEYS | _EXPLAINING_KEYS | frozenset(words("message detail code"))
_CONSENT_KEYS = frozenset(words("approved accepted allowed authorized granted successful"))
_HTTP_KEYS = ("status", "status code", "http status", "code", "error code")
_NO = regex(
    r"error|fail(?:ed|ure)?|reject(?:ed)?|den(?:y|ied)|declined?|refused|blocked|forbidden|not"
    r"|unauthori[sz]ed|unsuccessful|invalid|ineligible|insufficient|disallowed|aborted|timeout"
)
_YES = regex(
    r"ok(?:ay)?|success\w*|succeeded|done|complete|completed|accepted|approved|confirmed|created"
    r"|updated|成功"
)
# These are successes too, unless the answer goes on to give a reason.
_REACHED = regex(
    r"(?!un)\w+ed|sent|paid|set|built|sold|written|active|open|new|ready|valid|pending|running"
    r"|processing|in progress|draft|true|pass|2\d\d"
)
# An answer with more fields is the record that was acted on, whose state may be anything.
_MOST_IN_A_RECEIPT = 6
_MOST_WORDS_OF_A_STATE = 4
_SHORTEST_STEM = 4


def status_in(part: ToolPart, value: Any) -> ToolStatus:
    """`value` is the result as an object, or None if it is only text."""
    name = words(without_server(part.name))
    is_lookup = only_reads(name)
    if not isinstance(value, dict):
        is_refusal = not is_lookup and _opens_with_refusal(part)
        return "failed" if is_refusal else "succeeded"
    if _flags_an_error(value):
        return "failed"
    # A lookup that finds a rejected claim has worked.
    is_bare = all(_ENVELOPE_KEYS.intersection(words(str(key))) for key in value)
    if is_lookup and not (is_bare and _STATE_KEYS.isdisjoint(name)):
        return "succeeded"
    asked = [*name, *words(part.arguments[:2000])]
    found = {status for each in _layers(value) for status in _statuses(each, name, asked)}
    if "failed" in found:
        return "failed"
    return "unknown" if "unknown" in found and not is_lookup else "succeeded"


def _flags_an_error(value: Mapping[str, Any]) -> bool:
    if any(value.get(key) is False for key in ("ok", "success")):
        return True
    if str(value.get("status")).lower() in ("error", "failed", "failure", "fail"):
        return True
    has_only_errors = value.get("errors") and not value.get("data")
    return bool(has_only_errors or any(value.get(key) for key in ("error", "isError", "is_error")))


def _layers(value: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """The answer, and what it wraps if it is only a wrapper."""
    yield value
    inner = [each for each in value.values() if isinstance(each, dict)]
    if len(inner) == 1 and len(value) <= 3:
        yield inner[0]


def _statuses(layer: Mapping[str, Any], name: list[str], asked: list[str]) -> Iterator[ToolStatus]:
    fields = [(words(str(key)), each) for key, each in layer.items()]
    # A reason that the caller gave itself explains nothing.
    is_explained = any(
        each and _EXPLAINING_KEYS.intersection(key) and not set(words(str(each))) <= set(asked)
        for key, each in fields
    )
    for key, each in fields:
        if isinstance(each, bool):
            is_consent = len(key) <= 2 and _CONSENT_KEYS.intersection(key[-1:])
            if is_consent and not each and not _is_asked_for(key[-1], asked[len(name) :]):
                yield "failed"
        elif isinstance(each, int):
            if " ".join(key) in _HTTP_KEYS and 400 <= each < 600:
                yield "failed"
        elif isinstance(each, str) and _names_the_state(key, name):
            status = _of_state(words(each), asked, is_explained=is_explained)
            # A `state` may be Texas, and a `result` whatever the tool made.
            may_be_data = key in (["state"], ["result"]) and not is_explained
            if status == "failed" or not (may_be_data or len(layer) > _MOST_IN_A_RECEIPT):
                yield status


def _names_the_state(key: list[str], name: list[str]) -> bool:
    """As `status` does, and `refund_status` for a tool with "refund" in its name."""
    return bool(key) and key[-1] in _STATE_KEYS and set(key[:-1]) <= set(name)


def _of_state(state: list[str], asked: list[str], *, is_explained: bool) -> ToolStatus:
    if not 0 < len(state) <= _MOST_WORDS_OF_A_STATE:
        return "succeeded"
    if refusals := list(filter(_NO.fullmatch, state)):
        if state[0] == "no":
            return "unknown"
        # "rejected" is just what `reject_claim` asks for.
        is_wanted = all(_is_asked_for(word, asked) for word in state) and refusals != ["not"]
        return "succeeded" if is_wanted else "failed"
    if _YES.fullmatch(" ".join(state)) or all(_is_asked_for(word, asked) for word in state):
        return "succeeded"
    is_reached = _REACHED.fullmatch(" ".join(state)) or _is_done_as_asked(state, asked)
    return "succeeded" if is_reached and not is_explained else "unknown"


def _is_done_as_asked(state: list[str], asked: list[str]) -> bool:
    """As "return requested" is for `return_order`, and "approval required" is not."""
    is_reached = _REACHED.fullmatch(state[-1]) or _YES.fullmatch(state[-1])
    return bool(is_reached) and all(_is_asked_for(word, asked) for word in state[:-1])


def _is_asked_for(word: str, asked: list[str]) -> bool:
    """Whether the call has the word, or the verb that it is made from."""
    stems = (each.rstrip("ey") for each in asked if len(each) >= _SHORTEST_STEM)
    return word in asked or any(word.startswith(stem) for stem in stems if stem)


def _opens_with_refusal(part: ToolPart) -> bool:
    """As "Refund denied: the order is too old" does."""
    opening = re.match(r"\s*([A-Za-z ]{1,40})(?:[:.!]\s|[.!]?\s*$| [-–—] )", part.output or "")
    said = words(opening[1]) if opening else []
    if not (0 < len(said) <= _MOST_WORDS_OF_A_STATE and _NO.fullmatch(said[-1])):
        return False
    asked = [*words(without_server(part.name)), *words(part.arguments[:2000])]
    return "no" not in said and not _is_asked_for(said[-1], asked)
