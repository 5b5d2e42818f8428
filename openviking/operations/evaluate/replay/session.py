"""One finished session, told as its hooks would have told it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openviking.advice.conversation import turns_of
from openviking.advice.handbook import BRIEF_BUDGET
from openviking.advice.moments import Moment
from openviking.advice.selection import ADVICE_BUDGET
from openviking.domain.messages import Message
from openviking.recall.reader import Answer, Listener, Reader


class Said(NamedTuple):
    # The number of the message that it follows. The brief has 0, and no moment.
    number: int
    moment: Moment | None
    answer: Answer


class ReplayedSession:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._listener = Listener()
        self._is_briefed = False
        self._offset = 0

    def said_in(self, messages: Sequence[Message]) -> Iterator[Said]:
        """The brief, once, and the answer to each moment, silent or not. `messages` are paired."""
        if not self._is_briefed:
            self._is_briefed = True
            yield self._said(0, None, self._reader.brief(BRIEF_BUDGET, self._listener))
        for number, moment in turns_of(messages):
            answer = self._reader.advise([moment], ADVICE_BUDGET, self._listener)
            yield self._said(self._offset + number, moment, answer)
        self._offset += len(messages)

    def _said(self, number: int, moment: Moment | None, answer: Answer) -> Said:
        self._listener.told.add(answer.receipt.lessons)
        return Said(number, moment, answer)
