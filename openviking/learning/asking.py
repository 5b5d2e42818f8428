"""Notes what the user typed in an archive, so that the handbook step can count what recurs."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from openviking.domain.messages import Message
from openviking.domain.own_words import GAP, own_words
from openviking.domain.sentences import is_for_some_time
from openviking.domain.text import SENTENCE_END, one_line
from openviking.domain.trajectories import Asked, Trajectory
from openviking.learning.calls import Call

# What is typed again and again is short. A longer message is a template, or describes one job.
_LONGEST_MESSAGE = 600
_LONGEST_SENTENCE = 200
_MOST_SENTENCES = 200
_CALLS_AROUND = 6
_COMMANDS_BEFORE = 3
_LONGEST_NAME = 60
# A question among this many of the agent's last characters is still open.
_ENDING = 200


def asked_in(messages: Sequence[Message], calls: Sequence[Call]) -> list[Asked]:
    """Each sentence once."""
    typed = list(own_words(messages))
    numbers = [call.message for call in calls]
    found: dict[str, Asked] = {}
    for place, (number, text) in enumerate(typed):
        # An agent's own command, such as "/review", needs no memory.
        if len(messages[number - 1].text) > _LONGEST_MESSAGE or text.startswith("/"):
            continue
        if is_for_some_time(text):
            continue
        since = bisect_left(numbers, typed[place - 1][0]) if place else 0
        start = bisect_left(numbers, number)
        end = bisect_left(numbers, typed[place + 1][0]) if typed[place + 1 :] else len(calls)
        before = [name for call in calls[since:start][-_CALLS_AROUND:] for name in _changes(call)]
        led_to = (name for call in calls[start:end][:_CALLS_AROUND] for name in _names(call))
        ending = messages[number - 2].text[-_ENDING:] if number > 1 else ""
        around = Asked(
            text="",
            message=number,
            after=tuple(dict.fromkeys(before[-_COMMANDS_BEFORE:])),
            led_to=tuple(dict.fromkeys(led_to))[: 2 * _CALLS_AROUND],
            is_answer=any(mark in ending for mark in "?？؟"),
        )
        for sentence in map(one_line, SENTENCE_END.split(text)):
            # It only introduces or surrounds another's text.
            is_frame = GAP in sentence or sentence.endswith((":", "："))
            if 0 < len(sentence) <= _LONGEST_SENTENCE and not is_frame:
                found.setdefault(sentence, around.but(text=sentence))
    return list(found.values())[:_MOST_SENTENCES]


def with_requests(found: Sequence[Trajectory], asked: Sequence[Asked]) -> list[Trajectory]:
    """Each sentence goes to the nearest trajectory, and of several to the narrowest."""
    own: list[list[Asked]] = [[] for _ in found]
    for sentence in asked if found else ():
        number = sentence.message
        distances = [
            (
                max(each.first_message - number, number - each.last_message, 0),
                each.last_message - each.first_message,
            )
            for each in found
        ]
        own[distances.index(min(distances))].append(sentence)
    return [each.but(asked=tuple(its)) for each, its in zip(found, own, strict=True)]


def _names(call: Call) -> Iterator[str]:
    """Any request may lead to reading and editing files, and to the agent's own bookkeeping."""
    if call.part.shell_line:
        yield from (run.family[:_LONGEST_NAME] for run in call.runs)
    elif call.is_api:
        yield call.tool[:_LONGEST_NAME]


def _changes(call: Call) -> list[str]:
    return list(_names(call)) if call.kind == "command" and call.worked else []
