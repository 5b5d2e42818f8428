"""One finished session, told as its hooks would have told it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openviking.advice.conversation import turns_of
from openviking.advice.handbook import BRIEF_BUDGET
from openviking.advice.lessons import ReadLesson
from openviking.advice.moments import Moment
from openviking.advice.selection import ADVICE_BUDGET
from openviking.domain.messages import Message, ToolPart
from openviking.domain.verdicts import judged
from openviking.guarding.reading import PendingCall
from openviking.guarding.stopping import Past, rule_on
from openviking.recall.reader import Answer, Listener, Reader


class Said(NamedTuple):
    # The number of the message that it follows. The brief has 0, and no moment.
    number: int
    moment: Moment | None
    answer: Answer


class Stopped(NamedTuple):
    # The number of its message.
    number: int
    part: ToolPart
    lesson: ReadLesson


class ReplayedSession:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._listener = Listener()
        self._is_briefed = False
        self._offset = 0
        self.stopped: list[Stopped] = []
        self.working_calls = 0
        self._cleared: set[ReadLesson] = set()

    def said_in(self, messages: Sequence[Message]) -> Iterator[Said]:
        """The brief, once, and the answer to each moment, silent or not. `messages` are paired."""
        if not self._is_briefed:
            self._is_briefed = True
            yield self._said(0, None, self._reader.brief(BRIEF_BUDGET, self._listener))
        for number, moment in turns_of(messages):
            answer = self._reader.advise([moment], ADVICE_BUDGET, self._listener)
            yield self._said(self._offset + number, moment, answer)
        self._check(messages)
        self._offset += len(messages)

    def _check(self, messages: Sequence[Message]) -> None:
        guarded = self._reader.guards(self._listener)
        past = Past(self._cleared.__contains__, lambda e: any(s.lesson == e for s in self.stopped))
        for number, message in enumerate(judged(messages), self._offset + 1):
            for part in (each for each in message.tools if each.is_call):
                ruling = rule_on(PendingCall(part.name, part.input), guarded, past)
                self.stopped += [Stopped(number, part, each) for each in ruling.stopping[:1]]
                self._cleared.update(ruling.cleared)
                self.working_calls += part.worked

    def _said(self, number: int, moment: Moment | None, answer: Answer) -> Said:
        self._listener.told.add(answer.receipt.lessons)
        return Said(number, moment, answer)
