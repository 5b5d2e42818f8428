"""The record of what an agent was told. It holds no words, so a hook can leave it in a file."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from openviking.advice.lessons import OWN, LessonId

Operation = Literal["brief", "advise", "recall", "check"]


class ToldLesson(NamedTuple):
    card: int
    lesson: int
    kind: str
    source: str = OWN

    @property
    def id(self) -> LessonId:
        return LessonId(self.card, self.lesson, self.source)


class Receipt(NamedTuple):
    operation: Operation
    # Digests of the session's id and of a subagent's.
    session: str
    agent: str
    shown: Sequence[ToldLesson] = ()
    # What was due and will not be told, because it did not fit or was held out.
    passed_over: Sequence[LessonId] = ()
    # By a card's id in the ledger, whether it was held out.
    lots: Sequence[tuple[int, bool]] = ()
    holdout_rate: float = 0
    tokens: int = 0
    # How many times there was nothing to say.
    silences: int = 0
    # For a check, `shown` are the guards that stopped the call. These it went on in spite of.
    overridden: Sequence[LessonId] = ()

    @property
    def lessons(self) -> list[LessonId]:
        """All that is not due again."""
        return [*(each.id for each in self.shown), *self.passed_over]


def read_receipt(*fields: Any) -> Receipt:
    """From its fields as JSON has them, in their order."""
    receipt = Receipt(*fields)
    return receipt._replace(
        shown=[ToldLesson(*each) for each in receipt.shown],
        passed_over=[LessonId(*each) for each in receipt.passed_over],
        overridden=[LessonId(*each) for each in receipt.overridden],
    )
