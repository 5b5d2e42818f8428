"""What a user asks for again and again, in their own words."""

from collections.abc import Sequence

from openviking.domain.messages import Message
from openviking.domain.own_words import own_words
from openviking.domain.text import SENTENCE_END, one_line
from openviking.domain.trajectories import Trajectory

# What is typed again and again is short. A longer message describes one piece of work.
_LONGEST_MESSAGE = 400
_LONGEST_SENTENCE = 200
_MOST_SENTENCES = 30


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
