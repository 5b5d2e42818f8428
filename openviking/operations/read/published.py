"""Published cards as a person looks at them. It only reads."""

from collections.abc import Iterator

from openviking import results
from openviking.advice.lessons import PUBLISHED, LessonId, ReadLesson
from openviking.domain.cards import Card, in_section_order
from openviking.domain.text import quoted
from openviking.engine import Engine
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.reader import Reader


def names(engine: Engine, workplace: Workplace | None) -> set[str]:
    return {card.name for each in engine.published(workplace) for card in each.cards.values()}


def card_named(engine: Engine, workplace: Workplace | None, name: str) -> Card | None:
    every = (card for each in engine.published(workplace) for card in each.cards.values())
    lessons = [lesson for card in every if card.name == name for lesson in card.lessons]
    return Card(name=name, lessons=in_section_order(lessons)) if lessons else None


def origins(
    engine: Engine, workplace: Workplace | None, name: str
) -> Iterator["results.control.LessonOrigin"]:
    for snapshot in engine.published(workplace):
        for card_id, card in snapshot.cards.items():
            for lesson in card.lessons if card.name == name else ():
                file = snapshot.files[LessonId(card_id, lesson.id, PUBLISHED)]
                facts = (lesson.id, lesson.section, lesson.text, PUBLISHED)
                remark = f"It is published in {file}"
                yield results.control.LessonOrigin(
                    *facts, remark, False, 0, [], lesson.trigger, card.guard_of(lesson)
                )


def files(engine: Engine, workplace: Workplace | None) -> dict[LessonId, str]:
    return {key: file for each in engine.published(workplace) for key, file in each.files.items()}


def notices(engine: Engine, workplace: Workplace | None, reader: Reader) -> Iterator[str]:
    """Of the files that are not told, and of the rules that conflict."""
    for snapshot in engine.published(workplace):
        yield from snapshot.problems
    known = files(engine, workplace)

    def named(lesson: ReadLesson) -> str:
        card = reader.given.by_id[lesson.card_id]
        own = f"{'profile' if card.is_profile else card.name} L{lesson.lesson}"
        return f"{quoted(lesson.text)} ({known.get(lesson.id, own)})"

    for conflict in reader.conflicts:
        fate = "Both are told"
        if conflict.loser:
            fate = f"Only the {'first' if conflict.loser.is_published else 'second'} is told"
        yield (
            f"{named(conflict.other)} conflicts with the published {named(conflict.published)}. "
            f"{fate}. Change the one that is wrong."
        )
