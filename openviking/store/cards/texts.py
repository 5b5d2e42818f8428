"""The words of all of a scope's cards, for a search of them.

Making whole cards of them, with every field of every lesson, takes several times as long.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from pydantic_core import from_json
from sqlalchemy import Connection, select

from openviking.store.db.schema import cards, documents


class CardTexts(NamedTuple):
    # What a person wrote: lessons, prose and front matter.
    typed: str
    learned: str
    # Whether some of its sources are known only by their number.
    has_unlisted: bool

    @classmethod
    def of(cls, state: str) -> Self:
        """`state` is a card as it is stored, which leaves out the fields that have defaults."""
        card: dict[str, Any] = from_json(state)
        lessons = card.get("lessons", ())
        typed = [each["text"] for each in lessons if each.get("by_hand")]
        typed += [*card.get("prose", {}).values(), card.get("own_yaml", "")]
        learned = [each["text"] for each in lessons if not each.get("by_hand")]
        return cls("\n".join(typed), "\n".join(learned), bool(card.get("unlisted")))


def of_live_cards(db: Connection, scope_id: int) -> Iterator[tuple[int, str, CardTexts]]:
    """Each with its card's id and name."""
    query = (
        select(cards.c.id, documents.c.name, cards.c.state)
        .join(documents, documents.c.id == cards.c.id)
        .where(documents.c.scope_id == scope_id, documents.c.content.is_not(None))
        .where(documents.c.kind.in_(("experience", "profile")))
        .order_by(documents.c.kind, documents.c.change)
    )
    for card_id, name, state in db.execute(query).all():
        yield card_id, name, CardTexts.of(state)
