"""Takes lessons off their cards, for a line of the handbook that stands in their place."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from sqlalchemy import Connection

from openviking.domain.cards import Card
from openviking.domain.history import changes_between
from openviking.domain.lessons import Lesson, is_own
from openviking.store.cards import cards
from openviking.store.cards.cards import NewRevision, StoredCard


def is_fixed(card: Card, lesson: Lesson) -> bool:
    """Whether the handbook step must leave it. A comment is a person's, but is there to be read."""
    return card.pinned or lesson.pinned or is_own(lesson)


def without(card: Card, lesson_ids: Iterable[int]) -> Card:
    """A card that then says only when it applies has nothing left to say."""
    wanted = filter(None, map(card.lesson, lesson_ids))
    rest = card.without({each.id for each in wanted if not is_fixed(card, each)})
    if rest != card and all(e.kind == "situation" and not e.protected for e in rest.lessons):
        return rest.without({each.id for each in rest.lessons})
    return rest


def take_off(
    db: Connection,
    open_card: Callable[[int], StoredCard],
    replaced: Iterable[tuple[int, int]],
    step_id: int | None,
    run: str | None,
) -> None:
    by_card: dict[int, list[int]] = defaultdict(list)
    for card_id, lesson_id in replaced:
        by_card[card_id].append(lesson_id)
    for card_id, lesson_ids in by_card.items():
        stored = open_card(card_id)
        card = without(stored.card, lesson_ids)
        if changes := changes_between(stored.card, card):
            remark = "a line of the handbook replaces it"
            revision = NewRevision(
                cards.HANDBOOK, card, changes, step_id, remark=remark, import_id=run
            )
            cards.revise_or_remove(db, stored, revision)
