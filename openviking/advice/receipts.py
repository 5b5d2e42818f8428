"""The record of what an agent was told. Its only words are those of published lessons."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from openviking.advice.lessons import OWN, LessonId, ReadLesson
from openviking.domain.digests import wording_key

Operation = Literal["brief", "advise", "recall", "check"]


class ToldLesson(NamedTuple):
    card: int
    lesson: int
    kind: str
    source: str = OWN
    # A digest of its text. An older release's hook gives none.
    wording: str = ""
    # Only a published lesson's, since the ledger has no history of that.
    text: str = ""

    @classmethod
    def of(cls, lesson: ReadLesson) -> "ToldLesson":
        text = lesson.text if lesson.is_published else ""
        wording = wording_key(lesson.text)
        return cls(lesson.card, lesson.lesson, lesson.kind, lesson.source, wording, text)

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
