"""Which of a card's lessons may reach an agent. Every reader, and a hook's file, passes here."""

from openviking.domain.cards import Card
from openviking.domain.text import has_passed


def trusted(card: Card, *, is_harmful: bool) -> Card:
    """`is_harmful` is a holdout's verdict on the card. It does not overrule a person."""
    lessons = [lesson for lesson in card.lessons if not has_passed(lesson.text)]
    if is_harmful and not card.pinned:
        lessons = [lesson for lesson in lessons if lesson.protected]
    return card.but(lessons=tuple(lessons))
