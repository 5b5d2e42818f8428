"""What one agent has been told, and so is not due to it again.

The ledger, a hook's file and a conversation each fill this type, and add no rule of their own.
A hook loads this module after every tool call, so it imports little and defines no dataclass.
"""

from collections.abc import Iterable, Sequence

from openviking.advice.lessons import CardId, LessonId, ReadLesson


class Told:
    """It covers what was told, and what was due and was passed over for lack of room or by lot."""

    def __init__(self, lessons: Iterable[LessonId] = ()) -> None:
        self.lessons = set(lessons)

    @classmethod
    def in_blocks(cls, blocks: str, lessons: Sequence[ReadLesson]) -> "Told":
        """With no session to go by, a lesson has been told if an earlier block of ours holds it."""
        quoted = [each for each in lessons if each.text in blocks]
        # Checks for one kind of file come together, so any of them stands for those passed over.
        endings = {each.editing for each in quoted if each.editing and each.kind != "rule"}
        checks = [each for each in lessons if each.editing in endings]
        return cls(each.id for each in (*quoted, *checks))

    def add(self, lessons: Iterable[LessonId]) -> None:
        self.lessons.update(lessons)

    def new_among(self, lessons: Iterable[ReadLesson]) -> list[ReadLesson]:
        """Only the fix for an error that has just struck is told without asking this."""
        return [each for each in lessons if each.id not in self.lessons]

    def knows_any(self, cards: Iterable[CardId]) -> bool:
        known = {CardId(each.source, each.card) for each in self.lessons}
        return not known.isdisjoint(cards)
