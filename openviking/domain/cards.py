"""Cards and their lessons."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from openviking.domain.base import Value
from openviking.domain.markdown import SECTIONS, Section


class Lesson(Value):
    id: int
    section: Section
    text: str
    # The builtin learner's name for the lesson, which outlives any rewording.
    key: str | None = None
    by_hand: bool = False
    # How many trajectories wrote or confirmed it, and the date of the newest.
    support: int = 0
    as_of: datetime | None = None


class Card(Value):
    name: str
    lessons: tuple[Lesson, ...] = ()
    next_id: int = 1
    learners: tuple[str, ...] = ()
    # What a person deleted or reworded. No learner adds it back.
    struck: tuple[Lesson, ...] = ()
    # A person's text that is not a lesson, by the section that it stands in, "start" or "end".
    prose: dict[str, str] = {}  # noqa: RUF012 - pydantic copies defaults
    own_yaml: str = ""
    # Sources that are known only by their number, since the card was read from its file.
    unlisted: int = 0

    def section(self, section: Section) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.section == section]

    def lesson(self, lesson_id: int) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.id == lesson_id), None)


class Change(Value):
    """What happened to one lesson in a revision. `lesson` is its state afterwards, or its last."""

    # "evict" makes room in a full card; "carry" brings a lesson from a superseded one.
    op: Literal["add", "revise", "confirm", "retire", "evict", "carry"]
    lesson: Lesson
    was: str | None = None


def in_section_order(lessons: Iterable[Lesson]) -> tuple[Lesson, ...]:
    return tuple(sorted(lessons, key=lambda lesson: SECTIONS.index(lesson.section)))
