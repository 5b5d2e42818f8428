"""A card's lessons in the flat form that the reader has."""

from collections.abc import Sequence

from openviking.advice.lessons import ReadGuard, ReadLesson
from openviking.domain.cards import Card
from openviking.domain.lessons import Lesson
from openviking.domain.triggers import Trigger


def flat_lessons(source: str, card_id: int, card: Card) -> Sequence[ReadLesson]:
    return [
        ReadLesson(
            source,
            card_id,
            lesson.id,
            lesson.kind,
            lesson.section,
            lesson.text,
            lesson.support,
            lesson.cost,
            lesson.protected or card.pinned,
            lesson.key or "",
            lesson.about,
            lesson.before_call,
            **vars(lesson.trigger or Trigger()),
            day=lesson.as_of.toordinal() if lesson.as_of else 0,
            guard_fields=_guard_fields(lesson, card),
        )
        for lesson in card.lessons
    ]


def _guard_fields(lesson: Lesson, card: Card) -> tuple[object, ...]:
    guard = card.guard_of(lesson)
    return tuple(ReadGuard(**vars(guard))) if guard else ()
