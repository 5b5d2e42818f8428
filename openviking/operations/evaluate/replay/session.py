"""One finished session, told as its hooks would have told it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openviking.advice.adviser import ADVICE_BUDGET, BRIEF_BUDGET, Adviser, Telling
from openviking.advice.conversation import turns_of
from openviking.advice.moments import Moment
from openviking.advice.playbook import TipId
from openviking.domain.messages import Message


class Said(NamedTuple):
    # The number of the message that it follows. The brief has 0, and no moment.
    number: int
    moment: Moment | None
    telling: Telling


def said_in(
    adviser: Adviser, messages: Sequence[Message], settled: set[TipId] | None = None
) -> Iterator[Said]:
    """The brief, and then the answer to each moment, silent or not. `messages` are paired.

    To go on with a session, give what is `settled` so far. It then gets no second brief.
    """
    if settled is None:
        brief = adviser.brief(BRIEF_BUDGET, lambda _: False)
        settled = set(brief.settled)
        yield Said(0, None, brief)
    for number, moment in turns_of(messages):
        telling = adviser.advise([moment], ADVICE_BUDGET, lambda _: False, settled)
        settled.update(telling.settled)
        yield Said(number, moment, telling)
