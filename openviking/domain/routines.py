"""What a user asks for again and again, in their own words."""

from collections import Counter
from collections.abc import Sequence

from openviking.domain.grouping import grouped
from openviking.domain.handbook import RepeatedRequest
from openviking.domain.messages import Message
from openviking.domain.own_words import own_words
from openviking.domain.text import SENTENCE_END, one_line
from openviking.domain.trajectories import Source, Trajectory

# What is typed again and again is short. A longer message describes one piece of work.
_LONGEST_MESSAGE = 400
_LONGEST_SENTENCE = 200
_MOST_SENTENCES = 30
_MOST_WORDINGS = 3


def with_requests(found: Sequence[Trajectory], messages: Sequence[Message]) -> list[Trajectory]:
    """Each of the user's short sentences goes to the narrowest trajectory that spans it."""
    asked: dict[int, list[str]] = {place: [] for place in range(len(found))}
    for number, text in own_words(messages):
        spans = [
            (each.last_message - each.first_message, place)
            for place, each in enumerate(found)
            if each.first_message <= number <= each.last_message
        ]
        if spans and len(text) <= _LONGEST_MESSAGE:
            sentences = map(one_line, SENTENCE_END.split(text))
            asked[min(spans)[1]] += [e for e in sentences if 0 < len(e) <= _LONGEST_SENTENCE]
    return [
        each.but(asked=tuple(dict.fromkeys(asked[place]))[:_MOST_SENTENCES])
        for place, each in enumerate(found)
    ]


def repeated_requests(sources: Sequence[Source]) -> list[RepeatedRequest]:
    """What was typed in several sessions, the most repeated first."""
    typed = [(text, source) for source in sources for text in source.trajectory.asked]
    found = []
    for group in grouped(typed, lambda each: each[0]):
        by_session = {source.session: source for _, source in group}
        if len(by_session) > 1:
            request = RepeatedRequest(
                _commonest([text for text, _ in group]),
                _commonest([source.trajectory.name for _, source in group]),
                [source.id for source in by_session.values()],
                max(source.occurred_at for _, source in group),
            )
            found.append(request)
    return sorted(found, key=lambda each: -len(each.trajectories))


def _commonest(texts: Sequence[str]) -> list[str]:
    return [text for text, _ in Counter(texts).most_common(_MOST_WORDINGS)]
